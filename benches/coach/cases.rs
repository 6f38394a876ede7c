//! Boards from players of three strengths, with the share of played games that each move wins.

use std::{
    collections::HashMap,
    fs::{self, File},
    io::Write,
    path::Path,
    sync::Mutex,
    thread,
};

use pilot2048_core::{Config, Direction, Game, Limits, Pipeline, Position, Searcher, Size};
use serde::{Deserialize, Serialize};

const GAMES_A_MOVE: u64 = 200;
/// A few games tell whether a board is worth many.
pub const SCREENING_GAMES: u64 = 20;
/// Games to a target that is further away than this tile sum take too long.
const FURTHEST_TARGET: u32 = 2048;
pub const PLAYERS: [(&str, &str); 6] = [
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

/// A searcher that remembers its moves, since games from one board share their first boards.
pub struct Player {
    searcher: Box<dyn Searcher>,
    known: HashMap<Position, Option<Direction>>,
    four_chance: f64,
}

impl Player {
    pub fn new(preset_or_config: &str, four_chance: f64) -> Self {
        let (registry, mut config) = (pilot2048::registry(), Config::default());
        let rules = format!("(four_chance: {four_chance:?})");
        config.apply_text(&registry, "rules", &rules).unwrap();
        let applied = match preset_or_config.starts_with('(') {
            true => config.apply_text(&registry, "player", preset_or_config),
            false => config.apply_preset(&registry, preset_or_config),
        };
        applied.unwrap();
        Self {
            searcher: Pipeline::new(&registry, config).searcher().unwrap(),
            known: HashMap::new(),
            four_chance,
        }
    }

    pub fn best(&mut self, board: &Position) -> Option<Direction> {
        let search = || {
            Some(
                self.searcher
                    .search(board, &Limits::default())
                    .unwrap()?
                    .best,
            )
        };
        *self.known.entry(*board).or_insert_with(search)
    }

    /// Each board of the game until it is lost or has `target`.
    pub fn boards(&mut self, mut game: Game, target: u32) -> Vec<Position> {
        let mut boards = vec![*game.board()];
        while game.board().max_tile() < target
            && let Some(best) = self.best(game.board())
        {
            game.play(best);
            boards.push(*game.board());
        }
        boards
    }

    /// The share of `games` that make the board's target after the move `first`, if that is legal.
    pub fn share(
        &mut self,
        board: Position,
        first: Direction,
        seed: u64,
        games: u64,
    ) -> Option<f64> {
        board.slide(first)?;
        self.known.clear();
        let is_won = |&number: &u64| {
            let mut game = Game::from_board(board, seed, number, self.four_chance);
            game.play(first);
            while !is_as_good_as_won(game.board(), target(&board)) {
                match self.best(game.board()) {
                    Some(best) => game.play(best),
                    None => return false,
                };
            }
            true
        };
        Some((0..games).filter(is_won).count() as f64 / games as f64)
    }
}

/// The presets make 8192 in every game from an open board with few large tiles, and playing that out
/// would take most of the time.
fn is_as_good_as_won(board: &Position, target: u32) -> bool {
    let large_tiles = board
        .rows()
        .into_iter()
        .flatten()
        .filter(|&tile| tile >= 64);
    let is_open = board.empty_cells().count() >= 8 && large_tiles.count() <= 3;
    board.max_tile() >= target || is_open && target <= 8192
}

/// The coach's default.
pub fn target(board: &Position) -> u32 {
    (2 * board.max_tile()).max(2048)
}

/// One of the boards of a game that are not far from their target. `draw` picks it.
pub fn pick(boards: &[Position], draw: u64) -> Option<Position> {
    let is_near = |board: &&Position| board.tile_sum() + FURTHEST_TARGET >= target(board);
    let near: Vec<&Position> = boards.iter().filter(is_near).collect();
    let draw = (draw.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as usize;
    // A game's last boards have its largest tiles, and most of its danger.
    let back = draw / 4 % [10, 20, 60, 200][draw % 4];
    Some(**near.get(near.len().checked_sub(2 + back)?)?)
}

#[derive(Serialize, Deserialize)]
pub struct Case {
    /// It fixes the player whose game the board is from.
    pub number: usize,
    pub board: Position,
    pub shares: [Option<f64>; 4],
}

/// Which cases to make.
#[derive(Clone, Copy)]
pub struct Plan<'a> {
    pub seed: u64,
    /// The preset that plays the games.
    pub preset: &'a str,
    pub count: usize,
    pub four_chance: f64,
}

/// The games take hours, so they are kept in `folder`, and a later run goes on from there.
pub fn cases(plan: Plan, folder: &Path) -> Vec<Case> {
    let Plan {
        seed,
        preset,
        count,
        four_chance,
    } = plan;
    // Other weights or another search give other values.
    let opening = *Game::new(Size::STANDARD, 0, 0, four_chance).board();
    let decision = (Player::new(preset, four_chance).searcher).search(&opening, &Limits::default());
    let version = decision
        .unwrap()
        .unwrap()
        .values
        .map(|value| value.map_or(0, f32::to_bits));
    let version = version.into_iter().fold(0, u32::wrapping_add);
    let path = folder.join(format!(
        "games-{seed}-{preset}-{four_chance}-{version:08x}.jsonl"
    ));
    let file = File::options()
        .append(true)
        .create(true)
        .open(&path)
        .unwrap();
    let kept = || {
        let text = fs::read_to_string(&path).unwrap();
        let cases = text.lines().map(|line| serde_json::from_str(line).unwrap());
        Vec::from_iter(cases.filter(|case: &Case| case.number < count))
    };
    let done = kept();
    let open = Mutex::new((0..count).filter(|&at| done.iter().all(|case| case.number != at)));
    let next = || open.lock().unwrap().next();
    let work = || {
        while let Some(number) = next() {
            let line = serde_json::to_string(&case(plan, number)).unwrap() + "\n";
            (&file).write_all(line.as_bytes()).unwrap();
        }
    };
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().unwrap().get() {
            scope.spawn(work);
        }
    });
    kept()
}

/// A risky board: one with a move that wins between a fifth and four fifths of its games.
fn case(plan: Plan, number: usize) -> Case {
    let Plan {
        seed, four_chance, ..
    } = plan;
    let mut player = Player::new(PLAYERS[number % PLAYERS.len()].1, four_chance);
    let mut boards = (0..).flat_map(|attempt| {
        let game = (number as u64) << 16 | attempt;
        let boards = player.boards(Game::new(Size::STANDARD, seed, game, four_chance), 32768);
        (0..8).filter_map(move |draw| pick(&boards, 8 * game + draw))
    });
    let mut fast = Player::new("fast", four_chance);
    let is_risky = |&board: &Position| {
        let share = |first| fast.share(board, first, !seed, SCREENING_GAMES);
        (Direction::ALL.into_iter().filter_map(share)).any(|share| (0.2..=0.8).contains(&share))
    };
    let board = boards.find(is_risky).unwrap();
    let mut judge = Player::new(plan.preset, four_chance);
    let shares = Direction::ALL.map(|first| judge.share(board, first, seed, GAMES_A_MOVE));
    Case {
        number,
        board,
        shares,
    }
}
