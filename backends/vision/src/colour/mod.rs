//! Finds a board by the colours of a palette, and tells each tile by its own colour.

mod background;
mod cells;
mod growing;
mod locate;
pub(crate) mod options;
mod overlay;
pub(crate) mod palette;

use pilot2048_core::{BoardView, Button, Candidates, Cell, Frame, Rect, Size};

use self::{
    background::{Background, Border},
    cells::Sample,
    palette::{Palette, either},
};
use crate::{
    grid::{Grid, pixel, surround},
    order,
    reasons::{Estimate, Reason},
    rgb::Rgb,
};

/// A border further than this from its palette's colour means that all colours are shifted.
const MAX_BORDER_ERROR: f32 = 6.0;
/// How far a colour may be from its palette's in a picture that is not compressed.
const ROUNDING_ERROR: f32 = 2.5;

/// Finds and reads the boards of some palettes.
pub(crate) struct PaletteMatcher {
    palettes: Vec<Palette>,
    backgrounds: Vec<Background>,
}

/// A board as its colours tell it.
pub(crate) struct ColourReading {
    pub estimate: Estimate,
    pub phase: Phase,
    /// The cells whose new tile is not yet full size.
    pub is_new: Vec<bool>,
    /// Whether compression or scaling has shifted the colours, so that one gold may pass for another.
    pub is_inexact: bool,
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

impl Phase {
    /// Whether the tiles' numbers can be held against their colours.
    pub fn shows_numbers(self) -> bool {
        matches!(self, Self::Growing | Self::Still)
    }
}

impl PaletteMatcher {
    pub fn new(palettes: Vec<Palette>) -> Self {
        let backgrounds = Background::to_search_for(&palettes);
        Self {
            palettes,
            backgrounds,
        }
    }

    /// Whether the border of `board` has the colour of a palette.
    pub fn has_border_at(&self, frame: &Frame, board: Rect) -> bool {
        self.palettes_explaining(&Border::of(frame, board, 0.012 * shorter_side(board)))
            .next()
            .is_some()
    }

    /// The board whose outline is still at `hint`, give or take a few pixels.
    pub fn follow(&self, frame: &Frame, hint: Rect) -> Option<ColourReading> {
        if hint.intersection(frame.bounds().grown(4)) != Some(hint) {
            return None;
        }
        let border = Border::of(frame, hint, 0.008 * shorter_side(hint));
        let (_, background) = self.palettes_explaining(&border).next()?;
        self.read(frame, &locate::follow(frame, &background, hint)?, true)
            .ok()
    }

    /// The largest board in the frame, or the reason why there is none.
    pub fn search(&self, frame: &Frame) -> Result<ColourReading, Reason> {
        let mut reason = Reason::NoKnownColours;
        for background in &self.backgrounds {
            let mut grids = locate::search(frame, background);
            order::sort(&mut grids, |grid| -order::float(grid.x.pitch));
            for grid in grids {
                // The outline gives the same rectangle as later readings with a hint will.
                let traced = grid
                    .size()
                    .and_then(|size| locate::trace_outline(frame, background, grid.rect(), size))
                    .filter(|traced| (traced.x.gap - grid.x.gap).abs() <= 1.0 + 0.2 * grid.x.gap);
                match self.read(frame, &traced.unwrap_or(grid), false) {
                    Ok(colours) => return Ok(colours),
                    Err(fault) => reason = reason.max(fault),
                }
            }
        }
        Err(reason)
    }

    /// The buttons of the original game's overlay, known by their colour whatever their language.
    pub fn overlay_buttons(&self, frame: &Frame) -> Vec<Button> {
        let view = self.search(frame).ok().map(|colours| colours.estimate.view);
        let view = view.filter(|view| view.overlay_has_buttons);
        view.map_or(Vec::new(), |view| overlay::buttons(frame, &view))
    }

    fn palettes_explaining(&self, border: &Border) -> impl Iterator<Item = (&Palette, Background)> {
        self.palettes.iter().filter_map(|palette| {
            let (background, error) = Background::explaining(border, palette);
            (error <= MAX_BORDER_ERROR.max(palette.tolerance)).then_some((palette, background))
        })
    }

