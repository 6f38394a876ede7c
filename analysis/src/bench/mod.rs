//! Seeded games without a screen: playing them, storing them and summing them up.

mod contestants;
mod player;
mod pools;
mod replays;
mod results;
mod runner;
mod segment;
mod statistics;
mod summary;

use pilot2048_core::{Result, Size};
use serde::{Deserialize, Serialize};

use self::segment::SegmentLabel;
pub use self::{
    contestants::{name_of, rival},
    player::{Player, Policy},
    pools::Pools,
    replays::{Course, Replays},
    results::{ResultsFile, merge},
    runner::{Job, Runner, Trace},
    segment::{Segment, start_board, start_boards},
    summary::{Difference, Summary, summarise},
};

/// The step of tile sum at which games are divided. Strong players lose while they make the tile
/// that takes half of the cells to build, so it is 8 on 2x2, 512 on 4x4, and 8192 from 5x5 on.
pub fn band_width(size: Size) -> u32 {
    2 << (size.cells().min(segment::MOST_CELLS_OF_WHOLE_GAMES) / 2)
}

/// The tile sum at which the band of `tile_sum` begins.
fn band_of(size: Size, tile_sum: u32) -> u32 {
    tile_sum - tile_sum % band_width(size)
}

fn largest_tile(size: Size) -> u32 {
    1 << size.max_exponent()
}

fn is_standard(size: &Size) -> bool {
    *size == Size::STANDARD
}

/// Everything that decides a contestant's games. Results are merged only where it is equal.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Identity {
    /// The searcher's RON.
    pub searcher: String,
    /// The heuristic's RON.
    pub heuristic: String,
    /// The chance that a new tile is a 4.
    pub four_chance: f64,
    /// The size of the board. Files leave out 4x4.
    #[serde(default, skip_serializing_if = "is_standard")]
    pub size: Size,
    /// What the RON does not tell, such as the values of a library that was built again.
    fingerprint: String,
    #[serde(flatten)]
    segment: SegmentLabel,
}

impl Identity {
    /// The first release lost lines of a nested searcher that was written on several.
    fn is_garbled(&self) -> bool {
        self.searcher.matches('(').count() != self.searcher.matches(')').count()
    }
}

/// A player in a benchmark.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Contestant {
    /// Its name in summaries.
    pub name: String,
    /// What decides its games.
    #[serde(flatten)]
    pub identity: Identity,
}

/// How one game ended. Results files hold its fields, so their stored names must not change.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct GameResult {
    /// The benchmark's seed, which a file has in its header.
    #[serde(skip)]
    pub seed: u64,
    /// Which game of that seed it is.
    #[serde(rename = "game")]
    pub number: u32,
    /// Its score.
    pub score: u64,
    /// Its largest tile.
    pub max_tile: u32,
    /// How many moves it lasted.
    pub moves: u32,
    /// The CPU time that it took.
    pub cpu_seconds: f64,
    /// The sum of the tiles at the end, which older files lack.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tile_sum: Option<u32>,
    /// Whether it ended at its target.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub passed: bool,
}

impl GameResult {
    /// Equal for games that got the same random numbers.
    fn key(&self) -> (u64, u32) {
        (self.seed, self.number)
    }
}

/// A contestant with its finished games.
pub struct Results {
    /// Who played.
    pub contestant: Contestant,
    /// The games.
    pub games: Vec<GameResult>,
}

impl Results {
    /// With no games yet, and a name that none of `others` has.
    pub fn of(name: &str, player: &Player, segment: &Segment, others: &[Self]) -> Result<Self> {
        Ok(Self {
            contestant: contestants::identify(unused_name(name, others), player, segment)?,
            games: Vec::new(),
        })
    }

    /// Orders the games and keeps one of each; gives how many of those dropped had another score.
    pub fn tidy(&mut self) -> usize {
        let mut conflicts = 0;
        self.games
            .sort_unstable_by_key(|game| (game.key(), game.score));
        self.games.dedup_by(|later, kept| {
            let is_repeat = later.key() == kept.key();
            conflicts += usize::from(is_repeat && later.score != kept.score);
            is_repeat
        });
        conflicts
    }
}

/// `name`, with a number if one of `others` has it.
fn unused_name(name: &str, others: &[Results]) -> String {
    let numbered = (2..).map(|number| format!("{name} ({number})"));
    let mut candidates = [name.to_owned()].into_iter().chain(numbered);
    let is_free = |name: &String| others.iter().all(|other| other.contestant.name != *name);
    candidates.find(is_free).unwrap_or_default()
}
