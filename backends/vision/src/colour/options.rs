//! A palette as a config gives it.

use std::collections::BTreeMap;

use pilot2048_core::{Bounded, Candidates, Position};
use serde::{Deserialize, Serialize};

use super::palette::{DEFAULT_TOLERANCE, Palette, from_exponent};
use crate::rgb::Rgb;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct PaletteOptions {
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
    type Error = &'static str;

    fn try_from(options: PaletteOptions) -> Result<Self, Self::Error> {
        let (board, empty) = (Rgb::hex(options.board.0), Rgb::hex(options.empty.0));
        if board.distance(empty) < 8.0 {
            return Err("`board` and `empty` are too alike to find the grid by");
        }
        let hint = r##"`tiles` is empty; write it like {2: "#eee4da", 4: "#ede0c8"}"##;
        let &largest = options.tiles.keys().last().ok_or(hint)?;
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
        let is_tile = value.is_power_of_two() && (2..=1 << Position::MAX_EXPONENT).contains(&value);
        (is_tile.then_some(Self(value))).ok_or_else(|| {
            format!("{value} is not a tile, which is a power of two from 2 to 131072")
        })
    }
}

impl From<TileValue> for u32 {
    fn from(tile: TileValue) -> Self {
        tile.0
    }
}
