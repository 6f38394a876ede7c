//! Reads a dithered board in a smoothed copy of the picture.

use pilot2048_core::{Frame, Rect};

use super::search::Search;
use crate::{dither::is_dithered, glyphs::GlyphCache, reasons::Estimate, rgb::frame_of};

/// The whole board at or near `board`, read in a smoothed copy of its surroundings, if it is dithered.
pub(crate) fn search(frame: &Frame, board: Rect, cache: &mut GlyphCache) -> Option<Estimate> {
    let board = board
        .intersection(frame.bounds())
        .filter(|&board| is_dithered(frame, board))?;
    let area = board
        .grown(board.width.max(board.height) / 2)
        .intersection(frame.bounds())?;
    // A cell keeps about 100 pixels, which the numbers need.
    let scale = (board.height / 440).max(1);
    let smoothed = smoothed(frame, area, scale as i32)?;
    let search = Search::new(&smoothed, cache).everywhere(board.height / scale * 2 / 3);
    let estimate = search.ok().filter(Estimate::is_whole)?.moved(|rect| {
        let (x, y) = (
            area.x + rect.x * scale as i32,
            area.y + rect.y * scale as i32,
        );
        Some(Rect::new(x, y, rect.width * scale, rect.height * scale))
    })?;
    // The ends of the copy are no frame, and must not hide a further cell.
    let cell = estimate.view.cells[0].rect;
    let around = (estimate.view.rect)
        .grown(cell.width.max(cell.height) / 2)
        .intersection(frame.bounds())?;
    (area.intersection(around) == Some(around)).then_some(estimate)
}

/// One pixel for each `scale` of them each way: the mean of a square that is a pixel wider, with
/// most weight in its middle.
fn smoothed(frame: &Frame, area: Rect, scale: i32) -> Option<Frame> {
    let [width, height] = [area.width, area.height].map(|side| side / scale as u32);
    let weight = |step: i32| if (0..scale).contains(&step) { 2 } else { 1 };
    let total = (2 * scale as u32 + 2).pow(2);
    frame_of(width, height, |at| {
        let (left, top) = (area.x + at.x * scale, area.y + at.y * scale);
        let mut sums = [total / 2; 3];
        for down in -1..=scale {
            for right in -1..=scale {
                for (sum, level) in sums.iter_mut().zip(frame.pixel(left + right, top + down)) {
                    *sum += weight(right) * weight(down) * u32::from(level);
                }
            }
        }
        sums.map(|sum| (sum / total) as u8)
    })
}
