//! Each check passes a sound implementation, and catches the fault that it is for.

use std::{
    sync::{Arc, Mutex},
    thread,
    time::Duration,
};

use super::*;
use crate::{
    Action, Board, BoardView, Candidates, Cell, Decision, Direction, Focus, Frame, Game, Heuristic,
    InputSink, Limits, Point, Position, PositionHeuristic, Reading, Rect, ScreenSource, Searcher,
    Semantics, Size, SourceKind, Stage, StateEstimator,
};

const BOARD: &str = "2 0 0 64/0 4 128 0/0 0 8 256/32 0 0 0";
const CELL_PIXELS: u32 = 10;
const PLACE: Rect = Rect::new(0, 0, 4 * CELL_PIXELS, 4 * CELL_PIXELS);
/// A cell's grey is this many times its exponent plus one, so no cell is black or white.
const GREY_STEP: u8 = 14;

/// All five traits for one small game, with the fault of this name. Clones share the game.
#[derive(Clone)]
struct Faulty {
    fault: &'static str,
    game: Arc<Mutex<Game>>,
    searches: usize,
}

impl Faulty {
    fn new(fault: &'static str) -> Self {
        let game = Game::from_board(BOARD.parse::<Position>().unwrap(), 1, 0, Game::FOUR_CHANCE);
        Self {
            fault,
            game: Arc::new(Mutex::new(game)),
            searches: 0,
        }
    }

    fn board(&self) -> Position {
        *self.game.lock().unwrap().board()
    }
}

