//! Holds the coach against games that are played out, and times it.
//!
//! `cargo bench --bench coach -- odds|planted|speed [SEED [PRESET [BOARDS]]]`. The preset plays the
//! odds out, and is `strong` by default.

use std::{
    collections::HashMap,
    env, fs,
    path::{Path, PathBuf},
    process::Command,
    time::Instant,
};

use pilot2048_core::{Board, Config, Direction, Game, Limits, Pipeline, Searcher};
use serde_json::{Value, json};

const BOARDS: usize = 200;
const PLAYOUTS: u64 = 400;
/// A few playouts tell whether a board is worth many.
const SCREENING_PLAYOUTS: u64 = 20;
/// The tile sum of 150 moves.
const NEAR_SUM: u32 = 330;
const PLANTED_MOVES: usize = 100;
const LEAST_PLANTED_COST: f64 = 0.2;
const LONG_GAME: usize = 40_000;
const PLAYERS: [(&str, &str); 6] = [
    ("weak", "(searcher: Random, heuristic: Entropy)"),
    (
        "weak",
        "(searcher: Expectimax(depth: 1), heuristic: Entropy)",
    ),
    (
        "middling",
        "(searcher: Expectimax(depth: 3), heuristic: Entropy)",
    ),
    (
        "middling",
        "(searcher: Expectimax(depth: 2), heuristic: Block)",
    ),
    ("strong", "fast"),
    ("strong", "fast"),
];

fn main() {
    let args: Vec<String> = env::args().skip(1).filter(|arg| arg != "--bench").collect();
    let seed = args.get(1).map_or(1, |seed| seed.parse().unwrap());
    match args.first().map(String::as_str) {
        Some("odds") => {
            let count = args.get(3).map_or(BOARDS, |count| count.parse().unwrap());
            odds(seed, args.get(2).map_or("strong", String::as_str), count);
        }
        Some("planted") => planted(seed),
        _ => speed(seed),
    }
}

/// A searcher that remembers its moves, since playouts share their first boards.
struct Player(Box<dyn Searcher>, HashMap<Board, Option<Direction>>);

impl Player {
    fn new(preset_or_config: &str) -> Self {
        let (registry, mut config) = (pilot2048::registry(), Config::default());
        let applied = match preset_or_config.starts_with('(') {
            true => config.apply_text(&registry, "player", preset_or_config),
            false => config.apply_preset(&registry, preset_or_config),
        };
        applied.unwrap();
        Self(
            Pipeline::new(&registry, config).searcher().unwrap(),
            HashMap::new(),
        )
    }

    fn best(&mut self, board: &Board) -> Option<Direction> {
        let search = || Some(self.0.search(board, &Limits::default()).unwrap()?.best);
        *self.1.entry(*board).or_insert_with(search)
    }

    /// Each board of the game until it is lost or has `target`.
    fn boards(&mut self, mut game: Game, target: u32) -> Vec<Board> {
        let mut boards = vec![*game.board()];
        while game.board().max_tile() < target
            && let Some(best) = self.best(game.board())
        {
            game.play(best);
            boards.push(*game.board());
        }
        boards
    }

    /// The share of `games` that make the target after the question's move.
    fn share(&mut self, &(board, first, target): &Question, seed: u64, games: u64) -> f64 {
        self.1.clear();
        let is_won = |&number: &u64| {
            let mut game = Game::from_board(board, seed, number, Game::FOUR_CHANCE);
            game.play(first);
            self.boards(game, target).pop().unwrap().max_tile() >= target
        };
        (0..games).filter(is_won).count() as f64 / games as f64
    }
}

/// A board, a move on it, and a target.
type Question = (Board, Direction, u32);

