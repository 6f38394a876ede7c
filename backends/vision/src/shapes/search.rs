//! Finds the board of any game by its geometry, and decides whether it is one.

use pilot2048_core::{Candidates, Frame, Rect};

use super::{
    extent,
    lattice::{self, Lattice, Proposal},
    lone_tile, patches,
};
use crate::{
    glyphs::{Content, GlyphCache, allow_right_alignment, count, reconcile},
    grid::{Grid, outline, size},
    reasons::{Estimate, Reason},
};

/// The grids that one look at a frame may read, which bounds the time on a screen full of grids.
const READS_PER_SCALE: usize = 8;
/// A look that finds more sees a pattern, on which it would spend seconds.
const MOST_PATCHES: usize = 6000;
/// A lattice with no more patches may be one tile, and boxes that line up with it by chance.
const FEW_PATCHES: usize = 3;
/// The patches that one look may read to see if they are lone tiles, which bounds the time on icons.
const MOST_LONE_PATCHES: usize = 24;

/// Why a frame shows no board.
#[derive(Clone, Copy)]
pub(crate) struct Refusal {
    pub reason: Reason,
    /// The grid that the reason is about.
    pub grid: Option<Grid>,
}

pub(crate) struct Search<'a> {
    frame: &'a Frame,
    cache: &'a mut GlyphCache,
    /// Where the last reading had the board.
    hint: Option<Rect>,
    refusal: Refusal,
    /// Smaller boards are passed over.
    min_height: u32,
    /// The view with the fewest cells in doubt so far.
    best: Option<Estimate>,
    /// Grids that were refused for good, so that no part of them passes for a board.
    ruled_out: Vec<Rect>,
    reads_left: usize,
    /// Whether a look found too many patches, as any finer one would.
    sees_pattern: bool,
}

impl<'a> Search<'a> {
    pub fn new(frame: &'a Frame, cache: &'a mut GlyphCache) -> Self {
        Self {
            frame,
            cache,
            hint: None,
            refusal: Refusal {
                reason: Reason::NoGrid,
                grid: None,
            },
            min_height: 0,
            best: None,
            ruled_out: Vec::new(),
            reads_left: 0,
            sees_pattern: false,
        }
    }

