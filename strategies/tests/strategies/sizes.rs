//! The searchers on other sizes than 4x4. Sizes that are solved leave a file, so `Learned` is tried
//! on those in the product's tests.

use std::sync::Arc;

use pilot2048_core::{ErrorKind, Game, Limits, Position, Searcher, Size, ValueKind};
use pilot2048_strategies::train::train_n_tuple;
use proptest::prelude::*;

use crate::common::{
    self,
    plain::{self, Chance},
};

/// Crowded enough for a search of three moves to fit its budget.
fn boards() -> impl Strategy<Value = Position> {
    let sizes = prop::sample::select(&["2x2", "3x2", "3x3", "2x5", "4x3"]);
    let cells = prop::array::uniform12(prop_oneof![1 => Just(0), 9 => 1..9u8]);
    (sizes, cells).prop_filter_map("no game has such tiles", |(size, cells)| {
        let size: Size = size.parse().unwrap();
        let cells = cells.map(|tile| tile % size.max_exponent());
        Position::from_exponents(size, &cells[..size.cells()]).ok()
    })
}

fn play(searcher: &mut dyn Searcher, size: Size, number: u64, moves: u64) -> (Game, u64) {
    let (mut game, mut most_nodes) = (Game::new(size, 1, number, Game::FOUR_CHANCE), 0);
    while game.moves() < moves
        && let Some(decision) = common::decide(searcher, game.board())
    {
        assert!(game.play(decision.best), "{}", game.board());
        most_nodes = most_nodes.max(decision.nodes);
    }
    (game, most_nodes)
}

proptest! {
    #![proptest_config(plain::seeded(300))]

    #[test]
    fn values_are_those_of_the_definitions(
        board in boards(), heuristic in plain::heuristics(), depth in 1..=2u32,
    ) {
        let depth = depth + u32::from(board.size().cells() <= 6);
        for (ron, chance) in [
            (format!("Minimax(depth: {depth})"), Chance::WorstOf(&[1, 2])),
            (format!("Minimax(depth: {depth}, spawns: Twos)"), Chance::WorstOf(&[1])),
            (format!("Expectimax(depth: {depth})"), Chance::Mean { four_chance: 0.3 }),
        ] {
            let mut searcher = common::searcher_over(&ron, Arc::new(heuristic), 0.3);
            let expected = plain::values(&board, depth, &heuristic, chance);
            plain::assert_close(common::decide(&mut *searcher, &board), expected);
        }
    }

    #[test]
    fn one_spawn_stands_for_all_where_places_do_not_count(board in boards()) {
        let (entropy, chance) = (common::heuristic("Entropy"), Chance::Mean { four_chance: 0.1 });
        let mut searcher = common::searcher("Expectimax(depth: 2)", "Entropy");
        let expected = plain::values(&board, 2, &*entropy, chance);
        plain::assert_close(common::decide(&mut *searcher, &board), expected);
    }

    #[test]
    fn entropy_is_the_same_on_every_size(board in plain::boards()) {
        let (entropy, size) = (common::heuristic("Entropy"), "5x5".parse().unwrap());
        let cells = [&board.exponents()[..], &[0; 9]].concat();
        let padded = Position::from_exponents(size, &cells).unwrap();
        let value = entropy.for_size(size).unwrap().evaluate(&padded);
        prop_assert!(board.is_lost() || (value - entropy.evaluate(&board)).abs() < 1e-5);
    }
}

#[test]
fn every_size_is_played_with_a_bounded_effort() {
    for name in ["Minimax", "Expectimax", "Random"] {
        let mut searcher = common::searcher(name, "Entropy");
        for size in Size::all().filter(|&size| size != Size::STANDARD) {
            let (game, most_nodes) = play(&mut *searcher, size, 0, 3);
            assert_eq!(game.moves(), 3);
            assert!(most_nodes < 200_000, "{name} on {size}: {most_nodes}");
        }
    }
}

#[test]
fn a_heuristic_for_4x4_alone_is_refused_by_name_and_still_works_there() {
    let (registry, limits) = (common::registry(), Limits::default());
    for searcher in ["Minimax", "Expectimax(nodes: 9)"] {
        let ron = format!("(searcher: {searcher}, heuristic: Block)");
        let pipeline = common::pipeline(&registry, &ron).unwrap();
        let refused = pipeline.searcher_for("3x4".parse().unwrap(), &limits);
        let error = refused.err().unwrap();
        assert_eq!(error.kind(), ErrorKind::Config);
        assert!(error.to_string().contains("`Block` cannot value a 3x4"));
        pipeline.searcher_for(Size::STANDARD, &limits).unwrap();
    }
}

#[test]
fn a_move_that_loses_is_marked() {
    let cells = [3, 4, 5, 6, 7, 0, 8, 9, 3, 4];
    let board = Position::from_exponents("2x5".parse().unwrap(), &cells).unwrap();
    for (name, kind) in [
        ("Minimax", ValueKind::WorstCaseLoss),
        ("Expectimax", ValueKind::Loss),
    ] {
        let decision = common::decide(&mut *common::searcher(name, "Entropy"), &board).unwrap();
        assert_eq!(decision.kinds[decision.best as usize], kind);
    }
}

#[test]
fn the_preset_fast_plays_well_on_larger_boards() {
    // 600 moves bring tiles that add up to about 1,300. Random play gets nowhere near.
    for size in ["2x8", "3x4", "4x3", "5x3", "5x5", "7x6"] {
        let mut fast = common::preset("fast");
        let mut games = (0..2).map(|number| play(&mut *fast, size.parse().unwrap(), number, 600).0);
        assert!(games.any(|game| game.board().max_tile() == 1024), "{size}");
    }
}

#[test]
fn learned_values_a_board_and_its_images_alike_whatever_its_tiles() {
    let learned = common::heuristic("Learned");
    let value = |rows: &[Vec<u32>]| {
        let board = Position::try_from(rows.to_vec()).unwrap();
        learned.for_size(board.size()).unwrap().evaluate(&board)
    };
    for board in [
        "0 0 2 0/4 8 16 2/256 128 32 4",
        "8192 4096 64 0/2 16 8 0/4 2 0 0",
        "0 2 0 0 0/4 8 16 2 0/65536 128 32 4 4/2 2 0 0 64",
    ] {
        let mut rows = board.parse::<Position>().unwrap().rows();
        let expected = value(&rows);
        for _ in 0..4 {
            let column = |at| Vec::from_iter(rows.iter().map(|row: &Vec<u32>| row[at]));
            let transposed = Vec::from_iter((0..rows[0].len()).map(column));
            rows = Vec::from_iter(transposed.iter().rev().cloned());
            for image in [&transposed, &rows] {
                assert!((value(image) / expected - 1.0).abs() < 1e-5, "{image:?}");
            }
        }
    }
}

#[test]
fn the_3x4_trainer_learns_and_repeats_itself() {
    let mut scores = Vec::new();
    let weights = train_n_tuple(1, 150_000, |score| scores.push(score));
    assert!(scores.last() > Some(&(1.5 * scores[0])), "{scores:?}");
    assert!(weights == train_n_tuple(1, 150_000, drop));
}
