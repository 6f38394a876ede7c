//! The colour between the cells, as glow and overlays change it.

use std::array;

use pilot2048_core::{Frame, Overlay, Point, Rect};

use super::palette::Palette;
use crate::{
    classic::{self, VEIL_OPACITY},
    rgb::{Rgb, quantile},
};

/// An overlay's layer of colour, perhaps still fading in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Veil {
    pub overlay: Overlay,
    pub opacity: f32,
}

impl Veil {
    /// Both overlays, each at `steps` opacities from the full one down.
    fn stages(steps: u8) -> impl Iterator<Item = Self> {
        (1..=steps).rev().flat_map(move |step| {
            let opacity = VEIL_OPACITY * f32::from(step) / f32::from(steps);
            [Overlay::Won, Overlay::Over].map(|overlay| Self { overlay, opacity })
        })
    }

    pub fn has_faded_in(self) -> bool {
        self.opacity == VEIL_OPACITY
    }

    /// What lies under a pixel of this colour.
    pub fn lift(self, colour: Rgb) -> Rgb {
        (colour - classic::veil(self.overlay) * self.opacity) * (1.0 / (1.0 - self.opacity))
    }
}

/// Tells whether a pixel has the colour of a board's border and gaps.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Ground {
    plain: Rgb,
    glowing: Rgb,
    radius: f32,
    pub veil: Option<Veil>,
}

impl Ground {
    fn new(palette: &Palette, veil: Option<Veil>) -> Self {
        let veiled = |colour: Rgb| {
            veil.map_or(colour, |veil| {
                colour.mix(classic::veil(veil.overlay), veil.opacity)
            })
        };
        let plain = veiled(palette.board);
        Self {
            plain,
            glowing: veiled(palette.glowing(palette.board)),
            radius: (0.42 * plain.distance(veiled(palette.empty))).min(20.0),
            veil,
        }
    }

    /// The few grounds that between them match a board of any of `palettes` in any state.
    pub fn to_search_for(palettes: &[Palette]) -> Vec<Self> {
        let plain = palettes.iter().map(|palette| Self::new(palette, None));
        let veiled = (palettes.iter().filter(|palette| palette.is_classic))
            .flat_map(|palette| Veil::stages(2).map(|veil| Self::new(palette, Some(veil))));
        let mut grounds = Vec::<Self>::new();
        for ground in plain.chain(veiled) {
            let is_same = |other: &Self| {
                other.plain.distance(ground.plain) < 4.0 && other.radius < 1.2 * ground.radius
            };
            if !grounds.iter().any(is_same) {
                grounds.push(ground);
            }
        }
        grounds
    }

    /// The state of `palette` that best explains a board's border, and by how much it is off.
    pub fn explaining(border: &Border, palette: &Palette) -> (Self, f32) {
        let judged = |veil| {
            let ground = Self::new(palette, veil);
            (
                ground,
                quantile(&mut border.0.map(|colour| ground.error(colour)), 0.4),
            )
        };
        let plain = judged(None);
        if plain.1 <= 3.0 || !palette.is_classic {
            return plain;
        }
        // Noise must not pass for a faint veil, nor make a full one seem to be fading.
        let handicap = |&(ground, error): &(Self, f32)| match ground.veil {
            None => error - 3.0,
            Some(veil) if veil.has_faded_in() => error - 1.5,
            Some(_) => error,
        };
        (Veil::stages(20).map(|veil| judged(Some(veil)))).fold(plain, |best, next| {
            if handicap(&next) < handicap(&best) {
                next
            } else {
                best
            }
        })
    }

    #[inline]
    fn error(&self, colour: Rgb) -> f32 {
        colour.distance_to_mixtures(self.plain, self.glowing)
    }

    #[inline]
    pub fn matches(&self, colour: Rgb) -> bool {
        // Glow only adds green, and this test alone settles most pixels.
        let green = self.plain.0[1] - self.radius..=self.glowing.0[1] + self.radius;
        green.contains(&colour.0[1]) && self.error(colour) <= self.radius
    }

    #[inline]
    pub fn is_at(&self, frame: &Frame, point: Point) -> bool {
        frame.bounds().contains(point) && self.matches(Rgb::at(frame, point))
    }
}

/// Colours from all around a board's border, where no tile or message reaches.
pub(super) struct Border([Rgb; 12]);

impl Border {
    pub fn of(frame: &Frame, board: Rect, inset: f32) -> Self {
        Self(array::from_fn(|index| {
            let along = [0.257, 0.5, 0.743][index % 3];
            let (across, down) = match index / 3 {
                0 => (along, inset),
                1 => (along, 1.0 - inset),
                2 => (inset, along),
                _ => (1.0 - inset, along),
            };
            Rgb::at(frame, board.point_at(across, down))
        }))
    }
}
