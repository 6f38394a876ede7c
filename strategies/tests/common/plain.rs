//! Searches written straight from their definitions, and boards and heuristics to try them on.

use std::sync::Arc;

use pilot2048_core::{Board, Decision, Direction, Heuristic, Position, Semantics, Size, Stage};
use proptest::{prelude::*, test_runner::RngSeed};

/// How the values of a board's spawns make one.
#[derive(Clone, Copy)]
pub enum Chance {
    WorstOf(&'static [u8]),
    Mean { four_chance: f64 },
}

/// The value of each move, `depth` moves deep.
pub fn values(
    board: &(impl Into<Position> + Copy),
    depth: u32,
    heuristic: &dyn Heuristic,
    chance: Chance,
) -> [Option<f64>; 4] {
    let (board, semantics): (Position, _) = ((*board).into(), heuristic.semantics());
    let evaluate = |board: &Position| match board.board() {
        Some(board) => heuristic.evaluate(&board),
        None => heuristic.for_size(board.size()).unwrap().evaluate(board),
    };
    let before_move = |board: Position| match depth {
        _ if board.is_lost() => f64::from(semantics.lost),
        1 => f64::from(evaluate(&board)),
        _ => (values(&board, depth - 1, heuristic, chance)
            .into_iter()
            .flatten())
        .fold(f64::MIN, f64::max),
    };
    Direction::ALL.map(|direction| {
        let slide = board.slide(direction)?;
        let after = slide.board;
        let spawns =
            |tile| (after.empty_cells()).map(move |cell| before_move(after.with_spawn(cell, tile)));
        let value = match chance {
            _ if depth == 1 && semantics.stage == Stage::AfterMove => evaluate(&after).into(),
            Chance::WorstOf(tiles) => {
                (tiles.iter().copied().flat_map(spawns)).fold(f64::MAX, f64::min)
            }
            Chance::Mean { four_chance } => {
                let [twos, fours] = [1, 2].map(|tile| spawns(tile).sum::<f64>());
                (twos + (fours - twos) * four_chance) / after.empty_cells().count() as f64
            }
        };
        Some(value + f64::from(slide.score * u32::from(semantics.adds_rewards)))
    })
}

/// Far more than rounding does to the values that these tests use, and far less than any fault.
pub const ROUNDING: f64 = 0.01;

pub fn assert_close(decision: Option<Decision>, expected: [Option<f64>; 4]) {
    let values = decision.map_or([None; 4], |decision| decision.values);
    for (value, expected) in values.into_iter().zip(expected) {
        assert_eq!(value.is_some(), expected.is_some());
        let error = f64::from(value.unwrap_or(0.0)) - expected.unwrap_or(0.0);
        assert!(error.abs() < ROUNDING, "{value:?} is not {expected:?}");
    }
}

/// Whole numbers from `offset` up that follow no pattern, so that no shortcut goes unnoticed.
#[derive(Clone, Copy, Debug)]
pub struct Scrambled {
    pub semantics: Semantics,
    pub kinds: u64,
    pub offset: f32,
}

impl Scrambled {
    fn value(&self, exponents: &[u8]) -> f32 {
        let mix = |hash: u64, &tile: &u8| (hash ^ u64::from(tile)).wrapping_mul(0x100_0000_01b3);
        let hash = exponents.iter().fold(7, mix);
        self.offset + ((hash >> 24) % self.kinds) as f32
    }
}

impl pilot2048_core::PositionHeuristic for Scrambled {
    fn semantics(&self) -> Semantics {
        self.semantics
    }

    fn evaluate(&self, board: &Position) -> f32 {
        self.value(board.exponents())
    }
}

impl Heuristic for Scrambled {
    fn semantics(&self) -> Semantics {
        self.semantics
    }

    fn evaluate(&self, board: &Board) -> f32 {
        self.value(board.exponents())
    }

    fn for_size(&self, _: Size) -> Option<Arc<dyn pilot2048_core::PositionHeuristic>> {
        Some(Arc::new(*self))
    }
}

/// Every kind of semantics, with values of either sign, and with many ties or few.
pub fn heuristics() -> impl Strategy<Value = Scrambled> {
    let stages = prop::sample::select(&[Stage::BeforeMove, Stage::AfterMove]);
    let kinds = prop::sample::select(&[3, 200]);
    let penalties = prop::sample::select(&[0.0, 500.0]);
    (stages, any::<bool>(), kinds, -900..900i16, penalties).prop_map(
        |(stage, adds_rewards, kinds, offset, penalty)| {
            let offset = f32::from(offset);
            let mut semantics = Semantics::new(stage, offset - penalty);
            semantics.adds_rewards = adds_rewards;
            Scrambled {
                semantics,
                kinds,
                offset,
            }
        },
    )
}

/// Crowded boards, many of them close to lost.
pub fn boards() -> impl Strategy<Value = Board> {
    prop::array::uniform16(prop_oneof![1 => Just(0), 7 => 1..9u8])
        .prop_map(|cells| Board::from_exponents(cells).unwrap())
}

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(2048),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}
