//! What the example `train` needs of the readers. It is no part of the stable interface.

pub use crate::network::{
    Activation, Activations, Architecture, Convolution, Network, add_product,
};

/// The network that names a tile.
pub mod digits {
    pub use crate::glyphs::{
        classes::{ARCHITECTURE, CLASSES, OTHER},
        glyph::{HEIGHT, WIDTH, ink_of},
    };
}

/// The network that reads a line.
pub mod text {
    pub use crate::text::{
        alphabet::{ARCHITECTURE, BLANK, CLASSES, ICON, class_of},
        strip::{Greyscale, HEIGHT, STEP, Strip},
    };
}
