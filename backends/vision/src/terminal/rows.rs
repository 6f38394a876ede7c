//! Finds lines of text with equally many words, which stand in columns or are ragged as in
//! `[2, 128, 0, 4]`.

use std::ops::{Range, RangeInclusive};

use pilot2048_core::Rect;

use super::{
    table::{Line, Table, is_standard, levels},
    words::{Font, Page, middle},
};
use crate::{grid::MOST_CELLS, order};

/// In the digits' heights: from one line to the next, up to cells of three lines and a rule.
const ROW_PITCHES: RangeInclusive<f32> = 1.1..=9.0;
/// In the digits' widths: from one column to the next, up to a dozen characters.
const WIDEST_COLUMN: f32 = 17.0;
/// In the digits' widths: between two ragged numbers, a comma and a space or two.
const WIDEST_RAGGED_GAP: f32 = 5.0;
/// One more than a board has, so that a larger table is seen to be one, and a line of prose.
const MOST_LINES: usize = MOST_CELLS as usize + 2;

/// The lines of text around one word.
pub(super) struct Text {
    seed: Rect,
    font: Font,
    /// Those that have a word in the seed's column, from the top down.
    lines: Vec<Line>,
    /// Which of them has the seed.
    own: usize,
}

impl Text {
    pub fn around(page: &Page, seed: Rect, font: Font) -> Option<Self> {
        let reach = WIDEST_COLUMN * font.width * MOST_LINES as f32;
        let line_of = |member: Rect| {
            let is_near = |word: &Rect| (word.x.abs_diff(seed.x) as f32) < reach;
            let around = middle(member) - font.height..middle(member) + font.height;
            let near = page.within(around, font).filter(is_near);
            // An underscore hangs below the digits of its line.
            let band = |word: Rect| word.y as f32..word.bottom() as f32 + 0.4 * font.height;
            let mut digits = near.clone().filter(|&word| font.is_text(word));
            let rows = (digits
                .find(|&word| band(word).contains(&middle(member)))
                .map(band))
            .unwrap_or(middle(member) - 0.4 * font.height..middle(member) + 0.4 * font.height);
            let mut line: Line = near.filter(|&word| rows.contains(&middle(word))).collect();
            order::sort(&mut line, |word| word.x.into());
            line
        };
        let own = line_of(seed);
        (own.len() >= 2 && own.contains(&seed)).then_some(())?;
        let [above, below] = [-1.0, 1.0].map(|way: f32| {
            let next = |&last: &Rect| {
                let ends =
                    [0.8, *ROW_PITCHES.end()].map(|pitch| middle(last) + way * pitch * font.height);
                let words = page.within(ends[0].min(ends[1])..ends[0].max(ends[1]), font);
                let distance = |word: &Rect| word.y.abs_diff(last.y);
                words
                    .filter(|&word| in_column(word, seed, font))
                    .min_by_key(distance)
            };
            let column = std::iter::successors(next(&seed), next).take(MOST_LINES);
            Vec::from_iter(column.map(line_of))
        });
        Some(Self {
            seed,
            font,
            own: above.len(),
            lines: above.into_iter().rev().chain([own]).chain(below).collect(),
        })
    }

    /// The largest table in even columns that holds the seed, unless a further column may follow.
    pub fn in_columns(&self) -> Option<Table> {
        let (font, own) = (self.font, &self.lines[self.own]);
        let place = own.iter().position(|&word| word == self.seed)?;
        let starts = place.saturating_sub(MOST_LINES)..=place;
        let spans = starts.flat_map(|start| {
            (place.max(start + 1)..own.len().min(start + MOST_LINES)).map(move |end| start..end + 1)
        });
        let tables = spans.filter_map(|span: Range<usize>| {
            let columns = &own[span];
            let pitch = column_pitch(columns, font)?;
            let row_of = |line: &Line| {
                let is_under = |words: &&[Rect]| {
                    words
                        .iter()
                        .zip(columns)
                        .all(|(&a, &b)| in_column(a, b, font))
                };
                line.windows(columns.len())
                    .find(is_under)
                    .map(<[Rect]>::to_vec)
            };
            Some((self.even_rows(row_of)?, pitch))
        });
        let ((lines, rows), pitch) =
            tables.max_by_key(|((_, rows), _)| rows.len() * rows[0].len())?;
        // A panel may stand beside the usual board, but any other size must stand alone.
        let has_column_beside = |way: i32| {
            let has_word_beside = |(line, row): &(&Line, &Line)| {
                let last = if way < 0 { row[0] } else { row[row.len() - 1] };
                let reach = if is_standard(&rows) {
                    0
                } else {
                    (0.8 * pitch) as u32
                };
                let beside = Rect {
                    x: last.x + way * pitch as i32,
                    ..last
                }
                .grown(reach);
                line.iter().any(|word| {
                    !row.contains(word)
                        && in_column(*word, beside, font)
                        && word.width as f32 <= pitch
                })
            };
            let count = self.lines[lines.clone()]
                .iter()
                .zip(&rows)
                .filter(has_word_beside)
                .count();
            2 * count + usize::from(!is_standard(&rows)) > rows.len()
        };
        if has_column_beside(-1) || has_column_beside(1) {
            return None;
        }
        // A broken number or a blank must not hide a row.
        let is_like_row = |line: &Line| {
            let columns = rows[0].iter();
            let taken =
                columns.filter(|&&column| line.iter().any(|&word| in_column(word, column, font)));
            2 * taken.clone().count() > rows[0].len()
                || (rows.concat().len() < 16 && line.len() > 1 && taken.count() > 0)
        };
        let neighbours = self.neighbours(lines, &rows, is_like_row);
        Some(Table {
            rows,
            neighbours,
            is_ragged: false,
        })
    }

