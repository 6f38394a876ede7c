//! The geometry of a board: four equal cells each way.

pub(crate) mod outline;
pub(crate) mod size;

use pilot2048_core::{Point, Rect};

/// Where the cells lie along one direction, in pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Axis {
    /// The near edge of the first cell.
    pub start: f32,
    /// From one cell to the next.
    pub pitch: f32,
    /// The space between two cells.
    pub gap: f32,
}

impl Axis {
    /// The cells of a board whose border is as wide as its gaps.
    pub fn within(edge: f32, length: f32, gap: f32) -> Self {
        Self {
            start: edge + gap,
            pitch: (length - gap) / 4.0,
            gap,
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
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Grid {
    pub x: Axis,
    pub y: Axis,
}

impl Grid {
    /// The grid that fills `board`, with a border as wide as its gaps.
    pub fn within(board: Rect, gap: f32) -> Self {
        Self {
            x: Axis::within(board.x as f32, board.width as f32, gap),
            y: Axis::within(board.y as f32, board.height as f32, gap),
        }
    }

    /// This grid moved by whole cells.
    pub fn shifted(mut self, columns: i32, rows: i32) -> Self {
        (self.x.start, self.y.start) = (self.x.at(columns, 0.0), self.y.at(rows, 0.0));
        self
    }

    /// The board with a border as wide as its gaps.
    pub fn rect(&self) -> Rect {
        let (x, y) = (self.x, self.y);
        spanning(
            [x.start - x.gap, x.at(4, 0.0)],
            [y.start - y.gap, y.at(4, 0.0)],
        )
    }

    /// A cell, counted row by row from the top left.
    pub fn cell(&self, cell: usize) -> Rect {
        let span = |axis: Axis, index| [axis.at(index as i32, 0.0), axis.at(index as i32, 1.0)];
        spanning(span(self.x, cell % 4), span(self.y, cell / 4))
    }

    /// All sixteen cells.
    pub fn cells(self) -> [Rect; 16] {
        std::array::from_fn(|cell| self.cell(cell))
    }

    /// The pixel at these shares of a cell's width and height.
    pub fn point(&self, cell: usize, across: f32, down: f32) -> Point {
        pixel(
            self.x.at(cell as i32 % 4, across),
            self.y.at(cell as i32 / 4, down),
        )
    }
}

/// The pixel that holds a position.
pub(crate) fn pixel(x: f32, y: f32) -> Point {
    Point::new(x as i32, y as i32)
}

fn spanning(across: [f32; 2], down: [f32; 2]) -> Rect {
    let [[left, right], [top, bottom]] =
        [across, down].map(|ends| ends.map(|at| at.round() as i32));
    Rect::new(left, top, right.abs_diff(left), bottom.abs_diff(top))
}
