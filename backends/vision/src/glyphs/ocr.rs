//! Reads a tile with the network for text (OCR), which serves for labels such as `16K` and odd spacing.

use pilot2048_core::{Frame, Rect};

use super::{glyph::Glyph, large_tiles};
use crate::{
    network::Activations,
    text::{OcrLine, strip::Greyscale},
};

/// Each label with its exponent. Games divide by 1024 or by 1000, and round either way.
const SHORT_LABELS: [(&str, u8); 12] = [
    ("1k", 10),
    ("2k", 11),
    ("4k", 12),
    ("8k", 13),
    ("16k", 14),
    ("32k", 15),
    ("33k", 15),
    ("64k", 16),
    ("65k", 16),
    ("66k", 16),
    ("128k", 17),
    ("131k", 17),
];
/// The widths of `1k` and `128K`, in their heights.
const SHORT_WIDTHS: std::ops::RangeInclusive<f32> = 0.9..=4.5;

/// Six digits are no narrower, in their height.
const NARROWEST_LARGE_TILE: f32 = 2.4;

/// The exponent whose short label the glyph in `cell` most likely is, with its chance.
pub(super) fn short_label(
    frame: &Frame,
    cell: Rect,
    glyph: &Glyph,
    activations: &mut Activations,
) -> Option<(u8, f32)> {
    if !SHORT_WIDTHS.contains(&(glyph.bounds.width as f32 / glyph.bounds.height as f32)) {
        return None;
    }
    let line = read(frame, cell, glyph, activations)?;
    let chances = SHORT_LABELS.map(|(label, exponent)| (exponent, line.chance_of(label)));
    chances.into_iter().max_by(|a, b| a.1.total_cmp(&b.1))
}

/// The chance that the glyph in `cell` is the number of the tile with this exponent, or a zero.
pub(super) fn chance_of_tile(
    frame: &Frame,
    cell: Rect,
    glyph: &Glyph,
    exponent: u8,
    activations: &mut Activations,
) -> f32 {
    read(frame, cell, glyph, activations).map_or(0.0, |line| match exponent {
        0 => line.chance_of("0") + line.chance_of("o"),
        _ => line.chance_of(&(1u32 << exponent).to_string()),
    })
}

/// The chances that the glyph in `cell` is the number of one of the large tiles, and that of `rival`.
pub(super) fn chances_of_large_tile(
    frame: &Frame,
    cell: Rect,
    glyph: &Glyph,
    rival: Option<u8>,
    activations: &mut Activations,
) -> [f32; 2] {
    let is_long = glyph.bounds.width as f32 >= NARROWEST_LARGE_TILE * glyph.bounds.height as f32;
    let line = is_long
        .then(|| read(frame, cell, glyph, activations))
        .flatten();
    line.map_or([0.0; 2], |line| {
        let chance = |exponent: u8| line.chance_of(&(1u32 << exponent).to_string());
        [
            large_tiles().iter().map(chance).sum(),
            rival.map_or(0.0, chance),
        ]
    })
}

fn read(
    frame: &Frame,
    cell: Rect,
    glyph: &Glyph,
    activations: &mut Activations,
) -> Option<OcrLine> {
    let (cell, mut words) = (cell.intersection(frame.bounds())?, glyph.bounds);
    (words.x, words.y) = (words.x - cell.x, words.y - cell.y);
    let grey = Greyscale::of(frame, cell);
    Some(OcrLine::read(&grey, words, glyph.is_light, activations))
}
