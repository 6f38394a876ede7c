//! Finds the board of any game by its geometry, and decides whether it is one.

use std::array;

use pilot2048_core::{BoardView, Candidates, Cell, Frame, Rect};

use super::{
    cells::{Content, Memory, allow_right_alignment, reconcile},
    extent,
    lattice::{self, Proposal},
    outline, patches,
};
use crate::{
    grid::Grid,
    reasons::{COVERED, MOVING, TOO_LARGE},
};

const NOT_FOUND: &str = "no 4x4 grid of equal cells with 2048's numbers is in sight; \
    bring the whole board into view, at least 140 pixels wide";
const INCOMPLETE: &str = "a grid of tiles is in sight, but not 4x4 whole cells: it is covered, \
    cut off or of another size; bring a whole 4x4 board into view";
const FOREIGN: &str = "a 4x4 grid is in sight, but it holds other things than 2048's numbers; \
    close any dialog over the board";
const MESSAGE: &str = "a message or dialog lies over the board; close it";
pub(super) const ILLEGIBLE: &str = "some cells cannot be read with certainty; move the pointer \
    and any dialog off the board, or enlarge it";

/// From the least telling reason to the most.
const REASONS: [&str; 7] = [
    NOT_FOUND, FOREIGN, INCOMPLETE, COVERED, MOVING, MESSAGE, TOO_LARGE,
];

/// The grids that one look at a frame may read, which bounds the time on a screen full of grids.
const READS_PER_SCALE: usize = 8;

/// Why a frame shows no board.
#[derive(Clone, Copy)]
pub(super) struct Refusal {
    pub reason: &'static str,
    /// The grid that the reason is about.
    pub grid: Option<Grid>,
}

pub(super) struct Search<'a> {
    frame: &'a Frame,
    memory: &'a mut Memory,
    /// Where the last reading had the board.
    hint: Option<Rect>,
    refusal: Refusal,
    /// Smaller boards are passed over.
    min_height: u32,
    /// The view with the fewest cells in doubt so far.
    best: Option<BoardView>,
    /// Grids that were refused for good, so that no part of them passes for a board.
    ruled_out: Vec<Rect>,
    reads_left: usize,
}

impl<'a> Search<'a> {
    pub fn new(frame: &'a Frame, memory: &'a mut Memory) -> Self {
        Self {
            frame,
            memory,
            hint: None,
            refusal: Refusal {
                reason: NOT_FOUND,
                grid: None,
            },
            min_height: 0,
            best: None,
            ruled_out: Vec::new(),
            reads_left: 0,
        }
    }

    /// The board at or close to `hint`.
    pub fn near(mut self, hint: Rect) -> Option<BoardView> {
        let area = hint
            .grown(hint.height / 12)
            .intersection(self.frame.bounds())?;
        let coarse = (area.height.min(area.width) as usize / 110).max(1);
        self.hint = Some(hint);
        let mut scales = vec![
            coarse,
            coarse.div_ceil(3),
            (2 * coarse).div_ceil(3),
            coarse.div_ceil(5),
            3 * coarse / 2 + 1,
        ];
        scales.dedup();
        for (attempt, scale) in scales.into_iter().enumerate() {
            // Moving tiles are common, and no further look would help with them.
            let is_moving = self
                .best
                .as_ref()
                .is_some_and(|view| view.doubt.as_deref() == Some(MOVING));
            if self.is_done() || (is_moving && attempt >= 2) {
                break;
            }
            self.look(area, scale);
        }
        self.best
    }

    /// Looks from coarse to fine, which finds large boards first and cheaply.
    pub fn everywhere(mut self, min_height: u32) -> Result<BoardView, Refusal> {
        self.min_height = min_height;
        let area = self.frame.bounds();
        let coarsest = (area.width.min(area.height) / 130).max(1).ilog2();
        let finest = (min_height / 130).max(1).ilog2();
        // Last, a look so coarse that it closes the breaks in a text game's dashed lines.
        for level in (finest..=coarsest).rev().chain([coarsest + 1]) {
            if !self.is_done() && min_height <= area.width.min(area.height) {
                self.look(area, 1 << level);
            }
        }
        self.best.ok_or(self.refusal)
    }

