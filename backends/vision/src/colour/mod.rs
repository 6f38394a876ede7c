//! The estimator that finds the board by its colour and tells each tile by its own.

mod cells;
mod ground;
mod growing;
mod locate;
mod overlay;
mod palette;
#[cfg(test)]
mod tests;

use std::{
    array,
    sync::{Mutex, PoisonError},
};

use pilot2048_core::{
    BoardView, Button, Candidates, Cell, Frame, Reading, Rect, Registry, Result, StateEstimator,
};
use serde::{Deserialize, Serialize};

pub(crate) use self::palette::either;
use self::{
    cells::Sample,
    ground::{Border, Ground},
    palette::{Palette, PaletteOptions},
};
use crate::{
    arbiter,
    digits::{cells::Memory, size},
    grid::{Grid, pixel},
    reasons::{self, Finding, Reason},
    rgb::Rgb,
};

/// A border further than this from its palette's colour means that all colours are shifted.
const MAX_BORDER_ERROR: f32 = 6.0;

pub(crate) struct ColourSample {
    palettes: Vec<Palette>,
    grounds: Vec<Ground>,
    /// Used only with a hint.
    memory: Mutex<Memory>,
}

/// A board as its colours tell it.
pub(crate) struct Sighting {
    pub finding: Finding,
    pub phase: Phase,
    /// The cells whose new tile is not yet full size.
    pub is_new: [bool; 16],
}

/// How far the original game's animations have come.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Phase {
    /// Tiles seem to slide, or to lie under a fading overlay.
    Unreadable,
    /// The new tile has only begun, and merges may not show yet.
    Merging,
    /// All tiles show their values, though the new one is still growing.
    Growing,
    Still,
}

impl ColourSample {
    fn new(palettes: Vec<Palette>) -> Self {
        Self {
            grounds: Ground::to_search_for(&palettes),
            palettes,
            memory: Mutex::default(),
        }
    }

    /// An estimator of the original game alone.
    pub fn classic() -> Self {
        Self::new(Palette::classics())
    }

    /// Whether the border of `board` has the colour of a palette.
    pub fn has_border_at(&self, frame: &Frame, board: Rect) -> bool {
        self.palettes_explaining(&Border::of(frame, board, 0.012))
            .next()
            .is_some()
    }

    /// The board whose outline is still at `hint`, give or take a few pixels.
    pub fn follow(&self, frame: &Frame, hint: Rect) -> Option<Sighting> {
        if hint.intersection(frame.bounds().grown(4)) != Some(hint) {
            return None;
        }
        let border = Border::of(frame, hint, 0.008);
        let (_, ground) = self.palettes_explaining(&border).next()?;
        self.read(frame, &locate::trace_outline(frame, &ground, hint)?, true)
            .ok()
    }

    /// The largest board in the frame, or the reason why there is none.
    pub fn search(&self, frame: &Frame) -> Result<Sighting, Reason> {
        let mut reason = Reason::NoKnownColours;
        for ground in &self.grounds {
            let mut grids = locate::search(frame, ground);
            grids.sort_by(|a, b| b.x.pitch.total_cmp(&a.x.pitch));
            for grid in grids {
                // The outline gives the same rectangle as later readings with a hint will.
                let traced = locate::trace_outline(frame, ground, grid.rect())
                    .filter(|traced| (traced.x.gap - grid.x.gap).abs() <= 1.0 + 0.2 * grid.x.gap);
                match self.read(frame, &traced.unwrap_or(grid), false) {
                    Ok(sighting) => return Ok(sighting),
                    Err(fault) => reason = reason.max(fault),
                }
            }
        }
        Err(reason)
    }

    fn palettes_explaining(&self, border: &Border) -> impl Iterator<Item = (&Palette, Ground)> {
        self.palettes.iter().filter_map(|palette| {
            let (ground, error) = Ground::explaining(border, palette);
            (error <= MAX_BORDER_ERROR.max(palette.tolerance)).then_some((palette, ground))
        })
    }

    /// Reads the board on `grid`, if it has the colours of a palette. One that `is_followed`
    /// from an earlier frame is given more benefit of the doubt in mid-animation.
    pub fn read(&self, frame: &Frame, grid: &Grid, is_followed: bool) -> Result<Sighting, Reason> {
        let rect = grid.rect();
        let border = Border::of(frame, rect, 0.4 * grid.x.gap / rect.width as f32);
        let mut fitting: Vec<_> = self.palettes_explaining(&border).collect();
        let &(_, ground) = fitting.first().ok_or(Reason::NoKnownColours)?;
        fitting.retain(|(_, other)| other.veil.is_some() == ground.veil.is_some());
        if locate::continues(frame, &ground, grid) {
            return Err(size::of_larger(frame, grid));
        }

        let samples: [Sample; 16] =
            array::from_fn(|cell| Sample::take(frame, grid, cell, ground.veil));
        let palettes = closest(fitting.into_iter().map(|(palette, _)| palette), &samples);
        let palette = palettes[0];

        let is_veiled = ground.veil.is_some();
        let told = cells::tell(frame, grid, &samples, palette, is_veiled);
        let is_growing = told.is_new.contains(&true);
        if is_covered(
            frame,
            grid,
            &ground,
            palette,
            is_followed || is_growing || is_veiled,
        ) {
            return Err(Reason::Covered);
        }
        let mut view = BoardView::new(rect, told.cells);
        for rival in &palettes[1..] {
            for ((cell, sample), is_new) in view.cells.iter_mut().zip(&samples).zip(told.is_new) {
                if !is_new && let Some(tiles) = sample.at_rest(rival, is_veiled) {
                    cell.candidates = either(cell.candidates, tiles);
                }
            }
        }
        if view.board().is_some_and(|board| board.tile_sum() == 0) {
            return Err(Reason::NoTiles);
        }

        let unreadable = match ground.veil {
            Some(veil) => {
                let explained = samples.iter().filter(|sample| sample.error(palette) < 14.0);
                if explained.count() < 9 {
                    return Err(Reason::NoKnownColours);
                }
                let is_named =
                    veil.opacity >= 0.2 && overlay::has_message(frame, grid, &ground, palette);
                view.overlay = is_named.then_some(veil.overlay);
                let is_whole = is_named && veil.has_faded_in();
                if is_whole {
                    overlay::find_buttons(frame, &mut view);
                }
                (!is_whole).then_some(Reason::Fading)
            }
            // A sliding tile may pass exactly over a cell, so no cell can be trusted.
            None => samples
                .iter()
                .any(|sample| sample.is_torn(palette))
                .then_some(Reason::Moving),
        };
        if unreadable.is_some() {
            view.cells = view.cells.map(|cell| Cell::new(cell.rect, Candidates::ANY));
        }
        let reason = unreadable.unwrap_or_else(|| doubt(&view, is_growing));
        let phase = if unreadable.is_some() {
            Phase::Unreadable
        } else if told.merges_may_be_hidden {
            Phase::Merging
        } else if is_growing {
            Phase::Growing
        } else {
            Phase::Still
        };
        Ok(Sighting {
            finding: Finding::new(view, reason),
            phase,
            is_new: told.is_new,
        })
    }
}

