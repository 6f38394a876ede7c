//! The path that a finger or the pointer takes to make a move.

use std::time::Duration;

use pilot2048_core::{Direction, Error, Point, Rect, Result};
use serde::{Deserialize, Serialize};

use crate::keys::{Bindings, Shortcut};

/// A gesture recogniser ignores a pointer that jumps: it needs a path and a speed.
const STEPS: u8 = 6;
pub(crate) const STEP_TIME: Duration = Duration::from_millis(10);

/// The options of the `Swipe` input.
#[derive(Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Options {
    pub restart: Option<Shortcut>,
    pub keep_going: Option<Shortcut>,
}

impl Default for Options {
    fn default() -> Self {
        let usual = Bindings::default();
        Self {
            restart: usual.restart,
            keep_going: usual.keep_going,
        }
    }
}

/// The points of a drag over two cells, from the press to the release. It runs in the gap between
/// the middle rows or columns, where it selects no text and a pointer hides no number.
pub(crate) fn path(board: Option<Rect>, direction: Direction) -> Result<Vec<Point>> {
    let board = board.ok_or_else(|| Error::failed("a swipe needs to know where the board is"))?;
    let point = |step: u8| {
        let along = 0.25 + 0.5 * f32::from(step) / f32::from(STEPS);
        match direction {
            Direction::Up => board.point_at(0.5, 1.0 - along),
            Direction::Down => board.point_at(0.5, along),
            Direction::Left => board.point_at(1.0 - along, 0.5),
            Direction::Right => board.point_at(along, 0.5),
        }
    };
    Ok((0..=STEPS).map(point).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_swipe_goes_straight_over_two_cells_and_stays_on_the_board() {
        let board = Rect::new(-900, 40, 400, 600);
        let travels = Direction::ALL.map(|direction| {
            let path = path(Some(board), direction).unwrap();
            assert!(path.iter().all(|&point| board.contains(point)));
            let (first, last) = (path[0], path[path.len() - 1]);
            (last.x - first.x, last.y - first.y)
        });
        assert_eq!(travels, [(0, -300), (0, 300), (-200, 0), (200, 0)]);
    }
}
