//! The rules, which work on all lines at once, against a plain version of them.

use pilot2048_core::{Direction, Game, Position, Size};
use rand_pcg::{
    Pcg64,
    rand_core::{Rng, SeedableRng},
};

fn plain_slide(board: &Position, direction: Direction) -> Option<(Vec<u8>, u32)> {
    let (mut after, mut score) = (vec![0; board.size().cells()], 0u32);
    for line in board.size().lines(direction) {
        let cells = line.clone().map(|cell| board.exponents()[cell]);
        let mut tiles = cells.filter(|&tile| tile != 0).peekable();
        for cell in line {
            let Some(tile) = tiles.next() else { break };
            let merges = tile < Position::MAX_EXPONENT && tiles.next_if_eq(&tile).is_some();
            after[cell] = tile + u8::from(merges);
            score = score.saturating_add(u32::from(merges) << after[cell]);
        }
    }
    (after != board.exponents()).then_some((after, score))
}

#[test]
fn every_size_follows_the_plain_rules() {
    let mut random = Pcg64::seed_from_u64(1);
    for size in Size::all() {
        // Few kinds of tile make many merges, and many kinds make illegal moves.
        for kinds in [
            &[0, 0, 0, 1][..],
            &[0, 1, 2],
            &[0, 29, 30],
            &[1, 2, 3, 4, 5, 6, 7, 8, 9],
        ] {
            for _ in 0..100 {
                let draw = |_| kinds[random.next_u32() as usize % kinds.len()];
                let cells = Vec::from_iter((0..size.cells()).map(draw));
                let board = Position::from_exponents_unchecked(size, &cells);
                let plain = Direction::ALL.map(|way| plain_slide(&board, way));
                for (way, plain) in Direction::ALL.into_iter().zip(&plain) {
                    let expected = plain.as_ref().map(|(after, score)| {
                        (Position::from_exponents_unchecked(size, after), *score)
                    });
                    let found = board.slide(way).map(|slide| (slide.board, slide.score));
                    assert_eq!(found, expected, "{way} on {board}");
                }
                assert_eq!(board.legal_moves(), plain.map(|it| it.is_some()), "{board}");
            }
        }
    }
}

#[test]
fn a_seed_picks_each_tile_by_two_draws() {
    for size in Size::all() {
        let mut random = Pcg64::seed_from_u64(Pcg64::seed_from_u64(5).next_u64() + 2);
        let mut spawn = |board: Position| {
            let [place, value] = [(); 2].map(|()| f64::from(random.next_u32()) / 2f64.powi(32));
            let empty = Vec::from_iter(board.empty_cells());
            let cell = empty[(place * empty.len() as f64) as usize];
            board.with_spawn(cell, 1 + u8::from(value < 0.3))
        };
        let first = spawn(Position::empty(size));
        let (mut board, mut game) = (spawn(first), Game::new(size, 5, 2, 0.3));
        for way in Direction::ALL.into_iter().cycle().take(200) {
            board = board.slide(way).map_or(board, |slide| spawn(slide.board));
            game.play(way);
            assert_eq!(*game.board(), board);
        }
    }
}

#[test]
fn a_resumed_game_gets_the_same_tiles() {
    let play = |game: &mut Game| (0..20).for_each(|turn| _ = game.play(Direction::ALL[turn % 4]));
    let start = Game::new(Size::STANDARD, 7, 3, 0.5);
    let mut game = start.clone();
    play(&mut game);
    let mut resumed = start.resumed(*game.board(), game.score(), game.moves());
    play(&mut game);
    play(&mut resumed);
    assert_eq!(
        (resumed.board(), resumed.score()),
        (game.board(), game.score())
    );
}
