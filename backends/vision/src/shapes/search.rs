//! Finds the board of any game by its geometry, and decides whether it is one.

use pilot2048_core::{BoardView, Candidates, Frame, Rect, Size};

use super::{
    extent, framed,
    lattice::{self, Lattice},
    patches::{self, Patch},
    proposal::{self, Proposal},
};
use crate::{
    glyphs::{Content, GlyphCache, SAME_PAINT, allow_right_alignment, count, reconcile},
    grid::{FEW_CELLS, Grid, MOST_CELLS, outline, surround},
    reasons::{Estimate, Reason},
};

/// The grids that one look at a frame may read, which bounds the time on a screen full of grids.
const READS_PER_SCALE: usize = 10;
/// A look that finds more sees a pattern, on which it would spend seconds.
const MOST_PATCHES: usize = 6000;
/// The patches that one look may read to see if they are tiles in a frame, which bounds the time on icons.
const MOST_FRAMED_PATCHES: usize = 24;

/// No more patches say little about a board's size.
const FEW_PATCHES: usize = 3;
/// A tile that swells hides the gaps, so the grid measures up to a 24th less. The board's place does
/// not follow that, or recordings would lose its border.
const SHRINKING_SHARE: u32 = 24;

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
    /// Grids that were refused for good, each with its number of cells, so that no part of them
    /// passes for a board.
    ruled_out: Vec<(Rect, usize)>,
    /// The grids of outlined cells that held tiles, with what was read in them.
    outlined: Vec<(Grid, Vec<Content>)>,
    /// The grids that this look has judged, and the patches around which it has sought a frame.
    tried: Vec<Grid>,
    framed: Vec<Rect>,
    /// The first grid of this look that had too few cells in sight.
    part: Option<Proposal>,
    /// Whether two views have differed on a cell.
    is_disputed: bool,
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
            outlined: Vec::new(),
            tried: Vec::new(),
            framed: Vec::new(),
            part: None,
            is_disputed: false,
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
        // Anything else is part of a board that has moved, or no board at all.
        (self.best).filter(|best| is_close(best.view.rect, hint, hint.width.max(hint.height) / 4))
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
                && (best.view.cells.len() >= FEW_CELLS || (self.hint.is_some() && has_gaps))
        })
    }

    fn look(&mut self, area: Rect, scale: usize) {
        self.reads_left = READS_PER_SCALE;
        (self.tried, self.framed, self.part) = Default::default();
        // The largest patches cost the most, and a search for a large board should stay cheap.
        let cells = if self.min_height == 0 { 2 } else { 4 };
        let patches = patches::find(self.frame, area, scale, cells);
        if patches.len() > MOST_PATCHES {
            self.sees_pattern = true;
            return;
        }
        for lattice in lattice::find(&patches, scale as f32) {
            if self.reads_left == 0 || self.is_done() {
                return;
            }
            if lattice.grid.y.pitch * (MOST_CELLS + 1) as f32 >= self.min_height as f32 {
                self.try_lattice(&lattice, &patches, scale);
            }
        }
        if let Some(part) = self.part.take().filter(|_| self.best.is_none()) {
            self.explain(&part, scale);
        }
    }

    /// Tries the larger grids first, since some of a board's cells may pass for a smaller board.
    fn try_lattice(&mut self, lattice: &Lattice, patches: &[Patch], scale: usize) {
        let known = self.hint.map(|hint| proposal::filling(lattice, hint));
        let known = known.filter(|known| self.is_at_hint(&known.grid, 2 * scale));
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
            if self.reads_left == 0 || self.is_done() {
                return;
            }
            let (grid, rect) = (proposal.grid, proposal.grid.rect());
            let is_ruled_out = (self.ruled_out.iter())
                .any(|&(other, cells)| other.contains(rect.middle()) && grid.count() <= cells);
            let is_tried = (self.tried.iter()).any(|other| {
                other.count() == grid.count() && is_close(other.rect(), rect, 1 + rect.height / 200)
            });
            let is_fit = patches::ASPECTS.contains(&(grid.x.pitch / grid.y.pitch))
                && !is_ruled_out
                && !is_tried
                && rect.height >= self.min_height;
            let Some(size) = grid.size().filter(|_| is_fit) else {
                continue;
            };
            match self.judge(&proposal, size, scale) {
                Ok(view) => self.keep(view),
                Err(Reason::NoGrid) => {
                    self.part.get_or_insert(proposal);
                    continue;
                }
                // The board is still there, so the caller need not search the whole screen.
                Err(reason @ (Reason::Covered | Reason::Foreign))
                    if self.is_at_hint(&grid, 1 + scale) =>
                {
                    self.keep(unknown(self.hint.unwrap_or(rect), &grid, size, reason))
                }
                Err(reason) => self.note(reason, grid),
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
        if !is_worth_reading || !self.cache.read(self.frame, [patch])[0].is_tile() {
            return Vec::new();
        }
        let mut tile = lattice.grid;
        for axis in [&mut tile.x, &mut tile.y] {
            (axis.pitch, axis.gap) = (axis.cell(), 0.0);
        }
        framed::proposals(self.frame, &tile, patches, scale as f32)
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
        match self.hint {
            // The halves of glossy tiles make grids of narrow cells.
            Some(hint)
                if grid.x.pitch > 0.6 * grid.y.pitch
                    && self.is_at_hint(grid, 2 * scale)
                    && 3 * patches >= 2 * grid.count() =>
            {
                self.best = (grid.size()).map(|size| unknown(hint, grid, size, Reason::Moving));
            }
            None if self.refusal.reason == Reason::NoGrid && patches >= 5 => {
                let contents = self.cache.read(self.frame, cells);
                if count(&contents, Content::is_tile) > 0
                    && count(&contents, Content::is_foreign) <= 2
                {
                    self.note(Reason::Incomplete, part.grid);
                }
            }
            _ => {}
        }
    }

    fn is_at_hint(&self, grid: &Grid, slack: usize) -> bool {
        self.hint
            .is_some_and(|hint| is_close(hint, grid.rect(), slack as u32))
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
                && tiles_in(view) <= tiles_in(best);
            if is_settled || best.known_cells() >= view.known_cells() {
                return;
            }
        }
        self.best = Some(estimate);
    }

    fn judge(&mut self, proposal: &Proposal, size: Size, scale: usize) -> Result<Estimate, Reason> {
        let (frame, grid, cells) = (self.frame, &proposal.grid, size.cells());
        let sight = frame
            .bounds()
            .grown(scale as u32 + (0.05 * grid.y.pitch) as u32);
        let is_cut_off = |cell: Rect| cell.intersection(sight) != Some(cell);
        if is_cut_off(grid.cell(0)) || is_cut_off(grid.cell(cells - 1)) {
            return Err(Reason::NoGrid);
        }
        let mut bare = grid.places().filter(|&place| !proposal.has_patch(place));
        let is_outlined = (bare.clone()).all(|place| outline::is_outlined(frame, grid, place));
        let is_gapless = extent::is_gapless(grid, scale);
        let is_bounded = is_outlined || outline::is_framed(frame, grid);
        if !(is_bounded || (is_gapless && bare.all(|place| extent::is_dotted(frame, grid, place))))
        {
            return Err(Reason::NoGrid);
        }

        self.reads_left -= 1;
        let mut contents = self.cache.read(frame, grid.cells());
        allow_right_alignment(grid, &mut contents);
        self.cache.confirm_doubts(frame, &mut contents);
        reconcile(&mut contents);
        if is_outlined && cells > Size::STANDARD.cells() && count(&contents, Content::is_tile) > 0 {
            self.outlined.push((*grid, contents.clone()));
        }
        let is_at_hint = self.is_at_hint(grid, 1 + scale);
        let holds_grid = |hint: &Rect| {
            hint.grown(1 + scale as u32).intersection(grid.rect()) == Some(grid.rect())
                && is_close(*hint, grid.rect(), hint.height / SHRINKING_SHARE)
        };
        let hint = self.hint.filter(|hint| is_at_hint || holds_grid(hint));
        let rect = hint.unwrap_or(grid.rect());
        let count = |test| count(&contents, test);
        let (tiles, foreign) = (count(Content::is_tile), count(Content::is_foreign));
        let in_doubt = count(|content| content.candidates() == Candidates::ANY);
        // Some games open with one tile. It alone would not tell a board from any other grid.
        let is_opening = (tiles, in_doubt) == (1, 0)
            && (cells >= FEW_CELLS || !is_gapless)
            && contents.iter().any(is_new_tile);
        let has_tiles = tiles >= 2 || is_opening;
        if is_at_hint && (count(Content::is_in_motion) > 0 || !has_tiles) {
            return Ok(unknown(rect, grid, size, Reason::Moving));
        }
        if tiles == 0 || (!is_bounded && count(Content::is_marked) < cells - 1) {
            return Err(Reason::NoGrid);
        }
        // A pointer hides one number. More is allowed only where a board has been.
        let most_foreign = if self.hint.is_some() { 3 } else { 1 };
        let is_impossible =
            (contents.iter()).any(|content| content.exponent() > Some(size.max_exponent()));
        // So few cells must all be clear. With one zero among them, they are the logo 2, 0, 4, 8.
        let is_logo = cells < FEW_CELLS
            && self.hint.is_none()
            && (in_doubt > 0
                || (!is_gapless
                    && count(|content| content.is_empty() && content.is_marked()) == 1));
        if !has_tiles || foreign > most_foreign || 3 * foreign > tiles || is_impossible || is_logo {
            return Err(Reason::Foreign);
        }
        if extent::continues(
            frame, proposal, &contents, is_at_hint, is_bounded, self.cache,
        ) {
            // With cells in doubt it may be the game's own heading and three of its rows.
            if in_doubt == 0 {
                self.ruled_out
                    .push((grid.rect().grown(grid.y.pitch as u32), cells));
            }
            return Err(Reason::Partial);
        }
        let is_part =
            |(larger, contents): &(Grid, Vec<_>)| extent::is_part_of(grid, larger, contents);
        if !is_at_hint && (self.outlined.iter().any(is_part) || surround::is_partial(frame, grid)) {
            self.ruled_out.push((grid.rect(), cells));
            return Err(Reason::Partial);
        }
        if !is_outlined && !is_gapless && !extent::empties_are_genuine(frame, grid, &contents) {
            return Err(Reason::Covered);
        }
        if !is_outlined && !is_at_hint && extent::has_edge_between_empties(frame, grid, &contents) {
            return Err(Reason::Covered);
        }
        if size != Size::STANDARD
            && !is_at_hint
            && proposal.patch_count() <= FEW_PATCHES
            && extent::is_patterned(frame, grid)
        {
            return Err(Reason::Incomplete);
        }
        let is_too_large = self.refusal.reason == Reason::TooLarge
            && (self.refusal.grid).is_some_and(|other| other.rect().intersection(rect).is_some());
        if is_too_large && !grid.is_square() && !is_at_hint {
            return Err(Reason::TooLarge);
        }
        // Oblong cells that all have one colour are a text game's, whose reader is surer of the size.
        let is_text = |content: &Content| content.colour.distance(contents[0].colour) < SAME_PAINT;
        let is_stretched = !(0.7..1.3).contains(&(grid.x.pitch / grid.y.pitch));
        if !grid.is_square() && is_stretched && contents.iter().all(is_text) {
            return Err(Reason::Covered);
        }
        if outline::has_writing_in_gaps(frame, grid) {
            self.ruled_out.push((grid.rect(), cells));
            return Err(Reason::Message);
        }
        // A cell that is neither whole nor legible may be no cell at all.
        let is_missing = |&cell: &usize| {
            !proposal.has_patch(grid.place(cell)) && contents[cell].exponent().is_none()
        };
        if 4 * in_doubt > cells || (0..cells).filter(is_missing).count() > 1 {
            return Err(Reason::Covered);
        }
        // A sliding tile may pass exactly over a cell, so no cell can be trusted.
        if count(Content::is_in_motion) > 0 {
            return Err(Reason::Moving);
        }
        // What hides one cell may lie blank over the next.
        let hides_more = in_doubt > 0 && 2 * proposal.patch_count() > cells;
        // A text game may set a short number to one side of a wide cell, where it is overlooked.
        let mut is_overlooked = |cell: Rect| {
            let ends = [0, cell.width * 2 / 5].map(|x| Rect {
                x: cell.x + x as i32,
                width: cell.width * 3 / 5,
                ..cell
            });
            self.cache
                .read(frame, ends)
                .iter()
                .any(Content::shows_number)
        };
        let mut blanks = grid
            .cells()
            .zip(&contents)
            .filter(|(_, content)| content.is_empty() && !content.is_marked());
        if grid.x.pitch > 1.3 * grid.y.pitch && blanks.any(|(cell, _)| is_overlooked(cell)) {
            return Err(Reason::Covered);
        }
        let candidates = |cell: usize| {
            let may_be_hidden =
                hides_more && contents[cell].is_empty() && !proposal.has_patch(grid.place(cell));
            if may_be_hidden {
                Candidates::ANY
            } else {
                contents[cell].candidates()
            }
        };
        let estimate = Estimate::of_cells(rect, grid, size, candidates, Reason::Illegible);
        // Where empty cells are not drawn, a few tiles often fill a rectangle of the board.
        let may_be_cluster = cells < Size::STANDARD.cells()
            && !is_at_hint
            && count(Content::is_empty) == 0
            && !(cells >= FEW_CELLS && estimate.view.board().is_some_and(|board| board.is_lost()))
            && (is_gapless || !surround::has_border(frame, grid));
        if may_be_cluster {
            Err(Reason::Incomplete)
        } else {
            Ok(estimate)
        }
    }
}

fn tiles_in(view: &BoardView) -> usize {
    view.cells
        .iter()
        .filter(|cell| !cell.candidates.contains(0))
        .count()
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

fn unknown(rect: Rect, grid: &Grid, size: Size, reason: Reason) -> Estimate {
    Estimate::of_cells(rect, grid, size, |_| Candidates::ANY, reason)
}
