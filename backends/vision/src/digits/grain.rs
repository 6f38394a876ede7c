//! Reads a board through the grain of a dithered GIF or of a picture with few colours.

use pilot2048_core::{Frame, Point, Rect};

use super::{cells::Memory, search::Search};
use crate::{reasons::Finding, rgb::Rgb};

/// The share of pixels that stand out from both neighbours, from which a board is grainy.
/// Thin strokes and lines make up less.
const LEAST_GRAIN: f32 = 0.06;
/// How far such a pixel is from them in colour.
const SPECK_STEP: f32 = 6.0;

pub(crate) fn is_grainy(frame: &Frame, board: Rect) -> bool {
    const SIDE: u16 = 24;
    let share = |step: u16| (f32::from(step) + 0.5) / f32::from(SIDE);
    let is_speck = |index: &u16| {
        // Staggered, so that the probes do not keep step with the pattern.
        let Point { x, y } = board.point_at(share(index % SIDE), share(index / SIDE));
        let at = |right: i32| {
            Rgb::at(
                frame,
                Point::new(x + i32::from(index % 5) + right, y + i32::from(index % 3)),
            )
        };
        (at(0) - at(-1)).dot(at(0) - at(1)) > SPECK_STEP * SPECK_STEP
    };
    (0..SIDE * SIDE).filter(is_speck).count() as f32 >= LEAST_GRAIN * f32::from(SIDE * SIDE)
}

/// The whole board at or near `board`, read in a smoothed copy of its surroundings, if it is grainy.
pub(super) fn read(frame: &Frame, board: Rect, memory: &mut Memory) -> Option<Finding> {
    let board = board
        .intersection(frame.bounds())
        .filter(|&board| is_grainy(frame, board))?;
    let area = board.grown(board.height / 3).intersection(frame.bounds())?;
    // A cell keeps about 100 pixels, which the numbers need.
    let scale = (board.height / 440).max(1);
    let smoothed = smoothed(frame, area, scale as i32)?;
    let search = Search::new(&smoothed, memory).everywhere(board.height / scale * 2 / 3);
    let mut finding = search.ok().filter(Finding::is_whole)?;
    let cells = finding.view.cells.iter_mut().map(|cell| &mut cell.rect);
    for rect in cells.chain([&mut finding.view.rect]) {
        let [x, y] = [rect.x, rect.y].map(|at| at * scale as i32);
        *rect = Rect::new(
            area.x + x,
            area.y + y,
            rect.width * scale,
            rect.height * scale,
        );
    }
    Some(finding)
}

/// One pixel for each `scale` of them each way: the mean of a square that is a pixel wider, with
/// most weight in its middle.
fn smoothed(frame: &Frame, area: Rect, scale: i32) -> Option<Frame> {
    let [width, height] = [area.width, area.height].map(|side| side / scale as u32);
    let weight = |step: i32| if (0..scale).contains(&step) { 2 } else { 1 };
    let total = (2 * scale as u32 + 2).pow(2);
    let mut pixels = Vec::with_capacity(4 * (width * height) as usize);
    for top in (0..height as i32).map(|y| area.y + y * scale) {
        for left in (0..width as i32).map(|x| area.x + x * scale) {
            let mut sums = [total / 2; 3];
            for down in -1..=scale {
                for right in -1..=scale {
                    for (sum, level) in sums.iter_mut().zip(frame.pixel(left + right, top + down)) {
                        *sum += weight(right) * weight(down) * u32::from(level);
                    }
                }
            }
            pixels.extend(sums.map(|sum| (sum / total) as u8));
            pixels.push(255);
        }
    }
    Frame::from_rgba(width, height, pixels).ok()
}
