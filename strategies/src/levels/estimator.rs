//! The chances of a modelled player after each move.

use std::array;

use pilot2048_core::{Board, Game};

use super::{
    Skill,
    baseline::EXPONENTS,
    habit,
    network::{CLOCK_MOVES, NETWORK},
    player::{self, Player, Thought},
};
use crate::{
    cells,
    odds::doom,
    search::{Step, moves},
};

/// The new tiles on a board are followed if each cell has at least this chance of being reached and
/// filled. So a crowded board, where the danger is, is followed furthest.
const LEAST_FOLLOWED_CHANCE: f64 = 0.1;
/// It ends a line of forced moves.
const MOST_FOLLOWED_MOVES: u32 = 8;
/// The chance of a tile that can still be made, however the player would fail.
const LEAST_CHANCE: f64 = 1e-30;
/// The same for failing.
const LEAST_RISK: f64 = 1e-6;

/// What a modelled player can expect after a move.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Prospects {
    /// The chance of each exponent.
    tiles: [f64; EXPONENTS],
    survival: f64,
    habitual: f64,
}

impl Prospects {
    /// The chance of making `tile`. It is 0 only if no new tiles and no moves can make it.
    pub fn odds(&self, tile: u32) -> f64 {
        let exponent = tile
            .saturating_sub(1)
            .checked_ilog2()
            .map_or(0, |below| below + 1);
        self.tiles.get(exponent as usize).copied().unwrap_or(0.0)
    }

    /// The chance of lasting some hundreds of moves. It tells a board that is nearly lost from
    /// one whose target is far off.
    pub fn survival(&self) -> f64 {
        self.survival
    }

    /// The chance that this is the move that the player's habit suggests.
    pub fn habitual(&self) -> f64 {
        self.habitual
    }

    /// Of a game that ends with the tiles of `board`, after so many `moves`.
    fn of_loss(board: &Board, moves: u32) -> Self {
        let largest = largest_exponent(board);
        Self {
            tiles: array::from_fn(|tile| f64::from(tile <= largest)),
            survival: f64::from(moves) / f64::from(CLOCK_MOVES),
            habitual: 0.0,
        }
    }

    fn add(&mut self, other: &Self, chance: f64) {
        for (sum, odds) in self.tiles.iter_mut().zip(other.tiles) {
            *sum += chance * odds;
        }
        self.survival += chance * other.survival;
    }

    /// Puts in what the rules settle about `board`, which is after a move.
    fn settle(&mut self, board: &Board) {
        let may_make = |tile| doom::may_last(board, tile, Game::FOUR_CHANCE);
        let (is_doomed, largest) = (!may_make(u32::MAX), largest_exponent(board));
        for (tile, odds) in self.tiles.iter_mut().enumerate() {
            *odds = match tile {
                _ if tile <= largest => 1.0,
                _ if is_doomed && !may_make(1 << tile) => 0.0,
                _ => odds.clamp(LEAST_CHANCE, 1.0 - LEAST_RISK),
            };
        }
    }
}

/// Gives the prospects of a board's moves, in games where one new tile in ten is a 4. A board and
/// its mirror images always get the same ones.
#[derive(Default)]
pub struct LevelEstimator {
    step: Step,
    /// [`LEAST_FOLLOWED_CHANCE`], as a share of the likeliest habit's chance.
    least_followed: f64,
}

impl LevelEstimator {
    /// The prospects of a player of this skill, who keeps the formation that `board` shows. They
    /// are in the order of `Direction::ALL`, and `None` for an illegal move.
    pub fn prospects(&mut self, board: &Board, skill: Skill) -> [Option<Prospects>; 4] {
        let habits = habit::likely(board);
        self.least_followed = LEAST_FOLLOWED_CHANCE * habits[0].1;
        let habitual = Vec::from_iter(habits.iter().map(|(habit, _)| {
            let (results, count) = player::results(&habit.symmetry.board(board));
            let player = Player {
                skill,
                formation: habit.formation,
            };
            results[player
                .choose(Thought::LookAhead, &results[..count], &mut self.step)
                .place]
        }));
        moves::slides(board).map(|slide| {
            let result = slide?.board;
            let mut terms = Vec::from_iter(habits.iter().zip(&habitual).map(
                |(&(habit, chance), usual)| {
                    let upright = habit.symmetry.board(&result);
                    (chance, habit.formation, upright, upright == *usual)
                },
            ));
            // The sum's rounding must not depend on which way the board is turned.
            terms.sort_by_key(|&(chance, formation, upright, _)| {
                (chance.to_bits(), formation as u8, *upright.exponents())
            });
            let mut sum = Prospects::default();
            for (chance, formation, upright, is_habitual) in terms {
                self.follow(Player { skill, formation }, &upright, chance, 0, &mut sum);
                sum.habitual += chance * f64::from(is_habitual);
            }
            sum.settle(&result);
            Some(sum)
        })
    }

    /// Adds to `sum` the prospects of `board`, which the player reaches with `chance` after so many
    /// `moves`.
    fn follow(
        &mut self,
        player: Player,
        board: &Board,
        chance: f64,
        moves: u32,
        sum: &mut Prospects,
    ) {
        let a_cell = chance / f64::from(cells::empty_count(board));
        if a_cell < self.least_followed || moves == MOST_FOLLOWED_MOVES {
            return sum.add(&guess(player, board), chance);
        }
        for cell in board.empty_cells() {
            for (tile, share) in [(1, 1.0 - Game::FOUR_CHANCE), (2, Game::FOUR_CHANCE)] {
                let (results, count) = player::results(&board.with_spawn(cell, tile));
                if count == 0 {
                    sum.add(&Prospects::of_loss(board, moves), a_cell * share);
                    continue;
                }
                let mut chances = [0.0; 4];
                for &(thought, chance) in player.thoughts() {
                    let choice = player.choose(thought, &results[..count], &mut self.step);
                    chances[choice.place] += a_cell * share * chance;
                }
                for (result, chance) in results.iter().zip(chances).filter(|(_, it)| *it > 0.0) {
                    self.follow(player, result, chance, moves + 1, sum);
                }
            }
        }
    }
}

/// The network's word on an upright board after a move.
fn guess(player: Player, board: &Board) -> Prospects {
    let chances = NETWORK.chances(player, board);
    Prospects {
        tiles: NETWORK.baselines[player.number()].odds(&chances),
        survival: chances.survival.into(),
        habitual: 0.0,
    }
}

fn largest_exponent(board: &Board) -> usize {
    board.exponents().iter().copied().max().unwrap_or(0).into()
}
