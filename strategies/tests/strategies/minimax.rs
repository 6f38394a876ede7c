//! Minimax and Entropy against reference values and a plain search.

use std::sync::Arc;

use crate::common::{
    self,
    plain::{self, Chance},
};
use pilot2048_core::Direction;
use proptest::{prelude::*, strategy::ValueTree};

#[test]
fn values_match_the_reference() {
    let entropy = common::heuristic("Entropy");
    let rows: Vec<&str> = include_str!("../data/minimax.tsv")
        .lines()
        .skip(1)
        .collect();
    assert_eq!(rows.len(), 480);
    for row in rows {
        let fields: Vec<&str> = row.split('\t').collect();
        let board = common::board(fields[0]);
        let ron = format!("Minimax(spawns: {}, depth: {})", fields[1], fields[2]);
        let decision = common::decide(&mut *common::searcher(&ron, "Entropy"), &board);
        let values = decision.map_or([None; 4], |decision| decision.values);
        let found = [Some(entropy.evaluate(&board))].into_iter().chain(values);
        for (found, &expected) in found.zip(&fields[3..]) {
            let matches = match (found, expected) {
                (None, _) | (_, "illegal") => found.is_none() && expected == "illegal",
                (Some(found), "lost") => found <= entropy.semantics().lost,
                (Some(found), _) => (found - expected.parse::<f32>().unwrap()).abs() < 1e-4,
            };
            assert!(matches, "{found:?} is not {expected} in {row}");
        }
    }
}

#[test]
fn entropy_counts_the_largest_tiles_like_any_other() {
    let entropy = common::heuristic("Entropy");
    let value = |text| entropy.evaluate(&common::board(text));
    let small = value("2 2 2 4/8 0 0 0/0 0 0 0/0 0 0 0");
    assert_eq!(value("65536 65536 65536 4/8 0 0 0/0 0 0 0/0 0 0 0"), small);
    assert_eq!(value("2 2 2 131072/65536 0 0 0/0 0 0 0/0 0 0 0"), small);
    assert_eq!(value("2 2 2 2/2 2 2 2/2 2 2 2/2 2 2 2"), -16.0);
    assert_eq!(value("2 4 2 4/4 2 4 2/2 4 2 4/4 2 4 2"), -1000.0);
}

proptest! {
    #![proptest_config(plain::seeded(400))]

    #[test]
    fn alpha_beta_equals_plain_minimax(
        board in plain::boards(),
        heuristic in plain::heuristics(),
        depth in 1..=4u32,
        only_twos: bool,
    ) {
        let (spawns, tiles): (_, &[u8]) =
            if only_twos { ("Twos", &[1]) } else { ("TwosAndFours", &[1, 2]) };
        let ron = format!("Minimax(depth: {depth}, spawns: {spawns})");
        let mut searcher = common::searcher_over(&ron, Arc::new(heuristic), 0.1);
        let values = common::decide(&mut *searcher, &board).map_or([None; 4], |found| found.values);
        let expected = plain::values(&board, depth, &heuristic, Chance::WorstOf(tiles));
        prop_assert_eq!(values.map(|value| value.map(f64::from)), expected);
    }

    #[test]
    fn letting_one_board_stand_for_its_tiles_changes_no_value(board in plain::boards(), depth in 1..=3u32) {
        let mut searcher = common::searcher(&format!("Minimax(depth: {depth})"), "Entropy");
        let values = common::decide(&mut *searcher, &board).map_or([None; 4], |found| found.values);
        let entropy = common::heuristic("Entropy");
        let expected = plain::values(&board, depth, &*entropy, Chance::WorstOf(&[1, 2]));
        prop_assert_eq!(values.map(|value| value.map(f64::from)), expected);
    }
}

#[test]
fn the_average_case_decides_among_equal_moves_and_among_losing_ones() {
    let entropy = common::heuristic("Entropy");
    let mut runner = proptest::test_runner::TestRunner::new(plain::seeded(0));
    let (mut ties, mut all_lose) = (0, 0);
    for four_chance in [0.0, 0.1, 1.0].into_iter().cycle().take(600) {
        let board = plain::boards().new_tree(&mut runner).unwrap().current();
        let mut searcher = common::searcher_over("Minimax(depth: 3)", entropy.clone(), four_chance);
        let Some(decision) = common::decide(&mut *searcher, &board) else {
            continue;
        };
        let highest = decision.values[decision.best as usize];
        assert!(decision.values.iter().all(|&value| value <= highest));
        let mut tied = Direction::ALL.map(|direction| direction as usize).to_vec();
        tied.retain(|&at| decision.values[at] == highest);
        if tied.len() > 1 {
            let loses = highest == Some(entropy.semantics().lost);
            let depth = if loses { 4 } else { 3 };
            let means = plain::values(&board, depth, &*entropy, Chance::Mean { four_chance });
            let chosen = means[decision.best as usize].unwrap();
            assert!(
                tied.iter().all(|&at| means[at].unwrap() < chosen + 1e-3),
                "{board}"
            );
            *(if loses { &mut all_lose } else { &mut ties }) += 1;
        }
    }
    assert!(ties > 50 && all_lose > 10, "{ties} and {all_lose}");
}
