//! Holds the coach against games that are played out, and times it.
//!
//! `cargo bench --bench coach -- odds [SEED [PRESET [BOARDS [FOUR_CHANCE]]]]`, where the preset plays
//! the games, or `-- planted [SEED]`, or `-- speed [SEED]`. For the levels, there are
//! `-- advice [SEED [GAMES]]`, `-- warnings [SEED [GAMES]]` and `-- levels [SEED [BOARDS]]`.

mod cases;
mod people;
#[path = "../../tests/support/players.rs"]
mod players;

use std::{
    collections::HashMap,
    env, fs,
    path::{Path, PathBuf},
    process::Command,
    time::Instant,
};

use pilot2048_core::{Direction, Game, Position, Size};
use serde_json::{Value, json};

use self::cases::{Case, PLAYERS, Plan, Player, SCREENING_GAMES, pick};

/// An error of more points than this could turn a good move into a mistake.
const GROSS_ERROR: f64 = 12.0;
const PLANTED_MOVES: usize = 100;
const LEAST_PLANTED_COST: f64 = 0.2;
const CONFIRMING_GAMES: u64 = 100;
const LONG_GAME: usize = 40_000;

fn main() {
    let args: Vec<String> = env::args().skip(1).filter(|arg| arg != "--bench").collect();
    let arg = |at: usize, default| args.get(at).map_or(default, String::as_str);
    let seed = arg(1, "1").parse().unwrap();
    match arg(0, "speed") {
        "odds" => odds(Plan {
            seed,
            preset: arg(2, "strong"),
            count: arg(3, "100").parse().unwrap(),
            four_chance: arg(4, "0.1").parse().unwrap(),
        }),
        "advice" => people::advice(seed, arg(2, "1000").parse().unwrap()),
        "warnings" => people::warnings(seed, arg(2, "100").parse().unwrap()),
        "levels" => people::level_odds(seed, arg(2, "200").parse().unwrap()),
        "planted" => planted(seed),
        _ => speed(seed),
    }
}

fn run(args: &[&str]) -> Vec<Value> {
    let binary = env::var_os("PILOT2048_BINARY").unwrap_or(env!("CARGO_BIN_EXE_pilot2048").into());
    let output = Command::new(binary)
        .args(args)
        .arg("--json")
        .output()
        .unwrap();
    assert!(output.status.success(), "{output:?}");
    let lines = serde_json::Deserializer::from_slice(&output.stdout).into_iter();
    lines.map(Result::unwrap).collect()
}

fn scratch(name: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(name)
}

/// Holds every figure that `hint` and `review` show against the games, and against each other.
fn odds(plan: Plan) {
    let config = scratch("rules.ron");
    fs::write(&config, format!("(four_chance: {:?})", plan.four_chance)).unwrap();
    let flags = ["--config", config.to_str().unwrap(), "--level", "engine"];
    let shown = |line: &Value| Direction::ALL.map(|way| line["odds"][way.to_string()].as_f64());
    let [mut of_hint, mut of_review, mut between] = [(); 3].map(|()| Vec::new());
    let mut times = Vec::new();
    for Case { board, shares, .. } in cases::cases(plan, &scratch("")) {
        let start = Instant::now();
        let hinted =
            shown(&run(&[&["hint", "--odds", &board.to_string()], &flags[..]].concat())[0]);
        times.push(start.elapsed().as_millis());
        of_hint.extend(errors(hinted, shares));
        for direction in Direction::ALL {
            let mut game = Game::from_board(board, 0, 0, plan.four_chance);
            if game.play(direction) {
                let reviewed = shown(&review(&[board, *game.board()], &flags).0[0]);
                of_review.extend(errors(reviewed, shares));
                between.extend(errors(reviewed, hinted));
            }
        }
    }
    for (name, errors) in [
        ("hint against games", of_hint),
        ("review against games", of_review),
        ("review against hint", between),
    ] {
        let (count, most) = (errors.len(), errors.iter().copied().fold(0.0, f64::max));
        let mean = errors.iter().sum::<f64>() / count as f64;
        let gross = errors.iter().filter(|&&error| error > GROSS_ERROR).count();
        println!(
            "{name}: {count} figures, {mean:.2} points off on average, {gross} more than {GROSS_ERROR}, {most:.0} at most"
        );
    }
    times.sort_unstable();
    let (count, median, most) = (times.len(), times[times.len() / 2], times[times.len() - 1]);
    println!("hint on {count} boards: {median} ms from its start, and {most} at most");
}

/// In points, for the moves that both have a figure for.
fn errors(stated: [Option<f64>; 4], truth: [Option<f64>; 4]) -> impl Iterator<Item = f64> {
    (stated.into_iter().zip(truth))
        .filter_map(|(stated, truth)| Some(100.0 * (stated? - truth?).abs()))
}

