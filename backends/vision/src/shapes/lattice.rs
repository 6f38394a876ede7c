//! Lays grids through patches of one size that lie at even distances.

use super::patches::Patch;
use crate::{
    grid::{Axis, Grid, MOST_CELLS, Place},
    order::{pair, quantile, sort},
};

/// The widest gap, as a share of a patch. A tile's own border counts towards it.
const MAX_GAP: f32 = 0.62;

/// In cells: the patches this near to the first one give the pitch.
const NEAR: i32 = 4;

/// An endless grid, with the places where a patch lies on it.
pub(super) struct Lattice {
    /// Its one cell is the patch that it grew from.
    pub grid: Grid,
    pub places: Vec<Place>,
}

/// The lattices through the patches, those with the most patches first.
///
/// `patches` are sorted from the top down, and their edges are right to within `blur` pixels.
pub(super) fn find(patches: &[Patch], blur: f32) -> Vec<Lattice> {
    let mut lattices = Vec::new();
    let mut is_spent = vec![false; patches.len()];
    // Empty cells serve where no tile was found whole.
    let seeds = |has_ink| {
        patches
            .iter()
            .enumerate()
            .filter(move |(_, patch)| patch.has_ink == has_ink)
    };
    for (index, seed) in seeds(true).chain(seeds(false)) {
        if is_spent[index] {
            continue;
        }
        let reach = seed.size.map(|side| 3.6 * (1.0 + MAX_GAP) * side);
        let first = patches.partition_point(|patch| patch.middle[1] < seed.middle[1] - reach[1]);
        let nearby: Vec<_> = (patches.iter().enumerate().skip(first))
            .take_while(|(_, patch)| patch.middle[1] < seed.middle[1] + reach[1])
            .filter(|(_, patch)| {
                (patch.middle[0] - seed.middle[0]).abs() < reach[0]
                    && patch.is_sized_like(seed.size, 0.35, blur)
            })
            .collect();

        let on_lattice = |pitch| {
            let placed = nearby.iter().filter_map(move |&(index, patch)| {
                Some((index, place(patch, seed, pitch, blur, NEAR)?))
            });
            placed.collect::<Vec<_>>()
        };
        let mut ranked: Vec<_> = pitches(seed, nearby.iter().map(|&(_, patch)| patch), blur)
            .into_iter()
            .map(|pitch| (places_of(&on_lattice(pitch)).len(), pitch))
            .collect();
        sort(&mut ranked, |&(count, _)| -(count as i64));
        let most = ranked.first().map_or(0, |best| best.0);
        for &(count, pitch) in ranked
            .iter()
            .take(4)
            .filter(|&&(count, _)| 4 * count >= 3 * most && (seed.has_ink || count >= 4))
        {
            let rough = fit(patches, &on_lattice(pitch), seed, pitch);
            let mut members = on_lattice([rough.x.pitch, rough.y.pitch]);
            if members
                .iter()
                .any(|(_, place)| place.iter().any(|index| index.abs() == NEAR))
            {
                members = far_members(patches, seed, &rough, blur);
            }
            for &(index, _) in &members {
                is_spent[index] |=
                    count >= 8 && patches[index].is_sized_like(seed.size, 0.04, blur);
            }
            lattices.push(Lattice {
                grid: fit(patches, &members, seed, pitch),
                places: places_of(&members),
            });
        }
        // The same patch is often found at both thresholds.
        for (index, patch) in nearby {
            is_spent[index] |= patch.middle == seed.middle && patch.size == seed.size;
        }
    }
    sort(&mut lattices, |lattice| {
        -(lattice.places.len().min(16) as i64)
    });
    lattices
}

/// The patches that lie on `grid`, as far from `seed` as a board may reach.
fn far_members(patches: &[Patch], seed: &Patch, grid: &Grid, blur: f32) -> Vec<(usize, Place)> {
    let pitch = [grid.x.pitch, grid.y.pitch];
    let [first, last] = [-1.0, 1.0].map(|way| {
        let end = seed.middle[1] + way * (MOST_CELLS + 1) as f32 * pitch[1];
        patches.partition_point(|patch| patch.middle[1] < end)
    });
    (first..last)
        .filter(|&index| patches[index].is_sized_like(seed.size, 0.35, blur))
        .filter_map(|index| {
            Some((
                index,
                place(&patches[index], seed, pitch, blur, MOST_CELLS)?,
            ))
        })
        .collect()
}