/// A move near its target, from the boards of a game. `draw` picks it.
fn question(boards: &[Board], draw: u64, near_sum: u32) -> Option<Question> {
    let target = |board: &Board| (2 * board.max_tile()).max(128);
    let is_near = |board: &&Board| board.tile_sum() + near_sum >= target(board);
    let near: Vec<&Board> = boards.iter().filter(is_near).collect();
    let draw = (draw.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as usize;
    // A game's last boards have its largest tiles, and most of its danger.
    let back = draw / 16 % [20, 60, 200, 400][draw / 4 % 4];
    let board = **near.get(near.len().checked_sub(1 + back)?)?;
    let direction = Direction::ALL[draw % 4];
    board
        .slide(direction)
        .map(|_| (board, direction, target(&board)))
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

/// The playouts take most of the time, so they are kept in a file, and a run goes on from it.
fn odds(seed: u64, preset: &str, count: usize) {
    let (mut judge, mut fast) = (Player::new(preset), Player::new("fast"));
    // Other weights or another search give another decision.
    let opening = *Game::new(0, 0, Game::FOUR_CHANCE).board();
    let decision = judge.0.search(&opening, &Limits::default());
    let data = crc32fast::hash(format!("{decision:?}").as_bytes());
    let path = scratch(&format!("playouts-{seed}-{preset}-{data:08x}.json"));
    let kept = fs::read(&path).map(|bytes| serde_json::from_slice(&bytes).unwrap());
    let mut cases: Vec<(Question, f64)> = kept.unwrap_or_default();
    let is_open = |share: f64| (0.1..=0.9).contains(&share);
    for at in cases.len()..count {
        let mut player = Player::new(PLAYERS[at % PLAYERS.len()].1);
        let wants_open = (at / PLAYERS.len()).is_multiple_of(2);
        let games = (0..)
            .map(|attempt| (at as u64) << 16 | attempt)
            .flat_map(|number| {
                let boards = player.boards(Game::new(seed, number, Game::FOUR_CHANCE), 32768);
                (0..8).filter_map(move |draw| question(&boards, 8 * number + draw, NEAR_SUM))
            });
        let suits = |question: &Question| {
            !wants_open || (0.2..=0.8).contains(&fast.share(question, !seed, SCREENING_PLAYOUTS))
        };
        let question = games.into_iter().find(suits).unwrap();
        cases.push((question, judge.share(&question, seed, PLAYOUTS)));
        fs::write(&path, serde_json::to_vec(&cases).unwrap()).unwrap();
    }

    cases.truncate(count);
    let open = cases.iter().filter(|case| is_open(case.1)).count();
    println!("{open} of {count} boards are between 10% and 90%");
    compare("hint", &cases, hinted);
    compare("review", &cases, reviewed);
}

fn hinted(&(board, _, target): &Question) -> Vec<Value> {
    let (board, target) = (board.to_string(), target.to_string());
    run(&["hint", "--odds", &board, "--target", &target])
}

fn reviewed(&(board, direction, target): &Question) -> Vec<Value> {
    let mut game = Game::from_board(board, 0, 0, Game::FOUR_CHANCE);
    game.play(direction);
    review(&[board, *game.board()], &["--target", &target.to_string()]).0
}

/// Holds the odds in the first line of each `answer` against the share of games that were won.
fn compare(command: &str, cases: &[(Question, f64)], answer: fn(&Question) -> Vec<Value>) {
    println!("{command}:");
    let (mut errors, mut times) = (Vec::new(), Vec::new());
    for (at, (question @ (board, direction, target), share)) in cases.iter().enumerate() {
        let start = Instant::now();
        let lines = answer(question);
        times.push(start.elapsed().as_millis());
        let stated = lines[0]["odds"][direction.to_string()].as_f64().unwrap();
        if (stated - share).abs() > 0.08 {
            println!("{board}, {direction}, {target}: stated {stated:.3}, played {share:.3}");
        }
        errors.push((
            PLAYERS[at % PLAYERS.len()].0,
            100.0 * (stated - share).abs(),
        ));
    }
    for play in ["weak", "middling", "strong", ""] {
        let of_play = errors.iter().filter(|error| error.0.contains(play));
        let points: Vec<f64> = of_play.map(|error| error.1).collect();
        let (count, far) = (points.len(), points.iter().filter(|&&p| p > 12.0).count());
        let mean = points.iter().sum::<f64>() / count as f64;
        println!("{count} {play} boards: {mean:.2} points off on average, {far} more than 12");
    }
    times.sort_unstable();
    let (median, most) = (times[times.len() / 2], times[times.len() - 1]);
    println!("{median} ms from the start, and {most} at most");
}

/// Reviews the game that has these boards in turn. Gives its lines, and the seconds.
fn review(boards: &[Board], more: &[&str]) -> (Vec<Value>, f64) {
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
    let (mut strong, mut fast) = (Player::new("strong"), Player::new("fast"));
    let mut counts = [[0; 2]; 2];
    for number in 0.. {
        let target = [32768, 16384, 8192][number as usize % 3];
        let boards = strong.boards(Game::new(seed, number, Game::FOUR_CHANCE), target);
        let tries = (0..TRIES_A_GAME).map(|draw| TRIES_A_GAME * number + draw);
        let questions = tries.filter_map(|draw| question(&boards, draw, 2 * NEAR_SUM));
        let costly = questions.filter(|&bad @ (board, _, target)| {
            let good = (board, strong.best(&board).unwrap(), target);
            let is_costly = |(seed, games)| {
                let [good, bad] = [good, bad].map(|one| fast.share(&one, seed, games));
                good - bad >= LEAST_PLANTED_COST
            };
            let rounds = [(!seed, SCREENING_PLAYOUTS), (seed, PLAYOUTS / 4)];
            target >= 2048 && good != bad && rounds.into_iter().all(is_costly)
        });
        let wanted = (PLANTED_MOVES - counts[1][0]).min(PLANTED_MOVES / 4);
        let plants: HashMap<_, _> = costly.take(wanted).map(|bad| (bad.0, bad.1)).collect();
        let with_plant = |&board: &Board| {
            let mut game = Game::from_board(board, seed, 0, Game::FOUR_CHANCE);
            let is_planted = plants.get(&board).is_some_and(|&bad| game.play(bad));
            [board, *game.board(), board]
                .into_iter()
                .take(if is_planted { 3 } else { 1 })
        };
        let (lines, _) = review(&Vec::from_iter(boards.iter().flat_map(with_plant)), &[]);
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
        let mut player = Player::new(player);
        let mut boards = vec![*Game::new(seed, 0, Game::FOUR_CHANCE).board()];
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
