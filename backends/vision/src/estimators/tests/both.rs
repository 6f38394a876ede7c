//! The checks that every estimator must pass.

use std::array;

use pilot2048_core::{ButtonRole, Overlay, Position, Size};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use super::*;
use crate::{annotate, buttons, classic};

#[test]
fn read_painted_boards_of_any_width() {
    let sides: Vec<_> = (140..170).chain([280, 333, 500, 1001]).collect();
    reads_painted_boards(&colour_sample(), &sides, 11);
    for estimator in [digits(), inverted()] {
        reads_painted_boards(&estimator, &[140, 153, 200, 280, 500, 1001], 17);
    }
}

#[test]
fn know_the_originals_overlays_and_animations() {
    for estimator in &[colour_sample(), digits()] {
        names_overlays_and_their_buttons(estimator);
        offers_no_button_of_a_fading_overlay(estimator);
        takes_no_wash_for_an_overlay(estimator);

        tells_a_growing_tile(estimator);
    }
}

#[test]
fn follow_a_board_and_refuse_what_is_none() {
    for (estimator, slack) in &[(colour_sample(), 1), (digits(), 1), (inverted(), 5)] {
        sliding_tiles_fit_no_later_board(estimator);
        follows_a_board_that_moved_or_zoomed(estimator, *slack);
        refuses_what_is_no_whole_board(estimator);
        survives_absurd_frames_and_hints(estimator);
    }
}

#[test]
fn doubt_a_gold_with_no_legible_number_only_if_its_colour_is_shifted() {
    let middle = painted_grid(300).cell(0).middle();
    let blot = Rect::new(middle.x, middle.y, 0, 0).grown(9);
    let exact = paint(300, "1024 2 4 0/0 0 0 0/0 0 0 0/0 0 0 0");
    let exact = covered(&exact, blot, classic::DARK_TEXT);
    // As compression may leave a 512.
    let gold = Rgb::hex(classic::TILES[9]);
    let shifted = recoloured(&exact, &[(gold, gold + Rgb([0.0, 1.0, 4.0]))]);
    for estimator in &[colour_sample(), digits()] {
        let tiles = [&exact, &shifted].map(|frame| view(estimator, frame, None).rows()[0][0]);
        assert_eq!(tiles, [Some(1024), None]);
    }
}

fn reads_painted_boards(estimator: &Estimator, sides: &[u32], max_exponent: u8) {
    let mut random = Pcg64::seed_from_u64(1);
    for &side in sides {
        let mut painter = ClassicPainter::new(side);
        for round in 0..6 {
            let mut exponents: [u8; 16] =
                array::from_fn(|_| match random.random_range(0..6) < round {
                    true => random.random_range(1..=max_exponent.min(13)),
                    false => 0,
                });
            let cell = random.random_range(0..16);
            exponents[cell] = random.random_range(1..=max_exponent);
            exponents[(cell + random.random_range(1..16)) % 16] = 1;
            let board = Position::from_exponents(Size::STANDARD, &exponents).unwrap();
            let frame = painter.paint(&board, None);
            let found = view(estimator, &frame, None);
            let again = view(estimator, &frame, Some(found.rect));
            assert_eq!(
                [found.board(), again.board()],
                [Some(board); 2],
                "{side} px"
            );
            assert_eq!(found.overlay, None, "{side} px");
        }
    }
}

fn names_overlays_and_their_buttons(estimator: &Estimator) {
    let board = "2 4 8 16/32 64 128 256/512 1024 2048 4096/4 2 4 2"
        .parse()
        .unwrap();
    for side in [140, 141, 203, 280, 500, 777] {
        let mut painter = ClassicPainter::new(side);
        let hint = view(estimator, &painter.paint(&board, None), None).rect;
        for overlay in [Overlay::Won, Overlay::Over] {
            let frame = painter.paint(&board, Some(overlay));
            for hint in [None, Some(hint)] {
                let seen = view(estimator, &frame, hint);
                assert_eq!(seen.overlay, Some(overlay), "at {side} px");
                assert!(seen.fits(&board) && seen.overlay_has_buttons, "{seen:?}");
            }
            // On the smallest boards the words cannot be read.
            let buttons = estimator.buttons(&frame, frame.bounds());
            let has = |role, place: Rect| {
                (buttons.iter()).any(|seen| seen.role == role && place.contains(seen.middle()))
            };
            let is_won = overlay == Overlay::Won;
            assert_eq!(buttons.len(), 1 + usize::from(is_won), "at {side} px");
            assert!(has(ButtonRole::Restart, painter.try_again(overlay)));
            assert_eq!(has(ButtonRole::KeepGoing, painter.keep_going()), is_won);
        }
    }
}

