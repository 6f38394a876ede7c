//! The inputs `Enigo` and `Swipe`, which differ only in how they make a move.

use pilot2048_core::{Action, Error, InputSink, Rect, Result};

use super::devices::Devices;
use crate::{keys::Bindings, swipe};

pub(super) struct DesktopInput {
    bindings: Bindings,
    swipes: bool,
    board: Option<Rect>,
    /// Made on first use, so that a wrong config is reported before a missing display.
    devices: Option<Devices>,
}

impl DesktopInput {
    pub fn pressing(bindings: Bindings) -> Self {
        Self {
            bindings,
            swipes: false,
            board: None,
            devices: None,
        }
    }

    pub fn swiping(options: swipe::Options) -> Self {
        let bindings = Bindings {
            restart: options.restart,
            keep_going: options.keep_going,
            ..Bindings::default()
        };
        Self {
            swipes: true,
            ..Self::pressing(bindings)
        }
    }

    fn devices(&mut self) -> Result<&mut Devices> {
        let devices = self.devices.take().map_or_else(Devices::connect, Ok)?;
        Ok(self.devices.insert(devices))
    }
}

impl InputSink for DesktopInput {
    fn send(&mut self, action: Action) -> Result<()> {
        match (action, self.bindings.shortcut(action)) {
            (Action::Click(point), _) => self.devices()?.click(point),
            (Action::Move(direction), _) if self.swipes => {
                let path = swipe::path(self.board, direction)?;
                self.devices()?.drag(&path)
            }
            (_, Some(shortcut)) => self.devices()?.press(&shortcut),
            (_, None) => Err(Error::failed(format!(
                "the `input` in the config has no key for the action {action:?}"
            ))),
        }
    }

    fn supports(&self, action: Action) -> bool {
        self.bindings.supports(action)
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
        self.devices().map(drop)
    }
}
