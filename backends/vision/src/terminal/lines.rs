//! Finds the evenly spaced lines around a word: the upright walls and the level rules of a table.

use std::ops::{Range, RangeInclusive};

use pilot2048_core::Rect;

use super::{
    ink::stripes,
    words::{Font, Page, middle},
};
use crate::{
    edges::Edges,
    grid::{Axis, MOST_CELLS},
};

/// The step in colour that is a line's edge, and not the ringing of a JPEG.
const LINE_STEP: u8 = 32;
/// The widest cell, in the digits' widths.
const WIDEST_CELL: f32 = 24.0;
/// The share of its length that a dashed line covers at least.
const LEAST_COVER: f32 = 0.35;
/// From one line of text to the next, in the digits' heights.
const LEADINGS: RangeInclusive<f32> = 1.2..=2.4;

/// The columns of pixels of an upright line, or the rows of a level one.
pub(super) type Stripe = Range<i32>;

/// Looks for lines around the word at `seed`.
pub(super) struct Finder<'a> {
    pub page: &'a Page,
    pub edges: &'a Edges,
    pub seed: Rect,
    pub font: Font,
}

impl Finder<'_> {
    fn is_ink(&self, x: i32, y: i32) -> bool {
        self.edges.step_at(x, y) > LINE_STEP
    }

    fn height(&self) -> i32 {
        self.font.height as i32
    }

    /// The words as tall as digits that a row of pixels crosses.
    fn text_at(&self, y: i32) -> impl Iterator<Item = Rect> + Clone {
        let reach = self.font.height / 2.0 + 1.5;
        let words = self
            .page
            .within(y as f32 - reach..y as f32 + reach, self.font);
        // A plus sign where lines cross is lower than a digit.
        words.filter(|&word| {
            self.font.is_text(word) && word.height as f32 >= 0.88 * self.font.height
        })
    }

    /// The longest series of evenly spaced upright lines in the seed's row.
    pub fn walls(&self) -> Option<Vec<Stripe>> {
        let (seed, widest) = (self.seed, (WIDEST_CELL * self.font.width) as i32);
        let text: Vec<_> = self.text_at(seed.middle().y).collect();
        let is_wall = |&x: &i32| {
            let rows = (seed.y..seed.bottom()).step_by(1 + seed.height as usize / 12);
            2 * rows.clone().filter(|&y| self.is_ink(x, y)).count() > rows.count()
                && !text
                    .iter()
                    .any(|word| (word.x - 1..word.right()).contains(&x))
        };
        // Most words have no wall beside them, and this settles them cheaply.
        (seed.x - widest..seed.right() + widest).find(is_wall)?;
        let reach = (MOST_CELLS + 1) * widest;
        // Double bars are one wall.
        let all = stripes(
            (seed.x - reach..seed.right() + reach).filter(is_wall),
            (1.3 * self.font.width) as i32,
        );
        let after = all.partition_point(|wall| wall.start < seed.x);
        // The two around the seed, or the next two if the board has no outer lines.
        let pairs = [after.wrapping_sub(1), after, after.wrapping_sub(2)]
            .into_iter()
            .filter(|&first| first < all.len().saturating_sub(1));
        let series =
            pairs.map(|first| even_series(&all, [first, first + 1], 1.5 + 0.4 * self.font.width));
        let is_fit = |walls: &Vec<Stripe>| {
            let x = axis_of(walls);
            (seed.width as f32..widest as f32).contains(&x.pitch)
                && x.pitch >= 2.0 * self.font.width
                && (x.line(-1)..x.line(x.cells + 1)).contains(&(seed.x as f32))
        };
        series.filter(is_fit).rev().max_by_key(Vec::len)
    }

    /// Whether all walls cross a row of pixels.
    fn has_walls(&self, walls: &[Stripe], y: i32) -> bool {
        walls
            .iter()
            .all(|wall| wall.clone().any(|x| self.is_ink(x, y)))
    }

    /// The rows of pixels over which the walls run.
    pub fn extent(&self, walls: &[Stripe]) -> Range<i32> {
        let is_wall = |&y: &i32| {
            self.has_walls(walls, y)
                && !self.text_at(y).any(|word| {
                    walls
                        .iter()
                        .any(|wall| word.x + 1 < wall.start && wall.end < word.right())
                })
        };
        // Bars break off for a whole line of text where a row of dashes crosses them.
        let [top, bottom] = [-1, 1].map(|way: i32| {
            let next = |&y: &i32| {
                (1..=5 * self.height() / 2)
                    .map(|step| y + way * step)
                    .find(is_wall)
            };
            std::iter::successors(Some(self.seed.middle().y), next).fold(0, |_, y| y)
        });
        top..bottom + 1
    }

    /// Leaves out of each wall the sides of coloured tiles, which do not run as far.
    pub fn sharpen(&self, walls: &mut [Stripe], extent: &Range<i32>) {
        for wall in walls {
            let cover = |x| extent.clone().filter(|&y| self.is_ink(x, y)).count();
            let covers = Vec::from_iter(wall.clone().map(cover));
            let most = covers.iter().copied().max().unwrap_or(0);
            let mut strong = wall
                .clone()
                .zip(covers)
                .filter(|&(_, cover)| 3 * cover >= 2 * most)
                .map(|(x, _)| x);
            let first = strong.next().unwrap_or(wall.start);
            *wall = first..strong.next_back().unwrap_or(first) + 1;
        }
    }

    /// Whether a line, which may be dashed, runs along a row of pixels from one wall to another.
    fn is_ruled(&self, from: i32, to: i32, y: i32) -> bool {
        let third = (to - from) / 3;
        let inked = |columns: Range<i32>| columns.filter(|&x| self.is_ink(x, y)).count();
        inked(from..to) as f32 >= LEAST_COVER * (to - from) as f32
            && inked(from + 1..from + third) > 0
            && inked(to - third..to - 1) > 0
    }

    /// The level lines that cross every column.
    pub fn rules(&self, walls: &[Stripe], extent: &Range<i32>) -> Vec<Stripe> {
        let (left, right) = (walls[0].start, walls[walls.len() - 1].end);
        let is_rule = |&y: &i32| {
            walls
                .array_windows()
                .all(|[one, next]| self.is_ruled(one.end, next.start, y))
                && !self.text_at(y).any(|word| {
                    word.x < right
                        && left < word.right()
                        && word.width > word.height / 2
                        && !self.is_crossing(word, walls)
                })
        };
        let reach = 3 * self.height() / 2;
        stripes(
            (extent.start - reach..extent.end + reach).filter(is_rule),
            self.height() / 2,
        )
    }

    /// Whether `word` is the sign in which two lines cross.
    fn is_crossing(&self, word: Rect, walls: &[Stripe]) -> bool {
        let is_on = |wall: &Stripe| word.x <= wall.end && wall.start <= word.right();
        let words = self.text_at(word.middle().y).filter(|other| {
            other.height.abs_diff(word.height) <= 1 && other.y.abs_diff(word.y) <= 1
        });
        walls.iter().any(is_on)
            && words
                .filter(|other| {
                    walls[0].start < other.x && other.right() < walls[walls.len() - 1].end
                })
                .all(|other| {
                    walls
                        .iter()
                        .any(|wall| other.x <= wall.end && wall.start <= other.right())
                })
    }

    /// Adds the outer columns of a board whose rules run on past its first and last wall. `None`
    /// if they do so on one side only, as on a board that is cut off.
    pub fn add_open_columns(&self, walls: &mut Vec<Stripe>, rules: &[Stripe]) -> Option<()> {
        let x = axis_of(walls);
        let cell = |column: i32| x.at(column, 0.0) as i32..x.at(column, 1.0) as i32;
        let runs_over = |columns: Range<i32>| {
            let ruled = rules.iter().filter(|&rule| {
                rule.clone()
                    .any(|y| self.is_ruled(columns.start, columns.end, y))
            });
            2 * ruled.count() > rules.len()
        };
        let (first, last) = (cell(-1), cell(x.cells));
        let stub = (2.0 * self.font.width) as i32;
        if runs_over(first.clone())
            && runs_over(last.clone())
            && !runs_over(cell(-2))
            && !runs_over(cell(x.cells + 1))
        {
            walls.insert(0, first.start..first.start);
            walls.push(last.end..last.end);
            return Some(());
        }
        // A title's rule may be longer than the board, but not all of them.
        let stubs = [
            first.end - stub..first.end - stub / 3,
            last.start + stub / 3..last.start + stub,
        ];
        let runs_on = |columns: &Range<i32>| {
            let is_inked = |rule: &Stripe| {
                rule.clone()
                    .any(|y| columns.clone().any(|x| self.is_ink(x, y)))
            };
            rules.iter().all(is_inked)
        };
        (rules.len() < 2 || !stubs.iter().any(runs_on)).then_some(())
    }

    /// The even series of `lines` around the seed, with the outer rows of a board that has no outer lines.
    pub fn ruled_rows(&self, lines: &[Stripe], extent: &Range<i32>) -> Option<Vec<Stripe>> {
        let after = lines.partition_point(|rule| rule.start < self.seed.y);
        let mut rules = match lines {
            [only] => vec![only.clone()],
            _ => {
                // The top or bottom of a row of coloured tiles may lie between two rules.
                let next = after.clamp(1, lines.len() - 1);
                let pairs = [
                    [next - 1, next],
                    [next - 1, next + 1],
                    [next.wrapping_sub(2), next],
                ];
                let pairs = pairs
                    .into_iter()
                    .filter(|pair| pair.iter().all(|&line| line < lines.len()));
                let series =
                    pairs.map(|pair| even_series(lines, pair, 1.5 + 0.25 * self.font.height));
                series.rev().max_by_key(Vec::len)?
            }
        };
        let ends = [
            rules[0].start - extent.start,
            extent.end - rules[rules.len() - 1].end,
        ];
        let length = if rules.len() > 1 {
            axis_of(&rules).cell()
        } else {
            ends[0].max(ends[1]) as f32
        };
        // A heading or a score may have a box of its own, and so a line more.
        let overhang = |end: i32| end as f32 / length;
        let has_box = [rules[0] != lines[0], rules.last() != lines.last()];
        if ends
            .iter()
            .all(|&end| (0.45..1.15).contains(&overhang(end)))
            && has_box == [false; 2]
        {
            let (top, bottom) = (extent.start - 1, extent.end + 1);
            rules.insert(0, top..top);
            rules.push(bottom..bottom);
            return Some(rules);
        }
        // Solid walls may stick out by half a line of text.
        let is_closed = |side: usize| {
            has_box[side]
                || (overhang(ends[side]) > -0.5 && (ends[side] as f32) < 1.15 * self.font.height)
        };
        // A rule past the end of the walls underlines something else.
        (rules.len() > 2 && is_closed(0) && is_closed(1))
            .then_some(rules)
            .or_else(|| {
                let inner = Vec::from_iter(
                    lines
                        .iter()
                        .filter(|rule| {
                            (extent.start - self.height()..extent.end + self.height())
                                .contains(&rule.start)
                        })
                        .cloned(),
                );
                (1..lines.len())
                    .contains(&inner.len())
                    .then(|| self.ruled_rows(&inner, extent))?
            })
    }

    /// Imagined lines between rows that have none. They fill `span`, of which the outer rules take
    /// so many `lines` of text. Blank rows show only in the number of bars.
    pub fn unruled_rows(
        &self,
        walls: &[Stripe],
        span: Range<i32>,
        lines_taken: f32,
    ) -> Option<Vec<Stripe>> {
        let length = span.len() as f32;
        let is_bar = |&y: &i32| {
            walls
                .iter()
                .filter(|&wall| wall.clone().any(|x| self.is_ink(x, y)))
                .count()
                * 2
                > walls.len()
        };
        let bars = stripes(span.clone().filter(is_bar), 0);
        let bars = bars
            .iter()
            .filter(|bar| bar.len() as f32 > 0.8 * self.font.height)
            .count();
        let are_counted =
            LEADINGS.contains(&(length / (bars as f32 + lines_taken) / self.font.height));
        let (left, right) = (walls[0].start, walls[walls.len() - 1].end);
        let words = self
            .page
            .within(span.start as f32..span.end as f32, self.font);
        let numbers =
            words.filter(|&word| self.font.is_text(word) && left < word.x && word.right() < right);
        let rows_of = |(rows, lines): (i32, i32)| {
            let leading = length / ((rows * lines) as f32 + lines_taken);
            let inset = lines_taken * leading / 2.0;
            let y = Axis::within(span.start as f32 + inset, length - 2.0 * inset, 0.0, rows);
            let is_centred = |word: Rect| {
                let row = ((middle(word) - y.start) / y.pitch) as i32;
                (middle(word) - y.at(row, 0.5)).abs() < 0.22 * leading
            };
            let fits = LEADINGS.contains(&(leading / self.font.height))
                && (!are_counted || (rows * lines) as usize == bars);
            (fits && numbers.clone().all(is_centred)).then_some(y)
        };
        // A table with more rows must not pass for one with fewer.
        let ways = (2..=2 * MOST_CELLS).flat_map(|rows| [(rows, 1), (rows, 3)]);
        let mut fitting: Vec<_> = ways.filter_map(rows_of).collect();
        // Numbers in every third line are rows of three lines.
        let is_tall = |y: &Axis| fitting.iter().any(|other| other.cells == 3 * y.cells);
        if let Some(&tall) = fitting.iter().find(|y| {
            is_tall(y) && (y.cells > 2 || (walls.len() != 7 && numbers.clone().count() > 2))
        }) {
            fitting.retain(|y| y.cells != 3 * tall.cells);
        }
        if fitting.len() > 1 {
            fitting.retain(|y| y.cells as usize == walls.len() - 1);
        }
        let y = fitting.pop().filter(|_| fitting.is_empty())?;
        Some(Vec::from_iter(
            (0..=y.cells).map(|row| y.line(row) as i32).map(|at| at..at),
        ))
    }
}

fn centre(line: &Stripe) -> f32 {
    (line.start + line.end) as f32 / 2.0
}

/// A `pair` of the lines, and those that follow on both sides at the same
/// distance, give or take `slack`.
fn even_series(lines: &[Stripe], pair: [usize; 2], slack: f32) -> Vec<Stripe> {
    let mut series = Vec::from(pair.map(|line| lines[line].clone()));
    for way in [1.0, -1.0] {
        loop {
            let pitch = axis_of(&series).pitch.abs();
            let wanted = centre(&series[series.len() - 1]) + way * pitch;
            let slack = slack.min(pitch / 4.0);
            let Some(next) = lines
                .iter()
                .find(|line| (centre(line) - wanted).abs() <= slack)
            else {
                break;
            };
            series.push(next.clone());
        }
        series.reverse();
    }
    series
}

/// The cells between two or more evenly spaced lines.
pub(super) fn axis_of(lines: &[Stripe]) -> Axis {
    let cells = lines.len() as i32 - 1;
    let pitch = (centre(&lines[lines.len() - 1]) - centre(&lines[0])) / cells as f32;
    let gap = lines[1].len() as f32;
    Axis {
        start: centre(&lines[0]) + gap / 2.0,
        pitch,
        gap,
        cells,
    }
}
