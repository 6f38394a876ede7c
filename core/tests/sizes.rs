//! The rules on every size of board.

use pilot2048_core::{Board, Direction, Game, Position, Size};

fn position(rows: &[&[u32]]) -> Position {
    Position::try_from(Vec::from_iter(rows.iter().map(|row| row.to_vec()))).unwrap()
}

/// The boards of a seeded game whose moves go round.
fn boards(size: Size) -> Vec<Position> {
    let mut game = Game::new(size, 1, 0, Game::FOUR_CHANCE);
    let play = |turn| {
        game.play(Direction::ALL[turn * 7 / 3 % 4]);
        *game.board()
    };
    (0..400usize).map(play).collect()
}

#[test]
fn a_4x4_position_moves_as_its_board_does() {
    for position in boards(Size::STANDARD) {
        let board = Board::try_from(position).unwrap();
        assert_eq!(position.is_lost(), board.is_lost());
        for way in Direction::ALL {
            assert_eq!(
                position.slide(way).map(|it| (it.board, it.score)),
                board.slide(way).map(|it| (it.board.into(), it.score))
            );
        }
    }
}

#[test]
fn on_every_size_a_move_keeps_the_sum_and_scores_its_merges() {
    assert_eq!(Size::all().count(), 49);
    for before in Size::all().flat_map(boards) {
        let slides = Vec::from_iter(Direction::ALL.iter().flat_map(|&way| before.slide(way)));
        assert_eq!(before.is_lost(), slides.is_empty(), "{before}");
        for slide in slides {
            assert_eq!(slide.board.tile_sum(), before.tile_sum());
            let rise = slide.board.score_from_twos() - before.score_from_twos();
            assert_eq!(u64::from(slide.score), rise);
        }
    }
}

#[test]
fn tiles_merge_once_from_the_edge_that_they_slide_toward() {
    let before = position(&[&[2, 2, 2, 0, 4], &[2, 0, 4, 4, 4]]);
    let after = Direction::ALL.map(|way| before.slide(way).unwrap().board.to_string());
    let expected = [
        "4 2 2 4 8/0 0 4 0 0",
        "0 0 2 0 0/4 2 4 4 8",
        "4 2 4 0 0/2 8 4 0 0",
        "0 0 2 4 4/0 0 2 4 8",
    ];
    assert_eq!(after, expected);
}

#[test]
fn the_largest_tile_depends_on_the_size() {
    let largest = |size: &str| size.parse::<Size>().unwrap().max_exponent();
    assert_eq!(["2x2", "3x3", "4x4", "8X8"].map(largest), [5, 10, 17, 30]);
    let error = Position::try_from(vec![vec![64, 0], vec![0, 0]]).unwrap_err();
    assert_eq!(
        error.to_string(),
        "a tile is above 32, the largest on a 2x2 board"
    );
}

#[test]
fn other_sizes_are_refused() {
    for text in ["1x4", "4x9", "4", "4x", "-2x2", "260x4", "4x4x4"] {
        assert!(text.parse::<Size>().is_err(), "{text}");
    }
    assert!(Position::try_from(vec![vec![2, 0], vec![0]]).is_err());
}
