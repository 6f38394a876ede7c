//! The words that make a button.

use std::sync::LazyLock;

use pilot2048_core::{
    ButtonRole::{
        self, Acknowledge, Agree, ChooseSize, Consent, CustomSize, Decline, Dismiss, KeepGoing,
        Restart, Start,
    },
    Size,
};

use crate::text::alphabet::{ICON, OTHER};

const LABELS: &[(&str, ButtonRole)] = &[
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
    ("Reset", Restart),
    ("OK", Acknowledge),
    ("Okay", Acknowledge),
    ("Done", Acknowledge),
    ("Close", Acknowledge),
    ("Yes", Agree),
    ("Confirm", Agree),
    ("Custom", CustomSize),
    ("No", Decline),
    ("Cancel", Decline),
    ("Quit", Decline),
    ("Exit", Decline),
    ("Abort", Decline),
    ("Reject all", Dismiss),
    ("Reject", Dismiss),
    ("Reject cookies", Dismiss),
    ("Reject all cookies", Dismiss),
    ("Decline", Dismiss),
    ("Decline all", Dismiss),
    ("Deny", Dismiss),
    ("Deny all", Dismiss),
    ("Refuse", Dismiss),
    ("Refuse all", Dismiss),
    ("Disagree", Dismiss),
    ("Do not consent", Dismiss),
    ("Continue without accepting", Dismiss),
    ("No thanks", Dismiss),
    ("No thank you", Dismiss),
    ("Not now", Dismiss),
    ("Maybe later", Dismiss),
    ("Skip", Dismiss),
    ("Skip tutorial", Dismiss),
    ("Skip ad", Dismiss),
    ("Play", Start),
    ("Play now", Start),
    ("Play game", Start),
    ("Start", Start),
    ("Start game", Start),
    ("Start playing", Start),
    ("Accept", Consent),
    ("Accept all", Consent),
    ("Accept cookies", Consent),
    ("Accept all cookies", Consent),
    ("Accept and continue", Consent),
    ("I accept", Consent),
    ("Agree", Consent),
    ("I agree", Consent),
    ("Agree and continue", Consent),
    ("Allow", Consent),
    ("Allow all", Consent),
    ("Allow cookies", Consent),
    ("Allow all cookies", Consent),
    ("Consent", Consent),
    ("Got it", Consent),
    ("I understand", Consent),
    ("Subscribe", Consent),
];

/// Some games answer "New game" with a menu of sizes.
static SIZES: LazyLock<Vec<(String, ButtonRole)>> = LazyLock::new(|| {
    let label = |size: Size| format!("{} × {}", size.rows(), size.columns());
    Size::all()
        .map(|size| (label(size), ChooseSize(size)))
        .collect()
});

/// A times sign has no class of its own, and is read as one of these.
const TIMES: [char; 3] = ['x', ICON, OTHER];

/// The label that a line of text is, but for an icon at either end and an exclamation mark.
pub(super) fn look_up(text: &str) -> Option<(&'static str, ButtonRole)> {
    let words = text.trim_matches(ICON).trim_end_matches('!');
    let sizes = SIZES.iter().map(|(label, role)| (label.as_str(), *role));
    (LABELS.iter().copied())
        .chain(sizes.filter(|(label, _)| words.starts_with(&label[..1])))
        .find(|(label, _)| bare_spellings(label).iter().any(|bare| bare == words))
}

/// Whether what a click does depends on the text around the label.
pub(super) fn depends_on_topic(label: &str, role: ButtonRole) -> bool {
    matches!(role, Acknowledge | Agree | Start) || matches!(label, "Continue" | "Cancel")
}

/// The ways in which a line that says `label` may be read.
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
        // "No, thanks" may have a comma.
        None if label.starts_with("No ") => {
            vec![letters.replacen("no", &format!("no{OTHER}"), 1), letters]
        }
        None => vec![letters],
    }
}
