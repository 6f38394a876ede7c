//! Which boards the rules allow, held against what was seen.

use std::collections::HashSet;

use crate::{Board, BoardView, Direction};

pub(super) const WINNING_TILE: u32 = 2048;
/// A dozen moves or undos. Another game is very seldom this near by chance.
const NEAR_TILE_SUM: u32 = 32;

/// A move with its new tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Step {
    pub from: Board,
    pub direction: Direction,
    pub board: Board,
    pub score: u32,
}

/// The at most 30 results of one move, the likelier first.
pub(super) fn steps(from: Board, direction: Direction) -> impl Iterator<Item = Step> {
    from.slide(direction).into_iter().flat_map(move |slide| {
        [1, 2].into_iter().flat_map(move |exponent| {
            slide.board.empty_cells().map(move |cell| Step {
                from,
                direction,
                board: slide.board.with_spawn(cell, exponent),
                score: slide.score,
            })
        })
    })
}

/// A move without its new tile.
pub(super) fn bare_step(from: Board, direction: Direction) -> Option<Step> {
    from.slide(direction).map(|slide| Step {
        from,
        direction,
        board: slide.board,
        score: slide.score,
    })
}

pub(super) fn is_first_win(from: Board, to: Board) -> bool {
    from.max_tile() < WINNING_TILE && to.max_tile() >= WINNING_TILE
}

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Fit {
    None,
    One(Vec<Step>),
    Several,
}

/// The shortest way, of at most `most` moves in `directions`, from `from` to what `view` shows.
pub(super) fn path_to(view: &BoardView, from: Board, directions: &[Direction], most: usize) -> Fit {
    let mut paths: Vec<Vec<Step>> = vec![Vec::new()];
    for length in 1..=most {
        let mut reached = HashSet::new();
        let mut longer = Vec::new();
        let mut fit: Option<Vec<Step>> = None;
        for path in &paths {
            let end = path.last().map_or(from, |step| step.board);
            for step in directions
                .iter()
                .flat_map(|&direction| steps(end, direction))
            {
                let extended = || [path.as_slice(), &[step]].concat();
                if view.fits(&step.board) {
                    let known = fit.get_or_insert_with(extended);
                    if known[length - 1].board != step.board {
                        return Fit::Several;
                    }
                } else if length < most && reached.insert(step.board) {
                    longer.push(extended());
                }
            }
        }
        if let Some(path) = fit {
            return Fit::One(path);
        }
        paths = longer;
    }
    Fit::None
}

/// The nearest and likeliest lost board, within `most` moves of `from`, that fits `view`.
pub(super) fn loss_in_reach(view: &BoardView, from: Board, most: usize) -> Option<Board> {
    let mut boards = vec![from];
    for left in (1..=most).rev() {
        // A move fills one cell at most.
        boards.retain(|board| board.empty_cells().count() <= left);
        let all_steps = |board: Board| Direction::ALL.map(|direction| steps(board, direction));
        let reached = boards.into_iter().flat_map(all_steps).flatten();
        boards = reached.map(|step| step.board).collect();
        let loss = boards
            .iter()
            .find(|board| board.is_lost() && view.fits(board));
        if loss.is_some() {
            return loss.copied();
        }
    }
    None
}

/// The move as a game with other rules makes it: the usual slide, then any new tiles.
pub(super) fn unusual_spawn(seen: Board, from: Board, direction: Direction) -> Option<Step> {
    let slide = from.slide(direction)?;
    let mut pairs = slide.board.exponents().iter().zip(seen.exponents());
    let slid = pairs.all(|(&expected, &found)| expected == 0 || expected == found);
    (slid && seen != slide.board).then_some(Step {
        from,
        direction,
        board: seen,
        score: slide.score,
    })
}

/// The board in `view` if only its largest tile is in doubt, as colour leaves one above 2048, and the
/// others add up to about what they did on `before`. The moves between may be unknown.
pub(super) fn with_same_largest_tile(view: &BoardView, before: Board) -> Option<Board> {
    let largest = before.exponents().iter().copied().max()?;
    let cells = view.cells.map(|cell| cell.candidates);
    let mut doubtful = cells.into_iter().filter(|cell| cell.known().is_none());
    let only = doubtful.next().filter(|_| doubtful.next().is_none())?;
    let board = Board::from_exponents(cells.map(|cell| cell.known().unwrap_or(largest))).ok()?;
    let is_near = board.tile_sum().abs_diff(before.tile_sum()) <= NEAR_TILE_SUM;
    (only.is_narrow() && only.contains(largest) && is_near).then_some(board)
}

/// Whether `view` could be a move from `from` that stopped before its new tile.
pub(super) fn is_unfinished_move(view: &BoardView, from: Board) -> bool {
    Direction::ALL.into_iter().any(|direction| {
        slid_cells(from, direction).is_some_and(|cells| {
            let mut pairs = view.cells.iter().zip(cells);
            pairs.all(|(seen, cell)| cell.looks().any(|look| seen.candidates.contains(look)))
        })
    })
}

#[derive(Clone, Copy, Default)]
struct SlidCell {
    exponent: u8,
    merged: bool,
}

impl SlidCell {
    /// Until a merged tile has grown, its two halves show beneath it.
    fn looks(self) -> impl Iterator<Item = u8> {
        self.exponent - u8::from(self.merged)..=self.exponent
    }
}

fn slid_cells(from: Board, direction: Direction) -> Option<[SlidCell; 16]> {
    let after = from.slide(direction)?.board;
    let mut slid = [SlidCell::default(); 16];
    for line in (0..4).map(|line| direction.line(line)) {
        let before = line.map(|cell| from.exponents()[cell]);
        let mut tiles = before.into_iter().filter(|&tile| tile != 0);
        for cell in line {
            let exponent = after.exponents()[cell];
            let merged = tiles.next().is_some_and(|tile| tile != exponent);
            if merged {
                tiles.next();
            }
            slid[cell] = SlidCell { exponent, merged };
        }
    }
    Some(slid)
}

/// Whether `view` shows a move's tiles slid into place, with the new one at most growing.
pub(super) fn awaits_new_tile(view: &BoardView, from: Board, direction: Direction) -> bool {
    let Some(cells) = slid_cells(from, direction) else {
        return false;
    };
    let mut unsure_empty_cells = 0;
    let in_place = view.cells.iter().zip(cells).all(|(seen, cell)| {
        let is_told = cell.merged || seen.candidates.is_narrow();
        unsure_empty_cells += u32::from(!is_told);
        (is_told || cell.exponent == 0) && cell.looks().any(|look| seen.candidates.contains(look))
    });
    in_place && unsure_empty_cells <= 1
}

impl BoardView {
    /// The board that a move from `from` is about to give, if this view shows its tiles slid into
    /// place and one new tile growing.
    pub fn foretells(&self, from: &Board, direction: Direction) -> Option<Board> {
        let after = from.slide(direction)?.board;
        let growing = |cell: usize| Some((cell, self.cells[cell].growing?));
        let (cell, exponent) = after.empty_cells().find_map(growing)?;
        let is_sound = matches!(exponent, 1 | 2) && awaits_new_tile(self, *from, direction);
        is_sound.then(|| after.with_spawn(cell, exponent))
    }
}
