use std::{
    collections::HashMap,
    fs,
    sync::{Arc, Barrier, atomic::AtomicBool},
    thread,
};

use pilot2048_core::ErrorKind;

use super::*;
use crate::rng::Rng;

fn rules(size: &str, four_chance: f64) -> Rules {
    Rules::new(size.parse().unwrap(), four_chance).unwrap()
}

fn solved(rules: Rules) -> Result<Solution> {
    solve(rules, 1, &Limits::default(), &|_| {})
}

/// A solver that needs no data folder.
fn solver(rules: Rules, solution: Solution) -> Solver {
    let solved = HashMap::from([(rules.size, Arc::new(solution))]);
    Solver {
        solved: Arc::new(Solved(Mutex::new(solved))),
        four_chance: rules.four_chance,
        on_progress: Arc::new(|_| {}),
        recent: Mutex::default(),
    }
}

/// The mean of `value` over the boards with a new tile.
fn mean(board: &Position, four_chance: f64, mut value: impl FnMut(&Position) -> f64) -> f64 {
    let of_cell = |cell| {
        let [two, four] = [1, 2].map(|tile| value(&board.with_spawn(cell, tile)));
        two + (four - two) * four_chance
    };
    board.empty_cells().map(of_cell).sum::<f64>() / board.empty_cells().count() as f64
}

fn highest<T: Into<f64>>(values: Result<Option<[Option<T>; 4]>>) -> f64 {
    let values = values.unwrap().unwrap().into_iter().flatten();
    values.map(Into::into).fold(0.0, f64::max)
}

/// The numbers of boards before and after a move, the expected score, and the chances of `targets`.
fn results(size: &str, targets: &[(u32, usize)]) -> String {
    let (rules, limits) = (rules(size, 0.1), Limits::default());
    let retrograde = Retrograde {
        rules,
        known: &Solution::new(),
        threads: 2,
        limits: &limits,
        progress: &|_| {},
    };
    let layers = retrograde.reach(&rules.openings()).unwrap();
    let before: usize = layers.iter().map(|layer| layer.before_move.len()).sum();
    let after: usize = layers.iter().map(|layer| layer.after_move.len()).sum();
    let solver = solver(rules, retrograde.value(layers, is_kept).unwrap());
    let at_start = |value: &dyn Fn(&Position) -> f64| {
        mean(&Position::empty(rules.size), 0.1, |one| {
            mean(one, 0.1, value)
        })
    };
    let score = at_start(&|board| highest(solver.scores(board, &limits)));
    let mut line = format!("{before} {after} {score:.2}");
    for &(target, digits) in targets {
        let chance = at_start(&|board| highest(solver.chances(board, target, &limits)));
        line += &format!(" {:.digits$}%", 100.0 * chance);
    }
    line
}

#[test]
fn the_published_results_of_up_to_eight_cells() {
    let found = [
        results("2x2", &[(16, 2), (32, 2)]),
        results("2x3", &[(64, 2), (128, 2)]),
        results("2x4", &[(256, 2), (512, 2)]),
    ];
    let published = [
        "110 67 66.96 96.25% 8.29%",
        "21752 14883 480.26 93.93% 5.70%",
        "4980767 3406686 2641.87 86.98% 2.46%",
    ];
    assert_eq!(found, published);
}

#[test]
#[ignore = "takes half a minute"]
fn the_published_results_of_3x3() {
    assert_eq!(
        results("3x3", &[(256, 3), (512, 3), (1024, 3)]),
        "48713519 31431374 5468.49 99.571% 73.677% 1.134%"
    );
}

/// Straight from the rules: each move's chance of `target`, or with no target its points.
fn plain(
    board: &Position,
    four_chance: f64,
    target: Option<u32>,
    known: &mut HashMap<Position, f64>,
) -> [Option<f64>; 4] {
    Direction::ALL.map(|direction| {
        let slide = board.slide(direction)?;
        let rest = known.get(&slide.board).copied().unwrap_or_else(|| {
            mean(&slide.board, four_chance, |board| match target {
                Some(target) if board.max_tile() >= target => 1.0,
                _ => highest(Ok(Some(plain(board, four_chance, target, known)))),
            })
        });
        known.insert(slide.board, rest);
        Some(rest + target.map_or(slide.score.into(), |_| 0.0))
    })
}

