//! The rules on all lines of a board at once. A row is a `u64` with a cell in each byte, or lane.
//!
//! Nothing branches on the tiles or the direction, since a CPU cannot predict those. Everything is
//! inlined, so that the loops unroll where the caller's size is a constant.

use crate::{Direction, Size, size::MAX_EXPONENT};

/// The exponents, row by row. Those beyond the size are 0.
pub type Cells = [u8; Size::MAX_CELLS];
type Rows = [u64; LANES];

const LANES: usize = size_of::<u64>();
const ONES: u64 = u64::from_le_bytes([1; LANES]);
/// A lane's flag is its top bit, which no exponent uses.
const FLAGS: u64 = ONES << 7;

/// Makes a move, and gives its score; `None` if it changes nothing.
#[inline(always)]
pub fn slide(cells: &mut Cells, size: Size, direction: Direction) -> Option<u32> {
    let is_sideways = matches!(direction, Direction::Left | Direction::Right);
    let is_backward = matches!(direction, Direction::Down | Direction::Right);
    let (length, lines) = match is_sideways {
        true => (size.columns(), size.rows()),
        false => (size.rows(), size.columns()),
    };
    // Turned so, every move is a move up.
    let before = load(cells, size);
    let mut rows = before;
    transpose_if(is_sideways, &mut rows, size);
    reverse_if(is_backward, &mut rows[..length]);
    let score = slide_up(&mut rows[..length], lines);
    reverse_if(is_backward, &mut rows[..length]);
    transpose_if(is_sideways, &mut rows, size);
    let changes = (0..size.rows()).fold(0, |changes, row| changes | (rows[row] ^ before[row]));
    store(&rows, cells, size);
    (changes != 0).then_some(score)
}

/// Whether each of [`Direction::ALL`] is legal.
#[inline(always)]
pub fn legal_moves(cells: &Cells, size: Size) -> [bool; 4] {
    // Whether a tile of `far` can move toward `near`, and the reverse.
    let between = |near: u64, far: u64| {
        let (has_near, has_far, merges) = (tiles(near), tiles(far), merges(near, far));
        [merges | has_far & !has_near, merges | has_near & !has_far]
    };
    let rows = load(cells, size);
    let [mut up, mut down, mut left, mut right] = [0; 4];
    for row in 1..size.rows() {
        let [toward, away] = between(rows[row - 1], rows[row]);
        (up, down) = (up | toward, down | away);
    }
    for &row in &rows[..size.rows()] {
        let [toward, away] = between(row & first_lanes(size.columns() - 1), row >> 8);
        (left, right) = (left | toward, right | away);
    }
    [up != 0, down != 0, left != 0, right != 0]
}

/// Puts a tile in the empty cell that `choose` picks, by its index among so many.
#[inline(always)]
pub fn spawn(cells: &mut Cells, size: Size, choose: impl FnOnce(u8) -> u8, exponent: u8) {
    let words = &mut cells.as_chunks_mut().0[..size.cells().div_ceil(LANES)];
    // Each empty cell gets its number among them, from 1, and the other cells get 0.
    let (mut numbers, mut count) = ([0; LANES], 0);
    for (index, word) in words.iter().enumerate() {
        let on_board = first_lanes(LANES.min(size.cells() - LANES * index));
        let empty = !tiles(u64::from_le_bytes(*word)) & FLAGS & on_board;
        let running_count = ((empty >> 7) + count).wrapping_mul(ONES);
        numbers[index] = running_count & whole_lanes(empty);
        count = running_count >> 56;
    }
    let wanted = ONES * (u64::from(choose(count as u8)) + 1);
    for (word, numbers) in words.iter_mut().zip(numbers) {
        let chosen = tiles(numbers ^ wanted) ^ FLAGS;
        *word = (u64::from_le_bytes(*word) | ((chosen >> 7) * u64::from(exponent))).to_le_bytes();
    }
}

