//! Grades an estimator on generated games, and on things that are none.

use pilot2048_core::{Frame, Position, Reading, Rect, Size, StateEstimator};

use super::{
    fonts::Fonts,
    paint::rect,
    random::Random,
    scene::{Content, Scene, foreign_label, tile},
    theme::Theme,
};

#[derive(Debug, Default)]
pub struct Grade {
    pub exact: usize,
    /// No board or a doubtful cell, where there was a board to read.
    pub refused: usize,
    /// A wrong cell, or a board where there was none.
    pub wrong: usize,
    /// Exact at first, but refused when read again with its rectangle as the hint.
    pub lost_with_hint: usize,
}

/// A picture for a seed, with the board that it shows, if it shows one.
pub type Case = fn(&Fonts, u64) -> (Frame, Option<Position>);

/// Whether the reading rules out the true board, or has one where there is none.
fn is_wrong(reading: &Reading, board: Option<Position>) -> bool {
    reading
        .view()
        .is_some_and(|view| !board.is_some_and(|board| view.fits(&board)))
}

/// Calls `on_miss` with the seed, the picture and the fault of each that is not read exactly.
pub fn grade(
    estimator: &dyn StateEstimator,
    fonts: &Fonts,
    case: Case,
    seeds: impl Iterator<Item = u64>,
    mut on_miss: impl FnMut(u64, &Frame, String),
) -> Grade {
    let mut grade = Grade::default();
    for seed in seeds {
        let (frame, board) = case(fonts, seed);
        let mut reading = estimator.estimate(&frame, None).unwrap();
        let is_exact =
            |reading: &Reading| reading.view().map(|view| view.board()) == board.map(Some);
        let was_exact = is_exact(&reading);
        grade.exact += usize::from(was_exact);
        if let Some(view) = reading.view().filter(|_| was_exact) {
            reading = estimator.estimate(&frame, Some(view.rect)).unwrap();
        }
        if !is_exact(&reading) {
            let (count, fault) = match reading.whole_board().err().unwrap_or_default() {
                _ if is_wrong(&reading, board) => (&mut grade.wrong, "WRONG"),
                reason if was_exact => (&mut grade.lost_with_hint, reason),
                reason => (&mut grade.refused, reason),
            };
            *count += 1;
            let board = board.map_or("none".to_owned(), |board| board.to_string());
            on_miss(seed, &frame, format!("{board}\t{fault}"));
        }
    }
    grade
}

/// Tiles for so many cells: a quarter of all games have only begun.
pub fn position(rng: &mut Random, cells: usize) -> Vec<u8> {
    let (count, largest) = match rng.chance(0.25) {
        true => (2 + rng.below(2), 2),
        false => (4 + rng.below(cells - 3), 5 + rng.below(13)),
    };
    let mut exponents = vec![0; cells];
    let mut free: Vec<_> = (0..cells).collect();
    for placed in 0..count {
        let ceiling = largest.saturating_sub(placed).max(largest.min(4));
        let exponent = if rng.chance(0.5) {
            ceiling
        } else {
            1 + rng.below(ceiling)
        };
        exponents[free.swap_remove(rng.below(free.len()))] = exponent as u8;
    }
    exponents
}

pub fn board(rng: &mut Random) -> Position {
    loop {
        if let Ok(board) = Position::from_exponents(Size::STANDARD, &position(rng, 16)) {
            return board;
        }
    }
}

pub fn draw(rng: &mut Random, fonts: &Fonts, contents: &[Content], columns: usize) -> Scene {
    let pitch = rng.scale_between(35.0, 220.0);
    let theme = Theme::random(rng, pitch, 0.16);
    let has_letters = contents
        .iter()
        .flatten()
        .any(|(_, label)| label.ends_with(['k', 'K']));
    let font = if has_letters {
        fonts.pick_lettered(rng)
    } else {
        fonts.pick(rng)
    };
    let clutter = rng.chance(0.8).then_some(fonts);
    Scene::draw(rng, &theme, contents, columns, clutter, |_| font)
}

/// A 4x4 game from 140 to 880 pixels high.
pub fn game(fonts: &Fonts, seed: u64) -> (Frame, Option<Position>) {
    let rng = &mut Random::new(seed);
    let board = board(rng);
    let scene = draw(
        rng,
        fonts,
        &Vec::from_iter(board.exponents().iter().copied().map(tile)),
        4,
    );
    (scene.photograph(rng), Some(board))
}

/// A game of another size, a grid of other things, or a game that is covered or cut off.
pub fn impostor(fonts: &Fonts, seed: u64) -> (Frame, Option<Position>) {
    let rng = &mut Random::new(seed);
    let kind = seed % 10;
    let sizes = [(3, 3), (5, 5), (4, 5), (5, 4), (6, 6)];
    let (columns, rows) = sizes.get(kind as usize).copied().unwrap_or((4, 4));
    let mut contents: Vec<_> = position(rng, columns * rows)
        .into_iter()
        .map(tile)
        .collect();
    for (content, number) in contents.iter_mut().zip(0..) {
        match kind {
            5 => *content = (number > 0).then(|| (1, number.to_string())),
            6 => {
                *content = content
                    .take()
                    // The network learns to pass over `16k`, but the estimator reads it.
                    .map(|(exponent, _)| (exponent, foreign_label(rng).replace(['k', 'K'], "%")))
            }
            7 => *content = Some((1, String::new())),
            _ => {}
        }
    }
    let mut scene = draw(rng, fonts, &contents, columns);
    let inner = scene.cells[*rng.pick(&[5, 6, 9, 10]) % contents.len()];
    let (x, y) = (
        inner.x() + rng.between(0.0, 0.7) * inner.width(),
        inner.y() + rng.between(0.0, 0.7) * inner.height(),
    );
    match kind {
        7 => (0..16).for_each(|cell| scene.blot(rng, cell)),
        8 => {
            let [width, height] =
                [inner.width(), inner.height()].map(|side| side * rng.between(2.0, 5.0));
            scene.cover(rng, fonts, rect(x, y, width, height));
        }
        _ => {}
    }
    let frame = scene.photograph(rng);
    let kept = match kind {
        9 if rng.chance(0.5) => Rect::new(0, 0, frame.width(), (y + inner.height()) as u32),
        9 => Rect::new(x as i32, 0, frame.width(), frame.height()),
        _ => frame.bounds(),
    };
    (frame.crop(kept).unwrap(), None)
}

/// A game that opens with one tile and draws no empty cells. Every fourth is not 4x4, and so no board.
pub fn opening(fonts: &Fonts, seed: u64) -> (Frame, Option<Position>) {
    let rng = &mut Random::new(seed);
    let sizes = [(3, 3), (5, 5), (4, 5), (5, 4), (6, 6)];
    let (columns, rows) = if seed.is_multiple_of(4) {
        *rng.pick(&sizes)
    } else {
        (4, 4)
    };
    let mut exponents = vec![0; columns * rows];
    exponents[rng.below(columns * rows)] = 1 + rng.below(2) as u8;
    let pitch = rng.scale_between(35.0, 180.0);
    let mut themes = std::iter::repeat_with(|| Theme::random(rng, pitch, 0.16));
    let theme = themes.find(|theme| !theme.draws_empty_cells()).unwrap();
    let (contents, font) = (
        Vec::from_iter(exponents.iter().copied().map(tile)),
        fonts.pick(rng),
    );
    let scene = Scene::draw(rng, &theme, &contents, columns, Some(fonts), |_| font);
    let board = Position::from_exponents(Size::STANDARD, &exponents);
    (scene.photograph(rng), board.ok())
}
