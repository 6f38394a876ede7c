//! Finds boards that are printed as four lists, like `[2, 128, 0, 4]`, whose columns are ragged.

use std::array;

use pilot2048_core::Rect;

use super::{
    Entry, Layout,
    columns::{ROW_PITCHES, even_pitch},
};
use crate::grid::{Axis, Grid};

/// From one number to the next, in the digits' heights: a comma and a space or two.
const WIDEST_GAP: i32 = 3;

/// The four lists under each other of which one begins with `seed`, unless a fifth follows.
pub(super) fn around(seed: Rect, words: &[Rect], brackets: &[Rect]) -> Option<Layout> {
    let list_from = |first: Rect| list_from(first, words, brackets);
    list_from(seed)?;
    let is_under = |word: &&Rect| word.x.abs_diff(seed.x) <= seed.height / 3;
    let lists: Vec<_> = (words.iter().filter(is_under))
        .filter_map(|&first| list_from(first))
        .collect();
    let height = seed.height as f32;
    let own = lists
        .array_windows::<4>()
        .filter(|rows| rows.iter().any(|row| row[0] == seed));
    own.into_iter().find_map(|rows| {
        let feet = rows.map(|row| row[0].bottom() as f32);
        let pitch = even_pitch(feet, height, ROW_PITCHES)?;
        let is_fifth = |list: &[Rect; 4]| {
            let foot = list[0].bottom() as f32;
            [feet[0] - pitch, feet[3] + pitch]
                .iter()
                .any(|beyond| (foot - beyond).abs() < height / 2.0)
        };
        let all = rows.as_flattened().iter().copied().reduce(Rect::union)?;
        let grid = Grid {
            x: Axis::within(all.x as f32, all.width as f32, 0.0, 4),
            y: Axis::within(feet[0] - (height + pitch) / 2.0, 4.0 * pitch, 0.0, 4),
        };
        (!lists.iter().any(is_fifth)).then(|| Layout {
            grid,
            entries: array::from_fn(|cell| Entry::Word(rows[cell / 4][cell % 4])),
        })
    })
}

/// `first` and the three words after it, if brackets enclose just these.
fn list_from(first: Rect, words: &[Rect], brackets: &[Rect]) -> Option<[Rect; 4]> {
    let height = first.height as i32;
    let follows = |left: Rect, right: Rect, reach: i32| {
        left.y < right.bottom()
            && right.y < left.bottom()
            && (0..=reach).contains(&(right.x - left.right()))
    };
    brackets
        .iter()
        .find(|&&bracket| follows(bracket, first, height))?;
    let mut list = [first; 4];
    for place in 1..4 {
        let after = words
            .iter()
            .filter(|&&word| follows(list[place - 1], word, WIDEST_GAP * height));
        list[place] = *after.min_by_key(|word| word.x)?;
    }
    brackets
        .iter()
        .any(|&bracket| follows(list[3], bracket, 2 * height / 3))
        .then_some(list)
}
