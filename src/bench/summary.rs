//! Each contestant's figures, as JSON and as text.

use std::collections::BTreeMap;

use anstyle::Style;
use serde::Serialize;

use super::{
    Record,
    statistics::{Estimate, median},
};
use crate::output::printable;

#[derive(Serialize)]
pub struct Summary {
    pub name: String,
    pub games: usize,
    pub mean_score: Option<f64>,
    pub ci95: Option<f64>,
    pub median_score: Option<f64>,
    pub reached: BTreeMap<u32, f64>,
    pub moves: u64,
    pub cpu_seconds: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub difference: Option<Difference>,
}

/// The score against the first contestant's, over the games that both played.
#[derive(Serialize)]
pub struct Difference {
    against: String,
    games: usize,
    mean: f64,
    ci95: Option<f64>,
    beyond_noise: bool,
}

/// The records must be tidy.
pub fn summarise(records: &[Record]) -> Vec<Summary> {
    let summary = |(index, record): (usize, &Record)| {
        let games = &record.games;
        let score = Estimate::of(games.iter().map(|game| f64::from(game.score)));
        let largest = games
            .iter()
            .map(|game| game.max_tile.max(2048))
            .max()
            .unwrap_or(0);
        let share =
            |tile| games.iter().filter(|g| g.max_tile >= tile).count() as f64 / games.len() as f64;
        let tiles = (1..)
            .map(|exponent| 1 << exponent)
            .take_while(|&tile| tile <= largest);
        Summary {
            name: record.contestant.name.clone(),
            games: games.len(),
            mean_score: score.map(|score| score.mean),
            ci95: score.and_then(|score| score.ci95),
            median_score: median(games.iter().map(|game| game.score).collect()),
            reached: tiles.map(|tile| (tile, share(tile))).collect(),
            moves: games.iter().map(|game| u64::from(game.moves)).sum(),
            cpu_seconds: games.iter().fold(0.0, |sum, game| sum + game.cpu_seconds),
            difference: (index > 0)
                .then(|| Difference::between(record, &records[0]))
                .flatten(),
        }
    };
    records.iter().enumerate().map(summary).collect()
}

impl Difference {
    fn between(rival: &Record, first: &Record) -> Option<Self> {
        let differences = rival.games.iter().filter_map(|game| {
            let twin = first
                .games
                .binary_search_by_key(&game.key(), |twin| twin.key())
                .ok()?;
            Some(f64::from(game.score) - f64::from(first.games[twin].score))
        });
        let estimate = Estimate::of(differences)?;
        Some(Self {
            against: first.contestant.name.clone(),
            games: estimate.count,
            mean: estimate.mean,
            ci95: estimate.ci95,
            beyond_noise: estimate.excludes_zero(),
        })
    }

    pub fn text(&self) -> String {
        let verdict = match (self.beyond_noise, self.mean > 0.0) {
            (true, true) => "better, beyond noise",
            (true, false) => "worse, beyond noise",
            (false, _) => "within noise",
        };
        let sign = if self.mean > 0.0 { "+" } else { "" };
        let amount = with_interval(Some(self.mean), self.ci95);
        format!("{sign}{amount} over {} paired games: {verdict}", self.games)
    }
}

impl Summary {
    pub fn ms_a_move(&self) -> Option<f64> {
        (self.moves > 0).then(|| 1000.0 * self.cpu_seconds / self.moves as f64)
    }

    /// Each figure's label and text.
    pub fn figures(&self) -> [(&'static str, String); 6] {
        let sure = self.reached.iter().rfind(|&(_, &share)| share == 1.0);
        let reached = self.reached.range(sure.map_or(0, |(&tile, _)| tile)..);
        let reached = reached.map(|(tile, share)| format!("{tile} {:.1}%", 100.0 * share));
        let time = self
            .ms_a_move()
            .map(|ms| format!("{} ms", three_digits(ms)));
        [
            ("games", whole(self.games as f64)),
            ("mean score", with_interval(self.mean_score, self.ci95)),
            ("median", with_interval(self.median_score, None)),
            ("reached", reached.collect::<Vec<_>>().join(", ")),
            ("CPU a move", time.unwrap_or_default()),
            (
                "vs the first",
                self.difference
                    .as_ref()
                    .map(Difference::text)
                    .unwrap_or_default(),
            ),
        ]
    }

    pub fn text(&self) -> String {
        self.text_in(Style::new().bold())
    }

    /// Without a terminal's styles.
    pub fn plain_text(&self) -> String {
        self.text_in(Style::new())
    }

    fn text_in(&self, heading: Style) -> String {
        let figures = self
            .figures()
            .into_iter()
            .filter(|(_, text)| !text.is_empty());
        let lines: String = figures
            .map(|(label, text)| format!("\n  {label:13} {text}"))
            .collect();
        format!("{heading}{}{heading:#}{lines}", printable(&self.name))
    }
}

fn with_interval(value: Option<f64>, ci95: Option<f64>) -> String {
    let interval = ci95.map(|ci95| format!(" ± {} (95%)", whole(ci95)));
    value.map(whole).unwrap_or_default() + &interval.unwrap_or_default()
}

pub fn whole(value: f64) -> String {
    let sign = if value.round() < 0.0 { "-" } else { "" };
    format!(
        "{sign}{}",
        indicatif::HumanCount(value.abs().round() as u64)
    )
}

pub fn three_digits(value: f64) -> String {
    let decimals = (2.0 - value.log10().floor()).clamp(0.0, 9.0) as usize;
    format!("{value:.decimals$}")
}
