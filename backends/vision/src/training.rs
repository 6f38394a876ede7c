//! What the example `train` needs of the readers. It is no part of the stable interface.

pub use crate::network::{Activation, Architecture, Convolution, Network, Tape, add_product};

/// The network that names a tile.
pub mod digits {
    pub use crate::glyphs::{
        classes::{ARCHITECTURE, CLASSES, OTHER},
        glyph::{HEIGHT, WIDTH, ink_of},
    };
}

/// The network that spells a line.
pub mod text {
    pub use crate::text::{
        alphabet::{ARCHITECTURE, BLANK, CLASSES, ICON, class_of},
        strip::{HEIGHT, STEP, Shades, Strip},
    };
}
