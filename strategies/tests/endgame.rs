//! The tables' life, from missing to built to damaged, as `Endgame` sees it.
//!
//! It is one test, since the data folder and the one warning belong to the whole process.
#![allow(unsafe_code)]

mod common;

use std::{
    fs,
    path::Path,
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, Ordering},
    },
};

use pilot2048_core::{Board, Direction, ErrorKind, Game, Limits};
use pilot2048_strategies::tables::{self, Fault};

const INNER: &str = "Expectimax(depth: 2)";
/// Not the usual one, which must not be built in anywhere.
const FOUR_CHANCE: f64 = 0.11;
const IN_FORMATION: &str = "131072 65536 512 4/1024 256 32 2/8 4 2 0/2 0 0 2";

struct Warnings(Mutex<Vec<String>>);

static WARNINGS: Warnings = Warnings(Mutex::new(Vec::new()));

impl log::Log for Warnings {
    fn enabled(&self, _: &log::Metadata) -> bool {
        true
    }

    fn log(&self, record: &log::Record) {
        self.0.lock().unwrap().push(record.args().to_string());
    }

    fn flush(&self) {}
}

fn endgame() -> Box<dyn pilot2048_core::Searcher> {
    over_block(&format!("Endgame(searcher: {INNER})"))
}

fn over_block(searcher: &str) -> Box<dyn pilot2048_core::Searcher> {
    common::searcher_over(searcher, common::heuristic("Block"), FOUR_CHANCE)
}

#[test]
fn play_goes_on_whatever_state_the_tables_are_in() {
    let folder = tempfile::tempdir().unwrap();
    // SAFETY: this is the only test in this process, and it has started no thread yet.
    unsafe { std::env::set_var("PILOT2048_DATA_DIR", folder.path()) };
    log::set_logger(&WARNINGS).unwrap();
    log::set_max_level(log::LevelFilter::Warn);

    the_inner_searcher_answers();
    let first = build_the_first_table(folder.path());
    the_table_answers_in_every_corner();
    the_table_doubles_the_sixth_wall();

    let mut bytes = fs::read(&first.path).unwrap();
    bytes[10_000..].fill(7);
    fs::remove_file(&first.path).unwrap();
    fs::write(&first.path, bytes).unwrap();
    assert_eq!(
        tables::status(folder.path(), FOUR_CHANCE)[0].fault,
        Some(Fault::Damaged)
    );
    the_inner_searcher_answers();

    let warnings = WARNINGS.0.lock().unwrap();
    assert!(matches!(&warnings[..], [only] if only.contains("`pilot2048 tables build`")));
}

fn the_inner_searcher_answers() {
    let board = common::board(IN_FORMATION);
    let expected = common::decide(&mut *over_block(INNER), &board);
    let mut searcher = endgame();
    assert_eq!(common::decide(&mut *searcher, &board), expected);
    assert!(!searcher.loaded().concat().contains("walls"));
}

/// Interrupts a build in its second table, over an old file that must stay as it is.
fn build_the_first_table(folder: &Path) -> tables::Status {
    let before = tables::status(folder, FOUR_CHANCE);
    assert!(
        before
            .iter()
            .all(|table| table.fault == Some(Fault::Missing))
    );
    fs::write(&before[1].path, "old").unwrap();

    let stop = Arc::new(AtomicBool::new(false));
    let mut limits = Limits::default();
    limits.stop = Some(stop.clone());
    let result = tables::build(
        tables::TableChoice::Basic,
        folder,
        FOUR_CHANCE,
        &limits,
        |progress| {
            assert!(progress.done < progress.total);
            stop.store(before[0].path.exists(), Ordering::Relaxed);
        },
    );
    assert_eq!(result.unwrap_err().kind(), ErrorKind::Interrupted);
    assert_eq!(fs::read(&before[1].path).unwrap(), b"old");
    assert!(before[1].path.with_extension("part").exists());

    let mut after = tables::status(folder, FOUR_CHANCE);
    assert_eq!(
        [&after[0].fault, &after[1].fault],
        [&None, &Some(Fault::Foreign)]
    );
    assert_eq!(
        tables::status(folder, 0.5)[0].fault,
        Some(Fault::OtherFourChance(FOUR_CHANCE))
    );
    after.swap_remove(0)
}

fn the_table_answers_in_every_corner() {
    let mut searcher = endgame();
    assert_eq!(searcher.loaded().concat().matches("walls").count(), 1);
    let mut board = common::board(IN_FORMATION);
    let mut values = common::decide(&mut *searcher, &board).unwrap().values;
    // Mirroring and transposing in turn goes through all eight symmetries.
    for mirrors in [true, false].repeat(4) {
        let source = |cell: usize| {
            if mirrors {
                cell ^ 3
            } else {
                cell % 4 * 4 + cell / 4
            }
        };
        let cells = std::array::from_fn(|cell| board.exponents()[source(cell)]);
        board = Board::from_exponents(cells).unwrap();
        let [up, down, left, right] = values;
        values = if mirrors {
            [up, down, right, left]
        } else {
            [left, right, up, down]
        };
        let decision = common::decide(&mut *searcher, &board).unwrap();
        assert_eq!((decision.goal, decision.values), (Some(32), values));
        assert_eq!(
            values.map(|value| value.is_some()),
            Direction::ALL.map(|way| board.slide(way).is_some())
        );
    }
}

fn the_table_doubles_the_sixth_wall() {
    let mut searcher = endgame();
    let succeeds = |&number: &u64| {
        let mut game = Game::from_board(common::board(IN_FORMATION), 1, number, FOUR_CHANCE);
        while game.board().exponents()[6] == 5
            && let Some(decision) = common::decide(&mut *searcher, game.board())
        {
            game.play(decision.best);
        }
        game.board().exponents()[6] == 6
    };
    let successes = (0..200).filter(succeeds).count();
    assert!(successes >= 190, "{successes}");
}
