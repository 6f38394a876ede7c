//! The simulated game as a page: its board, overlays and buttons.

use pilot2048_core::{Action, Direction, Frame, Game, Overlay, Point, Position};
use pilot2048_vision::ClassicPainter;

/// A game with the original's overlays and buttons.
pub struct Page {
    pub game: Game,
    seed: u64,
    pub number: u64,
    four_chance: f64,
    has_won: bool,
    /// The overlay that stops the keys.
    pub overlay: Option<Overlay>,
    pub painter: ClassicPainter,
    /// As in the original, the last move shows before the overlay does.
    is_overlay_due: bool,
}

impl Page {
    /// The games after `game` have its size, and come from `seed`.
    pub fn new(game: Game, seed: u64, four_chance: f64, board_pixels: u32) -> Self {
        Self {
            has_won: is_won(game.board()),
            game,
            seed,
            number: 0,
            four_chance,
            overlay: None,
            painter: ClassicPainter::new(board_pixels),
            is_overlay_due: false,
        }
    }

    pub fn act(&mut self, action: Action) {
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
        } else if !self.has_won && is_won(self.game.board()) {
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
        let size = self.game.board().size();
        self.game = Game::new(size, self.seed, self.number, self.four_chance);
        self.has_won = false;
        self.overlay = None;
    }

    pub fn paint(&mut self) -> Frame {
        let overlay = self.overlay.filter(|_| self.is_overlay_due);
        self.is_overlay_due = true;
        self.painter.paint(self.game.board(), overlay)
    }
}

fn is_won(board: &Position) -> bool {
    board.max_tile() >= board.size().winning_tile()
}
