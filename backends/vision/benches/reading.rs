//! The CPU time that the estimators take to find a board, and to read one that is known.

#[path = "../tests/common/mod.rs"]
mod common;

use std::{hint::black_box, path::Path};

use cpu_time::ThreadTime;
use image::{Rgba, RgbaImage, imageops};
use pilot2048_core::{Frame, Rect, Result};
use pilot2048_vision::load_picture;

const JITTERED_FRAMES: u32 = 9;

/// A desktop with `page` low on the right, and wallpaper in which no two neighbours are alike.
fn desktop(page: Option<&Frame>, width: u32, height: u32) -> Result<Frame> {
    let mut screen = RgbaImage::from_fn(width, height, |x, y| {
        let noise = (x ^ (y << 12)).wrapping_mul(0x9e37_79b9) >> 29;
        let [red, green, blue] = [
            x * 240 / width,
            y * 240 / height,
            (x + y) * 240 / (width + height),
        ]
        .map(|level| (level + noise) as u8);
        Rgba([red, green, blue, 255])
    });
    if let Some(page) = page {
        let page = RgbaImage::from_raw(page.width(), page.height(), page.rgba().to_vec()).unwrap();
        let page = imageops::resize(
            &page,
            page.width() * height / 1080,
            page.height() * height / 1080,
            imageops::Triangle,
        );
        imageops::replace(
            &mut screen,
            &page,
            i64::from(width * 3 / 5),
            i64::from(height * 2 / 5),
        );
    }
    Frame::from_rgba(width, height, screen.into_raw())
}

fn milliseconds<T>(mut work: impl FnMut() -> T) -> f64 {
    let (start, mut rounds) = (ThreadTime::now(), 0);
    while start.elapsed().as_secs_f64() < 0.5 {
        black_box(work());
        rounds += 1;
    }
    1e3 * start.elapsed().as_secs_f64() / f64::from(rounds)
}

/// The picture in negative, a look that no palette knows.
fn inverted(frame: &Frame) -> Result<Frame> {
    Frame::from_rgba(
        frame.width(),
        frame.height(),
        frame.rgba().iter().map(|level| !level).collect(),
    )
}

/// The picture with a change in each cell too slight to see, as from a video.
fn jittered(frame: &Frame, board: Rect, round: u32) -> Result<Frame> {
    let mut pixels = frame.rgba().to_vec();
    for y in board.y..board.bottom() {
        for x in (board.x..board.right()).filter(|x| (x + y + round as i32) % 64 == 0) {
            pixels[4 * (y as usize * frame.width() as usize + x as usize)] ^= 1;
        }
    }
    Frame::from_rgba(frame.width(), frame.height(), pixels)
}

fn main() -> Result<()> {
    let page = load_picture(&Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/board.png"))?;
    println!("estimator    look    frame      first read  known board  new pixels  no board (ms)");
    for (width, height) in [(1920, 1080), (3840, 2160), (7680, 4320)] {
        let classic = desktop(Some(&page), width, height)?;
        let (other, bare) = (inverted(&classic)?, desktop(None, width, height)?);
        for (name, look, screen) in [
            ("ColourSample", "classic", &classic),
            ("Digits", "classic", &classic),
            ("Digits", "other", &other),
        ] {
            let estimator = common::estimator(name)?;
            let reading = estimator.estimate(screen, None)?;
            assert!(reading.whole_board().is_ok(), "{name}: {reading:?}");
            let hint = reading.view().map(|view| view.rect);
            let mut new_pixels = 0.0;
            for round in 0..JITTERED_FRAMES {
                let frame = jittered(screen, hint.unwrap(), round)?;
                let start = ThreadTime::now();
                black_box(estimator.estimate(&frame, hint)?);
                // The first meets an empty cache.
                if round > 0 {
                    new_pixels += 1e3 * start.elapsed().as_secs_f64();
                }
            }
            println!(
                "{name:12} {look:7} {width}x{height} {:11.2} {:12.3} {:11.2} {:9.2}",
                milliseconds(|| estimator.estimate(screen, None)),
                milliseconds(|| estimator.estimate(screen, hint)),
                new_pixels / f64::from(JITTERED_FRAMES - 1),
                milliseconds(|| estimator.estimate(&bare, None)),
            );
        }
    }
    let (screen, estimator) = (
        desktop(Some(&page), 1920, 1080)?,
        common::estimator("Digits")?,
    );
    let time = milliseconds(|| estimator.buttons(&screen, screen.bounds()));
    println!("buttons in 1920x1080: {time:.2}");
    Ok(())
}
