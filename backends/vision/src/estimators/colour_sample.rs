//! The estimator that finds the board by its colour and tells each tile by its own.

use std::sync::{Mutex, PoisonError};

use pilot2048_core::{
    Button, Candidates, Context, Frame, Reading, Rect, Registry, Result, StateEstimator,
};
use serde::{Deserialize, Serialize};

use super::{MOST_OBSCURED, reading};
use crate::{
    colour::{
        ColourReading, PaletteMatcher, Phase,
        options::PaletteOptions,
        palette::{Palette, either, with_all_golds},
    },
    dither::is_dithered,
    glyphs::GlyphCache,
    reasons::{Estimate, Reason},
};

struct ColourSample {
    matcher: PaletteMatcher,
    /// Used only with a hint.
    cache: Mutex<GlyphCache>,
}

/// The colours decide, but a number that says otherwise puts its cell in doubt.
fn by_colours(frame: &Frame, colours: ColourReading, cache: &mut GlyphCache) -> Estimate {
    let (estimate, phase, is_new) = (colours.estimate, colours.phase, colours.is_new);
    if !phase.shows_numbers() {
        return estimate;
    }
    let mut reason = estimate.doubt().unwrap_or(Reason::NumberDisagrees);
    let mut view = estimate.view;
    let has_overlay = view.overlay.is_some();
    // Dithering shifts the colours.
    let is_dithered = view.board().is_none() && is_dithered(frame, view.rect);
    let mut foreign = Vec::new();
    for (cell, is_new) in view.cells.iter_mut().zip(is_new) {
        if is_new || cell.candidates.contains(0) {
            continue;
        }
        let content = &cache.read(frame, [cell.rect])[0];
        match content.exponent() {
            Some(exponent) if cell.candidates.contains(exponent) => {}
            Some(exponent @ 1..) => {
                cell.candidates = either(cell.candidates, Candidates::exactly(exponent));
                if phase == Phase::Still {
                    reason = Reason::NumberDisagrees;
                }
            }
            _ if has_overlay || is_dithered => cell.candidates = with_all_golds(cell.candidates),
            _ => {
                if colours.is_inexact && phase == Phase::Still {
                    cell.candidates = with_all_golds(cell.candidates);
                }
                foreign.extend(content.is_foreign().then_some(cell));
            }
        }
    }
    if foreign.len() > MOST_OBSCURED && phase == Phase::Still {
        for cell in foreign {
            cell.candidates = Candidates::ANY;
        }
        reason = Reason::NumberDisagrees;
    }
    if has_overlay {
        reason = Reason::UnderMessage;
    }
    Estimate::new(view, reason)
}

impl StateEstimator for ColourSample {
    fn estimate(&self, frame: &Frame, hint: Option<Rect>) -> Result<Reading> {
        let estimate = match hint.and_then(|hint| self.matcher.follow(frame, hint)) {
            Some(colours) => {
                let cache = &mut self.cache.lock().unwrap_or_else(PoisonError::into_inner);
                Ok(by_colours(frame, colours, cache))
            }
            None => (self.matcher.search(frame))
                .map(|colours| by_colours(frame, colours, &mut GlyphCache::default())),
        };
        Ok(reading(frame, hint, estimate))
    }

    fn buttons(&self, frame: &Frame, area: Rect) -> Vec<Button> {
        super::buttons(&self.matcher, frame, area)
    }
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Options {
    palettes: Vec<PaletteOptions>,
}

pub(super) fn register(registry: &mut Registry) {
    let about = "Finds the board by its colour and tells each tile by its own. It knows the \
        original game and play2048.co; `palettes` adds others, each like (board: \"#bbada0\", \
        empty: \"#cdc1b4\", tiles: {2: \"#eee4da\", 4: \"#ede0c8\"}, tolerance: 6).";
    let build = |options: Options, context: &Context| {
        let mut palettes = Vec::new();
        for (palette, number) in options.palettes.into_iter().zip(1..) {
            let refuse = |fault| context.refuse(format!("palette {number}: {fault}"));
            palettes.extend(
                Palette::try_from(palette)
                    .map_err(refuse)?
                    .with_wide_gamut(),
            );
        }
        palettes.extend(Palette::built_in());
        let (matcher, cache) = (PaletteMatcher::new(palettes), Mutex::default());
        Ok(Box::new(ColourSample { matcher, cache }) as Box<dyn StateEstimator>)
    };
    registry.estimators.add("ColourSample", about, build);
}
