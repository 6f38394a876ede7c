//! The baseline: any legal move.

use pilot2048_core::{
    Decision, Direction, Limits, NoOptions, Position, Registry, Result, Searcher, ValueKind,
};
use rand_pcg::{
    Pcg32,
    rand_core::{Rng, SeedableRng},
};

pub fn register(registry: &mut Registry) {
    registry.searchers.add(
        "Random",
        "Any legal move, each as likely as the next. It uses no heuristic.",
        |_: NoOptions, _| Ok(Box::new(Random(Pcg32::seed_from_u64(0)))),
    );
}

struct Random(Pcg32);

impl Searcher for Random {
    fn search(&mut self, board: &Position, _: &Limits) -> Result<Option<Decision>> {
        let mut values = [None; 4];
        let mut legal = Vec::with_capacity(4);
        for direction in Direction::ALL
            .into_iter()
            .filter(|&way| board.slide(way).is_some())
        {
            values[direction as usize] = Some(0.0);
            legal.push(direction);
        }
        let chosen = (u64::from(self.0.next_u32()) * legal.len() as u64) >> 32;
        Ok(legal.get(chosen as usize).map(|&best| {
            let mut decision = Decision::new(best, values);
            decision.kinds = [ValueKind::Estimate; 4];
            decision
        }))
    }

    fn start_game(&mut self, seed: u64) {
        self.0 = Pcg32::seed_from_u64(seed);
    }
}