    /// The ragged lists that begin under each other, one of them with the seed.
    pub fn in_lists(&self) -> Option<Table> {
        let font = self.font;
        let list_of = |line: &Line| {
            let is_close =
                |a: &Rect, b: &Rect| (b.x - a.right()) as f32 <= WIDEST_RAGGED_GAP * font.width;
            let is_under =
                |list: &&[Rect]| list[0].x.abs_diff(self.seed.x) as f32 <= 0.6 * font.width;
            line.chunk_by(is_close).find(is_under).map(<[Rect]>::to_vec)
        };
        let count = list_of(&self.lines[self.own])?.len();
        let (lines, rows) =
            self.even_rows(|line| list_of(line).filter(|list| list.len() == count))?;
        let neighbours = self.neighbours(lines, &rows, |line| {
            list_of(line).is_some_and(|list| 2 * list.len() > count)
        });
        (count >= 2).then_some(Table {
            rows,
            neighbours,
            is_ragged: true,
        })
    }

    /// The lines around the seed's in which `row_of` finds a row, as far as they are evenly spaced.
    fn even_rows(
        &self,
        row_of: impl Fn(&Line) -> Option<Line>,
    ) -> Option<(Range<usize>, Vec<Line>)> {
        let rows =
            |lines: &mut dyn Iterator<Item = &Line>| Vec::from_iter(lines.map_while(&row_of));
        let above = rows(&mut self.lines[..self.own].iter().rev());
        let below = rows(&mut self.lines[self.own..].iter());
        let own = above.len();
        let rows: Vec<_> = above.into_iter().rev().chain(below).collect();
        let levels = levels(&rows, self.font);
        let steps = Vec::from_iter(levels.array_windows().map(|[upper, lower]| lower - upper));
        let beside = steps.get(own.saturating_sub(1)..steps.len().min(own + 1))?;
        let pitch = beside.iter().copied().reduce(f32::min)?;
        let is_even = |step: &&f32| (*step - pitch).abs() <= 1.5 + 0.35 * self.font.height;
        let first = own - steps[..own].iter().rev().take_while(is_even).count();
        let end = own + 1 + steps[own..].iter().take_while(is_even).count();
        let lines = self.own - own + first..self.own - own + end;
        ROW_PITCHES
            .contains(&(pitch / self.font.height))
            .then(|| (lines, rows[first..end].to_vec()))
    }

    /// The lines that follow `lines` at the pitch of their `rows`, if `is_like_row` holds for them.
    fn neighbours(
        &self,
        lines: Range<usize>,
        rows: &[Line],
        is_like_row: impl Fn(&Line) -> bool,
    ) -> Vec<Line> {
        let levels = levels(rows, self.font);
        let (first, last) = (levels[0], levels[levels.len() - 1]);
        let pitch = (last - first) / (levels.len() - 1) as f32;
        let beyond = [
            (lines.start.wrapping_sub(1), first - pitch),
            (lines.end, last + pitch),
        ];
        let found = beyond.into_iter().filter_map(|(index, level)| {
            let line = self.lines.get(index)?;
            let is_next = line
                .iter()
                .any(|&word| (middle(word) - level).abs() < 0.8 * self.font.height);
            (is_next && is_like_row(line)).then(|| line.clone())
        });
        found.collect()
    }
}

/// Centred numbers lie half a character apart.
fn in_column(one: Rect, other: Rect, font: Font) -> bool {
    let slack = (font.width / 3.0) as i32;
    one.x < other.right() + slack && other.x < one.right() + slack
}

/// The step between the words, if their left ends, middles or right ends are evenly spaced.
fn column_pitch(words: &[Rect], font: Font) -> Option<f32> {
    [0.0, 0.5, 1.0].into_iter().find_map(|share: f32| {
        let place = |word: &Rect| word.x as f32 + share * word.width as f32;
        let pitch = (place(words.last()?) - place(&words[0])) / (words.len() - 1) as f32;
        let is_even =
            |[a, b]: &[Rect; 2]| (place(b) - place(a) - pitch).abs() <= 1.0 + 0.9 * font.width;
        (pitch <= WIDEST_COLUMN * font.width && words.array_windows().all(is_even)).then_some(pitch)
    })
}
