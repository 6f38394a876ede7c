//! Finds boards in which every cell has a word: a number, or a dot, dash or zero. The words stand in
//! columns, or are ragged as in `[2, 128, 0, 4]`.

use std::ops::{Range, RangeInclusive};

use pilot2048_core::{Candidates, Frame, Rect};

use super::{
    Entry, Layout,
    ink::{self, SAME_PAPER, contrast, paper_around},
    may_be_cut, number,
    words::{Font, Page, middle},
};
use crate::{
    glyphs::GlyphCache,
    grid::{Axis, Grid, MOST_CELLS, Side, pixel},
    order,
    rgb::Rgb,
};

/// In the digits' heights: from one line to the next, up to cells of three lines and a rule.
const ROW_PITCHES: RangeInclusive<f32> = 1.1..=9.0;
/// In the digits' heights: from one line to the next, with none between them.
const WIDEST_LEADING: f32 = 2.4;
/// In the digits' widths: from one column to the next, up to a dozen characters.
const WIDEST_COLUMN: f32 = 17.0;
/// In the digits' widths: between two ragged numbers, a comma and a space or two.
const WIDEST_RAGGED_GAP: f32 = 5.0;
/// One more than a board has, so that a larger table is seen to be one, and a line of prose.
const MOST_LINES: usize = MOST_CELLS as usize + 2;

/// The words of a line of text, from left to right.
type Line = Vec<Rect>;

/// Lines of equally many words, before it is known whether they are a board.
pub(super) struct Table {
    rows: Vec<Line>,
    /// The words of the lines next to it, if they could be a row that was not seen whole.
    neighbours: Vec<Line>,
    is_ragged: bool,
}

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

impl Table {
    pub fn rect(&self) -> Rect {
        self.rows
            .concat()
            .into_iter()
            .reduce(Rect::union)
            .unwrap_or_default()
    }

    pub fn count(&self) -> usize {
        self.rows.len() * self.rows[0].len()
    }

    /// Its cells, without a heading or a prompt. `None` if it may be part of something larger.
    pub fn layout(
        mut self,
        frame: &Frame,
        page: &Page,
        font: Font,
        cache: &mut GlyphCache,
    ) -> Option<Layout> {
        let mut has_prose = |line: &Line| {
            let is_tile =
                |word: &&Rect| number::read(frame, **word, font, cache) != Candidates::ANY;
            line.iter().any(|&word| number::is_prose(frame, word, font))
                && 2 * line.iter().filter(is_tile).count() <= line.len()
        };
        self.neighbours.iter().all(&mut has_prose).then_some(())?;
        self.rows.pop_if(|row| has_prose(row));
        if has_prose(self.rows.first()?) {
            self.rows.remove(0);
        }
        (self.rows.len() >= 2).then_some(())?;
        let grid = self.grid(font);
        let words = self.rows.concat();
        let all = self.rect();
        let all = all.union(Rect {
            y: all.y,
            height: all.height,
            ..grid.rect()
        });
        let is_stray = |word: Rect| {
            font.is_text(word) && all.intersection(word).is_some() && !words.contains(&word)
        };
        if page
            .within(all.y as f32..all.bottom() as f32, font)
            .any(is_stray)
        {
            return None;
        }
        if !grid.is_square() && self.may_go_on(frame, page, &grid, font) {
            return None;
        }
        // A ragged row may have no word in the seed's column.
        let is_row = |row: i32| {
            let level = grid.y.at(row, 0.5);
            let words = page.within(level - font.height / 2.0..level + font.height / 2.0, font);
            let words = words.filter(|word| word.x < all.right() && all.x < word.right());
            let count = words.clone().count();
            count >= 2
                && 2 * words
                    .filter(|&word| {
                        font.is_text(word)
                            && number::read(frame, word, font, cache) != Candidates::ANY
                    })
                    .count()
                    > count
        };
        if !is_standard(&self.rows) && [-1, grid.y.cells].into_iter().any(is_row) {
            return None;
        }
        let has_prompt = page
            .within(grid.y.span().end..f32::MAX, font)
            .any(|word| font.is_text(word));
        let room = |side: Side| match side {
            Side::BOTTOM if has_prompt => f32::MIN,
            Side::RIGHT if self.is_ragged => 3.0 * font.width,
            _ => side.normal(&grid).pitch / 2.0,
        };
        let has_dots = words.iter().any(|&word| font.is_placeholder(word));
        let is_sure = grid.is_square() && (grid.x.cells == 4 || (grid.x.cells > 2 && has_dots));
        (grid.size().is_some()
            && !may_be_cut(frame, &grid, room)
            && (is_sure || (self.is_on_one_paper(frame, &grid) && !self.has_bars(frame))))
        .then(|| Layout {
            grid,
            entries: words
                .into_iter()
                .map(|word| {
                    if may_be_part(frame, word, font) {
                        Entry::Unclear
                    } else {
                        Entry::Word(word)
                    }
                })
                .collect(),
        })
    }

