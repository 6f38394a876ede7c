//! The commands and flags, as typed.

mod plugin;

use std::{env, ffi::OsString, path::PathBuf, time::Duration};

use clap::{
    ArgAction, Args, Parser, Subcommand, ValueEnum,
    builder::{PathBufValueParser, PossibleValuesParser, TypedValueParser},
    value_parser,
};
use pilot2048_analysis::Level;
use pilot2048_core::{Position, Size, Slot};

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
    /// Read the settings from this file [default: ./config.ron, if it exists]
    #[arg(long, global = true, value_name = "FILE")]
    pub config: Option<PathBuf>,
    /// Use a ready-made set of settings, such as strong. `list` shows them all
    #[arg(long, global = true, value_name = "NAME")]
    pub preset: Option<String>,
    /// Where pictures come from, such as 'Simulator(seed: 7)'
    #[arg(long, global = true, value_name = "RON")]
    source: Option<String>,
    /// How a picture is read, such as ColourSample
    #[arg(long, global = true, value_name = "RON")]
    estimator: Option<String>,
    /// How a picture is read when the estimator fails, such as Digits. None turns this off
    #[arg(long, global = true, value_name = "RON")]
    pub fallback_estimator: Option<String>,
    /// How a move is chosen, such as 'Minimax(depth: 4)'
    #[arg(long, global = true, value_name = "RON")]
    searcher: Option<String>,
    /// How a board is valued, such as Entropy, or the path of a plugin's library
    #[arg(long, global = true, value_name = "RON")]
    heuristic: Option<String>,
    /// How a move is made, such as DryRun
    #[arg(long, global = true, value_name = "RON")]
    input: Option<String>,
    /// The board's size for `bench`, `demo` and Simulator, such as 3x4 [default: 4x4]
    #[arg(long, global = true, value_name = "ROWSxCOLUMNS")]
    pub size: Option<Size>,
    /// Start a separate browser on this page or file, and play there
    #[arg(long, global = true, value_name = "URL", conflicts_with = "source")]
    pub url: Option<String>,
    /// With --url or `demo`, run the browser without a window
    #[arg(long, global = true)]
    pub headless: bool,
    /// Write results as one JSON object a line
    #[arg(long, global = true)]
    pub json: bool,
    /// Log more detail. Give it twice to log everything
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
    /// Play the bundled game in a browser, or in the terminal if there is no display
    Demo(PlayArgs),
    /// Read the boards in screenshots or in a recording
    ///
    /// As in live play, the fallback estimator reads the pictures that the first one cannot. It is
    /// not used if you give --estimator or --expect.
    Replay(ReplayArgs),
    /// Show the best move, and each move's chance of making the next big tile
    ///
    /// If a flag or a config file chooses a player, it shows that player's values instead of the
    /// chances. Add --odds to get the chances then too.
    Hint(HintArgs),
    /// Grade each move of a game, explain its mistakes, and find the move that lost it
    Review(ReviewArgs),
    /// Play seeded games without a screen, and compare players
    Bench(BenchArgs),
    /// Merge `bench --out` files into one summary
    Report(ReportArgs),
    /// Write and check heuristics that are dynamic libraries
    #[command(subcommand)]
    Plugin(PluginCommand),
    /// Compute and inspect the endgame tables
    #[command(subcommand)]
    Tables(TablesCommand),
    /// Show every implementation and preset, with its options and defaults
    List,
    /// Check that the config, screen capture and keys work here, and say how to fix them
    Doctor,
    /// Print the completions for a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

#[derive(Args, Clone, Default, PartialEq)]
pub struct PlayArgs {
    /// Wait this long before the first key, so that you can click the game's window [default: 3]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub countdown: Option<Duration>,
    /// Stop after this many moves
    #[arg(long, value_name = "N")]
    pub max_moves: Option<u64>,
    /// End a game once it has this tile
    #[arg(long, value_name = "TILE", value_parser = tile)]
    pub target: Option<u32>,
    /// Play this many games, restarting after each [default: 1]
    #[arg(long, value_name = "N", value_parser = from_one)]
    pub games: Option<u32>,
    /// Wait at least this many milliseconds from one move to the next
    #[arg(long, value_name = "MS", value_parser = value_parser!(u64).range(..=1000 * LONGEST_WAIT_SECONDS))]
    pub pace: Option<u64>,
    /// What to do at the 2048 tile [default: continue]
    #[arg(long, value_name = "WHAT")]
    pub on_win: Option<OnWin>,
    /// Move as soon as the new tile can be read, without waiting for its animation to end
    #[arg(long)]
    pub early: bool,
    /// Save a picture of each board and a log in this folder, for `review` and `replay`. If it
    /// holds a recording already, DIR-2 is used
    #[arg(long, value_name = "DIR", value_parser = written_path())]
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
    /// Save each picture in this folder, with the grid, sample points and values drawn on it
    #[arg(long, value_name = "DIR", value_parser = written_path())]
    pub annotate: Option<PathBuf>,
    /// Compare the boards with a table that has the columns `file`, `expect` and `status`
    #[arg(long, value_name = "labels.tsv")]
    pub expect: Option<PathBuf>,
}

