//! The geometry of a board: equal cells in rows and columns.

pub(crate) mod outline;
mod side;
pub(crate) mod surround;

use pilot2048_core::{Point, Rect, Size};

pub(crate) use self::side::Side;

/// The most cells that a board has in a row or a column.
pub(crate) const MOST_CELLS: i32 = *Size::SIDES.end() as i32;

/// A grid with fewer cells is more often a logo or a few words than a board.
pub(crate) const FEW_CELLS: usize = 9;

/// A column and a row, counted from a grid's first cell. It may lie outside the grid.
pub(crate) type Place = [i32; 2];

/// Where the cells lie along one direction, in pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Axis {
    /// The near edge of the first cell.
    pub start: f32,
    /// From one cell to the next.
    pub pitch: f32,
    /// The space between two cells.
    pub gap: f32,
    /// How many there are.
    pub cells: i32,
}

impl Axis {
    /// The cells of a board whose border is as wide as its gaps.
    pub fn within(edge: f32, length: f32, gap: f32, cells: i32) -> Self {
        Self {
            start: edge + gap,
            pitch: (length - gap) / cells as f32,
            gap,
            cells,
        }
    }

    /// The length of a cell.
    pub fn cell(&self) -> f32 {
        self.pitch - self.gap
    }

    /// The position `share` of the way through a cell, which may lie outside the board.
    pub fn at(&self, cell: i32, share: f32) -> f32 {
        self.start + cell as f32 * self.pitch + share * self.cell()
    }

    /// The middle of the gap before a cell.
    pub fn line(&self, cell: i32) -> f32 {
        self.at(cell, 0.0) - self.gap / 2.0
    }

    /// From the middle of the first gap to that of the last.
    pub fn span(&self) -> std::ops::Range<f32> {
        self.line(0)..self.line(self.cells)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Grid {
    pub x: Axis,
    pub y: Axis,
}

impl Grid {
    /// The grid that fills `board`, with a border as wide as its gaps.
    pub fn within(board: Rect, gap: f32, size: Size) -> Self {
        let [columns, rows] = [size.columns(), size.rows()].map(|cells| cells as i32);
        Self {
            x: Axis::within(board.x as f32, board.width as f32, gap, columns),
            y: Axis::within(board.y as f32, board.height as f32, gap, rows),
        }
    }

    /// So many columns and rows in line with this grid's, of which the first cell is at `corner`.
    pub fn window(mut self, corner: Place, counts: [i32; 2]) -> Self {
        (self.x.start, self.y.start) = (self.x.at(corner[0], 0.0), self.y.at(corner[1], 0.0));
        [self.x.cells, self.y.cells] = counts;
        self
    }

    /// `None` if no board has so many rows and columns.
    pub fn size(&self) -> Option<Size> {
        Size::new(self.y.cells as usize, self.x.cells as usize).ok()
    }

    pub fn is_square(&self) -> bool {
        self.x.cells == self.y.cells
    }

    /// Whether its cells are about as wide as they are high.
    pub fn has_square_cells(&self) -> bool {
        (0.8..1.25).contains(&(self.x.pitch / self.y.pitch))
    }

    /// How many cells it has.
    pub fn count(&self) -> usize {
        (self.x.cells * self.y.cells) as usize
    }

    /// The board with a border as wide as its gaps.
    pub fn rect(&self) -> Rect {
        let ends = |axis: Axis| [axis.start - axis.gap, axis.at(axis.cells, 0.0)];
        spanning(ends(self.x), ends(self.y))
    }

    /// The place of a cell, counted row by row from the top left.
    pub fn place(&self, cell: usize) -> Place {
        [cell as i32 % self.x.cells, cell as i32 / self.x.cells]
    }

    /// The places of all cells, row by row.
    pub fn places(self) -> impl Iterator<Item = Place> + Clone {
        (0..self.count()).map(move |cell| self.place(cell))
    }

    pub fn holds(&self, [column, row]: Place) -> bool {
        (0..self.x.cells).contains(&column) && (0..self.y.cells).contains(&row)
    }

    pub fn cell_at(&self, [column, row]: Place) -> Rect {
        let span = |axis: Axis, index| [axis.at(index, 0.0), axis.at(index, 1.0)];
        spanning(span(self.x, column), span(self.y, row))
    }

    pub fn cell(&self, cell: usize) -> Rect {
        self.cell_at(self.place(cell))
    }

    /// All cells, row by row.
    pub fn cells(self) -> impl Iterator<Item = Rect> {
        self.places().map(move |place| self.cell_at(place))
    }

    /// The pixel at these shares of a cell's width and height.
    #[inline]
    pub fn point(&self, [column, row]: Place, across: f32, down: f32) -> Point {
        pixel(self.x.at(column, across), self.y.at(row, down))
    }
}

/// The pixel that holds a position.
pub(crate) fn pixel(x: f32, y: f32) -> Point {
    Point::new(x as i32, y as i32)
}

/// Whether each edge of one rectangle is within `slack` pixels of the other's.
pub(crate) fn is_close(one: Rect, other: Rect, slack: u32) -> bool {
    let edges = |rect: Rect| [rect.x, rect.y, rect.right(), rect.bottom()];
    edges(one)
        .iter()
        .zip(edges(other))
        .all(|(a, b)| a.abs_diff(b) <= slack)
}

fn spanning(across: [f32; 2], down: [f32; 2]) -> Rect {
    let [[left, right], [top, bottom]] =
        [across, down].map(|ends| ends.map(|at| at.round() as i32));
    Rect::new(left, top, right.abs_diff(left), bottom.abs_diff(top))
}
