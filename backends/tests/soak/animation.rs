//! A move as the original game shows it: tiles slide, then merged and new ones grow.

use std::time::Duration;

use pilot2048_core::{Direction, Frame, Position, Rect};

use pilot2048_vision::ClassicPainter;

const SLIDE_SECONDS: f32 = 0.1;
const GROW_SECONDS: f32 = 0.2;

#[derive(Clone, Copy)]
pub struct Scene {
    pub since: Duration,
    pub board: Position,
    /// The move that gave `board`, and the board that it was made on.
    pub after: Option<(Position, Direction)>,
}

impl Scene {
    /// Whether the picture at `now` is of `board`, or has barely left it.
    pub fn shows(&self, board: &Position, now: Duration) -> bool {
        let has_barely_moved = (now - self.since).as_secs_f32() < 0.25 * SLIDE_SECONDS;
        self.board == *board
            || self
                .after
                .is_some_and(|(from, _)| from == *board && has_barely_moved)
    }

    pub fn paint(&self, painter: &mut ClassicPainter, now: Duration) -> Frame {
        let age = (now - self.since).as_secs_f32();
        let finished = painter.paint(&self.board, None);
        let Some((from, direction)) = self.after.filter(|_| age < SLIDE_SECONDS + GROW_SECONDS)
        else {
            return finished;
        };
        let cells = 0..from.size().cells();
        let places = Vec::from_iter(cells.clone().map(|cell| painter.cell(cell)));
        let (size, place) = (places[0].width, |cell: usize| places[cell]);
        let old = painter.paint(&from, None);
        let mut pixels = painter
            .paint(&Position::empty(from.size()), None)
            .rgba()
            .to_vec();

        let journeys = Vec::from_iter(journeys(from, direction));
        let slid = (age / SLIDE_SECONDS).min(1.0);
        let slid = slid * slid * (3.0 - 2.0 * slid);
        for &(start, end) in &journeys {
            let (start, end) = (place(start), place(end));
            let between = |a: i32, b: i32| a + ((b - a) as f32 * slid).round() as i32;
            let now_at = Rect::new(between(start.x, end.x), between(start.y, end.y), size, size);
            blend(&mut pixels, now_at, &old, start, 1.0);
        }

        let grown = ((age - SLIDE_SECONDS) / GROW_SECONDS).max(0.0);
        let grown = grown * (2.0 - grown);
        for cell in cells {
            let arrivals = journeys.iter().filter(|&&(_, end)| end == cell).count();
            let (share, opacity) = match arrivals {
                0 if self.board.exponents()[cell] > 0 => (grown, grown),
                2 => ((2.4 * grown).min(1.0), 1.0),
                _ => continue,
            };
            let whole = place(cell);
            let inset = (size as f32 * (1.0 - share) / 2.0).round() as u32;
            let shrunk = size.saturating_sub(2 * inset);
            let part = Rect::new(
                whole.x + inset as i32,
                whole.y + inset as i32,
                shrunk,
                shrunk,
            );
            blend(&mut pixels, part, &finished, whole, opacity);
        }
        Frame::from_rgba(old.width(), old.height(), pixels).unwrap()
    }
}

/// Each tile's cell before the move and after it.
fn journeys(from: Position, direction: Direction) -> impl Iterator<Item = (usize, usize)> {
    from.size().lines(direction).flat_map(move |line| {
        let (mut placed, mut mergeable) = (0, 0);
        line.clone().filter_map(move |cell| {
            let tile = Some(from.exponents()[cell]).filter(|&tile| tile > 0)?;
            placed += usize::from(tile != mergeable);
            mergeable = if tile == mergeable { 0 } else { tile };
            Some((cell, line.clone().nth(placed - 1)?))
        })
    })
}

/// Draws `part` of `source` over `target`, scaled to fit.
fn blend(pixels: &mut [u8], target: Rect, source: &Frame, part: Rect, opacity: f32) {
    let at = |x: i32, y: i32| 4 * (y as usize * source.width() as usize + x as usize);
    let (size, full) = (target.width as i32, part.width as i32);
    for y in 0..size {
        let (row, from_row) = (
            at(target.x, target.y + y),
            at(part.x, part.y + y * full / size),
        );
        if size == full && opacity == 1.0 {
            pixels[row..][..4 * size as usize]
                .copy_from_slice(&source.rgba()[from_row..][..4 * size as usize]);
            continue;
        }
        for x in 0..size {
            let over = &source.rgba()[from_row + 4 * (x * full / size) as usize..][..3];
            for (under, &over) in pixels[row + 4 * x as usize..].iter_mut().zip(over) {
                *under = (f32::from(*under) + opacity * (f32::from(over) - f32::from(*under)) + 0.5)
                    as u8;
            }
        }
    }
}
