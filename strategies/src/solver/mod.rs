//! Perfect play and exact odds on boards of up to nine cells.
//!
//! A size is solved when it is first asked for. With the feature `tables` that takes all cores, and
//! the result is kept in the data folder. Without it, only sizes of up to six cells are solved.

#[cfg(feature = "tables")]
mod file;
mod retrograde;
mod rules;
mod solution;
#[cfg(test)]
mod tests;

use std::{
    collections::HashMap,
    sync::{
        Arc, Mutex, PoisonError,
        atomic::{AtomicU64, Ordering},
    },
};

use pilot2048_core::{Direction, Limits, OnProgress, Pipeline, Position, Progress, Result, Size};

use self::{
    retrograde::Retrograde,
    rules::{MAX_CELLS, Rules},
    solution::{SCORE, Solution, Values, chance_of},
};

/// Sizes up to this take milliseconds, so they need no file.
const QUICK_CELLS: usize = 6;
/// About how many boards after a move nine cells have. Each cell fewer leaves about a tenth.
const MOST_BOARDS: u64 = 32_000_000;

/// No new tile steps over two layers in a row. So of every six layers only two are kept, and a
/// board between them is solved up to the next two.
fn is_kept(sum: u32) -> bool {
    sum / 2 % 6 < 2
}

/// The sizes that one pipeline has solved.
#[derive(Default)]
struct Solved(Mutex<HashMap<Size, Arc<Solution>>>);

/// Gives the exact values of moves. The solvers of one pipeline share their work.
pub struct Solver {
    solved: Arc<Solved>,
    four_chance: f64,
    on_progress: OnProgress,
    /// What the last board needed beyond its size's solution. The next few are usually in it too.
    recent: Mutex<(Size, Solution)>,
}

impl Clone for Solver {
    fn clone(&self) -> Self {
        Self {
            solved: Arc::clone(&self.solved),
            four_chance: self.four_chance,
            on_progress: Arc::clone(&self.on_progress),
            recent: Mutex::default(),
        }
    }
}

impl Solver {
    /// The most cells that a size can have to be solved with the feature `tables`.
    pub const MAX_CELLS: usize = MAX_CELLS;

    /// A solver for the `four_chance` of the pipeline's config.
    pub fn new(pipeline: &Pipeline) -> Self {
        Self {
            solved: pipeline.shared(),
            four_chance: pipeline.config().four_chance(),
            on_progress: pipeline.on_progress(),
            recent: Mutex::default(),
        }
    }

    /// For each of [`Direction::ALL`] that is legal, the mean of the points that it and perfect
    /// play after it will make. `None` if the board's size is too large to solve.
    ///
    /// # Errors
    /// If `limits` say to stop.
    pub fn scores(&self, board: &Position, limits: &Limits) -> Result<Option<[Option<f32>; 4]>> {
        let moves = self.moves(board, limits)?;
        Ok(moves.map(|moves| moves.map(|values| Some(values?[SCORE] as f32))))
    }

    /// For each of [`Direction::ALL`] that is legal, the chance of a tile of at least `target` if
    /// play then aims at it. `None` if the board's size is too large to solve.
    ///
    /// # Errors
    /// If `limits` say to stop.
    pub fn chances(
        &self,
        board: &Position,
        target: u32,
        limits: &Limits,
    ) -> Result<Option<[Option<f64>; 4]>> {
        let exponent = u64::from(target).next_power_of_two().ilog2() as u8;
        let chance = |values: Values| match exponent {
            ..=1 => 1.0,
            _ => (values.get(chance_of(exponent))).map_or(0.0, |&chance| chance),
        };
        let moves = self.moves(board, limits)?;
        Ok(moves.map(|moves| moves.map(|values| values.map(chance))))
    }

    fn moves(&self, board: &Position, limits: &Limits) -> Result<Option<[Option<Values>; 4]>> {
        let can_solve = cfg!(feature = "tables") || board.size().cells() <= QUICK_CELLS;
        let Some(rules) = Rules::new(board.size(), self.four_chance).filter(|_| can_solve) else {
            return Ok(None);
        };
        let known = self.solution(rules, limits)?;
        let slides = Direction::ALL.map(|direction| board.slide(direction));
        let look_up = |recent: &Solution| {
            let layers = [&known, recent].map(|solution| solution.get(&board.tile_sum()));
            slides.map(|slide| {
                let key = rules.state(&slide?.board).key();
                let mut values = layers.iter().find_map(|&layer| layer?.get(key))?;
                values[SCORE] += f64::from(slide?.score);
                Some(values)
            })
        };
        let mut recent = self.recent.lock().unwrap_or_else(PoisonError::into_inner);
        if recent.0 != rules.size {
            *recent = (rules.size, Solution::new());
        }
        let found = look_up(&recent.1);
        if found.map(|values| values.is_some()) == slides.map(|slide| slide.is_some()) {
            return Ok(Some(found));
        }
        let retrograde = Retrograde {
            rules,
            known: &known,
            threads: limits.threads.map_or(1, usize::from),
            limits,
            progress: &|_| {},
        };
        recent.1 = retrograde.value(retrograde.reach(&[rules.state(board)])?, |_| true)?;
        Ok(Some(look_up(&recent.1)))
    }

    fn solution(&self, rules: Rules, limits: &Limits) -> Result<Arc<Solution>> {
        // Other threads wait here, so that a size is solved once.
        let mut solved = (self.solved.0.lock()).unwrap_or_else(PoisonError::into_inner);
        if let Some(solution) = solved.get(&rules.size) {
            return Ok(Arc::clone(solution));
        }
        let solution = Arc::new(self.load(rules, limits)?);
        solved.insert(rules.size, Arc::clone(&solution));
        Ok(solution)
    }

    #[cfg(feature = "tables")]
    fn load(&self, rules: Rules, limits: &Limits) -> Result<Solution> {
        let threads = std::thread::available_parallelism().map_or(1, usize::from);
        let solve = || solve(rules, threads, limits, &*self.on_progress);
        match crate::tables::folder() {
            Ok(folder) => file::read_or_solve(&folder, &rules, limits, solve),
            Err(error) => {
                log::warn!("{error}");
                solve()
            }
        }
    }

    #[cfg(not(feature = "tables"))]
    fn load(&self, rules: Rules, limits: &Limits) -> Result<Solution> {
        solve(rules, 1, limits, &*self.on_progress)
    }
}

/// Solves every game of a size.
fn solve(
    rules: Rules,
    threads: usize,
    limits: &Limits,
    on_progress: &(dyn Fn(Progress) + Sync),
) -> Result<Solution> {
    // Only the first pass can count the boards, so the total is a guess.
    let total = 2 * MOST_BOARDS / 10u64.pow((MAX_CELLS - rules.size.cells()) as u32);
    let (task, done) = (format!("Solving {}", rules.size), AtomicU64::new(0));
    let report = |done: u64| on_progress(Progress::new(&task, done, total));
    let retrograde = Retrograde {
        rules,
        known: &Solution::new(),
        threads,
        limits,
        progress: &|boards| {
            let before = done.fetch_add(boards as u64, Ordering::Relaxed);
            report((before + boards as u64).min(total - 1));
        },
    };
    let layers = retrograde.reach(&rules.openings());
    let solution = layers.and_then(|layers| retrograde.value(layers, is_kept));
    report(total);
    solution
}
