use super::*;
use crate::{Cell, Direction::Left, Overlay, Rect, play::millis};

const START: &str = "0 2 2 8/0 0 0 0/0 0 0 0/0 0 0 16";

/// Cells as tile values; `?` is anything, `big` any tile above 2048, `huge` one above 131072,
/// `+2` a growing 2.
fn view(text: &str) -> BoardView {
    let cells = text.split([' ', '/']).map(|word| {
        let exponent = |value: &str| value.parse::<u32>().unwrap().checked_ilog2().unwrap_or(0);
        let mut cell = Cell::new(Rect::default(), Candidates::ANY);
        match word {
            "?" => {}
            "big" => cell.candidates = (12..=17).collect(),
            "huge" => cell.candidates = (18..=22).collect(),
            "+2" | "+4" => cell.growing = Some(exponent(word) as u8),
            _ => cell.candidates = Candidates::exactly(exponent(word) as u8),
        }
        cell
    });
    let (cells, rows) = (Vec::from_iter(cells), text.split('/').count());
    let size = Size::new(rows, cells.len() / rows).unwrap();
    BoardView::new(Rect::default(), size, cells)
}

struct Bench {
    tracker: Tracker,
    now: Duration,
}

impl Bench {
    fn after_left(start: &str, early: bool) -> Self {
        let mut bench = Self {
            tracker: Tracker {
                debounce: Debounce::PLAYING,
                ..Tracker::default()
            },
            now: Duration::ZERO,
        };
        assert_eq!(bench.see(start), Tracked::Unsettled);
        assert_eq!(bench.believes(start, 400).resync, None);
        bench
            .tracker
            .pressed(Left, early, Attempt::new(bench.now, true));
        bench
    }

    fn see(&mut self, text: &str) -> Tracked {
        self.tracker.observe(&view(text), self.now)
    }

    /// Shows `text` until it is believed, which must take exactly `wait` ms.
    fn believes(&mut self, text: &str, wait: u64) -> BoardChange {
        if wait > 0 {
            assert_eq!(self.see(text), Tracked::Unsettled);
            self.now += millis(wait - 1);
            assert_eq!(self.see(text), Tracked::Unsettled);
            self.now += millis(1);
        }
        match self.see(text) {
            Tracked::Changed(change) => change,
            other => panic!("{text} gave {other:?}"),
        }
    }
}

#[test]
fn a_move_is_accepted_only_with_its_new_tile() {
    let mut bench = Bench::after_left(START, false);
    assert_eq!(bench.see(START), Tracked::Unchanged);
    assert_eq!(
        bench.see("? ? 2 0/0 0 0 0/0 0 0 0/? ? 0 0"),
        Tracked::Unsettled
    );
    assert_eq!(
        bench.see("4 8 0 0/0 0 0 0/0 0 0 0/16 0 0 0"),
        Tracked::Unsettled
    );
    let change = bench.believes("4 8 0 0/0 0 2 0/0 0 0 0/16 0 0 0", 0);
    assert_eq!(
        (change.score, change.resync, change.steps.len()),
        (4, None, 1)
    );
    assert!(bench.tracker.pending.is_none());
}

#[test]
fn beside_a_person_a_tile_that_was_not_seen_growing_must_last_a_frame() {
    let awaiting = || {
        let mut bench = Bench::after_left(START, false);
        bench.tracker.debounce = Debounce::SHARED;
        bench.see("4 8 0 0/0 0 0 0/0 0 0 0/16 0 0 0");
        bench
    };
    let (growing, grown) = (
        "4 8 0 0/0 0 +2 0/0 0 0 0/16 0 0 0",
        "4 8 0 0/0 0 2 0/0 0 0 0/16 0 0 0",
    );
    awaiting().believes(grown, 17);

    let mut bench = awaiting();
    bench.see(growing);
    bench.believes(grown, 0);

    let mut bench = awaiting();
    bench.see(growing);
    bench.believes("4 8 0 0/0 2 0 0/0 0 0 0/16 0 0 0", 17);
}

