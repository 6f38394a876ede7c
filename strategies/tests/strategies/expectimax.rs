//! Expectimax against a plain search.

use std::sync::Arc;

use pilot2048_core::{Board, Decision, Slot};
use proptest::prelude::*;

use crate::common::{
    self,
    plain::{self, Chance, ROUNDING, Scrambled},
};

fn decide(ron: &str, heuristic: Scrambled, four_chance: f64, board: &Board) -> Option<Decision> {
    let mut searcher = common::searcher_over(ron, Arc::new(heuristic), four_chance);
    common::decide(&mut *searcher, board)
}

proptest! {
    #![proptest_config(plain::seeded(300))]

    #[test]
    fn values_equal_plain_expectimax(
        board in plain::boards(),
        heuristic in plain::heuristics(),
        depth in 1..=4u32,
        four_chance in prop::sample::select(&[0.0, 0.1, 0.5, 1.0]),
    ) {
        let decision = decide(&format!("Expectimax(depth: {depth})"), heuristic, four_chance, &board);
        let expected = plain::values(&board, depth, &heuristic, Chance::Mean { four_chance });
        plain::assert_close(decision, expected);
    }

    #[test]
    fn adding_a_constant_changes_no_move(
        board in plain::boards(),
        heuristic in plain::heuristics(),
        depth in 1..=4u32,
        constant in -5000..5000i16,
    ) {
        let mut raised = heuristic;
        raised.offset += f32::from(constant);
        raised.semantics.lost += f32::from(constant);
        let ron = format!("Expectimax(depth: {depth})");
        let [before, after] = [heuristic, raised].map(|used| decide(&ron, used, 0.1, &board));
        prop_assert_eq!(before.is_some(), after.is_some());
        if let Some((before, after)) = before.zip(after) {
            let [old, new] = [before, after].map(|made| before.values[made.best as usize].unwrap());
            prop_assert!(f64::from(old - new) < ROUNDING);
        }
    }
}

#[test]
fn a_timed_search_gives_the_values_of_a_whole_depth() {
    let board = common::board("2 4 8 16/0 2 32 4/0 0 2 8/0 0 0 2");
    let values = |options: &str| {
        let mut searcher = common::searcher(&format!("Expectimax({options})"), "Entropy");
        common::decide(&mut *searcher, &board).unwrap().values
    };
    assert_eq!(values("depth: 3, time_ms: 3600000"), values("depth: 3"));
    let hurried = values("time_ms: 1");
    assert!((1..=7).any(|depth| values(&format!("depth: {depth}")) == hurried));
}

#[test]
fn the_default_depth_holds_only_without_a_time() {
    let registry = common::registry();
    let spelt_out = |ron: &str| {
        let pipeline = common::pipeline(&registry, &format!("(searcher: {ron})")).unwrap();
        pipeline.config().ron(Slot::Searcher).to_owned()
    };
    assert_eq!(spelt_out("Expectimax(depth: 3)"), "Expectimax");
    assert!(spelt_out("Expectimax(time_ms: 5)").contains("depth: None"));
}
