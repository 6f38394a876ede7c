//! How a program writes its words.

use tiny_skia::{Paint, Path, PathBuilder, Pixmap, Rect, Transform};

use super::{
    fonts::Font,
    paint::{Colour, fill, fill_box, rect, stroke},
    random::Random,
};

/// The size is the height of a digit in pixels, and the other lengths are shares of it.
#[derive(Clone, Copy)]
pub struct Pen<'a> {
    pub font: &'a Font,
    pub size: f32,
    pub widening: f32,
    slant: f32,
    spacing: f32,
    bolder: f32,
    shadow: f32,
    outline: f32,
    is_aliased: bool,
}

impl<'a> Pen<'a> {
    pub fn random(rng: &mut Random, font: &'a Font, size: f32) -> Self {
        Self {
            font,
            // Hinting makes letters a whole number of pixels high.
            size: if rng.chance(0.6) { size.round() } else { size },
            widening: 1.0 + rng.sometimes(0.4, -0.1, 0.1),
            slant: rng.sometimes(0.03, 0.0, 0.2),
            spacing: rng.sometimes(0.3, -0.03, 0.16),
            bolder: rng.sometimes(0.25, 0.01, 0.05),
            shadow: rng.sometimes(0.1, 0.05, 0.12),
            outline: if size > 14.0 {
                rng.sometimes(0.05, 0.08, 0.16)
            } else {
                0.0
            },
            is_aliased: size >= 11.0 && rng.chance(0.08),
        }
    }

    /// How far the pen moves in writing `text`.
    pub fn width(&self, text: &str) -> f32 {
        let advances = text
            .chars()
            .map(|character| self.font.advance(character) + self.spacing);
        self.size * self.widening * advances.sum::<f32>()
    }

    /// The outline of `text` from a point on its baseline.
    pub fn trace(&self, text: &str, [x, y]: [f32; 2]) -> Option<Path> {
        let (across, slant) = (self.size * self.widening, -self.slant * self.size);
        let place = Transform::from_row(across, 0.0, slant, self.size, x, y);
        self.font.line(text, self.spacing)?.transform(place)
    }

    /// Writes `text` from a point on its baseline, and returns the bounds of its ink.
    pub fn write(
        &self,
        canvas: &mut Pixmap,
        text: &str,
        at: [f32; 2],
        ink: Colour,
    ) -> Option<Rect> {
        let line = self.trace(text, at)?;
        let opposite = if ink.luma() > 0.45 {
            Colour::BLACK
        } else {
            Colour::WHITE
        };
        if self.shadow > 0.0 {
            let (drop, paint) = (self.shadow * self.size, opposite.paint(0.4));
            fill(canvas, &line, &paint, [drop * self.widening.floor(), drop]);
        }
        if self.outline > 0.0 {
            let width = self.outline * self.size;
            stroke(canvas, &line, &opposite.paint(1.0), width, 0.0);
        }
        let paint = Paint {
            anti_alias: !self.is_aliased,
            ..ink.paint(1.0)
        };
        // A font that is drawn without antialiasing has no strokes thinner than a pixel.
        if self.is_aliased {
            stroke(canvas, &line, &paint, 0.4, 0.0);
        } else if self.bolder > 0.0 {
            stroke(canvas, &line, &paint, self.bolder * self.size, 0.0);
        }
        fill(canvas, &line, &paint, [0.0; 2]);
        Some(line.bounds())
    }

    /// Underlines one letter of `text`, as the key of a shortcut, or all of it, as a link.
    pub fn underline(
        &self,
        canvas: &mut Pixmap,
        rng: &mut Random,
        text: &str,
        [x, y]: [f32; 2],
        ink: Colour,
    ) -> Rect {
        let (from, to) = match rng.below(4) {
            0 => (0, text.len()),
            1 => {
                let letter = rng.below(text.len());
                (letter, letter + 1)
            }
            _ => (0, 1),
        };
        let [left, right] = [from, to].map(|end| x + self.width(&text[..end]));
        let thickness = (self.size / 11.0).round().max(1.0);
        let top = (y + rng.between(0.5, 2.0) * thickness).round();
        let line = rect(left, top, right - left, thickness);
        fill_box(canvas, line, 0.0, &ink.paint(1.0));
        line
    }
}

/// Draws a tick, a cross, an arrow or the like in a square.
pub fn draw_icon(canvas: &mut Pixmap, rng: &mut Random, square: Rect, ink: Colour) {
    let side = square.width();
    let path = |points: &[(f32, f32)]| {
        let mut path = PathBuilder::new();
        path.move_to(
            square.x() + points[0].0 * side,
            square.y() + points[0].1 * side,
        );
        for (x, y) in &points[1..] {
            path.line_to(square.x() + x * side, square.y() + y * side);
        }
        path.finish().unwrap()
    };
    let (paint, width) = (
        ink.paint(rng.between(0.6, 1.0)),
        rng.between(0.1, 0.22) * side,
    );
    let shapes: [&[(f32, f32)]; 3] = [
        &[(0.05, 0.55), (0.35, 0.85), (0.95, 0.15)],
        &[(0.1, 0.1), (0.9, 0.9), (0.5, 0.5), (0.9, 0.1), (0.1, 0.9)],
        &[
            (0.0, 0.5),
            (0.95, 0.5),
            (0.6, 0.15),
            (0.95, 0.5),
            (0.6, 0.85),
        ],
    ];
    match rng.below(7) {
        shape @ 0..3 => stroke(canvas, &path(shapes[shape]), &paint, width, 0.0),
        3 => fill(
            canvas,
            &path(&[(0.1, 0.0), (0.95, 0.5), (0.1, 1.0)]),
            &paint,
            [0.0; 2],
        ),
        4 => {
            fill_box(canvas, square, rng.between(0.1, 0.6) * side, &paint);
            let inner = Transform::from_translate(
                0.4 * (square.x() + side / 2.0),
                0.4 * (square.y() + side / 2.0),
            );
            let mark = path(shapes[rng.below(3)]).transform(inner.pre_scale(0.6, 0.6));
            let paint = ink.shifted(0.5).paint(1.0);
            stroke(canvas, &mark.unwrap(), &paint, 0.7 * width, 0.0);
        }
        _ => {
            let (start, turn) = (rng.between(0.0, 6.3), *rng.pick(&[-0.43, 0.43]));
            let on_ring = |step: f32, radius: f32| {
                let (sine, cosine) = (start + turn * step).sin_cos();
                (0.5 + radius * cosine, 0.5 + radius * sine)
            };
            let ring: Vec<_> = (0..12).map(|step| on_ring(step as f32, 0.4)).collect();
            stroke(canvas, &path(&ring), &paint, 0.8 * width, 0.0);
            let head = [
                on_ring(10.6, 0.12),
                on_ring(10.6, 0.66),
                on_ring(12.6, 0.42),
            ];
            fill(canvas, &path(&head), &paint, [0.0; 2]);
        }
    }
}
