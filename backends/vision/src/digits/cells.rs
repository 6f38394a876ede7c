//! Reads the number in each cell, and checks the cells of a board against each other.

use std::{
    collections::HashMap,
    hash::{BuildHasher, Hasher},
    sync::LazyLock,
};

use pilot2048_core::{Frame, Rect};

use super::{
    classes::{CLASSES, DESIGN, OTHER},
    glyph::Glyph,
    spelt,
};
use crate::{
    grid::Grid,
    network::{Network, Tape},
    rgb::{Rgb, quantile},
};

static NETWORK: LazyLock<Network> = LazyLock::new(|| {
    Network::from_bytes(&DESIGN, include_bytes!("../../assets/digits.weights"))
        .expect("the embedded weights fit the layers")
});

/// The chance from which a cell is known.
const SURE: f32 = 0.85;
/// The chance from which a glyph is remembered, or may overrule a tile's colour.
const CERTAIN: f32 = 0.97;
/// The chance from which a second reading may settle a glyph.
const PLAUSIBLE: f32 = 0.1;
/// The chance from which a second reading bears a sure one out.
const LIKELY: f32 = 0.5;
const REMEMBERED_GLYPHS: usize = 96;
/// Enough for each tile of a game in each cell.
const REMEMBERED_CELLS: usize = 256;
/// The distance within which two tiles, or two empty cells, have the same colour.
pub(super) const SAME_COLOUR: f32 = 26.0;

/// The distance within which two cells differ only by compression.
const SAME_PAINT: f32 = 4.0;
/// In a cell's heights. A larger mark could hide a tile.
const LARGEST_POINTER: f32 = 0.4;
/// In a cell's sides. A new tile that is still growing lies nearer to the middle.
const OFF_MIDDLE: f32 = 0.07;

/// What one cell shows.
#[derive(Clone)]
pub(crate) struct Content {
    glyph: Option<Glyph>,
    cell: Rect,
    /// The colour around the number.
    pub colour: Rgb,
    /// The colour just outside the cell's corners.
    surround: Rgb,
    /// Whether one side has another colour than the other, as under a sliding tile.
    is_torn: bool,
    chances: [f32; CLASSES],
    /// Set when the rest of the board speaks against the reading.
    is_suspect: bool,
    /// Set when all numbers of the board end at the same place.
    is_aligned_right: bool,
}

impl Content {
    fn unread(frame: &Frame, cell: Rect, glyph: Option<Glyph>) -> Self {
        let colour_at = |(across, down)| Rgb::at(frame, cell.point_at(across, down));
        let around = [
            (0.2, 0.2),
            (0.8, 0.2),
            (0.2, 0.8),
            (0.8, 0.8),
            (0.5, 0.15),
            (0.5, 0.85),
            (0.35, 0.85),
        ]
        .map(colour_at);
        let mut chances = [0.0; CLASSES];
        chances[0] = 1.0;
        Self {
            glyph,
            cell,
            colour: Rgb::median(around),
            surround: Rgb::median(
                [(-0.03, -0.03), (1.03, -0.03), (-0.03, 1.03), (1.03, 1.03)].map(colour_at),
            ),
            is_torn: around[0]
                .distance(around[3])
                .min(around[1].distance(around[2]))
                > SAME_COLOUR,
            chances,
            is_suspect: false,
            is_aligned_right: false,
        }
    }

    fn likeliest(&self) -> (usize, f32) {
        let classes = self.chances.into_iter().enumerate();
        classes
            .max_by(|a, b| a.1.total_cmp(&b.1))
            .unwrap_or((OTHER, 0.0))
    }

    fn is_centred(&self) -> bool {
        self.glyph.as_ref().is_none_or(|glyph| {
            let [across, down] = glyph.offset.map(f32::abs);
            down < 0.24 && (across < 0.19 || self.is_aligned_right)
        })
    }

    /// The exponent, 0 for an empty cell, unless there is doubt.
    pub fn exponent(&self) -> Option<u8> {
        let (class, chance) = self.likeliest();
        let is_known = class != OTHER && chance >= SURE && !self.is_suspect;
        (is_known && (class == 0 || self.is_centred())).then_some(class as u8)
    }