fn offers_no_button_of_a_fading_overlay(estimator: &Estimator) {
    let board = "2 4 8 16/32 64 128 256/512 0 2048 0/4 2 0 2"
        .parse()
        .unwrap();
    let mut painter = ClassicPainter::new(300);
    let plain = painter.paint(&board, None);
    for overlay in [Overlay::Won, Overlay::Over] {
        let tinted = painter.paint(&board, Some(overlay));
        for step in 1..16 {
            let frame = edited(&plain, |at, colour| {
                colour.mix(Rgb::at(&tinted, at), step as f32 / 20.0)
            });
            let seen = view(estimator, &frame, Some(painted_grid(300).rect()));
            assert!(seen.fits(&board), "{overlay:?} at step {step}: {seen:?}");
            assert!(seen.overlay.is_none_or(|seen| seen == overlay));
            assert!(!seen.overlay_has_buttons);
        }
    }
}

fn takes_no_wash_for_an_overlay(estimator: &Estimator) {
    let text = "8 1024 8 0/512 16 32 1024/4 2 16 2/32 0 128 0";
    let plain = paint(300, text);
    for wash in [0xffffff, 0xeee4da, 0xedc22e, 0xffbf00] {
        for percent in (5..=60).step_by(5) {
            let frame = edited(&plain, |_, colour| {
                colour.mix(Rgb::hex(wash), percent as f32 / 100.0)
            });
            for hint in [None, Some(painted_grid(300).rect())] {
                let reading = estimator.estimate(&frame, hint).unwrap();
                let is_right =
                    |view: &BoardView| view.overlay.is_none() && view.fits(&text.parse().unwrap());
                assert!(
                    reading.view().is_none_or(is_right),
                    "{percent}% of {wash:x}: {reading:?}"
                );
            }
        }
    }
}

#[test]
fn read_the_words_of_an_overlays_buttons() {
    let board = "2 4 8 16/32 64 128 256/512 1024 2048 4/4 2 4 2"
        .parse()
        .unwrap();
    for side in [400, 500, 1000] {
        let mut painter = ClassicPainter::new(side);
        let plain = painter.paint(&board, None);
        assert_eq!(buttons::read(&plain, plain.bounds()), []);
        let won = painter.paint(&board, Some(Overlay::Won));
        let [way_on, restart] = buttons::read(&won, won.bounds())[..] else {
            panic!("not two buttons at {side} px");
        };
        assert_eq!((way_on.label, restart.label), ("Keep going", "Try again"));
        assert!(painter.keep_going().contains(way_on.middle()));
        assert!(painter.try_again(Overlay::Won).contains(restart.middle()));

        let around = painter.keep_going().grown(4);
        let [only] = buttons::read(&won, around)[..] else {
            panic!("not one button in {around:?}");
        };
        assert!(around.contains(only.middle()));
        let slivers = [
            (-5, 0, 6, 900),
            (0, 0, 900, 1),
            (9, 9, 0, 0),
            (i32::MAX, 0, 9, 9),
        ];
        for (x, y, width, height) in slivers {
            assert_eq!(buttons::read(&won, Rect::new(x, y, width, height)), []);
        }
    }
}

fn tells_a_growing_tile(estimator: &Estimator) {
    for (side, exponent) in [(280, 1), (280, 2), (500, 1), (500, 2)] {
        let board: Position = "2 4 8 16/0 0 0 256/0 0 0 0/4 2 0 2".parse().unwrap();
        let board = board.with_spawn(5, exponent);
        let grown = ClassicPainter::new(side).paint(&board, None);
        let cell = painted_grid(side).cell(5);
        let middle = cell.middle();
        for growth in [0.12, 0.16, 0.22, 0.3, 0.45, 0.58, 0.7, 0.85, 0.95] {
            let frame = edited(&grown, |at, colour| {
                let scaled = |at, middle| middle + ((at - middle) as f32 / growth).round() as i32;
                let source = Point::new(scaled(at.x, middle.x), scaled(at.y, middle.y));
                match (cell.contains(at), cell.contains(source)) {
                    (true, true) => classic::EMPTY.mix(Rgb::at(&grown, source), growth),
                    (true, false) => classic::EMPTY,
                    (false, _) => colour,
                }
            });
            let seen = view(estimator, &frame, Some(painted_grid(side).rect()));
            let case = format!("{growth} of {exponent} at {side} px: {:?}", seen.cells[5]);
            assert!(seen.fits(&board), "{case}");
            assert_eq!(seen.board().is_some(), growth > 0.4, "{case}");
            match seen.cells[5].growing {
                Some(seen) => assert_eq!(seen, exponent, "{case}"),
                None => assert!(!(0.2..0.4).contains(&growth), "{case}"),
            }
        }
    }
}