    /// The board at or close to `hint`.
    pub fn near(mut self, hint: Rect) -> Option<Estimate> {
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
            let is_moving = self.best.as_ref().and_then(Estimate::doubt) == Some(Reason::Moving);
            if self.is_done() || (is_moving && attempt >= 2) {
                break;
            }
            self.look(area, scale);
        }
        self.best
    }

    /// Looks from coarse to fine, which finds large boards first and cheaply.
    pub fn everywhere(mut self, min_height: u32) -> Result<Estimate, Refusal> {
        self.min_height = min_height;
        let area = self.frame.bounds();
        let coarsest = (area.width.min(area.height) / 130).max(1).ilog2();
        let finest = (min_height / 130).max(1).ilog2();
        // Last, a look so coarse that it closes the breaks in a text game's dashed lines.
        for level in (finest..=coarsest).rev().chain([coarsest + 1]) {
            if !self.is_done() && !self.sees_pattern && min_height <= area.width.min(area.height) {
                self.look(area, 1 << level);
            }
        }
        self.best.ok_or(self.refusal)
    }

    fn is_done(&self) -> bool {
        self.best.as_ref().is_some_and(Estimate::is_whole)
    }

    fn look(&mut self, area: Rect, scale: usize) {
        self.reads_left = READS_PER_SCALE;
        let (mut tried, mut lone_patches) = (Vec::<Rect>::new(), Vec::new());
        let mut largest_part: Option<Proposal> = None;
        let patches = patches::find(self.frame, area, scale);
        if patches.len() > MOST_PATCHES {
            self.sees_pattern = true;
            return;
        }
        for lattice in lattice::find(&patches, scale as f32) {
            let framed = self.around_lone_tile(&lattice, scale, &mut lone_patches);
            for proposal in framed.into_iter().chain(lattice.proposals()) {
                let rect = proposal.grid.rect();
                let is_ruled_out =
                    (self.ruled_out.iter()).any(|other| other.contains(rect.middle()));
                let is_tried =
                    (tried.iter()).any(|&other| is_close(other, rect, 1 + rect.height / 200));
                if is_ruled_out || rect.height < self.min_height || is_tried {
                    continue;
                }
                if self.reads_left == 0 || self.is_done() {
                    return;
                }
                match self.judge(&proposal, scale) {
                    Ok(view) => self.keep(view),
                    Err(Reason::NoGrid) => {
                        largest_part.get_or_insert(proposal);
                        continue;
                    }
                    // The board is still there, so the caller need not search the whole screen.
                    Err(reason @ (Reason::Covered | Reason::Foreign))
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

    /// The board around the lattice's first patch, if that is a new game's tile and not among the `tried`.
    fn around_lone_tile(
        &mut self,
        lattice: &Lattice,
        scale: usize,
        tried: &mut Vec<Rect>,
    ) -> Option<Proposal> {
        let patch = lattice.grid.cell(0);
        let is_worth_reading = lattice.places.len() <= FEW_PATCHES
            && !self.is_done()
            // A coarser look measures the tile too roughly.
            && patch.height >= 16 * scale as u32
            // A search for a large board has another reading already, and should stay cheap.
            && self.min_height == 0
            && tried.len() < MOST_LONE_PATCHES
            && !tried.iter().any(|&other| is_close(other, patch, 1));
        is_worth_reading.then(|| tried.push(patch))?;
        let content = self.cache.read(self.frame, [patch]).pop()?;
        is_new_tile(&content).then(|| lone_tile::proposal(self.frame, &lattice.grid))?
    }

    fn note(&mut self, reason: Reason, grid: Grid) {
        if reason > self.refusal.reason {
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
                self.best = Some(unknown(hint, &part.grid, Reason::Moving));
            }
            None if self.refusal.reason == Reason::NoGrid => {
                let contents = self.cache.read(self.frame, cells);
                if count(&contents, Content::is_tile) > 0
                    && count(&contents, Content::is_foreign) <= 2
                {
                    let reason = size::of_smaller(self.frame, &part.grid);
                    self.note(reason.unwrap_or(Reason::Incomplete), part.grid);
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
    fn keep(&mut self, mut estimate: Estimate) {
        let view = &mut estimate.view;

        if let Some(Estimate { view: best, .. }) = &mut self.best {
            if is_close(best.rect, view.rect, view.rect.height / 10) {
                for (old, new) in best.cells.iter_mut().zip(&mut view.cells) {
                    let both = old.candidates.known().zip(new.candidates.known());
                    if both.is_some_and(|(old, new)| old != new) {
                        (old.candidates, new.candidates) = (Candidates::ANY, Candidates::ANY);
                    }
                }
            }
            if best.known_cells() >= view.known_cells() {
                return;
            }
        }
        self.best = Some(estimate);
    }

    fn judge(&mut self, proposal: &Proposal, scale: usize) -> Result<Estimate, Reason> {
        let (frame, grid) = (self.frame, &proposal.grid);
        let sight = frame
            .bounds()
            .grown(scale as u32 + (0.05 * grid.y.pitch) as u32);
        let is_cut_off = |cell: Rect| cell.intersection(sight) != Some(cell);
        if is_cut_off(grid.cell(0)) || is_cut_off(grid.cell(15)) {
            return Err(Reason::NoGrid);
        }
        let is_outlined = (0..16).all(|cell| {
            proposal.has_patch(cell)
                || outline::is_outlined(frame, grid, [cell as i32 % 4, cell as i32 / 4])
        });
        let is_gapless = grid.y.gap < 0.04 * grid.y.pitch + scale as f32 / 2.0;
        let is_bounded = is_outlined || outline::is_framed(frame, grid);
        if !(is_bounded || (is_gapless && extent::is_dotted(frame, proposal))) {
            return Err(Reason::NoGrid);
        }

        self.reads_left -= 1;
        let mut contents = self.cache.read(frame, grid.cells());
        allow_right_alignment(grid, &mut contents);
        reconcile(&mut contents);
        let is_at_hint = self.is_at_hint(grid, 1 + scale);
        let rect = self.hint.filter(|_| is_at_hint).unwrap_or(grid.rect());
        let count = |test| count(&contents, test);
        let (tiles, foreign) = (count(Content::is_tile), count(Content::is_foreign));
        let in_doubt = count(|content| content.exponent().is_none());
        // Some games open with one tile. It alone would not tell a board from any other grid.
        let is_opening = (tiles, in_doubt) == (1, 0) && contents.iter().any(is_new_tile);
        let has_tiles = tiles >= 2 || is_opening;
        if is_at_hint && (count(Content::is_in_motion) > 0 || !has_tiles) {
            return Ok(unknown(rect, grid, Reason::Moving));
        }
        if tiles == 0 || (!is_bounded && count(Content::is_marked) < 15) {
            return Err(Reason::NoGrid);
        }
        // A pointer hides one number. More is allowed only where a board has been.
        let most_foreign = if self.hint.is_some() { 3 } else { 1 };
        if !has_tiles || foreign > most_foreign || 3 * foreign > tiles {
            return Err(Reason::Foreign);
        }
        if extent::continues(
            frame, proposal, &contents, is_at_hint, is_bounded, self.cache,
        ) {
            // With cells in doubt it may be the game's own heading and three of its rows.
            if in_doubt == 0 {
                self.ruled_out.push(grid.rect().grown(grid.y.pitch as u32));
            }
            return Err(size::of_larger(frame, grid));
        }
        if !is_outlined && !is_gapless && !extent::empties_are_genuine(frame, grid, &contents) {
            return Err(Reason::Covered);
        }
        if outline::has_writing_in_gaps(frame, grid) {
            self.ruled_out.push(grid.rect());
            return Err(Reason::Message);
        }
        // A cell that is neither whole nor legible may be no cell at all.
        let is_missing =
            |&cell: &usize| !proposal.has_patch(cell) && contents[cell].exponent().is_none();
        if in_doubt > 4 || (0..16).filter(is_missing).count() > 1 {
            return Err(Reason::Covered);
        }
        // A sliding tile may pass exactly over a cell, so no cell can be trusted.
        if count(Content::is_in_motion) > 0 {
            return Err(Reason::Moving);
        }
        // What hides one cell may lie blank over the next.
        let hides_more = in_doubt > 0 && proposal.patch_count() > 8;
        let exponent = |cell: usize| {
            let may_be_hidden =
                hides_more && contents[cell].is_empty() && !proposal.has_patch(cell);
            contents[cell].exponent().filter(|_| !may_be_hidden)
        };
        Ok(Estimate::of_exponents(
            rect,
            grid.cells(),
            exponent,
            Reason::Illegible,
        ))
    }
}

fn is_new_tile(content: &Content) -> bool {
    matches!(content.certain_exponent(), Some(1 | 2))
}

pub(crate) fn is_close(one: Rect, other: Rect, slack: u32) -> bool {
    let edges = |rect: Rect| [rect.x, rect.y, rect.right(), rect.bottom()];
    edges(one)
        .iter()
        .zip(edges(other))
        .all(|(a, b)| a.abs_diff(b) <= slack)
}

fn unknown(rect: Rect, grid: &Grid, reason: Reason) -> Estimate {
    Estimate::of_exponents(rect, grid.cells(), |_| None, reason)
}
