//! The rules, against the original game's own results and by their properties.

use pilot2048_core::{Board, Direction, Game, Size};
use proptest::{prelude::*, test_runner::RngSeed};

fn board(text: &str) -> Board {
    text.parse().unwrap()
}

#[test]
fn moves_match_the_original_game() {
    let rows: Vec<&str> = include_str!("data/moves.tsv").lines().skip(1).collect();
    assert_eq!(rows.len(), 600);
    for row in rows {
        let fields: Vec<&str> = row.split('\t').collect();
        let named = |direction: &Direction| direction.to_string() == fields[1];
        let direction = Direction::ALL.into_iter().find(named).unwrap();
        let expected =
            (fields[2] != "illegal").then(|| (board(fields[2]), fields[3].parse().unwrap()));
        let slide = board(fields[0]).slide(direction);
        assert_eq!(slide.map(|s| (s.board, s.score)), expected, "{row}");
    }
}

#[test]
fn boards_that_no_game_reaches_are_refused() {
    let mut exponents = [0; 16];
    exponents[0] = 18;
    assert!(Board::from_exponents(exponents).is_err());
    exponents[..2].fill(17);
    let error = Board::from_exponents(exponents).unwrap_err();
    assert!(error.to_string().contains("262144"));
}

/// Plays `direction` in many games from `start`; counts each cell's new tiles, and the 4s.
fn spawn_counts(start: &str, direction: Direction, four_chance: f64) -> ([f64; 16], f64) {
    const GAMES: u64 = 40_000;
    let after = board(start).slide(direction).unwrap().board;
    let (mut cells, mut fours) = ([0.0; 16], 0.0);
    for number in 0..GAMES {
        let mut game = Game::from_board(board(start), 1, number, four_chance);
        assert!(game.play(direction));
        let now = game.board().exponents();
        let changed: Vec<usize> = (0..16)
            .filter(|&c| now[c] != after.exponents()[c])
            .collect();
        assert_eq!(changed.len(), 1);
        assert_eq!(after.exponents()[changed[0]], 0);
        cells[changed[0]] += 1.0 / GAMES as f64;
        fours += f64::from(now[changed[0]] - 1) / GAMES as f64;
    }
    (cells, fours)
}

#[test]
fn spawns_are_uniform_and_one_in_ten_is_a_four() {
    let sparse = "0 0 0 2/0 0 0 0/0 0 0 0/0 0 0 0";
    let full_with_one_merge = "2 2 4 8/4 8 16 32/8 16 32 64/16 32 64 128";
    let full_with_three_merges = "2 2 4 4/4 8 16 32/8 16 64 64/16 32 64 128";
    for (start, empty) in [
        (sparse, 15),
        (full_with_one_merge, 1),
        (full_with_three_merges, 3),
    ] {
        let (cells, fours) = spawn_counts(start, Direction::Left, Game::FOUR_CHANCE);
        let used: Vec<f64> = cells.into_iter().filter(|&share| share > 0.0).collect();
        assert_eq!(used.len(), empty);
        for share in used {
            assert!(
                (share * empty as f64 - 1.0).abs() < 0.07,
                "{start}: {cells:?}"
            );
        }
        assert!((fours - 0.1).abs() < 0.006, "{start}: {fours}");
    }
}

#[test]
fn the_chance_of_a_four_can_be_none_or_certain() {
    let start = "0 0 0 2/0 0 0 0/0 0 0 0/0 0 0 0";
    assert_eq!(spawn_counts(start, Direction::Left, 0.0).1, 0.0);
    assert!(spawn_counts(start, Direction::Left, 1.0).1 > 0.999_999);
}

/// Stored bench results rely on a seed giving the same game in every release.
#[test]
fn a_seeded_game_never_changes() {
    let mut game = Game::new(Size::STANDARD, 7, 3, Game::FOUR_CHANCE);
    while Direction::ALL
        .into_iter()
        .any(|direction| game.play(direction))
    {}
    assert_eq!(
        (game.board().to_string(), game.score()),
        ("4 8 4 2/64 32 16 8/32 2 8 4/2 8 4 2".into(), 676)
    );
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(2048),
        failure_persistence: None,
        cases: 2000,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_board_is_lost_when_no_move_is_legal(cells in prop::array::uniform16(0u8..12)) {
        let board = Board::from_exponents(cells).unwrap();
        let slides = Direction::ALL.map(|direction| board.slide(direction));
        prop_assert_eq!(board.is_lost(), slides == [None; 4]);
        for slide in slides.into_iter().flatten() {
            prop_assert_eq!(slide.board.tile_sum(), board.tile_sum());
        }
    }

    #[test]
    fn a_printed_board_parses_back(cells in prop::array::uniform16(0u8..14)) {
        let printed = Board::from_exponents(cells).unwrap();
        prop_assert_eq!(board(&printed.to_string()), printed);
    }

    #[test]
    fn any_text_gives_a_board_or_a_reason(text in r#"[024 ,;/|\[\]\t\n.é"-]{0,60}"#) {
        if let Err(error) = text.parse::<Board>() {
            prop_assert!(!error.to_string().is_empty());
        }
    }
}
