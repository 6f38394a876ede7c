//! The boards of one tile sum in a sweep, and the choice of those that are followed further.

use pilot2048_core::Board;

use super::teacher::Evaluator;
use crate::{rng::Rng, search::BoardSet};

/// Boards that play from the sweep's starts has led to.
pub const NATIVE: usize = 0;
/// Boards that descend from a [mutation](super::starts::mutated).
pub const STRAY: usize = 1;
/// The rounds that settle which boards are so heavy that they are kept for certain.
const BAR_ROUNDS: usize = 3;
/// Lighter boards are as good as never reached, and their masses would soon be denormal.
const LOWEST_BAR: f32 = 1e-25;

/// All its boards are after a move.
#[derive(Default)]
pub struct Population {
    pub set: BoardSet,
    /// The network's, until the backup improves on them.
    pub regrets: Vec<f32>,
    /// How much of the natives' and of the strays' play comes to each board.
    pub masses: Vec<[f32; 2]>,
    /// The numbers of the boards that are followed, and their numbers of empty cells.
    pub kept: Vec<u32>,
    pub empty_cells: Vec<u8>,
    /// For each of their spawns, a 2 and a 4 in turn, the number of legal moves.
    pub move_counts: Vec<u8>,
    /// The number of each move's result, in the next layer or the one after it.
    pub children: Vec<u32>,
}

/// One new tile on a kept board.
pub struct Spawn<'a> {
    /// 0 for a 2, and 1 for a 4.
    pub tile: usize,
    pub children: &'a [u32],
}

impl Population {
    pub fn clear(&mut self) {
        self.set.clear();
        self.regrets.clear();
        self.masses.clear();
        self.kept.clear();
        self.empty_cells.clear();
        self.move_counts.clear();
        self.children.clear();
    }

    /// Asks the evaluator about the boards that were added to the set since the last call.
    pub fn value_new(&mut self, evaluator: Evaluator) {
        let (first, boards) = (self.regrets.len(), self.set.boards());
        self.regrets.resize(boards.len(), 0.0);
        self.masses.resize(boards.len(), [0.0; 2]);
        evaluator.regrets(&boards[first..], &mut self.regrets[first..]);
    }

    /// Gives each of `boards` this much more `mass` of one `kind`.
    pub fn add(&mut self, evaluator: Evaluator, boards: &[Board], kind: usize, mass: f32) {
        let numbers = Vec::from_iter(boards.iter().map(|board| self.set.number(board)));
        self.value_new(evaluator);
        for number in numbers {
            self.masses[number as usize][kind] += mass;
        }
    }

    /// Those of all kept boards, in order.
    pub fn spawns(&self) -> impl Iterator<Item = Spawn<'_>> {
        let mut rest = &self.children[..];
        self.move_counts
            .iter()
            .enumerate()
            .map(move |(at, &count)| {
                let children;
                (children, rest) = rest.split_at(count.into());
                Spawn {
                    tile: at % 2,
                    children,
                }
            })
    }

    /// Keeps about this many natives and strays. No board's expected mass changes.
    pub fn resample(&mut self, widths: [usize; 2], floor: f32, rng: &mut Rng) {
        for kind in [NATIVE, STRAY] {
            let weights = self.weights(kind, floor);
            let bar = bar(&weights, widths[kind]);
            let mut left = rng.share() as f32 * bar;
            for (mass, weight) in self.masses.iter_mut().zip(weights) {
                if weight < bar {
                    left -= weight;
                    let is_drawn = left < 0.0;
                    left += bar * f32::from(is_drawn);
                    mass[kind] *= if is_drawn { bar / weight } else { 0.0 };
                }
            }
        }
        let has_mass = |&at: &u32| self.masses[at as usize] != [0.0; 2];
        self.kept
            .extend((0..self.masses.len() as u32).filter(has_mass));
    }

    /// Half of the weight goes by danger, since games are decided there. The other half goes by
    /// mass alone, or the safe boards that the rest are measured against would be starved.
    fn weights(&self, kind: usize, floor: f32) -> Vec<f32> {
        let boards = self.masses.iter().zip(&self.regrets);
        let alive = boards
            .clone()
            .map(|(mass, regret)| mass[kind] * (1.0 - regret));
        let mut weights = Vec::from_iter(boards.map(|(mass, regret)| {
            let root = (regret * (1.0 - regret) + floor).sqrt();
            mass[kind] * root * root.sqrt()
        }));
        let scale = weights.iter().sum::<f32>() / (alive.clone().sum::<f32>() + LOWEST_BAR);
        (weights.iter_mut().zip(alive)).for_each(|(weight, alive)| *weight += scale * alive);
        weights
    }
}

/// The weight from which a board is kept for certain, if `width` are to be kept in all.
fn bar(weights: &[f32], width: usize) -> f32 {
    let mut bar = f32::INFINITY;
    for _ in 0..=BAR_ROUNDS {
        let light: f32 = weights
            .iter()
            .map(|&weight| weight * f32::from(weight < bar))
            .sum();
        let heavy = weights.iter().filter(|&&weight| weight >= bar).count();
        bar = light / width.saturating_sub(heavy).max(1) as f32;
    }
    bar.max(LOWEST_BAR)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn resampling_keeps_each_boards_mass_on_average() {
        const DRAWS: u64 = 4000;
        let masses = [0.5, 0.2, 0.1, 0.1, 0.05, 0.05];
        let (mut totals, mut kept) = ([0.0; 6], 0);
        for seed in 0..DRAWS {
            let mut layer = Population {
                regrets: vec![0.01, 0.001, 0.3, 0.01, 0.9, 0.05],
                masses: masses.map(|mass| [mass, 0.0]).into(),
                ..Population::default()
            };
            layer.resample([3, 1], 1e-4, &mut Rng::new(seed));
            kept += layer.kept.len();
            (totals.iter_mut().zip(&layer.masses)).for_each(|(total, mass)| *total += mass[NATIVE]);
        }
        assert!((kept as f32 / DRAWS as f32 - 3.0).abs() < 0.1);
        for (total, mass) in totals.into_iter().zip(masses) {
            assert!((total / DRAWS as f32 / mass - 1.0).abs() < 0.1);
        }
    }
}
