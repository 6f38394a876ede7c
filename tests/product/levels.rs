//! The coach's advice to people, held against the rules and against played games.

use pilot2048_analysis::{Analyser, Grade, GradedMove, Level, use_coach_player};
use pilot2048_core::{Config, Direction, Limits, Position, Registry};
use serde_json::{Value, json};

use crate::{
    players,
    support::{Sandbox, symmetry::assert_odds_turn_with_board},
};

const SNAKE: &str = "4096 2048 1024 512/0 0 2 4/0 0 0 2/0 0 0 0";
const PEOPLE: [Level; 3] = [Level::Beginner, Level::Intermediate, Level::Expert];

fn coach(registry: &Registry) -> Analyser<'_> {
    let mut config = Config::default();
    use_coach_player(registry, &mut config).unwrap();
    Analyser::with_odds(registry, config).unwrap()
}

fn board(text: &str) -> Position {
    text.parse().unwrap()
}

#[test]
fn a_person_is_told_to_keep_the_top_row() {
    let answer = Sandbox::new().answer(&format!("hint '{SNAKE}'"));
    assert_eq!(
        (&answer["level"], &answer["best"]),
        (&json!("intermediate"), &json!("left"))
    );
    assert_eq!(
        answer["grades"],
        json!({ "up": null, "down": "blunder", "left": "best", "right": null })
    );
    assert_eq!(answer["avoid"][0]["move"], "down");
    let odds = |field: &str, way: &str| answer[field][way].as_f64().unwrap();
    assert!(
        odds("level_odds", "left") < 0.8 && odds("odds", "down") > 0.95,
        "{answer}"
    );
}

#[test]
fn the_level_follows_the_largest_tile_where_people_are_modelled() {
    let registry = pilot2048::registry();
    let level = |coach: &Analyser, tile| {
        coach.level_for(&board(&format!("{tile} 2 0 0/0 0 0 0/0 0 0 0/0 0 0 0")))
    };
    let (shown, named) = (
        coach(&registry),
        coach(&registry).at_level(Some(Level::Expert)),
    );
    let levels = [2, 1024, 2048, 4096, 8192, 65536].map(|tile| level(&shown, tile));
    assert_eq!(levels[..], PEOPLE.map(|level| [level; 2]).concat());
    assert_eq!(level(&named, 2), Level::Expert);
    assert_eq!(named.level_for(&board("2 2 0/0 0 0/0 0 0")), Level::Engine);

    let sandbox = Sandbox::new();
    sandbox.write("rules.ron", "(four_chance: 0.0)");
    let answer = sandbox.answer(&format!("hint '{SNAKE}' --config rules.ron"));
    assert_eq!(
        (&answer["level"], &answer["level_odds"]),
        (&json!("engine"), &answer["odds"])
    );
    assert!(
        "master"
            .parse::<Level>()
            .unwrap_err()
            .to_string()
            .contains("beginner, intermediate")
    );
}

#[test]
fn the_odds_are_those_of_the_presets_games() {
    let registry = pilot2048::registry();
    for (level, text, target) in [
        (Level::Beginner, "2 2 0 0/0 4 0 0/0 0 0 0/0 0 0 8", 1024),
        (
            Level::Beginner,
            "0 0 2 4/0 2 8 16/4 8 32 64/16 128 256 1024",
            2048,
        ),
        (
            Level::Intermediate,
            "2048 1024 512 128/4 8 16 64/2 4 2 0/0 0 0 0",
            4096,
        ),
        (
            Level::Intermediate,
            "8 1024 64 2/512 4 256 16/2 32 8 4/0 0 4 2",
            2048,
        ),
        (
            Level::Expert,
            "4096 2048 1024 512/8 32 64 128/2 4 2 8/0 0 2 4",
            8192,
        ),
    ] {
        let coach = coach(&registry).at_level(Some(level));
        let odds = coach
            .level_odds(&board(text), Some(target))
            .unwrap()
            .unwrap();
        let stated = odds.of(odds.best.unwrap()).unwrap();
        let line =
            format!("bench --json --preset {level} --games 300 --from '{text}' --target {target}");
        let played: Value = Sandbox::new().enter(&line).exits(0).last();
        let share = played["passed"]["share"].as_f64().unwrap();
        assert!(
            (stated - share).abs() < 0.12,
            "{level} on {text}: {stated} for {share}"
        );
    }
}

