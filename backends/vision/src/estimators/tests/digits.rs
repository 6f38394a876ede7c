use pilot2048_core::{Overlay, Position, Size};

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
fn the_place_follows_a_board_that_moves_but_not_one_that_measures_a_little_less() {
    let (digits, frame) = (
        inverted(),
        paint(600, "8 2048 16 2/2 8 4 0/2 16 2 0/2 4 8 2"),
    );
    let place = view(&digits, &frame, None).rect;
    let roomy = place.grown(15);
    assert_eq!(view(&digits, &frame, Some(roomy)).rect, roomy);
    let beside = Rect {
        x: place.x + 15,
        ..place
    };
    assert!(view(&digits, &frame, Some(beside)).rect.x.abs_diff(place.x) < 5);
}

/// A page with a thin frame around a square of so many `cells` a side, of which only `tiles` are drawn.
fn bare_board(cells: i32, gap: i32, tiles: &[usize]) -> Frame {
    let (two, side) = (paint(330, "2 0 0 0/0 0 0 0/0 0 0 0/0 0 0 0"), 70);
    let source = painted_grid(330).cell(0);
    let inside = (cells * (side + gap) + gap + 8) as u32;
    let inside = Rect::new(130, 90, inside, inside);
    let tile = |cell: i32| [cell % cells, cell / cells].map(|at| 4 + gap + at * (side + gap));
    frame_of(700, 640, |at| {
        let mut offsets = (tiles.iter().map(|&cell| tile(cell as i32)))
            .map(|[x, y]| [at.x - inside.x - x, at.y - inside.y - y]);
        match offsets.find(|offset| offset.iter().all(|at| (0..side).contains(at))) {
            Some([x, y]) => two.pixel(source.x + x, source.y + y).into(),
            None if inside.grown(1).contains(at) && !inside.contains(at) => Rgb::hex(0xd3d3d3),
            // A bar of another colour, a little over one row above the board.
            None if at.y < 10 => Rgb::hex(0xffffff),
            None => Rgb::hex(0xefefef),
        }
    })
}

#[test]
fn reads_one_tile_anywhere_in_a_frame_and_tells_the_size() {
    let digits = digits();
    for (cell, gap) in (0..16).zip([2, 10, 16].into_iter().cycle()) {
        let board =
            Position::from_exponents_unchecked(Size::STANDARD, &[0; 16]).with_spawn(cell, 1);
        let first = view(&digits, &bare_board(4, gap, &[cell]), None);
        assert_eq!(first.board(), Some(board), "gap {gap}");
        let other = (cell + 7) % 16;
        let next = view(
            &digits,
            &bare_board(4, gap, &[cell, other]),
            Some(first.rect),
        );
        assert_eq!(next.board(), Some(board.with_spawn(other, 1)), "gap {gap}");
    }
    for (cells, cell) in [
        (3, 0),
        (3, 4),
        (3, 5),
        (5, 0),
        (5, 4),
        (5, 6),
        (5, 12),
        (6, 7),
    ] {
        for gap in [0, 10] {
            let size = Size::new(cells as usize, cells as usize).unwrap();
            let seen = view(&digits, &bare_board(cells, gap, &[cell]), None);
            assert_eq!(
                seen.board(),
                Some(Position::empty(size).with_spawn(cell, 1)),
                "gap {gap}"
            );
        }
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
    let board: Position = "1024 4 8 16/32 64 8 4/4 2 16 2/2 4 2 4".parse().unwrap();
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
    let board: Position = "2 4 8 16/32 0 0 256/512 0 0 4/4 2 4 2".parse().unwrap();
    let frame = ClassicPainter::new(400).paint(&board, Some(Overlay::Over));
    let reading = inverted().estimate(&frame, None).unwrap();
    assert!(reading.whole_board().is_err());
    assert!(
        reading
            .view()
            .is_none_or(|view| view.overlay.is_none() && !view.overlay_has_buttons)
    );
}
