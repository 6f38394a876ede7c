use std::time::Duration;

use super::{
    LOSING, OPENING, moves, two_games,
    world::{Place, World},
};
use crate::{Notice, Outcome, PlayOptions};

/// The first move, left, loses with either new tile.
const LOSING_3X3: &str = "8 16 32/16 32 64/0 8 16";
const LOSING_2X4: &str = "16 32 64 128/0 8 16 32";

#[test]
fn the_next_game_has_the_same_size() {
    const GNOME: &[&str] = &["3 × 3", "4 × 4", "Custom"];
    let menus: [(&str, &[&str], Option<&str>); 6] = [
        (LOSING, GNOME, Some("4 × 4")),
        (LOSING_3X3, GNOME, Some("3 × 3")),
        (LOSING_2X4, GNOME, Some("Custom")),
        (LOSING_2X4, &["4 × 2", "2 × 4"], Some("2 × 4")),
        (LOSING_2X4, &["4 × 4", "4 × 2"], Some("4 × 2")),
        (LOSING_2X4, &["3 × 3", "4 × 4", "OK"], None),
    ];
    for (board, menu, choice) in menus {
        let mut world = World::on(board);
        (world.on_restart, world.header) = (Some((Place::Board, menu)), &["New game"]);
        let outcome = world.play(&two_games()).outcome;
        assert_eq!(world.clicked[1..], Vec::from_iter(choice));
        assert_eq!(
            outcome,
            choice.map_or(Outcome::GaveUp, |_| Outcome::MaxMoves)
        );
    }
}

#[test]
fn a_small_game_wins_at_a_smaller_tile() {
    let stopping = PlayOptions {
        stop_on_win: true,
        ..moves(3)
    };
    let summary = World::on("256 256 2/0 0 0/0 0 0").play(&stopping);
    assert_eq!((summary.outcome, summary.moves), (Outcome::Won, 1));

    for goal in [128, 256, 512, 1024] {
        let mut world = World::on(&format!("{0} {0} 2/0 0 0/0 0 0", goal / 2));
        world.goal = goal;
        world.on_win = Some((Place::Window, &["Continue"]));
        assert_eq!(world.play(&moves(3)).outcome, Outcome::MaxMoves);
        assert_eq!(world.clicked, ["Continue"]);
    }
}

#[test]
fn a_target_that_the_size_cannot_make_is_told_once() {
    for (target, notices) in [(1024, 0), (2048, 1)] {
        let mut world = World::on(LOSING_3X3);
        world.capabilities.has_restart_key = true;
        let target = Some(target);
        world.play(&PlayOptions {
            target,
            ..two_games()
        });
        let told = (world.notices.iter()).filter(|n| matches!(n, Notice::TargetTooLarge(_)));
        assert_eq!((told.count(), world.restarts), (notices, 1));
    }
}

#[test]
fn a_board_with_a_hidden_row_is_never_played_as_a_smaller_one() {
    for (seconds, outcome, made) in [(25, Outcome::MaxMoves, 3), (600, Outcome::GaveUp, 0)] {
        let mut world = World::on(OPENING);
        world.intruder = Some(((Place::FirstRow, &[]), Duration::from_secs(seconds)));
        let summary = world.play(&moves(3));
        assert_eq!(
            (summary.outcome, summary.moves, summary.resyncs),
            (outcome, made, 0)
        );
        assert!(
            summary
                .reason
                .is_none_or(|reason| reason.contains("looks like 3x4"))
        );
    }
}

#[test]
fn a_menu_over_part_of_the_finished_game_is_no_new_game() {
    for place in [Place::FirstRow, Place::FirstCell] {
        let mut world = World::on(LOSING_3X3);
        world.on_restart = Some((place, &["3 × 3"]));
        world.header = &["New game"];
        assert_eq!(world.play(&two_games()).outcome, Outcome::MaxMoves);
        assert_eq!((world.games[1].moves, world.restarts), (4, 1));
    }
}
