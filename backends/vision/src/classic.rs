//! The look of the original game, as its style sheet gives it.

use pilot2048_core::Overlay;

use crate::rgb::Rgb;

pub(crate) const PAGE: Rgb = Rgb::hex(0xfaf8ef);
pub(crate) const BOARD: Rgb = Rgb::hex(0xbbada0);
pub(crate) const EMPTY: Rgb = Rgb::hex(0xcdc1b4);
/// The tiles from 2 to 2048.
pub(crate) const TILES: [u32; 11] = [
    0xeee4da, 0xede0c8, 0xf2b179, 0xf59563, 0xf67c5f, 0xf65e3b, 0xedcf72, 0xedcc61, 0xedc850,
    0xedc53f, 0xedc22e,
];
/// Every tile above 2048.
pub(crate) const LARGER: Rgb = Rgb::hex(0x3c3a32);
/// The light that tiles from 128 to 2048 cast around them.
pub(crate) const GLOW: Rgb = Rgb::hex(0xf3d774);
pub(crate) const DARK_TEXT: Rgb = Rgb::hex(0x776e65);
pub(crate) const LIGHT_TEXT: Rgb = Rgb::hex(0xf9f6f2);
pub(crate) const BUTTON: Rgb = Rgb::hex(0x8f7a66);
/// The opacity of an overlay that has faded in.
pub(crate) const OVERLAY_OPACITY: f32 = 0.5;

/// The colour that an overlay lays over the board.
pub(crate) fn overlay_colour(overlay: Overlay) -> Rgb {
    match overlay {
        Overlay::Won => Rgb::hex(0xedc22e),
        _ => Rgb::hex(0xeee4da),
    }
}
