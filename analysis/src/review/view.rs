//! A review as the value that the review page draws. `src/pages/review/data.js` reads it.

use pilot2048_core::{Direction, Position};
use serde::Serialize;

use super::{Review, ReviewedMove};
use crate::{Grade, Level, Reason, wording};

/// As many as a person will look through at once.
const MOST_MOMENTS: usize = 8;
const MOST_BAD_LUCK: usize = 3;
/// So much finer than the page shows that it rounds as the terminal does.
const ODDS_STEPS: f64 = 1e7;

/// All that the review page shows. It is only meant to be serialised.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ReviewView<'a> {
    name: &'a str,
    headline: String,
    summary: Vec<String>,
    notes: Vec<String>,
    columns: usize,
    player: &'static str,
    player_name: &'static str,
    accuracy: Option<f64>,
    decisive_move: Option<u64>,
    first_shown: Option<u64>,
    counts: [usize; Grade::ALL.len()],
    untold: u64,
    worst_moves: Vec<u64>,
    worst_luck: Vec<u64>,
    moves: Vec<Row<'a>>,
    end: String,
    is_lost: bool,
}

type Odds = [Option<f64>; 4];

/// A move. Names for the fields would double the size of a long game's page.
#[derive(Serialize)]
struct Row<'a>(
    u64,
    String,
    Option<u8>,
    Option<u8>,
    Option<u32>,
    Odds,
    Option<Odds>,
    Option<u8>,
    Option<f64>,
    u8,
    u8,
    Option<Loss<'a>>,
);

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Loss<'a> {
    target: u32,
    best_odds: f64,
    played_odds: f64,
    reason: Option<&'a Reason>,
}

impl Review<'_> {
    /// The value for the review page. `notes` are sentences about the game's file.
    pub fn view<'a>(&'a self, name: &'a str, notes: &[String]) -> ReviewView<'a> {
        let numbers = |moves: Vec<&ReviewedMove>| moves.iter().map(|one| one.number).collect();
        ReviewView {
            name,
            headline: wording::headline(self.game),
            summary: wording::findings(self),
            notes: [notes, &wording::caveats(self)].concat(),
            columns: self.game.end.size().columns(),
            player: wording::player(self.level),
            player_name: self.level.name(),
            accuracy: self.accuracy(),
            decisive_move: self.decisive_move().map(|one| one.number),
            first_shown: self.worst_moves(1).first().map(|one| one.number),
            counts: Grade::ALL.map(|grade| self.tally.count(grade)),
            untold: self.untold(),
            worst_moves: numbers(self.worst_moves(MOST_MOMENTS)),
            worst_luck: numbers(self.worst_luck(MOST_BAD_LUCK)),
            moves: self.moves.iter().map(row).collect(),
            end: digits(&self.game.end),
            is_lost: self.game.end.is_lost(),
        }
    }
}

fn row(reviewed: &ReviewedMove) -> Row<'_> {
    let ReviewedMove {
        turn, odds, graded, ..
    } = reviewed;
    let all_rounded = |odds: Odds| odds.map(|odds| odds.map(rounded));
    let legal = Direction::ALL.map(|way| u8::from(turn.board.slide(way).is_some()) << way as u8);
    let loss = graded.filter(|graded| graded.grade > Grade::Good);
    Row(
        reviewed.number,
        digits(&turn.board),
        turn.played.map(|direction| direction as u8),
        odds.best.map(|direction| direction as u8),
        odds.target,
        all_rounded(odds.level_odds),
        (odds.level != Level::Engine).then(|| all_rounded(odds.odds)),
        graded.map(|graded| graded.grade as u8),
        (reviewed.odds_after.filter(|_| reviewed.is_unlucky())).map(rounded),
        u8::from(turn.is_undone) | u8::from(turn.unseen != Some(0)) << 1,
        legal.iter().sum(),
        loss.map(|graded| Loss {
            target: graded.target,
            best_odds: rounded(graded.best_odds),
            played_odds: rounded(graded.played_odds),
            reason: reviewed.reason.as_ref(),
        }),
    )
}

/// Rounding must not make a certainty.
fn rounded(odds: f64) -> f64 {
    match odds {
        0.0 | 1.0 => odds,
        _ => (odds * ODDS_STEPS).round().clamp(1.0, ODDS_STEPS - 1.0) / ODDS_STEPS,
    }
}

fn digits(board: &Position) -> String {
    let digit = |&exponent: &u8| char::from_digit(exponent.into(), 36);
    board.exponents().iter().filter_map(digit).collect()
}
