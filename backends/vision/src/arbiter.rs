//! Weighs a tile's colour against its number. No cell is known against the evidence of its ink.

use std::ops::RangeInclusive;

use pilot2048_core::{Candidates, Frame};

use crate::{
    colour::{Phase, Sighting, either},
    digits::{
        cells::{Memory, reconcile},
        grain::is_grainy,
    },
    reasons::{Finding, Reason},
};

/// The original's 128 to 2048, which a veil and compression make hard to tell apart.
const GOLDS: RangeInclusive<u8> = 7..=11;
/// So many tiles may seem to hold no number because a pointer or a finger is on them.
const MOST_BLOTTED: usize = 2;

/// For `Digits`: the numbers decide, and the colours fill in where those cannot be read.
pub(crate) fn by_numbers(frame: &Frame, sighting: Sighting, memory: &mut Memory) -> Finding {
    let Sighting {
        finding,
        phase,
        is_new,
    } = sighting;
    if matches!(phase, Phase::Unreadable | Phase::Merging) {
        return finding;
    }
    let mut view = finding.view;
    let mut contents = memory.read(frame, view.cells.iter().map(|cell| cell.rect));
    let is_veiled = view.overlay.is_some();
    if !is_veiled {
        reconcile(&mut contents);
    }
    // Many games borrow these colours, and some give them to other numbers.
    let disagrees = view.cells.iter().zip(&contents).any(|(cell, content)| {
        content
            .certain_exponent()
            .is_some_and(|exponent| !cell.candidates.contains(exponent))
    });
    let foreign = contents
        .iter()
        .filter(|content| content.is_foreign())
        .count();
    let colours_hold =
        is_veiled || phase == Phase::Growing || (foreign <= MOST_BLOTTED && !disagrees);

    for ((cell, content), is_new) in view.cells.iter_mut().zip(&contents).zip(is_new) {
        let by_colour = if is_veiled {
            with_all_golds(cell.candidates)
        } else {
            cell.candidates
        };
        // A message may hide a number, or a part of it.
        let is_hidden = is_veiled && (by_colour == Candidates::ANY || !content.is_certain());
        cell.candidates = match content.exponent() {
            _ if is_new || is_hidden => by_colour,
            Some(exponent) if by_colour.contains(exponent) || !colours_hold => {
                Candidates::exactly(exponent)
            }
            Some(exponent) if exponent > 0 => either(by_colour, Candidates::exactly(exponent)),
            _ if colours_hold => by_colour,
            _ => Candidates::ANY,
        };
    }
    let reason = match phase {
        _ if is_veiled => Reason::UnderMessage,
        Phase::Growing => Reason::Moving,
        _ => Reason::Illegible,
    };
    Finding::new(view, reason)
}

/// For `ColourSample`: the colours decide, but a number that says otherwise puts its cell in doubt.
pub(crate) fn by_colours(frame: &Frame, sighting: Sighting, memory: &mut Memory) -> Finding {
    let Sighting {
        finding,
        phase,
        is_new,
    } = sighting;
    if matches!(phase, Phase::Unreadable | Phase::Merging) {
        return finding;
    }
    let mut reason = finding.doubt().unwrap_or(Reason::InkDisagrees);
    let mut view = finding.view;
    let is_veiled = view.overlay.is_some();
    // Grain shifts the colours.
    let is_grainy = view.board().is_none() && is_grainy(frame, view.rect);
    let mut foreign = Vec::new();
    for (cell, is_new) in view.cells.iter_mut().zip(is_new) {
        if is_new || cell.candidates.contains(0) {
            continue;
        }
        let content = &memory.read(frame, [cell.rect].into_iter())[0];
        match content.exponent() {
            Some(exponent) if cell.candidates.contains(exponent) => {}
            Some(exponent @ 1..) => {
                cell.candidates = either(cell.candidates, Candidates::exactly(exponent));
                if phase == Phase::Still {
                    reason = Reason::InkDisagrees;
                }
            }
            _ if is_veiled || is_grainy => cell.candidates = with_all_golds(cell.candidates),
            _ if content.is_foreign() => foreign.push(cell),
            _ => {}
        }
    }
    if foreign.len() > MOST_BLOTTED && phase == Phase::Still {
        foreign
            .into_iter()
            .for_each(|cell| cell.candidates = Candidates::ANY);
        reason = Reason::InkDisagrees;
    }
    if is_veiled {
        reason = Reason::UnderMessage;
    }
    Finding::new(view, reason)
}

fn with_all_golds(by_colour: Candidates) -> Candidates {
    match GOLDS.into_iter().any(|gold| by_colour.contains(gold)) {
        true => either(by_colour, GOLDS.collect()),
        false => by_colour,
    }
}
