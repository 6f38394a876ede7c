//! Boards of every size, and parts of boards that must not pass for smaller ones.

use pilot2048_core::{ButtonRole, Overlay, Position, conformance::check_estimator};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use super::*;
use crate::classic;

fn random_board(size: Size) -> Position {
    let mut random = Pcg64::seed_from_u64((9 * size.rows() + size.columns()) as u64);
    let largest = (size.max_exponent() - 3).min(11);
    let mut exponents = vec![0; size.cells()];
    exponents.fill_with(|| random.random_range(0..=largest) * u8::from(random.random_bool(0.7)));
    (exponents[0], exponents[size.cells() - 1]) = (2, 1);
    Position::from_exponents(size, &exponents).unwrap()
}

#[test]
fn every_size_is_read_whatever_the_hint() {
    let mut painter = ClassicPainter::new(240);
    let samples = Size::all()
        .map(random_board)
        .map(|board| (painter.paint(&board, None), board));
    let samples: Vec<_> = samples.collect();
    check_estimator(&*colour_sample(), &samples).unwrap();
    let some = Vec::from_iter(samples.into_iter().step_by(4));
    for estimator in [digits(), inverted()] {
        check_estimator(&*estimator, &some).unwrap();
    }
}

#[test]
fn overlays_and_their_buttons_are_known_on_other_sizes() {
    let estimator = colour_sample();
    let sizes = [
        "2x2", "2x3", "2x4", "2x8", "3x3", "3x4", "4x3", "5x5", "6x6", "7x3", "8x2", "8x8",
    ];
    for board in sizes.map(|size| random_board(size.parse().unwrap())) {
        let mut painter = ClassicPainter::with_size(500, board.size());
        let hint = view(&estimator, &painter.paint(&board, None), None).rect;
        for overlay in [Overlay::Won, Overlay::Over] {
            let frame = painter.paint(&board, Some(overlay));
            for hint in [None, Some(hint)] {
                let reading = estimator.estimate(&frame, hint).unwrap();
                let is_right = |seen: &BoardView| {
                    seen.overlay == Some(overlay) && seen.overlay_has_buttons && seen.fits(&board)
                };
                assert!(
                    reading.view().is_some_and(is_right),
                    "{board}, {overlay:?}, {hint:?}: {:?}",
                    reading.whole_board()
                );
            }
            let buttons = estimator.buttons(&frame, frame.bounds());
            let restart = buttons
                .iter()
                .find(|button| button.role == ButtonRole::Restart);
            assert!(
                painter
                    .try_again(overlay)
                    .contains(restart.unwrap().middle())
            );
        }
    }
}

#[test]
fn a_board_with_a_line_cut_off_or_hidden_is_no_smaller_board() {
    let estimators = [colour_sample(), digits(), inverted()];
    for size in ["4x4", "5x5"] {
        let board = random_board(size.parse().unwrap());
        let mut painter = ClassicPainter::new(330);
        let whole = painter.paint(&board, None);
        let last = painter.cell(board.size().cells() - 1);
        // From the end of the cell before it, through the gap, to the middle of the last one.
        for past in [-6, 0, 5, 20] {
            let (end, all) = ((last.y + past) as u32, whole.width());
            let row = Rect::new(0, end as i32, all, all);
            let mut scenes = Vec::from_iter(
                [(all, end), (end, all), (end, end)]
                    .map(|(width, height)| whole.crop(Rect::new(0, 0, width, height)).unwrap()),
            );
            scenes.extend(
                [classic::LARGER, Rgb::hex(0x3070c0)].map(|paint| covered(&whole, row, paint)),
            );
            for (scene, frame) in scenes.iter().enumerate() {
                for (index, estimator) in estimators.iter().enumerate() {
                    let reading = estimator.estimate(frame, None).unwrap();
                    assert_eq!(
                        reading.view(),
                        None,
                        "{size}, {past} px, scene {scene}, estimator {index}"
                    );
                }
            }
        }
    }
}

