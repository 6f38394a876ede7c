use std::{fmt::Display, thread, time::Duration};

use enigo::{Button, Coordinate, Direction::Click, Key, Keyboard, Mouse, Settings};
use pilot2048_core::{Action, Direction, Error, InputSink, Point, Result};
use serde::{Deserialize, Serialize};

use super::{USES_X11, is_wayland, prepare_display};

#[derive(Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Options {
    keys: Keys,
    restart: char,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            keys: Keys::Arrows,
            restart: 'r',
        }
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
enum Keys {
    Arrows,
    Wasd,
    Vim,
    Custom {
        up: char,
        down: char,
        left: char,
        right: char,
    },
}

impl Keys {
    fn key(self, direction: Direction) -> Key {
        let keys = match self {
            Self::Arrows => [
                Key::UpArrow,
                Key::DownArrow,
                Key::LeftArrow,
                Key::RightArrow,
            ],
            Self::Wasd => ['w', 's', 'a', 'd'].map(Key::Unicode),
            Self::Vim => ['k', 'j', 'h', 'l'].map(Key::Unicode),
            Self::Custom {
                up,
                down,
                left,
                right,
            } => [up, down, left, right].map(Key::Unicode),
        };
        keys[direction as usize]
    }
}

pub(super) struct Enigo {
    options: Options,
    /// Made on first use, so that a wrong config is reported before a missing display.
    device: Option<enigo::Enigo>,
}

impl Enigo {
    pub fn new(options: Options) -> Self {
        Self {
            options,
            device: None,
        }
    }

    fn device(&mut self) -> Result<&mut enigo::Enigo> {
        let device = self.device.take().map_or_else(connect, Ok)?;
        Ok(self.device.insert(device))
    }
}

impl InputSink for Enigo {
    fn send(&mut self, action: Action) -> Result<()> {
        let key = match action {
            Action::Move(direction) => self.options.keys.key(direction),
            Action::Restart => Key::Unicode(self.options.restart),
            Action::Click(point) => return click(self.device()?, point),
            other => return Err(Error::failed(format!("Enigo cannot do {other:?}"))),
        };
        self.device()?.key(key, Click).map_err(cannot_send)
    }

    fn types_into_windows(&self) -> bool {
        true
    }

    fn check(&mut self) -> Result<()> {
        self.device().map(drop)
    }
}

fn connect() -> Result<enigo::Enigo> {
    prepare_display()?;
    if is_wayland() {
        log::warn!(
            "on Wayland, Enigo reaches only Xwayland windows; for others use a `Command` input"
        );
    }
    let settings = Settings {
        linux_delay: 0,
        ..Settings::default()
    };
    enigo::Enigo::new(&settings).map_err(cannot_send)
}

/// Clicks only where the pointer is known to be: the button beside the right one restarts the game.
fn click(device: &mut enigo::Enigo, target: Point) -> Result<()> {
    let home = device.location().map_err(cannot_send)?;
    point_at(device, target)?;
    device.button(Button::Left, Click).map_err(cannot_send)?;
    // A window manager passes the click on to wherever the pointer is by then.
    thread::sleep(Duration::from_millis(250));
    // Some screenshots show the pointer, which would then hide a tile.
    point_at(device, Point::new(home.0, home.1))
}

fn point_at(device: &mut enigo::Enigo, target: Point) -> Result<()> {
    const NEAR: i32 = 2;
    const CORRECTIONS: usize = 6;
    (device.move_mouse(target.x, target.y, Coordinate::Abs)).map_err(cannot_send)?;
    for _ in 0..CORRECTIONS {
        thread::sleep(Duration::from_millis(10));
        let (x, y) = device.location().map_err(cannot_send)?;
        let (right, down) = (target.x - x, target.y - y);
        if right.abs() <= NEAR && down.abs() <= NEAR {
            return Ok(());
        }
        // Windows scales absolute positions to the primary monitor.
        (device.move_mouse(right, down, Coordinate::Rel)).map_err(cannot_send)?;
    }
    Err(Error::failed(format!(
        "the pointer does not go to {}, {}: click the game's button yourself and run again",
        target.x, target.y
    )))
}

fn cannot_send(cause: impl Display) -> Error {
    let remedy = if USES_X11 {
        "check that DISPLAY names a running X server with the XTEST extension"
    } else if cfg!(target_os = "macos") {
        "allow this terminal under System Settings > Privacy & Security > Accessibility"
    } else {
        "a window that runs as administrator takes keys only from a program that does too"
    };
    Error::failed(format!(
        "cannot send input to the display ({cause}): {remedy}"
    ))
}
