//! Chooses the parts of a lattice that may be a board.

use pilot2048_core::{Frame, Rect};

use super::{extent, lattice::Lattice};
use crate::{
    grid::{Axis, Grid, MOST_CELLS, Place, Side, outline::is_outlined},
    order::sort,
};

/// Rows of buttons or scores that may lie in line with a board's cells.
const MOST_EXTRA_LINES: i32 = 2;

/// Some rows and columns of a lattice.
#[derive(Clone)]
pub(super) struct Proposal {
    pub grid: Grid,
    /// Where the lattice's patches lie, which may be beside the grid.
    pub places: Vec<Place>,
}

impl Proposal {
    fn of(lattice: &Lattice, corner: Place, counts: [i32; 2]) -> Self {
        Self::within(&lattice.grid, &lattice.places, corner, counts)
    }

    fn part(&self, corner: Place, counts: [i32; 2]) -> Self {
        Self::within(&self.grid, &self.places, corner, counts)
    }

    fn within(grid: &Grid, places: &[Place], corner: Place, counts: [i32; 2]) -> Self {
        let moved = |&[column, row]: &Place| [column - corner[0], row - corner[1]];
        Self {
            grid: grid.window(corner, counts),
            places: places.iter().map(moved).collect(),
        }
    }

    pub fn has_patch(&self, place: Place) -> bool {
        self.places.contains(&place)
    }

    pub fn patch_count(&self) -> usize {
        let inside = self.places.iter().filter(|&&place| self.grid.holds(place));
        inside.count()
    }
}

/// The cells of `lattice` that come nearest to filling `board`.
pub(super) fn filling(lattice: &Lattice, board: Rect) -> Proposal {
    let span = |axis: Axis, edge: i32, length: u32| {
        [
            edge as f32 + axis.gap - axis.start,
            length as f32 - axis.gap,
        ]
        .map(|length| {
            let most = 2.0 * MOST_CELLS as f32;
            (length / axis.pitch).round().clamp(-most, most) as i32
        })
    };
    let [column, columns] = span(lattice.grid.x, board.x, board.width);
    let [row, rows] = span(lattice.grid.y, board.y, board.height);
    Proposal::of(lattice, [column, row], [columns, rows])
}

/// The rows and columns around the lattice's first patch in which most cells are drawn. They may
/// be more than a board has.
pub(super) fn drawn(frame: &Frame, lattice: &Lattice, scale: usize) -> Proposal {
    let grid = &lattice.grid;
    let is_gapless = extent::is_gapless(grid, scale);
    let is_drawn = |place: Place| {
        lattice.places.contains(&place)
            || (frame.bounds().contains(grid.cell_at(place).middle())
                && (is_outlined(frame, grid, place)
                    || (is_gapless && extent::is_dotted(frame, grid, place))))
    };
    let (mut corner, mut counts) = ([0; 2], [1; 2]);
    // A line is added or taken off at a time. A score box may have begun one that is then too bare.
    for step in [1, -1, 1] {
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for side in Side::ALL {
                let window = grid.window(corner, counts);
                let (lanes, axis) = (0..side.along(&window).cells, usize::from(!side.is_upright));
                let drawn = lanes.clone().filter(|&lane| {
                    let [column, row] = side.place(&window, lane, step.max(0));
                    is_drawn([corner[0] + column, corner[1] + row])
                });
                if (1..=MOST_CELLS + MOST_EXTRA_LINES).contains(&(counts[axis] + step))
                    && (2 * drawn.count() > lanes.len()) == (step > 0)
                {
                    counts[axis] += step;
                    corner[axis] -= if side.is_far { 0 } else { step };
                    has_changed = true;
                }
            }
        }
    }
    Proposal::of(lattice, corner, counts)
}

/// The square boards that `drawn` may be, with rows of buttons or scores beside them.
pub(super) fn squares_in(drawn: &Proposal) -> impl Iterator<Item = Proposal> {
    let Grid { x, y } = drawn.grid;
    let (side, extra) = (x.cells.min(y.cells), (x.cells - y.cells).abs());
    // Two tiles beside two others are too little to pass over a row that cannot be read.
    let is_likely = side > 2 && (1..=MOST_EXTRA_LINES).contains(&extra);
    (0..=extra).filter(move |_| is_likely).map(move |shift| {
        let corner = if x.cells > y.cells {
            [shift, 0]
        } else {
            [0, shift]
        };
        drawn.part(corner, [side; 2])
    })
}

/// The board that `drawn` may be, with a row of scores above it.
pub(super) fn without_top_row(drawn: &Proposal) -> Proposal {
    drawn.part([0, 1], [drawn.grid.x.cells, drawn.grid.y.cells - 1])
}

/// Of the 4x4 grids that hold the lattice's first patch, those with about the most patches. They
/// find the usual board however faintly its cells are drawn.
pub(super) fn standard(lattice: &Lattice) -> Vec<Proposal> {
    let corners = (-3..=0).flat_map(|row| (-3..=0).map(move |column| [column, row]));
    let mut proposals = Vec::from_iter(corners.map(|corner| Proposal::of(lattice, corner, [4; 2])));
    sort(&mut proposals, |proposal| -(proposal.patch_count() as i64));
    let most = proposals[0].patch_count();
    proposals.retain(|proposal| proposal.patch_count() + 1 >= most);
    proposals
}
