//! Reads a board that is turned or seen at an angle, as in a photo of a phone.

use std::array;

use pilot2048_core::{Frame, Point, Rect};

use super::{
    patches::{self, Patch},
    search::Search,
};
use crate::{
    glyphs::{Content, GlyphCache},
    grid::{Axis, Grid, pixel},
    reasons::Estimate,
    rgb::{Rgb, frame_of},
};

/// Glare may spoil a few cells, but with fewer than these the board may be covered.
const LEAST_PATCHES: usize = 13;
/// A picture with more shows a pattern, and would take too long.
const MOST_PATCHES: usize = 600;
/// The steepest slope of a row, about 19 degrees.
const MOST_SLOPE: f32 = 0.35;
/// From cell to cell in the straightened copy, in pixels.
const PITCH: f32 = 72.0;
/// The cells that the copy shows on each side of the board, so that a fifth row is noticed.
const MARGIN: f32 = 1.25;
const SIDE: u32 = ((4.0 + 2.0 * MARGIN) * PITCH) as u32;

/// The whole board, with its cells in the order in which their numbers stand upright.
pub(crate) fn search(frame: &Frame, cache: &mut GlyphCache) -> Option<Estimate> {
    let coarsest = (frame.width().min(frame.height()) / 130).max(1).ilog2();
    let mut levels = (coarsest.saturating_sub(1)..=coarsest).rev();
    let homography = levels.find_map(|level| {
        let patches = patches::find(frame, frame.bounds(), 1 << level);
        let is_seed = |patch: &&Patch| patch.has_ink && patches.len() <= MOST_PATCHES;
        (patches.iter().filter(is_seed)).find_map(|seed| Homography::fit(&mesh(&patches, seed)?))
    })?;
    let mut boards = (0..4).filter_map(|turns| {
        let matrix = homography.matrix;
        Some((turns, Homography { matrix, turns }.read(frame, cache)?))
    });
    // Some numbers read the same upside down.
    let (turns, estimate) = boards.next()?;
    (turns == 0 || boards.next().is_none()).then_some(estimate)
}

/// The column and row of each patch that neighbours link to `seed`, if they span four by four.
fn mesh<'a>(patches: &'a [Patch], seed: &'a Patch) -> Option<Vec<([i32; 2], &'a Patch)>> {
    let mut members = vec![([0, 0], seed)];
    let mut next = 0;
    while let Some(&(place, from)) = members.get(next).filter(|_| next <= 20) {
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
    // A button beside the board may have been taken in, but not a row of cells.
    let corners = (-3..=0).flat_map(|row| (-3..=0).map(move |column| [column, row]));
    let within = |[left, top]: [i32; 2]| {
        let moved = members
            .iter()
            .map(move |&([x, y], patch)| ([x - left, y - top], patch));
        moved.filter(|(place, _)| place.iter().all(|at| (0..4).contains(at)))
    };
    let board: Vec<_> = within(corners.max_by_key(|&corner| within(corner).count())?).collect();
    (board.len() >= LEAST_PATCHES && members.len() <= board.len() + 2).then_some(board)
}

/// A perspective from cells, counted from the board's middle, to pixels.
#[derive(Clone, Copy)]
struct Homography {
    /// The rows of its matrix, but for the last entry, which is 1.
    matrix: [f64; 8],
    /// The quarter turns that the board is given first.
    turns: u8,
}

impl Homography {
    /// The nearest by least squares, if every patch then lies in its place.
    fn fit(members: &[([i32; 2], &Patch)]) -> Option<Self> {
        let mut normal = [[0.0; 9]; 8];
        for (place, patch) in members {
            let [u, v] = place.map(|at| f64::from(at) - 1.5);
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
        };
        let is_in_place = |(place, patch): &([i32; 2], &Patch)| {
            let at = homography.place(place.map(|at| at as f32 - 1.5));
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
        self.place([x, y].map(|at| at / PITCH - MARGIN - 2.0))
    }

    fn straightened(&self, frame: &Frame) -> Option<Frame> {
        frame_of(SIDE, SIDE, |at| {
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
        let axis = Axis::within((MARGIN - 0.06) * PITCH, 4.12 * PITCH, 0.12 * PITCH);
        let grid = Grid { x: axis, y: axis };
        // Numbers that lie on their side are foreign, which is cheaper to learn than a search.
        let contents = cache.read(&copy, grid.cells());
        if contents.iter().any(Content::is_foreign) {
            return None;
        }
        let search = Search::new(&copy, cache).everywhere(3 * PITCH as u32);
        let estimate = search.ok().filter(Estimate::is_whole)?;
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