/// Slides the first `lines` lanes toward the first row, and gives the score.
#[inline(always)]
fn slide_up(rows: &mut [u64], lines: usize) -> u32 {
    for row in (0..rows.len() - 1).rev() {
        let gaps = tiles(rows[row]) ^ FLAGS;
        remove_first(&mut rows[row..], gaps);
    }
    let mut score = 0;
    for row in 0..rows.len() - 1 {
        let merges = merges(rows[row], rows[row + 1]);
        rows[row] += merges >> 7;
        remove_first(&mut rows[row + 1..], merges);
        let made = (rows[row] & whole_lanes(merges)).to_le_bytes();
        for &exponent in &made[..lines] {
            score += 1u64.wrapping_shl(exponent.into()) & !1;
        }
    }
    u32::try_from(score).unwrap_or(u32::MAX)
}

/// In the flagged lanes, drops the first row's cell and moves up those below it.
#[inline(always)]
fn remove_first(rows: &mut [u64], flags: u64) {
    let lanes = whole_lanes(flags);
    for row in 0..rows.len() {
        let below = rows.get(row + 1).copied().unwrap_or(0);
        rows[row] ^= (rows[row] ^ below) & lanes;
    }
}

/// Flags the lanes that hold `least` or more.
#[inline(always)]
fn at_least(row: u64, least: u8) -> u64 {
    row.wrapping_add(FLAGS - ONES * u64::from(least)) & FLAGS
}

/// Flags the lanes that are not 0.
#[inline(always)]
fn tiles(row: u64) -> u64 {
    at_least(row, 1)
}

/// Flags the lanes whose two tiles can merge.
#[inline(always)]
fn merges(one: u64, other: u64) -> u64 {
    tiles(one) & !tiles(one ^ other) & !at_least(one, MAX_EXPONENT)
}

/// The bits below each flag, which cover any exponent.
#[inline(always)]
fn whole_lanes(flags: u64) -> u64 {
    flags - (flags >> 7)
}

#[inline(always)]
fn first_lanes(count: usize) -> u64 {
    u64::MAX >> (8 * (LANES - count))
}

#[inline(always)]
fn load(cells: &Cells, size: Size) -> Rows {
    let mut rows = [0; LANES];
    for (index, row) in rows[..size.rows()].iter_mut().enumerate() {
        let bytes = cells[index * size.columns()..].first_chunk();
        *row = bytes.map_or(0, |&bytes| u64::from_le_bytes(bytes)) & first_lanes(size.columns());
    }
    rows
}

/// It writes whole words, which a CPU can hand straight to the next read.
#[inline(always)]
fn store(rows: &Rows, cells: &mut Cells, size: Size) {
    let mut words = cells.as_chunks_mut().0.iter_mut();
    let (mut pending, mut filled) = (0u128, 0);
    for &row in &rows[..size.rows()] {
        pending |= u128::from(row) << (8 * filled);
        filled += size.columns();
        if filled >= LANES
            && let Some(word) = words.next()
        {
            *word = (pending as u64).to_le_bytes();
            (pending, filled) = (pending >> 64, filled - LANES);
        }
    }
    if filled > 0
        && let Some(word) = words.next()
    {
        *word = (pending as u64).to_le_bytes();
    }
}

/// Swaps the two off-diagonal quarters of every block of 2, 4 and 8 cells a side.
#[inline(always)]
fn transpose_if(is_wanted: bool, rows: &mut Rows, size: Size) {
    let side = size.rows().max(size.columns()).next_power_of_two();
    let mut swap = |half: usize, lanes: u64| {
        if half < side {
            for pair in 0..side / 2 {
                let upper = pair + pair / half * half;
                let changes = (rows[upper] >> (8 * half) ^ rows[upper + half]) & lanes;
                rows[upper] ^= changes << (8 * half);
                rows[upper + half] ^= changes;
            }
        }
    };
    swap(1, 0x00ff_00ff_00ff_00ff & all_if(is_wanted));
    swap(2, 0x0000_ffff_0000_ffff & all_if(is_wanted));
    swap(4, 0x0000_0000_ffff_ffff & all_if(is_wanted));
}

#[inline(always)]
fn reverse_if(is_wanted: bool, rows: &mut [u64]) {
    for upper in 0..rows.len() / 2 {
        let lower = rows.len() - 1 - upper;
        let changes = (rows[upper] ^ rows[lower]) & all_if(is_wanted);
        rows[upper] ^= changes;
        rows[lower] ^= changes;
    }
}

#[inline(always)]
fn all_if(condition: bool) -> u64 {
    std::hint::select_unpredictable(condition, u64::MAX, 0)
}