    /// Cells around the place where each column's shortest word stands.
    fn grid(&self, font: Font) -> Grid {
        let axis = |middles: Vec<f32>| {
            let cells = middles.len() as f32;
            let pitch = (middles[middles.len() - 1] - middles[0]) / (cells - 1.0);
            let start = middles.iter().sum::<f32>() / cells - cells / 2.0 * pitch;
            Axis {
                start,
                pitch,
                gap: 0.0,
                cells: cells as i32,
            }
        };
        let (all, columns) = (self.rect(), self.rows[0].len());
        let across = (0..columns).filter_map(|column| {
            let shortest = self
                .rows
                .iter()
                .map(|row| row[column])
                .min_by_key(|word| word.width)?;
            Some(shortest.x as f32 + shortest.width as f32 / 2.0)
        });
        Grid {
            x: match self.is_ragged {
                true => Axis::within(all.x as f32, all.width as f32, 0.0, columns as i32),
                false => axis(across.collect()),
            },
            y: axis(levels(&self.rows, font)),
        }
    }

    /// Whether a table that is not square may be what could be made out of a larger one.
    fn may_go_on(&self, frame: &Frame, page: &Page, grid: &Grid, font: Font) -> bool {
        let number = self.rows.iter().flatten().find(|&&word| font.is_text(word));
        // Marks in every column, and no text, are a row of empty cells that ran together.
        let has_empty_row = |row: i32| {
            let level = grid.y.at(row, 0.5);
            let band = level - font.height / 2.0..level + font.height;
            let has_ink = |column: i32| {
                let cell = grid.cell_at([column, row]);
                let area = Rect {
                    y: band.start as i32,
                    height: (1.2 * font.height) as u32,
                    ..cell
                };
                number.is_some_and(|&number| ink::beside(frame, number, area).is_some())
            };
            !page
                .within(band.clone(), font)
                .any(|word| font.is_text(word))
                && (0..grid.x.cells).all(has_ink)
        };
        // Any two columns or distant rows of a table are evenly spaced.
        (grid.x.cells == 2 && !self.is_ragged)
            || (grid.y.cells == 2 && grid.y.pitch > WIDEST_LEADING * font.height)
            || [-1, grid.y.cells].into_iter().any(has_empty_row)
    }

    /// Whether bars stand between the words. Cells beside them may then be blank.
    fn has_bars(&self, frame: &Frame) -> bool {
        self.rows.iter().any(|row| {
            let (first, next) = (row[0], row[1]);
            let between = Rect {
                x: first.right() + 1,
                width: (next.x - first.right() - 2).max(0) as u32,
                ..first
            };
            ink::beside(frame, first, between).is_some_and(|ink| ink.height == first.height)
        })
    }

    /// Whether the words lie on one colour that goes on between and around them, as the numbers on
    /// some of a game's tiles do not.
    fn is_on_one_paper(&self, frame: &Frame, grid: &Grid) -> bool {
        let paper = paper_around(frame, self.rows[0][0].grown(1));
        let rows = (0..=grid.y.cells).map(|row| grid.y.line(row));
        let mut rows = rows.chain([-1, grid.y.cells].map(|row| grid.y.at(row, 0.5)));
        let is_paper = |colour: Rgb| contrast(colour, paper) < 2.0 * SAME_PAPER;
        // A line of text leaves much of it in sight.
        let shows_paper = |y: f32| {
            let probes = (0..40u8).map(|step| {
                pixel(
                    grid.x.start + f32::from(step) / 40.0 * grid.x.cells as f32 * grid.x.pitch,
                    y,
                )
            });
            probes
                .filter(|&point| is_paper(Rgb::at(frame, point)))
                .count()
                >= 14
        };
        let mut words = self.rows.iter().flatten();
        rows.all(shows_paper) && words.all(|word| is_paper(paper_around(frame, word.grown(1))))
    }
}

/// Whether something like a digit stands just before a word, as the rest of a faint number would.
/// A bar or a bracket is taller.
fn may_be_part(frame: &Frame, word: Rect, font: Font) -> bool {
    let (width, margin) = (font.width as u32, 2 + font.height as u32 / 4);
    let before = Rect::new(
        word.x - 2 - width as i32,
        word.y - margin as i32,
        width,
        word.height + 2 * margin,
    );
    font.is_text(word)
        && ink::beside(frame, word, before).is_some_and(|ink| {
            ink.height.abs_diff(font.height as u32) <= 1 && 2 * ink.width > width
        })
}

fn is_standard(rows: &[Line]) -> bool {
    (rows.len(), rows[0].len()) == (4, 4)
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

/// The height of the middle of each row's digits, or of where they would be.
fn levels(rows: &[Line], font: Font) -> Vec<f32> {
    let find = |row: &Line, is_dot: bool| {
        let word = row
            .iter()
            .find(|&&word| font.is_placeholder(word) == is_dot);
        word.copied().map(middle)
    };
    // A full stop sits on the line, and so lower than the middle of a digit or a dash.
    let drop = rows
        .iter()
        .find_map(|row| Some(find(row, true)? - find(row, false)?));
    let level = |row: &Line| find(row, false).unwrap_or(middle(row[0]) - drop.unwrap_or(0.0));
    rows.iter().map(level).collect()
}
