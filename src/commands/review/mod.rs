//! `review`.

mod text;

use std::{
    io::{self, IsTerminal},
    path::Path,
    process::ExitCode,
};

use anyhow::{Context, Result};
use pilot2048_analysis::{
    Analyser, Review,
    games::{self, GameRecord, Loaded, SavedAs},
};
use pilot2048_core::{Config, Error, Registry};

use super::on_all_cores;
use crate::{
    cli::{Global, ReviewArgs},
    output,
    pages::{PageFile, review as page},
    settings,
};

pub fn run(
    registry: &Registry,
    config: Config,
    args: &ReviewArgs,
    flags: &Global,
) -> Result<ExitCode> {
    let analyser = Analyser::with_odds(registry, settings::for_coach(registry, config, flags)?)?;
    let reserve = |path| PageFile::reserve(path, page::SIGNATURE);
    let page = args.report.as_deref().map(reserve).transpose()?;
    let name = name(&args.path);
    let Loaded { games, flaw } = games::load(&args.path).context(name.clone())?;
    let chosen = choose(&games, args)?;
    if let (Some(path), Some(last)) = (&args.export, chosen.last()) {
        export(last, path)?;
    }
    // A game on standard output must not be mixed with its review.
    let is_printed = args.export.as_deref() != Some(Path::new("-"));
    for (number, game) in (args.game.unwrap_or(1)..).zip(chosen) {
        let page = page.as_ref().filter(|_| Some(game) == chosen.last());
        if !is_printed && page.is_none() {
            continue;
        }
        let bar = output::progress_bar(game.turns.len() as u64, "moves", flags);
        let review = Review::new(game, &analyser, args.target, &on_all_cores(), || bar.inc(1));
        bar.finish_and_clear();
        let review = review?;
        // The page comes first, so that a reader who closes the pipe does not lose it.
        if let Some(page) = page {
            page.write(&page::html(&review, &name)?)?;
        }
        if is_printed {
            print(&review, (games.len() > 1).then_some(number), flags)?;
        }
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
    let (form, place) = match path == Path::new("-") {
        true => (print_game(game)?, "standard output".to_owned()),
        false => (
            game.save(path).context("--export")?,
            path.with_extension("jsonl").display().to_string(),
        ),
    };
    let unknown = game.turns.iter().filter(|turn| turn.played.is_none());
    match (form, unknown.count()) {
        (SavedAs::NoReplay(reason), _) => log::warn!(
            "a 2048verse replay holds only an unbroken game from its start, and {reason}; the game \
             is written to {place} in a form that `review` reads"
        ),
        (SavedAs::Replay, unknown @ 1..) => log::warn!(
            "for {unknown} of the moves, two keys give the same board; the replay has the first"
        ),
        _ => {}
    }
    Ok(())
}

fn print_game(game: &GameRecord) -> Result<SavedAs> {
    match game.to_replay() {
        // A terminal shows UTF-8, which the site takes when it is pasted.
        Ok(latin_1) if io::stdout().is_terminal() => {
            output::line(String::from_iter(latin_1.into_iter().map(char::from)))
        }
        Ok(latin_1) => output::raw(latin_1),
        Err(reason) => {
            return output::raw(game.to_saved_game()?).map(|()| SavedAs::NoReplay(reason));
        }
    }
    .map(|()| SavedAs::Replay)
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