/// Runs `check` without a fault, and then with each, which must fail the check of the given name.
fn catches(faults: &[(&'static str, &str)], check: impl Fn(&mut Faulty) -> Report) {
    for &(fault, name) in [("", "")].iter().chain(faults) {
        let report = check(&mut Faulty::new(fault));
        let failed = report.as_ref().err().map_or("", |failure| failure.check);
        assert_eq!(failed, name, "{fault}: {report:?}");
    }
}

impl Heuristic for Faulty {
    fn semantics(&self) -> Semantics {
        match self.fault {
            "risks" => Semantics::new(Stage::AfterMove, -1e9).with_risks(),
            "high loss" => Semantics::new(Stage::AfterMove, -10.0),
            _ => Semantics::new(Stage::AfterMove, -1e6),
        }
    }

    fn evaluate(&self, board: &Board) -> f32 {
        f32::from(self.fault == "two ways") - board.tile_sum() as f32
    }

    fn evaluate_batch(&self, boards: &[Board], values: &mut [f32]) -> Result<()> {
        (values.iter_mut().zip(boards)).for_each(|(it, board)| *it = -(board.tile_sum() as f32));
        Ok(())
    }

    fn for_size(&self, _: Size) -> Option<Arc<dyn PositionHeuristic>> {
        Some(Arc::new(self.clone()))
    }
}

impl PositionHeuristic for Faulty {
    fn semantics(&self) -> Semantics {
        Semantics::new(Stage::BeforeMove, 0.0)
    }

    fn evaluate(&self, board: &Position) -> f32 {
        let is_low = self.fault == "low when tall" && board.size().rows() == 8;
        -f32::from(is_low)
    }
}

/// The tests of plugins have the other faults of a heuristic.
#[test]
fn heuristics() {
    let faults = [
        ("risks", "finite and not below lost"),
        ("high loss", "finite and not below lost"),
        ("two ways", "the same for any batch size"),
        ("low when tall", "valid on its other sizes"),
    ];
    catches(&faults, |it| check_heuristic(it));
    // The first board that shows the fault has far smaller tiles than a late game.
    let failure = check_heuristic(&Faulty::new("high loss")).unwrap_err();
    assert!(
        failure.to_string().contains("-1000000 would do"),
        "{failure}"
    );
}

impl Searcher for Faulty {
    fn search(&mut self, board: &Position, limits: &Limits) -> Result<Option<Decision>> {
        self.searches += 1;
        if self.fault == "deaf" && limits.stop.is_some() {
            thread::sleep(Duration::from_millis(2100));
        }
        let value = match self.fault {
            "nan" => f32::NAN,
            "drift" => self.searches as f32,
            _ => 0.0,
        };
        let values = Direction::ALL.map(|direction| board.slide(direction).map(|_| value));
        let best = match self.fault {
            "always up" => Some(0),
            "resigns" => None,
            "resigns when large" if board.size().cells() > 16 => None,
            _ => values.iter().position(Option::is_some),
        };
        Ok(best.map(|best| Decision::new(Direction::ALL[best], values)))
    }
}

#[test]
fn searchers() {
    let faults = [
        ("nan", "gives legal moves"),
        ("always up", "gives legal moves"),
        ("resigns", "gives legal moves"),
        ("resigns when large", "plays or refuses other sizes"),
        ("drift", "repeatable"),
        ("deaf", "stops when told to"),
    ];
    catches(&faults, |it| check_searcher(it));
}

impl ScreenSource for Faulty {
    fn capture(&mut self, region: Option<Rect>) -> Result<Option<Frame>> {
        let (side, board) = (PLACE.width, self.board());
        let pixels = (0..side * side).flat_map(|pixel| {
            let cell = 4 * (pixel / side / CELL_PIXELS) + pixel % side / CELL_PIXELS;
            [GREY_STEP * (1 + board.exponents()[cell as usize]); 4]
        });
        let whole = Frame::from_rgba(side, side, pixels.collect())?;
        let region = region.unwrap_or(PLACE);
        Ok(match self.fault {
            "ended" => None,
            "unplaced" => (whole.crop(region)).map(|part| part.placed(Point::default(), 1.0)),
            "misplaced" => Some(whole.placed(Point::new(region.x, region.y), 1.0)),
            "unclipped" if region.right() > PLACE.right() => None,
            _ => whole.crop(region),
        })
    }

    fn kind(&self) -> SourceKind {
        match self.fault {
            "unfocused" => SourceKind::Screen,
            _ => SourceKind::Simulation,
        }
    }

    fn focus(&mut self, _: Option<Rect>) -> Result<Focus> {
        require!(self.fault != "no focus", "the focus is unknown");
        Ok(Focus::Elsewhere)
    }
}

#[test]
fn sources() {
    let faults = [
        ("ended", "takes a picture"),
        ("unplaced", "shows a region in its place"),
        ("misplaced", "shows a region in its place"),
        ("unclipped", "clips a region to the screen"),
        ("no focus", "answers about the focus"),
    ];
    catches(&faults, |it| check_source(it));
}

impl StateEstimator for Faulty {
    fn estimate(&self, frame: &Frame, hint: Option<Rect>) -> Result<Reading> {
        if [0, 255].contains(&frame.pixel(0, 0)[0]) && (self.fault != "ghost" || hint.is_none()) {
            return Ok(Reading::NoBoard("it is blank".to_owned()));
        }
        let place = hint.filter(|_| self.fault == "trusting").unwrap_or(PLACE);
        let cells = (0..16).map(|cell: usize| {
            let corner = place.point_at((cell % 4) as f32 / 4.0, (cell / 4) as f32 / 4.0);
            let rect = Rect::new(corner.x, corner.y, CELL_PIXELS, CELL_PIXELS);
            let exponent = (frame.pixel(corner.x, corner.y)[0] / GREY_STEP).saturating_sub(1);
            match self.fault {
                "misreads" => Cell::new(rect, Candidates::exactly(exponent.min(7))),
                "nowhere" => Cell::new(Rect::default(), Candidates::exactly(exponent)),
                _ => Cell::new(rect, Candidates::exactly(exponent)),
            }
        });
        Ok(BoardView::new(place, Size::STANDARD, cells.collect()).into())
    }
}

#[test]
fn estimators() {
    let faults = [
        ("misreads", "reads the samples"),
        ("nowhere", "tells where the cells are"),
        ("ghost", "sees no board in a blank picture"),
        ("trusting", "the same with any hint"),
    ];
    catches(&faults, |it| {
        let sample = (it.capture(None).unwrap().unwrap(), it.board());
        check_estimator(it, &[sample])
    });
}

impl InputSink for Faulty {
    fn send(&mut self, action: Action) -> Result<()> {
        let moves = match (self.fault, action) {
            ("swapped", Action::Move(Direction::Left)) => vec![Direction::Right],
            ("twice", Action::Move(direction)) => vec![direction; 2],
            (_, Action::Move(direction)) => vec![direction],
            _ => return Err(Error::failed("it can only move")),
        };
        for direction in moves {
            self.game.lock().unwrap().play(direction);
        }
        Ok(())
    }

    fn supports(&self, action: Action) -> bool {
        self.fault == "boasts" || (self.fault != "idle" && matches!(action, Action::Move(_)))
    }

    fn types_into_windows(&self) -> bool {
        self.fault == "unfocused"
    }

    fn check(&mut self) -> Result<()> {
        require!(self.fault != "unplugged", "there is no keyboard");
        Ok(())
    }
}

#[test]
fn inputs() {
    let faults = [
        ("unplugged", "ready"),
        ("idle", "accepts its actions"),
        ("boasts", "accepts its actions"),
        ("swapped", "makes each move"),
        ("twice", "makes each move"),
        ("unfocused", "makes each move"),
    ];
    catches(&faults[..3], |it| check_input(it, PLACE));
    catches(&faults, |it| {
        check_input_on_screen(&mut it.clone(), &mut it.clone(), it)
    });
}