#[test]
fn the_odds_turn_with_the_board_and_fall_with_the_target() {
    let registry = pilot2048::registry();
    let turns = players::ALL[1].game(1, 0);
    for level in PEOPLE {
        let coach = coach(&registry).at_level(Some(level));
        let odds =
            |board: &Position, target| coach.level_odds(board, target).unwrap().unwrap().level_odds;
        for (board, _) in turns.iter().step_by(97) {
            let board = Position::from(*board);
            assert_odds_turn_with_board(board, |board| odds(board, None));
            let highest = |exponent: u32| {
                odds(&board, Some(1 << exponent))
                    .into_iter()
                    .flatten()
                    .fold(0.0, f64::max)
            };
            let by_target = Vec::from_iter((1..=17).map(highest));
            // The best move for one target may be a little worse than another move.
            assert!(
                by_target.is_sorted_by(|near, far| *near >= 0.98 * far),
                "{board}: {by_target:?}"
            );
            assert!(
                by_target[0] == 1.0 && by_target[16] < 0.001,
                "{board}: {by_target:?}"
            );
        }
    }
}

#[test]
fn what_the_rules_settle_shows_at_every_level() {
    let registry = pilot2048::registry();
    for level in PEOPLE {
        let coach = coach(&registry).at_level(Some(level));
        let odds = |text, target| coach.level_odds(&board(text), target).unwrap().unwrap();
        // Left leaves one cell, between tiles that neither a 2 nor a 4 can join.
        let doomed = odds("2 4 8 16/4 8 16 32/8 16 32 64/0 128 256 512", None);
        assert_eq!(doomed.of(Direction::Left), Some(0.0));
        assert_eq!(doomed.best, Some(Direction::Down));
        let far = odds("2 2 0 0/0 4 0 0/0 0 0 0/0 0 0 8", Some(131_072));
        assert!(far.of(Direction::Left).unwrap() > 0.0);
        let beyond = odds("2 2 0 0/0 4 0 0/0 0 0 0/0 0 0 8", Some(262_144));
        assert_eq!(beyond.level_odds, [None; 4]);

        // Both moves make 2048, but after right a new 4 ends the game.
        let won = odds("1024 1024 64 16/2 4 16 8/4 2 4 2/2 8 2 4", None);
        assert_eq!(
            [Direction::Left, Direction::Right].map(|way| won.of(way)),
            [Some(1.0); 2]
        );
        let right = GradedMove::new(&won, Direction::Right).unwrap();
        assert_eq!(right.best, Direction::Left);
        assert!(
            right.grade > Grade::Good && right.target > 2048,
            "{right:?}"
        );
    }
}

#[test]
fn the_quick_path_has_the_moves_and_grades_of_a_hint() {
    let registry = pilot2048::registry();
    let coach = coach(&registry);
    for (board, played) in players::ALL[0].game(1, 0).into_iter().rev().step_by(150) {
        let board = Position::from(board);
        let advice = coach.advise(&board, None, &Limits::default()).unwrap();
        let (full, quick) = (
            advice.odds.unwrap(),
            coach.level_odds(&board, None).unwrap().unwrap(),
        );
        assert_eq!(
            (advice.decision.unwrap().best, full.level_odds),
            (quick.best.unwrap(), quick.level_odds)
        );
        assert_eq!(
            GradedMove::new(&full, played),
            GradedMove::new(&quick, played)
        );
    }
}

#[test]
fn a_few_of_an_ordinary_games_moves_are_flagged() {
    let registry = pilot2048::registry();
    let coach = coach(&registry);
    let turns = Vec::from_iter(
        players::ALL[..3]
            .iter()
            .flat_map(|player| player.game(2, 0)),
    );
    let is_flagged = |(board, played): &&(_, Direction)| {
        let odds = coach
            .level_odds(&Position::from(*board), None)
            .unwrap()
            .unwrap();
        GradedMove::new(&odds, *played).unwrap().grade >= Grade::Mistake
    };
    let share = turns.iter().filter(is_flagged).count() as f64 / turns.len() as f64;
    assert!((0.01..0.1).contains(&share), "{share}");
}
