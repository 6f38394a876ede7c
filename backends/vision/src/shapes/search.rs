//! Finds the board of any game by its geometry: which grids to try, and in what order.

use pilot2048_core::{BoardView, Candidates, Cell, Frame, Rect, Size};

use super::{
    extent, framed,
    judge::{Judge, unknown},
    lattice::{self, Lattice},
    patches::{self, Patch},
    proposal::{self, Proposal},
};
use crate::{
    glyphs::{Content, GlyphCache, count},
    grid::{FEW_CELLS, Grid, MOST_CELLS, is_close, pixel, surround},
    reasons::{Estimate, Reason},
};

/// The grids that one look at a frame may read, which bounds the time on a screen full of grids.
const READS_PER_SCALE: usize = 10;
/// The halves of glossy tiles use those up, so the whole tiles get some more.
const READS_FOR_GLOSS: usize = 3;
/// A look that finds more sees a pattern, on which it would spend seconds.
const MOST_PATCHES: usize = 6000;
/// The patches that one look may read to see if they are tiles in a frame, which bounds the time on icons.
const MOST_FRAMED_PATCHES: usize = 24;

/// Why a frame shows no board.
#[derive(Clone, Copy)]
pub(crate) struct Refusal {
    pub reason: Reason,
    /// The grid that the reason is about.
    pub grid: Option<Grid>,
}

impl Refusal {
    /// Whether `other` is no more than the cells that were seen to go on. Text has oblong cells, and
    /// its reader knows better where the same ones end.
    pub fn rules_out(&self, other: &BoardView) -> bool {
        self.reason == Reason::Partial
            && self.grid.is_some_and(|grid| {
                grid.rect().intersection(other.rect).is_some()
                    && other.cells.len() < grid.count() + usize::from(grid.has_square_cells())
            })
    }
}

pub(crate) struct Search<'a> {
    frame: &'a Frame,
    judge: Judge<'a>,
    refusal: Refusal,
    /// Smaller boards are passed over.
    min_height: u32,
    /// A board that has been read already, whose cells need not be tried.
    known: Option<Rect>,
    /// The view with the fewest cells in doubt so far.
    best: Option<Estimate>,
    /// The grids that this look has judged, and the patches around which it has sought a frame.
    tried: Vec<Grid>,
    framed: Vec<Rect>,
    /// The first grid of this look that had too few cells in sight.
    part: Option<Proposal>,
    /// Whether two views have differed on a cell.
    is_disputed: bool,
    /// Whether a look found too many patches, as any finer one would.
    sees_pattern: bool,
}

impl<'a> Search<'a> {
    pub fn new(frame: &'a Frame, cache: &'a mut GlyphCache) -> Self {
        Self {
            frame,
            judge: Judge::new(frame, cache),
            refusal: Refusal {
                reason: Reason::NoGrid,
                grid: None,
            },
            min_height: 0,
            known: None,
            best: None,
            tried: Vec::new(),
            framed: Vec::new(),
            part: None,
            is_disputed: false,
            sees_pattern: false,
        }
    }

    /// The board at or close to `hint`.
    pub fn near(mut self, hint: Rect) -> Result<Estimate, Refusal> {
        let area = hint
            .grown(hint.height / 12)
            .intersection(self.frame.bounds())
            .ok_or(self.refusal)?;
        let coarse = (area.height.min(area.width) as usize / 110).max(1);
        self.judge.hint = Some(hint);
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
        // Anything else is part of a board that has moved, or no board at all.
        (self.best)
            .filter(|best| is_close(best.view.rect, hint, hint.width.max(hint.height) / 4))
            .ok_or(self.refusal)
    }

