//! The colour between the cells, as glow and overlays change it.

use std::array;

use fearless_simd::{Level, dispatch};
use pilot2048_core::{Frame, Overlay, Point, Rect};

use super::palette::Palette;
use crate::{
    classic::{self, OVERLAY_OPACITY},
    order::quantile,
    rgb::Rgb,
};

/// The colour that an overlay lays over the board, perhaps still fading in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Tint {
    pub overlay: Overlay,
    pub opacity: f32,
}

impl Tint {
    /// Both overlays, each at `steps` opacities from the full one down.
    fn stages(steps: u8) -> impl Iterator<Item = Self> {
        (1..=steps).rev().flat_map(move |step| {
            let opacity = OVERLAY_OPACITY * f32::from(step) / f32::from(steps);
            [Overlay::Won, Overlay::Over].map(|overlay| Self { overlay, opacity })
        })
    }

    pub fn has_faded_in(self) -> bool {
        self.opacity == OVERLAY_OPACITY
    }

    /// The colour that a pixel had before it was tinted.
    pub fn remove_from(self, colour: Rgb) -> Rgb {
        (colour - classic::overlay_colour(self.overlay) * self.opacity)
            * (1.0 / (1.0 - self.opacity))
    }
}

/// Tells whether a pixel has the colour of a board's border and gaps.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Background {
    plain: Rgb,
    glowing: Rgb,
    radius: f32,
    pub tint: Option<Tint>,
}

impl Background {
    fn new(palette: &Palette, tint: Option<Tint>) -> Self {
        let tinted = |colour: Rgb| {
            tint.map_or(colour, |tint| {
                colour.mix(classic::overlay_colour(tint.overlay), tint.opacity)
            })
        };
        let plain = tinted(palette.board);
        Self {
            plain,
            glowing: tinted(palette.glowing(palette.board)),
            radius: (0.42 * plain.distance(tinted(palette.empty))).min(20.0),
            tint,
        }
    }

    /// The few backgrounds that between them match a board of any of `palettes` in any state.
    pub fn to_search_for(palettes: &[Palette]) -> Vec<Self> {
        let plain = palettes.iter().map(|palette| Self::new(palette, None));
        let tinted = (palettes.iter().filter(|palette| palette.is_classic))
            .flat_map(|palette| Tint::stages(2).map(|tint| Self::new(palette, Some(tint))));
        let mut backgrounds = Vec::<Self>::new();
        for background in plain.chain(tinted) {
            let is_same = |other: &Self| {
                other.plain.distance(background.plain) < 4.0
                    && other.radius < 1.2 * background.radius
            };
            if !backgrounds.iter().any(is_same) {
                backgrounds.push(background);
            }
        }
        backgrounds
    }

    /// The state of `palette` that best explains a board's border, and by how much it is off.
    pub fn explaining(border: &Border, palette: &Palette) -> (Self, f32) {
        let judged = |tint| {
            let background = Self::new(palette, tint);
            let mut errors = border.0.map(|colour| background.error(colour));
            (background, quantile(&mut errors, 0.4))
        };
        let plain = judged(None);
        if plain.1 <= 3.0 || !palette.is_classic {
            return plain;
        }
        // Noise must not pass for a faint tint, nor make a full one seem to be fading.
        let handicap = |&(background, error): &(Self, f32)| match background.tint {
            None => error - 3.0,
            Some(tint) if tint.has_faded_in() => error - 1.5,
            Some(_) => error,
        };
        let stages = Tint::stages(20).map(|tint| judged(Some(tint)));
        let states = [plain].into_iter().chain(stages);
        (states.min_by(|a, b| handicap(a).total_cmp(&handicap(b)))).unwrap_or(plain)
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

    /// Sets a flag for each pixel of `row` that matches, and tells how many do.
    pub fn match_row(&self, row: &[[u8; 4]], flags: &mut [bool]) -> usize {
        // A box around the matching colours rules out most pixels, many at a time.
        let ends = |channel: usize| [self.plain.0[channel], self.glowing.0[channel]];
        let ends = [0, 1, 2].map(ends);
        let low = ends.map(|[one, other]| (one.min(other) - self.radius) as u8 as u32);
        let high = ends.map(|[one, other]| (one.max(other) + self.radius + 1.0) as u8 as u32);
        dispatch!(Level::new(), _ => flag_box(low, high, row, flags));
        let mut last = ([0; 4], self.matches([0; 3].into()));
        let mut count = 0;
        for (flags, row) in flags.chunks_mut(32).zip(row.chunks(32)) {
            if !flags.iter().fold(false, |any, flag| any | flag) {
                continue;
            }
            for (flag, &pixel @ [red, green, blue, _]) in flags.iter_mut().zip(row) {
                if *flag && pixel != last.0 {
                    last = (pixel, self.matches([red, green, blue].into()));
                }
                *flag &= last.1;
                count += usize::from(*flag);
            }
        }
        count
    }

    #[inline]
    pub fn is_at(&self, frame: &Frame, point: Point) -> bool {
        frame.bounds().contains(point) && self.matches(Rgb::at(frame, point))
    }
}

/// Sets a flag for each pixel whose channels all lie from `low` to `high`.
#[inline(always)]
fn flag_box(low: [u32; 3], high: [u32; 3], row: &[[u8; 4]], flags: &mut [bool]) {
    for (flag, &pixel) in flags.iter_mut().zip(row) {
        let packed = u32::from_le_bytes(pixel);
        let is_inside = |channel: usize| {
            let level = packed >> (8 * channel) & 255;
            (low[channel] <= level) & (level <= high[channel])
        };
        *flag = is_inside(0) & is_inside(1) & is_inside(2);
    }
}

/// Colours from all around a board's border, where no tile or message reaches.
pub(super) struct Border([Rgb; 12]);

impl Border {
    /// The border of `board`, at a depth of `inset` pixels.
    pub fn of(frame: &Frame, board: Rect, inset: f32) -> Self {
        let [x, y] = [board.width, board.height].map(|side| inset / side as f32);
        Self(array::from_fn(|index| {
            let along = [0.257, 0.5, 0.743][index % 3];
            let (across, down) = match index / 3 {
                0 => (along, y),
                1 => (along, 1.0 - y),
                2 => (x, along),
                _ => (1.0 - x, along),
            };
            Rgb::at(frame, board.point_at(across, down))
        }))
    }
}
