//! The review of a game in a file.

use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Context, Result};
use pilot2048_analysis::{Analyser, Level, Review, ReviewView, games, wording};
use pilot2048_core::Limits;
use serde::Serialize;

use crate::bridge::{reply, report_progress};

/// How often a review says how far it is.
const PROGRESS_STEPS: usize = 1000;

#[derive(Serialize)]
struct Reviewed<'a> {
    data: ReviewView<'a>,
    level: Level,
    game: usize,
    games: usize,
}

/// Replies with the review of game `number` of `file`, counted from 1, or else its last.
pub fn review(analyser: &Analyser, name: &str, file: Vec<u8>, number: Option<usize>) -> Result<()> {
    let loaded = games::read(file.as_slice())?;
    drop(file);
    let games = loaded.games.len();
    let number = number.unwrap_or(games);
    let game = (loaded.games.get(number.wrapping_sub(1))).context("it has no such game")?;

    let (reviewed, total) = (AtomicUsize::new(0), game.turns.len());
    let progress = || {
        let done = reviewed.fetch_add(1, Ordering::Relaxed) + 1;
        if done.is_multiple_of(total.div_ceil(PROGRESS_STEPS)) {
            report_progress(done, total);
        }
    };
    let review = Review::new(game, analyser, None, &Limits::default(), progress)?;
    reply(Reviewed {
        data: review.view(name, &wording::about_file(&loaded, number)),
        level: review.level,
        game: number,
        games,
    })
}