    pub fn is_tile(&self) -> bool {
        self.exponent().is_some_and(|exponent| exponent > 0)
    }

    pub fn is_empty(&self) -> bool {
        self.exponent() == Some(0)
    }

    pub fn is_certain(&self) -> bool {
        self.exponent().is_some() && self.likeliest().1 >= CERTAIN
    }

    pub fn certain_exponent(&self) -> Option<u8> {
        self.exponent().filter(|_| self.is_certain())
    }

    /// Whether it clearly shows something that is no 2048 tile.
    pub fn is_foreign(&self) -> bool {
        self.chances[OTHER] >= SURE
    }

    /// Whether it has a clear mark in its middle: a number, or the dot of an empty cell.
    pub fn is_marked(&self) -> bool {
        self.is_centred()
            && self.glyph.as_ref().is_some_and(|glyph| {
                glyph.contrast > 22.0 && glyph.height < 0.65 * self.cell.height as f32
            })
    }

    /// Whether it is in doubt in the way that a tile on its way through would cause.
    pub fn is_in_motion(&self) -> bool {
        self.exponent().is_none() && (self.is_torn || !self.is_centred())
    }

    /// Whether both have the same colour and size, and ink that correlates above `likeness`.
    fn looks_like(&self, other: &Self, likeness: f32) -> bool {
        let (Some(one), Some(another)) = (&self.glyph, &other.glyph) else {
            return false;
        };
        self.colour.distance(other.colour) < 8.0
            && (one.height - another.height).abs() <= 1.0 + 0.08 * one.height
            && correlation(one, another) > likeness
    }
}

fn correlation(one: &Glyph, other: &Glyph) -> f32 {
    let dot = |a: &Glyph, b: &Glyph| {
        // Separate sums let the compiler use vectors.
        let mut sums = [0.0; 16];
        for (a, b) in a
            .ink
            .as_chunks::<16>()
            .0
            .iter()
            .zip(b.ink.as_chunks::<16>().0)
        {
            (0..16).for_each(|lane| sums[lane] += a[lane] * b[lane]);
        }
        sums.iter().sum::<f32>()
    };
    dot(one, other) / (dot(one, one) * dot(other, other)).sqrt().max(1e-6)
}

/// Of all of a cell's pixels and its size.
fn fingerprint(frame: &Frame, cell: Rect) -> u64 {
    let mut hasher = foldhash::quality::FixedState::default().build_hasher();
    hasher.write_u32(cell.width);
    if let Some(seen) = cell.intersection(frame.bounds()) {
        // A cell that the frame cuts off is its own kind.
        hasher.write_i32(seen.x - cell.x);
        hasher.write_i32(seen.y - cell.y);
        for y in seen.y..seen.bottom() {
            let first = y as usize * frame.width() as usize + seen.x as usize;
            hasher.write(&frame.rgba()[4 * first..][..4 * seen.width as usize]);
        }
    }
    hasher.finish()
}

/// What earlier readings found, so that a game at rest costs little to read again.
#[derive(Default)]
pub(crate) struct Memory {
    /// By their fingerprints. These need not be cut again.
    cells: HashMap<u64, Content>,
    /// Those that were last read with certainty. Their likes need not be classified again.
    glyphs: Vec<Content>,
    tape: Tape,
    spelling_tape: Tape,
}

impl Memory {
    /// The tile or zero that `content` may be, if a reading of its characters agrees.
    pub fn confirm_by_spelling(&mut self, frame: &Frame, content: &Content) -> Option<u8> {
        let class =
            (0..OTHER).max_by(|&a, &b| content.chances[a].total_cmp(&content.chances[b]))?;
        let (glyph, exponent) = (content.glyph.as_ref()?, class as u8);
        let needed = match content.chances[class] {
            SURE.. => LIKELY,
            PLAUSIBLE.. => SURE,
            _ => return None,
        };
        let chance = spelt::chance_of_tile(
            frame,
            content.cell,
            glyph,
            exponent,
            &mut self.spelling_tape,
        );
        (chance >= needed).then_some(exponent)
    }

