//! The network that names a glyph, and its answers.

use super::glyph::{HEIGHT, WIDTH};
use crate::network::{Architecture, Convolution, LANES};

/// Classes 0 to 17 are the exponents, 0 being a mark that stands for an empty cell.
pub const CLASSES: usize = 19;
/// The class of all that is no 2048 tile: other numbers, words and pictures.
pub const OTHER: usize = CLASSES - 1;

/// From a glyph's ink to its class.
pub const ARCHITECTURE: Architecture = Architecture {
    magic: b"pilot2048 digits 1\n",
    layers: &[
        Convolution::of_pictures([WIDTH, HEIGHT, 1], 5, 2, 16),
        Convolution::of_pictures([WIDTH / 2, HEIGHT / 2, 16], 3, 2, 48),
        Convolution::of_pictures([WIDTH / 4, HEIGHT / 4, 48], 3, 1, 48),
        Convolution::of_pictures([WIDTH / 4, HEIGHT / 4, 48], 3, 2, 64),
        Convolution::of_pictures([1, 1, WIDTH / 8 * HEIGHT / 8 * 64], 1, 1, 128),
        Convolution::of_pictures([1, 1, 128], 1, 1, CLASSES.next_multiple_of(LANES)),
    ],
};
