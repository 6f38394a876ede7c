//! Boards and move values as a person sees them in a terminal.

use std::{
    fmt::Write,
    io::{self, IsTerminal},
    sync::LazyLock,
};

use anstream::{ColorChoice, adapter::strip_str};
use anstyle::{Color, RgbColor, Style};
use anyhow::Result;
use pilot2048_analysis::{Level, MoveOdds, wording};
use pilot2048_core::{Decision, Direction, Pipeline, Position, ValueKind};
use terminal_size::terminal_size;

use crate::output;

/// Smaller values are shown with more decimals.
const TINY_VALUE: f32 = 0.01;
/// Smaller risks than this all look alike.
const TINY_RISK: f64 = 1e-9;
/// In characters. Beside a board this wide, the notes still fit a terminal of 80 columns.
const BOARD_WIDTH: usize = 32;
const CELL_WIDTHS: [usize; 2] = [6, 8];
/// With more rows, tiles of three lines each would not fit a terminal of 24 lines.
const MOST_TALL_ROWS: usize = 5;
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

/// The board, with the lines of `notes` to its right, or below it if it is wide.
pub fn board(rows: &Rows, notes: &[String]) -> String {
    static HAS_COLOUR: LazyLock<bool> =
        LazyLock::new(|| anstream::AutoStream::choice(&io::stdout()) != ColorChoice::Never);
    let columns = rows.first().map_or(1, Vec::len);
    let largest = rows.iter().flatten().flatten().max().unwrap_or(&0);
    let [narrow, wide] = CELL_WIDTHS;
    let width = ((BOARD_WIDTH / columns).clamp(narrow, wide)).max(largest.to_string().len() + 1);
    let mut lines = Vec::new();
    for row in rows {
        let line =
            |with_number| String::from_iter(row.iter().map(|&cell| tile(cell, with_number, width)));
        match *HAS_COLOUR && rows.len() <= MOST_TALL_ROWS {
            true => lines.extend([line(false), line(true), line(false)]),
            false => lines.push(line(true)),
        }
    }
    if columns * width > BOARD_WIDTH {
        lines.extend(notes.iter().filter(|note| !note.is_empty()).cloned());
        return lines.join("\n");
    }
    lines.resize(lines.len().max(notes.len()), " ".repeat(columns * width));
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

fn tile(cell: Option<u32>, with_number: bool, width: usize) -> String {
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
    format!("{style}{text:^width$}{style:#}")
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

/// Whether the values of the pipeline's searcher on 4x4 are for [`risks`].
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

/// A line for each direction whose odds are known or that is illegal, with the best one marked. A
/// level's odds come first and the engine's beside them, under a line that says whose they are.
pub fn odds(board: &Position, odds: &MoveOdds) -> Vec<String> {
    let columns = |title: &str, level: &str, engine: &str| {
        let line = format!("{title:<16}{level:>13}{engine:>12}");
        line.trim_end().to_owned()
    };
    let has_odds = odds.level_odds.iter().any(Option::is_some);
    let line = |direction: Direction| {
        let name = format!("{direction}:");
        let text = match (board.slide(direction), odds.level) {
            (Some(_), _) if !has_odds => format!("{name:<6} legal"),
            (None, _) if !has_odds => format!("{name:<6} illegal"),
            (None, Level::Engine) => format!("{name:<6} illegal"),
            (None, _) => columns(&name, "illegal", ""),
            (_, Level::Engine) => {
                format!(
                    "{name:<6} {}",
                    wording::chance(odds.target?, odds.of(direction)?)
                )
            }
            _ => {
                let engine = odds.odds[direction as usize].map(wording::percent);
                columns(
                    &name,
                    &wording::percent(odds.of(direction)?),
                    &engine.unwrap_or_default(),
                )
            }
        };
        let bold = Style::new().bold();
        Some(match Some(direction) == odds.best {
            true => format!("{bold}> {text}{bold:#}"),
            false => format!("  {text}"),
        })
    };
    let mut lines = Vec::from_iter(Direction::ALL.into_iter().filter_map(line));
    match (odds.target.filter(|_| has_odds), odds.level) {
        (None, _) => {}
        (_, Level::Engine) => lines.push("  if the engine plays on".to_owned()),
        (Some(target), level) => {
            let titles = columns(&format!("Chance of {target}"), level.name(), "engine");
            lines.insert(0, format!("  {titles}"));
        }
    }
    lines
}

/// A block of text that is redrawn in place.
#[derive(Default)]
pub struct Panel {
    text: String,
    /// How many lines of the terminal it covers now.
    height: usize,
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
        match std::mem::take(&mut self.height) {
            0 => Ok(()),
            height => output::raw(format!("\r\x1b[{height}A\x1b[J")),
        }
    }

    fn restore(&mut self) -> Result<()> {
        let size = terminal_size().map(|(width, height)| (width.0.into(), height.0.into()));
        let (width, height) = size.unwrap_or((usize::MAX, usize::MAX));
        let lines;
        (lines, self.height) = fitted(&self.text, width, height);
        match lines.is_empty() {
            true => Ok(()),
            false => output::line(lines.join("\n")),
        }
    }
}

/// The first lines of `text` that fit a terminal, and how many of its lines they cover. What
/// scrolled off the top could not be cleared again.
fn fitted(text: &str, width: usize, height: usize) -> (Vec<&str>, usize) {
    let (mut lines, mut covered) = (Vec::new(), 0);
    for line in text.lines() {
        let length: usize = strip_str(line).map(|part| part.chars().count()).sum();
        let wrapped = length.div_ceil(width).max(1);
        // The cursor takes the last line.
        if covered + wrapped >= height {
            break;
        }
        lines.push(line);
        covered += wrapped;
    }
    (lines, covered)
}

#[cfg(test)]
mod tests {
    use pilot2048_core::Size;

    use super::*;

    #[test]
    fn a_panel_counts_wrapped_lines_and_stays_on_the_screen() {
        let text = "\x1b[1m12345\x1b[0m\n\n123456\nlast";
        assert_eq!(fitted(text, 5, 24).1, 5);
        let (lines, covered) = fitted(text, 5, 5);
        assert_eq!((lines.len(), covered), (3, 4));
    }

    #[test]
    fn every_size_fits_80_columns_with_its_notes_and_keeps_its_tiles_apart() {
        for size in Size::all() {
            let rows = vec![vec![Some(1_048_576); size.columns()]; size.rows()];
            let drawn = board(&rows, &vec!["n".repeat(46); 5]);
            let drawn = strip_str(&drawn).to_string();
            let tiles = drawn.split_whitespace().filter(|&word| word == "1048576");
            assert_eq!(tiles.count(), size.cells());
            assert!(drawn.lines().all(|line| line.len() <= 80), "{drawn}");
        }
    }
}
