//! Reads text games in a terminal, whose cells are not patches of colour.

mod columns;
mod listed;
mod punctuation;
mod ruled;
mod words;

use pilot2048_core::{Frame, Rect};

use crate::{
    edges::Edges,
    glyphs::GlyphCache,
    grid::Grid,
    reasons::{Estimate, Reason},
};

/// Bounds the time on a screen full of tables.
const MOST_READS: usize = 12;
/// Bounds the time on a screen full of text. The lowest words come first.
const MOST_SEEDS: usize = 4000;
/// In the digits' heights, the farthest that a cell or a line lies from any number.
const REACH: [i32; 2] = [55, 34];
/// Six digits are no wider, in their heights.
const WIDEST_NUMBER: u32 = 6;
/// The step in colour of a spreadsheet's grid.
const FAINTEST_LINE: u8 = 10;
/// With more, it may be any table.
const MOST_IN_DOUBT: usize = 2;

/// What stands in a cell.
#[derive(Clone, Copy)]
enum Entry {
    Blank,
    Word(Rect),
    Unclear,
}

impl Entry {
    fn is_like(self, other: Self) -> bool {
        let is_near = |one: u32, other: u32| one.abs_diff(other) <= 2 + one / 6;
        match (self, other) {
            (Self::Word(one), Self::Word(other)) => {
                is_near(one.width, other.width) && is_near(one.height, other.height)
            }
            (Self::Blank, Self::Blank) => true,
            _ => false,
        }
    }
}

/// Sixteen cells that are laid out as a board is.
struct Layout {
    grid: Grid,
    entries: [Entry; 16],
}

/// The lowest board in `area`, since many games print each position under the last.
pub(crate) fn search(frame: &Frame, area: Rect, cache: &mut GlyphCache) -> Option<Estimate> {
    let edges = Edges::of(frame, area.intersection(frame.bounds())?, 1)?;
    let words::Page { words, brackets } = words::find(&edges);
    let may_be_number = |word: &&Rect| {
        words::DIGIT_HEIGHTS.contains(&word.height) && word.width <= WIDEST_NUMBER * word.height
    };
    let mut tried = Vec::new();
    for &seed in words.iter().rev().filter(may_be_number).take(MOST_SEEDS) {
        // An earlier seed may have been a dot or a plus sign, whose height misleads.
        let is_tried = |&(rect, height): &(Rect, u32)| {
            rect.contains(seed.middle()) && height.abs_diff(seed.height) <= height / 12
        };
        if tried.iter().any(is_tried) {
            continue;
        }
        let [across, down] = REACH.map(|reach| reach * seed.height as i32);
        let [first, last] =
            [-down, down].map(|down| words.partition_point(|word| word.y < seed.y + down));
        let is_near = |word: &&Rect| {
            (word.x - seed.x).abs() < across && !words::is_speck(**word, seed.height)
        };
        let near: Vec<_> = words[first..last].iter().filter(is_near).copied().collect();
        let Some(layout) = columns::around(frame, seed, &near)
            .or_else(|| ruled::around(seed, &near, &edges))
            .or_else(|| listed::around(seed, &near, &brackets))
        else {
            continue;
        };
        if !layout.is_in_spreadsheet(&edges)
            && let Some(estimate) = layout.read(frame, seed.height, cache)
        {
            // It is an old position if the last one was printed below it, but cannot be read.
            let board = estimate.view.rect;
            let is_later = |&(other, _): &(Rect, u32)| {
                other.y > board.point_at(0.5, 0.9).y
                    && other.x.abs_diff(board.x) <= board.width / 4
                    && other.height.abs_diff(board.height) <= seed.height
            };
            return (!tried.iter().any(is_later)).then_some(estimate);
        }
        tried.push((layout.grid.rect(), seed.height));
        if tried.len() == MOST_READS {
            break;
        }
    }
    None
}

impl Layout {
    /// Whether the lines between its columns, however faint, run on above or below it.
    fn is_in_spreadsheet(&self, edges: &Edges) -> bool {
        let (Grid { y, .. }, board) = (self.grid, self.grid.rect());
        [(-2, 0), (3, 5)].into_iter().any(|(from, to)| {
            let rows = y.at(from, 0.5) as i32..y.at(to, 0.5) as i32;
            let is_line = |&x: &i32| {
                let breaks = rows
                    .clone()
                    .filter(|&y| edges.step_at(x, y) < FAINTEST_LINE);
                breaks.count() <= rows.len() / 8
            };
            let columns = (board.x..board.right()).filter(is_line);
            ruled::lines(columns, board.width as i32 / 8).len() >= 3
        })
    }

    /// `None` unless it holds tiles, and little that cannot be read.
    fn read(&self, frame: &Frame, digit_height: u32, cache: &mut GlyphCache) -> Option<Estimate> {
        let mut exponents = [None; 16];
        for (exponent, entry) in exponents.iter_mut().zip(self.entries) {
            *exponent = match entry {
                Entry::Blank => Some(0),
                Entry::Word(word) if words::is_placeholder(word, digit_height) => {
                    words::stands_alone(frame, word, digit_height).then_some(0)
                }
                Entry::Word(word) if word.height.abs_diff(digit_height) <= 1 + digit_height / 3 => {
                    words::read(frame, word, cache)
                }
                Entry::Word(_) | Entry::Unclear => None,
            };
        }
        // A game has one way to show an empty cell, so an odd one is the rest of a faint number.
        let empties = || {
            (0..16)
                .filter(|&cell| exponents[cell] == Some(0))
                .map(|cell| self.entries[cell])
        };
        if !empties().all(|one| empties().all(|other| one.is_like(other))) {
            return None;
        }
        let mut tiles: Vec<_> = exponents.into_iter().flatten().collect();
        let in_doubt = 16 - tiles.len();
        tiles.retain(|&exponent| exponent > 0);
        let is_opening = matches!(tiles[..], [1 | 2]) && in_doubt == 0;
        (is_opening || (tiles.len() >= 2 + in_doubt && in_doubt <= MOST_IN_DOUBT)).then(|| {
            let rect = self.grid.rect();
            Estimate::of_cells(
                rect,
                &self.grid,
                pilot2048_core::Size::STANDARD,
                |cell| {
                    exponents[cell].map_or(
                        pilot2048_core::Candidates::ANY,
                        pilot2048_core::Candidates::exactly,
                    )
                },
                Reason::Illegible,
            )
        })
    }
}
