//! Finds boards that are drawn with bars and dashes, or with thin lines. Cells may be blank.

use std::{array, ops::Range};

use pilot2048_core::Rect;

use super::{Entry, Layout, words::INK_STEP};
use crate::{
    edges::Edges,
    grid::{Axis, Grid},
};

/// The widest cell, in the digits' heights.
const WIDEST_CELL: i32 = 11;
/// The share of its length that a dashed line covers at least.
const LEAST_COVER: f32 = 0.35;

/// In pixels: digits beside which specks are ignored.
const LARGE_TYPE: i32 = 24;

/// The columns of pixels of an upright line, or the rows of a level one.
type Stripe = Range<i32>;

/// The four columns between five upright lines that hold `seed`, if they have four rows.
pub(super) fn around(seed: Rect, words: &[Rect], edges: &Edges) -> Option<Layout> {
    let height = seed.height as i32;
    let is_ink = |x, y| edges.step_at(x, y) > INK_STEP;
    let text: Vec<_> = words.iter().filter(|word| is_text(**word, seed)).collect();
    let in_line: Vec<_> = (text.iter())
        .filter(|word| word.y < seed.bottom() && seed.y < word.bottom())
        .collect();
    let is_wall = |&x: &i32| {
        let rows = (seed.y..seed.bottom()).step_by(1 + height as usize / 12);
        2 * rows.clone().filter(|&y| is_ink(x, y)).count() > rows.count()
            && !in_line
                .iter()
                .any(|word| (word.x - 1..=word.right()).contains(&x))
    };
    // Most words have no wall beside them, and this settles them cheaply.
    (seed.right()..seed.right() + WIDEST_CELL * height).find(is_wall)?;
    let reach = 5 * WIDEST_CELL * height;
    let columns = seed.x - reach..seed.right() + reach;
    let all_walls = lines(columns.filter(is_wall), height / 2);
    let walls = all_walls.array_windows::<5>().find(|walls| {
        (walls[0].end..walls[4].start).contains(&seed.x) && axis_of(&walls[..]).is_some()
    })?;
    let x = axis_of(walls)?;
    let has_wall_at = |line: i32| {
        let place = x.line(line) as i32;
        (place - 2..=place + 2).any(|x| is_wall(&x))
    };
    if has_wall_at(-1) || has_wall_at(5) || x.pitch < 1.2 * height as f32 {
        return None;
    }

    let span = walls[0].start..walls[4].end;
    let text_in_row = |y: i32| {
        let (left, right) = (span.start, span.end);
        (text.iter()).filter(move |word| {
            (word.y..word.bottom()).contains(&y) && word.x < right && left < word.right()
        })
    };
    let has_walls = |y: i32| {
        walls.iter().all(|wall| wall.clone().any(|x| is_ink(x, y)))
            && !text_in_row(y).any(|word| {
                walls
                    .iter()
                    .any(|wall| word.x < wall.end && wall.start < word.right())
            })
    };
    let is_rule = |&y: &i32| {
        span.clone().filter(|&x| is_ink(x, y)).count() as f32 >= LEAST_COVER * span.len() as f32
            && text_in_row(y).next().is_none()
    };
    // Bars break off for a whole line of text where a row of dashes crosses them.
    let end = |way: i32| {
        let next = |&y: &i32| {
            (1..=5 * height / 2)
                .map(|step| y + way * step)
                .find(|&y| has_walls(y))
        };
        std::iter::successors(Some(seed.y + height / 2), next).last()
    };
    let (top, bottom) = (end(-1)?, end(1)? + 1);
    let rows = top - 3 * height / 2..bottom + 3 * height / 2;
    let rules = lines(rows.filter(is_rule), height / 2);
    // With no lines between the rows, only the numbers show that there are four.
    let has_rows = |y: &Axis| {
        let board = Grid { x, y: *y }.rect();
        let mut numbers = text
            .iter()
            .filter(|word| board.intersection(***word).is_some());
        rules.len() > 2
            || numbers.all(|word| {
                let row = (middle(&(word.y..word.bottom())) - y.start) / y.pitch;
                (row.fract() - 0.5).abs() < 0.15 && (0.0..4.0).contains(&row)
            })
    };
    let y = rows_of(&rules, top..bottom).into_iter().find(has_rows)?;
    let grid = Grid { x, y };
    let entries = array::from_fn(|cell| {
        // Compression leaves specks along the lines.
        let (whole, margin) = (grid.cell(cell), 2 + height / 8);
        let columns = whole.x + margin..whole.right() - margin;
        let rows = whole.y + margin..whole.bottom() - margin;
        let is_inside = |word: &&Rect| {
            let middle = word.middle();
            columns.contains(&middle.x) && rows.contains(&middle.y)
        };
        let is_blank = || {
            let inked = rows
                .clone()
                .flat_map(|y| columns.clone().filter(move |&x| is_ink(x, y)));
            // Only large type can be told from dithering.
            let allowance = if height >= LARGE_TYPE {
                height * height / 16
            } else {
                0
            };
            inked.count() <= allowance as usize
        };
        let mut own = words.iter().filter(is_inside);
        match (own.next(), own.next()) {
            (Some(&word), None) if word.intersection(whole.grown(1)) == Some(word) => {
                Entry::Word(word)
            }
            (None, _) if is_blank() => Entry::Blank,
            _ => Entry::Unclear,
        }
    });
    (y.at(0, 0.0) < seed.y as f32 + 2.0 && seed.bottom() as f32 - 2.0 < y.at(3, 1.0))
        .then_some(Layout { grid, entries })
}

