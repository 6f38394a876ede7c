//! The folder that `--record` writes: a picture of each board, and a log that names them.

use std::{
    fs::{self, File},
    io::{Read, Write},
    path::{Component, Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use pilot2048_core::{
    BoardUpdate, Config, Direction, Error, Event, Frame, Position, Slot, Spec, decode_text,
};
use pilot2048_vision::encode_png;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::jsonl::{self, Format, Reader};

const LOG_NAME: &str = "recording.jsonl";
pub(crate) const FORMAT: Format = Format {
    name: "pilot2048-recording",
    version: 1,
};

#[derive(Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "snake_case")]
enum Entry {
    Board(Shot),
    Notice { text: String },
    GameEnded { summary: Value },
}

/// A board that play believed, with its picture.
#[derive(Serialize, Deserialize)]
pub struct Shot {
    /// The picture's name in the folder.
    pub frame: String,
    /// The board.
    pub board: Position,
    /// The moves since the last board; none for a game's first, or after a resync.
    pub moves: Vec<Direction>,
    /// Whether the picture shows the new tile only beginning to grow.
    pub early: bool,
    /// The RON of the estimator that read it, where that is not the header's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub estimator: Option<String>,
    /// Whether the log says that a game ended since the last board.
    #[serde(skip)]
    pub(crate) follows_game: bool,
    score: Option<u64>,
    seconds: Option<f64>,
    response_ms: Option<u64>,
}

/// Writes a recording.
pub struct Recorder {
    folder: PathBuf,
    header: Map<String, Value>,
    /// The fallback estimator's RON, unless it read the first board and so stands in the header.
    fallback: Option<String>,
    /// Made with the first entry, so that a run that finds no board leaves the folder usable.
    log: Option<File>,
    shots: u64,
    /// Written at the next event, usually the key, so that compressing it delays no move.
    waiting: Option<(Shot, Frame)>,
}

impl Recorder {
    /// Prepares a recording of a run with `config`. If `folder` holds one already, the new one goes
    /// beside it, with a number after the folder's name.
    pub fn create(folder: &Path, config: &Config) -> Result<Self> {
        let free = free_folder(folder).map_err(|reason| {
            Error::config(format!(
                "--record: cannot use {}: {reason}",
                folder.display()
            ))
        })?;
        if free != folder {
            log::warn!(
                "{} holds an earlier recording, so this one goes to {}",
                folder.display(),
                free.display()
            );
        }
        // Options can hold addresses, paths and passwords. Only the estimator's are needed again.
        let stored = |slot| match slot {
            Slot::Estimator => config.ron(slot),
            _ => config.spec(slot).map_or("", Spec::name),
        };
        let slots = Slot::ALL.map(|slot| (slot.name().to_owned(), stored(slot).into()));
        Ok(Self {
            folder: free,
            header: Map::from_iter(slots),
            fallback: config.fallback_estimator_ron().map(str::to_owned),
            log: None,
            shots: 0,
            waiting: None,
        })
    }

    /// The folder that it writes to.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Records an event of the play loop.
    pub fn note(&mut self, event: Event) -> Result<()> {
        let noted = self.write_waiting_shot().and_then(|()| match event {
            Event::Saw(update) => self.shoot(&update),
            _ if self.log.is_none() => Ok(()),
            Event::Notice(notice) => self.append(&Entry::Notice {
                text: notice.to_string(),
            }),
            Event::GameEnded(summary) => {
                let mut summary = summary.clone();
                // It can quote what another program printed.
                summary.reason = None;
                self.append(&Entry::GameEnded {
                    summary: serde_json::to_value(summary)?,
                })
            }
            _ => Ok(()),
        });
        noted.with_context(|| self.failure())
    }

    /// For a watcher, whose next event may be long in coming.
    pub fn note_at_once(&mut self, event: Event) -> Result<()> {
        self.note(event)?;
        self.write_waiting_shot().with_context(|| self.failure())
    }

    fn failure(&self) -> String {
        format!("cannot write the recording in {}", self.folder.display())
    }

    fn shoot(&mut self, update: &BoardUpdate) -> Result<()> {
        let last = update.moves.last();
        if let Some(ron) = self
            .fallback
            .take_if(|_| update.by_fallback && self.shots == 0)
        {
            self.header
                .insert(Slot::Estimator.name().to_owned(), ron.into());
        }
        let shot = Shot {
            frame: format!("{:06}.png", self.shots),
            board: update.board,
            moves: update.moves.iter().map(|made| made.direction).collect(),
            early: update.early,
            estimator: self.fallback.clone().filter(|_| update.by_fallback),
            follows_game: false,
            score: last.map(|made| made.score),
            seconds: last.map(|made| made.elapsed.as_secs_f64()),
            response_ms: last.map(|made| made.response.as_millis() as u64),
        };
        let board_only = update.frame.crop(update.rect);
        self.waiting = Some((
            shot,
            board_only.context("the board is outside its picture")?,
        ));
        self.shots += 1;
        Ok(())
    }

    /// The picture goes first, so that the log never names one that is not whole.
    fn write_waiting_shot(&mut self) -> Result<()> {
        let Some((shot, picture)) = self.waiting.take() else {
            return Ok(());
        };
        self.log()?;
        File::create_new(self.folder.join(&shot.frame))?.write_all(&encode_png(&picture)?)?;
        self.append(&Entry::Board(shot))
    }

    fn append(&mut self, entry: &Entry) -> Result<()> {
        jsonl::append(self.log()?, entry)
    }

    fn log(&mut self) -> Result<&File> {
        let log = match self.log.take() {
            Some(log) => log,
            None => {
                let mut log = File::create_new(self.folder.join(LOG_NAME))?;
                log.write_all(&FORMAT.header(self.header.clone())?)?;
                log
            }
        };
        Ok(self.log.insert(log))
    }
}

/// An empty folder: `wanted`, or if that holds a recording, the first of `wanted-2`, `wanted-3`...
fn free_folder(wanted: &Path) -> Result<PathBuf> {
    let is_taken = |folder: &Path| {
        folder.is_file() || fs::read_dir(folder).is_ok_and(|mut files| files.next().is_some())
    };
    let (mut folder, mut number) = (wanted.to_owned(), 1);
    while is_taken(&folder) {
        let name = wanted.file_name().filter(|_| Recording::is_in(wanted));
        let mut name = name
            .context("it is not empty, and nothing is overwritten; name a new folder")?
            .to_owned();
        number += 1;
        name.push(format!("-{number}"));
        folder.set_file_name(name);
    }
    fs::create_dir_all(&folder)?;
    Ok(folder)
}

/// A recording, read board by board.
pub struct Recording {
    path: PathBuf,
    /// The estimator's RON in the run that was recorded.
    pub estimator: String,
    reader: Reader<Box<dyn Read>>,
}

impl Recording {
    /// Whether `folder` holds a recording.
    pub fn is_in(folder: &Path) -> bool {
        folder.join(LOG_NAME).is_file()
    }

    /// The recording that `path` names, by its folder or its log.
    pub fn folder_of(path: &Path) -> Option<&Path> {
        let folder = if path.ends_with(LOG_NAME) {
            path.parent()?
        } else {
            path
        };
        Self::is_in(folder).then_some(folder)
    }

    /// Opens the recording in `folder`.
    pub fn open(folder: &Path) -> Result<Self> {
        #[derive(Deserialize)]
        struct Header {
            estimator: String,
        }
        let path = folder.join(LOG_NAME);
        let file = File::open(&path)
            .map(|file| Box::new(decode_text(file)) as _)
            .map_err(Into::into);
        let (reader, Header { estimator }) = (file.and_then(|file| Reader::open(file, FORMAT)))
            .with_context(|| format!("cannot read {}", path.display()))?;
        Ok(Self {
            path,
            estimator,
            reader,
        })
    }

    pub(crate) fn line_number(&self) -> u64 {
        self.reader.line_number
    }

    /// The next board; `None` at the end.
    pub fn next_shot(&mut self) -> Result<Option<Shot>> {
        let mut follows_game = false;
        let mut next = || loop {
            match self.reader.next()? {
                None => return Ok(None),
                Some(Entry::Board(shot)) => {
                    let parts: Vec<Component> = Path::new(&shot.frame).components().collect();
                    ensure!(
                        matches!(parts[..], [Component::Normal(_)]),
                        self.reader.place()
                    );
                    return Ok(Some(Shot {
                        follows_game,
                        ..shot
                    }));
                }
                Some(Entry::GameEnded { .. }) => follows_game = true,
                Some(Entry::Notice { .. }) => {}
            }
        };
        next().with_context(|| format!("cannot read {}", self.path.display()))
    }
}

#[test]
fn a_damaged_recording_is_refused_or_its_boards_read_back_as_written() {
    use proptest::{prop_assert_eq, proptest};

    use crate::mutation::{mutated, seeded};

    let sample = include_bytes!("../../tests/formats/recording-1/recording.jsonl");
    let folder = tempfile::tempdir().unwrap();
    proptest!(seeded(1000), |(bytes in mutated(vec![sample.to_vec()]))| {
        std::fs::write(folder.path().join("recording.jsonl"), bytes).unwrap();
        let Ok(mut recording) = Recording::open(folder.path()) else {
            return Ok(());
        };
        while let Ok(Some(shot)) = recording.next_shot() {
            let again: Shot = serde_json::from_str(&serde_json::to_string(&shot).unwrap()).unwrap();
            prop_assert_eq!((again.frame, again.board, again.moves), (shot.frame, shot.board, shot.moves));
        }
    });
}
