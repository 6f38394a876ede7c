//! The plain searches for every size but 4x4.
//!
//! A depth that suits 4x4 would never finish on an open 8x8 board. So these searches go one move
//! deeper at a time, for as long as the next depth looks set to fit a budget of positions.

mod expectimax;
mod minimax;

use std::{ops::RangeInclusive, slice, sync::Arc, time::Duration};

use pilot2048_core::{
    Context, Decision, Direction, Error, Heuristic, Limits, Position, PositionHeuristic, Result,
    Searcher, Size, Slide, Slot, Stage,
};

use super::{
    expectimax::Budget,
    moves::{self, Values},
};

/// However shallow the depth that is asked for, so many positions may be spent on it.
const LEAST_BUDGET: u64 = 20_000;
const POSITIONS_BETWEEN_CHECKS: u64 = 1024;

/// The result of each of [`Direction::ALL`] that is legal.
type Slides = [Option<Slide<Position>>; 4];
type Model = super::Model<Arc<dyn PositionHeuristic>>;

/// What a searcher does on other sizes.
#[derive(Clone, Copy)]
pub enum Plan {
    /// The adversary places the exponents `tiles`.
    Minimax { depth: u32, tiles: &'static [u8] },
    /// Every line is followed, for `time` if that is set.
    Expectimax { depth: u32, time: Option<Duration> },
    /// A 4 uses up two moves of the depth, and moves beyond the margin are dropped.
    Selective(Budget),
}

/// Sends 4x4 boards to the searcher that is made for them, and others to a plain search.
pub struct AnySize {
    standard: Box<dyn Searcher>,
    plan: Plan,
    heuristic: Arc<dyn Heuristic>,
    /// As the config has it.
    heuristic_name: String,
    four_chance: f64,
    /// For the size that was last searched.
    model: Option<(Size, Model)>,
}

impl AnySize {
    pub fn new(standard: Box<dyn Searcher>, plan: Plan, context: &Context) -> Result<Self> {
        Ok(Self {
            standard,
            plan,
            heuristic: context.heuristic()?,
            heuristic_name: context.config().ron(Slot::Heuristic).to_owned(),
            four_chance: context.config().four_chance(),
            model: None,
        })
    }

    fn model(&mut self, size: Size) -> Result<&Model> {
        let model = match self.model.take() {
            Some((its, model)) if its == size => model,
            _ => {
                let heuristic = self.heuristic.for_size(size).ok_or_else(|| {
                    Error::config(format!(
                        "the heuristic `{}` cannot value a {size} board; `Entropy` and `Learned` \
                         know every size",
                        self.heuristic_name
                    ))
                })?;
                Model::for_any_size(heuristic, self.four_chance)
            }
        };
        Ok(&self.model.insert((size, model)).1)
    }
}

impl Searcher for AnySize {
    fn search(&mut self, board: &Position, limits: &Limits) -> Result<Option<Decision>> {
        if board.size() == Size::STANDARD {
            return self.standard.search(board, limits);
        }
        let (plan, model) = (self.plan, self.model(board.size())?);
        if let Some(values) = model.heuristic.exact_values(board, limits)? {
            return Ok(moves::decide(values, 0));
        }
        if board.is_lost() {
            return Ok(None);
        }
        let tree = &mut Tree::new(model, limits);
        match plan {
            Plan::Minimax { depth, tiles } => minimax::decide(tree, board, depth, tiles),
            Plan::Expectimax { depth, time } => expectimax::decide(tree, board, depth, time),
            Plan::Selective(budget) => expectimax::decide_selectively(tree, board, budget),
        }
    }
}

/// What the searches share.
struct Tree<'a> {
    model: &'a Model,
    limits: &'a Limits,
    /// How many positions had their moves tried, or were valued before a move.
    nodes: u64,
    spawned: Vec<Position>,
    values: Vec<f32>,
}

impl<'a> Tree<'a> {
    fn new(model: &'a Model, limits: &'a Limits) -> Self {
        Self {
            model,
            limits,
            nodes: 0,
            spawned: Vec::new(),
            values: Vec::new(),
        }
    }

    fn count(&mut self) -> Result<()> {
        self.nodes += 1;
        match self.nodes % POSITIONS_BETWEEN_CHECKS {
            1 => self.limits.check(),
            _ => Ok(()),
        }
    }

    fn slides(&mut self, board: &Position) -> Result<Slides> {
        self.count()?;
        Ok(Direction::ALL.map(|direction| board.slide(direction)))
    }

    /// The value of a board after a move, with no look ahead. If the heuristic values boards before
    /// a move, those are the ones with each of `tiles` in each empty cell.
    fn leaf(&mut self, after: &Position, tiles: &[u8], kind: Chance) -> Result<f32> {
        let Model {
            heuristic,
            semantics,
            chances,
            ..
        } = self.model;
        if semantics.stage == Stage::AfterMove {
            let mut value = [0.0];
            heuristic.evaluate_batch(slice::from_ref(after), &mut value)?;
            return Ok(value[0]);
        }
        let cells = match heuristic.ignores_places() {
            // One cell stands for all: if there are two, no new tile loses.
            true => 1,
            false => usize::MAX,
        };
        self.spawned.clear();
        for cell in after.empty_cells().take(cells) {
            self.count()?;
            (self.spawned).extend(tiles.iter().map(|&tile| after.with_spawn(cell, tile)));
        }
        self.values.resize(self.spawned.len(), 0.0);
        heuristic.evaluate_batch(&self.spawned, &mut self.values)?;
        let (mut lowest, mut sum, mut weight) = (f32::INFINITY, 0.0, 0.0);
        let valued = self.spawned.iter().zip(&self.values);
        for ((board, &value), &tile) in valued.zip(tiles.iter().cycle()) {
            let value = if board.is_lost() {
                semantics.lost
            } else {
                value
            };
            let chance = chances[usize::from(tile - 1)];
            lowest = lowest.min(value);
            (sum, weight) = (sum + chance * f64::from(value), weight + chance);
        }
        Ok(match kind {
            Chance::Worst => lowest,
            Chance::Mean => (sum / weight) as f32,
        })
    }

    /// The values of the deepest `search` of `board` that fits `budget`, or else of the first.
    fn deepen(
        &mut self,
        board: &Position,
        depths: RangeInclusive<u32>,
        budget: u64,
        mut search: impl FnMut(&mut Self, u32) -> Result<Values>,
    ) -> Result<Values> {
        let (mut values, mut last_cost) = ([None; 4], 0);
        for depth in depths {
            let before = self.nodes;
            values = search(self, depth)?;
            let cost = self.nodes - before;
            let next_cost = match depth {
                // A 2 or a 4 comes in each empty cell. Deeper down, many lines meet or are cut off.
                1 => cost * 2 * spawn_cells(board),
                2 => cost * spawn_cells(board) / 2,
                _ => cost.saturating_mul(cost) / last_cost.max(1),
            };
            if next_cost > budget {
                break;
            }
            last_cost = cost;
        }
        Ok(values)
    }
}

/// The empty cells after all legal moves together.
fn spawn_cells(board: &Position) -> u64 {
    let slides = Direction::ALL.iter().filter_map(|&way| board.slide(way));
    slides.flat_map(|slide| slide.board.empty_cells()).count() as u64
}

/// How the values after the possible new tiles make one.
#[derive(Clone, Copy)]
enum Chance {
    Worst,
    Mean,
}

/// About the positions that `depth` takes on 4x4, where each move multiplies them by `growth`.
fn budget_of_depth(depth: u32, growth: u64) -> u64 {
    growth.saturating_pow(depth).max(LEAST_BUDGET)
}
