mod clipboard;
pub mod coach;
mod commentary;
mod drawing;
mod input;
mod outbox;
mod watch;

use std::{fs::File, io, path::Path, process::ExitCode};

use anyhow::{Context, Result, anyhow, ensure};
use pilot2048_analysis::{Advice, Analyser, Level, boards, games, recording::Recording};
use pilot2048_core::{Config, Frame, Limits, Notation, Position, Registry, Size, TypedBoard};
use serde::Serialize;
use serde_json::json;

use self::{drawing::drawing, input::Input, outbox::Outbox};
use super::{on_all_cores, status};

use crate::{
    cli::{Global, HintArgs},
    estimators::Estimators,
    failure, output, settings,
};

/// A file's lines tend to share their doubt, and a few warnings tell it.
const MAX_WARNINGS: u64 = 5;
const POINTER_TO_ODDS: &str =
    "With --odds, it shows each move's chance of making the next big tile.";
const POINTER_TO_LEVEL: &str = "The level goes by the largest tile. --level chooses another.";

pub fn run(
    registry: &Registry,
    config: Config,
    args: &HintArgs,
    flags: &Global,
) -> Result<ExitCode> {
    let has_own_player = settings::chooses_player(registry, &config, flags)?;
    let wants_odds = args.odds || args.target.is_some() || args.level.is_some();
    let analyser = &match has_own_player && !wants_odds {
        true => Analyser::new(registry, config)?,
        false => coach::coach(registry, config, args.level, flags)?,
    };
    if args.watch {
        return watch::run(analyser, args, flags).map(|()| ExitCode::SUCCESS);
    }
    let mut notation = Notation::default();
    notation.exponents = args.exponents;
    let outbox = &Outbox::new(flags.json);
    let mut session = Session {
        outbox,
        analyser,
        flags,
        notation,
        args,
        pointer: None,
        limits: on_all_cores(),
        estimators: None,
        doubts: 0,
        has_failed: false,
    };
    let answered = session.answer_all();
    outbox.flush()?;
    answered?;
    if session.doubts > MAX_WARNINGS {
        log::warn!(
            "{} boards in all can be read in more than one way",
            session.doubts
        );
    }
    if let Some(pointer) = session.pointer.filter(|_| !flags.json && !flags.quiet) {
        output::line(pointer)?;
    }
    Ok(status(!session.has_failed))
}

/// A missing file should be reported as that, not as a malformed board.
pub fn names_file(word: &str) -> bool {
    let path = Path::new(word);
    let extension = path.extension().and_then(|extension| extension.to_str());
    // A lone `.` is an empty cell.
    (path.exists() && word != ".")
        || extension.is_some_and(|e| !e.is_empty() && e.chars().all(char::is_alphabetic))
}

fn open(path: &Path) -> Result<Input<'static>> {
    ensure!(!Recording::is_in(path), games::USE_REVIEW);
    let file = File::open(path).context("cannot read the file")?;
    Input::recognise(file, pilot2048_backends::Files::has_picture_name(path))
}

struct Session<'a> {
    analyser: &'a Analyser<'a>,
    flags: &'a Global,
    outbox: &'a Outbox,
    notation: Notation,
    args: &'a HintArgs,
    /// The last line, which names a flag that would change the advice.
    pointer: Option<&'static str>,
    limits: Limits,
    /// Built for the first picture.
    estimators: Option<Estimators>,
    doubts: u64,
    has_failed: bool,
}

