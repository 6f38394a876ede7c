//! A program that adds its own searcher to the registry and reuses the whole command line.
//!
//! ```sh
//! cargo run --example own_searcher -- bench --searcher Greedy --vs Random
//! ```

use std::process::ExitCode;

use pilot2048::pilot2048_core::{
    Decision, Direction, Limits, NoOptions, Position, Result, Searcher,
};

/// Makes the move that scores most at once.
struct Greedy;

impl Searcher for Greedy {
    // A search that takes longer must call `limits.check()?` about once a millisecond.
    fn search(&mut self, board: &Position, _limits: &Limits) -> Result<Option<Decision>> {
        let scores = Direction::ALL.map(|direction| Some(board.slide(direction)?.score));
        let legal = Direction::ALL
            .into_iter()
            .filter(|&it| scores[it as usize].is_some());
        let best = legal.max_by_key(|&it| scores[it as usize]);
        let values = scores.map(|score| Some(score? as f32));
        Ok(best.map(|best| Decision::new(best, values)))
    }
}

fn main() -> ExitCode {
    let mut registry = pilot2048::registry();
    let about = "Makes the move that scores most at once.";
    // To value boards, ask the second argument for the config's heuristic: `context.heuristic()?`.
    registry
        .searchers
        .add("Greedy", about, |_: NoOptions, _| Ok(Box::new(Greedy)));
    pilot2048::run(&registry)
}

#[test]
fn it_passes_the_conformance_check() {
    pilot2048::pilot2048_core::conformance::check_searcher(&mut Greedy).unwrap();
}
