//! The four sides of a grid or a cell, so that one piece of code serves them all.

use pilot2048_core::{Frame, Point};

use super::{Axis, Grid, Place, pixel};

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Side {
    pub is_upright: bool,
    /// Whether it is the right or the lower one.
    pub is_far: bool,
}

impl Side {
    pub const LEFT: Self = Self::new(true, false);
    pub const RIGHT: Self = Self::new(true, true);
    pub const TOP: Self = Self::new(false, false);
    pub const BOTTOM: Self = Self::new(false, true);
    pub const ALL: [Self; 4] = [Self::LEFT, Self::RIGHT, Self::TOP, Self::BOTTOM];

    pub const fn new(is_upright: bool, is_far: bool) -> Self {
        Self { is_upright, is_far }
    }

    pub fn opposite(self) -> Self {
        Self::new(self.is_upright, !self.is_far)
    }

    /// The axis that crosses this side.
    pub fn normal(self, grid: &Grid) -> Axis {
        if self.is_upright { grid.x } else { grid.y }
    }

    /// The axis that runs along this side. Its cells are the side's lanes.
    pub fn along(self, grid: &Grid) -> Axis {
        if self.is_upright { grid.y } else { grid.x }
    }

    /// The cell of a lane that lies so many cells `out` from the last one of the grid.
    pub fn place(self, grid: &Grid, lane: i32, out: i32) -> Place {
        let last = self.normal(grid).cells - 1;
        let index = if self.is_far { last + out } else { -out };
        if self.is_upright {
            [index, lane]
        } else {
            [lane, index]
        }
    }

    /// The position on the normal that lies `depth` pixels outside the last cells.
    #[inline]
    pub fn at(self, grid: &Grid, depth: f32) -> f32 {
        let normal = self.normal(grid);
        match self.is_far {
            true => normal.at(normal.cells - 1, 1.0) + depth,
            false => normal.start - depth,
        }
    }

    /// The pixel at a position on the normal and one along the side.
    #[inline]
    pub fn pixel(self, at: f32, along: f32) -> Point {
        match self.is_upright {
            true => pixel(at, along),
            false => pixel(along, at),
        }
    }

    /// How far the picture goes on outside the last cells.
    pub fn margin(self, frame: &Frame, grid: &Grid) -> f32 {
        let edge = self.at(grid, 0.0);
        match (self.is_far, self.is_upright) {
            (false, _) => edge,
            (true, true) => frame.width() as f32 - edge,
            (true, false) => frame.height() as f32 - edge,
        }
    }
}
