mod sizes;
mod world;

use std::time::Duration;

use self::world::{Message, Place, World};
use crate::{Direction, Game, Hosting, Notice, Outcome, PlayOptions, Size, Topic};

const OPENING: &str = "0 2 0 0/0 0 0 0/0 0 2 0/0 0 0 0";
/// The first move, left, makes 2048.
const WINNING: &str = "1024 1024 4 2/0 0 0 0/0 0 0 0/0 0 0 0";
/// The first move, left, loses with either new tile.
const LOSING: &str = "8 16 32 64/16 32 64 128/32 64 128 256/0 8 16 32";
/// The first move, left, loses with a 2; this seed gives a 2.
const RISKY: &str = "8 16 32 64/16 32 64 128/32 64 128 256/0 8 16 4";
/// The first move, left, would lose with a 4, and so does not.
const LUCKY: &str = "8 16 32 64/16 32 64 128/32 64 128 256/0 8 16 2";

fn moves(most: u64) -> PlayOptions {
    PlayOptions {
        max_moves: Some(most),
        ..PlayOptions::default()
    }
}

fn two_games() -> PlayOptions {
    PlayOptions {
        games: 2,
        ..moves(5)
    }
}

#[test]
fn a_win_is_passed_by_the_way_that_the_game_offers() {
    let ways: [(Message, &str); 4] = [
        ((Place::Board, &["Retry", "Continue"]), "Continue"),
        ((Place::Window, &["New game", "Continue"]), "Continue"),
        ((Place::Alert, &["OK"]), "OK"),
        ((Place::Window, &["Done"]), "Done"),
    ];
    for (message, label) in ways {
        let mut world = World::on(WINNING);
        (world.on_win, world.header) = (Some(message), &["New game"]);
        let summary = world.play(&two_games());
        assert_eq!((summary.outcome, summary.moves), (Outcome::MaxMoves, 5));
        assert_eq!((world.clicked, summary.resyncs), (vec![label], 0));
        assert_eq!(summary.board.as_ref(), Some(world.game.board()));
    }
}

#[test]
fn a_key_can_pass_the_win() {
    let mut world = World::on(WINNING);
    world.on_win = Some((Place::Board, &[]));
    world.capabilities.has_keep_going_key = true;
    assert_eq!(world.play(&moves(5)).outcome, Outcome::MaxMoves);
}

#[test]
fn a_win_that_cannot_safely_be_passed_counts_and_ends_as_won() {
    let dead_ends: [Message; 5] = [
        (Place::Board, &[]),
        (Place::Board, &["Retry"]),
        (Place::Window, &[]),
        (Place::Alert, &["OK", "Cancel"]),
        (Place::Closed, &[]),
    ];
    for message in dead_ends {
        let mut world = World::on(WINNING);
        // A banner's buttons were there before the win, so they are not its message.
        (world.on_win, world.header) = (Some(message), &["Continue", "Done"]);
        let summary = world.play(&PlayOptions::default());
        assert_eq!((summary.outcome, summary.reason), (Outcome::Won, None));
        assert_eq!(
            (summary.max_tile, summary.moves, summary.score),
            (2048, 1, 2048)
        );
        assert!(world.clicked.is_empty() && world.now < Duration::from_secs(40));
        let asked = world
            .notices
            .iter()
            .any(|n| matches!(n, Notice::NeedsHelp(_)));
        assert_eq!(asked, message.0 != Place::Closed);
    }
}

#[test]
fn a_button_that_may_agree_to_something_else_is_left_to_the_person() {
    let prompts: [(Message, Topic); 4] = [
        ((Place::Board, &["OK"]), Topic::Unknown),
        ((Place::Alert, &["OK"]), Topic::Offer),
        ((Place::Window, &["Done"]), Topic::Unknown),
        ((Place::Board, &["Continue"]), Topic::Offer),
    ];
    for ((message, topic), board) in prompts.into_iter().flat_map(|p| [(p, WINNING), (p, RISKY)]) {
        let mut world = World::on(board);
        (world.on_win, world.on_loss, world.topic) = (Some(message), Some(message), topic);
        world.capabilities.has_restart_key = true;
        world.play(&two_games());
        assert_eq!(world.clicked, [""; 0]);
    }
}

