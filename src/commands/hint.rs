use std::{
    io::{self, Read},
    path::Path,
    process::ExitCode,
};

use anyhow::{Context, Result, anyhow};
use pilot2048_core::{Board, Decision, Direction, Error, Pipeline, Searcher};
use serde::Serialize;
use serde_json::json;

use super::{on_all_cores, status, stop_flag};
use crate::{
    cli::{Global, HintArgs},
    output, terminal, text,
};

const MAX_LINE_BYTES: usize = 4096;

#[derive(Serialize)]
pub struct Values {
    up: Option<f32>,
    down: Option<f32>,
    left: Option<f32>,
    right: Option<f32>,
}

impl From<[Option<f32>; 4]> for Values {
    fn from([up, down, left, right]: [Option<f32>; 4]) -> Self {
        Self {
            up,
            down,
            left,
            right,
        }
    }
}

#[derive(Serialize)]
struct Hint {
    board: Board,
    best: Option<Direction>,
    values: Values,
    #[serde(skip_serializing_if = "Option::is_none")]
    goal: Option<u32>,
}

pub fn run(pipeline: &Pipeline, args: &HintArgs, flags: &Global) -> Result<ExitCode> {
    let mut adviser = Adviser {
        searcher: pipeline.searcher()?,
        flags,
    };
    let mut succeeded = true;
    if args.watch {
        adviser.watch(pipeline)?;
    } else if args.words == ["-"] {
        succeeded = adviser.answer_lines(io::stdin().lock())?;
    } else if args.words.iter().all(|word| names_file(word)) {
        for file in &args.words {
            succeeded &= adviser.answer(1, read_picture(pipeline, Path::new(file))?)?;
        }
    } else {
        // Without quotes a board arrives as many arguments; as four, each is a row.
        let separator = if args.words.len() == 4 { "/" } else { " " };
        let board = args.words.join(separator).parse::<Board>();
        succeeded = adviser.answer(1, board.map_err(Into::into))?;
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
fn read_picture(pipeline: &Pipeline, path: &Path) -> Result<Result<Board>> {
    let estimator = pipeline.estimator()?;
    Ok(match pilot2048_backends::load_picture(path) {
        Ok(frame) => (estimator.estimate(&frame, None)?.whole_board())
            .map_err(|reason| anyhow!("{}: {reason}", path.display())),
        Err(error) => Err(error.into()),
    })
}

struct Adviser<'a> {
    searcher: Box<dyn Searcher>,
    flags: &'a Global,
}

impl Adviser<'_> {
    fn watch(&mut self, pipeline: &Pipeline) -> Result<()> {
        let mut limits = on_all_cores();
        limits.stop = Some(stop_flag());
        let mut panel = terminal::Panel::on_terminal().filter(|_| !self.flags.json);
        let mut output_failure = None;
        let watched =
            pilot2048_core::watch(pipeline.source()?, pipeline.estimator()?, &limits, |seen| {
                let shown = match (seen, &mut panel) {
                    (Ok(board), Some(panel)) => {
                        panel.draw(drawing(&board, self.searcher.search(&board, &limits)?))
                    }
                    (Ok(board), None) => {
                        let decision = self.searcher.search(&board, &limits)?;
                        self.show(&board, decision)
                    }
                    (Err(notice), panel) => {
                        let cleared = panel.as_mut().map_or(Ok(()), terminal::Panel::clear);
                        log::warn!("{notice}");
                        cleared
                    }
                };
                shown.map_err(|error| Error::failed(output_failure.insert(error).to_string()))
            });
        output_failure.map_or(watched.map_err(Into::into), Err)
    }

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
            Ok(board) => {
                let decision = self.searcher.search(board, &on_all_cores())?;
                self.show(board, decision)?;
            }
            Err(error) if self.flags.json => {
                output::json(&json!({ "line": line, "error": format!("{error:#}") }))?;
            }
            Err(error) => output::complain(format_args!("{error:#}")),
        }
        Ok(board.is_ok())
    }

    fn show(&self, board: &Board, decision: Option<Decision>) -> Result<()> {
        if !self.flags.json {
            return output::line(drawing(board, decision));
        }
        output::json(&Hint {
            board: *board,
            best: decision.map(|decision| decision.best),
            values: decision
                .map_or([None; 4], |decision| decision.values)
                .into(),
            goal: decision.and_then(|decision| decision.goal),
        })
    }
}

fn drawing(board: &Board, decision: Option<Decision>) -> String {
    let notes = decision.as_ref().map(terminal::values).unwrap_or_default();
    let picture = terminal::board(&terminal::known(board.rows()), &notes);
    match decision {
        Some(decision) => format!("{picture}\nBest move: {}", decision.best),
        None => format!("{picture}\nNo move is left"),
    }
}
