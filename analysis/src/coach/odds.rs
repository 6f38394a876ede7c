//! The odds of each move if the engine plays on.

use pilot2048_core::{Direction, Limits, Pipeline, Position, Result, Searcher, Size};
use pilot2048_strategies::{
    Solver, Symmetric,
    odds::{OddsEstimator, Purpose, Scope},
};

use super::{Grade, MoveOdds, target};

/// Exact odds that differ by less than this share differ only by rounding.
const ROUNDING: f64 = 1e-6;

impl MoveOdds {
    /// The move with the highest odds, and those.
    fn highest(&self) -> Option<(Direction, f64)> {
        let known = Direction::ALL
            .into_iter()
            .filter_map(|way| Some((way, self.of(way)?)));
        known.max_by(|one, other| one.1.total_cmp(&other.1))
    }

    /// The move with the highest exact odds, unless the searcher's move has them too.
    fn surpassing(&self, searched: Direction) -> Option<Direction> {
        let (highest, most) = self.highest()?;
        (self.of(searched)? < most * (1.0 - ROUNDING)).then_some(highest)
    }

    /// The move with the highest odds, if they show the searcher's move to be worse beyond their own
    /// error.
    fn overruling(&self, searched: Direction) -> Option<Direction> {
        let (highest, most) = self.highest()?;
        let its = self.of(searched)?;
        (Grade::of_fall(most, its) >= Grade::Mistake || its == 0.0 && most > 0.0).then_some(highest)
    }

    /// A deep search orders close moves better than playouts do, so none is shown above its choice.
    fn cap_at(&mut self, searched: Direction) {
        let Some(its) = self.of(searched) else { return };
        // A move that makes the target is no estimate.
        for odds in self.odds.iter_mut().flatten().filter(|odds| **odds < 1.0) {
            *odds = odds.min(its);
        }
    }
}

/// Works out odds on one thread.
pub struct OddsSource {
    estimator: Option<OddsEstimator>,
    solver: Solver,
    four_chance: f64,
    /// Whether the searcher weighs risks, as the player of the odds does.
    searches_by_risk: bool,
}

impl OddsSource {
    pub fn new(pipeline: &Pipeline) -> Result<Self> {
        let four_chance = pipeline.config().four_chance();
        Ok(Self {
            estimator: OddsEstimator::new(four_chance),
            solver: Solver::new(pipeline),
            four_chance,
            searches_by_risk: pipeline.heuristic()?.semantics().values_are_risks,
        })
    }

    /// The odds depend on the searcher's move, so that must not change when the board is turned.
    pub fn adapt(&self, searcher: Box<dyn Searcher>) -> Box<dyn Searcher> {
        match self.searches_by_risk {
            true => Box::new(Symmetric(searcher)),
            false => searcher,
        }
    }

    /// `searched` is the searcher's move, and `None` if no move is left.
    pub fn move_odds(
        &mut self,
        board: &Position,
        wanted: Option<u32>,
        searched: Option<Direction>,
        scope: Scope,
        purpose: Purpose,
        limits: &Limits,
    ) -> Result<MoveOdds> {
        let mut answer = MoveOdds {
            target: wanted.or_else(|| target(board, None)),
            best: searched,
            ..MoveOdds::default()
        };
        let Some(searched) = searched else {
            return Ok(answer);
        };
        let (size, largest) = (board.size(), 1 << board.size().max_exponent());
        let possible = answer.target.filter(|&target| target <= largest);
        if let Some(target) = possible
            && let Some(exact) = self.solver.chances(board, target, limits)?
        {
            answer.odds = exact;
            answer.best = answer.surpassing(searched).or(answer.best);
            return Ok(answer);
        }
        let cause = match (possible, &mut self.estimator, &board.board()) {
            (None, ..) if size == Size::STANDARD => format!("no tile above {largest} can be made"),
            (None, ..) => format!("no tile above {largest} can be made on a {size} board"),
            (_, _, None) if size.cells() <= Solver::MAX_CELLS => format!(
                "solving {size} needs the installed program; here the best move comes from a search"
            ),
            (_, _, None) => format!(
                "they are known only for 4x4 and for boards of up to nine cells, and this one is {size}"
            ),
            (_, None, _) => format!(
                "they are measured only for a four_chance of 0.1 and of 0, and the config has {}",
                self.four_chance
            ),
            (_, _, Some(board)) if !OddsEstimator::knows(board) => {
                "they have not been measured for boards with this many large tiles".to_owned()
            }
            (Some(target), Some(estimator), Some(board)) => {
                answer.odds = estimator.odds(board, target, searched, scope, purpose, limits)?;
                match answer.overruling(searched) {
                    Some(better) => answer.best = Some(better),
                    None if self.searches_by_risk => answer.cap_at(searched),
                    None => {}
                }
                return Ok(answer);
            }
        };
        answer.no_odds_reason = Some(format!("There are no odds, because {cause}."));
        Ok(answer)
    }
}