#[test]
fn the_rules_settle_tiles_that_colour_cannot() {
    let mut bench = Bench::after_left("2048 2048 2048 2048/0 0 0 0/0 0 0 0/0 0 0 0", false);
    bench.believes("big big 0 0/0 0 0 0/0 0 0 0/0 0 0 2", 120);
    bench
        .tracker
        .pressed(Left, false, Attempt::new(bench.now, true));
    let change = bench.believes("big 0 0 0/0 0 0 0/0 4 0 0/2 0 0 0", 120);
    assert_eq!(
        change.board.to_string(),
        "8192 0 0 0/0 0 0 0/0 4 0 0/2 0 0 0"
    );

    let change = bench.believes("0 0 0 big/0 0 0 0/2 0 0 4/0 0 0 2", 400);
    assert_eq!((change.board.max_tile(), change.steps.len()), (8192, 0));
    assert!(change.resync.is_some());
}

#[test]
fn a_late_key_and_its_resend_are_both_counted() {
    let mut bench = Bench::after_left(START, false);
    bench
        .tracker
        .pressed_again(Attempt::new(bench.now, true), true);
    let change = bench.believes("4 8 0 0/2 0 0 0/0 0 0 4/16 0 0 0", 120);
    assert_eq!((change.steps.len(), change.resync), (2, None));

    let mut bench = Bench::after_left(START, false);
    bench
        .tracker
        .pressed_again(Attempt::new(bench.now, true), true);
    bench.believes("4 8 0 0/0 0 2 0/0 0 0 0/16 0 0 0", 120);
    assert!(bench.tracker.pending.is_some());
    assert_eq!(
        bench
            .believes("4 8 0 0/2 0 0 0/0 0 0 4/16 0 0 0", 120)
            .resync,
        None
    );
    assert!(bench.tracker.pending.is_none());
}

#[test]
fn a_page_frozen_in_mid_move_is_not_believed_for_long() {
    for frozen in [
        "4 8 0 0/0 0 0 0/0 0 0 0/16 0 0 0",
        "2 8 0 0/0 0 0 0/0 0 0 0/16 0 0 0",
    ] {
        Bench::after_left(START, false).believes(frozen, 15_000);
    }
}

#[test]
fn an_undo_takes_its_score_back() {
    let mut bench = Bench::after_left(START, false);
    bench.believes("4 8 0 0/0 0 2 0/0 0 0 0/16 0 0 0", 120);
    let change = bench.believes(START, 4_000);
    assert_eq!((change.score, change.resync), (-4, Some("an undo")));
}

#[test]
fn a_new_game_and_an_eight_are_followed() {
    let change = Bench::after_left(START, false).believes("0 0 0 0/0 2 0 0/0 0 4 0/0 0 0 0", 400);
    assert_eq!(change.resync, Some("a new game"));
    let change = Bench::after_left(START, false).believes("4 8 0 0/0 8 0 0/0 0 0 0/16 0 0 0", 400);
    assert_eq!((change.steps.len(), change.resync.is_some()), (1, true));
}

#[test]
fn a_move_by_other_rules_counts_soon_and_its_score_is_known_if_merges_explain_it() {
    for (odd, score) in [
        ("4 4 16 0/0 0 2 0/0 0 0 0/16 0 0 0", None),
        ("16 0 0 0/0 0 4 0/0 0 0 0/16 0 0 0", Some(4 + 8 + 16)),
    ] {
        let change =
            Bench::after_left("2 2 4 8/0 0 0 0/0 0 0 0/0 0 0 16", false).believes(odd, 400);
        assert_eq!(
            (
                change.steps.len(),
                change.is_score_known.then_some(change.score)
            ),
            (1, score)
        );
    }
}

#[test]
fn a_hidden_cell_is_borne_unless_it_may_hold_the_new_tile() {
    Bench::after_left(START, false).believes("4 8 0 0/? 0 2 0/0 0 0 0/16 0 0 0", 400);
    let mut bench = Bench::after_left(START, false);
    for _ in 0..2 {
        assert_eq!(
            bench.see("4 8 0 0/? 0 0 0/0 0 0 0/16 0 0 0"),
            Tracked::Unsettled
        );
        bench.now += millis(60_000);
    }
}

