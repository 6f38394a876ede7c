//! The keyboard and the pointer, through enigo.

use std::{fmt::Display, thread, time::Duration};

use enigo::{
    Direction::{Click, Press, Release},
    Enigo, InputResult, Keyboard, Mouse, Settings,
};
use pilot2048_core::{Direction, Error, Point, Result};

use super::{USES_X11, is_wayland, prepare_display, system};
use crate::{
    keys::{Key, Modifier, Shortcut},
    swipe,
    window_input::Devices,
};

/// A window manager passes a press on to wherever the pointer is by the time it handles it.
const CLICK_DELIVERY: Duration = Duration::from_millis(250);
/// The same for a drag, where a longer rest would be a long press.
const DRAG_START: Duration = Duration::from_millis(30);
/// How far a scaled screen may round the pointer's place.
const POINTER_TOLERANCE: u32 = 2;
/// A hand on the mouse can spoil an attempt to place the pointer.
const POINTER_ATTEMPTS: usize = 6;

#[derive(Default)]
pub(super) struct EnigoDevices(Option<Enigo>);

impl EnigoDevices {
    fn enigo(&mut self) -> Result<&mut Enigo> {
        let enigo = self.0.take().map_or_else(connect, Ok)?;
        Ok(self.0.insert(enigo))
    }
}

fn connect() -> Result<Enigo> {
    prepare_display()?;
    if is_wayland() {
        log::warn!(
            "on this Wayland desktop, keys and clicks reach only Xwayland windows. For other \
             windows, use `--config configs/wayland.ron`"
        );
    }
    let settings = Settings {
        linux_delay: 0,
        ..Settings::default()
    };
    Enigo::new(&settings).map_err(cannot_send)
}

impl Devices for EnigoDevices {
    fn connect(&mut self) -> Result<()> {
        self.enigo().map(drop)
    }

    fn can_point(&self) -> bool {
        true
    }

    fn press(&mut self, shortcut: &Shortcut) -> Result<()> {
        let modifiers = shortcut.modifiers.iter().map(|modifier| match modifier {
            Modifier::Control => enigo::Key::Control,
            Modifier::Alt => enigo::Key::Alt,
            Modifier::Shift => enigo::Key::Shift,
            Modifier::Super => enigo::Key::Meta,
        });
        let modifiers: Vec<_> = modifiers.collect();
        press_with(self.enigo()?, &modifiers, enigo_key(shortcut.key)?).map_err(cannot_send)
    }

    fn click(&mut self, target: Point) -> Result<()> {
        let enigo = self.enigo()?;
        let (x, y) = enigo.location().map_err(cannot_send)?;
        point_at(enigo, target)?;
        enigo
            .button(system::primary_button(), Click)
            .map_err(cannot_send)?;
        thread::sleep(CLICK_DELIVERY);
        // Some screenshots show the pointer, which would then hide a tile.
        system::move_pointer(enigo, Point::new(x, y)).map_err(cannot_send)
    }

    /// The pointer stays at the end: where the focus follows it, going home would lose the game's.
    fn drag(&mut self, path: &[Point]) -> Result<()> {
        let [start, rest @ ..] = path else {
            return Ok(());
        };
        let (enigo, button) = (self.enigo()?, system::primary_button());
        point_at(enigo, *start)?;
        let dragged = enigo.button(button, Press).and_then(|()| {
            thread::sleep(DRAG_START);
            rest.iter().try_for_each(|&point| {
                system::move_pointer(enigo, point)?;
                thread::sleep(swipe::STEP_TIME);
                Ok(())
            })
        });
        let released = enigo.button(button, Release);
        dragged.and(released).map_err(cannot_send)
    }
}

/// Makes sure of the pointer's place: the button beside the right one restarts the game.
fn point_at(enigo: &mut Enigo, target: Point) -> Result<()> {
    for _ in 0..POINTER_ATTEMPTS {
        system::move_pointer(enigo, target).map_err(cannot_send)?;
        thread::sleep(swipe::STEP_TIME);
        let (x, y) = enigo.location().map_err(cannot_send)?;
        if x.abs_diff(target.x).max(y.abs_diff(target.y)) <= POINTER_TOLERANCE {
            return Ok(());
        }
    }
    Err(Error::failed(format!(
        "the pointer could not be moved to {}, {}. Let go of the mouse, and run again",
        target.x, target.y
    )))
}

fn press_with(
    keyboard: &mut impl Keyboard,
    modifiers: &[enigo::Key],
    key: enigo::Key,
) -> InputResult<()> {
    let Some((&modifier, others)) = modifiers.split_first() else {
        return keyboard.key(key, Click);
    };
    let pressed = (keyboard.key(modifier, Press)).and_then(|()| press_with(keyboard, others, key));
    pressed.and(keyboard.key(modifier, Release))
}

fn enigo_key(key: Key) -> Result<enigo::Key> {
    use enigo::Key::*;
    Ok(match key {
        Key::Character(' ') => Space,
        Key::Character(character) => system::character_key(character).ok_or_else(|| {
            Error::failed(format!(
                "the keyboard layout has no key for {character:?}: change the layout or the config"
            ))
        })?,
        Key::Arrow(Direction::Up) => UpArrow,
        Key::Arrow(Direction::Down) => DownArrow,
        Key::Arrow(Direction::Left) => LeftArrow,
        Key::Arrow(Direction::Right) => RightArrow,
        Key::Function(number) => {
            [F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12][usize::from(number) - 1]
        }
        Key::Escape => Escape,
        Key::Enter => Return,
        Key::Tab => Tab,
        Key::Backspace => Backspace,
        Key::Delete => Delete,
        Key::Home => Home,
        Key::End => End,
        Key::PageUp => PageUp,
        Key::PageDown => PageDown,
    })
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
        "cannot send input to the display ({cause}): {remedy}; `--url` plays a web page without that"
    ))
}

#[cfg(test)]
mod tests {
    use enigo::{
        InputError,
        Key::{Control, F2, Shift},
    };

    use super::*;

    /// It has only the modifiers.
    struct BrokenKeyboard(Vec<(enigo::Key, enigo::Direction)>);

    impl Keyboard for BrokenKeyboard {
        fn key(&mut self, key: enigo::Key, direction: enigo::Direction) -> InputResult<()> {
            if direction == Click {
                return Err(InputError::Simulate("broken"));
            }
            self.0.push((key, direction));
            Ok(())
        }

        fn fast_text(&mut self, _: &str) -> InputResult<Option<()>> {
            unreachable!()
        }

        fn raw(&mut self, _: u16, _: enigo::Direction) -> InputResult<()> {
            unreachable!()
        }
    }

    #[test]
    fn modifiers_are_released_when_the_key_fails() {
        let mut keyboard = BrokenKeyboard(Vec::new());
        assert!(press_with(&mut keyboard, &[Control, Shift], F2).is_err());
        let expected = [
            (Control, Press),
            (Shift, Press),
            (Shift, Release),
            (Control, Release),
        ];
        assert_eq!(keyboard.0, expected);
    }
}
