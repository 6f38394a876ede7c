//! A shortcut as a page sees it, typed on an American keyboard. Games read `key`, `code` or `keyCode`.

use pilot2048_core::Direction;
use serde_json::{Value, json};

use crate::keys::{Key, Modifier, Shortcut};

/// The protocol's events for pressing and for releasing.
pub(super) fn of(shortcut: &Shortcut) -> [Value; 2] {
    let bit = |modifier: &Modifier| match modifier {
        Modifier::Alt => 1,
        Modifier::Control => 2,
        Modifier::Super => 4,
        Modifier::Shift => 8,
    };
    let (mut key, code, number) = names(shortcut.key);
    let text = match shortcut.key {
        Key::Character(_) => {
            if shortcut.modifiers.contains(&Modifier::Shift) {
                key = key.to_uppercase();
            }
            &key
        }
        Key::Enter => "\r",
        _ => "",
    };
    let types = (shortcut.modifiers.iter()).all(|modifier| *modifier == Modifier::Shift);
    ["keyDown", "keyUp"].map(|kind| {
        json!({
            "type": kind,
            "key": key,
            "code": code,
            "windowsVirtualKeyCode": number,
            "modifiers": shortcut.modifiers.iter().map(bit).sum::<u8>(),
            "text": if types && kind == "keyDown" { text } else { "" },
        })
    })
}

/// The event's `key`, `code` and `keyCode`.
fn names(key: Key) -> (String, String, u32) {
    let named = |name: &str, number| (name.to_owned(), name.to_owned(), number);
    match key {
        Key::Character(character) => {
            let capital = character.to_ascii_uppercase();
            let (code, number) = match capital {
                'A'..='Z' => (format!("Key{capital}"), capital.into()),
                '0'..='9' => (format!("Digit{capital}"), capital.into()),
                ' ' => ("Space".to_owned(), 32),
                _ => (String::new(), 0),
            };
            (character.to_string(), code, number)
        }
        Key::Arrow(Direction::Left) => named("ArrowLeft", 37),
        Key::Arrow(Direction::Up) => named("ArrowUp", 38),
        Key::Arrow(Direction::Right) => named("ArrowRight", 39),
        Key::Arrow(Direction::Down) => named("ArrowDown", 40),
        Key::Function(number) => named(&format!("F{number}"), 111 + u32::from(number)),
        Key::Backspace => named("Backspace", 8),
        Key::Tab => named("Tab", 9),
        Key::Enter => named("Enter", 13),
        Key::Escape => named("Escape", 27),
        Key::PageUp => named("PageUp", 33),
        Key::PageDown => named("PageDown", 34),
        Key::End => named("End", 35),
        Key::Home => named("Home", 36),
        Key::Delete => named("Delete", 46),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_page_can_tell_a_key_by_any_of_its_names() {
        let fields = ["key", "code", "windowsVirtualKeyCode", "modifiers", "text"];
        for (shortcut, expected) in [
            ("r", json!(["r", "KeyR", 82, 0, "r"])),
            ("R", json!(["R", "KeyR", 82, 8, "R"])),
            ("ctrl+n", json!(["n", "KeyN", 78, 2, ""])),
            ("f2", json!(["F2", "F2", 113, 0, ""])),
        ] {
            let [down, _] = of(&shortcut.parse().unwrap());
            assert_eq!(json!(fields.map(|field| &down[field])), expected);
        }
    }
}