#[test]
fn a_growing_tile_is_enough_only_for_an_early_move() {
    let growing = "2 8 0 0/0 0 +4 0/0 0 0 0/16 0 0 0";
    let board = "4 8 0 0/0 0 4 0/0 0 0 0/16 0 0 0".parse().unwrap();
    assert_eq!(
        Bench::after_left(START, false).see(growing),
        Tracked::Predicted(board)
    );
    let mut bench = Bench::after_left(START, true);
    assert_eq!(bench.see(growing), Tracked::Predicted(board));
    bench.see("2 8 0 0/0 0 0 0/0 0 0 0/16 0 0 0");
    let change = bench.believes(growing, 0);
    assert_eq!((change.board, change.early), (board, true));
}

#[test]
fn the_last_moves_tile_is_not_taken_for_the_new_one() {
    let mut bench = Bench::after_left("2 2 0 0/0 0 0 0/0 0 0 0/0 0 0 0", true);
    assert_eq!(
        bench.see("2 +2 0 0/0 0 0 0/0 0 0 0/0 0 0 0"),
        Tracked::Unsettled
    );
    assert_eq!(
        bench.see("2 0 0 0/0 0 0 0/0 0 0 0/0 0 0 0"),
        Tracked::Unsettled
    );
    let change = bench.believes("2 +4 0 0/0 0 0 0/0 0 0 0/0 0 0 0", 0);
    assert_eq!(change.board.rows()[0], [4, 4, 0, 0]);
}

#[test]
fn a_tile_that_slid_in_a_second_move_is_not_taken_for_the_new_one() {
    let mut bench = Bench::after_left(START, false);
    for picture in [
        "4 8 0 0/0 0 0 0/0 0 0 0/16 0 0 0",
        "4 8 0 0/0 ? ? 0/0 0 0 0/16 0 0 0",
        "4 8 0 0/2 0 0 0/0 0 0 0/16 0 0 0",
    ] {
        assert_eq!(bench.see(picture), Tracked::Unsettled);
    }
    assert!(
        bench
            .believes("4 8 0 0/2 0 0 0/0 0 0 4/16 0 0 0", 400)
            .resync
            .is_some()
    );
}

#[test]
fn a_page_that_freezes_in_a_resent_move_is_waited_for() {
    let mut bench = Bench::after_left(START, false);
    bench
        .tracker
        .pressed_again(Attempt::new(bench.now, true), true);
    bench.believes("4 8 0 0/2 0 0 0/0 0 0 0/16 0 0 0", 4_000);
}

#[test]
fn a_winning_move_counts_though_it_brings_no_new_tile() {
    let mut bench = Bench::after_left("0 1024 1024 8/0 0 0 0/0 0 0 0/0 0 0 16", false);
    let change = bench.believes("2048 8 0 0/0 0 0 0/0 0 0 0/16 0 0 0", 4_000);
    assert_eq!(
        (change.steps.len(), change.score, change.resync),
        (1, 2048, None)
    );
}

#[test]
fn a_lone_tile_above_2048_outlasts_moves_that_cannot_be_traced() {
    let mut bench = Bench::after_left("0 4 4 2/4 4 8 32/4 16 4 4096/16 32 64 8", false);
    let another_game = "2 0 0 0/4 0 0 0/8 2 0 0/big 1024 64 8";
    assert_eq!(bench.see(another_game), Tracked::Unsettled);
    bench.now += millis(10_000);
    assert_eq!(bench.see(another_game), Tracked::Unsettled);

    let change = bench.believes("2 0 0 0/4 2 0 0/16 64 4 0/big 32 64 32", 4_000);
    assert_eq!(change.board.rows()[3], [4096, 32, 64, 32]);
}

