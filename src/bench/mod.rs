//! Seeded games without a screen: playing them, storing them and summing them up.

mod axis;
pub mod contestants;
pub mod page;
mod plots;
pub mod pools;
pub mod replays;
pub mod results;
pub mod runner;
pub mod stage;
pub mod statistics;
pub mod summary;

use pilot2048_core::{Pipeline, Result};
use serde::{Deserialize, Serialize};

use self::stage::{Stage, StageLabel};

/// Strong players lose while making a 256 or a 512, so games are divided at this step of tile sum.
const STAGE_SUM: u32 = 512;

/// The tile sum at which the stage of `tile_sum` begins.
fn stage_of(tile_sum: u32) -> u32 {
    tile_sum - tile_sum % STAGE_SUM
}

/// Everything that decides a contestant's games. Results are merged only where it is equal.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Identity {
    pub searcher: String,
    pub heuristic: String,
    pub four_chance: f64,
    /// What the RON does not tell, such as the values of a library that was built again.
    pub fingerprint: String,
    #[serde(flatten)]
    pub stage: StageLabel,
}

impl Identity {
    /// The first release lost lines of a nested searcher that was written on several.
    pub fn is_garbled(&self) -> bool {
        self.searcher.matches('(').count() != self.searcher.matches(')').count()
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Contestant {
    pub name: String,
    #[serde(flatten)]
    pub identity: Identity,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GameResult {
    pub seed: u64,
    pub number: u32,
    pub score: u32,
    pub max_tile: u32,
    pub moves: u32,
    pub cpu_seconds: f64,
    /// At the end. The first release did not store it.
    pub tile_sum: Option<u32>,
    /// Whether it ended at its target.
    pub passed: bool,
}

impl GameResult {
    /// Equal for games that got the same random numbers.
    pub fn key(&self) -> (u64, u32) {
        (self.seed, self.number)
    }
}

/// A contestant with its finished games.
pub struct Record {
    pub contestant: Contestant,
    pub games: Vec<GameResult>,
}

impl Record {
    /// With no games yet, and a name that none of `others` has.
    pub fn of(name: &str, pipeline: &Pipeline, stage: &Stage, others: &[Self]) -> Result<Self> {
        Ok(Self {
            contestant: contestants::identify(unused_name(name, others), pipeline, stage)?,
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
pub fn unused_name(name: &str, others: &[Record]) -> String {
    let numbered = (2..).map(|number| format!("{name} ({number})"));
    let mut candidates = [name.to_owned()].into_iter().chain(numbered);
    let is_free = |name: &String| others.iter().all(|other| other.contestant.name != *name);
    candidates.find(is_free).unwrap_or_default()
}
