//! Cuts out and classifies the glyphs of cells, and remembers them from frame to frame.

use std::{
    collections::HashMap,
    hash::{BuildHasher, Hasher},
    sync::LazyLock,
};

use pilot2048_core::{Frame, Rect};

use super::{
    Content, PLAUSIBLE, SURE,
    classes::{ARCHITECTURE, OTHER},
    glyph::Glyph,
    ocr, on_tile, only,
};
use crate::network::{Activations, Network};

static NETWORK: LazyLock<Network> = LazyLock::new(|| {
    Network::from_bytes(&ARCHITECTURE, include_bytes!("../../assets/digits.weights"))
        .expect("the embedded weights fit the layers")
});

/// The chance from which a second reading bears a sure one out.
const LIKELY: f32 = 0.5;
/// The chance up to which a second reading says nothing.
const UNLIKELY: f32 = 1e-4;
/// The exponent of 16384, the first tile with five digits.
const FIRST_LONG_TILE: usize = 14;
/// The share of its width that makes an extended font an ordinary one.
const NARROWED: f32 = 0.75;
const REMEMBERED_GLYPHS: usize = 96;
/// Enough for each tile of a 4x4 game in each cell.
const REMEMBERED_CELLS: usize = 256;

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
pub(crate) struct GlyphCache {
    /// By their fingerprints. These need not be cut again.
    cells: HashMap<u64, Content>,
    /// Those that were last read with certainty. Their likes need not be classified again.
    glyphs: Vec<Content>,
    activations: Activations,
    ocr_activations: Activations,
}

impl GlyphCache {
    /// The tile or zero that `content` may be, if a reading of its characters agrees.
    pub fn confirm_by_ocr(&mut self, frame: &Frame, content: &Content) -> Option<u8> {
        let class =
            (0..OTHER).max_by(|&a, &b| content.chances[a].total_cmp(&content.chances[b]))?;
        let (glyph, exponent) = (content.glyph.as_ref()?, class as u8);
        let needed = match content.chances[class] {
            SURE.. => LIKELY,
            PLAUSIBLE.. => SURE,
            _ => return None,
        };
        let activations = &mut self.ocr_activations;
        let chance = ocr::chance_of_tile(frame, content.cell, glyph, exponent, activations);
        (chance >= needed).then_some(exponent)
    }

    /// Settles the doubtful tiles that a reading of their characters bears out.
    pub fn confirm_doubts(&mut self, frame: &Frame, contents: &mut [Content]) {
        let is_doubtful =
            |content: &&mut Content| content.exponent().is_none() && !content.is_in_motion();
        for content in contents.iter_mut().filter(is_doubtful) {
            let narrowed = |cache: &mut Self| {
                let glyph = content.glyph.as_ref().filter(|_| !content.is_foreign())?;
                let tile = on_tile(frame, glyph.bounds, content.colour, NARROWED)?;
                let again = cache.read(&tile, [tile.bounds()]).pop()?;
                cache.confirm_by_ocr(&tile, &again)
            };
            if let Some(exponent @ 1..) = self
                .confirm_by_ocr(frame, content)
                .or_else(|| narrowed(self))
            {
                content.chances = only(exponent.into(), SURE);
            }
        }
    }

    /// Reads each cell by itself.
    pub fn read(&mut self, frame: &Frame, cells: impl IntoIterator<Item = Rect>) -> Vec<Content> {
        if self.cells.len() >= REMEMBERED_CELLS {
            self.cells.clear();
        }
        let cells: Vec<_> = cells
            .into_iter()
            .map(|cell| (fingerprint(frame, cell), cell))
            .collect();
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
                is_large: known.is_large,
                ..Content::unread(frame, cell, glyph)
            }
        };
        cells.into_iter().map(recall).collect()
    }

    /// The network may take a longer number than it knows for one that it does know.
    fn rule_out_large_tile(&mut self, frame: &Frame, content: &mut Content) {
        let (class, _) = content.likeliest();
        let Some(glyph) = content.glyph.as_ref().filter(|_| class >= FIRST_LONG_TILE) else {
            return;
        };
        let rival = (class < OTHER).then_some(class as u8);
        let activations = &mut self.ocr_activations;
        let [large, known] =
            ocr::chances_of_large_tile(frame, content.cell, glyph, rival, activations);
        if large > known.max(UNLIKELY) {
            (content.chances, content.is_large) = (only(OTHER, 0.0), large >= LIKELY);
        }
    }

    fn classify(&mut self, frame: &Frame, contents: &mut [Content]) {
        let (mut inks, mut new) = (Vec::new(), Vec::new());
        for content in contents {
            let is_alike = |known: &&Content| known.looks_like(content, 0.995);
            if let Some(known) = self.glyphs.iter().rfind(is_alike) {
                content.chances = known.chances;
            } else if let Some(glyph) = &content.glyph {
                inks.extend_from_slice(&*glyph.ink);
                new.push(content);
            }
        }
        for (content, chances) in new
            .into_iter()
            .zip(NETWORK.classify(&inks, &mut self.activations))
        {
            content.chances = chances;
            if content.likeliest().0 == OTHER
                && let Some(glyph) = &content.glyph
                && let Some((exponent, chance @ SURE..)) =
                    ocr::short_label(frame, content.cell, glyph, &mut self.ocr_activations)
            {
                content.chances = only(exponent.into(), chance);
            }
            self.rule_out_large_tile(frame, content);
            if content.is_certain() {
                self.glyphs.push(content.clone());
            }
        }
        self.glyphs
            .drain(..self.glyphs.len().saturating_sub(REMEMBERED_GLYPHS));
    }
}
