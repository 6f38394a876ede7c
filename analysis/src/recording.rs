//! The folder that `--record` writes: a picture of each board, and a log that names them.

use std::{
    fs::{self, File},
    io::Write,
    path::{Component, Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use pilot2048_core::{Board, Config, Direction, Error, Event, Frame, Sighting, Slot};
use pilot2048_vision::encode_png;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::jsonl::{self, Format, Reader};

const LOG_NAME: &str = "recording.jsonl";
const FORMAT: Format = Format {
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
    pub board: Board,
    /// The moves since the last board; none for a game's first, or after a resync.
    pub moves: Vec<Direction>,
    /// Whether the picture shows the new tile only beginning to grow.
    pub early: bool,
    /// The RON of the estimator that read it, where that is not the header's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub estimator: Option<String>,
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
    /// Prepares a recording in `folder`, of a run with `config`.
    pub fn create(folder: &Path, config: &Config) -> Result<Self> {
        let name = folder.display();
        let refuse = |reason: String| Error::config(format!("--record: {name} {reason}"));
        match fs::create_dir_all(folder).and_then(|()| Ok(fs::read_dir(folder)?.next().is_none())) {
            Ok(true) => {}
            Ok(false) => Err(refuse(
                "is not empty, and nothing is overwritten; name a new folder".into(),
            ))?,
            Err(error) => Err(refuse(format!("cannot be used as a folder: {error}")))?,
        }
        let slots = Slot::ALL.map(|slot| (slot.name().to_owned(), config.ron(slot).into()));
        Ok(Self {
            folder: folder.to_owned(),
            header: Map::from_iter(slots),
            fallback: config.fallback_estimator_ron().map(str::to_owned),
            log: None,
            shots: 0,
            waiting: None,
        })
    }

    /// Records an event of the play loop.
    pub fn note(&mut self, event: Event) -> Result<()> {
        let noted = self.write_waiting_shot().and_then(|()| match event {
            Event::Saw(sighting) => self.shoot(&sighting),
            _ if self.log.is_none() => Ok(()),
            Event::Notice(notice) => self.append(&Entry::Notice {
                text: notice.to_string(),
            }),
            Event::GameEnded(summary) => self.append(&Entry::GameEnded {
                summary: serde_json::to_value(summary)?,
            }),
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

    fn shoot(&mut self, sighting: &Sighting) -> Result<()> {
        let last = sighting.moves.last();
        if let Some(ron) = self
            .fallback
            .take_if(|_| sighting.by_fallback && self.shots == 0)
        {
            self.header
                .insert(Slot::Estimator.name().to_owned(), ron.into());
        }
        let shot = Shot {
            frame: format!("{:06}.png", self.shots),
            board: sighting.board,
            moves: sighting.moves.iter().map(|made| made.direction).collect(),
            early: sighting.early,
            estimator: self.fallback.clone().filter(|_| sighting.by_fallback),
            score: last.map(|made| made.score),
            seconds: last.map(|made| made.elapsed.as_secs_f64()),
            response_ms: last.map(|made| made.response.as_millis() as u64),
        };
        let board_only = sighting.frame.crop(sighting.rect);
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

/// A recording, read board by board.
pub struct Recording {
    path: PathBuf,
    /// The estimator's RON in the run that was recorded.
    pub estimator: String,
    reader: Reader<File>,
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
        let file = File::open(&path).map_err(Into::into);
        let (reader, Header { estimator }) = (file.and_then(|file| Reader::open(file, FORMAT)))
            .with_context(|| format!("cannot read {}", path.display()))?;
        Ok(Self {
            path,
            estimator,
            reader,
        })
    }

    /// The next board; `None` at the end.
    pub fn next_shot(&mut self) -> Result<Option<Shot>> {
        let mut next = || loop {
            match self.reader.next()? {
                None => return Ok(None),
                Some(Entry::Board(shot)) => {
                    let parts: Vec<Component> = Path::new(&shot.frame).components().collect();
                    ensure!(
                        matches!(parts[..], [Component::Normal(_)]),
                        self.reader.place()
                    );
                    return Ok(Some(shot));
                }
                Some(_) => {}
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