#[test]
fn a_loss_by_the_persons_own_move_is_traced_under_its_message() {
    let mut bench = Bench::after_left("2 0 8 2/4 8 16 4/8 32 4096 32/16 64 128 8", false);
    let mut over = view("4 2 8 2/4 ? ? 4/8 32 big 32/16 64 128 8");
    (over.overlay, over.overlay_has_buttons) = (Some(Overlay::Over), true);
    let tracked = bench.tracker.observe_overlay(&over, bench.now);
    assert_eq!(tracked, Tracked::Unsettled, "its 4s could merge");

    over.cells = view("2 2 8 2/4 ? ? 4/8 32 big 32/16 64 128 8").cells;
    assert_eq!(
        bench.tracker.observe_overlay(&over, bench.now),
        Tracked::Unsettled
    );

    let mut bench = Bench::after_left("0 16 8 2/4 2 16 4/8 32 4096 32/16 64 128 8", false);
    over.cells = view("4 16 8 2/8 ? ? 4/16 32 big 32/2 64 128 8").cells;
    let Tracked::Changed(change) = bench.tracker.observe_overlay(&over, bench.now) else {
        panic!("the loss after up was not believed");
    };
    assert_eq!(
        change.board.to_string(),
        "4 16 8 2/8 2 16 4/16 32 4096 32/2 64 128 8"
    );
}

#[test]
fn a_board_of_another_size_is_another_game_and_never_a_move() {
    for (board, wait, is_new_game) in [
        ("0 0 0 0 0/0 2 0 0 0/0 0 0 2 0", 400, true),
        ("2 0 0/0 0 0/0 0 4", 4_000, true),
        // The same cells in the same order as after the key.
        ("4 8 0 0 0 0 2 0/0 0 0 0 16 0 0 0", 4_000, false),
        ("64 8 0/0 2 0/0 0 4", 15_000, false),
    ] {
        let change = Bench::after_left(START, true).believes(board, wait);
        assert_eq!(change.board, board.parse().unwrap());
        assert_eq!((change.is_new_game(), change.steps.len()), (is_new_game, 0));
    }
}

#[test]
fn part_of_the_board_is_never_believed() {
    for part in ["0 2 2/0 0 0", "0 0 2 0/0 0 0 0/16 0 0 0", "0 0/0 16"] {
        let mut bench = Bench::after_left(START, false);
        bench.see(part);
        bench.now += millis(60_000);
        assert_eq!(bench.see(part), Tracked::Unsettled);
        assert_eq!(bench.see(START), Tracked::Unchanged);
    }
}

#[test]
fn an_opening_with_larger_cells_is_no_part_of_the_board() {
    let (mut bench, mut opening) = (Bench::after_left(START, false), view("0 2 2/0 0 0"));
    opening.cells[0].rect.width = 100;
    bench.tracker.observe(&opening, bench.now);
    let tracked = bench.tracker.observe(&opening, bench.now + millis(4_000));
    assert!(matches!(tracked, Tracked::Changed(change) if change.is_new_game()));
}

#[test]
fn the_rules_follow_tiles_that_cannot_be_read() {
    let rest = "0 0 0 0 0/0 0 0 0 0/0 0 0 0 0";
    let mut bench = Bench::after_left(&format!("131072 131072 131072 131072 0/{rest}"), false);
    bench.believes(&format!("huge huge 0 0 2/{rest}"), 120);
    bench
        .tracker
        .pressed(Left, false, Attempt::new(bench.now, true));
    let change = bench.believes(&format!("huge 2 0 0 4/{rest}"), 120);
    assert_eq!((change.board.max_tile(), change.score), (524_288, 524_288));
}

#[test]
fn a_persons_two_moves_are_traced_on_the_largest_board() {
    let board = |first: &str, last: &str| format!("{first}/{}{last}", "0 0 0 0 0 0 0 0/".repeat(6));
    let mut bench = Bench::after_left(&board("0 8 8 0 0 0 0 0", "0 0 0 0 0 0 0 16"), false);
    let change = bench.believes(&board("32 0 0 2 0 0 0 0", "0 0 0 0 0 0 4 0"), 400);
    assert_eq!((change.traced.len(), change.score), (2, 48));
}
