//! Boards and move values as a person sees them in a terminal.

use std::{
    fmt::Write,
    io::{self, IsTerminal},
    sync::LazyLock,
};

use anstream::ColorChoice;
use anstyle::{Color, RgbColor, Style};
use anyhow::Result;
use pilot2048_analysis::{MoveOdds, wording};
use pilot2048_core::{Decision, Direction, Pipeline, Position, ValueKind};

use crate::output;

/// Smaller values are shown with more decimals.
const TINY_VALUE: f32 = 0.01;
/// Smaller risks than this all look alike.
const TINY_RISK: f64 = 1e-9;
const CELL_WIDTH: usize = 8;
/// For an empty cell, the tiles from 2 to 2048, and all above.
const BACKGROUNDS: [u32; 13] = [
    0xcdc0b4, 0xeee4da, 0xede0c8, 0xf2b179, 0xf59563, 0xf67c5f, 0xf65e3b, 0xedcf72, 0xedcc61,
    0xedc850, 0xedc53f, 0xedc22e, 0x3c3a32,
];

/// Tile values; `None` is a cell in doubt.
pub type Rows = Vec<Vec<Option<u32>>>;

pub fn known(rows: Vec<Vec<u32>>) -> Rows {
    let known = |row: Vec<u32>| row.into_iter().map(Some).collect();
    rows.into_iter().map(known).collect()
}

/// On one line, as `hint` takes it, with `?` for a cell in doubt.
pub fn typed(rows: &Rows) -> String {
    let word = |cell: &Option<u32>| cell.map_or("?".to_owned(), |value| value.to_string());
    let line = |row: &Vec<_>| Vec::from_iter(row.iter().map(word)).join(" ");
    Vec::from_iter(rows.iter().map(line)).join("/")
}

/// The board, with the lines of `notes` to its right.
pub fn board(rows: &Rows, notes: &[String]) -> String {
    static HAS_COLOUR: LazyLock<bool> =
        LazyLock::new(|| anstream::AutoStream::choice(&io::stdout()) != ColorChoice::Never);
    let mut lines = Vec::new();
    for row in rows {
        let numbers = String::from_iter(row.iter().map(|&cell| tile(cell, true)));
        if *HAS_COLOUR {
            let padding = String::from_iter(row.iter().map(|&cell| tile(cell, false)));
            lines.extend([padding.clone(), numbers, padding]);
        } else {
            lines.push(numbers);
        }
    }
    lines.resize(lines.len().max(notes.len()), " ".repeat(4 * CELL_WIDTH));
    for (line, note) in lines.iter_mut().zip(notes) {
        write!(line, "  {note}").ok();
    }
    lines.join("\n")
}

/// A terminal that lacks 24-bit colour, as macOS's did until version 26, garbles it. Those that have
/// it say so, except on Windows.
fn shown(colour: RgbColor) -> Color {
    match cfg!(windows) || anstyle_query::truecolor() {
        true => colour.into(),
        false => anstyle_lossy::rgb_to_xterm(colour).into(),
    }
}

fn tile(cell: Option<u32>, with_number: bool) -> String {
    let exponent = cell.map_or(usize::MAX, |value| {
        value.checked_ilog2().unwrap_or(0) as usize
    });
    let [_, red, green, blue] = BACKGROUNDS[exponent.min(12)].to_be_bytes();
    let ink = match exponent {
        ..12 => RgbColor(0x3c, 0x3a, 0x32),
        _ => RgbColor(0xf9, 0xf6, 0xf2),
    };
    let style = shown(ink).on(shown(RgbColor(red, green, blue))).bold();
    let text = match cell {
        _ if !with_number => String::new(),
        None => "?".to_owned(),
        Some(0) => ".".to_owned(),
        Some(value) => value.to_string(),
    };
    format!("{style}{text:^CELL_WIDTH$}{style:#}")
}