/// A plus sign where lines cross is lower than a digit, and a bracket taller.
fn is_text(word: Rect, digit: Rect) -> bool {
    (0.88..1.25).contains(&(word.height as f32 / digit.height as f32))
        && word.height.abs_diff(digit.height) <= 1 + digit.height / 5
}

/// Where the rows may be: between five lines, around three, or in equal parts of the walls' `extent`.
fn rows_of(rules: &[Stripe], extent: Range<i32>) -> Vec<Axis> {
    let quarters = |span: Range<i32>, inset: f32| {
        let length = span.len() as f32;
        let start = span.start as f32 + inset * length;
        Axis::within(start, (1.0 - 2.0 * inset) * length, 0.0, 4)
    };
    let between_rules = match rules {
        [] => return vec![quarters(extent, 0.0)],
        [top, bottom] if top.start <= extent.start + 2 && bottom.end >= extent.end - 2 => {
            // Each rule takes half a line of text, and a row has one, two or three lines.
            return [10.0, 18.0, 26.0]
                .map(|halves| quarters(top.end..bottom.start, 1.0 / halves))
                .into();
        }
        [first, _, last] => axis_of(rules).and_then(|rows| {
            let ends = [first.start - extent.start, extent.end - last.end];
            let is_row = |end: i32| (0.45..1.1).contains(&(end as f32 / rows.pitch));
            let start = rows.at(-1, 0.0);
            ends.into_iter()
                .all(is_row)
                .then_some(Axis { start, ..rows })
        }),
        // A heading or a score may have a line of its own, but not a whole row away.
        _ => rules.array_windows::<5>().find_map(|five| {
            let rows = axis_of(five)?;
            let is_fifth = |rule: &Stripe| {
                [-1, 5]
                    .iter()
                    .any(|&at| (middle(rule) - rows.line(at)).abs() < 3.0)
            };
            let has_walls =
                extent.start as f32 <= rows.at(0, 0.5) && rows.at(3, 0.5) <= extent.end as f32;
            let walls_go_on =
                extent.start as f32 <= rows.at(-1, 0.5) || rows.at(4, 0.5) <= extent.end as f32;
            (has_walls && !(walls_go_on && rules.iter().any(is_fifth))).then_some(rows)
        }),
    };
    between_rules.into_iter().collect()
}

/// Joins places that are at most `gap` apart, as the two edges of a thick line are.
pub(super) fn lines(places: impl Iterator<Item = i32>, gap: i32) -> Vec<Stripe> {
    let mut lines = Vec::<Stripe>::new();
    for at in places {
        match lines.last_mut() {
            Some(line) if at - line.end <= gap => line.end = at + 1,
            _ => lines.push(at..at + 1),
        }
    }
    lines
}

fn middle(line: &Stripe) -> f32 {
    (line.start + line.end) as f32 / 2.0
}

/// The cells between evenly spaced lines.
fn axis_of(lines: &[Stripe]) -> Option<Axis> {
    let first = middle(lines.first()?);
    let pitch = (middle(lines.last()?) - first) / (lines.len() - 1) as f32;
    let gap = lines.iter().map(Stripe::len).max()? as f32;
    let is_even = |(line, index): (&Stripe, u8)| {
        (middle(line) - first - f32::from(index) * pitch).abs() <= 1.5 + 0.02 * pitch
    };
    (gap < 0.4 * pitch && lines.iter().zip(0..).all(is_even)).then_some(Axis {
        start: first + gap / 2.0,
        pitch,
        gap,
        cells: 4,
    })
}