/// Reviews the game that has these boards in turn. Gives its lines, and the seconds.
fn review(boards: &[Position], more: &[&str]) -> (Vec<Value>, f64) {
    let header = json!({ "format": "pilot2048-game", "version": 1 });
    let lines = [header]
        .into_iter()
        .chain(boards.iter().map(|board| json!({ "board": board })));
    let path = scratch("reviewed.jsonl");
    fs::write(
        &path,
        String::from_iter(lines.map(|line| format!("{line}\n"))),
    )
    .unwrap();
    let start = Instant::now();
    let lines = run(&[&["review", path.to_str().unwrap()], more].concat());
    (lines, start.elapsed().as_secs_f64())
}

/// Each planted move is undone at once. `fast` plays their costs out, which is much quicker.
fn planted(seed: u64) {
    const TRIES_A_GAME: u64 = 400;
    let (mut strong, mut fast) = (
        Player::new("strong", Game::FOUR_CHANCE),
        Player::new("fast", Game::FOUR_CHANCE),
    );
    let mut counts = [[0; 2]; 2];
    for number in 0.. {
        let target = [32768, 16384, 8192][number as usize % 3];
        let boards = strong.boards(
            Game::new(Size::STANDARD, seed, number, Game::FOUR_CHANCE),
            target,
        );
        let tries = (0..TRIES_A_GAME).map(|draw| TRIES_A_GAME * number + draw);
        let moves = tries
            .filter_map(|draw| Some((pick(&boards, draw)?, Direction::ALL[draw as usize % 4])));
        let costly = moves.filter(|&(board, bad)| {
            let good = strong.best(&board).unwrap();
            let is_costly = |(seed, games)| {
                let [good, bad] = [good, bad].map(|first| fast.share(board, first, seed, games));
                good.zip(bad)
                    .is_some_and(|(good, bad)| good - bad >= LEAST_PLANTED_COST)
            };
            good != bad
                && [(!seed, SCREENING_GAMES), (seed, CONFIRMING_GAMES)]
                    .into_iter()
                    .all(is_costly)
        });
        let wanted = (PLANTED_MOVES - counts[1][0]).min(PLANTED_MOVES / 4);
        let plants: HashMap<_, _> = costly.take(wanted).collect();
        let with_plant = |&board: &Position| {
            let mut game = Game::from_board(board, seed, 0, Game::FOUR_CHANCE);
            let is_planted = plants.get(&board).is_some_and(|&bad| game.play(bad));
            [board, *game.board(), board]
                .into_iter()
                .take(if is_planted { 3 } else { 1 })
        };
        let (lines, _) = review(
            &Vec::from_iter(boards.iter().flat_map(with_plant)),
            &["--level", "engine"],
        );
        for line in lines.iter().filter(|line| line["grade"].is_string()) {
            let is_bad = line["grade"] == "mistake" || line["grade"] == "blunder";
            let is_planted = line["undone"] == true;
            if is_planted && !is_bad {
                println!("{line}");
            }
            counts[usize::from(is_planted)][0] += 1;
            counts[usize::from(is_planted)][1] += usize::from(is_bad);
        }
        if counts[1][0] >= PLANTED_MOVES {
            break;
        }
    }
    for (whose, [all, bad]) in ["of strong's own", "planted"].into_iter().zip(counts) {
        println!("{bad} of {all} {whose} moves are graded mistake or blunder");
    }
}

/// The player takes back each loss, which is the quickest way to a game of a given length.
fn speed(seed: u64) {
    let page = scratch("reviewed.html");
    for (player, moves) in [(PLAYERS[1].1, 1000), ("fast", LONG_GAME)] {
        let mut player = Player::new(player, Game::FOUR_CHANCE);
        let mut boards = vec![*Game::new(Size::STANDARD, seed, 0, Game::FOUR_CHANCE).board()];
        for attempt in 0.. {
            let game = Game::from_board(boards.pop().unwrap(), seed, attempt, Game::FOUR_CHANCE);
            boards.extend(player.boards(game, u32::MAX));
            if boards.len() > moves {
                break;
            }
            boards.truncate(boards.len() - (5 << (attempt % 7)).min(boards.len() - 1));
        }
        let (lines, seconds) = review(&boards[..=moves], &["--report", page.to_str().unwrap()]);
        let megabytes = fs::metadata(&page).unwrap().len() as f64 / 1e6;
        println!(
            "{seconds:.1} s, a page of {megabytes:.1} MB: {}",
            lines.last().unwrap()
        );
    }
}
