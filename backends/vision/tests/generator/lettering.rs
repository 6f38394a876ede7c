//! How a game writes its numbers.

use tiny_skia::{Pixmap, Rect, Transform};

use super::{
    fonts::Font,
    paint::{Colour, fill, glow, placed, stroke},
    random::Random,
};

/// The height is a share of the cell's, and the effects are shares of the height.
pub struct Lettering {
    pub height: f32,
    /// The factor on the height for each further digit.
    shrink: f32,
    max_width: f32,
    spacing: f32,
    shape: Transform,
    offset: [f32; 2],
    bolder: f32,
    is_aliased: bool,
    shadow: f32,
    outline: f32,
    glow: f32,
}

impl Lettering {
    pub fn random(rng: &mut Random, is_terminal: bool, radius: f32) -> Self {
        let widening = 1.0 + rng.sometimes(0.4, -0.15, 0.15);
        let slant = -rng.sometimes(0.05, 0.0, 0.2);
        let shape = Transform::from_row(widening, 0.0, slant, 1.0, 0.0, 0.0);
        let ornament = if is_terminal { 0.0 } else { 1.0 };
        Self {
            height: if is_terminal {
                rng.between(0.17, 0.25)
            } else {
                rng.between(0.18, 0.5)
            },
            shrink: 1.0 - ornament * rng.sometimes(0.6, 0.03, 0.15),
            max_width: rng.between(0.72, 0.97) - 0.25 * radius,
            spacing: rng.sometimes(0.3, -0.06, 0.15),
            shape: shape.post_rotate(ornament * rng.sometimes(0.06, -6.0, 6.0)),
            offset: [rng.sometimes(0.3, -0.04, 0.04), rng.between(-0.06, 0.06)],
            bolder: rng.sometimes(0.2, 0.01, 0.06),
            is_aliased: rng.chance(0.04),
            shadow: ornament * rng.sometimes(0.18, 0.03, 0.09),
            outline: ornament * rng.sometimes(0.06, 0.06, 0.16),
            glow: ornament * rng.sometimes(0.14, 0.08, 0.35),
        }
    }

    pub fn draw(
        &self,
        canvas: &mut Pixmap,
        cell: Rect,
        font: &Font,
        label: &str,
        ink: Colour,
    ) -> Option<()> {
        let line = font.line(label, self.spacing)?.transform(self.shape)?;
        let bounds = line.bounds();
        let wanted =
            self.height * cell.height() * self.shrink.powi(label.chars().count() as i32 - 1);
        let size = wanted
            .max(7.0)
            .min(self.max_width * cell.width() / bounds.width());
        let x = cell.x()
            + (0.5 + self.offset[0] * (1.0 - size * bounds.width() / cell.width())) * cell.width();
        let baseline = cell.y() + (0.5 + self.offset[1]) * cell.height() + size / 2.0;
        let left = x - size * (bounds.left() + bounds.right()) / 2.0;
        let line = line.transform(placed(size, left, baseline))?;

        let opposite = if ink.luma() > 0.4 {
            Colour::BLACK
        } else {
            Colour::WHITE
        };
        if self.glow > 0.0 {
            let colour = if self.glow > 0.15 { ink } else { opposite };
            glow(canvas, &line, colour, 0.55, self.glow * size);
        }
        if self.shadow > 0.0 {
            let (drop, paint) = (self.shadow * size, opposite.paint(6.0 * self.shadow));
            fill(canvas, &line, &paint, [drop * self.shrink.floor(), drop]);
        }
        for (colour, width) in [(opposite, self.outline), (ink, self.bolder)] {
            if width > 0.0 {
                stroke(canvas, &line, &colour.paint(1.0), width * size, 0.0);
            }
        }
        let mut paint = ink.paint(1.0);
        paint.anti_alias = !self.is_aliased || size < 13.0;
        fill(canvas, &line, &paint, [0.0; 2]);
        Some(())
    }
}