impl Session<'_> {
    fn answer_all(&mut self) -> Result<()> {
        let (args, notation) = (self.args, self.notation);
        if args.clipboard {
            self.answer_input(Some("the clipboard"), clipboard::read(notation))?;
        } else if args.words == ["-"] {
            self.answer_input(None, Input::recognise(io::stdin().lock(), false))?;
        } else if args.words.iter().all(|word| names_file(word)) {
            for name in &args.words {
                self.answer_input(Some(name), open(Path::new(name)))?;
            }
        } else {
            // Without quotes a board arrives as many arguments. A few with no `/` are its rows.
            let are_rows = Size::SIDES.contains(&args.words.len())
                && !args.words.iter().any(|word| word.contains('/'));
            let separator = if are_rows { "/" } else { " " };
            let typed = boards::parse(&args.words.join(separator), notation);
            self.answer_typed(1, "the board", typed.map_err(Into::into))?;
        }
        Ok(())
    }

    /// `name` is `None` for standard input.
    fn answer_input(&mut self, name: Option<&str>, input: Result<Input>) -> Result<()> {
        let place = name.unwrap_or("standard input");
        match input {
            Ok(Input::Text(text)) => self.answer_text(name, text),
            Ok(Input::Picture(frame)) => self.answer_picture(place, &frame),
            Err(error) => self.refuse(1, &error.context(place.to_owned())),
        }
    }

    fn answer_picture(&mut self, name: &str, frame: &Frame) -> Result<()> {
        let estimators = match self.estimators.take() {
            Some(estimators) => estimators,
            None => Estimators::new(self.analyser.pipeline())?,
        };
        if self.notation.exponents {
            log::warn!("{name} is a picture, so --exponents is ignored");
        }
        let reading = self.estimators.insert(estimators).read(frame)?;
        match reading.whole_board() {
            Ok(board) => {
                let advice = self.advise(&board)?;
                self.show(&advice, None)?;
                self.outbox.flush()
            }
            Err(reason) => self.refuse(1, &anyhow!("{name}: {reason}")),
        }
    }

    fn answer_text(&mut self, name: Option<&str>, text: impl io::Read) -> Result<()> {
        let (outbox, mut is_empty) = (self.outbox, true);
        for entry in boards::read(outbox.before(text), self.notation) {
            is_empty = false;
            let entry = match entry {
                Ok(entry) => entry,
                Err(error) => {
                    return self
                        .refuse(1, &anyhow!("{}: {error}", name.unwrap_or("standard input")));
                }
            };
            let line = format!("line {}", entry.line);
            let place = name.map_or(line.clone(), |name| format!("{name}, {line}"));
            // JSON has a field for the line.
            let typed = match (self.flags.json, name) {
                (true, None) => entry.board,
                _ => entry.board.map_err(|error| error.at(&place)),
            };
            self.answer_typed(entry.line, &place, typed.map_err(Into::into))?;
        }
        match name {
            Some(name) if is_empty => self.refuse(1, &anyhow!("{name} holds no board")),
            _ => Ok(()),
        }
    }

    fn answer_typed(&mut self, line: u64, place: &str, typed: Result<TypedBoard>) -> Result<()> {
        let typed = match typed {
            Ok(typed) => typed,
            Err(error) => return self.refuse(line, &error),
        };
        let advice = self.advise(&typed.board)?;
        if let Some(warning) = &typed.doubt {
            self.doubts += 1;
            if self.doubts <= MAX_WARNINGS {
                self.outbox.flush()?;
                log::warn!("{place}: {warning}");
            }
        }
        self.show(&advice, typed.doubt.as_deref())
    }

    fn advise(&mut self, board: &Position) -> Result<Advice> {
        let advice = self
            .analyser
            .advise(board, self.args.target, &self.limits)?;
        match &advice.odds {
            None if board.size() == Size::STANDARD => self.pointer = Some(POINTER_TO_ODDS),
            None => {}
            Some(odds)
                if self.args.level.is_none()
                    && odds.level != Level::Engine
                    && odds.best.is_some() =>
            {
                self.pointer = Some(POINTER_TO_LEVEL);
            }
            Some(odds) => coach::check_level(self.args.level, odds.level),
        }
        Ok(advice)
    }

    fn show(&self, advice: &Advice, warning: Option<&str>) -> Result<()> {
        #[derive(Serialize)]
        struct Line<'a> {
            #[serde(flatten)]
            advice: &'a Advice,
            #[serde(skip_serializing_if = "Option::is_none")]
            warning: Option<&'a str>,
        }
        self.outbox.add(match self.flags.json {
            true => serde_json::to_string(&Line { advice, warning })?,
            false => drawing(advice, self.analyser),
        })
    }

    fn refuse(&mut self, line: u64, error: &anyhow::Error) -> Result<()> {
        self.has_failed = true;
        let message = failure::message(error);
        if self.flags.json {
            return self
                .outbox
                .add(json!({ "line": line, "error": message }).to_string());
        }
        self.outbox.flush()?;
        output::complain(message);
        Ok(())
    }
}
