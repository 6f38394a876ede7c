//! Each contestant's figures, as JSON and as text.

use std::{
    cmp::{Ordering, Reverse},
    collections::BTreeMap,
    fmt,
};

use pilot2048_core::Size;
use serde::Serialize;

use super::{
    GameResult, Results, band_of, band_width, is_standard, largest_tile,
    segment::SegmentLabel,
    statistics::{Estimate, median, share_interval},
};
use crate::wording::whole;

/// The text names this many of the stages that lose most.
const WORST_STAGES: usize = 3;

/// A contestant's figures. It serialises as the line of `bench --json`.
#[derive(Serialize)]
pub struct Summary {
    /// The contestant's name.
    pub name: String,
    /// The size of the board.
    pub size: Size,
    /// How many games it finished.
    pub games: usize,
    /// Their mean score.
    pub mean_score: Option<f64>,
    /// The half-width of that mean's 95% interval.
    pub ci95: Option<f64>,
    median_score: Option<f64>,
    /// The share of games that reached each tile.
    pub reached: BTreeMap<u32, f64>,
    moves: u64,
    cpu_seconds: f64,
    #[serde(flatten)]
    segment: SegmentLabel,
    #[serde(skip_serializing_if = "Option::is_none")]
    passed: Option<Passed>,
    /// How many games were lost in each band of tile sums, by the sum at which it begins.
    pub losses: Option<BTreeMap<u32, usize>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    difference: Option<Difference>,
}

/// The games that made the target.
#[derive(Serialize)]
struct Passed {
    share: f64,
    interval95: [f64; 2],
}

/// A rival against another contestant, over the games that both played.
#[derive(Serialize)]
pub struct Difference {
    against: String,
    games: usize,
    #[serde(flatten)]
    score: Lead,
    #[serde(skip_serializing_if = "Option::is_none")]
    passed: Option<Lead>,
}

#[derive(Serialize)]
struct Lead {
    mean: f64,
    ci95: Option<f64>,
    beyond_noise: bool,
}

/// Sums up `records`, each of which must be [tidy](Results::tidy).
pub fn summarise(records: &[Results]) -> Vec<Summary> {
    let summary = |(index, record): (usize, &Results)| {
        let (games, segment) = (&record.games, &record.contestant.identity.segment);
        let size = record.contestant.identity.size;
        let score = Estimate::of(games.iter().map(|game| game.score as f64));
        // Even if no game made them, tiles are listed up to 2048, or as far as the size goes.
        let listed = Size::STANDARD.winning_tile().min(largest_tile(size));
        let largest = games
            .iter()
            .map(|game| game.max_tile.max(listed))
            .max()
            .unwrap_or(0);
        let share =
            |tile| games.iter().filter(|g| g.max_tile >= tile).count() as f64 / games.len() as f64;
        let tiles = (1..)
            .map(|exponent| 1 << exponent)
            .take_while(|&tile| tile <= largest);
        Summary {
            name: record.contestant.name.clone(),
            size,
            games: games.len(),
            mean_score: score.map(|score| score.mean),
            ci95: score.and_then(|score| score.ci95),
            median_score: median(games.iter().map(|game| game.score).collect()),
            reached: tiles.map(|tile| (tile, share(tile))).collect(),
            moves: games.iter().map(|game| u64::from(game.moves)).sum(),
            cpu_seconds: games.iter().fold(0.0, |sum, game| sum + game.cpu_seconds),
            segment: segment.clone(),
            passed: segment.target.and_then(|_| Passed::of(games)),
            losses: losses(size, games),
            difference: (index > 0)
                .then(|| Difference::between(record, &records[0]))
                .flatten(),
        }
    };
    records.iter().enumerate().map(summary).collect()
}

/// How many games were lost in each stage, if all their tile sums are known.
fn losses(size: Size, games: &[GameResult]) -> Option<BTreeMap<u32, usize>> {
    let mut losses = BTreeMap::new();
    for game in games.iter().filter(|game| !game.passed) {
        *losses.entry(band_of(size, game.tile_sum?)).or_default() += 1;
    }
    Some(losses)
}

impl Passed {
    fn of(games: &[GameResult]) -> Option<Self> {
        let share = Estimate::of(games.iter().map(|game| f64::from(game.passed)))?.mean;
        let interval95 = share_interval(share, games.len());
        Some(Self { share, interval95 })
    }

    fn text(&self) -> String {
        let ([low, high], share) = (self.interval95.map(percent), percent(self.share));
        format!("{share}, between {low} and {high} (95%)")
    }
}

impl Difference {
    /// `None` if they share no game. Both must be [tidy](Results::tidy).
    pub fn between(rival: &Results, other: &Results) -> Option<Self> {
        let (ours, theirs) = (&rival.contestant.identity, &other.contestant.identity);
        let segment = &ours.segment;
        if (ours.size, segment) != (theirs.size, &theirs.segment) {
            return None;
        }
        let pairs = rival.games.iter().filter_map(|game| {
            let twin = (other.games).binary_search_by_key(&game.key(), GameResult::key);
            Some((game, &other.games[twin.ok()?]))
        });
        let lead = |figure: fn(&GameResult) -> f64| {
            Estimate::of(
                pairs
                    .clone()
                    .map(|(game, twin)| figure(game) - figure(twin)),
            )
        };
        let score = lead(|game| game.score as f64)?;
        let passed = segment.target.and_then(|_| lead(|game| game.passed.into()));
        Some(Self {
            against: other.contestant.name.clone(),
            games: score.count,
            score: score.into(),
            passed: passed.map(Lead::from),
        })
    }

