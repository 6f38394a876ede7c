use pilot2048_core::{Board, Overlay};

use super::*;
use crate::classic;

#[test]
fn reads_a_game_that_opens_with_one_tile() {
    let text = "0 0 0 0/0 0 2 0/0 0 0 0/0 0 0 0";
    for digits in &[digits(), inverted()] {
        let first = view(digits, &paint(400, text), None);
        let again = view(digits, &paint(400, text), Some(first.rect));
        assert_eq!([first.board(), again.board()], [text.parse().ok(); 2]);
    }
}

#[test]
fn a_touch_marker_leaves_an_empty_cell_empty() {
    let text = "8 16 0 0/0 0 0 0/0 32 0 0/0 0 0 0";
    let cell = view(&digits(), &paint(400, text), None).cells[6].rect;
    let marker = Rect::new(cell.point_at(0.55, 0.5).x, cell.middle().y, 16, 16);
    let frame = edited(&paint(400, text), |point, colour| {
        let is_ring = marker.grown(3).contains(point) && !marker.contains(point);
        if is_ring { Rgb::hex(0x202020) } else { colour }
    });
    for digits in &[digits(), inverted()] {
        assert_eq!(view(digits, &frame, None).board(), text.parse().ok());
    }
}

#[test]
fn under_an_overlay_the_number_tells_one_gold_from_another() {
    let board: Board = "1024 4 8 16/32 64 8 4/4 2 16 2/2 4 2 4".parse().unwrap();
    let tint = |tile: usize| {
        let overlay = classic::overlay_colour(Overlay::Over);
        Rgb::hex(classic::TILES[tile]).mix(overlay, classic::OVERLAY_OPACITY)
    };
    let frame = ClassicPainter::new(500).paint(&board, Some(Overlay::Over));
    let shifted = recoloured(&frame, &[(tint(9), tint(10))]);
    assert_ne!(shifted, frame);
    assert_eq!(view(&digits(), &shifted, None).rows()[0][0], Some(1024));
}

#[test]
fn the_number_counts_where_a_game_uses_classic_colours_otherwise() {
    let text = "2 4 8 16/0 0 0 0/0 0 0 0/0 0 0 0";
    let [of_8, of_32] = [2, 4].map(|tile| Rgb::hex(classic::TILES[tile]));
    let frame = recoloured(&paint(400, text), &[(of_8, of_32)]);
    assert_eq!(view(&digits(), &frame, None).board(), text.parse().ok());
}

#[test]
fn an_unknown_dialog_gives_no_whole_board_and_no_button() {
    let board: Board = "2 4 8 16/32 0 0 256/512 0 0 4/4 2 4 2".parse().unwrap();
    let frame = ClassicPainter::new(400).paint(&board, Some(Overlay::Over));
    let reading = inverted().estimate(&frame, None).unwrap();
    assert!(reading.whole_board().is_err());
    assert!(
        reading
            .view()
            .is_none_or(|view| view.overlay.is_none() && !view.overlay_has_buttons)
    );
}
