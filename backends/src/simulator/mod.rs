//! A game that needs no screen: the source paints it, and the input plays it.

#[cfg(test)]
mod soak;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use pilot2048_core::{
    Action, Board, Direction, Error, Focus, Frame, Game, InputSink, NoOptions, Overlay, Point,
    Rect, Registry, Result, ScreenSource, Slot, SourceKind,
};
use serde::{Deserialize, Serialize};

use pilot2048_vision::ClassicPainter;

const NAME: &str = "Simulator";
const BOARD_PIXELS: u32 = 400;

#[derive(Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Options {
    seed: u64,
    board: Option<String>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            seed: 7,
            board: None,
        }
    }
}

pub(crate) fn register(registry: &mut Registry) {
    registry.sources.add(
        NAME,
        "Paints a seeded game in the classic look. board: a typed board to start from.",
        |options: Options, context| {
            let start = options.board.map(|text| text.parse::<Board>()).transpose();
            let start = start.map_err(|error| context.refuse(format!("`board`: {error}")))?;
            let four_chance = context.config().four_chance();
            let shared = context.shared::<Shared>();
            *shared.lock() = Some(Page::new(options.seed, four_chance, start, BOARD_PIXELS));
            Ok(Box::new(Simulator(shared)))
        },
    );
    registry.inputs.add(
        NAME,
        "Plays the game that the Simulator source paints.",
        |_: NoOptions, context| {
            if context.config().spec(Slot::Source)?.name() != NAME {
                return Err(context.refuse("this input needs `source: Simulator`"));
            }
            Ok(Box::new(Simulator(context.shared())))
        },
    );
}

/// A game with the original's overlays and buttons.
struct Page {
    game: Game,
    seed: u64,
    number: u64,
    four_chance: f64,
    has_won: bool,
    /// The overlay that stops the keys.
    overlay: Option<Overlay>,
    painter: ClassicPainter,
    /// As in the original, the last move shows before the overlay does.
    is_overlay_due: bool,
}

impl Page {
    fn new(seed: u64, four_chance: f64, start: Option<Board>, board_pixels: u32) -> Self {
        let game = match start {
            Some(board) => Game::from_board(board, seed, 0, four_chance),
            None => Game::new(seed, 0, four_chance),
        };
        Self {
            has_won: game.board().max_tile() >= 2048,
            game,
            seed,
            number: 0,
            four_chance,
            overlay: None,
            painter: ClassicPainter::new(board_pixels),
            is_overlay_due: false,
        }
    }

    fn act(&mut self, action: Action) {
        match action {
            Action::Move(direction) => self.press(direction),
            Action::Click(point) => self.click(point),
            Action::Restart => self.restart(),
            _ => {}
        }
    }

    fn press(&mut self, direction: Direction) {
        if self.overlay.is_some() || !self.game.play(direction) {
            return;
        }
        self.is_overlay_due = false;
        if self.game.board().is_lost() {
            self.overlay = Some(Overlay::Over);
        } else if !self.has_won && self.game.board().max_tile() >= 2048 {
            self.has_won = true;
            self.overlay = Some(Overlay::Won);
        }
    }

    fn click(&mut self, point: Point) {
        match self.overlay {
            Some(overlay) if self.painter.try_again(overlay).contains(point) => self.restart(),
            Some(Overlay::Won) if self.painter.keep_going().contains(point) => self.overlay = None,
            _ => {}
        }
    }

    fn restart(&mut self) {
        self.number += 1;
        self.game = Game::new(self.seed, self.number, self.four_chance);
        self.has_won = false;
        self.overlay = None;
    }

    fn paint(&mut self) -> Frame {
        let overlay = self.overlay.filter(|_| self.is_overlay_due);
        self.is_overlay_due = true;
        self.painter.paint(self.game.board(), overlay)
    }
}

#[derive(Default)]
struct Shared(Mutex<Option<Page>>);

impl Shared {
    fn lock(&self) -> MutexGuard<'_, Option<Page>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

struct Simulator(Arc<Shared>);

impl ScreenSource for Simulator {
    fn capture(&mut self, _: Option<Rect>) -> Result<Option<Frame>> {
        Ok(self.0.lock().as_mut().map(Page::paint))
    }

    fn kind(&self) -> SourceKind {
        SourceKind::Simulation
    }

    fn focus(&mut self, _: Option<Rect>) -> Result<Focus> {
        Ok(Focus::OnBoard)
    }
}

impl InputSink for Simulator {
    fn send(&mut self, action: Action) -> Result<()> {
        let mut page = self.0.lock();
        let unbuilt = || Error::failed("the Simulator source was not built");
        page.as_mut().ok_or_else(unbuilt)?.act(action);
        Ok(())
    }
}
