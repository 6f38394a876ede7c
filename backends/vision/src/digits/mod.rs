//! The estimator that finds any game's board by its geometry and reads the numbers.

mod askew;
pub(crate) mod cells;
pub(crate) mod classes;
mod edges;
mod extent;
pub(crate) mod glyph;
pub(crate) mod grain;
mod lattice;
mod outline;
mod patches;
mod search;
pub(crate) mod size;
mod spelt;
#[cfg(test)]
mod tests;
mod typed;

use std::sync::{Mutex, PoisonError};

use pilot2048_core::{Button, Frame, NoOptions, Reading, Rect, Registry, Result, StateEstimator};

use self::{
    cells::Memory,
    search::{Refusal, Search, is_close},
};
use crate::{
    arbiter,
    colour::{ColourSample, Sighting},
    reasons::{self, Finding, Reason},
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

    fn follow(&self, frame: &Frame, hint: Rect) -> Option<Finding> {
        let hint = Some(hint).filter(|hint| hint.intersection(frame.bounds()).is_some())?;
        let memory = &mut self.memory.lock().unwrap_or_else(PoisonError::into_inner);
        let is_near =
            |sighting: &Sighting| sighting.finding.view.rect.contains(hint.point_at(0.5, 0.5));
        let sighting = self.classic.follow(frame, hint).or_else(|| {
            let may_be_classic = self.classic.has_border_at(frame, hint);
            may_be_classic
                .then(|| self.classic.search(frame).ok())
                .flatten()
                .filter(is_near)
        });
        let is_classic = sighting.is_some();
        let first = match sighting {
            Some(sighting) => Some(read_classic(frame, sighting, memory)),
            None => Search::new(frame, memory).near(hint),
        };
        if first.as_ref().is_some_and(is_settled) {
            return first;
        }
        let is_same = |finding: &Finding| is_close(finding.view.rect, hint, hint.height / 4);
        let second = grain::read(frame, hint, memory).or_else(|| {
            // A fifth column, or the long numbers of the first, lie outside the rectangle.
            let area = hint.grown(hint.width.max(hint.height) / 3);
            (!is_classic).then(|| typed::search(frame, area, memory))?
        });
        let Some(mut second) =
            second.filter(|second| is_same(second) && (first.is_none() || second.is_whole()))
        else {
            return first;
        };
        second.view.rect = hint;
        Some(second)
    }

    fn search(&self, frame: &Frame) -> Result<Finding, Reason> {
        let memory = &mut Memory::default();
        let first = self.search_for_tiles(frame, memory);
        let (place, reason) = match &first {
            Ok(finding) if is_settled(finding) => return first.map_err(|refusal| refusal.reason),
            Ok(finding) => (Some(finding.view.rect), Reason::Illegible),
            Err(refusal) => (refusal.grid.map(|grid| grid.rect()), refusal.reason),
        };
        // What was seen under a message, or to be too large, must not pass for a text game.
        let is_allowed = |second: &Finding| match place {
            Some(place) if place.intersection(second.view.rect).is_some() => match reason {
                Reason::Illegible | Reason::Moving | Reason::Covered => second.is_whole(),
                reason => reason < Reason::Covered,
            },
            _ => first.is_err() || second.is_whole(),
        };
        let is_other_size = matches!(reason, Reason::OtherSize { .. });
        let second = (place.filter(|_| !is_other_size))
            .and_then(|place| grain::read(frame, place, memory))
            .or_else(|| typed::search(frame, frame.bounds(), memory).filter(is_allowed))
            .or_else(|| askew::search(frame, memory));
        match second {
            Some(second) if second.is_whole() => Ok(second),
            // Any table may have a few tiles' numbers, so only a known text game is given in part.
            Some(_) => first.map_err(|_| Reason::Illegible),
            None => first.map_err(|refusal| refusal.reason),
        }
    }

    /// Looks for upright cells of even colour, as nearly all games have.
    fn search_for_tiles(&self, frame: &Frame, memory: &mut Memory) -> Result<Finding, Refusal> {
        let Ok(sighting) = self.classic.search(frame) else {
            return Search::new(frame, memory).everywhere(0).or_else(|refusal| {
                // Compression can blur the gaps under an overlay too much to find them by colour.
                let veiled = refusal
                    .grid
                    .and_then(|grid| self.classic.read(frame, &grid, false).ok());
                let veiled = veiled.filter(|sighting| sighting.finding.view.try_again.is_some());
                veiled
                    .map(|sighting| arbiter::by_numbers(frame, sighting, memory))
                    .ok_or(refusal)
            });
        };
        // The classic board may be a mere thumbnail or advertisement beside the game.
        let larger =
            Search::new(frame, memory).everywhere(sighting.finding.view.rect.height * 3 / 2);
        let larger = larger.ok().filter(Finding::is_whole);
        Ok(larger.unwrap_or_else(|| read_classic(frame, sighting, memory)))
    }
}

/// Whether no other way of looking could add to it.
fn is_settled(finding: &Finding) -> bool {
    finding.is_whole() || finding.view.overlay.is_some()
}

/// Reads a board that was found by the classic colours.
fn read_classic(frame: &Frame, sighting: Sighting, memory: &mut Memory) -> Finding {
    let finding = arbiter::by_numbers(frame, sighting, memory);
    if is_settled(&finding) || finding.doubt() == Some(Reason::Moving) {
        return finding;
    }
    // A game that only borrows the board's colour may have other shades, or its cells elsewhere.
    let fits = |other: &Finding| {
        other
            .view
            .board()
            .is_some_and(|board| finding.view.fits(&board))
    };
    match Search::new(frame, memory)
        .near(finding.view.rect)
        .filter(fits)
    {
        Some(mut other) => {
            other.view.rect = finding.view.rect;
            other
        }
        None => finding,
    }
}

impl StateEstimator for Digits {
    fn estimate(&self, frame: &Frame, hint: Option<Rect>) -> Result<Reading> {
        let followed = hint.and_then(|hint| self.follow(frame, hint));
        Ok(reasons::reading(
            followed.map_or_else(|| self.search(frame), Ok),
        ))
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
