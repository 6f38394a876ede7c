//! `Learned`, the presets that use it, and its trainer.

use pilot2048_core::{Board, Game, Searcher};
use pilot2048_strategies::train::{Plan, Trainer};

use crate::common;

/// How many of `games` from `start` make the tile `target`.
fn passes(searcher: &mut dyn Searcher, start: &str, target: u32, games: u64) -> usize {
    let passes = |&number: &u64| {
        let mut game = Game::from_board(common::board(start), 1, number, Game::FOUR_CHANCE);
        while game.board().max_tile() < target
            && let Some(decision) = common::decide(searcher, game.board())
        {
            assert!(game.play(decision.best));
        }
        game.board().max_tile() == target
    };
    (0..games).filter(passes).count()
}

#[test]
fn the_presets_make_8192() {
    for name in ["fast", "strong"] {
        let opening = "2 0 0 0/0 0 0 0/0 0 2 0/0 0 0 0";
        assert_eq!(passes(&mut *common::preset(name), opening, 8192, 2), 2);
    }
}

#[test]
fn most_games_from_a_snake_make_32768() {
    let snake = "16384 8192 4096 2048/1024 512 256 2/2 4 2 0/0 0 0 0";
    // Three standard errors below what the formation allows with its walls held still.
    assert!(passes(&mut *common::preset("fast"), snake, 32768, 40) >= 22);
}

#[test]
fn the_one_way_out_of_a_desperate_board_is_not_pruned() {
    let board = "2 4 8 2/8 16 128 4/16 32 64 16/8 4 8 8";
    // It takes four exact moves, and only a 4 at the wrong time spoils it.
    assert!(passes(&mut *common::preset("fast"), board, 256, 40) >= 30);
}

#[test]
fn the_nodes_go_where_the_risk_is() {
    let mut searcher = common::preset("strong");
    let mut most_nodes = |start: &str| {
        let mut game = Game::from_board(common::board(start), 1, 0, Game::FOUR_CHANCE);
        let nodes = |_| {
            let decision = common::decide(&mut *searcher, game.board())?;
            game.play(decision.best).then_some(decision.nodes)
        };
        (0..20).map_while(nodes).max().unwrap()
    };
    let safe = most_nodes("1024 128 4 0/8 2 0 0/0 0 0 0/0 0 0 0");
    let risky = most_nodes("16384 8192 1024 256/4096 2048 512 128/8 4 2 0/2 0 0 0");
    assert!(risky > 10 * safe, "{risky} {safe}");
}

#[test]
fn another_kind_of_heuristic_gets_the_margin_instead_of_the_ratio() {
    let board: Board = common::board("512 256 64 4/128 32 8 2/4 2 0 0/2 0 0 0");
    let decide = |ron| common::decide(&mut *common::searcher(ron, "Block"), &board);
    assert_eq!(
        decide("Expectimax(nodes: 3000, margin: 0.1, risk_ratio: 2)"),
        decide("Expectimax(nodes: 3000, margin: 0.1)")
    );
}

#[test]
fn training_lessens_the_error_and_repeats_on_any_number_of_threads() {
    let train = |threads, rounds, earlier: Option<&[u8]>| {
        let plan = Plan {
            seed: 1,
            rounds,
            learning_rates: [1.0, 0.5],
            sums: 32_256..32_768,
            teacher: None,
        };
        let mut trainer = Trainer::new(plan, earlier).unwrap();
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads);
        let rounds = || Vec::from_iter(std::iter::from_fn(|| trainer.train()));
        (
            pool.build().unwrap().install(rounds),
            trainer.weights(50_000),
        )
    };
    let (errors, weights) = train(2, 8, None);
    assert!(errors[7] < 0.8 * errors[1], "{errors:?}");
    assert!(train(1, 2, Some(&weights)) == train(3, 2, Some(&weights)));
}
