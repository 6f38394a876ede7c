//! The network that reads a line of text, and its answers.

use super::strip::HEIGHT;
use crate::network::{Architecture, Convolution, LANES};

/// Stands for a small picture, such as an arrow or a tick.
pub const ICON: char = '¤';
/// Stands for any character that has no class of its own.
pub(crate) const OTHER: char = '#';
/// Each class's character. Case is not told, and spaces are skipped.
pub(super) const ALPHABET: [char; CLASSES] = [
    ' ', 'a', 'b', 'c', 'd', 'e', 'f', 'g', 'h', 'i', 'j', 'k', 'l', 'm', 'n', 'o', 'p', 'q', 'r',
    's', 't', 'u', 'v', 'w', 'x', 'y', 'z', '0', '1', '2', '3', '4', '5', '6', '7', '8', '9', '!',
    '?', ICON, OTHER,
];
/// The number of classes.
pub const CLASSES: usize = 41;
/// The class of a step that begins no character.
pub const BLANK: usize = 0;

/// From a strip's ink to a class for each of its steps.
pub const ARCHITECTURE: Architecture = Architecture {
    magic: b"pilot2048 text 1\n",
    layers: &[
        Convolution::of_strip([HEIGHT, 1], [5, 5], 2, 16),
        Convolution::of_strip([HEIGHT / 2, 16], [3, 3], 2, 48),
        Convolution::of_strip([HEIGHT / 4, 48], [HEIGHT / 4, 3], 1, 96),
        Convolution::of_strip([1, 96], [1, 3], 1, 96),
        Convolution::of_strip([1, 96], [1, 3], 1, 96),
        Convolution::of_strip([1, 96], [1, 1], 1, CLASSES.next_multiple_of(LANES)),
    ],
};

/// The class of a character; [`BLANK`] for a space.
pub fn class_of(character: char) -> usize {
    let is_same = |&known: &char| known == character.to_ascii_lowercase();
    ALPHABET.iter().position(is_same).unwrap_or(CLASSES - 1)
}