    /// Reads the board on `grid`, if it has the colours of a palette. One that `is_followed`
    /// from an earlier frame is given more benefit of the doubt in mid-animation.
    pub fn read(
        &self,
        frame: &Frame,
        grid: &Grid,
        is_followed: bool,
    ) -> Result<ColourReading, Reason> {
        let rect = grid.rect();
        let border = Border::of(frame, rect, 0.4 * grid.x.gap);
        let mut fitting: Vec<_> = self.palettes_explaining(&border).collect();
        let &(_, background) = fitting.first().ok_or(Reason::NoKnownColours)?;
        fitting.retain(|(_, other)| other.tint.is_some() == background.tint.is_some());
        let size = grid.size().ok_or(Reason::TooLarge)?;
        let samples = Vec::from_iter(
            grid.places()
                .map(|place| Sample::take(frame, grid, place, background.tint)),
        );
        let palettes = closest(fitting.into_iter().map(|(palette, _)| palette), &samples);
        let palette = palettes[0];
        let is_explained = |sample: &&Sample| sample.error(palette) < 14.0;
        let is_foreign = || 2 * samples.iter().filter(is_explained).count() < samples.len();
        // Any frame in the board's colour may have a few even panes.
        if (background.tint.is_some() || (size != Size::STANDARD && !is_followed)) && is_foreign() {
            return Err(Reason::NoKnownColours);
        }
        if locate::continues(frame, &background, grid)
            || (!is_followed && surround::is_partial(frame, grid))
        {
            return Err(Reason::Partial);
        }

        let has_overlay = background.tint.is_some();
        let readings = cells::read(frame, grid, &samples, palette, has_overlay);
        let is_growing = readings.is_new.contains(&true);
        let is_lenient = is_followed || is_growing || has_overlay;
        if is_covered(frame, grid, &background, palette, is_lenient) {
            return Err(Reason::Covered);
        }
        let mut view = BoardView::new(rect, size, readings.cells);
        for rival in &palettes[1..] {
            for ((cell, sample), &is_new) in
                view.cells.iter_mut().zip(&samples).zip(&readings.is_new)
            {
                if !is_new && let Some(tiles) = sample.at_rest(rival, has_overlay) {
                    cell.candidates = either(cell.candidates, tiles);
                }
            }
        }
        if view.board().is_some_and(|board| board.tile_sum() == 0) {
            return Err(Reason::NoTiles);
        }

        let unreadable = match background.tint {
            Some(tint) => {
                view.overlay = Some(tint.overlay);
                view.overlay_has_buttons =
                    tint.has_faded_in() && !overlay::buttons(frame, &view).is_empty();
                // On a small board, the message may cross hardly any gap.
                let is_named = view.overlay_has_buttons
                    || (tint.opacity >= 0.2
                        && overlay::has_message(frame, grid, &background, palette));
                view.overlay = view.overlay.filter(|_| is_named);
                let is_whole = is_named && tint.has_faded_in();
                (!is_whole).then_some(Reason::Fading)
            }
            // A sliding tile may pass exactly over a cell, so no cell can be trusted.
            None => samples
                .iter()
                .any(|sample| sample.is_torn(palette))
                .then_some(Reason::Moving),
        };
        if unreadable.is_some() {
            for cell in &mut view.cells {
                *cell = Cell::new(cell.rect, Candidates::ANY);
            }
        }
        let reason = unreadable.unwrap_or_else(|| doubt(&view, is_growing));
        let phase = if unreadable.is_some() {
            Phase::Unreadable
        } else if readings.merges_may_be_hidden {
            Phase::Merging
        } else if is_growing {
            Phase::Growing
        } else {
            Phase::Still
        };
        Ok(ColourReading {
            estimate: Estimate::new(view, reason),
            phase,
            is_new: readings.is_new,
            is_inexact: (samples.iter()).any(|sample| sample.error(palette) > ROUNDING_ERROR),
        })
    }
}

fn shorter_side(board: Rect) -> f32 {
    board.width.min(board.height) as f32
}

/// The palette that fits the cells best, then any others that fit about as well.
fn closest<'a>(
    palettes: impl Iterator<Item = &'a Palette>,
    samples: &[Sample],
) -> Vec<&'a Palette> {
    let misfit = |palette| {
        let errors = samples.iter().map(|sample| sample.error(palette).min(12.0));
        errors.sum()
    };
    let mut ranked: Vec<(f32, _)> = palettes.map(|palette| (misfit(palette), palette)).collect();
    order::sort(&mut ranked, |&(misfit, _)| order::float(misfit));
    let limit = ranked.first().map_or(0.0, |best| 1.25 * best.0 + 1.0);
    let close = ranked.into_iter().filter(|&(misfit, _)| misfit <= limit);
    close.map(|(_, palette)| palette).collect()
}

/// Whether something foreign lies on several of the places where the gaps cross.
fn is_covered(
    frame: &Frame,
    grid: &Grid,
    background: &Background,
    palette: &Palette,
    is_lenient: bool,
) -> bool {
    let (columns, rows) = (grid.x.cells, grid.y.cells);
    let crossings = (0..=rows).flat_map(|row| (0..=columns).map(move |column| (row, column)));
    let foreign = crossings.filter(|&(row, column)| {
        let is_corner = row % rows == 0 && column % columns == 0;
        let is_under_message =
            background.tint.is_some() && row % rows != 0 && column % columns != 0;
        let colour = Rgb::at(frame, pixel(grid.x.line(column), grid.y.line(row)));
        // A tile that has just merged swells over its crossings.
        let is_swollen_tile = |&(tile, _): &(Rgb, _)| {
            let board = palette.board;
            let behind = [board, palette.glowing(board), palette.glowing(tile)];
            (behind.iter()).any(|&behind| colour.distance_to_mixtures(tile, behind) < 12.0)
        };
        !(is_corner
            || is_under_message
            || background.matches(colour)
            || (is_lenient && palette.tiles.iter().any(is_swollen_tile)))
    });
    foreign.count() >= 3
}

/// Why cells would be in doubt.
fn doubt(view: &BoardView, is_growing: bool) -> Reason {
    let is_unknown = |cell: &Cell| cell.candidates == Candidates::ANY;
    if view.overlay.is_some() {
        Reason::UnderMessage
    } else if is_growing {
        Reason::Moving
    } else if view.cells.iter().any(is_unknown) {
        Reason::UnknownColour
    } else {
        Reason::SharedColour
    }
}
