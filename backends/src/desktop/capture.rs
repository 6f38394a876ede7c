use std::{fmt::Display, time::Instant};

use image::{RgbaImage, imageops};
use pilot2048_core::{Error, Focus, Frame, GameWindow, Point, Rect, Result, ScreenSource};
use xcap::{Monitor, XCapResult};

use super::{
    USES_X11,
    focus::FocusGuard,
    is_wayland, prepare_display,
    system::{self, Native},
};

const NO_PERMISSION: &str = "this terminal may not capture the screen: allow it under System \
    Settings > Privacy & Security > Screen Recording, and open it again; `--url` plays a web page \
    without that";

#[derive(Default)]
pub(super) struct Xcap {
    /// The monitors of the last whole capture, each with its place on the screen.
    monitors: Vec<(Monitor, Rect)>,
    /// Made on first use.
    guard: Option<FocusGuard<Native>>,
}

/// A picture of `area` of the screen.
struct Piece {
    image: RgbaImage,
    area: Rect,
}

impl ScreenSource for Xcap {
    fn capture(&mut self, region: Option<Rect>) -> Result<Option<Frame>> {
        prepare_display()?;
        if self.monitors.is_empty() && !system::may_capture() {
            return Err(Error::failed(NO_PERMISSION));
        }
        // A region fails if its monitor was unplugged; a whole capture finds the new layout.
        let pieces = region.and_then(|region| self.region(region).ok());
        let pieces = match pieces.filter(|pieces| !pieces.is_empty()) {
            Some(pieces) => pieces,
            None => self.everything().map_err(cannot_capture)?,
        };
        compose(pieces).map(Some)
    }

    fn focus(&mut self, board: Option<Rect>) -> Result<Focus> {
        prepare_display()?;
        // Only Xwayland's windows can be listed there.
        if is_wayland() {
            return Ok(Focus::Unknown);
        }
        if self.guard.is_none() {
            self.guard = Native::connect().map(FocusGuard::new);
        }
        let guard = self.guard.as_mut();
        Ok(guard.map_or(Focus::Unknown, |guard| guard.check(board, Instant::now())))
    }

    fn window(&mut self) -> Result<Option<GameWindow>> {
        Ok(self.guard.as_ref().and_then(FocusGuard::window))
    }

    fn obstacle(&mut self) -> Option<String> {
        self.guard.as_ref()?.obstacle()
    }
}

impl Xcap {
    fn everything(&mut self) -> XCapResult<Vec<Piece>> {
        self.monitors.clear();
        let mut pieces = Vec::new();
        for monitor in Monitor::all()? {
            let piece = capture_monitor(&monitor)?;
            self.monitors.push((monitor, piece.area));
            pieces.push(piece);
        }
        Ok(pieces)
    }

    fn region(&self, region: Rect) -> XCapResult<Vec<Piece>> {
        let mut pieces = Vec::new();
        for (monitor, bounds) in &self.monitors {
            let Some(area) = region.intersection(*bounds) else {
                continue;
            };
            let (x, y) = (area.x.abs_diff(bounds.x), area.y.abs_diff(bounds.y));
            let capture = || {
                let captured = monitor.capture_region(x, y, area.width, area.height);
                captured.ok().or_else(|| system::capture_without_xcap(area))
            };
            // On Wayland xcap drops the monitor's offset from a region.
            let image = match (!is_wayland()).then(capture).flatten() {
                Some(image) => image,
                None => {
                    let whole = monitor.capture_image()?;
                    let scale = whole.width() as f32 / bounds.width as f32;
                    let [x, y, width, height] = [x, y, area.width, area.height]
                        .map(|units| (units as f32 * scale).round() as u32);
                    imageops::crop_imm(&whole, x, y, width, height).to_image()
                }
            };
            pieces.push(Piece { image, area });
        }
        Ok(pieces)
    }
}