    fn is_done(&self) -> bool {
        self.best
            .as_ref()
            .is_some_and(|view| view.board().is_some())
    }

    fn look(&mut self, area: Rect, scale: usize) {
        self.reads_left = READS_PER_SCALE;
        let mut tried = Vec::<Rect>::new();
        let mut largest_part: Option<Proposal> = None;
        for lattice in lattice::find(&patches::find(self.frame, area, scale), scale as f32) {
            for proposal in lattice.proposals() {
                let rect = proposal.grid.rect();
                let is_ruled_out = self
                    .ruled_out
                    .iter()
                    .any(|other| other.contains(rect.point_at(0.5, 0.5)));
                if is_ruled_out
                    || rect.height < self.min_height
                    || tried
                        .iter()
                        .any(|&other| is_close(other, rect, 1 + rect.height / 200))
                {
                    continue;
                }
                if self.reads_left == 0 || self.is_done() {
                    return;
                }
                match self.judge(&proposal, scale) {
                    Ok(view) => self.keep(view),
                    Err(NOT_FOUND) => {
                        largest_part.get_or_insert(proposal);
                        continue;
                    }
                    // The board is still there, so the caller need not search the whole screen.
                    Err(reason @ (COVERED | FOREIGN))
                        if self.is_at_hint(&proposal.grid, 1 + scale) =>
                    {
                        self.keep(unknown(self.hint.unwrap_or(rect), &proposal.grid, reason))
                    }
                    Err(reason) => self.note(reason, proposal.grid),
                }
                tried.push(rect);
            }
        }
        if let Some(part) =
            largest_part.filter(|part| part.patch_count() >= 5 && self.best.is_none())
        {
            self.explain(&part, scale);
        }
    }

    fn note(&mut self, reason: &'static str, grid: Grid) {
        let rank = |reason| REASONS.iter().position(|&known| known == reason);
        if rank(reason) > rank(self.refusal.reason) {
            self.refusal = Refusal {
                reason,
                grid: Some(grid),
            };
        }
    }

    /// Makes what can be made of tiles that form no whole grid.
    fn explain(&mut self, part: &Proposal, scale: usize) {
        let cells = (0..16)
            .filter(|&cell| part.has_patch(cell))
            .map(|cell| part.grid.cell(cell));
        match self.hint {
            Some(hint) if self.is_at_hint(&part.grid, 2 * scale) && part.patch_count() >= 11 => {
                self.best = Some(unknown(hint, &part.grid, MOVING));
            }
            None if self.refusal.reason == NOT_FOUND => {
                let contents = self.memory.read(self.frame, cells);
                if contents.iter().any(Content::is_tile)
                    && contents
                        .iter()
                        .filter(|content| content.is_foreign())
                        .count()
                        <= 2
                {
                    self.note(INCOMPLETE, part.grid);
                }
            }
            _ => {}
        }
    }

    fn is_at_hint(&self, grid: &Grid, slack: usize) -> bool {
        self.hint
            .is_some_and(|hint| is_close(hint, grid.rect(), slack as u32))
    }

    /// Keeps the better view, and doubts the cells on which two views of one board differ.
    fn keep(&mut self, mut view: BoardView) {
        let known = |view: &BoardView| {
            view.cells
                .iter()
                .filter(|cell| cell.candidates.known().is_some())
                .count()
        };
        if let Some(best) = &mut self.best {
            if is_close(best.rect, view.rect, view.rect.height / 10) {
                for (old, new) in best.cells.iter_mut().zip(&mut view.cells) {
                    if old
                        .candidates
                        .known()
                        .zip(new.candidates.known())
                        .is_some_and(|(old, new)| old != new)
                    {
                        (old.candidates, new.candidates) = (Candidates::ANY, Candidates::ANY);
                        view.doubt = Some(ILLEGIBLE.to_owned());
                    }
                }
            }
            if known(best) >= known(&view) {
                return;
            }
        }
        self.best = Some(view);
    }

