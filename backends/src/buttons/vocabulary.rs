//! The words that make a button.

use pilot2048_core::ButtonRole::{self, Acknowledge, Agree, Decline, KeepGoing, Restart};

use crate::text::alphabet::ICON;

const LABELS: [(&str, ButtonRole); 32] = [
    ("Keep going", KeepGoing),
    ("Keep playing", KeepGoing),
    ("Keep on playing", KeepGoing),
    ("Continue", KeepGoing),
    ("Continue playing", KeepGoing),
    ("Continue game", KeepGoing),
    ("Play on", KeepGoing),
    ("Resume", KeepGoing),
    ("Resume game", KeepGoing),
    ("Try again", Restart),
    ("Play again", Restart),
    ("Retry", Restart),
    ("New game", Restart),
    ("Restart", Restart),
    ("Restart game", Restart),
    ("Start over", Restart),
    ("Start again", Restart),
    ("Start new game", Restart),
    ("Start a new game", Restart),
    ("Reset game", Restart),
    ("OK", Acknowledge),
    ("Okay", Acknowledge),
    ("Done", Acknowledge),
    ("Close", Acknowledge),
    ("Yes", Agree),
    ("Confirm", Agree),
    ("No", Decline),
    ("No thanks", Decline),
    ("Cancel", Decline),
    ("Quit", Decline),
    ("Exit", Decline),
    ("Abort", Decline),
];

/// The label that a spelt line is, but for an icon at either end and an exclamation mark.
pub(super) fn look_up(spelt: &str) -> Option<(&'static str, ButtonRole)> {
    let words = spelt.trim_matches(ICON).trim_end_matches('!');
    LABELS
        .into_iter()
        .find(|(label, _)| letters(label).eq(words.chars()))
}

/// The ways in which a line that says `label` may be spelt.
pub(super) fn spellings(label: &str) -> [String; 5] {
    let words: String = letters(label).collect();
    [
        format!("{words}!"),
        format!("{ICON}{words}"),
        format!("{ICON}{words}!"),
        format!("{words}{ICON}"),
        words,
    ]
}

fn letters(label: &str) -> impl Iterator<Item = char> {
    label
        .chars()
        .filter(|&letter| letter != ' ')
        .map(|letter| letter.to_ascii_lowercase())
}
