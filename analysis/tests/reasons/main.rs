//! Reasons are true, and most mistakes have one.

mod check;

use std::collections::BTreeSet;

use pilot2048_analysis::Reason;
use pilot2048_core::{Direction, Game, Position, Size};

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
