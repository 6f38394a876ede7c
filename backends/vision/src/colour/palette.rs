//! The colours of a game, built in or from the config.

use std::collections::BTreeMap;

use moxcms::{ColorProfile, Layout, TransformOptions};
use pilot2048_core::{Board, Bounded, Candidates};
use serde::{Deserialize, Serialize};

use crate::{classic, rgb::Rgb};

const DEFAULT_TOLERANCE: u32 = 6;

#[derive(Clone, Debug)]
pub(super) struct Palette {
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

pub(crate) fn either(one: Candidates, other: Candidates) -> Candidates {
    one.iter().chain(other.iter()).collect()
}

fn from_exponent(first: u8) -> Candidates {
    (first..=Board::MAX_EXPONENT).collect()
}

fn one_colour_each(codes: &[u32]) -> impl Iterator<Item = (Rgb, Candidates)> + use<'_> {
    (codes.iter().zip(1..)).map(|(&code, exponent)| (Rgb::hex(code), Candidates::exactly(exponent)))
}

/// A palette as a config spells it.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct PaletteOptions {
    board: HexColour,
    empty: HexColour,
    tiles: BTreeMap<TileValue, HexColour>,
    #[serde(default = "default_tolerance")]
    tolerance: Bounded<1, 60>,
}

fn default_tolerance() -> Bounded<1, 60> {
    Bounded::clamped(DEFAULT_TOLERANCE)
}

impl TryFrom<PaletteOptions> for Palette {
    type Error = String;

    fn try_from(options: PaletteOptions) -> Result<Self, String> {
        let (board, empty) = (Rgb::hex(options.board.0), Rgb::hex(options.empty.0));
        if board.distance(empty) < 8.0 {
            return Err("`board` and `empty` are too alike to find the grid by".to_owned());
        }
        let Some(&largest) = options.tiles.keys().last() else {
            return Err(
                "`tiles` is empty; write it like {2: \"#eee4da\", 4: \"#ede0c8\"}".to_owned(),
            );
        };
        let tiles = options.tiles.iter().map(|(&tile, colour)| {
            let exponent = tile.0.ilog2() as u8;
            // Games give their last colour to all larger tiles too.
            let exponents = if tile == largest && exponent > 11 {
                from_exponent(exponent)
            } else {
                Candidates::exactly(exponent)
            };
            (Rgb::hex(colour.0), exponents)
        });
        Ok(Self {
            board,
            empty,
            tiles: tiles.collect(),
            tolerance: options.tolerance.get() as f32,
            is_classic: false,
        })
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
struct HexColour(u32);

impl TryFrom<String> for HexColour {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let digits = text.strip_prefix('#').unwrap_or(&text);
        match u32::from_str_radix(digits, 16) {
            Ok(code) if digits.len() == 6 && !digits.starts_with('+') => Ok(Self(code)),
            _ => Err(format!("{text:?} is not a colour like \"#bbada0\"")),
        }
    }
}

impl From<HexColour> for String {
    fn from(colour: HexColour) -> Self {
        format!("#{:06x}", colour.0)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "u32", into = "u32")]
struct TileValue(u32);

impl TryFrom<u32> for TileValue {
    type Error = String;

    fn try_from(value: u32) -> Result<Self, String> {
        if value.is_power_of_two() && (2..=1 << Board::MAX_EXPONENT).contains(&value) {
            Ok(Self(value))
        } else {
            Err(format!(
                "{value} is not a tile: a power of two from 2 to 131072"
            ))
        }
    }
}

impl From<TileValue> for u32 {
    fn from(tile: TileValue) -> Self {
        tile.0
    }
}