    /// With a target, passing it is the point, and the score follows from that.
    fn deciding(&self) -> &Lead {
        self.passed.as_ref().unwrap_or(&self.score)
    }

    /// The rival's mean lead: in the share of games that passed if there is a target, else in score.
    pub fn lead(&self) -> f64 {
        self.deciding().mean
    }

    /// Whether the rival is better or worse beyond noise; `None` if too few games tell.
    pub fn order(&self) -> Option<Ordering> {
        let lead = self.deciding();
        lead.ci95.map(|_| match lead.beyond_noise {
            true => lead.mean.total_cmp(&0.0),
            false => Ordering::Equal,
        })
    }

    /// The lead with its interval, and what follows from them.
    pub fn text(&self) -> String {
        let lead = self.deciding();
        let verdict = match self.order() {
            Some(Ordering::Greater) => "better, beyond noise",
            Some(Ordering::Less) => "worse, beyond noise",
            Some(Ordering::Equal) => "within noise",
            None => "too few games to tell",
        };
        let sign = if lead.mean > 0.0 { "+" } else { "" };
        let amount = match self.passed {
            None => with_interval(lead.mean, lead.ci95),
            Some(_) => {
                let interval = lead
                    .ci95
                    .map(|ci95| format!(" ± {:.1} (95%)", 100.0 * ci95));
                format!(
                    "{:.1}{} points passed",
                    100.0 * lead.mean,
                    interval.unwrap_or_default()
                )
            }
        };
        let games = if self.games == 1 { "game" } else { "games" };
        format!(
            "{sign}{amount} over {} paired {games}: {verdict}",
            self.games
        )
    }
}

impl From<Estimate> for Lead {
    fn from(estimate: Estimate) -> Self {
        Self {
            mean: estimate.mean,
            ci95: estimate.ci95,
            beyond_noise: estimate.excludes_zero(),
        }
    }
}

impl Summary {
    /// The CPU time of a move, in milliseconds.
    pub fn ms_a_move(&self) -> Option<f64> {
        (self.moves > 0).then(|| 1000.0 * self.cpu_seconds / self.moves as f64)
    }

    fn worst_stages(&self) -> Option<String> {
        let mut stages: Vec<_> = self.losses.iter().flatten().collect();
        stages.sort_by_key(|&(_, count)| Reverse(count));
        let worst = stages.into_iter().take(WORST_STAGES).map(|(sum, &count)| {
            let last = sum + (band_width(self.size) - 1);
            format!("{sum}-{last} {}", percent(count as f64 / self.games as f64))
        });
        listed(worst)
    }

    /// The label and text of each figure that it has.
    pub fn figures(&self) -> impl Iterator<Item = (&'static str, String)> {
        let sure = self.reached.iter().rfind(|&(_, &share)| share == 1.0);
        let reached = self.reached.range(sure.map_or(0, |(&tile, _)| tile)..);
        let reached = reached.map(|(tile, share)| format!("{tile} {}", percent(*share)));
        let time = self
            .ms_a_move()
            .map(|ms| format!("{} ms", three_digits(ms)));
        let segment = Some(&self.segment).filter(|&segment| *segment != SegmentLabel::default());
        let difference = self.difference.as_ref().map(Difference::text);
        let figures = [
            (
                "size",
                (!is_standard(&self.size)).then(|| self.size.to_string()),
            ),
            ("stage", segment.map(SegmentLabel::text)),
            ("games", Some(whole(self.games as f64))),
            ("passed", self.passed.as_ref().map(Passed::text)),
            (
                "mean score",
                self.mean_score.map(|mean| with_interval(mean, self.ci95)),
            ),
            ("median", self.median_score.map(whole)),
            ("reached", listed(reached)),
            ("lost at sum", self.worst_stages()),
            ("CPU a move", time),
            ("vs the first", difference),
        ];
        figures
            .into_iter()
            .filter_map(|(label, text)| Some((label, text?)))
    }
}

/// Its name, and then a line for each figure.
impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)?;
        (self.figures()).try_for_each(|(label, text)| write!(f, "\n  {label:13} {text}"))
    }
}

fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

fn listed(items: impl Iterator<Item = String>) -> Option<String> {
    items.reduce(|list, item| format!("{list}, {item}"))
}

fn with_interval(value: f64, ci95: Option<f64>) -> String {
    let interval = ci95.map(|ci95| format!(" ± {} (95%)", whole(ci95)));
    whole(value) + &interval.unwrap_or_default()
}

fn three_digits(value: f64) -> String {
    let decimals = (2.0 - value.log10().floor()).clamp(0.0, 9.0) as usize;
    format!("{value:.decimals$}")
}
