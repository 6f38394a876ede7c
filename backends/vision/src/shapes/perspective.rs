//! Reads a board that is turned or seen at an angle, as in a photo of a phone.

use std::array;

use pilot2048_core::{Frame, Point, Rect, Size};

use super::{
    patches::{self, Patch},
    search::Search,
};
use crate::{
    glyphs::{Content, GlyphCache},
    grid::{Axis, Grid, MOST_CELLS, Place, pixel, surround},
    reasons::Estimate,
    rgb::{Rgb, frame_of},
};

/// Glare may spoil a few cells, but with a smaller share of them the board may be covered.
const LEAST_SEEN: f32 = 0.8;
/// Patches beside the board that may have been taken in, such as buttons.
const MOST_STRAYS: usize = 2;
/// A picture with more shows a pattern, and would take too long.
const MOST_PATCHES: usize = 600;
/// The steepest slope of a row, about 19 degrees.
const MOST_SLOPE: f32 = 0.35;
/// From cell to cell in the straightened copy, in pixels.
const PITCH: f32 = 72.0;
/// The cells that the copy shows on each side of the board, so that a further row is noticed.
const MARGIN: f32 = 1.25;

/// The whole of a square board, with its cells in the order in which their numbers stand upright.
pub(crate) fn search(frame: &Frame, cache: &mut GlyphCache) -> Option<Estimate> {
    let coarsest = (frame.width().min(frame.height()) / 130).max(1).ilog2();
    let mut levels = (coarsest.saturating_sub(1)..=coarsest).rev();
    let homography = levels.find_map(|level| {
        let patches = patches::find(frame, frame.bounds(), 1 << level, 3);
        let is_seed = |patch: &&Patch| patch.has_ink && patches.len() <= MOST_PATCHES;
        (patches.iter().filter(is_seed)).find_map(|seed| {
            let (side, members) = mesh(&patches, seed)?;
            Homography::fit(&members, side)
        })
    })?;
    let mut boards = (0..4).filter_map(|turns| {
        Some((
            turns,
            Homography {
                turns,
                ..homography
            }
            .read(frame, cache)?,
        ))
    });
    // Some numbers read the same upside down.
    let (turns, estimate) = boards.next()?;
    (turns == 0 || boards.next().is_none()).then_some(estimate)
}

/// The column and row of each patch that neighbours link to `seed`, if they span a square, with
/// the cells of its side.
fn mesh<'a>(patches: &'a [Patch], seed: &'a Patch) -> Option<(i32, Vec<(Place, &'a Patch)>)> {
    let mut members = vec![([0, 0], seed)];
    let mut next = 0;
    while let Some(&(place, from)) = members
        .get(next)
        .filter(|_| next <= Size::MAX_CELLS + MOST_STRAYS)
    {
        next += 1;
        for (axis, way) in [(0, -1), (0, 1), (1, -1), (1, 1)] {
            let mut beside = place;
            beside[axis] += way;
            let is_neighbour = |patch: &&Patch| {
                let along = way as f32 * (patch.middle[axis] - from.middle[axis]);
                let aside = (patch.middle[1 - axis] - from.middle[1 - axis]).abs();
                (0..2).all(|axis| (0.78..1.28).contains(&(patch.size[axis] / from.size[axis])))
                    && (0.8..1.5).contains(&(along / from.size[axis]))
                    && aside < MOST_SLOPE * along
            };
            if members.iter().all(|member| member.0 != beside) {
                let neighbour = patches.iter().find(is_neighbour);
                members.extend(neighbour.map(|patch| (beside, patch)));
            }
        }
    }
    (3..=MOST_CELLS).find_map(|side| {
        let cells = (side * side) as usize;
        let is_enough = |count: usize| count as f32 >= LEAST_SEEN * cells as f32;
        (is_enough(members.len()) && members.len() <= cells + MOST_STRAYS).then_some(())?;
        let corners =
            (1 - side..=0).flat_map(|row| (1 - side..=0).map(move |column| [column, row]));
        let within = |[left, top]: Place| {
            let moved = members
                .iter()
                .map(move |&([x, y], patch)| ([x - left, y - top], patch));
            moved.filter(|(place, _)| place.iter().all(|at| (0..side).contains(at)))
        };
        let board: Vec<_> = within(corners.max_by_key(|&corner| within(corner).count())?).collect();
        (is_enough(board.len()) && members.len() <= board.len() + MOST_STRAYS)
            .then_some((side, board))
    })
}

/// A perspective from cells, counted from the board's middle, to pixels.
#[derive(Clone, Copy)]
struct Homography {
    /// The rows of its matrix, but for the last entry, which is 1.
    matrix: [f64; 8],
    /// The quarter turns that the board is given first.
    turns: u8,
    /// The cells in a row or a column.
    side: i32,
}

