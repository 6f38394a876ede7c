//! What the coach does for the stand-in players, and whether the levels' odds hold on their boards.

use pilot2048_analysis::{Analyser, Grade, GradedMove, Level, MoveOdds};
use pilot2048_core::{Board, Config, Direction, Game, Limits, Pipeline, Registry, Searcher, Size};

use crate::players::{self, StandIn};

/// The player takes the coach's move once in so many.
const ADVICE_EVERY: u64 = 10;
const GAMES_A_BOARD: u64 = 200;

fn registry() -> Registry {
    let mut registry = Registry::default();
    pilot2048_strategies::register(&mut registry);
    registry
}

fn preset(registry: &Registry, name: &str) -> Config {
    let mut config = Config::default();
    let ron = &registry
        .presets()
        .find(|preset| preset.name == name)
        .unwrap()
        .ron;
    // These games need no estimator, and this registry has none.
    let ron = ron.replace("estimator: Digits, ", "");
    config.apply_text(registry, name, &ron).unwrap();
    config
}

fn odds(coach: &Analyser, board: &Board) -> MoveOdds {
    coach.level_odds(&(*board).into(), None).unwrap().unwrap()
}

fn is_flagged(odds: &MoveOdds, way: Direction) -> bool {
    GradedMove::new(odds, way).is_some_and(|graded| graded.grade >= Grade::Mistake)
}

/// The mean score of `games`, and half of its 95% interval, in thousands. `choose` also gets the
/// number of the move.
fn score(
    seed: u64,
    games: u64,
    mut choose: impl FnMut(&Board, u64) -> Option<Direction>,
) -> String {
    let scores = Vec::from_iter((0..games).map(|number| {
        let mut game = Game::new(Size::STANDARD, seed, number, Game::FOUR_CHANCE);
        while let Some(way) = choose(&game.board().board().unwrap(), number + game.moves()) {
            game.play(way);
        }
        game.score() as f64 / 1000.0
    }));
    let count = games as f64;
    let mean = scores.iter().sum::<f64>() / count;
    let variance = scores
        .iter()
        .map(|score| (score - mean).powi(2))
        .sum::<f64>()
        / (count - 1.0);
    format!("{mean:.1}k ± {:.1}k", 1.96 * (variance / count).sqrt())
}

/// Each player alone, and with the coach's move now and then.
pub fn advice(seed: u64, games: u64) {
    let registry = registry();
    let coach = Analyser::with_odds(&registry, preset(&registry, "fast")).unwrap();
    for player in players::ALL {
        let alone = score(seed, games, |board, _| player.choose(board));
        let advised = score(seed, games, |board, at| match at % ADVICE_EVERY {
            0 => odds(&coach, board).best,
            _ => player.choose(board),
        });
        println!("{}: {alone} alone, {advised} with advice", player.name);
    }
}

/// How many of each player's moves are flagged, and its score if it takes its next choice instead.
pub fn warnings(seed: u64, games: u64) {
    let registry = registry();
    let coach = Analyser::with_odds(&registry, preset(&registry, "fast")).unwrap();
    for player in players::ALL {
        let stopped = score(seed, games, |board, _| {
            let odds = odds(&coach, board);
            player.choose_among(board, |way| !is_flagged(&odds, way))
        });
        let mut shares = Vec::from_iter(
            (0..games.div_ceil(4))
                .map(|number| flagged_share(&registry, &coach, &player.game(seed, number))),
        );
        shares.sort_by(f64::total_cmp);
        let [least, median, most] =
            [0, shares.len() / 2, shares.len() - 1].map(|at| 100.0 * shares[at]);
        println!(
            "{}: {stopped} when stopped; a review flags {median:.1}% of its moves, from {least:.1}% to {most:.1}%",
            player.name
        );
    }
}

/// As in a review, one level serves the whole game.
fn flagged_share(registry: &Registry, coach: &Analyser, turns: &[(Board, Direction)]) -> f64 {
    let level = coach.level_for(&turns[turns.len() - 1].0.into());
    let reviewer = Analyser::with_odds(registry, coach.pipeline().config().clone()).unwrap();
    let reviewer = reviewer.at_level(Some(level));
    let flagged = turns
        .iter()
        .filter(|(board, way)| is_flagged(&odds(&reviewer, board), *way));
    flagged.count() as f64 / turns.len() as f64
}

/// Holds the odds of one move on each of so many `boards` against games of the level's preset.
pub fn level_odds(seed: u64, boards: u64) {
    let registry = registry();
    let cases = Vec::from_iter((0..boards).map(|number| {
        case(
            &players::ALL[number as usize % players::ALL.len()],
            seed,
            number,
        )
    }));
    for level in [Level::Beginner, Level::Intermediate, Level::Expert] {
        let coach = Analyser::with_odds(&registry, preset(&registry, "fast")).unwrap();
        let coach = coach.at_level(Some(level));
        let mut player = Pipeline::new(&registry, preset(&registry, level.name()))
            .searcher()
            .unwrap();
        let errors = Vec::from_iter((0..).zip(&cases).map(|(number, (board, played))| {
            let odds = odds(&coach, board);
            let share = share(
                &mut *player,
                board,
                *played,
                odds.target.unwrap(),
                seed + number,
            );
            100.0 * (odds.of(*played).unwrap() - share)
        }));
        let mean = |of: fn(f64) -> f64| errors.iter().copied().map(of).sum::<f64>() / boards as f64;
        let most = errors.iter().fold(0.0, |most, error| error.abs().max(most));
        println!(
            "{level}: {:.1} points off on average, {most:.0} at most, and {:+.1} too high",
            mean(f64::abs),
            mean(|error| error)
        );
    }
}

/// A board from anywhere in a game, with the move that was played.
fn case(player: &StandIn, seed: u64, number: u64) -> (Board, Direction) {
    let turns = player.game(seed, number);
    let draw = (number + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32;
    turns[draw as usize % turns.len()]
}

/// The share of games that make `target` after the move `first`.
fn share(
    player: &mut dyn Searcher,
    board: &Board,
    first: Direction,
    target: u32,
    seed: u64,
) -> f64 {
    let is_won = |&number: &u64| {
        let mut game = Game::from_board(*board, seed, number, Game::FOUR_CHANCE);
        game.play(first);
        player.start_game(seed << 32 | number);
        while game.board().max_tile() < target
            && let Some(decision) = player.search(game.board(), &Limits::default()).unwrap()
        {
            game.play(decision.best);
        }
        game.board().max_tile() >= target
    };
    (0..GAMES_A_BOARD).filter(is_won).count() as f64 / GAMES_A_BOARD as f64
}
