//! The estimator that finds any game's board by its geometry and reads the numbers.

mod cells;
pub(crate) mod classes;
mod extent;
pub(crate) mod glyph;
mod lattice;
mod outline;
mod patches;
mod search;
#[cfg(test)]
mod tests;

use std::sync::{Mutex, PoisonError};

use pilot2048_core::{
    BoardView, Button, Candidates, Frame, NoOptions, Reading, Rect, Registry, Result,
    StateEstimator,
};

use self::{
    cells::{Content, Memory, reconcile},
    search::{ILLEGIBLE, Search},
};
use crate::{
    colour::{ColourSample, Phase, Sighting},
    reasons::MOVING,
};

pub(crate) struct Digits {
    /// Knows the original game's overlays and animations.
    classic: ColourSample,
    /// Used only with a hint.
    memory: Mutex<Memory>,
}

impl Digits {
    fn new() -> Self {
        Self {
            classic: ColourSample::classic(),
            memory: Mutex::default(),
        }
    }

    fn follow(&self, frame: &Frame, hint: Rect) -> Option<BoardView> {
        let memory = &mut self.memory.lock().unwrap_or_else(PoisonError::into_inner);
        let is_near = |sighting: &Sighting| sighting.view.rect.contains(hint.point_at(0.5, 0.5));
        let sighting = self.classic.follow(frame, hint).or_else(|| {
            let may_be_classic = self.classic.has_border_at(frame, hint);
            may_be_classic
                .then(|| self.classic.search(frame).ok())
                .flatten()
                .filter(is_near)
        });
        match sighting {
            Some(sighting) => Some(read_classic(frame, sighting, memory)),
            None => Search::new(frame, memory).near(hint),
        }
    }

    fn search(&self, frame: &Frame) -> Result<BoardView, &'static str> {
        let memory = &mut Memory::default();
        let Ok(sighting) = self.classic.search(frame) else {
            return Search::new(frame, memory).everywhere(0).or_else(|refusal| {
                // Compression can blur the gaps under an overlay too much to find them by colour.
                let veiled = refusal
                    .grid
                    .and_then(|grid| self.classic.read(frame, &grid, false).ok());
                let veiled = veiled.filter(|sighting| sighting.view.try_again.is_some());
                veiled.map(|sighting| sighting.view).ok_or(refusal.reason)
            });
        };
        // The classic board may be a mere thumbnail or advertisement beside the game.
        let larger = Search::new(frame, memory).everywhere(sighting.view.rect.height * 3 / 2);
        let larger = larger.ok().filter(|view| view.board().is_some());
        Ok(larger.unwrap_or_else(|| read_classic(frame, sighting, memory)))
    }
}

/// Reads a board that was found by the classic colours.
fn read_classic(frame: &Frame, sighting: Sighting, memory: &mut Memory) -> BoardView {
    let phase = sighting.phase;
    let view = match phase {
        Phase::Unreadable | Phase::Merging => sighting.view,
        Phase::Growing | Phase::Still => add_numbers(frame, sighting, memory),
    };
    let is_moving = view.doubt.as_deref() == Some(MOVING);
    if view.board().is_some() || view.overlay.is_some() || is_moving {
        return view;
    }
    // A game that only borrows the board's colour may have other shades, or its cells elsewhere.
    let fits = |other: &BoardView| other.board().is_some_and(|board| view.fits(&board));
    match Search::new(frame, memory).near(view.rect).filter(fits) {
        Some(mut other) => {
            other.rect = view.rect;
            other
        }
        None => view,
    }
}

/// Adds the numbers to what the colours of the classic look have told.
fn add_numbers(frame: &Frame, sighting: Sighting, memory: &mut Memory) -> BoardView {
    let Sighting {
        mut view,
        phase,
        is_new,
    } = sighting;

    let mut contents = memory.read(frame, view.cells.iter().map(|cell| cell.rect));
    let is_veiled = view.overlay.is_some();
    if !is_veiled {
        reconcile(&mut contents);
    }
    // Many games borrow these colours, and some give them to other numbers.
    let disagrees = |cell: usize, content: &Content| {
        content.is_certain()
            && content
                .exponent()
                .is_some_and(|exponent| !view.cells[cell].candidates.contains(exponent))
    };
    let foreign = contents
        .iter()
        .filter(|content| content.is_foreign())
        .count();
    let colours_hold = is_veiled
        || phase == Phase::Growing
        || (foreign <= 2
            && !contents
                .iter()
                .enumerate()
                .any(|(cell, content)| disagrees(cell, content)));

    for ((cell, content), is_new) in view.cells.iter_mut().zip(&contents).zip(is_new) {
        let by_colour = cell.candidates;
        // A message may hide a number, or a part of it.
        let is_hidden = is_veiled && (by_colour == Candidates::ANY || !content.is_certain());
        cell.candidates = match content.exponent() {
            _ if is_new || is_hidden => by_colour,
            Some(exponent) if by_colour.contains(exponent) => Candidates::exactly(exponent),
            Some(exponent) if !colours_hold => Candidates::exactly(exponent),
            _ if colours_hold => by_colour,
            _ => Candidates::ANY,
        };
    }
    if view.board().is_some() {
        view.doubt = None;
    } else if !is_veiled {
        view.doubt = Some(
            if phase == Phase::Growing {
                MOVING
            } else {
                ILLEGIBLE
            }
            .to_owned(),
        );
    }
    view
}

impl StateEstimator for Digits {
    fn estimate(&self, frame: &Frame, hint: Option<Rect>) -> Result<Reading> {
        let followed = hint.and_then(|hint| self.follow(frame, hint));
        Ok(match followed.map_or_else(|| self.search(frame), Ok) {
            Ok(view) => view.into(),
            Err(reason) => Reading::NoBoard(reason.to_owned()),
        })
    }

    fn buttons(&self, frame: &Frame, area: Rect) -> Vec<Button> {
        crate::buttons::read(frame, area)
    }
}

pub(crate) fn register(registry: &mut Registry) {
    let about = "Finds the 4x4 grid of any game by its geometry and reads the numbers, whatever \
        the colours and the font.";
    registry
        .estimators
        .add("Digits", about, |NoOptions { .. }, _| {
            Ok(Box::new(Digits::new()))
        });
}