impl Homography {
    /// The nearest by least squares, if every patch then lies in its place.
    fn fit(members: &[(Place, &Patch)], side: i32) -> Option<Self> {
        let middle = (side - 1) as f32 / 2.0;
        let mut normal = [[0.0; 9]; 8];
        for (place, patch) in members {
            let [u, v] = place.map(|at| f64::from(at as f32 - middle));
            let [x, y] = patch.middle.map(f64::from);
            for equation in [
                [u, v, 1.0, 0.0, 0.0, 0.0, -u * x, -v * x, x],
                [0.0, 0.0, 0.0, u, v, 1.0, -u * y, -v * y, y],
            ] {
                for (row, factor) in normal.iter_mut().zip(equation) {
                    *row = array::from_fn(|column| row[column] + factor * equation[column]);
                }
            }
        }
        // Normal equations are positive definite, so elimination needs no pivoting.
        for pivot in 0..8 {
            let unit = normal[pivot].map(|value| value / normal[pivot][pivot]);
            normal =
                normal.map(|row| array::from_fn(|column| row[column] - row[pivot] * unit[column]));
            normal[pivot] = unit;
        }
        let homography = Self {
            matrix: normal.map(|row| row[8]),
            turns: 0,
            side,
        };
        let is_in_place = |(place, patch): &(Place, &Patch)| {
            let at = homography.place(place.map(|at| at as f32 - middle));
            (0..2).all(|axis| (at[axis] - patch.middle[axis]).abs() < 0.12 * patch.size[axis])
        };
        members.iter().all(is_in_place).then_some(homography)
    }

    fn place(&self, cells: [f32; 2]) -> [f32; 2] {
        let [u, v] = (0..self.turns)
            .fold(cells, |[u, v], _| [v, -u])
            .map(f64::from);
        let [a, b, c, d, e, f, g, h] = self.matrix;
        [a * u + b * v + c, d * u + e * v + f].map(|at| (at / (g * u + h * v + 1.0)) as f32)
    }

    /// Where a position in the straightened copy lies in the picture.
    fn source(&self, x: f32, y: f32) -> [f32; 2] {
        self.place([x, y].map(|at| at / PITCH - MARGIN - self.side as f32 / 2.0))
    }

    fn straightened(&self, frame: &Frame) -> Option<Frame> {
        let length = ((self.side as f32 + 2.0 * MARGIN) * PITCH) as u32;
        frame_of(length, length, |at| {
            let middle = self.source(at.x as f32 + 0.5, at.y as f32 + 0.5);
            let [x, y] = middle.map(|at| (at - 0.5).clamp(0.0, 1e6));
            let Point { x: left, y: top } = pixel(x, y);
            let row = |y| {
                Rgb::from(frame.pixel(left, y))
                    .mix(frame.pixel(left + 1, y).into(), x - left as f32)
            };
            row(top).mix(row(top + 1), y - top as f32).bytes()
        })
    }

    fn read(&self, frame: &Frame, cache: &mut GlyphCache) -> Option<Estimate> {
        let copy = self.straightened(frame)?;
        let axis = Axis::within(
            (MARGIN - 0.06) * PITCH,
            (self.side as f32 + 0.12) * PITCH,
            0.12 * PITCH,
            self.side,
        );
        let grid = Grid { x: axis, y: axis };
        // Numbers that lie on their side are foreign, which is cheaper to learn than a search.
        let contents = cache.read(&copy, grid.cells());
        if contents.iter().any(Content::is_foreign) {
            return None;
        }
        let search = Search::new(&copy, cache).everywhere((self.side - 1) as u32 * PITCH as u32);
        let estimate = search
            .ok()
            .filter(|estimate| estimate.is_whole() && Some(estimate.view.size) == grid.size())?;
        let cells = &estimate.view.cells;
        let gap = (cells[1].rect.x - cells[0].rect.right()) as f32;
        // The copy does not show where the picture ended, only that two sides differ from the rest.
        if surround::is_corner(
            &copy,
            &Grid::within(estimate.view.rect, gap, estimate.view.size),
        ) {
            return None;
        }
        estimate.moved(|rect| self.bounds_of(rect).intersection(frame.bounds()))
    }

    /// The upright box in the picture around a box in the copy.
    fn bounds_of(&self, rect: Rect) -> Rect {
        let corners = [rect.x, rect.right()]
            .into_iter()
            .flat_map(|x| [rect.y, rect.bottom()].map(|y| self.source(x as f32, y as f32)));
        let dots = corners.map(|[x, y]| Rect::new(x as i32, y as i32, 0, 0));
        dots.reduce(Rect::union).unwrap_or(rect)
    }
}
