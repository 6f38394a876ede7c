//! The steps in colour between neighbouring pixels, and the regions that they make.

use fearless_simd::{Level, dispatch};
use pilot2048_core::{Frame, Rect};

use crate::disjoint_sets::DisjointSets;

/// A connected set of pixels.
#[derive(Clone, Copy)]
pub(crate) struct Region {
    pub start: [u32; 2],
    pub end: [u32; 2],
    pub area: u32,
}

impl Region {
    fn absorb(&mut self, other: Self) {
        self.start = [0, 1].map(|axis| self.start[axis].min(other.start[axis]));
        self.end = [0, 1].map(|axis| self.end[axis].max(other.end[axis]));
        self.area += other.area;
    }

    pub fn box_area(&self) -> u64 {
        u64::from(self.end[0] - self.start[0]) * u64::from(self.end[1] - self.start[1])
    }
}

/// For each pixel, the largest step in any channel to the pixel on its right or below it.
pub(crate) struct Edges {
    area: Rect,
    scale: usize,
    width: usize,
    steps: Vec<u8>,
}

impl Edges {
    pub fn of(frame: &Frame, area: Rect, scale: usize) -> Option<Self> {
        let (width, height) = (area.width as usize / scale, area.height as usize / scale);
        if width.min(height) < 24 {
            return None;
        }
        let line = |y: usize| {
            let first = (area.y as usize + y) * frame.width() as usize + area.x as usize;
            &frame.rgba()[4 * first..][..4 * width * scale]
        };
        let mut sums = vec![0; 4 * width * scale];
        let mut shrink = |y: usize, row: &mut [u8]| {
            if scale == 1 {
                return row.copy_from_slice(line(y));
            }
            let lines = (y * scale..(y + 1) * scale).step_by(scale.div_ceil(8));
            let lines = Vec::from_iter(lines.map(line));
            dispatch!(Level::new(), _ => average_blocks(&lines, scale, &mut sums, row));
        };
        let mut steps = Vec::with_capacity((width - 1) * (height - 1));
        let [mut upper, mut lower, mut by_channel] = [(); 3].map(|()| vec![0; 4 * width]);
        shrink(0, &mut lower);
        for y in 1..height {
            std::mem::swap(&mut upper, &mut lower);
            shrink(y, &mut lower);
            for (step, ((here, right), below)) in by_channel
                .iter_mut()
                .zip(upper.iter().zip(&upper[4..]).zip(&lower))
            {
                *step = here.abs_diff(*right).max(here.abs_diff(*below));
            }
            let pixels = &by_channel.as_chunks::<4>().0[..width - 1];
            let largest = |&[red, green, blue, _]: &[u8; 4]| red.max(green).max(blue);
            steps.extend(pixels.iter().map(largest));
        }
        Some(Self {
            area,
            scale,
            width: width - 1,
            steps,
        })
    }

    /// A region's place in the frame, for edges that were taken at full size.
    pub fn bounds_of(&self, Region { start, end, .. }: Region) -> Rect {
        let (x, y) = (self.area.x + start[0] as i32, self.area.y + start[1] as i32);
        Rect::new(x, y, end[0] - start[0], end[1] - start[1])
    }

    /// The step at a pixel of the frame, for edges that were taken at full size; 0 outside them.
    #[inline]
    pub fn step_at(&self, x: i32, y: i32) -> u8 {
        let [x, y] = [x - self.area.x, y - self.area.y].map(|at| at as u32 as usize);
        let step = self
            .steps
            .get(y.saturating_mul(self.width).saturating_add(x));
        step.copied().filter(|_| x < self.width).unwrap_or(0)
    }

