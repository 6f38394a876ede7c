mod watch;

use std::{
    io::{self, Read},
    path::Path,
    process::ExitCode,
};

use anyhow::{Context, Result, anyhow};
use pilot2048_core::{Board, Pipeline};
use serde_json::json;

use super::{on_all_cores, status};
use crate::{
    advice::{Advice, Adviser},
    cli::{Global, HintArgs},
    estimators::Estimators,
    failure, output, terminal, text,
};

const MAX_LINE_BYTES: usize = 4096;

pub use crate::advice::Values;

pub fn run(pipeline: &Pipeline, args: &HintArgs, flags: &Global) -> Result<ExitCode> {
    if args.watch {
        return watch::run(pipeline, flags).map(|()| ExitCode::SUCCESS);
    }
    let mut session = Session {
        adviser: Adviser::new(pipeline)?,
        flags,
    };
    let mut succeeded = true;
    if args.words == ["-"] {
        succeeded = session.answer_lines(io::stdin().lock())?;
    } else if args.words.iter().all(|word| names_file(word)) {
        let estimators = Estimators::new(pipeline)?;
        for file in &args.words {
            succeeded &= session.answer(1, read_picture(&estimators, Path::new(file))?)?;
        }
    } else {
        // Without quotes a board arrives as many arguments; as four, each is a row.
        let separator = if args.words.len() == 4 { "/" } else { " " };
        let board = args.words.join(separator).parse::<Board>();
        succeeded = session.answer(1, board.map_err(Into::into))?;
    }
    Ok(status(succeeded))
}

/// A missing file should be reported as that, not as a malformed board.
fn names_file(word: &str) -> bool {
    let path = Path::new(word);
    let extension = path.extension().and_then(|extension| extension.to_str());
    path.is_file() || extension.is_some_and(|e| !e.is_empty() && e.chars().all(char::is_alphabetic))
}

/// The outer error is the pipeline's; the inner one is this picture's.
fn read_picture(estimators: &Estimators, path: &Path) -> Result<Result<Board>> {
    Ok(match pilot2048_backends::load_picture(path) {
        Ok(frame) => (estimators.read(&frame)?.whole_board())
            .map_err(|reason| anyhow!("{}: {reason}", path.display())),
        Err(error) => Err(error.into()),
    })
}

struct Session<'a> {
    adviser: Adviser,
    flags: &'a Global,
}

impl Session<'_> {
    /// Answers each line as it arrives, so that another program can converse through a pipe.
    fn answer_lines(&mut self, input: impl Read) -> Result<bool> {
        let mut succeeded = true;
        for (number, line) in (1..).zip(text::lines(input, MAX_LINE_BYTES)) {
            // A spreadsheet saves a blank row as separators.
            let is_blank = |line: &str| line.chars().all(|c| c.is_whitespace() || ",;".contains(c));
            let board = match line.context("cannot read standard input")? {
                None => Err(anyhow!("a line may have at most {MAX_LINE_BYTES} bytes")),
                Some(line) if is_blank(&line) => continue,
                Some(line) => line.parse::<Board>().map_err(Into::into),
            };
            let board = match self.flags.json {
                true => board,
                false => board.with_context(|| format!("line {number}")),
            };
            succeeded &= self.answer(number, board)?;
        }
        Ok(succeeded)
    }

    /// Whether there was a board to answer.
    fn answer(&mut self, line: u64, board: Result<Board>) -> Result<bool> {
        match &board {
            Ok(board) => show(&self.adviser.advise(board, &on_all_cores())?, self.flags)?,
            Err(error) if self.flags.json => {
                output::json(&json!({ "line": line, "error": failure::message(error) }))?;
            }
            Err(error) => output::complain(failure::message(error)),
        }
        Ok(board.is_ok())
    }
}

fn show(advice: &Advice, flags: &Global) -> Result<()> {
    match flags.json {
        true => output::json(advice),
        false => output::line(drawing(advice)),
    }
}

fn drawing(advice: &Advice) -> String {
    let notes = advice
        .decision
        .as_ref()
        .map(terminal::values)
        .unwrap_or_default();
    let picture = terminal::board(&terminal::known(advice.board.rows()), &notes);
    match advice.decision {
        Some(decision) => format!("{picture}\nBest move: {}", decision.best),
        None => format!("{picture}\nNo move is left"),
    }
}
