use std::fmt;

use crate::{Error, Point, Rect, Result};

/// An sRGB picture, and where on the screen it was taken.
///
/// Screen coordinates are those that the platform takes for a click.
#[derive(Clone, PartialEq)]
pub struct Frame {
    width: u32,
    height: u32,
    rgba: Vec<u8>,
    origin: Point,
    scale: f32,
}

impl Frame {
    /// The most pixels that a frame may have: a little above three 8K screens.
    pub const MAX_PIXELS: u64 = 100_000_000;

    /// A frame at the screen's origin, from four bytes a pixel. The fourth byte is ignored.
    ///
    /// # Errors
    /// If the size is zero or above [`Self::MAX_PIXELS`], or `rgba` has another length.
    pub fn from_rgba(width: u32, height: u32, rgba: Vec<u8>) -> Result<Self> {
        let pixels = u64::from(width) * u64::from(height);
        if !(1..=Self::MAX_PIXELS).contains(&pixels) || rgba.len() as u64 != 4 * pixels {
            return Err(Error::failed(format!(
                "{} bytes at {width}x{height} are not a picture of 1 to {} RGBA pixels",
                rgba.len(),
                Self::MAX_PIXELS
            )));
        }
        Ok(Self {
            width,
            height,
            rgba,
            origin: Point::default(),
            scale: 1.0,
        })
    }

    /// Puts the upper left pixel at `origin` on the screen, with `scale` pixels to a screen unit.
    #[must_use]
    pub fn placed(self, origin: Point, scale: f32) -> Self {
        Self {
            origin,
            scale,
            ..self
        }
    }

    /// The width in pixels.
    #[inline]
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The height in pixels.
    #[inline]
    pub fn height(&self) -> u32 {
        self.height
    }

    /// The whole frame, in its own pixels.
    pub fn bounds(&self) -> Rect {
        Rect::new(0, 0, self.width, self.height)
    }

    /// Four bytes a pixel, row by row.
    #[inline]
    pub fn rgba(&self) -> &[u8] {
        &self.rgba
    }

    /// The colour at `x`, `y`; outside the frame, that of the nearest pixel.
    #[inline]
    pub fn pixel(&self, x: i32, y: i32) -> [u8; 3] {
        let x = (x.max(0) as u32).min(self.width - 1) as usize;
        let y = (y.max(0) as u32).min(self.height - 1) as usize;
        let [red, green, blue, _] = self.rgba.as_chunks().0[y * self.width as usize + x];
        [red, green, blue]
    }

    /// Whether every pixel is black, as when the system withholds the screen.
    pub fn is_black(&self) -> bool {
        let pixels = self.rgba.as_chunks::<4>().0;
        pixels.iter().all(|pixel| pixel[..3] == [0; 3])
    }

    /// The part inside `pixels`, in its place on the screen; `None` if nothing is inside.
    pub fn crop(&self, pixels: Rect) -> Option<Self> {
        let kept = pixels.intersection(self.bounds())?;
        let columns = 4 * kept.x as usize..4 * kept.right() as usize;
        let rows = self.rgba.chunks_exact(4 * self.width as usize);
        let mut rgba = Vec::with_capacity(columns.len() * kept.height as usize);
        for row in rows.skip(kept.y as usize).take(kept.height as usize) {
            rgba.extend_from_slice(&row[columns.clone()]);
        }
        Some(Self {
            width: kept.width,
            height: kept.height,
            rgba,
            origin: self.point_to_screen(Point::new(kept.x, kept.y)),
            scale: self.scale,
        })
    }

    /// Where a pixel of this frame is on the screen.
    pub fn point_to_screen(&self, pixel: Point) -> Point {
        let units = |pixels: i32| (pixels as f32 / self.scale).round() as i32;
        Point {
            x: self.origin.x.saturating_add(units(pixel.x)),
            y: self.origin.y.saturating_add(units(pixel.y)),
        }
    }

    /// Where a rectangle of this frame is on the screen.
    pub fn to_screen(&self, pixels: Rect) -> Rect {
        let corner = self.point_to_screen(Point::new(pixels.x, pixels.y));
        let [width, height] =
            [pixels.width, pixels.height].map(|side| (side as f32 / self.scale).round() as u32);
        Rect::new(corner.x, corner.y, width, height)
    }

    /// Where a rectangle of the screen is in this frame.
    pub fn to_pixels(&self, screen: Rect) -> Rect {
        let pixels = |units: f32| (units * self.scale).round();
        Rect {
            x: pixels(screen.x as f32 - self.origin.x as f32) as i32,
            y: pixels(screen.y as f32 - self.origin.y as f32) as i32,
            width: pixels(screen.width as f32) as u32,
            height: pixels(screen.height as f32) as u32,
        }
    }
}

impl fmt::Debug for Frame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (width, height) = (self.width, self.height);
        write!(f, "Frame({width}x{height} at {:?})", self.origin)
    }
}