    /// A whole board that is half as high again as the `known` one.
    pub fn larger_than(mut self, known: Rect) -> Option<Estimate> {
        self.known = Some(known);
        self.everywhere(known.height * 3 / 2)
            .ok()
            .filter(Estimate::is_whole)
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

    /// A board with few cells does not end the search for a larger one.
    fn is_done(&self) -> bool {
        self.best.as_ref().is_some_and(|best| {
            // Cells that touch may also be two of a board's cells each.
            let has_gaps = best.view.cells[0].rect.right() + 1 < best.view.cells[1].rect.x;
            best.is_whole()
                && (best.view.cells.len() >= FEW_CELLS || (self.judge.hint.is_some() && has_gaps))
        })
    }

    fn look(&mut self, area: Rect, scale: usize) {
        self.judge.reads_left = READS_PER_SCALE;
        (self.tried, self.framed, self.part) = Default::default();
        // The largest patches cost the most, and a search for a large board should stay cheap.
        let cells = if self.min_height == 0 { 2 } else { 4 };
        let mut patches = patches::find(self.frame, area, scale, cells);
        if let Some(known) = self.known {
            patches.retain(|patch| !known.contains(pixel(patch.middle[0], patch.middle[1])));
        }
        if patches.len() > MOST_PATCHES {
            self.sees_pattern = true;
            return;
        }
        self.try_patches(&patches, scale);
        if self.best.is_none() {
            self.judge.reads_left += READS_FOR_GLOSS;
            self.try_patches(&patches::glossy(self.frame, &patches, scale as f32), scale);
        }
        if let Some(part) = self.part.take().filter(|_| self.best.is_none()) {
            self.explain(&part, scale);
        }
    }

    fn try_patches(&mut self, patches: &[Patch], scale: usize) {
        for lattice in lattice::find(patches, scale as f32) {
            if self.judge.reads_left == 0 || self.is_done() {
                return;
            }
            if lattice.grid.y.pitch * (MOST_CELLS + 1) as f32 >= self.min_height as f32 {
                self.try_lattice(&lattice, patches, scale);
            }
        }
    }

    /// Tries the larger grids first, since some of a board's cells may pass for a smaller board.
    fn try_lattice(&mut self, lattice: &Lattice, patches: &[Patch], scale: usize) {
        let known = self.judge.hint.map(|hint| proposal::filling(lattice, hint));
        let known = known.filter(|known| self.judge.is_at_hint(&known.grid, 2 * scale));
        self.try_grids(known, scale);
        if self.is_done() {
            return;
        }
        let drawn = proposal::drawn(self.frame, lattice, scale);
        let is_bordered = || {
            !extent::is_gapless(&drawn.grid, scale) && surround::has_border(self.frame, &drawn.grid)
        };
        let is_clear = drawn.grid.count() >= Size::STANDARD.cells()
            || (drawn.grid.size().is_some() && is_bordered());
        self.try_grids(is_clear.then(|| drawn.clone()), scale);
        let is_too_large = drawn.grid.x.cells.max(drawn.grid.y.cells) > MOST_CELLS;
        let squares = || {
            proposal::squares_in(&drawn)
                .filter(|square| !is_too_large || square.grid.x.cells == MOST_CELLS)
        };
        self.try_grids(squares().filter(|square| square.grid.x.cells > 4), scale);
        if self.is_done() {
            return;
        }
        // Parts of a larger board must not use up the reads before its frame is found.
        let is_wide = (0..2).any(|axis| {
            let indices = lattice.places.iter().map(|place| place[axis]);
            indices.clone().max() > indices.min().map(|least| least + 3)
        });
        if !is_wide {
            self.try_grids(proposal::standard(lattice), scale);
        }
        let framed = self.framed_around(lattice, patches, scale);
        self.try_grids(framed, scale);
        if is_wide {
            self.try_grids(proposal::standard(lattice), scale);
        }
        self.try_grids([drawn.clone()].into_iter().chain(squares()), scale);
        let below_scores = proposal::without_top_row(&drawn);
        if !self.is_done()
            && below_scores.grid.size().is_some()
            && surround::has_border(self.frame, &below_scores.grid)
        {
            self.try_grids([below_scores], scale);
        }
        if self.refusal.reason == Reason::Partial && is_too_large {
            self.refusal.reason = Reason::TooLarge;
        }
    }

    fn try_grids(&mut self, proposals: impl IntoIterator<Item = Proposal>, scale: usize) {
        for proposal in proposals {
            if self.judge.reads_left == 0 || self.is_done() {
                return;
            }
            let (grid, rect) = (proposal.grid, proposal.grid.rect());
            let is_tried = (self.tried.iter()).any(|other| {
                other.count() == grid.count() && is_close(other.rect(), rect, 1 + rect.height / 200)
            });
            let is_fit = patches::ASPECTS.contains(&(grid.x.pitch / grid.y.pitch))
                && !self.judge.is_ruled_out(&grid)
                && !is_tried
                && rect.height >= self.min_height;
            let Some(size) = grid.size().filter(|_| is_fit) else {
                continue;
            };
            let too_large = (self.refusal.grid).filter(|_| self.refusal.reason == Reason::TooLarge);
            match self.judge.read(&proposal, size, scale, too_large) {
                Ok(view) => self.keep(view),
                Err(Reason::NoGrid) => {
                    self.part.get_or_insert(proposal);
                    continue;
                }
                // The board is still there, so the caller need not search the whole screen.
                Err(reason @ (Reason::Covered | Reason::Foreign))
                    if self.judge.is_at_hint(&grid, 1 + scale) =>
                {
                    self.keep(unknown(
                        self.judge.hint.unwrap_or(rect),
                        &grid,
                        size,
                        reason,
                    ))
                }
                Err(reason) => {
                    if reason == Reason::Partial && extent::is_gapless(&grid, scale) {
                        self.retract(rect, size);
                    }
                    self.note(reason, grid)
                }
            }
            self.tried.push(grid);
        }
    }

    /// The boards in a frame around the lattice's first patch, if that is a tile.
    fn framed_around(
        &mut self,
        lattice: &Lattice,
        patches: &[Patch],
        scale: usize,
    ) -> Vec<Proposal> {
        let patch = lattice.grid.cell(0);
        let is_worth_reading = !self.is_done()
            // A coarser look measures the tile too roughly.
            && patch.height >= 16 * scale as u32
            // A search for a large board has another reading already, and should stay cheap.
            && self.min_height == 0
            && self.framed.len() < MOST_FRAMED_PATCHES
            && !self.framed.iter().any(|&other| is_close(other, patch, 1));
        self.framed.extend(is_worth_reading.then_some(patch));
        if !is_worth_reading || !self.judge.cache.read(self.frame, [patch])[0].is_tile() {
            return Vec::new();
        }
        let mut tile = lattice.grid;
        // A square tile may measure a step less one way, which adds up over a row.
        let longer = tile.x.cell().max(tile.y.cell());
        for axis in [&mut tile.x, &mut tile.y] {
            let lack = Some(longer - axis.cell()).filter(|&lack| lack <= scale as f32);
            axis.start -= lack.unwrap_or(0.0) / 2.0;
            (axis.pitch, axis.gap) = (axis.cell() + lack.unwrap_or(0.0), 0.0);
        }
        framed::proposals(self.frame, &tile, patches, scale as f32)
    }

    /// Drops a view of a few cells that this finer look has seen to go on.
    fn retract(&mut self, rect: Rect, size: Size) {
        self.best.take_if(|best| {
            size.cells() < FEW_CELLS
                && best.view.size == size
                && is_close(best.view.rect, rect, rect.height / 10)
        });
    }

    fn note(&mut self, reason: Reason, grid: Grid) {
        let is_larger = reason == Reason::Partial
            && self
                .refusal
                .grid
                .is_some_and(|other| grid.count() > other.count());
        if reason > self.refusal.reason || (reason == self.refusal.reason && is_larger) {
            self.refusal = Refusal {
                reason,
                grid: Some(grid),
            };
        }
    }

    /// Makes what can be made of tiles that form no whole grid.
    fn explain(&mut self, part: &Proposal, scale: usize) {
        let (grid, patches) = (&part.grid, part.patch_count());
        let cells = grid
            .places()
            .filter(|&place| part.has_patch(place))
            .map(|place| grid.cell_at(place));
        match self.judge.hint {
            // The halves of glossy tiles make grids of narrow cells.
            Some(hint)
                if grid.x.pitch > 0.6 * grid.y.pitch
                    && self.judge.is_at_hint(grid, 2 * scale)
                    && 3 * patches >= 2 * grid.count() =>
            {
                self.best = (grid.size()).map(|size| unknown(hint, grid, size, Reason::Moving));
            }
            None if self.refusal.reason == Reason::NoGrid && patches >= 5 => {
                let contents = self.judge.cache.read(self.frame, cells);
                if count(&contents, Content::is_tile) > 0
                    && count(&contents, Content::is_foreign) <= 2
                {
                    self.note(Reason::Incomplete, part.grid);
                }
            }
            _ => {}
        }
    }

    /// Keeps the better view. Two views of one board fill in each other's doubts, and doubt the cells
    /// on which they differ.
    fn keep(&mut self, mut estimate: Estimate) {
        let view = &mut estimate.view;

        if let Some(Estimate { view: best, .. }) = &mut self.best {
            if best.size == view.size && is_close(best.rect, view.rect, view.rect.height / 10) {
                for (old, new) in best.cells.iter_mut().zip(&mut view.cells) {
                    match [&old, &new].map(|cell| cell.candidates.known()) {
                        [Some(one), Some(other)] if one != other => {
                            (old.candidates, new.candidates) = (Candidates::ANY, Candidates::ANY);
                            self.is_disputed = true;
                        }
                        // A blank may be what hides a tile, so it settles nothing.
                        [Some(1..), None] if !self.is_disputed => new.candidates = old.candidates,
                        [None, Some(1..)] if !self.is_disputed => old.candidates = new.candidates,
                        _ => {}
                    }
                }
            }
            // A few cells that include empty ones are no cluster of a larger board's tiles.
            let is_settled = best.rect.intersection(view.rect).is_some()
                && best
                    .board()
                    .is_some_and(|board| board.empty_cells().next().is_some())
                && tiles_in(view) <= tiles_in(best)
                && !(view.board().is_some() && extends(view, best));
            if is_settled || best.known_cells() >= view.known_cells() {
                return;
            }
        }
        self.best = Some(estimate);
    }
}

/// Whether `view` has the cells of `part` among its own.
fn extends(view: &BoardView, part: &BoardView) -> bool {
    part.cells.iter().all(|own| {
        let is_same = |cell: &Cell| is_close(cell.rect, own.rect, own.rect.height / 6);
        view.cells.iter().any(is_same)
    })
}

fn tiles_in(view: &BoardView) -> usize {
    view.cells
        .iter()
        .filter(|cell| !cell.candidates.contains(0))
        .count()
}
