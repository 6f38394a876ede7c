//! Keys and shortcuts as a config names them, for every input that presses keys.

use std::{fmt, str::FromStr};

use pilot2048_core::{Action, Direction};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Key {
    Character(char),
    Arrow(Direction),
    /// F1 to F12.
    Function(u8),
    Escape,
    Enter,
    Tab,
    Backspace,
    Delete,
    Home,
    End,
    PageUp,
    PageDown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Modifier {
    Control,
    Alt,
    Shift,
    /// The Windows or Command key.
    Super,
}

/// The first name of each is the one that is written.
const KEY_NAMES: [(&str, Key); 18] = [
    ("esc", Key::Escape),
    ("escape", Key::Escape),
    ("enter", Key::Enter),
    ("return", Key::Enter),
    ("space", Key::Character(' ')),
    ("plus", Key::Character('+')),
    ("tab", Key::Tab),
    ("backspace", Key::Backspace),
    ("delete", Key::Delete),
    ("del", Key::Delete),
    ("home", Key::Home),
    ("end", Key::End),
    ("pageup", Key::PageUp),
    ("pagedown", Key::PageDown),
    ("up", Key::Arrow(Direction::Up)),
    ("down", Key::Arrow(Direction::Down)),
    ("left", Key::Arrow(Direction::Left)),
    ("right", Key::Arrow(Direction::Right)),
];
const MODIFIER_NAMES: [(&str, Modifier); 10] = [
    ("ctrl", Modifier::Control),
    ("control", Modifier::Control),
    ("alt", Modifier::Alt),
    ("option", Modifier::Alt),
    ("shift", Modifier::Shift),
    ("super", Modifier::Super),
    ("cmd", Modifier::Super),
    ("command", Modifier::Super),
    ("win", Modifier::Super),
    ("meta", Modifier::Super),
];

/// A key, and the modifiers that are held while it is pressed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Shortcut {
    pub modifiers: Vec<Modifier>,
    /// Never an ASCII capital: that is Shift and the small letter.
    pub key: Key,
}

impl From<Key> for Shortcut {
    fn from(key: Key) -> Self {
        match key {
            Key::Character(capital @ 'A'..='Z') => Self {
                modifiers: vec![Modifier::Shift],
                key: Key::Character(capital.to_ascii_lowercase()),
            },
            key => Self {
                modifiers: Vec::new(),
                key,
            },
        }
    }
}

fn named<T: Copy>(names: &[(&str, T)], name: &str) -> Option<T> {
    let found = names.iter().find(|(known, _)| *known == name);
    found.map(|&(_, value)| value)
}

fn name_of<T: PartialEq>(names: &[(&'static str, T)], value: &T) -> Option<&'static str> {
    let found = names.iter().find(|(_, known)| known == value);
    found.map(|&(name, _)| name)
}

fn only_character(text: &str) -> Option<Key> {
    text.parse().ok().map(Key::Character)
}

impl FromStr for Shortcut {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if let Some(key) = only_character(text) {
            return Ok(key.into());
        }
        // Menus write "Ctrl+N" for the small letter.
        let lower = text.to_lowercase();
        let mut names: Vec<&str> = lower.split('+').map(str::trim).collect();
        let last = names.pop().unwrap_or_default();
        let number = last.strip_prefix('f').and_then(|n| n.parse().ok());
        let function = number.filter(|number| (1..=12).contains(number));
        let key = (only_character(last).or(function.map(Key::Function)))
            .or_else(|| named(&KEY_NAMES, last))
            .ok_or_else(|| {
                let names = KEY_NAMES.map(|(name, _)| name).join(", ");
                format!("{text:?} must end in a key: one character, f1 to f12, {names}")
            })?;
        let modifier = |name: &str| {
            named(&MODIFIER_NAMES, name)
                .ok_or_else(|| format!("{name:?} in {text:?} must be ctrl, alt, shift or super"))
        };
        let mut modifiers = (names.into_iter().map(modifier)).collect::<Result<Vec<_>, _>>()?;
        modifiers.sort();
        modifiers.dedup();
        Ok(Self { modifiers, key })
    }
}

impl fmt::Display for Shortcut {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for modifier in &self.modifiers {
            let name = name_of(&MODIFIER_NAMES, modifier);
            write!(f, "{}+", name.unwrap_or_default())?;
        }
        match (name_of(&KEY_NAMES, &self.key), self.key) {
            (None, Key::Character(character)) => write!(f, "{character}"),
            (None, Key::Function(number)) => write!(f, "f{number}"),
            (name, _) => f.write_str(name.unwrap_or_default()),
        }
    }
}

/// What one character can say is written as that character, so equal configs read alike in every
/// release.
impl Serialize for Shortcut {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match (&self.modifiers[..], self.key) {
            ([], Key::Character(character)) => serializer.serialize_char(character),
            ([Modifier::Shift], Key::Character(letter @ 'a'..='z')) => {
                serializer.serialize_char(letter.to_ascii_uppercase())
            }
            _ => serializer.collect_str(self),
        }
    }
}