fn capture_monitor(monitor: &Monitor) -> XCapResult<Piece> {
    // On X11 xcap divides these by `Xft.dpi`, while clicks and regions stay in pixels.
    let scale = if USES_X11 {
        monitor.scale_factor()?
    } else {
        1.0
    };
    let scaled = |logical: f32| (logical * scale).ceil();
    let [x, y] = [monitor.x()?, monitor.y()?].map(|place| scaled(place as f32) as i32);
    let [width, height] =
        [monitor.width()?, monitor.height()?].map(|size| scaled(size as f32) as u32);
    let mut area = Rect::new(x, y, width, height);
    let image = match monitor.capture_image() {
        Err(error) if is_wayland() => Err(error),
        captured => captured.or_else(|error| system::capture_without_xcap(area).ok_or(error)),
    }?;
    if USES_X11 {
        (area.width, area.height) = image.dimensions();
    }
    Ok(Piece { image, area })
}

impl Piece {
    fn scale(&self) -> f32 {
        self.image.width() as f32 / self.area.width.max(1) as f32
    }
}

/// One frame of all pieces, at the scale of the finest.
fn compose(mut pieces: Vec<Piece>) -> Result<Frame> {
    let scale = pieces.iter().map(Piece::scale).fold(0.0, f32::max);
    let area = (pieces.iter().map(|piece| piece.area).reduce(union))
        .ok_or_else(|| cannot_capture("no monitor is active"))?;
    let pixels = |units: u32| (units as f32 * scale).round() as u32;
    let image = if pieces.len() == 1 {
        pieces.swap_remove(0).image
    } else {
        let (width, height) = (pixels(area.width), pixels(area.height));
        if u64::from(width) * u64::from(height) > Frame::MAX_PIXELS {
            return Err(Error::failed(format!(
                "the monitors span {width}x{height} pixels, above the limit of {}; turn one off",
                Frame::MAX_PIXELS
            )));
        }
        let mut canvas = RgbaImage::new(width, height);
        for Piece { image, area: part } in pieces {
            let size = (pixels(part.width), pixels(part.height));
            let image = match image.dimensions() == size {
                true => image,
                false => imageops::resize(&image, size.0, size.1, imageops::FilterType::Nearest),
            };
            let (x, y) = (
                pixels(part.x.abs_diff(area.x)),
                pixels(part.y.abs_diff(area.y)),
            );
            imageops::replace(&mut canvas, &image, x.into(), y.into());
        }
        canvas
    };
    let frame = Frame::from_rgba(image.width(), image.height(), image.into_raw())?;
    Ok(frame.placed(Point::new(area.x, area.y), scale))
}

fn union(a: Rect, b: Rect) -> Rect {
    let (x, y) = (a.x.min(b.x), a.y.min(b.y));
    let (right, bottom) = (a.right().max(b.right()), a.bottom().max(b.bottom()));
    Rect::new(x, y, right.abs_diff(x), bottom.abs_diff(y))
}

fn cannot_capture(cause: impl Display) -> Error {
    let remedy = if is_wayland() {
        "on Wayland, use `--source Portal`, or a `Command` source such as grim"
    } else if USES_X11 {
        "check that DISPLAY names a running X server that you may use"
    } else {
        "unlock the screen, and allow screen recording for this terminal"
    };
    Error::failed(format!(
        "cannot capture the display ({cause}): {remedy}; `--url` plays a web page without that"
    ))
}

#[cfg(test)]
mod tests {
    use image::Rgba;

    use super::*;

    #[test]
    fn monitors_with_offsets_and_mixed_scales_map_back_to_the_screen() {
        let piece = |shade, scale: u32, area: Rect| Piece {
            image: RgbaImage::from_pixel(area.width * scale, area.height * scale, Rgba([shade; 4])),
            area,
        };
        let left = Rect::new(-40, -10, 40, 30);
        let retina = Rect::new(0, 0, 50, 40);
        let frame = compose(vec![piece(200, 2, retina), piece(100, 1, left)]).unwrap();

        assert_eq!((frame.width(), frame.height()), (180, 100));
        assert_eq!(frame.to_pixels(retina), Rect::new(80, 20, 100, 80));
        assert_eq!(
            frame.point_to_screen(Point::new(78, 58)),
            Point::new(-1, 19)
        );
        let shades = [(79, 59), (80, 20), (80, 19)].map(|(x, y)| frame.pixel(x, y)[0]);
        assert_eq!(shades, [100, 200, 0]);
    }
}