    fn judge(&mut self, proposal: &Proposal, scale: usize) -> Result<BoardView, &'static str> {
        let (frame, grid) = (self.frame, &proposal.grid);
        let sight = frame
            .bounds()
            .grown(scale as u32 + (0.05 * grid.y.pitch) as u32);
        if [0, 15]
            .iter()
            .any(|&cell| grid.cell(cell).intersection(sight) != Some(grid.cell(cell)))
        {
            return Err(NOT_FOUND);
        }
        let is_outlined = (0..16).all(|cell| {
            proposal.has_patch(cell)
                || outline::is_outlined(frame, grid, [cell as i32 % 4, cell as i32 / 4])
        });
        let is_gapless = grid.y.gap < 0.04 * grid.y.pitch + scale as f32 / 2.0;
        let is_bounded = is_outlined || outline::is_framed(frame, grid);
        if !(is_bounded || (is_gapless && extent::is_dotted(frame, proposal))) {
            return Err(NOT_FOUND);
        }

        self.reads_left -= 1;
        let mut contents = self.memory.read(frame, (0..16).map(|cell| grid.cell(cell)));
        if grid.x.pitch > 1.3 * grid.y.pitch {
            allow_right_alignment(&mut contents);
        }
        reconcile(&mut contents);
        let is_at_hint = self.is_at_hint(grid, 1 + scale);
        let rect = self.hint.filter(|_| is_at_hint).unwrap_or(grid.rect());
        let count =
            |test: fn(&Content) -> bool| contents.iter().filter(|content| test(content)).count();
        let (tiles, foreign) = (count(Content::is_tile), count(Content::is_foreign));
        let in_doubt = count(|content| content.exponent().is_none());
        if is_at_hint && (count(Content::is_in_motion) > 0 || tiles < 2) {
            return Ok(unknown(rect, grid, MOVING));
        }
        if tiles == 0 || (!is_bounded && count(Content::is_marked) < 15) {
            return Err(NOT_FOUND);
        }
        if tiles < 2 || foreign > 3 || 3 * foreign > tiles {
            return Err(FOREIGN);
        }
        if extent::continues(frame, proposal, &contents, is_at_hint, self.memory) {
            // With cells in doubt it may be the game's own heading and three of its rows.
            if in_doubt == 0 {
                self.ruled_out.push(grid.rect().grown(grid.y.pitch as u32));
            }
            return Err(TOO_LARGE);
        }
        if !is_outlined && !is_gapless && !extent::empties_are_genuine(frame, grid, &contents) {
            return Err(COVERED);
        }
        if outline::has_writing_in_gaps(frame, grid) {
            self.ruled_out.push(grid.rect());
            return Err(MESSAGE);
        }
        // A cell that is neither whole nor legible may be no cell at all.
        let is_missing =
            |&cell: &usize| !proposal.has_patch(cell) && contents[cell].exponent().is_none();
        if in_doubt > 4 || (0..16).filter(is_missing).count() > 1 {
            return Err(COVERED);
        }
        // A sliding tile may pass exactly over a cell, so no cell can be trusted.
        if count(Content::is_in_motion) > 0 {
            return Err(MOVING);
        }
        Ok(view_of(rect, grid, &contents))
    }
}

fn is_close(one: Rect, other: Rect, slack: u32) -> bool {
    let edges = |rect: Rect| [rect.x, rect.y, rect.right(), rect.bottom()];
    edges(one)
        .iter()
        .zip(edges(other))
        .all(|(a, b)| a.abs_diff(b) <= slack)
}

fn unknown(rect: Rect, grid: &Grid, reason: &str) -> BoardView {
    let mut view = BoardView::new(
        rect,
        array::from_fn(|cell| Cell::new(grid.cell(cell), Candidates::ANY)),
    );
    view.doubt = Some(reason.to_owned());
    view
}

fn view_of(rect: Rect, grid: &Grid, contents: &[Content]) -> BoardView {
    let mut view = unknown(rect, grid, ILLEGIBLE);
    for (cell, content) in view.cells.iter_mut().zip(contents) {
        cell.candidates = content
            .exponent()
            .map_or(Candidates::ANY, Candidates::exactly);
    }
    view.doubt = view.doubt.take().filter(|_| view.board().is_none());
    view
}
