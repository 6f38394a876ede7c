//! Several reviewed games, in the order of play.

use pilot2048_core::Size;
use serde_json::{Value, json};

use super::{Review, Tally};
use crate::Level;

/// What a trend keeps of a review.
#[derive(Clone, Debug, PartialEq)]
pub struct ReviewedGame {
    /// Such as the name of its file.
    pub name: String,
    /// Its board's size.
    pub size: Size,
    /// The level that graded it.
    pub level: Level,
    /// Its score.
    pub score: u64,
    /// Its largest tile.
    pub max_tile: u32,
    /// Its grades.
    pub tally: Tally,
}

/// How a player's games have gone.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Trend {
    /// From the first to the latest.
    pub games: Vec<ReviewedGame>,
}

impl Trend {
    /// Adds the latest game.
    pub fn add(&mut self, name: impl Into<String>, review: &Review) {
        self.games.push(ReviewedGame {
            name: name.into(),
            size: review.game.end.size(),
            level: review.level,
            score: review.game.score(),
            max_tile: review.game.end.max_tile(),
            tally: review.tally.clone(),
        });
    }

    /// The grades of all its games.
    pub fn tally(&self) -> Tally {
        let mut all = Tally::default();
        self.games.iter().for_each(|game| all += &game.tally);
        all
    }

    /// The mean accuracy in the earlier and in the later half of the games that have one. Of an odd
    /// number, the middle game is in neither half. `None` if the games differ in size.
    pub fn accuracy_trend(&self) -> Option<[f64; 2]> {
        let marks = Vec::from_iter(self.games.iter().filter_map(|game| game.tally.accuracy()));
        let half = marks.len() / 2;
        let mean = |marks: &[f64]| marks.iter().sum::<f64>() / half as f64;
        (half > 0 && self.has_one_size())
            .then(|| [&marks[..half], &marks[marks.len() - half..]].map(mean))
    }

    /// Whether all its games have boards of one size. Only then do their marks compare.
    pub fn has_one_size(&self) -> bool {
        self.games
            .iter()
            .all(|game| game.size == self.games[0].size)
    }

    /// The last line of `review --json` for several files.
    pub fn json(&self) -> Value {
        let tally = self.tally();
        let scores: u64 = self.games.iter().map(|game| game.score).sum();
        let halves = |[earlier, later]: [f64; 2]| json!({ "earlier": earlier, "later": later });
        json!({
            "games": self.games.len(),
            "mean_score": scores as f64 / self.games.len() as f64,
            "grades": super::grades_json(&tally),
            "accuracy": tally.accuracy(),
            "accuracy_trend": self.accuracy_trend().map(halves),
            "commonest_mistake": tally.commonest_mistake().map(|(kind, _)| kind),
        })
    }
}