/// The pitches that would put `seed` and another patch on one board, and that of no gaps.
fn pitches<'a>(seed: &Patch, others: impl Iterator<Item = &'a Patch>, blur: f32) -> Vec<[f32; 2]> {
    let mut pitches = Vec::<[f32; 2]>::new();
    let mut add = |pitch: [f32; 2]| {
        if !pitches
            .iter()
            .any(|known| (0..2).all(|axis| (known[axis] / pitch[axis] - 1.0).abs() < 0.02))
        {
            pitches.push(pitch);
        }
    };
    for other in others.filter(|other| other.is_sized_like(seed.size, 0.15, blur)) {
        // `None` stands for the same row or column, which says nothing about the gap.
        let gaps = |axis: usize| {
            let distance = (other.middle[axis] - seed.middle[axis]).abs();
            let side = seed.size[axis];
            let apart = (1..=3).map(move |cells| distance / cells as f32 - side);
            let plausible =
                apart.filter(move |gap| (-0.03 * side - blur..MAX_GAP * side).contains(gap));
            plausible
                .map(Some)
                .chain((distance < 0.08 * side + blur).then_some(None))
        };
        for (across, down) in gaps(0).flat_map(|across| gaps(1).map(move |down| (across, down))) {
            if let (Some(across), Some(down)) = (across.or(down), down.or(across))
                && (across - down).abs() < 0.25 * seed.size[1] + blur
            {
                add([seed.size[0] + across, seed.size[1] + down]);
            }
        }
    }
    add(seed.size);
    pitches
}

/// The column and row of `patch`, counted from `seed`, if it lies on the lattice within `reach` cells.
fn place(patch: &Patch, seed: &Patch, pitch: [f32; 2], blur: f32, reach: i32) -> Option<Place> {
    let [column, row] = [0, 1].map(|axis| {
        let cells = (patch.middle[axis] - seed.middle[axis]) / pitch[axis];
        let nearest = (cells + 16.5) as i32 - 16;
        let is_on = (cells - nearest as f32).abs() < 0.07 + 0.5 * blur / pitch[axis];
        (is_on && nearest.abs() <= reach && patch.size[axis] < 1.05 * pitch[axis] + blur)
            .then_some(nearest)
    });
    Some([column?, row?])
}

fn places_of(members: &[(usize, Place)]) -> Vec<Place> {
    let mut places: Vec<_> = members.iter().map(|&(_, place)| place).collect();
    sort(&mut places, |&[column, row]| pair(column, row));
    places.dedup();
    places
}

/// The grid nearest to the members by least squares.
fn fit(patches: &[Patch], members: &[(usize, Place)], seed: &Patch, pitch: [f32; 2]) -> Grid {
    let [x, y] = [0, 1].map(|axis| {
        let points = || {
            let offset = |index: usize| patches[index].middle[axis] - seed.middle[axis];
            (members.iter()).map(move |&(index, place)| (place[axis] as f32, offset(index)))
        };
        let count = members.len().max(1) as f32;
        let (mean_place, mean_middle) = points().fold((0.0, 0.0), |sum, point| {
            (sum.0 + point.0 / count, sum.1 + point.1 / count)
        });
        let spread: f32 = points()
            .map(|(place, _)| (place - mean_place).powi(2))
            .sum();
        let lean: f32 = points()
            .map(|(place, middle)| (place - mean_place) * (middle - mean_middle))
            .sum();
        let pitch = if spread > 0.4 {
            lean / spread
        } else {
            pitch[axis]
        };
        let alike = members
            .iter()
            .map(|&(index, _)| &patches[index])
            .filter(|patch| {
                patch.has_ink == seed.has_ink && patch.is_sized_like(seed.size, 0.1, 2.0)
            });
        let mut sides: Vec<_> = alike
            .map(|patch| patch.size[axis])
            .chain([seed.size[axis]])
            .collect();
        let side = quantile(&mut sides, 0.5).min(pitch);
        Axis {
            start: seed.middle[axis] + mean_middle - mean_place * pitch - side / 2.0,
            pitch,
            gap: pitch - side,
            cells: 1,
        }
    });
    Grid { x, y }
}