#[test]
fn any_board_has_the_values_of_a_plain_search_whether_or_not_games_reach_it() {
    let (mut rng, limits) = (Rng::new(1), Limits::default());
    for (size, four_chance) in [("2x2", 0.1), ("3x2", 0.5), ("2x3", 0.0), ("2x3", 1.0)] {
        let rules = rules(size, four_chance);
        let (size, solver): (Size, _) =
            (size.parse().unwrap(), solver(rules, solved(rules).unwrap()));
        for target in [None, Some(4), Some(32), Some(128), Some(1 << 31)] {
            let mut known = HashMap::new();
            for _ in 0..100 {
                let end = 2 + rng.below(size.max_exponent().into());
                let cells = Vec::from_iter((0..size.cells()).map(|_| rng.below(end) as u8));
                let Ok(board) = Position::from_exponents(size, &cells) else {
                    continue;
                };
                let found = match target {
                    Some(target) => solver.chances(&board, target, &limits).unwrap().unwrap(),
                    None => (solver.scores(&board, &limits).unwrap().unwrap())
                        .map(|score| score.map(f64::from)),
                };
                let expected = plain(&board, four_chance, target, &mut known);
                for (found, expected) in found.into_iter().zip(expected) {
                    assert_eq!(found.is_some(), expected.is_some(), "{board}");
                    let [found, expected] = [found, expected].map(Option::unwrap_or_default);
                    assert!(
                        (found - expected).abs() <= 1e-5 * expected + 1e-12,
                        "{board}"
                    );
                }
            }
        }
    }
}

#[test]
fn a_file_is_read_again_unless_it_is_damaged() {
    let (folder, rules) = (tempfile::tempdir().unwrap(), rules("2x2", 0.1));
    let (path, expected) = (
        folder.path().join("2x2-0.1.solution"),
        solved(rules).unwrap(),
    );
    let is_solved_again = || {
        let mut is_solved = false;
        let found = file::read_or_solve(folder.path(), &rules, &Limits::default(), || {
            is_solved = true;
            solved(rules)
        });
        assert_eq!(found.unwrap(), expected);
        is_solved
    };
    assert!(is_solved_again() && !is_solved_again());
    let whole = fs::read(&path).unwrap();
    let flipped = (0..whole.len()).map(|at| {
        let mut bytes = whole.clone();
        bytes[at] ^= 1 << (at % 8);
        bytes
    });
    let cut = (0..whole.len()).step_by(7).map(|end| whole[..end].to_vec());
    for damaged in flipped.chain(cut).chain([[&whole[..], b"\n"].concat()]) {
        fs::write(&path, damaged).unwrap();
        assert!(is_solved_again());
        assert_eq!(fs::read(&path).unwrap(), whole);
    }
}

#[test]
fn two_at_once_solve_once() {
    let (folder, rules) = (tempfile::tempdir().unwrap(), rules("2x3", 0.1));
    let (solves, start) = (AtomicU64::new(0), Barrier::new(2));
    let get = || {
        start.wait();
        file::read_or_solve(folder.path(), &rules, &Limits::default(), || {
            solves.fetch_add(1, Ordering::Relaxed);
            solved(rules)
        })
    };
    let (one, other) = thread::scope(|scope| {
        let other = scope.spawn(get);
        (get().unwrap(), other.join().unwrap().unwrap())
    });
    assert!(one == other && solves.into_inner() == 1);
}

#[test]
fn a_folder_that_cannot_be_made_still_gives_the_solution() {
    let (file, rules) = (tempfile::NamedTempFile::new().unwrap(), rules("2x2", 0.1));
    let found = file::read_or_solve(file.path(), &rules, &Limits::default(), || solved(rules));
    assert_eq!(found.unwrap(), solved(rules).unwrap());
}

#[test]
fn a_stop_ends_the_work_and_its_progress() {
    let (stop, reports) = (Arc::new(AtomicBool::new(false)), Mutex::new(Vec::new()));
    let mut limits = Limits::default();
    limits.stop = Some(Arc::clone(&stop));
    let result = solve(rules("3x3", 0.1), 1, &limits, &|progress| {
        stop.store(true, Ordering::Relaxed);
        reports
            .lock()
            .unwrap()
            .push(progress.done == progress.total);
    });
    assert_eq!(result.unwrap_err().kind(), ErrorKind::Interrupted);
    assert_eq!(reports.into_inner().unwrap(), [false, true]);
}
