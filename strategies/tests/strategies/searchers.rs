//! What every searcher promises.

use std::{
    sync::{Arc, atomic::AtomicBool},
    time::Instant,
};

use pilot2048_core::{
    Board, Decision, Direction, Error, ErrorKind, Game, Heuristic, Limits, Result, Semantics, Size,
    Stage, conformance,
};

use crate::common;

const SEARCHERS: &[&str] = &[
    "Minimax(depth: 1)",
    "Minimax(depth: 3)",
    "Expectimax(depth: 1)",
    "Expectimax(depth: 3)",
    "Expectimax(nodes: 1)",
    "Expectimax(nodes: 2000, margin: 0.0)",
    "Expectimax(nodes: 2000, risk_ratio: 2)",
];
const DEEP_SEARCHERS: &[&str] = &[
    "Minimax(depth: 12)",
    "Expectimax(depth: 16)",
    "Expectimax(nodes: 10000000)",
    "Expectimax(time_ms: 60000)",
];
const HEURISTICS: &[&str] = &["Entropy", "Block", "Learned"];
const OPEN_BOARD: &str = "2 0 0 0/0 8 0 0/0 0 32 0/4 0 0 2";

fn pairings() -> impl Iterator<Item = (&'static str, &'static str)> {
    (SEARCHERS.iter()).flat_map(|&searcher| HEURISTICS.iter().map(move |&name| (searcher, name)))
}

#[test]
fn every_pairing_passes_the_conformance_check() {
    for (searcher, heuristic) in pairings() {
        let report = conformance::check_searcher(&mut *common::searcher(searcher, heuristic));
        report.unwrap();
    }
}

#[test]
fn a_decision_depends_only_on_the_board() {
    for (searcher, heuristic) in pairings() {
        let mut veteran = common::searcher(searcher, heuristic);
        let mut game = Game::new(Size::STANDARD, 1, 0, 0.1);
        while game.moves() < 300
            && let Some(decision) = common::decide(&mut *veteran, game.board())
        {
            if game.moves().is_multiple_of(20) {
                let mut novice = common::searcher(searcher, heuristic);
                assert_eq!(common::decide(&mut *novice, game.board()), Some(decision));
            }
            assert!(game.play(decision.best));
        }
    }
}

#[test]
fn limits_interrupt_a_search_and_leave_the_searcher_usable() {
    let (mut stopped, mut late) = (Limits::default(), Limits::default());
    stopped.stop = Some(Arc::new(AtomicBool::new(true)));
    late.give_up_at = Some(Instant::now() + std::time::Duration::from_millis(2));
    for name in DEEP_SEARCHERS {
        let mut searcher = common::searcher(name, "Entropy");
        for limits in [&late, &stopped] {
            let error = (searcher.search(&common::board(OPEN_BOARD).into(), limits)).unwrap_err();
            assert_eq!(error.kind(), ErrorKind::Interrupted);
        }
        let doomed =
            common::board("8 16 32 64/64 128 256 512/512 1024 2048 4096/4096 8192 16384 0");
        let expected = common::decide(&mut *common::searcher(name, "Entropy"), &doomed);
        assert_eq!(common::decide(&mut *searcher, &doomed), expected);
    }
}

#[test]
fn options_that_are_out_of_range_or_do_not_go_together_are_refused() {
    let registry = common::registry();
    for (slot, reason) in [
        ("searcher: Minimax(depth: 0)", "from 1 to 12"),
        ("searcher: Minimax(depth: 13)", "from 1 to 12"),
        ("searcher: Expectimax(depth: 0)", "from 1 to 16"),
        ("searcher: Expectimax(time_ms: 0)", "from 1 to 3600000"),
        ("searcher: Expectimax(dept: 2)", "`depth`"),
        ("searcher: Expectimax(margin: 0.5)", "needs `nodes`"),
        ("searcher: Expectimax(nodes: 9, time_ms: 9)", "not both"),
        ("searcher: Expectimax(nodes: 9, margin: NaN)", "from 0 to 1"),
        ("searcher: Expectimax(risk_ratio: 2)", "needs `nodes`"),
        (
            "searcher: Expectimax(nodes: 9, risk_ratio: NaN)",
            "from 1 to 1000",
        ),
        ("heuristic: Block(gap: -1)", "from 0 to 1000000"),
    ] {
        let refusal = common::pipeline(&registry, &format!("({slot})")).err();
        let error = refusal.unwrap().to_string();
        assert!(error.contains(reason), "{error}");
    }
}

struct Failing(Stage);

impl Heuristic for Failing {
    fn semantics(&self) -> Semantics {
        Semantics::new(self.0, 0.0)
    }

    fn evaluate(&self, _: &Board) -> f32 {
        panic!("searchers must call the batch method")
    }

    fn evaluate_batch(&self, _: &[Board], _: &mut [f32]) -> Result<()> {
        Err(Error::failed("not a number"))
    }
}

#[test]
fn a_heuristics_error_is_passed_on() {
    for name in SEARCHERS {
        for stage in [Stage::BeforeMove, Stage::AfterMove] {
            let mut searcher = common::searcher_over(name, Arc::new(Failing(stage)), 0.1);
            let result = searcher.search(&common::board(OPEN_BOARD).into(), &Limits::default());
            assert_eq!(result.unwrap_err().to_string(), "not a number");
        }
    }
}

#[test]
fn random_repeats_by_seed_and_gives_each_legal_move_its_share() {
    let board = common::board("2 4 0 0/0 0 0 0/0 0 0 0/0 0 0 0");
    let mut searcher = common::searcher("Random", "Entropy");
    let mut moves = |seed| {
        searcher.start_game(seed);
        let decisions = (0..2000).map(|_| common::decide(&mut *searcher, &board).unwrap());
        let check =
            |decision: &Decision| assert_eq!(decision.values, [None, Some(0.0), None, Some(0.0)]);
        decisions
            .inspect(check)
            .map(|decision| decision.best)
            .collect::<Vec<_>>()
    };
    let (first, other, again) = (moves(1), moves(2), moves(1));
    assert!(first == again && first != other);
    for direction in [Direction::Down, Direction::Right] {
        let count = first.iter().filter(|&&made| made == direction).count();
        assert!((920..1080).contains(&count), "{count}");
    }
    assert_eq!(common::decide(&mut *searcher, &Board::default()), None);
}
