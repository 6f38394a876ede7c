//! What the example `train` needs of the readers. It is no part of the stable interface.

pub use crate::network::{Activity, Design, Layer, Network, Tape, add_product};

/// The network that names a tile.
pub mod digits {
    pub use crate::digits::{
        classes::{CLASSES, DESIGN, OTHER},
        glyph::{HEIGHT, WIDTH, ink_of},
    };
}

/// The network that spells a line.
pub mod text {
    pub use crate::text::{
        alphabet::{BLANK, CLASSES, DESIGN, ICON, class_of},
        strip::{HEIGHT, STEP, Shades, Strip},
    };
}