impl<'de> Deserialize<'de> for Shortcut {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct CharacterOrName;

        impl de::Visitor<'_> for CharacterOrName {
            type Value = Shortcut;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(r#"a key in quotes, such as 'r', "esc" or "ctrl+n""#)
            }

            fn visit_str<E: de::Error>(self, text: &str) -> Result<Shortcut, E> {
                text.parse().map_err(E::custom)
            }
        }

        deserializer.deserialize_any(CharacterOrName)
    }
}

/// The keys that move the tiles.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) enum MoveKeys {
    #[default]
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

impl MoveKeys {
    fn key(self, direction: Direction) -> Key {
        let characters = match self {
            Self::Arrows => return Key::Arrow(direction),
            Self::Wasd => ['w', 's', 'a', 'd'],
            Self::Vim => ['k', 'j', 'h', 'l'],
            Self::Custom {
                up,
                down,
                left,
                right,
            } => [up, down, left, right],
        };
        Key::Character(characters[direction as usize])
    }
}

/// The key for each action that has one.
#[derive(Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Bindings {
    pub keys: MoveKeys,
    pub restart: Option<Shortcut>,
    pub keep_going: Option<Shortcut>,
}

impl Default for Bindings {
    fn default() -> Self {
        Self {
            keys: MoveKeys::Arrows,
            restart: Some(Key::Character('r').into()),
            keep_going: None,
        }
    }
}

impl Bindings {
    /// Every input that presses keys can click too.
    pub fn supports(&self, action: Action) -> bool {
        matches!(action, Action::Click(_)) || self.shortcut(action).is_some()
    }

    pub fn shortcut(&self, action: Action) -> Option<Shortcut> {
        match action {
            Action::Move(direction) => Some(self.keys.key(direction).into()),
            Action::Restart => self.restart.clone(),
            Action::KeepGoing => self.keep_going.clone(),
            Action::Dismiss => Some(Key::Escape.into()),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shortcuts_are_read_as_menus_write_them() {
        for (typed, written) in [
            ("r", "r"),
            ("R", "shift+r"),
            ("+", "plus"),
            ("f", "f"),
            ("F2", "f2"),
            ("Escape", "esc"),
            ("Shift + Ctrl + N", "ctrl+shift+n"),
            ("cmd+win+space", "super+space"),
        ] {
            let shortcut: Shortcut = typed.parse().unwrap();
            assert_eq!(shortcut.to_string(), written);
            assert_eq!(written.parse(), Ok(shortcut));
        }
        for wrong in ["", "f13", "ctrl", "ctrl+", "ctrl-n", "n+m", "hyper+n"] {
            assert!(wrong.parse::<Shortcut>().is_err(), "{wrong}");
        }
    }
}