    /// Reads each cell by itself.
    pub fn read(&mut self, frame: &Frame, cells: impl Iterator<Item = Rect>) -> Vec<Content> {
        if self.cells.len() >= REMEMBERED_CELLS {
            self.cells.clear();
        }
        let cells: Vec<_> = cells.map(|cell| (fingerprint(frame, cell), cell)).collect();
        let (mut keys, mut new) = (Vec::new(), Vec::new());
        for &(key, cell) in &cells {
            if !self.cells.contains_key(&key) && !keys.contains(&key) {
                keys.push(key);
                new.push(Content::unread(frame, cell, Glyph::cut(frame, cell)));
            }
        }
        self.classify(frame, &mut new);
        self.cells.extend(keys.into_iter().zip(new));
        let recall = |(key, cell): (u64, Rect)| {
            let known = &self.cells[&key];
            let glyph = known.glyph.clone().map(|mut glyph| {
                glyph.bounds.x += cell.x - known.cell.x;
                glyph.bounds.y += cell.y - known.cell.y;
                glyph
            });
            Content {
                chances: known.chances,
                ..Content::unread(frame, cell, glyph)
            }
        };
        cells.into_iter().map(recall).collect()
    }

    fn classify(&mut self, frame: &Frame, contents: &mut [Content]) {
        let (mut inks, mut new) = (Vec::new(), Vec::new());
        for content in contents {
            if let Some(known) = self
                .glyphs
                .iter()
                .rfind(|known| known.looks_like(content, 0.995))
            {
                content.chances = known.chances;
            } else if let Some(glyph) = &content.glyph {
                inks.extend_from_slice(&*glyph.ink);
                new.push(content);
            }
        }
        for (content, chances) in new.into_iter().zip(NETWORK.classify(&inks, &mut self.tape)) {
            content.chances = chances;
            if content.likeliest().0 == OTHER
                && let Some(glyph) = &content.glyph
                && let Some((exponent, chance @ SURE..)) =
                    spelt::short_label(frame, content.cell, glyph, &mut self.spelling_tape)
            {
                content.chances = [0.0; CLASSES];
                content.chances[usize::from(exponent)] = chance;
            }
            if content.is_certain() {
                self.glyphs.push(content.clone());
            }
        }
        self.glyphs
            .drain(..self.glyphs.len().saturating_sub(REMEMBERED_GLYPHS));
    }
}

/// Accepts numbers that are set to the right of wide cells, as in text games, if all of them are.
pub(super) fn allow_right_alignment(grid: &Grid, contents: &mut [Content]) {
    if grid.x.pitch <= 1.3 * grid.y.pitch {
        return;
    }
    let numbers = contents.iter().filter(|content| content.likeliest().0 > 0);
    let ends = numbers.filter_map(|content| Some(content.glyph.as_ref()?.right));
    let (first, last) = ends.fold((1.0f32, 0.0f32), |(first, last), end| {
        (first.min(end), last.max(end))
    });
    contents
        .iter_mut()
        .for_each(|content| content.is_aligned_right = first > 0.6 && last - first < 0.07);
}

