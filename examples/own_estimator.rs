//! A program that adds its own estimator to the registry and reuses the whole command line.
//!
//! ```sh
//! cargo run --example own_estimator -- play --estimator Exact --source Simulator --input Simulator --target 64
//! ```

use std::process::ExitCode;

use pilot2048::pilot2048_core::{
    BoardView, Candidates, Cell, Frame, NoOptions, Point, Reading, Rect, Result, Size,
    StateEstimator,
};

const BORDER: u32 = 0xbbada0;
/// The original game's colours, from an empty cell up to 64.
const COLOURS: [u32; 7] = [
    0xcdc1b4, 0xeee4da, 0xede0c8, 0xf2b179, 0xf59563, 0xf67c5f, 0xf65e3b,
];

/// Reads the original game by its exact colours.
struct Exact;

fn colour(frame: &Frame, point: Point) -> u32 {
    let [red, green, blue] = frame.pixel(point.x, point.y);
    u32::from_be_bytes([0, red, green, blue])
}

/// From the first pixel that has the border's colour to the last.
fn find_board(frame: &Frame) -> Option<Rect> {
    let row = |y| (0..frame.width() as i32).map(move |x| Point::new(x, y));
    let points = (0..frame.height() as i32).flat_map(row);
    let mut border = points.filter(|&point| colour(frame, point) == BORDER);
    let (first, last) = (border.next()?, border.next_back()?);
    let (width, height) = (first.x.abs_diff(last.x), first.y.abs_diff(last.y));
    Some(Rect::new(first.x, first.y, width, height))
}

impl StateEstimator for Exact {
    // The hint only saves work, so it may be ignored.
    fn estimate(&self, frame: &Frame, _hint: Option<Rect>) -> Result<Reading> {
        let Some(board) = find_board(frame) else {
            return Ok(Reading::NoBoard("no board is in sight".to_owned()));
        };
        let cells = (0..16).map(|index| {
            let corner = board.point_at((index % 4) as f32 / 4.0, (index / 4) as f32 / 4.0);
            let cell = Rect::new(corner.x, corner.y, board.width / 4, board.height / 4);
            let above_the_number = colour(frame, cell.point_at(0.5, 0.2));
            // A cell that is in doubt says so, and is never guessed.
            let exponent = COLOURS.iter().position(|&known| known == above_the_number);
            let known = exponent.map(|exponent| Candidates::exactly(exponent as u8));
            Cell::new(cell, known.unwrap_or(Candidates::ANY))
        });
        Ok(BoardView::new(board, Size::STANDARD, cells.collect()).into())
    }
}

fn main() -> ExitCode {
    let mut registry = pilot2048::registry();
    let about = "Reads tiles up to 64 by the original game's exact colours.";
    registry
        .estimators
        .add("Exact", about, |_: NoOptions, _| Ok(Box::new(Exact)));
    pilot2048::run(&registry)
}

#[test]
fn it_passes_the_conformance_check() {
    let board = "64 32 16 8/4 2 0 0/0 0 0 0/0 0 0 2".parse().unwrap();
    let picture = pilot2048_vision::ClassicPainter::new(400).paint(&board, None);
    pilot2048::pilot2048_core::conformance::check_estimator(&Exact, &[(picture, board)]).unwrap();
}