    /// Joins each row's runs of wanted steps to those that they touch in the row above.
    pub fn regions(&self, is_wanted: impl Fn(u8) -> bool + Copy) -> impl Iterator<Item = Region> {
        let (mut regions, mut sets) = (Vec::<Region>::new(), DisjointSets::new(0));
        let (mut above, mut runs) = (Vec::<(u32, u32, usize)>::new(), Vec::new());
        for (row, y) in self.steps.chunks_exact(self.width).zip(0..) {
            let (mut x, mut first_above) = (0, 0);
            loop {
                let start = x + run_length(&row[x..], |step| !is_wanted(step));
                if start == row.len() {
                    break;
                }
                x = start + run_length(&row[start..], is_wanted);
                let (start, end) = (start as u32, x as u32);
                while above.get(first_above).is_some_and(|run| run.1 <= start) {
                    first_above += 1;
                }
                let run = Region {
                    start: [start, y],
                    end: [end, y + 1],
                    area: end - start,
                };
                let mut owner: Option<usize> = None;
                for touched in above[first_above..].iter().take_while(|run| run.0 < end) {
                    let other = sets.root(touched.2);
                    match owner {
                        None => regions[other].absorb(run),
                        Some(owner) if owner != other => {
                            let joined = regions[other];
                            regions[owner].absorb(joined);
                            sets.join(owner, other);
                        }
                        Some(_) => {}
                    }
                    owner.get_or_insert(other);
                }
                // Specks, of which a photo has millions, start no region.
                if owner.is_none() && run.area > 1 {
                    owner = Some(sets.push());
                    regions.push(run);
                }
                runs.extend(owner.map(|owner| (start, end, owner)));
            }
            std::mem::swap(&mut above, &mut runs);
            runs.clear();
        }
        (regions.into_iter().enumerate())
            .filter_map(move |(index, region)| (sets.root(index) == index).then_some(region))
    }

    pub fn has_ink(&self, middle: [f32; 2], size: [f32; 2], threshold: u8) -> bool {
        let [columns, rows] = [(0, self.area.x), (1, self.area.y)].map(|(axis, origin)| {
            let at = |shift: f32| {
                (middle[axis] + shift * size[axis] - origin as f32) / self.scale as f32
            };
            at(-0.2) as usize..at(0.2) as usize
        });
        let mut rows = self
            .steps
            .chunks_exact(self.width)
            .skip(rows.start)
            .take(rows.len());
        rows.any(|row| {
            row.get(columns.clone())
                .is_some_and(|row| row.iter().any(|&step| step > threshold + 3))
        })
    }
}

/// Sets each pixel of `row` to the mean of `scale` pixels in each of at most 8 `lines`.
#[inline(always)]
fn average_blocks(lines: &[&[u8]], scale: usize, sums: &mut [u16], row: &mut [u8]) {
    sums.fill(0);
    for line in lines {
        for (sum, &level) in sums.iter_mut().zip(*line) {
            *sum = sum.wrapping_add(level.into());
        }
    }
    let stride = scale.div_ceil(32);
    let weight = (1 << 24) / (lines.len() * scale.div_ceil(stride)) as u64;
    let blocks = sums.as_chunks::<4>().0.chunks_exact(scale);
    for (pixel, block) in row.as_chunks_mut::<4>().0.iter_mut().zip(blocks) {
        // Four channels of 16 bits in one word. At most 8 by 32 levels fit in each.
        let add = |total: u64, sum: &[u16; 4]| total.wrapping_add(bytemuck::cast(*sum));
        let total = match stride {
            1 => block.iter().fold(0, add),
            _ => block.iter().step_by(stride).fold(0, add),
        };
        *pixel = bytemuck::cast::<_, [u16; 4]>(total)
            .map(|sum| ((u64::from(sum) * weight + (1 << 23)) >> 24) as u8);
    }
}

/// How many of the first `steps` pass `test`.
fn run_length(steps: &[u8], test: impl Fn(u8) -> bool) -> usize {
    let all_pass = |block: &&[u8; 16]| block.iter().fold(true, |all, &step| all & test(step));
    let skipped = 16 * steps.as_chunks().0.iter().take_while(all_pass).count();
    let rest = steps[skipped..].iter().take_while(|&&step| test(step));
    skipped + rest.count()
}
