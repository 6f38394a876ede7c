//! The colours of a game, built in or from the config.

use moxcms::{ColorProfile, Layout, TransformOptions};
use pilot2048_core::{Candidates, Position};

use crate::{classic, rgb::Rgb};

pub(super) const DEFAULT_TOLERANCE: u32 = 6;
/// The exponents of the original's gold tiles.
pub(super) const GOLDS: std::ops::RangeInclusive<u8> = 7..=11;

#[derive(Clone, Debug)]
pub(crate) struct Palette {
    pub board: Rgb,
    pub empty: Rgb,
    /// Each tile colour, with the exponents that have it.
    pub tiles: Vec<(Rgb, Candidates)>,
    /// How far a tile's colour may be from the listed one.
    pub tolerance: f32,
    /// Whether the game has the original's glow, overlays and animations.
    pub is_classic: bool,
}

impl Palette {
    pub fn built_in() -> Vec<Self> {
        let mut palettes = Self::classics();
        palettes.extend(Self::play2048().with_wide_gamut());
        palettes
    }

    /// The original's colours, their common variant, and both as a wide-gamut screen holds them.
    pub fn classics() -> Vec<Self> {
        let mut variant = classic::TILES;
        variant[1..9].copy_from_slice(&[
            0xeee1c9, 0xf3b27a, 0xf69664, 0xf77c5f, 0xf75f3b, 0xedd073, 0xedcc62, 0xedc950,
        ]);
        let plain = [classic::TILES, variant].map(|tiles| Self {
            board: classic::BOARD,
            empty: classic::EMPTY,
            tiles: (one_colour_each(&tiles))
                .chain([(classic::LARGER, from_exponent(12))])
                .collect(),
            tolerance: DEFAULT_TOLERANCE as f32,
            is_classic: true,
        });
        let wide_gamut = plain.iter().filter_map(Self::in_display_p3);
        plain.iter().cloned().chain(wide_gamut).collect()
    }

    fn play2048() -> Self {
        let distinct = [0xeee4da, 0xebd8b6, 0xf2b178, 0xf69461, 0xf77f63, 0xf76443];
        // Its tiles are gradients, and those of the golds overlap.
        let golds = [0xf0d26b, 0xf2d260, 0xf8d348, 0xffd52b];
        Self {
            board: Rgb::hex(0x9c8b7c),
            empty: Rgb::hex(0xbdac97),
            tiles: one_colour_each(&distinct)
                .chain(golds.map(|gold| (Rgb::hex(gold), from_exponent(7))))
                .collect(),
            tolerance: 10.0,
            is_classic: false,
        }
    }

    /// This palette, and the same as a wide-gamut screen holds it.
    pub fn with_wide_gamut(self) -> impl Iterator<Item = Self> {
        let wide = self.in_display_p3();
        [self].into_iter().chain(wide)
    }

    /// macOS captures hold the screen's own values, with no profile to convert them by.
    fn in_display_p3(&self) -> Option<Self> {
        let (p3, options) = (ColorProfile::new_display_p3(), TransformOptions::default());
        let transform = ColorProfile::new_srgb()
            .create_transform_8bit(Layout::Rgb, &p3, Layout::Rgb, options)
            .ok()?;
        let mut palette = self.clone();
        let tiles = palette.tiles.iter_mut().map(|(colour, _)| colour);
        for colour in tiles.chain([&mut palette.board, &mut palette.empty]) {
            let mut converted = [0; 3];
            transform.transform(&colour.bytes(), &mut converted).ok()?;
            *colour = converted.into();
        }
        Some(palette)
    }

    /// The tiles whose colour is within `tolerance` of `colour`.
    pub fn tiles_near(&self, colour: Rgb, tolerance: f32) -> Option<Candidates> {
        let near = (self.tiles.iter()).filter(|(tile, _)| tile.distance(colour) <= tolerance);
        near.map(|&(_, exponents)| exponents).reduce(either)
    }

    /// The distance from `colour` to the nearest tile's.
    pub fn tile_error(&self, colour: Rgb) -> f32 {
        let distances = self.tiles.iter().map(|(tile, _)| tile.distance(colour));
        distances.fold(f32::INFINITY, f32::min)
    }

    /// `colour` under the strongest glow that neighbouring tiles cast.
    pub fn glowing(&self, colour: Rgb) -> Rgb {
        colour.mix(classic::GLOW, if self.is_classic { 0.62 } else { 0.0 })
    }

    /// The distance from `colour` to that of an empty cell, under any glow.
    pub fn empty_error(&self, colour: Rgb) -> f32 {
        colour.distance_to_mixtures(self.empty, self.empty.mix(self.glowing(self.empty), 0.7))
    }
}

/// What a cell may hold if it may be either.
pub(crate) fn either(one: Candidates, other: Candidates) -> Candidates {
    one.iter().chain(other.iter()).collect()
}

/// `tiles`, with all of 128 to 2048 if it has one of them. An overlay or compression blurs these golds.
pub(crate) fn with_all_golds(tiles: Candidates) -> Candidates {
    match GOLDS.into_iter().any(|gold| tiles.contains(gold)) {
        true => either(tiles, GOLDS.collect()),
        false => tiles,
    }
}

pub(super) fn from_exponent(first: u8) -> Candidates {
    (first..=Position::MAX_EXPONENT).collect()
}

fn one_colour_each(codes: &[u32]) -> impl Iterator<Item = (Rgb, Candidates)> + use<'_> {
    (codes.iter().zip(1..)).map(|(&code, exponent)| (Rgb::hex(code), Candidates::exactly(exponent)))
}
