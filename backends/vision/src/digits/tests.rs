use pilot2048_core::{Board, Frame, Rect, StateEstimator};

use super::Digits;
use crate::{
    classic,
    rgb::Rgb,
    testing::{self, edited, paint, view},
};

/// Sees the classic look in negative, which leaves only its geometry to go by.
struct Inverted(Digits);

impl StateEstimator for Inverted {
    fn estimate(
        &self,
        frame: &Frame,
        hint: Option<Rect>,
    ) -> pilot2048_core::Result<pilot2048_core::Reading> {
        self.0.estimate(
            &edited(frame, |_, colour| Rgb::hex(0xffffff) - colour),
            hint,
        )
    }
}

fn on_both_looks(check: impl Fn(&dyn StateEstimator)) {
    check(&Digits::new());
    check(&Inverted(Digits::new()));
}

#[test]
fn reads_painted_boards_up_to_the_largest_tile() {
    on_both_looks(|digits| {
        testing::reads_painted_boards(digits, &[140, 153, 200, 280, 500, 1001], 17)
    });
}

#[test]
fn knows_the_originals_overlays_and_animations() {
    testing::names_overlays_and_their_buttons(&Digits::new());
    testing::offers_no_button_of_a_fading_overlay(&Digits::new());
    testing::takes_no_wash_for_an_overlay(&Digits::new());
    testing::reads_the_words_of_an_overlays_buttons(&Digits::new());
    testing::tells_a_growing_tile(&Digits::new());
}

#[test]
fn is_not_fooled_by_sliding_tiles() {
    on_both_looks(testing::sliding_tiles_fit_no_later_board);
}

#[test]
fn follows_a_board_that_moved_or_zoomed() {
    testing::follows_a_board_that_moved_or_zoomed(&Digits::new(), 1);
    testing::follows_a_board_that_moved_or_zoomed(&Inverted(Digits::new()), 5);
}

#[test]
fn refuses_what_is_no_whole_board() {
    on_both_looks(testing::refuses_what_is_no_whole_board);
    on_both_looks(testing::survives_absurd_frames_and_hints);
}

#[test]
fn reads_a_game_that_opens_with_one_tile() {
    let text = "0 0 0 0/0 0 2 0/0 0 0 0/0 0 0 0";
    on_both_looks(|digits| {
        let first = view(digits, &paint(400, text), None);
        let again = view(digits, &paint(400, text), Some(first.rect));
        assert_eq!([first.board(), again.board()], [text.parse().ok(); 2]);
    });
}

#[test]
fn a_touch_marker_leaves_an_empty_cell_empty() {
    let text = "8 16 0 0/0 0 0 0/0 32 0 0/0 0 0 0";
    let cell = view(&Digits::new(), &paint(400, text), None).cells[6].rect;
    let marker = Rect::new(
        cell.point_at(0.55, 0.5).x,
        cell.point_at(0.5, 0.5).y,
        16,
        16,
    );
    let frame = edited(&paint(400, text), |point, colour| {
        let is_ring = marker.grown(3).contains(point) && !marker.contains(point);
        if is_ring { Rgb::hex(0x202020) } else { colour }
    });
    on_both_looks(|digits| assert_eq!(view(digits, &frame, None).board(), text.parse().ok()));
}

#[test]
fn under_an_overlay_the_number_tells_one_gold_from_another() {
    let board: Board = "1024 4 8 16/32 64 8 4/4 2 16 2/2 4 2 4".parse().unwrap();
    let veil = |tile: usize| {
        let overlay = classic::veil(pilot2048_core::Overlay::Over);
        Rgb::hex(classic::TILES[tile]).mix(overlay, classic::VEIL_OPACITY)
    };
    let frame =
        crate::draw::ClassicPainter::new(500).paint(&board, Some(pilot2048_core::Overlay::Over));
    let shifted = edited(&frame, |_, colour| {
        if colour.distance(veil(9)) < 2.0 {
            veil(10)
        } else {
            colour
        }
    });
    assert_ne!(shifted, frame);
    assert_eq!(
        view(&Digits::new(), &shifted, None).rows()[0][0],
        Some(1024)
    );
}

#[test]
fn the_number_counts_where_a_game_uses_classic_colours_otherwise() {
    let text = "2 4 8 16/0 0 0 0/0 0 0 0/0 0 0 0";
    let [of_8, of_32] = [2, 4].map(|tile| Rgb::hex(classic::TILES[tile]));
    let frame = edited(&paint(400, text), |_, colour| {
        if colour == of_8 { of_32 } else { colour }
    });
    assert_eq!(
        view(&Digits::new(), &frame, None).board(),
        text.parse().ok()
    );
}

#[test]
fn an_unknown_dialog_gives_no_whole_board_and_no_button() {
    let board: Board = "2 4 8 16/32 0 0 256/512 0 0 4/4 2 4 2".parse().unwrap();
    let frame =
        crate::draw::ClassicPainter::new(400).paint(&board, Some(pilot2048_core::Overlay::Over));
    let reading = Inverted(Digits::new()).estimate(&frame, None).unwrap();
    assert!(reading.whole_board().is_err());
    assert!(
        reading
            .view()
            .is_none_or(|view| view.overlay.is_none() && view.try_again.is_none())
    );
}
