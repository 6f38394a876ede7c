//! The commands and flags, as typed.

mod plugin;

use std::{env, ffi::OsString, path::PathBuf, time::Duration};

use clap::{ArgAction, Args, Parser, Subcommand, ValueEnum, value_parser};
use pilot2048_core::Slot;

pub use self::plugin::PluginCommand;

const LONGEST_WAIT_SECONDS: u64 = 3600;

/// Plays 2048 as a person does: it looks at the screen, reads the board, searches, and presses a key.
#[derive(Parser)]
#[command(name = "pilot2048", version, args_override_self = true)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten, next_help_heading = "Options of `play`, the default command")]
    pub play: PlayArgs,
    #[command(flatten, next_help_heading = "Options of every command")]
    pub global: Global,
}

impl Cli {
    pub fn from_process() -> Self {
        Self::parse_from(env::args_os().map(shield_typed_board))
    }
}

/// A board may begin with `-` for an empty cell; a space in front keeps it from being a flag.
fn shield_typed_board(argument: OsString) -> OsString {
    let is_in_board = |c: char| !c.is_alphabetic();
    match argument.to_str() {
        Some(text) if text.starts_with('-') && text.len() > 8 && text.chars().all(is_in_board) => {
            format!(" {text}").into()
        }
        _ => argument,
    }
}

#[derive(Args)]
pub struct Global {
    /// The config file [default: ./config.ron, if it exists]
    #[arg(long, global = true, value_name = "FILE")]
    pub config: Option<PathBuf>,
    /// A ready pipeline, such as strong; `list` shows them all
    #[arg(long, global = true, value_name = "NAME")]
    pub preset: Option<String>,
    /// Where pictures come from, such as 'Simulator(seed: 7)'
    #[arg(long, global = true, value_name = "RON")]
    source: Option<String>,
    /// How a picture is read, such as ColourSample
    #[arg(long, global = true, value_name = "RON")]
    estimator: Option<String>,
    /// What reads a picture where the estimator cannot, such as Digits or None
    #[arg(long, global = true, value_name = "RON")]
    pub fallback_estimator: Option<String>,
    /// How a move is chosen, such as 'Minimax(depth: 4)'
    #[arg(long, global = true, value_name = "RON")]
    searcher: Option<String>,
    /// How a board is valued, such as Entropy
    #[arg(long, global = true, value_name = "RON")]
    heuristic: Option<String>,
    /// How a move is made, such as DryRun
    #[arg(long, global = true, value_name = "RON")]
    input: Option<String>,
    /// Open this page or file in a browser of our own, and use that as the source and input
    #[arg(long, global = true, value_name = "URL", conflicts_with = "source")]
    pub url: Option<String>,
    /// With --url or `demo`: show no window, and need no display
    #[arg(long, global = true)]
    pub headless: bool,
    /// Write results as one JSON object a line
    #[arg(long, global = true)]
    pub json: bool,
    /// Log more; twice for everything
    #[arg(short, long, global = true, action = ArgAction::Count)]
    pub verbose: u8,
    /// Show only results and errors
    #[arg(short, long, global = true)]
    pub quiet: bool,
}

impl Global {
    pub fn slot(&self, slot: Slot) -> Option<&str> {
        match slot {
            Slot::Source => self.source.as_deref(),
            Slot::Estimator => self.estimator.as_deref(),
            Slot::Searcher => self.searcher.as_deref(),
            Slot::Heuristic => self.heuristic.as_deref(),
            Slot::Input => self.input.as_deref(),
        }
    }
}

