//! `review`.

mod text;

use std::{
    io::{self, IsTerminal},
    path::Path,
    process::ExitCode,
};

use anyhow::{Context, Result};
use pilot2048_analysis::{
    Analyser, Review, Trend,
    games::{self, GameRecord, Loaded, SavedAs},
    wording,
};
use pilot2048_core::{Config, Error, Registry};

use super::{hint::coach, on_all_cores, status};
use crate::{
    cli::{Global, ReviewArgs},
    failure, output,
    pages::{PageFile, review as page},
};

pub fn run(
    registry: &Registry,
    config: Config,
    args: &ReviewArgs,
    flags: &Global,
) -> Result<ExitCode> {
    let reserve = |path| PageFile::reserve(path, page::SIGNATURE);
    let mut session = Session {
        analyser: coach::coach(registry, config, args.level, flags)?,
        page: args.report.as_deref().map(reserve).transpose()?,
        args,
        flags,
        trend: Trend::default(),
    };
    let (is_one_file, mut has_failed) = (args.paths.len() == 1, false);
    if !is_one_file && (args.report.is_some() || args.export.is_some()) {
        log::warn!("only the last file's game is written");
    }
    for (at, path) in args.paths.iter().enumerate() {
        // One bad file must not cost the reviews of the others.
        let fault = match games::load(path) {
            Ok(loaded) => {
                session.review_file(path, &loaded, at + 1 == args.paths.len())?;
                loaded.flaw
            }
            Err(error) => Some(error),
        };
        match fault {
            Some(fault) if is_one_file => return Err(fault.context(name(path))),
            Some(fault) => {
                output::complain(failure::message(&fault.context(path.display().to_string())));
                has_failed = true;
            }
            None => {}
        }
    }
    let trend = &session.trend;
    match flags.json {
        // For one file, the last line is that of its last game.
        true if !is_one_file && !trend.games.is_empty() => output::json(&trend.json())?,
        false if trend.games.len() > 1 => output::line(text::trend(trend))?,
        _ => {}
    }
    Ok(status(!has_failed))
}

struct Session<'a> {
    analyser: Analyser<'a>,
    page: Option<PageFile>,
    args: &'a ReviewArgs,
    flags: &'a Global,
    /// The games that were printed.
    trend: Trend,
}

impl Session<'_> {
    /// The page and the export are of the last game of the last file.
    fn review_file(&mut self, path: &Path, loaded: &Loaded, is_last_file: bool) -> Result<()> {
        let (args, count) = (self.args, loaded.games.len());
        let chosen = match args.game {
            None => 1..=count,
            Some(number) if number as usize <= count => number as usize..=number as usize,
            Some(_) => {
                let name = name(path);
                Err(Error::config(format!(
                    "--game: the last game is number {count} in {name}"
                )))?
            }
        };
        for note in &loaded.notes {
            log::warn!("{}: {note}", name(path));
        }
        let last = Some(*chosen.end()).filter(|_| is_last_file);
        let is_written = args.report.is_some() || args.export.is_some();
        if is_written && is_last_file && chosen.start() < chosen.end() {
            log::warn!("there are {count} games, and only the last is written; --game picks one");
        }
        if let (Some(path), Some(last)) = (&args.export, last) {
            export(&loaded.games[last - 1], path)?;
        }
        // A game on standard output must not be mixed with its review.
        let is_printed = args.export.as_deref() != Some(Path::new("-"));
        for number in chosen {
            let page = self.page.as_ref().filter(|_| Some(number) == last);
            if !is_printed && page.is_none() {
                continue;
            }
            let review = self.review(&loaded.games[number - 1])?;
            // The page comes first, so that a reader who closes the pipe does not lose it.
            if let Some(page) = page {
                let notes = wording::about_file(loaded, number);
                page.write(&page::html(&review, &name(path), &notes)?)?;
            }
            if is_printed {
                let file = (args.paths.len() > 1).then(|| path.display().to_string());
                self.print(&review, file, (count > 1).then_some(number))?;
            }
        }
        Ok(())
    }

    fn review<'a>(&self, game: &'a GameRecord) -> Result<Review<'a>> {
        coach::check_level(self.args.level, self.analyser.level_for(&game.end));
        let bar = output::progress_bar(game.turns.len() as u64, "moves", self.flags);
        let review = Review::new(
            game,
            &self.analyser,
            self.args.target,
            &on_all_cores(),
            || bar.inc(1),
        );
        bar.finish_and_clear();
        Ok(review?)
    }

    /// `file` is set if there are several files, and `number` if this one has several games.
    fn print(
        &mut self,
        review: &Review,
        file: Option<String>,
        number: Option<usize>,
    ) -> Result<()> {
        let title = match (file.as_deref().map(output::printable), number) {
            (Some(file), Some(number)) => Some(format!("{file}, game {number}")),
            (file, number) => file.or(number.map(|number| format!("Game {number}"))),
        };
        self.trend.add(title.clone().unwrap_or_default(), review);
        if !self.flags.json {
            let heading = title.map_or(String::new(), |title| format!("\n{title}\n"));
            return output::line(heading + &text::review(review));
        }
        for reviewed in &review.moves {
            output::json(&reviewed.json())?;
        }
        let mut summary = review.json();
        if let Some(file) = file {
            summary["file"] = file.into();
        }
        if let Some(number) = number {
            summary["game"] = number.into();
        }
        output::json(&summary)
    }
}

/// Without its folders, which a page that is passed on should not show.
fn name(path: &Path) -> String {
    match path.file_name() {
        _ if path == Path::new("-") => "standard input".to_owned(),
        Some(name) => name.display().to_string(),
        None => path.display().to_string(),
    }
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
