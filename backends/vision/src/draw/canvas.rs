//! Rectangles and text on a picture.

use std::sync::LazyLock;

use ab_glyph::{Font, FontRef, PxScaleFont, ScaleFont, point};
use pilot2048_core::{Frame, Point, Rect};

use crate::{grid::pixel, rgb::Rgb};

static FONT: LazyLock<FontRef> = LazyLock::new(|| {
    FontRef::try_from_slice(include_bytes!("../../assets/ClearSans-Bold-ascii.ttf"))
        .expect("the embedded font is valid")
});

/// The font at a size given as in CSS: the pixels in an em.
fn font(size: f32) -> PxScaleFont<&'static FontRef<'static>> {
    let em = FONT.units_per_em().unwrap_or(FONT.height_unscaled());
    FONT.as_scaled(size * FONT.height_unscaled() / em)
}

pub(super) fn text_width(text: &str, size: f32) -> f32 {
    let font = font(size);
    text.chars()
        .map(|letter| font.h_advance(font.glyph_id(letter)))
        .sum()
}

#[derive(Clone)]
pub(crate) struct Canvas {
    bounds: Rect,
    pixels: Vec<[u8; 4]>,
}

impl Canvas {
    /// The size must be one that a frame may have.
    pub fn new(width: u32, height: u32, colour: Rgb) -> Self {
        let [red, green, blue] = colour.bytes();
        Self {
            bounds: Rect::new(0, 0, width, height),
            pixels: vec![[red, green, blue, u8::MAX]; width as usize * height as usize],
        }
    }

    pub fn of(frame: &Frame) -> Self {
        Self {
            bounds: frame.bounds(),
            pixels: frame.rgba().as_chunks().0.to_vec(),
        }
    }

    pub fn into_frame(self) -> Frame {
        let Rect { width, height, .. } = self.bounds;
        Frame::from_rgba(width, height, self.pixels.into_flattened())
            .expect("a canvas has the size of a frame")
    }

    fn blend(&mut self, at: Point, colour: Rgb, opacity: f32) {
        if self.bounds.contains(at) {
            let index = at.y as usize * self.bounds.width as usize + at.x as usize;
            let [under @ .., _] = &mut self.pixels[index];
            *under = Rgb::from(*under).mix(colour, opacity.min(1.0)).bytes();
        }
    }

    pub fn fill(&mut self, rect: Rect, colour: Rgb, opacity: f32) {
        let rect = rect.intersection(self.bounds).unwrap_or_default();
        for y in rect.y..rect.bottom() {
            for x in rect.x..rect.right() {
                self.blend(Point::new(x, y), colour, opacity);
            }
        }
    }

    /// Draws a line just inside `rect`.
    pub fn outline(&mut self, rect: Rect, thickness: u32, colour: Rgb) {
        let (x, y, width, height) = (rect.x, rect.y, rect.width, rect.height);
        let [right, bottom] =
            [rect.right(), rect.bottom()].map(|end| end.saturating_sub_unsigned(thickness));
        for (x, y) in [(x, y), (right, bottom)] {
            self.fill(Rect::new(rect.x, y, width, thickness), colour, 1.0);
            self.fill(Rect::new(x, rect.y, thickness, height), colour, 1.0);
        }
    }

    /// Writes one line in the middle of `rect`.
    pub fn write(&mut self, rect: Rect, text: &str, size: f32, colour: Rgb) {
        let font = font(size);
        let mut x = rect.x as f32 + (rect.width as f32 - text_width(text, size)) / 2.0;
        let baseline = (rect.y as f32 + rect.height as f32 / 2.0 + 0.35 * size).round();
        for letter in text.chars() {
            let mut glyph = font.scaled_glyph(letter);
            glyph.position = point(x, baseline);
            x += font.h_advance(glyph.id);
            if let Some(outline) = font.outline_glyph(glyph) {
                let corner = outline.px_bounds().min;
                outline.draw(|right, down, coverage| {
                    let at = pixel(corner.x + right as f32, corner.y + down as f32);
                    self.blend(at, colour, coverage);
                });
            }
        }
    }

    /// Copies in `sprite`, which must fit, with its upper left corner at `x`, `y`.
    pub fn paste(&mut self, sprite: &Self, x: usize, y: usize) {
        let rows = self
            .pixels
            .chunks_exact_mut(self.bounds.width as usize)
            .skip(y);
        for (row, source) in rows.zip(sprite.pixels.chunks_exact(sprite.bounds.width as usize)) {
            row[x..x + source.len()].copy_from_slice(source);
        }
    }
}
