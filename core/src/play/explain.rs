//! Which boards the rules allow, held against what was seen.

pub(super) use crate::trace::{Step, steps};
use crate::{BoardView, Direction, Position, Size, trace_moves};

/// A dozen moves or undos. Another game is very seldom this near by chance.
const NEAR_TILE_SUM: u32 = 32;

/// A move without its new tile.
pub(super) fn bare_step(from: Position, direction: Direction) -> Option<Step> {
    from.slide(direction).map(|slide| Step {
        from,
        direction,
        board: slide.board,
        score: slide.score,
    })
}

/// Whether a game can start with `board`.
pub(super) fn is_opening(board: Position) -> bool {
    board.empty_cells().count() + 2 >= board.size().cells() && board.max_tile() <= 4
}

pub(super) fn has_won(board: Position) -> bool {
    board.max_tile() >= board.size().winning_tile()
}

pub(super) fn is_first_win(from: Position, to: Position) -> bool {
    from.size() == to.size() && !has_won(from) && has_won(to)
}

/// Whether `view` could be `board` with some outer rows or columns hidden.
pub(super) fn shows_part_of(view: &BoardView, board: &Position) -> bool {
    let (whole, part) = (board.size(), view.size);
    let fits_at = |top: usize, left: usize| {
        let rows = board.exponents().chunks(whole.columns()).skip(top);
        let cells = rows.flat_map(|row| &row[left..][..part.columns()]);
        (view.cells.iter().zip(cells)).all(|(seen, &cell)| seen.candidates.contains(cell))
    };
    is_within(part, whole)
        && (0..=whole.rows() - part.rows())
            .any(|top| (0..=whole.columns() - part.columns()).any(|left| fits_at(top, left)))
}

pub(super) fn is_within(part: Size, whole: Size) -> bool {
    part != whole && part.rows() <= whole.rows() && part.columns() <= whole.columns()
}

/// What a view tells of its board's tile sum: the remainder after dividing by a power of two.
struct SeenSum {
    known: u32,
    /// The bits that no doubtful cell can change.
    mask: u32,
}

impl SeenSum {
    fn of(view: &BoardView) -> Self {
        let (mut known, mut mask) = (0u32, u32::MAX);
        for cell in view.cells.iter().map(|cell| cell.candidates) {
            let smallest = cell.iter().find(|&exponent| exponent > 0);
            match (cell.known(), smallest) {
                (Some(_), Some(exponent)) => known = known.wrapping_add(1 << exponent),
                (None, Some(exponent)) => mask &= (1 << exponent) - 1,
                (_, None) => {}
            }
        }
        Self { known, mask }
    }

    /// Whether the new tiles of so many `moves` can bring `board` to this sum.
    fn is_in_reach(&self, board: &Position, moves: usize) -> bool {
        let gap = self.known.wrapping_sub(board.tile_sum());
        (moves..=2 * moves).any(|twos| gap.wrapping_sub(2 * twos as u32) & self.mask == 0)
    }
}

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Fit {
    None,
    One(Vec<Step>),
    Several,
}

/// The shortest way, of at most `most` moves, from `from` to what `view` shows. `directions` is one
/// key that was repeated, or all four.
pub(super) fn path_to(
    view: &BoardView,
    from: Position,
    directions: &[Direction],
    most: usize,
) -> Fit {
    let keys = match directions {
        [key] => vec![*key; most],
        _ => Vec::new(),
    };
    let sum = SeenSum::of(view);
    let is_possible = |board: &Position, left| match left {
        0 => view.fits(board),
        _ => sum.is_in_reach(board, left),
    };
    for count in (1..=most).filter(|&count| from.size() == view.size && is_possible(&from, count)) {
        let mut ways = trace_moves(from, count, &keys, &is_possible).into_iter();
        if let Some(first) = ways.next() {
            return match ways.all(|way| way[count - 1].board == first[count - 1].board) {
                true => Fit::One(first),
                false => Fit::Several,
            };
        }
    }
    Fit::None
}

/// The nearest and likeliest lost board, within `most` moves of `from`, that fits `view`.
pub(super) fn loss_in_reach(view: &BoardView, from: Position, most: usize) -> Option<Position> {
    let is_possible = |board: &Position, left| match left {
        0 => board.is_lost() && view.fits(board),
        // A move fills one cell at most.
        _ => board.empty_cells().count() <= left,
    };
    (1..=most).find_map(|count| {
        Some(
            trace_moves(from, count, &[], &is_possible)
                .first()?
                .last()?
                .board,
        )
    })
}

/// The move as a game with other rules makes it: the usual slide, then any new tiles.
pub(super) fn unusual_spawn(seen: Position, from: Position, direction: Direction) -> Option<Step> {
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
pub(super) fn with_same_largest_tile(view: &BoardView, before: Position) -> Option<Position> {
    let largest = before.exponents().iter().copied().max()?;
    let cells = view.cells.iter().map(|cell| cell.candidates);
    let mut doubtful = cells.clone().filter(|cell| cell.known().is_none());
    let only = doubtful.next().filter(|_| doubtful.next().is_none())?;
    let board = Position::from_exponents(
        view.size,
        &Vec::from_iter(cells.map(|cell| cell.known().unwrap_or(largest))),
    )
    .ok()?;
    let is_near = board.tile_sum().abs_diff(before.tile_sum()) <= NEAR_TILE_SUM;
    (only.is_narrow() && only.contains(largest) && is_near).then_some(board)
}

/// Whether `view` could be a move from `from` that stopped before its new tile.
pub(super) fn is_unfinished_move(view: &BoardView, from: Position) -> bool {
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

fn slid_cells(from: Position, direction: Direction) -> Option<Vec<SlidCell>> {
    let after = from.slide(direction)?.board;
    let mut slid = vec![SlidCell::default(); from.size().cells()];
    for line in from.size().lines(direction) {
        let before = line.clone().map(|cell| from.exponents()[cell]);
        let mut tiles = before.filter(|&tile| tile != 0);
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
pub(super) fn awaits_new_tile(view: &BoardView, from: Position, direction: Direction) -> bool {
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
    pub fn foretells(&self, from: &Position, direction: Direction) -> Option<Position> {
        let after = from
            .slide(direction)
            .filter(|_| from.size() == self.size)?
            .board;
        let growing = |cell: usize| Some((cell, self.cells[cell].growing?));
        let (cell, exponent) = after.empty_cells().find_map(growing)?;
        let is_sound = matches!(exponent, 1 | 2) && awaits_new_tile(self, *from, direction);
        is_sound.then(|| after.with_spawn(cell, exponent))
    }
}
