//! Reads the number in each cell, and checks the cells of a board against each other.

mod cache;
pub(crate) mod classes;
mod consistency;
pub(crate) mod glyph;
mod ocr;
mod tile;

use pilot2048_core::{Candidates, Frame, Position, Rect};

pub(crate) use self::{
    cache::GlyphCache,
    consistency::{SAME_PAINT, allow_right_alignment, are_linked, reconcile},
    tile::on_tile,
};
use self::{
    classes::{CLASSES, OTHER},
    glyph::Glyph,
};
use crate::rgb::Rgb;

/// The chance from which a cell is known.
const SURE: f32 = 0.85;
/// The chance from which a glyph is remembered, or may overrule a tile's colour.
const CERTAIN: f32 = 0.97;
/// The chance from which a second reading may settle a glyph.
const PLAUSIBLE: f32 = 0.1;
/// The distance within which two tiles, or two empty cells, have the same colour.
pub(crate) const SAME_COLOUR: f32 = 26.0;

/// The tiles that the network does not know: those above 131072.
pub(crate) fn large_tiles() -> Candidates {
    (OTHER as u8..=Position::MAX_EXPONENT).collect()
}

/// What one cell shows.
#[derive(Clone)]
pub(crate) struct Content {
    glyph: Option<Glyph>,
    cell: Rect,
    /// The colour around the number.
    pub colour: Rgb,
    /// The colour just outside the cell's corners.
    surround: Rgb,
    /// Whether one side has another colour than the other, as under a sliding tile.
    is_torn: bool,
    chances: [f32; CLASSES],
    /// Whether it is one of the [`large_tiles`]. No class then has a chance.
    is_large: bool,
    /// Set when the rest of the board speaks against the reading.
    is_suspect: bool,
    /// Set when all numbers of the board end at the same place.
    is_aligned_right: bool,
}

impl Content {
    fn unread(frame: &Frame, cell: Rect, glyph: Option<Glyph>) -> Self {
        let colour_at = |(across, down)| Rgb::at(frame, cell.point_at(across, down));
        let around = [
            (0.2, 0.2),
            (0.8, 0.2),
            (0.2, 0.8),
            (0.8, 0.8),
            (0.5, 0.15),
            (0.5, 0.85),
            (0.35, 0.85),
        ]
        .map(colour_at);
        let outside = [(-0.03, -0.03), (1.03, -0.03), (-0.03, 1.03), (1.03, 1.03)];
        let diagonals = [around[0].distance(around[3]), around[1].distance(around[2])];
        Self {
            glyph,
            cell,
            colour: Rgb::median(around),
            surround: Rgb::median(outside.map(colour_at)),
            is_torn: diagonals[0].min(diagonals[1]) > SAME_COLOUR,
            chances: only(0, 1.0),
            is_large: false,
            is_suspect: false,
            is_aligned_right: false,
        }
    }

    fn likeliest(&self) -> (usize, f32) {
        let classes = self.chances.into_iter().enumerate();
        classes
            .max_by(|a, b| a.1.total_cmp(&b.1))
            .unwrap_or((OTHER, 0.0))
    }

    fn is_centred(&self) -> bool {
        self.glyph.as_ref().is_none_or(|glyph| {
            let [across, down] = glyph.offset.map(f32::abs);
            down < 0.24 && (across < 0.19 || self.is_aligned_right)
        })
    }

    /// The exponent, 0 for an empty cell, unless there is doubt.
    pub fn exponent(&self) -> Option<u8> {
        let (class, chance) = self.likeliest();
        let is_known = class != OTHER && chance >= SURE && !self.is_suspect;
        (is_known && (class == 0 || self.is_centred())).then_some(class as u8)
    }

    /// What it may hold.
    pub fn candidates(&self) -> Candidates {
        match self.exponent() {
            Some(exponent) => Candidates::exactly(exponent),
            None if self.is_large => large_tiles(),
            None => Candidates::ANY,
        }
    }

    pub fn is_tile(&self) -> bool {
        self.is_large || self.exponent().is_some_and(|exponent| exponent > 0)
    }

    /// Whether it has a tile's number, wherever that stands.
    pub fn shows_number(&self) -> bool {
        matches!(self.likeliest(), (1..OTHER, SURE..))
    }

    pub fn is_empty(&self) -> bool {
        self.exponent() == Some(0)
    }

    pub fn is_certain(&self) -> bool {
        self.exponent().is_some() && self.likeliest().1 >= CERTAIN
    }

    pub fn certain_exponent(&self) -> Option<u8> {
        self.exponent().filter(|_| self.is_certain())
    }

    /// Whether it clearly shows something that is no 2048 tile.
    pub fn is_foreign(&self) -> bool {
        self.chances[OTHER] >= SURE
    }

    /// Whether it has a clear mark in its middle: a number, or the dot of an empty cell.
    pub fn is_marked(&self) -> bool {
        self.is_centred()
            && self.glyph.as_ref().is_some_and(|glyph| {
                glyph.contrast > 22.0 && glyph.height < 0.65 * self.cell.height as f32
            })
    }

    /// Whether it is in doubt in the way that a tile on its way through would cause.
    pub fn is_in_motion(&self) -> bool {
        self.exponent().is_none() && (self.is_torn || !self.is_centred())
    }

    /// Whether both have the same colour and size, and ink that correlates above `likeness`.
    fn looks_like(&self, other: &Self, likeness: f32) -> bool {
        let (Some(one), Some(another)) = (&self.glyph, &other.glyph) else {
            return false;
        };
        self.colour.distance(other.colour) < 8.0
            && (one.height - another.height).abs() <= 1.0 + 0.08 * one.height
            && correlation(one, another) > likeness
    }
}

/// How many of `contents` pass `test`.
pub(crate) fn count(contents: &[Content], test: fn(&Content) -> bool) -> usize {
    contents.iter().filter(|content| test(content)).count()
}

fn correlation(one: &Glyph, other: &Glyph) -> f32 {
    let dot = |a: &Glyph, b: &Glyph| {
        // Separate sums let the compiler use vectors.
        let mut sums = [0.0; 16];
        let (a, b) = (a.ink.as_chunks::<16>().0, b.ink.as_chunks::<16>().0);
        for (a, b) in a.iter().zip(b) {
            (0..16).for_each(|lane| sums[lane] += a[lane] * b[lane]);
        }
        sums.iter().sum::<f32>()
    };
    dot(one, other) / (dot(one, one) * dot(other, other)).sqrt().max(1e-6)
}

/// Chances that are 0 for every other class.
fn only(class: usize, chance: f32) -> [f32; CLASSES] {
    std::array::from_fn(|other| if other == class { chance } else { 0.0 })
}
