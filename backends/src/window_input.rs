//! The input that acts on the desktop's windows, through any keyboard and pointer.

use pilot2048_core::{Action, Error, InputSink, Point, Rect, Result};

use crate::{
    keys::{Bindings, Shortcut},
    swipe,
};

/// A keyboard and a pointer. Whatever they press they release again, after an error too.
///
/// They connect on first use, so that a wrong config is reported before a missing display.
pub(crate) trait Devices {
    fn connect(&mut self) -> Result<()>;

    fn press(&mut self, shortcut: &Shortcut) -> Result<()>;

    /// Whether the pointer takes the coordinates that the source gives.
    fn can_point(&self) -> bool;

    fn click(&mut self, target: Point) -> Result<()>;

    fn drag(&mut self, path: &[Point]) -> Result<()>;
}

pub(crate) struct WindowInput {
    devices: Box<dyn Devices>,
    bindings: Bindings,
    swipes: bool,
    board: Option<Rect>,
}

impl WindowInput {
    pub fn pressing(devices: Box<dyn Devices>, bindings: Bindings) -> Self {
        Self {
            devices,
            bindings,
            swipes: false,
            board: None,
        }
    }

    pub fn swiping(devices: Box<dyn Devices>, options: swipe::Options) -> Self {
        let bindings = Bindings {
            restart: options.restart,
            keep_going: options.keep_going,
            ..Bindings::default()
        };
        Self {
            swipes: true,
            ..Self::pressing(devices, bindings)
        }
    }
}

impl InputSink for WindowInput {
    fn send(&mut self, action: Action) -> Result<()> {
        match (action, self.bindings.shortcut(action)) {
            (Action::Click(point), _) => self.devices.click(point),
            (Action::Move(direction), _) if self.swipes => {
                self.devices.drag(&swipe::path(self.board, direction)?)
            }
            (_, Some(shortcut)) => self.devices.press(&shortcut),
            (_, None) => Err(Error::failed(format!(
                "the `input` in the config has no key for the action {action:?}"
            ))),
        }
    }

    fn supports(&self, action: Action) -> bool {
        match action {
            Action::Click(_) => self.devices.can_point(),
            _ => self.bindings.supports(action),
        }
    }

    fn aim_at(&mut self, board: Rect) {
        self.board = Some(board);
    }

    fn remedy(&self) -> Option<&'static str> {
        Some(match self.swipes {
            true => "if the game takes only keys, use `--input Enigo`",
            false => "if the game takes only drags, use `--input Swipe`",
        })
    }

    fn types_into_windows(&self) -> bool {
        true
    }

    fn check(&mut self) -> Result<()> {
        self.devices.connect()
    }
}
