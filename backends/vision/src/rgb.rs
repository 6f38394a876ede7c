//! Colours as vectors, for blending and measuring.

use std::ops::{Add, Mul, Sub};

use pilot2048_core::{Frame, Point};

use crate::order::quantile;

/// Red, green and blue from 0 to 255, or the difference of two colours.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Rgb(pub [f32; 3]);

impl Rgb {
    pub const fn hex(code: u32) -> Self {
        let [_, red, green, blue] = code.to_be_bytes();
        Self([red as f32, green as f32, blue as f32])
    }

    #[inline]
    pub fn at(frame: &Frame, point: Point) -> Self {
        frame.pixel(point.x, point.y).into()
    }

    /// The median of each channel. `colours` must not be empty.
    pub fn median<const N: usize>(colours: [Self; N]) -> Self {
        Self([0, 1, 2].map(|channel| quantile(&mut colours.map(|colour| colour.0[channel]), 0.5)))
    }

    #[inline]
    pub fn dot(self, other: Self) -> f32 {
        self.0[0] * other.0[0] + self.0[1] * other.0[1] + self.0[2] * other.0[2]
    }

    #[inline]
    pub fn distance(self, other: Self) -> f32 {
        (self - other).dot(self - other).sqrt()
    }

    /// This colour under a layer of `other` with the given opacity.
    #[inline]
    pub fn mix(self, other: Self, opacity: f32) -> Self {
        self + (other - self) * opacity
    }

    /// The distance to the nearest mixture of `from` and `to`.
    #[inline]
    pub fn distance_to_mixtures(self, from: Self, to: Self) -> f32 {
        let span = to - from;
        let share = (self - from).dot(span) / span.dot(span).max(1e-6);
        self.distance(from.mix(to, share.clamp(0.0, 1.0)))
    }

    #[inline]
    pub fn luma(self) -> f32 {
        self.dot(Self([0.299, 0.587, 0.114]))
    }

    #[inline]
    pub fn bytes(self) -> [u8; 3] {
        self.0.map(|channel| (channel + 0.5) as u8)
    }
}

/// A frame with the colour that `colour_at` gives for each pixel; `None` if it would be empty.
pub(crate) fn frame_of(
    width: u32,
    height: u32,
    colour_at: impl Fn(Point) -> [u8; 3],
) -> Option<Frame> {
    let mut pixels = Vec::with_capacity(width as usize * height as usize);
    for y in 0..height as i32 {
        let row = (0..width as i32).map(|x| colour_at(Point::new(x, y)));
        pixels.extend(row.map(|[red, green, blue]| [red, green, blue, u8::MAX]));
    }
    Frame::from_rgba(width, height, pixels.into_flattened()).ok()
}

impl From<[u8; 3]> for Rgb {
    #[inline]
    fn from([red, green, blue]: [u8; 3]) -> Self {
        Self([red.into(), green.into(), blue.into()])
    }
}

impl Add for Rgb {
    type Output = Self;

    #[inline]
    fn add(self, Self([red, green, blue]): Self) -> Self {
        Self([self.0[0] + red, self.0[1] + green, self.0[2] + blue])
    }
}

impl Sub for Rgb {
    type Output = Self;

    #[inline]
    fn sub(self, Self([red, green, blue]): Self) -> Self {
        Self([self.0[0] - red, self.0[1] - green, self.0[2] - blue])
    }
}

impl Mul<f32> for Rgb {
    type Output = Self;

    #[inline]
    fn mul(self, factor: f32) -> Self {
        Self([self.0[0] * factor, self.0[1] * factor, self.0[2] * factor])
    }
}
