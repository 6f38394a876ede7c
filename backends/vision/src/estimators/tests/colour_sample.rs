use pilot2048_core::Candidates;

use super::*;
use crate::classic;

#[test]
fn tiles_above_2048_are_in_doubt_among_themselves() {
    let frame = paint(300, "4096 131072 2048 0/0 0 0 0/0 0 0 0/0 0 0 2");
    let seen = view(&colour_sample(), &frame, None);
    let larger: Candidates = (12..=17).collect();
    let candidates = [0, 1, 2].map(|cell| seen.cells[cell].candidates);
    assert_eq!(candidates, [larger, larger, Candidates::exactly(11)]);
    assert!(seen.doubt.unwrap().contains("above 2048"));
}

#[test]
fn no_tile_is_known_against_its_number() {
    let [of_2, of_4] = [0, 1].map(|tile| Rgb::hex(classic::TILES[tile]));
    let frame = paint(400, "2 4 8 0/0 0 0 0/0 0 0 0/0 0 0 0");
    let frame = recoloured(&frame, &[(of_4, of_2)]);
    for hint in [None, Some(painted_grid(400).rect())] {
        let seen = view(&colour_sample(), &frame, hint);
        assert_eq!(seen.rows()[0], [Some(2), None, Some(8), Some(0)]);
        assert_eq!(seen.cells[1].candidates, (1..=2).collect());
        assert!(seen.doubt.unwrap().contains("does not match"));
    }
}

#[test]
fn a_cell_with_ink_is_not_empty() {
    let middle = painted_grid(300).point([1, 0], 0.5, 0.5);
    let blot = Rect::new(middle.x, middle.y, 1, 1).grown(4);
    let frame = paint(300, "2 0 0 0/0 0 0 0/0 0 0 0/0 0 0 2");
    let seen = view(
        &colour_sample(),
        &covered(&frame, blot, classic::DARK_TEXT),
        None,
    );
    assert_eq!(seen.rows()[0], [Some(2), None, Some(0), Some(0)]);
}

#[test]
fn finds_a_board_on_wallpaper_of_its_own_colour() {
    let text = "2 4 8 16/0 0 0 0/0 0 0 0/0 0 4 2";
    let (page, board) = (paint(300, text), painted_grid(300).rect());
    let frame = frame_of(500, 400, |at| match board.contains(at) {
        true => Rgb::at(&page, at),
        false => classic::BOARD,
    });
    for hint in [None, Some(board)] {
        assert_eq!(
            view(&colour_sample(), &frame, hint).board(),
            text.parse().ok()
        );
    }
}

#[test]
fn a_tinted_screen_gives_no_wrong_tile() {
    let text = "2 4 8 16/32 64 128 256/512 1024 2048 0/0 0 4 2";
    let plain = paint(200, text);
    for step in 1..=20 {
        let [greener, bluer] = [0.004, 0.01].map(|loss| 1.0 - loss * step as f32);
        let frame = edited(&plain, |_, Rgb([red, green, blue])| {
            Rgb([red, green * greener, blue * bluer])
        });
        let reading = colour_sample().estimate(&frame, None).unwrap();
        let fits = |view: &BoardView| view.fits(&text.parse().unwrap());
        assert!(reading.view().is_none_or(fits), "step {step}");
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
    let frame = paint(300, "2 4 512 0/0 0 0 0/0 0 0 0/0 0 0 0");
    let frame = recoloured(&frame, &swaps.map(|(old, new)| (old, Rgb::hex(new))));
    let seen = view(&colour_sample(), &frame, None);
    assert_eq!(seen.rows()[0], [Some(2), Some(4), None, Some(0)]);
    assert_eq!(seen.cells[2].candidates, (7..=17).collect());
}

#[test]
fn reads_a_palette_from_the_config() {
    let frame = negative(&paint(300, "2 4 8 16/0 0 0 0/0 0 0 0/0 0 0 0"));
    assert_eq!(colour_sample().estimate(&frame, None).unwrap().view(), None);
    let own = configured(
        r##"ColourSample(palettes: [(board: "#44525f", empty: "#323e4b",
            tiles: {2: "#111b25", 4: "#121f37", 8: "0d4e86"})])"##,
    );
    assert_eq!(
        view(&own.unwrap(), &frame, None).rows()[0],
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
    let frame = paint(300, "8 0 0 0/0 0 0 0/0 0 0 0/0 0 0 8");
    let frame = recoloured(&frame, &held.map(|(old, new)| (old, Rgb::hex(new))));
    let own =
        r#"ColourSample(palettes: [(board: "808080", empty: "a0a0a0", tiles: {8: "ff0000"})])"#;
    let seen = view(&configured(own).unwrap(), &frame, None);
    assert_eq!(seen.rows()[0][0], Some(8));
}

#[test]
fn a_faulty_palette_is_refused() {
    for (board, empty, tiles, complaint) in [
        ("red", "000000", r#"2: "ffffff""#, "is not a colour"),
        ("808080", "000000", r#"3: "ffffff""#, "3 is not a tile"),
        ("808080", "808081", r#"2: "ffffff""#, "too alike"),
        ("808080", "000000", "", "`tiles` is empty"),
    ] {
        let palette = format!("(board: {board:?}, empty: {empty:?}, tiles: {{{tiles}}})");
        let estimator = configured(&format!("ColourSample(palettes: [{palette}])"));
        let error = estimator.err().unwrap();
        assert!(error.to_string().contains(complaint), "{error}");
    }
}