#[test]
fn a_loss_counts_whatever_covers_it_and_restarts_nothing_unasked() {
    let covers: [Message; 5] = [
        (Place::Board, &[]),
        (Place::Board, &["Retry"]),
        (Place::Window, &["Retry", "Abort"]),
        (Place::Alert, &["OK"]),
        (Place::Closed, &[]),
    ];
    for (message, board) in covers.into_iter().flat_map(|m| [(m, LOSING), (m, RISKY)]) {
        let mut world = World::on(board);
        world.on_loss = Some(message);
        let summary = world.play(&PlayOptions::default());
        assert_eq!((summary.outcome, summary.moves), (Outcome::GameOver, 1));
        assert!(world.game.board().is_lost() && world.restarts == 0);
        assert_eq!(
            summary.before_new_tile,
            summary.board.as_ref() != Some(world.game.board())
        );
    }
}

#[test]
fn the_next_game_starts_through_the_games_own_dialogs() {
    let ways: [(Message, Option<Message>, &[&str]); 6] = [
        ((Place::Board, &["Cancel"]), None, &["Cancel", "New game"]),
        (
            (Place::Window, &[]),
            Some((Place::Board, &["3 × 3", "4 × 4"])),
            &["New game", "4 × 4"],
        ),
        ((Place::Board, &["Retry"]), None, &["Retry"]),
        ((Place::Window, &["Retry", "Abort"]), None, &["Retry"]),
        ((Place::Window, &["Done"]), None, &["Done", "New game"]),
        (
            (Place::Board, &[]),
            Some((Place::Alert, &["Cancel", "OK"])),
            &["New game", "OK"],
        ),
    ];
    for (message, question, clicks) in ways {
        let mut world = World::on(LOSING);
        (world.on_loss, world.on_restart, world.header) = (Some(message), question, &["New game"]);
        assert_eq!(world.play(&two_games()).outcome, Outcome::MaxMoves);
        assert_eq!((&world.clicked[..], world.restarts), (clicks, 1));
        let asked = world
            .notices
            .iter()
            .any(|n| matches!(n, Notice::NeedsHelp(_)));
        assert!(!asked || message == (Place::Board, &[]));
        let games: Vec<_> = world.games.iter().map(|g| (g.outcome, g.moves)).collect();
        assert_eq!(games, [(Outcome::GameOver, 1), (Outcome::MaxMoves, 4)]);
    }
}

#[test]
fn what_comes_over_the_next_game_gets_no_click_or_key() {
    let menus: [(u64, Message, u64); 5] = [
        (2, (Place::Window, &["Continue", "New game"]), 5),
        (2, (Place::Window, &["OK", "Cancel"]), 5),
        (2, (Place::Board, &[]), 5),
        // It hides the board, but the second game began with no question, so this is none of ours.
        (3, (Place::Board, &["OK", "Cancel"]), 5),
        (3, (Place::Board, &[]), 20),
    ];
    for (number, message, seconds) in menus {
        let mut world = World::on(LOSING);
        world.on_loss = Some((Place::Board, &["Retry"]));
        world.next_boards = &[RISKY, LOSING];
        world.menu = Some((number, message, Duration::from_secs(seconds)));
        world.capabilities.has_restart_key = true;
        let options = PlayOptions {
            games: 3,
            ..PlayOptions::default()
        };
        assert_eq!(world.play(&options).outcome, Outcome::GameOver);
        assert_eq!((&world.clicked[..], world.restarts), (&["Retry"; 2][..], 2));
    }
}

#[test]
fn a_button_is_clicked_however_long_it_takes_to_read() {
    let mut world = World::on(LOSING);
    world.on_loss = Some((Place::Board, &["Retry"]));
    world.scan_time = Duration::from_secs(3);
    assert_eq!(world.play(&two_games()).outcome, Outcome::MaxMoves);
    assert_eq!((&world.clicked[..], world.restarts), (&["Retry"][..], 1));
}

#[test]
fn a_program_that_closes_at_its_end_is_a_game_over_though_more_games_were_asked_for() {
    let mut world = World::on(LOSING);
    world.on_loss = Some((Place::Closed, &[]));
    world.capabilities.has_restart_key = true;
    assert_eq!(world.play(&two_games()).outcome, Outcome::GameOver);
}

