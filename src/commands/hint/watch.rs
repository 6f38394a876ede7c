//! `hint --watch`: follows a person's own game, and may record it.

use std::{
    io::Write,
    panic,
    path::PathBuf,
    sync::{atomic::Ordering, mpsc},
    thread,
};

use anyhow::{Context, Result};
use pilot2048_analysis::{
    Analyser,
    games::{BoardChange, Follower, GameRecord},
    recording::Recorder,
};
use pilot2048_core::{BoardUpdate, Event, Pipeline, PlayOptions, follow};

use super::commentary::{Commentator, News, tell};
use crate::{
    cli::{Global, HintArgs},
    commands::{stop_flag, until_stopped},
    output,
};

pub fn run(analyser: &Analyser, args: &HintArgs, flags: &Global) -> Result<()> {
    let pipeline = analyser.pipeline();
    let mut options = PlayOptions::default();
    options.four_chance = pipeline.config().four_chance();
    options.limits = until_stopped();
    let commentator = Commentator::new(analyser, args, flags, options.limits.clone())?;
    let create = |folder| Recorder::create(folder, pipeline.config());
    let recorder = args.record.as_deref().map(create).transpose()?;
    let folder = recorder
        .as_ref()
        .map(|recorder| recorder.folder().to_owned());
    let mut games = Vec::new();
    let (sender, receiver) = mpsc::channel();
    // The odds take time, and the person's next moves must not be missed meanwhile.
    let watched = thread::scope(|scope| {
        let comment = || {
            let commented = commentator.run(receiver);
            stop_flag().store(true, Ordering::Relaxed);
            commented
        };
        let comments = thread::Builder::new()
            .spawn_scoped(scope, comment)
            .context("cannot start a thread")?;
        let watched = watch(pipeline, &options, recorder, sender, &mut games);
        comments
            .join()
            .unwrap_or_else(|panic| panic::resume_unwind(panic))?;
        anyhow::Ok(watched)
    })?;
    games.retain(|game| !game.turns.is_empty());
    // A recording may lack moves if the watching failed.
    let paths = match folder.filter(|_| watched.is_ok()) {
        _ if games.is_empty() => return watched,
        Some(folder) => Ok(vec![folder]),
        None => games.iter().map(keep).collect(),
    };
    match paths {
        Ok(paths) => tell(&review_command(&paths, args), flags.json)?,
        Err(error) => log::warn!("cannot save the game for `review`: {error:#}"),
    }
    watched
}

/// Saves the boards of `game` in the temporary folder, for this user alone.
fn keep(game: &GameRecord) -> Result<PathBuf> {
    let mut file = (tempfile::Builder::new()
        .prefix("pilot2048-game-")
        .suffix(".jsonl"))
    .tempfile()?;
    file.write_all(&game.to_saved_game()?)?;
    Ok(file.keep()?.1)
}

fn review_command(paths: &[PathBuf], args: &HintArgs) -> String {
    let mut words = vec!["To review it: pilot2048 review".to_owned()];
    for path in paths {
        let path = output::printable(&path.display().to_string());
        words.extend(shlex::try_quote(&path).map(Into::into));
    }
    words.extend(args.level.map(|level| format!("--level {level}")));
    words.extend(args.target.map(|target| format!("--target {target}")));
    words.join(" ")
}

/// Adds the games that it sees to `games`.
fn watch(
    pipeline: &Pipeline,
    options: &PlayOptions,
    mut recorder: Option<Recorder>,
    sender: mpsc::Sender<News>,
    games: &mut Vec<GameRecord>,
) -> Result<()> {
    let (mut follower, mut recorded) = (Follower::default(), Ok(()));
    let observer = |mut event: Event| {
        let news = match &mut event {
            Event::Saw(update) => {
                let change = follower.see(update.board, &[]);
                if !is_told(update, &change) {
                    update.moves = &[];
                }
                if let BoardChange::NewGame(ended) = &change {
                    games.extend(ended.clone());
                }
                Some(News::Board(update.board, change))
            }
            Event::Notice(notice) => Some(News::Notice((*notice).clone())),
            _ => None,
        };
        let note = |recorder: &mut Recorder| recorder.note_at_once(event);
        // The advice is worth more than the recording, so it goes on without one.
        if let Some(Err(error)) = recorder.as_mut().map(note) {
            log::warn!("{error:#}; watching on without it");
            (recorder, recorded) = (None, Err(error));
        }
        // A commentator that has ended has also set the stop flag.
        news.and_then(|news| sender.send(news).ok());
        Ok(())
    };
    let (source, estimator) = (pipeline.source()?, pipeline.estimator()?);
    let fallback = pipeline.fallback_estimator()?;
    let followed = follow(source, estimator, fallback, options, observer);
    games.extend(follower.into_game());
    followed?;
    recorded
}

/// The play loop takes any moves that fit. Whether no others do.
fn is_told(update: &BoardUpdate, change: &BoardChange) -> bool {
    let BoardChange::Moved(turns) = change else {
        return false;
    };
    let taken = update.moves.iter().map(|made| Some(made.direction));
    taken.eq(turns.iter().map(|turn| turn.played))
}
