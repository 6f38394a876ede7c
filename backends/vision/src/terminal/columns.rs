//! Finds boards in which every cell has a word: a number, or a dot, dash or zero.

use std::array;

use pilot2048_core::{Frame, Rect};

use super::{
    Entry, Layout,
    words::{is_placeholder, is_prose},
};
use crate::{
    grid::{Axis, Grid, pixel},
    order,
};

/// In the digits' heights: from one line to the next, up to cells of three lines and a rule.
pub(super) const ROW_PITCHES: std::ops::RangeInclusive<f32> = 1.1..=8.0;
/// The same across: from two characters to a dozen.
const COLUMN_PITCHES: std::ops::RangeInclusive<f32> = 1.4..=11.0;

/// The four rows and columns of words that hold `seed`, unless a fifth follows.
pub(super) fn around(frame: &Frame, seed: Rect, words: &[Rect]) -> Option<Layout> {
    let height = seed.height as f32;
    // Centred numbers lie half a character apart.
    let slack = seed.height as i32 / 4;
    let in_line = |one: &Rect, other: &Rect| one.y <= other.bottom() && other.y <= one.bottom();
    let in_column =
        |one: &Rect, other: &Rect| one.x < other.right() + slack && other.x < one.right() + slack;
    // Such as `+---+---+`, which is too tall to have been taken for a line.
    let is_rule = |word: &Rect| word.height < seed.height && word.width > 8 * seed.height;
    let words = || {
        words
            .iter()
            .filter(|word| 2 * word.height <= 3 * seed.height && !is_rule(word))
    };
    let line_of = |member: &Rect| {
        let mut line: Vec<_> = words()
            .filter(|word| in_line(word, member))
            .copied()
            .collect();
        order::sort(&mut line, |word| word.x.into());
        line
    };
    let line = line_of(&seed);
    let mut rows = line.array_windows::<4>().filter(|row| row.contains(&seed));
    rows.find_map(|row| {
        let alignments =
            [0.0, 0.5, 1.0].map(|at| row.map(|word| word.x as f32 + at * word.width as f32));
        let pitch = alignments
            .into_iter()
            .find_map(|places| even_pitch(places, height, COLUMN_PITCHES))?;
        let column: Vec<_> = words()
            .filter(|word| in_column(word, &seed))
            .copied()
            .collect();
        let mut columns = column
            .array_windows::<4>()
            .filter(|column| column.contains(&seed));
        columns.find_map(|column| {
            even_pitch(column.map(|word| word.bottom() as f32), height, ROW_PITCHES)?;
            let is_under = |words: &&[Rect; 4]| words.iter().zip(row).all(|(a, b)| in_column(a, b));
            let row_of =
                |member: &Rect| line_of(member).array_windows::<4>().find(is_under).copied();
            let cells = column
                .iter()
                .map(row_of)
                .collect::<Option<Vec<_>>>()?
                .concat();
            let grid = grid_of(&cells, height)?;
            let word_at = |column, row| {
                let middle = pixel(grid.x.at(column, 0.5), grid.y.at(row, 0.5));
                let spot = Rect::new(middle.x, middle.y, 0, 0).grown(seed.height / 2);
                words().find(|word| {
                    word.intersection(spot).is_some() && word.width as f32 <= grid.x.pitch
                })
            };
            let has_row_at = |row| {
                let own: Vec<_> = (0..4).filter_map(|column| word_at(column, row)).collect();
                // A broken number or a blank must not hide a row, but a sentence or a score is none.
                (own.iter().any(|word| row_of(word).is_some())
                    || (own.len() >= 3 && own.iter().all(|word| line_of(word).len() <= 6)))
                    && !line_of(own[0]).into_iter().any(|word| {
                        word.x < grid.rect().right()
                            && grid.rect().x < word.right()
                            && is_prose(frame, word)
                    })
            };
            // The grid's own pitch is off where numbers of several lengths are set to one side.
            let has_column_at = |column: i32| {
                let last = column.clamp(0, 3);
                let has_word_beside = |row: &&[Rect]| {
                    let mut beside = row[last as usize];
                    beside.x += (column - last) * pitch as i32;
                    words().any(|word| {
                        in_line(word, &beside)
                            && in_column(word, &beside)
                            && word.width as f32 <= pitch
                    })
                };
                cells.chunks(4).filter(has_word_beside).count() >= 3
            };
            // Compression may leave a speck where a dot would be, with the cell's number beside it.
            let hides_number = |cell: usize| {
                is_placeholder(cells[cell], seed.height)
                    && words().any(|word| {
                        word.height.abs_diff(seed.height) <= seed.height / 5
                            && grid.cell(cell).contains(word.middle())
                            && !cells.contains(word)
                    })
            };
            let goes_on = [-1, 4]
                .into_iter()
                .any(|beyond| has_column_at(beyond) || has_row_at(beyond));
            (!goes_on && !(0..16).any(hides_number)).then(|| Layout {
                grid,
                entries: array::from_fn(|cell| Entry::Word(cells[cell])),
            })
        })
    })
}

/// The step between four places, if it is even to within half a character and among `pitches`.
pub(super) fn even_pitch(
    places: [f32; 4],
    height: f32,
    pitches: std::ops::RangeInclusive<f32>,
) -> Option<f32> {
    let pitch = (places[3] - places[0]) / 3.0;
    let is_even = |step: &[f32; 2]| (step[1] - step[0] - pitch).abs() <= 0.65 * height;
    (pitches.contains(&(pitch / height)) && places.array_windows().all(is_even)).then_some(pitch)
}

/// Cells around the place where each column's shortest word stands, and each row's tallest.
fn grid_of(cells: &[Rect], height: f32) -> Option<Grid> {
    let across = [0, 1, 2, 3].map(|column| {
        let shortest = cells[column..]
            .iter()
            .step_by(4)
            .min_by_key(|word| word.width);
        shortest.map_or(0.0, |word| word.x as f32 + word.width as f32 / 2.0)
    });
    let tallest = |row: &[Rect]| row.iter().copied().max_by_key(|word| word.height);
    let rows: Vec<_> = cells.chunks(4).filter_map(tallest).collect();
    // A full stop sits on the line, and so lower than the middle of a digit or a dash.
    let lowest = cells.chunks(4).find_map(|row| {
        let (digit, dot) = (tallest(row)?, row.iter().min_by_key(|word| word.height)?);
        (2 * dot.height <= digit.height + 1).then_some((digit.bottom() - dot.bottom()) as f32)
    });
    let down = [0, 1, 2, 3].map(|row| {
        let is_dot = rows[row].height as f32 <= 0.6 * height;
        rows[row].bottom() as f32 - height / 2.0 + lowest.filter(|_| is_dot).unwrap_or(0.0)
    });
    let axis = |middles: [f32; 4], pitch: f32| Axis {
        start: middles.iter().sum::<f32>() / 4.0 - 2.0 * pitch,
        pitch,
        gap: 0.0,
        cells: 4,
    };
    // A column of long numbers has its middle elsewhere, so these need not be even.
    let pitch = (across[3] - across[0]) / 3.0;
    Some(Grid {
        x: axis(across, pitch),
        y: axis(down, even_pitch(down, height, ROW_PITCHES)?),
    })
}
