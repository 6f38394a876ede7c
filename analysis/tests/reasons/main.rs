//! Reasons are true, and most mistakes have one.

mod check;
#[allow(dead_code, reason = "other tests use the rest")]
#[path = "../../../tests/support/players.rs"]
mod players;

use std::collections::BTreeSet;

use pilot2048_analysis::{Analyser, Grade, GradedMove, Reason};
use pilot2048_core::{Config, Direction, Game, Position, Registry, Size};

/// The form of the reason's sentence, if there is a reason. It must be true.
fn checked(
    board: &Position,
    played: Direction,
    best: Direction,
    four_chance: f64,
) -> Option<usize> {
    let sentence = Reason::find(board, played, best, four_chance)?.to_string();
    let [played, best] = [played, best].map(|way| way.to_string());
    let form = check::check(&sentence, &board.rows(), &played, &best, four_chance);
    assert!(form.is_some(), "on {board}, this is false: {sentence}");
    form
}

#[test]
fn no_reason_is_false_for_any_two_moves_on_any_size() {
    /// Large boards take very long to fill.
    const MOST_MOVES: usize = 240;
    let mut forms = BTreeSet::new();
    let sizes = Size::all().chain([Size::STANDARD; 8]);
    for (number, size) in (0..).zip(sizes) {
        let four_chance = [0.1, 0.0, 0.5][number as usize % 3];
        let mut game = Game::new(size, 1, number, four_chance);
        for turn in 0..MOST_MOVES {
            let board = game.board();
            let legal = Vec::from_iter(
                Direction::ALL
                    .into_iter()
                    .filter(|&way| board.slide(way).is_some()),
            );
            if legal.is_empty() {
                break;
            }
            let pick = |at: usize| legal[at % legal.len()];
            forms.extend(checked(board, pick(turn), pick(turn / 4), four_chance));
            // Mostly the first legal move, which gathers large tiles in a corner.
            game.play(pick(if turn % 7 == 0 { turn / 7 } else { 0 }));
        }
    }
    assert_eq!(forms, (0..check::FORMS.len()).collect());
}

#[test]
fn the_check_refuses_what_is_false_or_as_true_of_the_best_move() {
    let board = vec![vec![64, 32, 0], vec![2, 2, 0], vec![0, 0, 0]];
    let is_true = |sentence, best| check::check(sentence, &board, "down", best, 0.1).is_some();
    assert!(is_true(
        "Down moves the 64 out of the top left corner; left does not.",
        "left"
    ));
    assert!(!is_true(
        "Down moves the 32 out of the top left corner; left does not.",
        "left"
    ));
    assert!(!is_true(
        "Down moves the 64 out of the top left corner; right does not.",
        "right"
    ));
    assert!(!is_true(
        "Left would merge two 2s in the top row; down does not.",
        "left"
    ));
}

/// `PILOT2048_GAMES` sets how many games each player plays.
#[test]
fn most_mistakes_of_the_stand_in_players_have_a_true_reason() {
    let games = std::env::var("PILOT2048_GAMES").map_or(1, |games| games.parse().unwrap());
    let (mut registry, mut config) = (Registry::default(), Config::default());
    pilot2048_strategies::register(&mut registry);
    let player = "(searcher: Expectimax, heuristic: Learned)";
    config.apply_text(&registry, "test", player).unwrap();
    let mut analyser = Analyser::with_odds(&registry, config).unwrap();
    let (mut all_mistakes, mut all_explained) = (0, 0);
    for player in players::ALL {
        let (mut moves, mut mistakes, mut explained) = (0, 0, 0);
        for number in 0..games {
            let game = player.game(7, number);
            analyser = analyser.at_level(None);
            let level = analyser.level_for(&game.last().unwrap().0.into());
            analyser = analyser.at_level(Some(level));
            for (board, played) in game {
                let board = Position::from(board);
                let odds = analyser.level_odds(&board, None).unwrap().unwrap();
                let graded = GradedMove::new(&odds, played).unwrap();
                moves += 1;
                if graded.grade >= Grade::Mistake {
                    mistakes += 1;
                    explained += u32::from(
                        checked(&board, played, graded.best, Game::FOUR_CHANCE).is_some(),
                    );
                }
            }
        }
        println!(
            "{}: {moves} moves, {mistakes} mistakes and blunders, {explained} with a reason",
            player.name
        );
        (all_mistakes, all_explained) = (all_mistakes + mistakes, all_explained + explained);
    }
    assert!(all_mistakes > 0 && 10 * all_explained >= 7 * all_mistakes);
}