#[test]
fn nothing_that_comes_over_a_live_game_ends_it_or_gets_a_click() {
    let intruders: [(Message, &str); 6] = [
        ((Place::Board, &[]), LUCKY),
        ((Place::Board, &["Continue", "New game"]), LUCKY),
        ((Place::Window, &["Retry", "Cancel"]), LUCKY),
        ((Place::Alert, &["OK", "Cancel"]), LUCKY),
        ((Place::Board, &["Retry"]), OPENING),
        ((Place::Window, &["OK"]), OPENING),
    ];
    for (message, board) in intruders {
        let mut world = World::on(board);
        (world.intruder, world.header) = (Some((message, Duration::from_secs(20))), &["New game"]);
        world.capabilities.has_restart_key = true;
        let options = PlayOptions {
            games: 2,
            ..moves(2)
        };
        assert_eq!(world.play(&options).moves, 2);
        assert_eq!(
            (world.clicked.len(), world.restarts, world.games.len()),
            (0, 0, 1)
        );
    }
}

#[test]
fn a_message_that_stays_over_a_live_game_is_named_when_the_run_gives_up() {
    let mut world = World::on(OPENING);
    world.intruder = Some(((Place::Window, &["OK"]), Duration::from_secs(600)));
    let summary = world.play(&moves(5));
    assert_eq!(summary.outcome, Outcome::GaveUp);
    assert!(summary.reason.unwrap().contains("\"OK\"") && world.now < Duration::from_secs(40));
}

fn without_focus(board: &str) -> World {
    let mut world = World::on(board);
    (world.tells_focus, world.capabilities.has_restart_key) = (false, true);
    world
}

#[test]
fn with_the_focus_unknown_another_window_gets_one_key_in_half_a_minute() {
    for (board, has_keep_going_key) in [(OPENING, false), (WINNING, true)] {
        let mut world = without_focus(board);
        world.capabilities.has_keep_going_key = has_keep_going_key;
        world.away = Duration::from_millis(100)..Duration::from_secs(60);
        assert_eq!(world.play(&moves(20)).moves, 20);
        let [first, second] = world.stray_keys[..] else {
            panic!("{:?}", world.stray_keys);
        };
        assert!(second - first > Duration::from_secs(30));
    }
}

#[test]
fn with_the_focus_unknown_only_buttons_that_were_read_are_pressed() {
    let mut world = without_focus(WINNING);
    world.on_win = Some((Place::Board, &["New game", "Continue"]));
    assert_eq!(world.play(&moves(5)).moves, 5);
    assert!(world.clicked == ["Continue"] && world.now < Duration::from_secs(10));

    for (message, restarts) in [
        (None, 0),
        (Some((Place::Board, &[][..])), 0),
        (Some((Place::Board, &["Retry"])), 1),
    ] {
        let mut world = without_focus(LOSING);
        world.on_loss = message;
        world.play(&two_games());
        assert_eq!(world.restarts, restarts);
        assert!(world.now < Duration::from_secs(70));
    }
}

const HEADLESS: Hosting = Hosting::Headless("with a window");

/// A game behind a box that stays for 100 seconds, and that ignores Escape if it has buttons.
fn blocked(hosting: Hosting, message: Message, topic: Topic) -> World {
    let mut world = World::on(OPENING);
    (world.capabilities.hosting, world.topic) = (hosting, topic);
    world.message = Some((message, Duration::from_secs(100)));
    world.takes_escape = message.1.is_empty();
    world
}

#[test]
fn only_in_a_window_of_our_own_a_box_is_dismissed() {
    let boxes: [(&[&str], Topic, &[&str]); 4] = [
        (
            &["Accept all", "Close", "Reject all"],
            Topic::Offer,
            &["Reject all"],
        ),
        (&["OK", "Close"], Topic::Offer, &["Close"]),
        (&["Play"], Topic::Unknown, &["Play"]),
        (&[], Topic::Unknown, &[]),
    ];
    for (labels, topic, clicks) in boxes {
        for place in [Place::Board, Place::Beside] {
            let mut world = blocked(HEADLESS, (place, labels), topic);
            assert_eq!(world.play(&moves(3)).moves, 3);
            assert!(world.clicked == clicks && world.now < Duration::from_secs(15));

            let mut world = blocked(Hosting::Desktop, (place, labels), topic);
            assert_eq!((world.play(&moves(3)).moves, world.clicked.len()), (0, 0));
        }
    }
}

#[test]
fn consent_is_left_to_the_person() {
    let walls: [&[&str]; 4] = [&["Accept all"], &["OK"], &["Play"], &["Continue", "Cancel"]];
    for message in walls
        .into_iter()
        .flat_map(|w| [(Place::Board, w), (Place::Beside, w)])
    {
        let mut world = blocked(HEADLESS, message, Topic::Offer);
        let reason = world.play(&moves(3)).reason.unwrap();
        assert!(
            reason.contains(message.1[0]) && reason.contains("with a window"),
            "{reason}"
        );
        assert!(world.clicked.is_empty());

        let mut world = blocked(Hosting::OwnWindow, message, Topic::Offer);
        assert_eq!((world.play(&moves(3)).moves, world.clicked.len()), (3, 0));
        assert!(world.now < Duration::from_secs(105));
        let asked = world
            .notices
            .iter()
            .filter(|n| matches!(n, Notice::NeedsHelp(_)));
        assert_eq!(asked.count(), 1, "{:?}", world.notices);
    }
}