/// Were the second 2 taken for a new tile while the first is in doubt, a false board would fit.
fn sliding_tiles_fit_no_later_board(estimator: &Estimator) {
    let before = paint(400, "0 2 0 2/8 0 0 0/16 0 0 0/32 0 0 0");
    let after: Position = "4 0 0 0/8 0 0 0/16 0 0 0/32 0 0 0".parse().unwrap();
    let (bare, grid) = (
        paint(400, "0 0 0 0/8 0 0 0/16 0 0 0/32 0 0 0"),
        painted_grid(400),
    );
    for step in 0..=30 {
        let frame = edited(&bare, |at, colour| {
            let mut sources = [1, 3].into_iter().filter_map(|cell| {
                let travelled = cell as f32 * grid.x.pitch * step as f32 / 30.0;
                let source = Point::new(at.x + travelled as i32, at.y);
                grid.cell(cell).contains(source).then_some(source)
            });
            sources
                .next_back()
                .map_or(colour, |source| Rgb::at(&before, source))
        });
        let seen = view(estimator, &frame, Some(grid.rect()));
        let spawns = after
            .empty_cells()
            .flat_map(|cell| [1, 2].map(|new| after.with_spawn(cell, new)));
        let fitting = spawns.filter(|board| seen.fits(board));
        assert_ne!(fitting.count(), 1, "step {step}");
    }
}

/// The rectangle may be off by `slack` pixels at each side.
fn follows_a_board_that_moved_or_zoomed(estimator: &Estimator, slack: u32) {
    let text = "2 4 8 16/32 64 128 256/512 1024 2048 0/0 0 4 2";
    let hint = view(estimator, &paint(400, text), None).rect;
    for (side, shift) in [
        (400, 1),
        (400, 3),
        (400, -7),
        (400, 30),
        (400, 97),
        (404, 0),
        (380, 9),
    ] {
        let still = paint(side, text);
        let frame = frame_of(600, 600, |at| {
            Rgb::at(&still, Point::new(at.x - shift, at.y))
        });
        let seen = view(estimator, &frame, Some(hint));
        assert_eq!(seen.board(), text.parse().ok(), "{side} px, {shift} off");
        assert!(seen.rect.x.abs_diff(painted_grid(side).rect().x + shift) <= slack);
        assert!(seen.rect.width.abs_diff(side) <= 2 * slack);
    }
}

fn refuses_what_is_no_whole_board(estimator: &Estimator) {
    let whole = paint(400, "2 4 8 16/32 64 128 256/512 2 4 0/0 0 4 2");
    let grid = painted_grid(400);
    let window = Rect::new(215, 190, 400, 400);
    let no_tiles = Position::from_exponents_unchecked(Size::STANDARD, &[0; 16]);
    let scenes = [
        ("cut off", whole.crop(Rect::new(0, 0, 466, 350)).unwrap()),
        ("covered", covered(&whole, window, classic::LARGER)),
        ("plain", frame_of(400, 400, |_| classic::BOARD)),
        ("no tiles", ClassicPainter::new(400).paint(&no_tiles, None)),
    ];
    for (name, frame) in scenes {
        for hint in [None, Some(grid.rect())] {
            let reading = estimator.estimate(&frame, hint).unwrap();
            // A board that was there a moment ago may be given with every cell in doubt.
            let is_blank = |view: &BoardView| hint.is_some() && view.rows() == [[None; 4]; 4];
            assert!(
                reading.view().is_none_or(is_blank),
                "{name} with {hint:?}: {reading:?}"
            );
        }
    }
}

fn survives_absurd_frames_and_hints(estimator: &Estimator) {
    let text = "2 4 8 16/0 0 0 0/0 0 0 0/0 0 4 2";
    let mut random = Pcg64::seed_from_u64(2);
    let whole = paint(200, text);
    for (width, height) in [(1, 1), (1, 232), (232, 1), (3, 3), (70, 70), (232, 232)] {
        let frame = whole.crop(Rect::new(0, 0, width, height)).unwrap();
        for _ in 0..40 {
            let [x, y] =
                [(); 2].map(|()| [i32::MIN, -3, 0, 16, 60, i32::MAX][random.random_range(0..6)]);
            let [w, h] = [(); 2].map(|()| [0, 1, 9, 100, 200, u32::MAX][random.random_range(0..6)]);
            let reading = estimator
                .estimate(&frame, Some(Rect::new(x, y, w, h)))
                .unwrap();
            let expected = text.parse().ok().filter(|_| frame == whole);
            assert_eq!(reading.view().and_then(BoardView::board), expected);
            assert_eq!(annotate(&frame, &reading).bounds(), frame.bounds());
        }
    }
}
