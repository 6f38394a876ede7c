//! Turns boards without the program's own code for that.

use pilot2048_core::Position;

/// Asserts that each move keeps its odds in all eight ways to turn or mirror a 4x4 `board`.
pub fn assert_odds_turn_with_board(
    mut board: Position,
    odds: impl Fn(&Position) -> [Option<f64>; 4],
) {
    let mut expected = odds(&board);
    // Mirroring and transposing in turn goes through all eight symmetries.
    for mirrors in [true, false].repeat(4) {
        let [up, down, left, right] = expected;
        expected = match mirrors {
            true => [up, down, right, left],
            false => [left, right, up, down],
        };
        let source = |cell: usize| match mirrors {
            true => cell ^ 3,
            false => cell % 4 * 4 + cell / 4,
        };
        let cells = Vec::from_iter((0..16).map(|cell| board.exponents()[source(cell)]));
        board = Position::from_exponents(board.size(), &cells).unwrap();
        assert_eq!(odds(&board), expected, "{board}");
    }
}
