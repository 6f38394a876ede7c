//! Finds the patches of even colour that could be cells.

use pilot2048_core::{Frame, Rect};

use crate::{
    edges::{Edges, Region},
    grid::pixel,
    order,
    rgb::Rgb,
};

/// The steps in colour that end a patch: the first parts faint cells from their board, the second
/// passes over texture, glow and noise.
const THRESHOLDS: [u8; 2] = [3, 13];
/// In the frame's pixels: a little under the cells of a 4x4 board of 140 px.
const MIN_SIDE: f32 = 20.0;

/// The width of a cell, in its heights. A game may stretch 2x4 cells over a square window.
pub(super) const ASPECTS: std::ops::Range<f32> = 0.42..2.4;

/// The width of half a tile, in its heights.
const LEAST_HALF_ASPECT: f32 = 1.55;

/// An upright box, in the frame's pixels. Each pair is across, then down.
#[derive(Clone, Copy, Debug)]
pub(super) struct Patch {
    pub middle: [f32; 2],
    pub size: [f32; 2],
    /// Whether something is drawn in its middle.
    pub has_ink: bool,
}

impl Patch {
    /// Whether it has `size`, to within a `share` of that and `blur` pixels.
    pub fn is_sized_like(&self, size: [f32; 2], share: f32, blur: f32) -> bool {
        (0..2).all(|axis| (self.size[axis] - size[axis]).abs() <= share * size[axis] + blur)
    }
}

/// The tiles whose gloss parts them into an upper and a lower patch. `patches` are sorted from the
/// top down, as the result is, and their edges are right to within `blur` pixels.
pub(super) fn glossy(frame: &Frame, patches: &[Patch], blur: f32) -> Vec<Patch> {
    let is_half = |patch: &&Patch| patch.size[0] > LEAST_HALF_ASPECT * patch.size[1];
    let colour = |patch: &Patch| {
        let at = |shift: f32| pixel(patch.middle[0] + shift * patch.size[0], patch.middle[1]);
        Rgb::median([-0.4, -0.35, 0.0, 0.35, 0.4].map(|shift| Rgb::at(frame, at(shift))))
    };
    let mut tiles = Vec::new();
    for (index, upper) in patches
        .iter()
        .enumerate()
        .filter(|(_, patch)| is_half(patch))
    {
        let (top, slack) = (upper.middle[1] - upper.size[1] / 2.0, 1.0 + 1.5 * blur);
        let is_lower = |lower: &&Patch| {
            let between = lower.middle[1] - lower.size[1] / 2.0 - top - upper.size[1];
            between.abs().max((lower.middle[0] - upper.middle[0]).abs()) <= slack
                && lower.is_sized_like(upper.size, 0.2, blur)
                && (upper.has_ink || lower.has_ink)
                // The cells of a text game have this shape too.
                && colour(upper).distance(colour(lower)) > f32::from(THRESHOLDS[0])
        };
        let mut below = (patches[index + 1..].iter())
            .take_while(|lower| lower.middle[1] < top + 2.0 * upper.size[1]);
        tiles.extend(below.find(is_lower).map(|lower| {
            let height = lower.middle[1] + lower.size[1] / 2.0 - top;
            Patch {
                middle: [upper.middle[0], top + height / 2.0],
                size: [upper.size[0], height],
                has_ink: true,
            }
        }));
    }
    order::sort(&mut tiles, |patch| order::float(patch.middle[1]));
    tiles
}

/// The patches within `area`, seen with `scale` pixels averaged into one each way. Nearly
/// so many `cells` of their size must fit into it, across and down.
pub(super) fn find(frame: &Frame, area: Rect, scale: usize, cells: u8) -> Vec<Patch> {
    let Some(edges) = Edges::of(frame, area, scale) else {
        return Vec::new();
    };
    let largest = [area.width, area.height].map(|side| side as f32 / (0.9 * f32::from(cells)));
    let mut patches = Vec::new();
    let mut add = |region: Region, grown_by: i32, threshold| {
        let extent = [0, 1].map(|axis| region.end[axis] - region.start[axis]);
        let size = extent.map(|extent| (extent as i32 + grown_by) as f32 * scale as f32);
        let aspect = size[0] / size[1];
        if extent[0].min(extent[1]) < 6
            || size[0].min(size[1]) < MIN_SIDE
            || !(0.36..3.2).contains(&aspect)
        {
            return;
        }
        let middle = [(0, area.x), (1, area.y)].map(|(axis, origin)| {
            origin as f32 + scale as f32 * (region.start[axis] + region.end[axis] + 1) as f32 / 2.0
        });
        let patch = |middle, size: [f32; 2]| {
            (size[0] <= largest[0] && size[1] <= largest[1]).then(|| Patch {
                middle,
                size,
                has_ink: edges.has_ink(middle, size, threshold),
            })
        };
        if ASPECTS.contains(&aspect) {
            patches.extend(patch(middle, size));
        }
        // Two equal tiles with no gap between them are one region.
        if !(0.76..1.7).contains(&aspect) {
            let long = usize::from(aspect < 1.0);
            let halves = [-0.25, 0.25].map(|shift| {
                let (mut middle, mut size) = (middle, size);
                middle[long] += shift * size[long];
                size[long] /= 2.0;
                patch(middle, size).filter(|half| half.has_ink)
            });
            if let [Some(one), Some(other)] = halves {
                patches.extend([one, other]);
            }
        }
    };
    // An edge takes one pixel from an even region, and averaging blurs another.
    let blur = scale.min(2) as i32;
    for threshold in THRESHOLDS {
        for region in edges.regions(move |step| step <= threshold) {
            if 10 * u64::from(region.area) >= 3 * region.box_area() {
                add(region, blur, threshold);
            }
        }
    }
    // A tile with gloss or a pattern is no even region, but its rim is one connected edge.
    for region in edges.regions(|step| step > THRESHOLDS[1]) {
        add(region, -blur, THRESHOLDS[1]);
    }
    order::sort(&mut patches, |patch| order::float(patch.middle[1]));
    patches
}