/// Moves a simulated second, over 500 moves.
fn speed(world: &mut World) -> f64 {
    world.capabilities.has_restart_key = true;
    let summary = world.play(&PlayOptions {
        games: 99,
        ..moves(500)
    });
    assert_eq!((summary.moves, summary.resyncs), (500, 0));
    500.0 / world.games.iter().map(|game| game.seconds).sum::<f64>()
}

#[test]
fn a_game_with_no_animation_is_not_waited_for() {
    let speed = speed(&mut World::on(OPENING));
    assert!(speed > 30.0, "{speed}");
    // Only its first four moves are waited for.
    let seconds = World::on(OPENING).play(&moves(15)).seconds;
    assert!(seconds < 1.0, "{seconds}");
}

#[test]
fn a_flicker_is_not_taken_for_an_animation() {
    let mut world = World::on(OPENING);
    world.flicker = Duration::from_millis(20);
    let speed = speed(&mut world);
    // Three pictures a move: the flicker, the board, and the board a frame later.
    assert!((15.0..20.0).contains(&speed), "{speed}");
}

#[test]
fn a_slow_capture_is_not_taken_for_an_animation() {
    let mut world = World::on(OPENING);
    world.capture_time = Duration::from_millis(60);
    let share = speed(&mut world) * world.capture_time.as_secs_f64();
    assert!(share > 0.8, "{share}");
}

#[test]
fn a_cooldown_is_learnt() {
    for cooldown in [250, 450, 900] {
        let mut world = World::on(OPENING);
        world.cooldown = Duration::from_millis(cooldown);
        let share = speed(&mut world) * world.cooldown.as_secs_f64();
        assert!(share > 0.77, "{share} at {cooldown} ms");
        assert!(world.notices.contains(&Notice::Cooldown));
    }
}

#[test]
fn a_page_that_needs_a_click_gets_one() {
    for moves_before in [0, 2] {
        let mut world = World::on(OPENING);
        world.needs_click_after = Some(moves_before);
        assert_eq!(world.play(&moves(3)).outcome, Outcome::MaxMoves);
    }
}

#[test]
fn a_page_that_needs_a_click_after_its_win_is_played_on() {
    let mut world = World::on(WINNING);
    world.on_win = Some((Place::Board, &["Continue"]));
    world.needs_click_after = Some(1);
    assert_eq!(world.play(&moves(3)).outcome, Outcome::MaxMoves);
}

#[test]
fn a_legal_move_that_the_game_refuses_gives_way_to_another() {
    for hosting in [Hosting::Desktop, HEADLESS] {
        let mut world = World::on(OPENING);
        (world.refuses, world.capabilities.hosting) = (Some(Direction::Left), hosting);
        let summary = world.play(&moves(3));
        assert_eq!((summary.moves, summary.resyncs), (3, 0));
    }
}

#[test]
fn only_a_plainly_different_share_of_fours_is_told_and_only_once() {
    for (four_chance, notices) in [(0.0, 1), (0.1, 0), (0.12, 0), (0.5, 1)] {
        let mut world = World::on(OPENING);
        (world.game, world.four_chance) =
            (Game::new(Size::STANDARD, 1, 0, four_chance), four_chance);
        speed(&mut world);
        let told = world
            .notices
            .iter()
            .filter(|n| n.to_string().contains("`four_chance"));
        assert_eq!(told.count(), notices, "{four_chance}");
    }
}

#[test]
fn a_board_that_is_hidden_at_the_start_is_awaited_only_on_request() {
    for (wait_for_board, outcome) in [(true, Outcome::MaxMoves), (false, Outcome::GaveUp)] {
        let mut world = World::on(OPENING);
        world.hidden_until = Duration::from_secs(300);
        let options = PlayOptions {
            wait_for_board,
            ..moves(3)
        };
        assert_eq!(world.play(&options).outcome, outcome);
        let asked = world
            .notices
            .iter()
            .filter(|n| matches!(n, Notice::ShowTheGame(_)));
        assert_eq!(asked.count(), usize::from(wait_for_board));
    }
}
