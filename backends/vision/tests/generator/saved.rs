//! Games as people save them: dithered, photographed at an angle, just opened, or with short labels.

use image::{Rgba, RgbaImage, imageops};
use pilot2048_core::{Frame, Position, Size};

use super::{
    fonts::Fonts,
    grade::{self, board, draw, tiles},
    random::Random,
};

/// A game of one of those kinds, in turn.
pub fn game(fonts: &Fonts, seed: u64) -> (Frame, Option<Position>) {
    let rng = &mut Random::new(seed);
    let mut board = board(rng, Size::STANDARD);
    if seed % 4 == 2 {
        board = Position::default().with_spawn(rng.below(16), 1 + rng.below(2) as u8);
    }
    let mut contents = tiles(&board);
    if seed % 4 == 3 {
        let (unit, divisor) = *rng.pick(&[("K", 1024), ("k", 1024), ("k", 1000)]);
        for (exponent, label) in contents.iter_mut().flatten().filter(|tile| tile.0 >= 12) {
            *label = format!("{}{unit}", (1 << *exponent) / divisor);
        }
    }
    let frame = draw(rng, fonts, &contents, 4).photograph(rng);
    (degraded(frame, rng, seed), Some(board))
}

/// An impostor that is dithered or at an angle.
pub fn impostor(fonts: &Fonts, seed: u64) -> (Frame, Option<Position>) {
    let (frame, _) = grade::impostor(fonts, seed / 2);
    (degraded(frame, &mut Random::new(seed), seed % 2), None)
}

fn degraded(frame: Frame, rng: &mut Random, kind: u64) -> Frame {
    let picture =
        RgbaImage::from_raw(frame.width(), frame.height(), frame.rgba().to_vec()).unwrap();
    let picture = match kind % 4 {
        0 => dithered(picture, rng),
        1 => in_perspective(&picture, rng),
        _ => picture,
    };
    Frame::from_rgba(picture.width(), picture.height(), picture.into_raw()).unwrap()
}

/// With 6 to 16 levels in each channel, by an ordered pattern or by passing the error on.
fn dithered(mut picture: RgbaImage, rng: &mut Random) -> RgbaImage {
    const BAYER: [[u8; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];
    let (step, is_ordered) = (255.0 / (5 + rng.below(11)) as f32, rng.chance(0.5));
    let mut errors = vec![[0.0; 3]; picture.width() as usize + 1];
    for (x, y, pixel) in picture.enumerate_pixels_mut() {
        let (x, y) = (x as usize, y as usize);
        for channel in 0..3 {
            let bias = match is_ordered {
                true => step * (f32::from(BAYER[y % 4][x % 4]) - 7.5) / 16.0,
                false => (errors[x][channel] + errors[x + 1][channel]) / 2.0,
            };
            let wanted = f32::from(pixel[channel]) + bias;
            pixel[channel] = ((wanted / step).round() * step) as u8;
            errors[x + 1][channel] = wanted - f32::from(pixel[channel]);
        }
    }
    picture
}

/// Tilted by up to 9 degrees and in perspective, and in half of all cases turned as well.
fn in_perspective(picture: &RgbaImage, rng: &mut Random) -> RgbaImage {
    let [width, height] = [picture.width(), picture.height()].map(|side| side as f32);
    let (sine, cosine) = rng.between(-9.0, 9.0).to_radians().sin_cos();
    let depths = [width, height].map(|side| rng.between(-0.15, 0.15) / side);
    let size = [width, height].map(|side| side + 0.3 * width.max(height));
    let tilted = RgbaImage::from_fn(size[0] as u32, size[1] as u32, |x, y| {
        let (x, y) = (x as f32 - size[0] / 2.0, y as f32 - size[1] / 2.0);
        let depth = 1.0 + depths[0] * x + depths[1] * y;
        let (u, v) = (
            (cosine * x - sine * y) / depth,
            (sine * x + cosine * y) / depth,
        );
        imageops::interpolate_bilinear(picture, u + width / 2.0, v + height / 2.0)
            .unwrap_or(Rgba([40, 36, 30, 255]))
    });
    match rng.below(6) {
        0 => imageops::rotate90(&tilted),
        1 => imageops::rotate180(&tilted),
        2 => imageops::rotate270(&tilted),
        _ => tilted,
    }
}