/// Uses that equal tiles of one board look alike, and that its empty cells do.
pub(crate) fn reconcile(contents: &mut [Content]) {
    for index in 0..contents.len() {
        if contents[index].exponent().is_none() {
            let twins: Vec<_> = contents
                .iter()
                .filter(|other| other.looks_like(&contents[index], 0.93))
                .collect();
            let mean = |class: usize| {
                twins.iter().map(|twin| twin.chances[class]).sum::<f32>() / twins.len() as f32
            };
            if twins.len() > 1 {
                contents[index].chances = std::array::from_fn(mean);
            }
        }
    }
    for index in 0..contents.len() {
        if is_under_pointer(&contents[index], contents) {
            contents[index].glyph = None;
            contents[index].chances = std::array::from_fn(|class| f32::from(class == 0));
        }
    }
    // Among clear tiles an odd glyph is an odd font, and only has to be told from the other 16.
    let count =
        |test: fn(&Content) -> bool| contents.iter().filter(|content| test(content)).count();
    if count(Content::is_foreign) == 0
        && count(Content::is_tile) >= count(|content| content.exponent().is_none()).max(2)
    {
        for content in contents.iter_mut() {
            let (class, chance) = content.likeliest();
            if (1..OTHER).contains(&class)
                && (0.6..SURE).contains(&chance)
                && chance >= CERTAIN * (1.0 - content.chances[OTHER])
            {
                content.chances[class] = SURE;
            }
        }
    }
    let suspects: Vec<_> = contents
        .iter()
        .map(|content| is_contradicted(content, contents))
        .collect();
    let empties_differ = !are_linked(
        contents
            .iter()
            .filter(|content| content.is_empty())
            .collect(),
        |one, other| {
            // Behind glass, a cell's colour changes with that of its surround, but only so far.
            let distance = one.colour.distance(other.colour);
            let relative = (one.colour - one.surround).distance(other.colour - other.surround);
            (1.5 * relative).clamp(distance / 3.0, distance)
        },
    );
    for (content, is_suspect) in contents.iter_mut().zip(suspects) {
        content.is_suspect = is_suspect || (empties_differ && content.is_empty());
    }
}

/// Whether it is an empty cell with a pointer or a touch marker on it: a small mark that is no
/// number, on the colour that the blank cells have and no tile has.
fn is_under_pointer(content: &Content, board: &[Content]) -> bool {
    let Some(glyph) = &content.glyph else {
        return false;
    };
    let blanks = board.iter().filter(|other| other.glyph.is_none());
    let mut tiles = board.iter().filter(|other| other.is_tile()).peekable();
    !content.is_torn
        && content.chances[1..OTHER].iter().sum::<f32>() < PLAUSIBLE
        && glyph.bounds.width.max(glyph.bounds.height) as f32
            <= LARGEST_POINTER * content.cell.height as f32
        && glyph.offset.iter().any(|offset| offset.abs() > OFF_MIDDLE)
        && blanks
            .filter(|blank| blank.colour.distance(content.colour) < SAME_PAINT)
            .count()
            >= 2
        && tiles.peek().is_some()
        && tiles.all(|tile| tile.colour.distance(content.colour) > SAME_COLOUR)
}

fn is_contradicted(content: &Content, board: &[Content]) -> bool {
    // Where empty cells have a dot, a blank one is a tile whose number is too faint.
    if content.is_empty()
        && content
            .glyph
            .as_ref()
            .is_none_or(|glyph| glyph.contrast < 14.0)
    {
        let is_dot = |other: &Content| other.likeliest().0 == 0 && other.is_marked();
        return board
            .iter()
            .any(|other| is_dot(other) && other.colour.distance(content.colour) > SAME_COLOUR);
    }
    let (Some(exponent), Some(glyph)) = (content.exponent(), &content.glyph) else {
        return false;
    };
    // A new tile that is still growing is too small to trust.
    let tiles = board.iter().filter(|other| other.is_tile());
    let mut heights: Vec<_> = tiles
        .filter_map(|tile| Some(tile.glyph.as_ref()?.height))
        .collect();
    if (1..=3).contains(&exponent) && glyph.height < 0.5 * quantile(&mut heights, 0.5) {
        return true;
    }
    board
        .iter()
        .any(|other| match (other.exponent(), &other.glyph) {
            // Where empty cells are blank, a mark is something else.
            (Some(0), None) => exponent == 0 && content.is_marked(),

            (Some(same), Some(_)) if same == exponent => {
                exponent > 0
                    && !content.is_certain()
                    && content.colour.distance(other.colour) > 2.0 * SAME_COLOUR
            }
            (Some(_), Some(_)) => !content.is_certain() && content.looks_like(other, 0.97),
            _ => false,
        })
}

/// Whether small steps in colour lead from each item to every other, as across a gradient.
pub(super) fn are_linked<T: Copy>(mut items: Vec<T>, step: impl Fn(T, T) -> f32) -> bool {
    let mut reached: Vec<_> = items.pop().into_iter().collect();
    while let Some(from) = reached.pop() {
        reached.extend(items.extract_if(.., |&mut item| step(from, item) < 1.25 * SAME_COLOUR));
    }
    items.is_empty()
}