#[derive(Args)]
pub struct HintArgs {
    /// A board such as "2 2 0 0/0 4 0 0/0 0 0 0/0 0 0 0", files of boards or pictures, or - for
    /// standard input
    #[arg(value_name = "BOARD|FILE|-", required_unless_present_any = ["watch", "clipboard"])]
    pub words: Vec<String>,
    /// Read typed numbers as exponents, so that 1 means 2 and 11 means 2048
    #[arg(long, conflicts_with = "watch")]
    pub exponents: bool,
    /// Take the picture or the typed board on the clipboard
    #[arg(long, conflicts_with_all = ["words", "watch"])]
    pub clipboard: bool,
    /// Follow the game on the screen while you play: warn of bad moves, and grade yours. No key
    /// is sent
    #[arg(long, conflicts_with = "words")]
    pub watch: bool,
    /// Show each move's chance of making the target tile, even if a player is chosen
    #[arg(long)]
    pub odds: bool,
    /// Show the chance of making this tile [default: 2048, or twice the largest tile]
    #[arg(long, value_name = "TILE", value_parser = tile)]
    pub target: Option<u32>,
    /// Advise a player of this level [default: chosen by the largest tile]
    #[arg(long, value_parser = level(), ignore_case = true)]
    pub level: Option<Level>,
    /// With --watch, save your game in this folder for `review`. If it holds a recording already,
    /// DIR-2 is used
    #[arg(long, value_name = "DIR", requires = "watch", conflicts_with_all = ["words", "clipboard"], value_parser = written_path())]
    pub record: Option<PathBuf>,
}

#[derive(Args)]
pub struct ReviewArgs {
    /// 2048verse replays, recordings, files of successive boards, or - for standard input. Give
    /// several, the oldest first, to see a trend
    #[arg(value_name = "FILE|DIR|-", required = true)]
    pub paths: Vec<PathBuf>,
    /// Grade for a player of this level [default: chosen by the game's largest tile]
    #[arg(long, value_parser = level(), ignore_case = true)]
    pub level: Option<Level>,
    /// Grade by the chance of this tile, until it is made [default: 2048, or twice the largest tile]
    #[arg(long, value_name = "TILE", value_parser = tile)]
    pub target: Option<u32>,
    /// Write a page that steps through the game
    #[arg(long, value_name = "FILE.html", value_parser = written_path())]
    pub report: Option<PathBuf>,
    /// Save the game as a 2048verse replay, or in our own form if the name ends in .jsonl. With -,
    /// print the game instead of its review
    #[arg(long, value_name = "FILE.vrs|FILE.jsonl|-")]
    pub export: Option<PathBuf>,
    /// Review only this game of each file, counting from 1
    #[arg(long, value_name = "N", value_parser = from_one)]
    pub game: Option<u32>,
}

#[derive(Args)]
pub struct BenchArgs {
    /// How many games each player plays, counting all shards
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u32).range(1..=10_000_000))]
    pub games: u32,
    /// The seed for the new tiles. Every player gets the same games
    #[arg(long, value_name = "S", default_value_t = 1)]
    pub seed: u64,
    /// How many games run at once [default: all cores]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
    /// Split the games into N parts, and play only part I, counting from 1
    #[arg(long, value_name = "I/N", default_value = "1/1", value_parser = shard)]
    pub shard: Shard,
    /// Add each finished game to this file, so that the same command can resume the run
    #[arg(long, value_name = "FILE", value_parser = written_path())]
    pub out: Option<PathBuf>,
    /// Write a page with plots
    #[arg(long, value_name = "FILE.html", value_parser = written_path())]
    pub report: Option<PathBuf>,
    /// Start every game from this board, or in turn from the boards of this file
    #[arg(long, value_name = "BOARD|FILE")]
    pub from: Option<String>,
    /// End a game once it has this tile
    #[arg(long, value_name = "TILE", value_parser = tile)]
    pub target: Option<u32>,
    /// Collect boards for --from in this folder: a file for each multiple of 512, with the boards
    /// on which the first player's tiles first added up to that much
    #[arg(long, value_name = "DIR", value_parser = written_path())]
    pub pools: Option<PathBuf>,
    /// Save a replay of each game in this folder, for `review`
    #[arg(long, value_name = "DIR", value_parser = written_path())]
    pub save_games: Option<PathBuf>,
    /// Compare with another player: a preset, a config file, a plugin's library, or a heuristic or
    /// searcher in RON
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
    #[arg(long, value_name = "FILE.html", value_parser = written_path())]
    pub report: Option<PathBuf>,
}

#[derive(Subcommand)]
pub enum TablesCommand {
    /// Compute the tables that are missing or damaged, on all cores
    Build {
        /// Also compute the large tables, for the T formation and the last 1024
        #[arg(long)]
        full: bool,
    },
    /// Check every table
    Status,
}

/// People take `-` for standard output, and would get a file of that name.
fn written_path() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(|path| match path.as_os_str() == "-" {
        true => Err("this cannot be written to standard output; give a path"),
        false => Ok(path),
    })
}

fn level() -> impl TypedValueParser<Value = Level> {
    PossibleValuesParser::new(Level::ALL.map(Level::name))
        .try_map(|name| name.to_lowercase().parse::<Level>())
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

fn from_one(text: &str) -> Result<u32, &'static str> {
    let number = text.parse().ok().filter(|&number| number > 0);
    number.ok_or("must be a whole number from 1 up")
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
    let largest = 1 << Position::MAX_EXPONENT;
    match text.parse::<u32>() {
        Ok(tile) if tile.is_power_of_two() && (8..=largest).contains(&tile) => Ok(tile),
        _ => Err(format!("must be a power of two from 8 to {largest}")),
    }
}
