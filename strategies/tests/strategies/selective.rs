//! Expectimax with a budget of nodes, and the heuristic that is made for it.

use std::{num::NonZeroUsize, sync::Arc};

use crate::common::{
    self,
    plain::{self, Chance},
};
use pilot2048_core::{Board, Game, Heuristic, Limits, Semantics, Stage};
use proptest::prelude::*;

const LATE_BOARD: &str = "8192 4096 256 4/1024 512 32 2/8 4 0 0/2 0 0 0";

#[test]
fn large_twins_are_merged_though_the_way_looks_ruinous() {
    let mut searcher = common::searcher("Expectimax(nodes: 4000, margin: 0.01)", "Block");
    let parted = common::board("16384 4096 512 8/4096 128 32 0/8 4 2 0/2 0 0 0");
    let mut game = Game::from_board(parted, 1, 0, 0.1);
    for _ in 0..20 {
        let decision = common::decide(&mut *searcher, game.board());
        game.play(decision.unwrap().best);
    }
    assert!(game.board().exponents().contains(&13), "{}", game.board());
}

#[test]
fn threads_change_no_decision() {
    let board = common::board(LATE_BOARD);
    for (ron, heuristic) in [
        ("Expectimax(depth: 6)", "Block"),
        ("Expectimax(depth: 5)", "Entropy"),
        ("Expectimax(nodes: 1000000, margin: 0.2)", "Block"),
    ] {
        let mut searcher = common::searcher(ron, heuristic);
        let alone = common::decide(&mut *searcher, &board);
        for threads in [2, 5] {
            let mut limits = Limits::default();
            limits.threads = NonZeroUsize::new(threads);
            assert_eq!(searcher.search(&board.into(), &limits).unwrap(), alone);
        }
    }
}

#[test]
fn a_mirrored_board_gets_the_mirrored_values() {
    let mut searcher = common::searcher("Expectimax(nodes: 3000, margin: 0.2)", "Block");
    let mut values = |text| {
        common::decide(&mut *searcher, &common::board(text))
            .unwrap()
            .values
    };
    let [up, down, left, right] = values(LATE_BOARD);
    let turned = values("0 0 0 2/0 0 4 8/2 32 512 1024/4 256 4096 8192");
    assert_eq!(turned, [down, up, right, left]);
}

#[test]
fn the_largest_tiles_are_merged_like_any_others() {
    for (start, largest) in [
        ("32768 16384 8192 8192/2 4 8 2/0 0 0 0/0 0 0 0", 65536),
        ("65536 32768 16384 16384/2 4 8 2/0 0 0 0/0 0 0 0", 131_072),
    ] {
        let mut searcher = common::searcher("Expectimax(nodes: 3000, margin: 0.2)", "Block");
        let mut game = Game::from_board(common::board(start), 1, 0, 0.1);
        for _ in 0..300 {
            assert!(game.play(common::decide(&mut *searcher, game.board()).unwrap().best));
        }
        assert_eq!(game.board().max_tile(), largest);
    }
}

/// Values a board by what its tiles are, so that turning it changes nothing.
struct Symmetric(plain::Scrambled);

impl Heuristic for Symmetric {
    fn semantics(&self) -> Semantics {
        self.0.semantics
    }

    fn evaluate(&self, board: &Board) -> f32 {
        let mut tiles = *board.exponents();
        tiles.sort_unstable();
        self.0.evaluate(&Board::from_exponents_unchecked(tiles))
    }
}

proptest! {
    #![proptest_config(plain::seeded(200))]

    /// With only 2s, a depth in tile sum is a depth in moves; with only 4s, it is twice that.
    #[test]
    fn with_one_kind_of_spawn_and_no_margin_it_is_exact(
        board in plain::boards(),
        heuristic in plain::heuristics(),
        depth in 1..=3u32,
        only_fours: bool,
    ) {
        let four_chance = f64::from(u8::from(only_fours));
        let layers = if only_fours { 2 * depth - 1 } else { depth };
        let ron = format!("Expectimax(depth: {layers}, nodes: 10000000)");
        let mut searcher = common::searcher_over(&ron, Arc::new(Symmetric(heuristic)), four_chance);
        let expected = plain::values(&board, depth, &Symmetric(heuristic), Chance::Mean { four_chance });
        plain::assert_close(common::decide(&mut *searcher, &board), expected);
    }
}

#[test]
fn block_gives_the_same_live_values_singly_and_in_batches() {
    let extreme = "Block(size_growth: (1e6, 1e6, 1e6, 1e6), rises: (1e6, 0, 1e6, 0), lost: 1)";
    let heuristics = ["Block", extreme].map(common::heuristic);
    let any_tiles = prop::array::uniform16(0..=17u8).prop_map(Board::from_exponents_unchecked);
    let boards = prop::collection::vec(prop_oneof![any_tiles, plain::boards()], 0..100);
    proptest!(plain::seeded(100), |(boards in boards)| {
        for block in &heuristics {
            prop_assert_eq!(block.semantics().stage, Stage::AfterMove);
            let mut values = vec![f32::NAN; boards.len()];
            block.evaluate_batch(&boards, &mut values).unwrap();
            for (board, value) in boards.iter().zip(values) {
                prop_assert_eq!(value.to_bits(), block.evaluate(board).to_bits());
                prop_assert!(value.is_finite() && value >= block.semantics().lost);
            }
        }
    });
}
