//! The words that make a button.

use pilot2048_core::ButtonRole::{self, Acknowledge, Agree, Decline, KeepGoing, Restart};

use crate::text::alphabet::{ICON, OTHER};

const LABELS: [(&str, ButtonRole); 37] = [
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
    // Some games answer "New game" with a menu of sizes.
    ("4 × 4", Agree),
    ("3 × 3", Decline),
    ("5 × 5", Decline),
    ("6 × 6", Decline),
    ("8 × 8", Decline),
    ("No", Decline),
    ("No thanks", Decline),
    ("Cancel", Decline),
    ("Quit", Decline),
    ("Exit", Decline),
    ("Abort", Decline),
];

/// A times sign has no class of its own, and is spelt as one of these.
const TIMES: [char; 3] = ['x', ICON, OTHER];

/// The label that a spelt line is, but for an icon at either end and an exclamation mark.
pub(super) fn look_up(spelt: &str) -> Option<(&'static str, ButtonRole)> {
    let words = spelt.trim_matches(ICON).trim_end_matches('!');
    LABELS
        .into_iter()
        .find(|(label, _)| bare_spellings(label).iter().any(|bare| bare == words))
}

/// Whether what a click does depends on the text around the label.
pub(super) fn depends_on_topic(label: &str, role: ButtonRole) -> bool {
    matches!(role, Acknowledge | Agree) && label != "4 × 4" || label == "Continue"
}

/// The ways in which a line that says `label` may be spelt.
pub(super) fn spellings(label: &str) -> Vec<String> {
    let adorned = |words: String| {
        [
            format!("{words}!"),
            format!("{ICON}{words}"),
            format!("{ICON}{words}!"),
            format!("{words}{ICON}"),
            words,
        ]
    };
    bare_spellings(label)
        .into_iter()
        .flat_map(adorned)
        .collect()
}

fn bare_spellings(label: &str) -> Vec<String> {
    let letters = label.replace(' ', "").to_ascii_lowercase();
    match letters.split_once('×') {
        Some((rows, columns)) => TIMES.map(|sign| format!("{rows}{sign}{columns}")).into(),
        None => vec![letters],
    }
}
