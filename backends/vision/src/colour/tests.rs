use pilot2048_core::{Candidates, Config, Pipeline, Rect, Registry, Result, Slot, StateEstimator};

use super::{ColourSample, Palette};
use crate::{
    classic,
    rgb::Rgb,
    testing::{self, edited, frame_of, paint, painted_grid, view},
};

fn estimator() -> ColourSample {
    ColourSample::new(Palette::built_in())
}

fn configured(ron: &str) -> Result<Box<dyn StateEstimator>> {
    let (mut registry, mut config) = (Registry::default(), Config::default());
    super::register(&mut registry);
    config.set(&registry, Slot::Estimator, ron)?;
    Pipeline::new(&registry, config).estimator()
}

#[test]
fn reads_painted_boards_of_any_size() {
    let sides: Vec<_> = (140..170).chain([280, 333, 500, 1001]).collect();
    testing::reads_painted_boards(&estimator(), &sides, 11);
}

#[test]
fn names_overlays_and_their_buttons() {
    testing::names_overlays_and_their_buttons(&estimator());
    testing::offers_no_button_of_a_fading_overlay(&estimator());
    testing::takes_no_wash_for_an_overlay(&estimator());
    testing::reads_the_words_of_an_overlays_buttons(&estimator());
}

#[test]
fn is_not_fooled_in_mid_animation() {
    testing::tells_a_growing_tile(&estimator());
    testing::sliding_tiles_fit_no_later_board(&estimator());
}

#[test]
fn follows_a_board_that_moved_or_zoomed() {
    testing::follows_a_board_that_moved_or_zoomed(&estimator(), 1);
}

#[test]
fn refuses_what_is_no_whole_board() {
    testing::refuses_what_is_no_whole_board(&estimator());
    testing::survives_absurd_frames_and_hints(&estimator());
}

#[test]
fn tiles_above_2048_are_in_doubt_among_themselves() {
    let seen = view(
        &estimator(),
        &paint(300, "4096 131072 2048 0/0 0 0 0/0 0 0 0/0 0 0 2"),
        None,
    );
    let larger: Candidates = (12..=17).collect();
    let candidates = [0, 1, 2].map(|cell| seen.cells[cell].candidates);
    assert_eq!(candidates, [larger, larger, Candidates::exactly(11)]);
    assert!(seen.doubt.unwrap().contains("above 2048"));
}

#[test]
fn no_tile_is_known_against_its_number() {
    let [of_2, of_4] = [0, 1].map(|tile| Rgb::hex(classic::TILES[tile]));
    let frame = edited(
        &paint(400, "2 4 8 0/0 0 0 0/0 0 0 0/0 0 0 0"),
        |_, colour| {
            if colour == of_4 { of_2 } else { colour }
        },
    );
    for hint in [None, Some(painted_grid(400).rect())] {
        let seen = view(&estimator(), &frame, hint);
        assert_eq!(seen.rows()[0], [Some(2), None, Some(8), Some(0)]);
        assert_eq!(seen.cells[1].candidates, (1..=2).collect());
        assert!(seen.doubt.unwrap().contains("another number"));
    }
}

#[test]
fn a_cell_with_ink_is_not_empty() {
    let middle = painted_grid(300).point(1, 0.5, 0.5);
    let blot = Rect::new(middle.x, middle.y, 1, 1).grown(4);
    let frame = edited(
        &paint(300, "2 0 0 0/0 0 0 0/0 0 0 0/0 0 0 2"),
        |at, colour| {
            if blot.contains(at) {
                classic::DARK_TEXT
            } else {
                colour
            }
        },
    );
    assert_eq!(
        view(&estimator(), &frame, None).rows()[0],
        [Some(2), None, Some(0), Some(0)]
    );
}

#[test]
fn finds_a_board_on_wallpaper_of_its_own_colour() {
    let text = "2 4 8 16/0 0 0 0/0 0 0 0/0 0 4 2";
    let (page, board) = (paint(300, text), painted_grid(300).rect());
    let frame = frame_of(500, 400, |at| {
        if board.contains(at) {
            Rgb::at(&page, at)
        } else {
            classic::BOARD
        }
    });
    for hint in [None, Some(board)] {
        assert_eq!(view(&estimator(), &frame, hint).board(), text.parse().ok());
    }
}

