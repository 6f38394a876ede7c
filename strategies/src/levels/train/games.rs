//! The boards that training learns from: stretches of the players' games, many of them from boards
//! that those players would never have come to.

use pilot2048_core::{Board, Game};

use crate::{
    cells,
    levels::player::{Player, draw, results},
    rng::Rng,
    search::Step,
    symmetry::Symmetry,
};

const GAMES_A_PLAYER: usize = 64;
/// The moves of a stretch that goes on with a game, and of one after a disturbance.
const STRETCH: usize = 64;
const DISTURBED_STRETCH: usize = 24;
/// Of all stretches.
const DISTURBED_SHARE: f64 = 0.65;
/// A game keeps one board in so many for its outcome.
const KEPT_EVERY: usize = 16;
/// The exponent of 256. Making such tiles larger changes little about how a board is played.
const LARGE: u8 = 8;

/// Successive boards of one player, each upright and after a move.
pub struct Stretch {
    pub player: Player,
    pub boards: Vec<Board>,
    /// Whether the new tile on the last board ended the game.
    pub is_lost: bool,
    /// A board before a move that shows the player's own way of keeping its tiles.
    pub typical: Option<Board>,
}

/// A board of a finished game, upright and after a move.
pub struct Outcome {
    pub player: Player,
    pub board: Board,
    /// How often its largest tile was doubled before the end.
    pub doublings: u32,
}

/// A game in progress.
#[derive(Clone)]
struct Ongoing {
    player: Player,
    /// After a move.
    board: Board,
    /// Whether the player has made all of it.
    is_own: bool,
    /// Some of its earlier boards, which wait for its end.
    kept: Vec<Board>,
}

pub struct Games {
    pub outcomes: Vec<Outcome>,
    ongoing: Vec<Ongoing>,
    step: Step,
    rng: Rng,
}

impl Games {
    pub fn new(seed: u64) -> Self {
        let opening = |player| Ongoing {
            player,
            board: Board::default().with_spawn(0, 1),
            is_own: true,
            kept: Vec::new(),
        };
        Self {
            outcomes: Vec::new(),
            ongoing: Player::ALL
                .repeat(GAMES_A_PLAYER)
                .into_iter()
                .map(opening)
                .collect(),
            step: Step::default(),
            rng: Rng::new(seed),
        }
    }

    pub fn stretch(&mut self) -> Stretch {
        let at = self.rng.below(self.ongoing.len());
        let Ongoing {
            player,
            board,
            is_own,
            ..
        } = self.ongoing[at];
        if self.rng.chance(DISTURBED_SHARE) {
            let start = self.disturbed(&board);
            let stretch = self.play(player, start, DISTURBED_STRETCH);
            return Stretch {
                typical: None,
                ..stretch
            };
        }
        let mut stretch = self.play(player, board, STRETCH);
        stretch.typical = stretch.typical.filter(|_| is_own);
        let game = &mut self.ongoing[at];
        // A small tile is soon doubled, so its first board is always kept.
        let pairs = stretch.boards.array_windows().enumerate();
        let kept = pairs.filter(|(at, [before, board])| {
            at % KEPT_EVERY == KEPT_EVERY - 1 || board.max_tile() > before.max_tile()
        });
        game.kept.extend(kept.map(|(_, [_, board])| board));
        game.board = stretch.boards[stretch.boards.len() - 1];
        if stretch.is_lost {
            let largest = game.board.max_tile();
            let outcome = |board: &Board| Outcome {
                player,
                board: *board,
                doublings: (largest / board.max_tile()).ilog2(),
            };
            self.outcomes.extend(game.kept.iter().map(outcome));
            self.ongoing[at] = self.restarted(player);
        }
        stretch
    }

    fn play(&mut self, player: Player, start: Board, moves: usize) -> Stretch {
        let (mut boards, mut typical) = (Vec::with_capacity(moves + 1), None);
        boards.push(start);
        let shown = self.rng.below(moves);
        for made in 0..moves {
            let board = self.spawned(&boards[made]);
            let (results, count) = results(&board);
            if count == 0 {
                break;
            }
            let thought = draw(player.thoughts(), &mut self.rng);
            boards.push(
                results[player
                    .choose(thought, &results[..count], &mut self.step)
                    .place],
            );
            typical = typical.or((made == shown).then_some(board));
        }
        Stretch {
            player,
            is_lost: boards.len() <= moves,
            boards,
            typical,
        }
    }

    /// Some games begin at the beginning. The others reach tiles beyond the player's own, and boards
    /// that are unlike its own.
    fn restarted(&mut self, player: Player) -> Ongoing {
        let other = self.any_board();
        let (board, is_own) = match self.rng.below(8) {
            0..3 => (Board::default().with_spawn(self.rng.below(16), 1), true),
            3..7 => (self.disturbed(&other), false),
            _ => (self.enlarged(&other), false),
        };
        Ongoing {
            player,
            board,
            is_own,
            kept: Vec::new(),
        }
    }

    fn any_board(&mut self) -> Board {
        self.ongoing[self.rng.below(self.ongoing.len())].board
    }

    fn disturbed(&mut self, board: &Board) -> Board {
        let other = self.any_board();
        let (board, random_moves) = match self.rng.below(20) {
            0..11 => (*board, 1),
            11..13 => (*board, 2 + self.rng.below(12)),
            13..17 => (other, self.rng.below(2)),
            17 => (Symmetry::ALL[self.rng.below(8)].board(&other), 1),
            // The other way round, with the same corner.
            18 => (Symmetry::ALL[4].board(board), 1),
            _ => (self.swapped(board), 1),
        };
        (0..random_moves).fold(board, |board, _| {
            let (results, count) = results(&self.spawned(&board));
            if count == 0 {
                board
            } else {
                results[self.rng.below(count)]
            }
        })
    }

    fn swapped(&mut self, board: &Board) -> Board {
        let mut cells = *board.exponents();
        for _ in 0..=self.rng.below(3) {
            cells.swap(self.rng.below(16), self.rng.below(16));
        }
        Board::from_exponents_unchecked(cells)
    }

    fn enlarged(&mut self, board: &Board) -> Board {
        let (least, doublings) = (LARGE + self.rng.below(4) as u8, 1 + self.rng.below(3) as u8);
        let cells = (board.exponents()).map(|tile| tile + doublings * u8::from(tile >= least));
        let larger = Board::from_exponents(cells).ok();
        // There must be room for the rest of the game.
        (larger.filter(|larger| larger.tile_sum() < 1 << Board::MAX_EXPONENT)).unwrap_or(*board)
    }

    fn spawned(&mut self, board: &Board) -> Board {
        let empty = cells::empty_mask(board);
        let cell = cells::bits(empty).nth(self.rng.below(empty.count_ones() as usize));
        let exponent = 1 + u8::from(self.rng.chance(Game::FOUR_CHANCE));
        cell.map_or(*board, |cell| cells::with_tile(board, cell, exponent))
    }
}