/// A line for each direction, with the best one marked, and then what the values mean.
pub fn values(decision: &Decision) -> Vec<String> {
    let is_tiny = |value: f32| value != 0.0 && value.abs() < TINY_VALUE;
    let decimals = match decision.values.into_iter().flatten().any(is_tiny) {
        true => 8,
        false => 4,
    };
    let meaning = match decision.goal {
        Some(goal) => format!("chance to make a {goal}"),
        None => "a higher value is better".to_owned(),
    };
    move_lines(decision, &meaning, |value| match decision.goal {
        Some(_) => format!("{:.3}%", 100.0 * value),
        None => format!("{value:.decimals$}"),
    })
}

/// Whether the values of the pipeline's searcher are for [`risks`].
pub fn has_risks(pipeline: &Pipeline) -> bool {
    (pipeline.heuristic()).is_ok_and(|heuristic| heuristic.semantics().values_are_risks)
}

/// The same as [`values`], where each value is minus a risk.
pub fn risks(decision: &Decision) -> Vec<String> {
    let meaning = "the avoidable risk of losing; lower is better";
    move_lines(decision, meaning, |value| match -f64::from(value) {
        ..TINY_RISK => "almost none".to_owned(),
        risk => wording::risk(risk),
    })
}

fn move_lines(decision: &Decision, meaning: &str, written: impl Fn(f32) -> String) -> Vec<String> {
    let line = |direction: Direction| {
        let value = decision.values[direction as usize];
        let value = match (value, decision.kinds[direction as usize]) {
            (None, _) => "illegal".to_owned(),
            (Some(value), ValueKind::Estimate) => format!("~{}", written(value)),
            (Some(value), _) => written(value),
        };
        let bold = Style::new().bold();
        match direction == decision.best {
            true => format!("{bold}> {direction:<5} {value:>16}{bold:#}"),
            false => format!("  {direction:<5} {value:>16}"),
        }
    };
    let mut lines = Vec::from(Direction::ALL.map(line));
    lines.push(format!("  {meaning}"));
    if decision.exact().contains(&Some(false)) {
        lines.push("  ~ is an estimate".to_owned());
    }
    lines
}

/// A line for each direction whose odds are known or that is illegal, with the best one marked.
pub fn odds(board: &Position, odds: &MoveOdds) -> Vec<String> {
    let line = |direction: Direction| {
        let text = match board.slide(direction) {
            Some(_) => wording::chance(odds.target?, odds.of(direction)?),
            None => "illegal".to_owned(),
        };
        let (name, bold) = (format!("{direction}:"), Style::new().bold());
        Some(match Some(direction) == odds.best {
            true => format!("{bold}> {name:<6} {text}{bold:#}"),
            false => format!("  {name:<6} {text}"),
        })
    };
    Direction::ALL.into_iter().filter_map(line).collect()
}

/// A block of text that is redrawn in place.
#[derive(Default)]
pub struct Panel {
    text: String,
    is_shown: bool,
}

impl Panel {
    /// `None` where standard output cannot be redrawn.
    pub fn on_terminal() -> Option<Self> {
        let is_dumb = std::env::var_os("TERM").is_some_and(|term| term == "dumb");
        (io::stdout().is_terminal() && !is_dumb).then(Self::default)
    }

    pub fn draw(&mut self, text: String) -> Result<()> {
        self.clear()?;
        self.text = text;
        self.restore()
    }

    /// Keeps the panel below whatever `write` adds to the terminal.
    pub fn beneath(&mut self, write: impl FnOnce() -> Result<()>) -> Result<()> {
        self.clear()?;
        write()?;
        self.restore()
    }

    pub fn clear(&mut self) -> Result<()> {
        if std::mem::take(&mut self.is_shown) {
            output::raw(format!("\r\x1b[{}A\x1b[J", self.text.lines().count()))?;
        }
        Ok(())
    }

    fn restore(&mut self) -> Result<()> {
        self.is_shown = !self.text.is_empty();
        match self.is_shown {
            true => output::line(&self.text),
            false => Ok(()),
        }
    }
}