#[test]
fn a_tinted_screen_gives_no_wrong_tile() {
    let text = "2 4 8 16/32 64 128 256/512 1024 2048 0/0 0 4 2";
    let plain = paint(200, text);
    for step in 1..=20 {
        let tint = |Rgb([red, green, blue]), step| {
            Rgb([
                red,
                green * (1.0 - 0.004 * step),
                blue * (1.0 - 0.01 * step),
            ])
        };
        let frame = edited(&plain, |_, colour| tint(colour, step as f32));
        let reading = estimator().estimate(&frame, None).unwrap();
        assert!(
            reading
                .view()
                .is_none_or(|view| view.fits(&text.parse().unwrap())),
            "step {step}"
        );
    }
}

#[test]
fn play2048s_golds_are_in_doubt() {
    let swaps = [
        (classic::BOARD, 0x9c8b7c),
        (classic::EMPTY, 0xbdac97),
        (Rgb::hex(classic::TILES[1]), 0xebd8b6),
        (Rgb::hex(classic::TILES[8]), 0xf8d348),
    ];
    let frame = edited(
        &paint(300, "2 4 512 0/0 0 0 0/0 0 0 0/0 0 0 0"),
        |_, colour| {
            swaps
                .iter()
                .find(|swap| swap.0 == colour)
                .map_or(colour, |swap| Rgb::hex(swap.1))
        },
    );
    let seen = view(&estimator(), &frame, None);
    assert_eq!(seen.rows()[0], [Some(2), Some(4), None, Some(0)]);
    assert_eq!(seen.cells[2].candidates, (7..=17).collect());
}

#[test]
fn reads_a_palette_from_the_config() {
    let frame = edited(
        &paint(300, "2 4 8 16/0 0 0 0/0 0 0 0/0 0 0 0"),
        |_, colour| Rgb::hex(0xffffff) - colour,
    );
    assert!(estimator().estimate(&frame, None).unwrap().view().is_none());
    let own = configured(
        r##"ColourSample(palettes: [(board: "#44525f", empty: "#323e4b",
            tiles: {2: "#111b25", 4: "#121f37", 8: "0d4e86"})])"##,
    );
    assert_eq!(
        view(&*own.unwrap(), &frame, None).rows()[0],
        [Some(2), Some(4), Some(8), None]
    );
}

#[test]
fn a_palette_from_the_config_is_known_in_display_p3_too() {
    // That colour space holds greys as they are, and sRGB's pure red as #ea3323.
    let held = [
        (classic::BOARD, 0x808080),
        (classic::EMPTY, 0xa0a0a0),
        (Rgb::hex(classic::TILES[2]), 0xea3323),
    ];
    let frame = edited(
        &paint(300, "8 0 0 0/0 0 0 0/0 0 0 0/0 0 0 8"),
        |_, colour| {
            let found = held.iter().find(|(painted, _)| *painted == colour);
            found.map_or(colour, |&(_, code)| Rgb::hex(code))
        },
    );
    let own =
        r#"ColourSample(palettes: [(board: "808080", empty: "a0a0a0", tiles: {8: "ff0000"})])"#;
    let seen = view(&*configured(own).unwrap(), &frame, None);
    assert_eq!(seen.rows()[0][0], Some(8));
}

#[test]
fn a_faulty_palette_is_refused() {
    for (fields, complaint) in [
        (
            r#"board: "red", empty: "000000", tiles: {2: "ffffff"}"#,
            "is not a colour",
        ),
        (
            r#"board: "808080", empty: "000000", tiles: {3: "ffffff"}"#,
            "3 is not a tile",
        ),
        (
            r#"board: "808080", empty: "808081", tiles: {2: "ffffff"}"#,
            "too alike",
        ),
        (
            r#"board: "808080", empty: "000000", tiles: {}"#,
            "`tiles` is empty",
        ),
    ] {
        let error = configured(&format!("ColourSample(palettes: [({fields})])"))
            .err()
            .unwrap();
        assert!(error.to_string().contains(complaint), "{error}");
    }
}