/// The palette that fits the cells best, then any others that fit about as well.
fn closest<'a>(
    palettes: impl Iterator<Item = &'a Palette>,
    samples: &[Sample],
) -> Vec<&'a Palette> {
    let misfit = |palette| {
        samples
            .iter()
            .map(|sample| sample.error(palette).min(12.0))
            .sum()
    };
    let mut ranked: Vec<(f32, _)> = palettes.map(|palette| (misfit(palette), palette)).collect();
    ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
    let limit = ranked.first().map_or(0.0, |best| 1.25 * best.0 + 1.0);
    let close = ranked.into_iter().filter(|&(misfit, _)| misfit <= limit);
    close.map(|(_, palette)| palette).collect()
}

/// Whether something foreign lies on several of the places where the gaps cross.
fn is_covered(
    frame: &Frame,
    grid: &Grid,
    ground: &Ground,
    palette: &Palette,
    is_lenient: bool,
) -> bool {
    let crossings = (0..5).flat_map(|row| (0..5).map(move |column| (row, column)));
    let foreign = crossings.filter(|&(row, column)| {
        let is_corner = row % 4 == 0 && column % 4 == 0;
        let is_under_message = ground.veil.is_some() && row % 4 != 0 && column % 4 != 0;
        let colour = Rgb::at(frame, pixel(grid.x.line(column), grid.y.line(row)));
        // A tile that has just merged swells over its crossings.
        let is_swollen_tile = || {
            (palette.tiles.iter()).any(|&(tile, _)| {
                [
                    palette.board,
                    palette.glowing(palette.board),
                    palette.glowing(tile),
                ]
                .iter()
                .any(|&behind| colour.distance_to_mixtures(tile, behind) < 12.0)
            })
        };
        !(is_corner
            || is_under_message
            || ground.matches(colour)
            || (is_lenient && is_swollen_tile()))
    });
    foreign.count() >= 3
}

/// Why cells would be in doubt.
fn doubt(view: &BoardView, is_growing: bool) -> Reason {
    if view.overlay.is_some() {
        Reason::UnderMessage
    } else if is_growing {
        Reason::Moving
    } else if view
        .cells
        .iter()
        .any(|cell| cell.candidates == Candidates::ANY)
    {
        Reason::UnknownColour
    } else {
        Reason::SharedColour
    }
}

impl StateEstimator for ColourSample {
    fn estimate(&self, frame: &Frame, hint: Option<Rect>) -> Result<Reading> {
        let finding = match hint.and_then(|hint| self.follow(frame, hint)) {
            Some(sighting) => {
                let memory = &mut self.memory.lock().unwrap_or_else(PoisonError::into_inner);
                Ok(arbiter::by_colours(frame, sighting, memory))
            }
            None => (self.search(frame))
                .map(|sighting| arbiter::by_colours(frame, sighting, &mut Memory::default())),
        };
        Ok(reasons::reading(finding))
    }

    fn buttons(&self, frame: &Frame, area: Rect) -> Vec<Button> {
        crate::buttons::read(frame, area)
    }
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Options {
    palettes: Vec<PaletteOptions>,
}

pub(crate) fn register(registry: &mut Registry) {
    let about = "Finds the board by its colour and tells each tile by its own. It knows the \
        original game and play2048.co; `palettes` adds others, each like (board: \"#bbada0\", \
        empty: \"#cdc1b4\", tiles: {2: \"#eee4da\", 4: \"#ede0c8\"}, tolerance: 6).";
    registry
        .estimators
        .add("ColourSample", about, |options: Options, context| {
            let own = options
                .palettes
                .into_iter()
                .zip(1..)
                .map(|(palette, number)| {
                    Palette::try_from(palette)
                        .map_err(|fault| context.refuse(format!("palette {number}: {fault}")))
                });
            let own: Vec<Palette> = own.collect::<Result<_>>()?;
            let own = own.into_iter().flat_map(Palette::with_wide_gamut);
            let palettes = own.chain(Palette::built_in()).collect();
            Ok(Box::new(ColourSample::new(palettes)))
        });
}
