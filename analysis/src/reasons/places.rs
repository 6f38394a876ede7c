//! The cells and lines of a board, and their names. Rows count from the top, and columns from the left.

use pilot2048_core::{Direction, Position, Size};

pub fn cells_of(board: &Position, tile: u8) -> impl Iterator<Item = usize> {
    (0..board.size().cells()).filter(move |&cell| board.exponents()[cell] == tile)
}

/// The cells that share a side with `cell`.
pub fn neighbours(size: Size, cell: usize) -> impl Iterator<Item = usize> + Clone {
    let (columns, column) = (size.columns(), cell % size.columns());
    let sides = [
        cell.checked_sub(columns),
        (column > 0).then(|| cell - 1),
        (column + 1 < columns).then_some(cell + 1),
        Some(cell + columns).filter(|&below| below < size.cells()),
    ];
    sides.into_iter().flatten()
}

/// The cells above and below `cell`, and those to its left and right, where it has both.
pub fn opposite_neighbours(size: Size, cell: usize) -> impl Iterator<Item = [usize; 2]> {
    let around = neighbours(size, cell);
    let faces = move |&one: &usize| {
        one < cell && neighbours(size, cell).any(|other| one + other == 2 * cell)
    };
    around.filter(faces).map(move |one| [one, 2 * cell - one])
}

/// The row or column at one side of the board.
#[derive(Clone, Copy)]
pub struct Edge {
    size: Size,
    side: Direction,
}

impl Edge {
    /// Those that `cell` lies on.
    pub fn through(size: Size, cell: usize) -> impl Iterator<Item = Self> {
        let all = Direction::ALL.map(|side| Self { size, side });
        all.into_iter().filter(move |edge| edge.contains(cell))
    }

    /// From the top or from the left.
    pub fn cells(self) -> impl Iterator<Item = usize> {
        (self.size.lines(self.side)).filter_map(|mut line| line.next())
    }

    pub fn contains(self, cell: usize) -> bool {
        self.cells().any(|own| own == cell)
    }

    pub fn name(self) -> &'static str {
        match self.side {
            Direction::Up => "the top row",
            Direction::Down => "the bottom row",
            Direction::Left => "the left column",
            Direction::Right => "the right column",
        }
    }
}

pub fn is_corner(size: Size, cell: usize) -> bool {
    Edge::through(size, cell).count() == 2
}

/// Such as "the top left corner" or "row 2, column 3".
pub fn cell_name(size: Size, cell: usize) -> String {
    let (row, column) = (cell / size.columns(), cell % size.columns());
    if !is_corner(size, cell) {
        return format!("row {}, column {}", row + 1, column + 1);
    }
    let upright = if row == 0 { "top" } else { "bottom" };
    let across = if column == 0 { "left" } else { "right" };
    format!("the {upright} {across} corner")
}

/// The row or column that two cells share, such as "the top row" or "column 2".
pub fn line_name(size: Size, one: usize, other: usize) -> String {
    let columns = size.columns();
    match Edge::through(size, one).find(|edge| edge.contains(other)) {
        Some(edge) => edge.name().to_owned(),
        None if one / columns == other / columns => format!("row {}", one / columns + 1),
        None => format!("column {}", one % columns + 1),
    }
}