#[derive(Subcommand)]
pub enum Command {
    /// Find the game on the screen and play it
    Play(PlayArgs),
    /// Play the bundled game: in a browser where there is a display, else in the terminal
    Demo(PlayArgs),
    /// Read screenshots or a recording through the estimator
    Replay(ReplayArgs),
    /// Show the best move, with the values or the odds of all four
    Hint(HintArgs),
    /// Grade each move of a replay or a recording
    Review(ReviewArgs),
    /// Play seeded games without a screen, and compare contestants
    Bench(BenchArgs),
    /// Merge `bench --out` files into one summary
    Report(ReportArgs),
    /// Work with heuristics in dynamic libraries
    #[command(subcommand)]
    Plugin(PluginCommand),
    /// Compute and inspect the endgame tables
    #[command(subcommand)]
    Tables(TablesCommand),
    /// Show every implementation and preset, with its options and defaults
    List,
    /// Say whether capture, input, the board and the config work here, and how to mend each
    Doctor,
    /// Print the completions for a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

#[derive(Args, Clone, Default, PartialEq)]
pub struct PlayArgs {
    /// The time to focus the game's window before the first key [default: 3]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub countdown: Option<Duration>,
    /// Stop once this many moves took effect
    #[arg(long, value_name = "N")]
    pub max_moves: Option<u64>,
    /// End a game once it has this tile
    #[arg(long, value_name = "TILE", value_parser = tile)]
    pub target: Option<u32>,
    /// Play this many games, restarting after each [default: 1]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    pub games: Option<u32>,
    /// The least time from one move to the next
    #[arg(long, value_name = "MS", value_parser = value_parser!(u64).range(..=1000 * LONGEST_WAIT_SECONDS))]
    pub pace: Option<u64>,
    /// What to do at the 2048 tile [default: continue]
    #[arg(long, value_name = "WHAT")]
    pub on_win: Option<OnWin>,
    /// Move as soon as the new tile can be told
    #[arg(long)]
    pub early: bool,
    /// Keep a picture of each board and a log in this new folder, for `replay`
    #[arg(long, value_name = "DIR")]
    pub record: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum OnWin {
    Continue,
    Stop,
}

#[derive(Args)]
pub struct ReplayArgs {
    /// Pictures, folders of them, or recordings [default: the config's `Files` source]
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// Write each picture there, with the grid, sample points and values drawn on it
    #[arg(long, value_name = "DIR")]
    pub annotate: Option<PathBuf>,
    /// Grade against a table with the columns `file`, `expect` and `status`
    #[arg(long, value_name = "labels.tsv")]
    pub expect: Option<PathBuf>,
}

#[derive(Args)]
pub struct HintArgs {
    /// A board such as "2 2 0 0/0 4 0 0/0 0 0 0/0 0 0 0", files of boards or pictures, or - for
    /// standard input
    #[arg(value_name = "BOARD|FILE|-", required_unless_present_any = ["watch", "clipboard"])]
    pub words: Vec<String>,
    /// Typed numbers are exponents: 1 is a 2, and 11 is 2048
    #[arg(long, conflicts_with = "watch")]
    pub exponents: bool,
    /// Take the picture or the typed board on the clipboard
    #[arg(long, conflicts_with_all = ["words", "watch"])]
    pub clipboard: bool,
    /// Follow the game on the screen, and send no key
    #[arg(long, conflicts_with = "words")]
    pub watch: bool,
    /// Show each move's chance of making the target tile; with --watch, grade your moves too
    #[arg(long)]
    pub odds: bool,
    /// The tile that the odds are for [default: 2048, or twice the largest tile]
    #[arg(long, value_name = "TILE", value_parser = tile, requires = "odds")]
    pub target: Option<u32>,
    /// With --watch: keep your game in this new folder, for `review`
    #[arg(long, value_name = "DIR", requires = "watch", conflicts_with_all = ["words", "clipboard"])]
    pub record: Option<PathBuf>,
}

#[derive(Args)]
pub struct ReviewArgs {
    /// A 2048verse replay, a recording, a game that this program saved, or - for standard input
    #[arg(value_name = "FILE|DIR|-")]
    pub path: PathBuf,
    /// The tile that the odds are for, until it is made [default: 2048, or twice the largest tile]
    #[arg(long, value_name = "TILE", value_parser = tile)]
    pub target: Option<u32>,
    /// Write a page that steps through the game
    #[arg(long, value_name = "FILE.html")]
    pub report: Option<PathBuf>,
    /// Write the game as a 2048verse replay
    #[arg(long, value_name = "FILE.vrs")]
    pub export: Option<PathBuf>,
    /// Take only this one of a recording's games, from 1
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    pub game: Option<u32>,
}

#[derive(Args)]
pub struct BenchArgs {
    /// Games for each contestant, over all shards
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u32).range(1..=10_000_000))]
    pub games: u32,
    /// Picks the games; every contestant plays the same ones
    #[arg(long, value_name = "S", default_value_t = 1)]
    pub seed: u64,
    /// How many games run at once [default: all cores]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
    /// Play only the I-th of N shares of the games, I from 1
    #[arg(long, value_name = "I/N", default_value = "1/1", value_parser = shard)]
    pub shard: Shard,
    /// Append each finished game there; the same command resumes
    #[arg(long, value_name = "FILE")]
    pub out: Option<PathBuf>,
    /// Write a page with plots
    #[arg(long, value_name = "FILE.html")]
    pub report: Option<PathBuf>,
    /// Start every game from this board, or in turn from the boards of this file
    #[arg(long, value_name = "BOARD|FILE")]
    pub from: Option<String>,
    /// End a game once it has this tile
    #[arg(long, value_name = "TILE", value_parser = tile)]
    pub target: Option<u32>,
    /// Add the first contestant's boards to files there, one for each 512 of tile sum
    #[arg(long, value_name = "DIR")]
    pub pools: Option<PathBuf>,
    /// Write a replay of each game there, for `review`
    #[arg(long, value_name = "DIR")]
    pub save_games: Option<PathBuf>,
    /// Add a contestant: a config file, a preset, or a heuristic or searcher in RON
    #[arg(long, value_name = "X")]
    pub vs: Vec<String>,
}

#[derive(Clone, Copy)]
pub struct Shard {
    pub index: u32,
    pub count: u32,
}

#[derive(Args)]
pub struct ReportArgs {
    /// Files from `bench --out`
    #[arg(value_name = "FILE", required = true)]
    pub files: Vec<PathBuf>,
    /// Write a page with plots
    #[arg(long, value_name = "FILE.html")]
    pub report: Option<PathBuf>,
}

#[derive(Subcommand)]
pub enum TablesCommand {
    /// Compute those that are missing or unusable, on all cores
    Build {
        /// Also the wide tables: the T formation, and the last 1024
        #[arg(long)]
        full: bool,
    },
    /// Check every table
    Status,
}

fn shard(text: &str) -> Result<Shard, String> {
    let numbers = text
        .split_once('/')
        .map(|(index, count)| (index.parse(), count.parse()));
    match numbers {
        Some((Ok(index), Ok(count))) if (1..=count).contains(&index) => Ok(Shard { index, count }),
        _ => Err("must be I/N with I from 1 to N, such as 2/8".to_owned()),
    }
}

fn seconds(text: &str) -> Result<Duration, String> {
    match text.parse::<f64>() {
        Ok(seconds) if (0.0..=LONGEST_WAIT_SECONDS as f64).contains(&seconds) => {
            Ok(Duration::from_secs_f64(seconds.abs()))
        }
        _ => Err(format!("must be from 0 to {LONGEST_WAIT_SECONDS} seconds")),
    }
}

fn tile(text: &str) -> Result<u32, String> {
    match text.parse::<u32>() {
        Ok(tile @ 8..=131_072) if tile.is_power_of_two() => Ok(tile),
        _ => Err("must be a power of two from 8 to 131072".to_owned()),
    }
}
