use super::{Report, require, run};
use crate::{BoardView, Error, Frame, Position, Reading, Rect, Result, StateEstimator};

/// Checks that an estimator reads `samples`, tells where the board is, sees none where there is
/// none, and is not misled by a hint. Each sample is a picture and the board that it shows.
pub fn check_estimator(estimator: &dyn StateEstimator, samples: &[(Frame, Position)]) -> Report {
    run(
        Subject { estimator, samples },
        &[
            ("reads the samples", |it| it.reads_samples()),
            ("tells where the cells are", |it| it.places_cells()),
            ("sees no board in a blank picture", |it| it.reads_blanks()),
            ("the same with any hint", |it| it.ignores_hints()),
        ],
    )
}

struct Subject<'a> {
    estimator: &'a dyn StateEstimator,
    samples: &'a [(Frame, Position)],
}

impl Subject<'_> {
    fn read(&self, (frame, board): &(Frame, Position), hint: Option<Rect>) -> Result<BoardView> {
        let reading = self.estimator.estimate(frame, hint)?;
        let found = match (reading.whole_board(), reading.view()) {
            (Ok(read), Some(view)) if read == *board => return Ok(view.clone()),
            (Ok(read), _) => read.to_string(),
            (Err(reason), _) => format!("no whole board ({reason})"),
        };
        Err(Error::failed(format!(
            "it read {found} in the picture of {board}, with the hint {hint:?}"
        )))
    }

    fn reads_samples(&self) -> Result<()> {
        require!(!self.samples.is_empty(), "the check needs a sample");
        (self.samples.iter()).try_for_each(|sample| self.read(sample, None).map(drop))
    }

    fn places_cells(&self) -> Result<()> {
        for sample @ (frame, board) in self.samples {
            let (view, columns) = (self.read(sample, None)?, board.size().columns());
            let middles =
                Vec::from_iter(view.cells.iter().map(|cell| cell.rect.point_at(0.5, 0.5)));
            for (cell, &middle) in middles.iter().enumerate() {
                require!(
                    frame.bounds().contains(middle) && view.rect.contains(middle),
                    "cell {cell} lies outside the board in the picture of {board}"
                );
                let follows_left = cell % columns == 0 || middles[cell - 1].x < middle.x;
                let follows_above = cell < columns || middles[cell - columns].y < middle.y;
                require!(
                    follows_left && follows_above,
                    "the cells do not go row by row in the picture of {board}"
                );
            }
        }
        Ok(())
    }

    fn reads_blanks(&self) -> Result<()> {
        for sample @ (frame, _) in self.samples {
            let last_place = self.read(sample, None)?.rect;
            let size = (frame.width(), frame.height());
            for ((width, height), grey) in [((1, 1), 255), (size, 255), (size, 0)] {
                let pixels = vec![grey; 4 * width as usize * height as usize];
                let blank = Frame::from_rgba(width, height, pixels)?;
                for hint in [None, Some(last_place)] {
                    require!(
                        matches!(self.estimator.estimate(&blank, hint)?, Reading::NoBoard(_)),
                        "it saw a board in a blank {width}x{height} picture, with the hint {hint:?}"
                    );
                }
                require!(
                    self.estimator.buttons(&blank, blank.bounds()).is_empty(),
                    "it saw a button in a blank {width}x{height} picture"
                );
            }
        }
        Ok(())
    }

    fn ignores_hints(&self) -> Result<()> {
        for sample @ (frame, board) in self.samples {
            let place = self.read(sample, None)?.rect;
            let moved_to = |x| Rect { x, ..place };
            let one_cell_off =
                moved_to(place.x + place.width as i32 / board.size().columns() as i32);
            let outside = moved_to(frame.bounds().right());
            for hint in [place, one_cell_off, outside, Rect::default()] {
                self.read(sample, Some(hint))?;
            }
        }
        Ok(())
    }
}
