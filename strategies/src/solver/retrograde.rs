//! Retrograde analysis. Each new tile raises the tile sum, so one pass up the sums finds every
//! board, and one pass down gives each its values.

use std::{collections::BTreeMap, thread};

use pilot2048_core::{Limits, Result};

use super::{
    rules::{Key, Rules, State},
    solution::{Layer, SCORE, Solution, Values, chance_of},
};

/// With fewer boards than this for it, a thread takes longer to start than to work.
const MIN_SHARE: usize = 2048;

/// The boards of one tile sum, each list in ascending order.
pub struct Reached {
    pub sum: u32,
    pub before_move: Vec<Key>,
    pub after_move: Vec<Key>,
}

/// The boards of one tile sum in ascending order, and their values.
type Valued = (Vec<Key>, Vec<Values>);

pub struct Retrograde<'a> {
    pub rules: Rules,
    /// The passes go no further than these boards.
    pub known: &'a Solution,
    pub threads: usize,
    pub limits: &'a Limits,
    /// Hears of each layer of either pass, with the number of its boards after a move.
    pub progress: &'a (dyn Fn(usize) + Sync),
}

impl Retrograde<'_> {
    /// Every board that play from `roots`, which are before a move, can come to.
    pub fn reach(&self, roots: &[State]) -> Result<Vec<Reached>> {
        let mut waiting = BTreeMap::<u32, Vec<Key>>::new();
        for root in roots {
            waiting.entry(root.tile_sum()).or_default().push(root.key());
        }
        let mut layers = Vec::new();
        while let Some((sum, keys)) = waiting.pop_first() {
            self.limits.check()?;
            let before_move = distinct(keys);
            let moves = |board| self.rules.moves(board).map(|(after, _)| after);
            let mut after_move = distinct(self.children(&before_move, sum, moves));
            if let Some(known) = self.known.get(&sum) {
                after_move.retain(|&key| !known.contains(key));
            }
            for (exponent, _) in self.rules.new_tiles().filter(|_| !after_move.is_empty()) {
                let spawns = |board| self.rules.spawns(board, exponent);
                let later = waiting.entry(sum + (1 << exponent)).or_default();
                later.extend(self.children(&after_move, sum, spawns));
            }
            (self.progress)(after_move.len());
            layers.push(Reached {
                sum,
                before_move,
                after_move,
            });
        }
        Ok(layers)
    }

    /// The values of the boards after a move in those of `layers` whose tile sum `is_kept`.
    pub fn value(&self, layers: Vec<Reached>, is_kept: fn(u32) -> bool) -> Result<Solution> {
        let mut solution = Solution::new();
        let mut later = BTreeMap::<u32, Valued>::new();
        for layer in layers.into_iter().rev() {
            self.limits.check()?;
            let sum = layer.sum;
            let after_move = self.valued(layer.after_move, sum, |board| {
                self.mean_of_spawns(board, |tile| &later[&(sum + tile)])
            });
            let known = self.known.get(&sum);
            let values_of = |key| find(&after_move, key).or_else(|| known?.get(key));
            let before_move = self.valued(layer.before_move, sum, |board| {
                self.best_of_moves(board, values_of)
            });
            // A 4 is the largest step.
            later.remove(&(sum + 4));
            later.insert(sum, before_move);
            let (keys, values) = after_move;
            (self.progress)(keys.len());
            if is_kept(sum) && !keys.is_empty() {
                solution.insert(sum, Layer::new(keys, &values));
            }
        }
        Ok(solution)
    }

    /// `after` gives the layer that a new tile of some value leads to.
    fn mean_of_spawns<'l>(&self, board: State, after: impl Fn(u32) -> &'l Valued) -> Values {
        let (mut sums, mut weight) = (Values::default(), 0.0);
        for (exponent, chance) in self.rules.new_tiles() {
            let layer = after(1 << exponent);
            for spawned in self.rules.spawns(board, exponent) {
                let values = find(layer, spawned.key()).expect("every spawn was reached");
                for (sum, value) in sums.iter_mut().zip(values) {
                    *sum += chance * value;
                }
                weight += chance;
            }
        }
        sums.map(|sum| sum / weight)
    }

    fn best_of_moves(&self, board: State, values_of: impl Fn(Key) -> Option<Values>) -> Values {
        let made = SCORE + 1..=chance_of(board.max_exponent().max(1));
        let mut best: Values = std::array::from_fn(|at| made.contains(&at).into());
        for (after, score) in self.rules.moves(board) {
            let mut values = values_of(after.key()).expect("every move was reached or is known");
            values[SCORE] += f64::from(score);
            for (best, value) in best.iter_mut().zip(values) {
                *best = best.max(value);
            }
        }
        best
    }

    /// The keys of the children of `keys`, in a few ascending runs.
    fn children<I: Iterator<Item = State>>(
        &self,
        keys: &[Key],
        sum: u32,
        children: impl Fn(State) -> I + Sync,
    ) -> Vec<Key> {
        self.in_shares(keys, &|keys| {
            let mut found = Vec::new();
            for &key in keys {
                children(State::new(key, sum)).for_each(|child| found.push(child.key()));
            }
            found.sort_unstable();
            found.dedup();
            found
        })
    }

    fn valued(&self, keys: Vec<Key>, sum: u32, value: impl Fn(State) -> Values + Sync) -> Valued {
        let values = self.in_shares(&keys, &|keys| {
            Vec::from_iter(keys.iter().map(|&key| value(State::new(key, sum))))
        });
        (keys, values)
    }

    /// Joins the results of `work` on parts of `keys`.
    ///
    /// It starts plain threads: a caller in a rayon pool would take up other jobs while it waited
    /// for a second pool, and those may need the lock that it holds.
    fn in_shares<T: Send>(&self, keys: &[Key], work: &(dyn Fn(&[Key]) -> Vec<T> + Sync)) -> Vec<T> {
        let shares = (keys.len() / MIN_SHARE).min(self.threads);
        if shares <= 1 {
            return work(keys);
        }
        let (own, others) = keys.split_at(keys.len().div_ceil(shares));
        thread::scope(|scope| {
            let start = |keys| scope.spawn(move || work(keys));
            let others = Vec::from_iter(others.chunks(own.len()).map(start));
            let mut all = work(own);
            for other in others {
                all.extend(other.join().expect("the work does not panic"));
            }
            all
        })
    }
}

/// The stable sort is the one that merges runs.
fn distinct(mut keys: Vec<Key>) -> Vec<Key> {
    keys.sort();
    keys.dedup();
    keys.shrink_to_fit();
    keys
}

#[inline]
fn find((keys, values): &Valued, key: Key) -> Option<Values> {
    Some(values[keys.binary_search(&key).ok()?])
}