#[test]
fn a_crop_that_cuts_into_a_board_has_no_other_size_though_it_is_the_hint() {
    let estimators = [colour_sample(), digits(), inverted()];
    for size in ["4x4", "5x5"] {
        let board = random_board(size.parse().unwrap());
        let whole = ClassicPainter::new(400).paint(&board, None);
        let place = view(&estimators[0], &whole, None).rect;
        for cut in [25, 40, 55, 70] {
            for [left, top, right, bottom] in
                [[0, 0, 1, 0], [0, 1, 0, 0], [1, 1, 0, 0], [0, 0, 1, 1]]
            {
                let kept = Rect::new(
                    place.x + (left * cut) as i32,
                    place.y + (top * cut) as i32,
                    place.width - (left + right) * cut,
                    place.height - (top + bottom) * cut,
                );
                let frame = whole.crop(kept).unwrap();
                for (index, estimator) in estimators.iter().enumerate() {
                    let reading = estimator.estimate(&frame, Some(frame.bounds())).unwrap();
                    assert!(
                        reading.view().is_none_or(|seen| seen.fits(&board)),
                        "{size}, {kept:?}, estimator {index}: {:?}",
                        reading.view().map(BoardView::rows)
                    );
                }
            }
        }
    }
}

#[test]
fn a_board_that_is_stretched_over_its_window_may_touch_the_title_bar() {
    let board = random_board("2x4".parse().unwrap());
    let mut painter = ClassicPainter::new(400);
    let (whole, first) = (painter.paint(&board, None), painter.cell(0));
    let gap = painter.cell(1).x - first.right();
    // The rows of pixels just inside each cell's top and bottom are repeated.
    let mut rows = Vec::from_iter(0..whole.height() as i32);
    for cell in [4, 0].map(|cell| painter.cell(cell)) {
        for y in [cell.bottom() - 2, cell.y + 1] {
            rows.splice(y as usize..y as usize, [y; 40]);
        }
    }
    let frame = frame_of(whole.width(), rows.len() as u32, |at| {
        match at.y < first.y - gap {
            true => Rgb::hex(0x3070c0),
            false => Rgb::at(&whole, Point::new(at.x, rows[at.y as usize])),
        }
    });
    assert_eq!(view(&digits(), &frame, None).board(), Some(board));
}

#[test]
fn a_board_with_more_than_eight_columns_is_refused_as_too_large() {
    let mut painter = ClassicPainter::new(400);
    let whole = painter.paint(&random_board("8x8".parse().unwrap()), None);
    let (seam, pitch) = (painter.cell(4).x, painter.cell(4).x - painter.cell(3).x);
    let repeat = |at: i32| if at >= seam { at - pitch } else { at };
    let frame = frame_of(520, 520, |at| {
        Rgb::at(&whole, Point::new(repeat(at.x), repeat(at.y)))
    });
    for estimator in [colour_sample(), digits(), inverted()] {
        let reading = estimator.estimate(&frame, None).unwrap();
        assert!(
            reading.whole_board().unwrap_err().contains("more than 8"),
            "{reading:?}"
        );
    }
}

#[test]
fn tiles_above_131072_are_in_doubt_and_leave_the_others_known() {
    let size: Size = "6x6".parse().unwrap();
    let mut exponents = vec![0; size.cells()];
    for (exponent, cell) in (1..=24).zip(&mut exponents) {
        *cell = exponent;
    }
    let board = Position::from_exponents(size, &exponents).unwrap();
    let frame = ClassicPainter::new(720).paint(&board, None);
    for estimator in [digits(), inverted()] {
        let seen = view(&estimator, &frame, None);
        assert!(seen.fits(&board), "{seen:?}");
        assert_eq!(seen.known_cells(), size.cells() - 7);
        assert!(seen.doubt.unwrap().contains("above 131072"));
    }
}
