//! Colours and shapes.

use tiny_skia::{
    Color, FillRule, GradientStop, LineJoin, LinearGradient, Paint, Path, PathBuilder, Pixmap,
    Point, Rect, Shader, SpreadMode, Stroke, StrokeDash, Transform,
};

use super::random::Random;

/// Red, green and blue from 0 to 1.
#[derive(Clone, Copy)]
pub struct Colour(pub [f32; 3]);

impl Colour {
    pub const BLACK: Self = Self([0.0; 3]);
    pub const WHITE: Self = Self([1.0; 3]);

    /// Greys, pastels and dark shades are as common as vivid colours.
    pub fn random(rng: &mut Random) -> Self {
        let vivid = Self([(); 3].map(|()| rng.between(-0.2, 1.2).clamp(0.0, 1.0)));
        let grey = Self([rng.between(-0.2, 1.2).clamp(0.0, 1.0); 3]);
        vivid.mix(grey, rng.sometimes(0.65, 0.4, 1.0))
    }

    pub fn mix(self, other: Self, share: f32) -> Self {
        Self(
            [0, 1, 2].map(|channel| self.0[channel] + share * (other.0[channel] - self.0[channel])),
        )
    }

    pub fn luma(self) -> f32 {
        0.299 * self.0[0] + 0.587 * self.0[1] + 0.114 * self.0[2]
    }

    /// Lighter by `step`, or darker if that is negative; the other way if there is no room.
    pub fn shifted(self, step: f32) -> Self {
        let luma = self.luma();
        let step = if (0.0..=1.0).contains(&(luma + step)) {
            step
        } else {
            -step
        };
        match step > 0.0 {
            true => self.mix(Self::WHITE, (step / (1.0 - luma)).min(1.0)),
            false => self.mix(Self::BLACK, (-step / luma.max(1e-3)).min(1.0)),
        }
    }

    fn with_opacity(self, opacity: f32) -> Color {
        let [red, green, blue] = self.0.map(|channel| channel.clamp(0.0, 1.0));
        Color::from_rgba(red, green, blue, opacity.clamp(0.0, 1.0)).unwrap()
    }

    pub fn paint(self, opacity: f32) -> Paint<'static> {
        Paint {
            shader: Shader::SolidColor(self.with_opacity(opacity)),
            ..Paint::default()
        }
    }

    /// A gradient down `rect`, leaning to the right by `lean`.
    pub fn fading_to(self, other: Self, rect: Rect, lean: f32) -> Paint<'static> {
        let from = Point::from_xy(rect.x(), rect.y());
        let to = Point::from_xy(rect.x() + lean * rect.width(), rect.bottom());
        let stops = [(0.0, self), (1.0, other)]
            .map(|(at, colour)| GradientStop::new(at, colour.with_opacity(1.0)));
        let unchanged = Transform::identity();
        match LinearGradient::new(from, to, stops.into(), SpreadMode::Pad, unchanged) {
            Some(shader) if self.0 != other.0 => Paint {
                shader,
                ..Paint::default()
            },
            _ => self.paint(1.0),
        }
    }
}

pub fn rect(x: f32, y: f32, width: f32, height: f32) -> Rect {
    Rect::from_xywh(x, y, width.max(0.5), height.max(0.5)).unwrap()
}

pub fn rounded(rect: Rect, radius: f32) -> Path {
    let radius = radius.min(rect.width().min(rect.height()) / 2.0);
    let (left, top, right, bottom) = (rect.left(), rect.top(), rect.right(), rect.bottom());
    let mut path = PathBuilder::new();
    path.move_to(left + radius, top);
    // Each corner, with the direction in which the outline arrives at it.
    for (x, y, dx, dy) in [
        (right, top, 1.0, 0.0),
        (right, bottom, 0.0, 1.0),
        (left, bottom, -1.0, 0.0),
        (left, top, 0.0, -1.0),
    ] {
        let handle = 0.448 * radius;
        path.line_to(x - dx * radius, y - dy * radius);
        path.cubic_to(
            x - dx * handle,
            y - dy * handle,
            x - dy * handle,
            y + dx * handle,
            x - dy * radius,
            y + dx * radius,
        );
    }
    path.close();
    path.finish().unwrap()
}

pub fn fill(canvas: &mut Pixmap, path: &Path, paint: &Paint, [right, down]: [f32; 2]) {
    let shift = Transform::from_translate(right, down);
    canvas.fill_path(path, paint, FillRule::Winding, shift, None);
}

/// Fills `area`, with its corners rounded by `radius`.
pub fn fill_box(canvas: &mut Pixmap, area: Rect, radius: f32, paint: &Paint) {
    fill(canvas, &rounded(area, radius), paint, [0.0; 2]);
}

pub fn fill_rect(canvas: &mut Pixmap, area: Rect, paint: &Paint) {
    canvas.fill_rect(area, paint, Transform::identity(), None);
}

/// Scales by `size`, and puts the origin at `x`, `y`.
pub fn placed(size: f32, x: f32, y: f32) -> Transform {
    Transform::from_row(size, 0.0, 0.0, size, x, y)
}

pub fn stroke(canvas: &mut Pixmap, path: &Path, paint: &Paint, width: f32, dash: f32) {
    let dash = StrokeDash::new(vec![dash, dash], 0.0);
    let stroke = Stroke {
        width,
        dash,
        line_join: LineJoin::Round,
        ..Stroke::default()
    };
    canvas.stroke_path(path, paint, &stroke, Transform::identity(), None);
}

/// A halo that fades out over `reach`.
pub fn glow(canvas: &mut Pixmap, path: &Path, colour: Colour, opacity: f32, reach: f32) {
    let rings = (reach as usize).clamp(1, 6);
    let paint = colour.paint(opacity / rings as f32);
    for ring in 1..=rings {
        let width = 2.0 * reach * ring as f32 / rings as f32;
        stroke(canvas, path, &paint, width, 0.0);
    }
}
