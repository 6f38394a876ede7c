//! `review`.

mod text;

use std::{path::Path, process::ExitCode};

use anyhow::{Context, Result};
use pilot2048_analysis::{
    Analyser, Review,
    games::{self, GameRecord, Loaded, Saved},
};
use pilot2048_core::{Config, Error, Registry};

use super::on_all_cores;
use crate::{
    cli::{Global, ReviewArgs},
    output,
    pages::{PageFile, review as page},
};

pub fn run(
    registry: &Registry,
    config: Config,
    args: &ReviewArgs,
    flags: &Global,
) -> Result<ExitCode> {
    let analyser = Analyser::with_odds(registry, config)?;
    let reserve = |path| PageFile::reserve(path, page::SIGNATURE);
    let page = args.report.as_deref().map(reserve).transpose()?;
    let name = name(&args.path);
    let Loaded { games, flaw } = games::load(&args.path).context(name.clone())?;
    let chosen = choose(&games, args)?;
    if let (Some(path), Some(last)) = (&args.export, chosen.last()) {
        export(last, path)?;
    }
    for (number, game) in (args.game.unwrap_or(1)..).zip(chosen) {
        let bar = output::progress_bar(game.turns.len() as u64, "moves", flags);
        let review = Review::new(game, &analyser, args.target, &on_all_cores(), || bar.inc(1));
        bar.finish_and_clear();
        let review = review?;
        // The page comes first, so that a reader who closes the pipe does not lose it.
        if let Some(page) = page.as_ref().filter(|_| Some(game) == chosen.last()) {
            page.write(&page::html(&review, &name)?)?;
        }
        print(&review, (games.len() > 1).then_some(number), flags)?;
    }
    flaw.map_or(Ok(ExitCode::SUCCESS), |flaw| Err(flaw.context(name)))
}

/// Without its folders, which a page that is passed on should not show.
fn name(path: &Path) -> String {
    match path.file_name() {
        _ if path == Path::new("-") => "standard input".to_owned(),
        Some(name) => name.display().to_string(),
        None => path.display().to_string(),
    }
}

fn choose<'a>(games: &'a [GameRecord], args: &ReviewArgs) -> Result<&'a [GameRecord], Error> {
    let count = games.len();
    let Some(number) = args.game else {
        if count > 1 && (args.report.is_some() || args.export.is_some()) {
            log::warn!("there are {count} games, and only the last is written; --game picks one");
        }
        return Ok(games);
    };
    (games.get(number as usize - 1..number as usize))
        .ok_or_else(|| Error::config(format!("--game: the last game is number {count}")))
}

fn export(game: &GameRecord, path: &Path) -> Result<()> {
    let Saved { path, obstacle } = game.save(path).context("--export")?;
    let path = path.display();
    let untold = game.turns.iter().filter(|turn| turn.played.is_none());
    match (obstacle, untold.count()) {
        (Some(obstacle), _) => log::warn!(
            "a 2048verse replay holds only an unbroken game from its start, and {obstacle}; it is \
             saved as {path}, which `review` reads"
        ),
        (None, 0) => {}
        (None, untold) => log::warn!(
            "two keys give the same board for {untold} of the moves; {path} has the first of them"
        ),
    }
    Ok(())
}

/// `number` is set if there are several games.
fn print(review: &Review, number: Option<u32>, flags: &Global) -> Result<()> {
    if !flags.json {
        let heading = number.map_or(String::new(), |number| format!("\nGame {number}\n"));
        return output::line(heading + &text::text(review));
    }
    for reviewed in &review.moves {
        output::json(&reviewed.json())?;
    }
    let mut summary = review.json();
    if let Some(number) = number {
        summary["game"] = number.into();
    }
    output::json(&summary)
}
