//! What buttons say, and what stands around them.

use pilot2048_core::ButtonRole::{self, Acknowledge, Agree, Decline, KeepGoing, Restart};

use super::random::Random;

pub const LABELS: [(&str, ButtonRole); 22] = [
    ("Keep going", KeepGoing),
    ("Keep playing", KeepGoing),
    ("Continue", KeepGoing),
    ("Continue playing", KeepGoing),
    ("Continue game", KeepGoing),
    ("Try again", Restart),
    ("Play again", Restart),
    ("Retry", Restart),
    ("New game", Restart),
    ("Restart", Restart),
    ("Start over", Restart),
    ("Start new game", Restart),
    ("OK", Acknowledge),
    ("Done", Acknowledge),
    ("Close", Acknowledge),
    ("Yes", Agree),
    ("Confirm", Agree),
    ("No", Decline),
    ("Cancel", Decline),
    ("Quit", Decline),
    ("Exit", Decline),
    ("Abort", Decline),
];

/// Words that resemble a label, or hold one.
pub const LOOK_ALIKES: [&str; 64] = [
    "New tab",
    "Contribute",
    "Clone",
    "Donate",
    "Reply",
    "Close tab",
    "2K",
    "4K",
    "8K",
    "UK",
    "OR",
    "On",
    "Off",
    "None",
    "Dome",
    "Gone",
    "Zone",
    "Note",
    "Now",
    "Go",
    "Do",
    "Not",
    "No ads",
    "Yet",
    "Year",
    "Eyes",
    "Edit",
    "Quiz",
    "Quilt",
    "About",
    "Entry",
    "Retro",
    "Restore",
    "Restarted",
    "Continued",
    "Contains",
    "Configure",
    "Conform",
    "Closed",
    "Chose",
    "Cancelled",
    "Channel",
    "New name",
    "New games",
    "News",
    "Keep gaming tips",
    "Play a game",
    "Try it",
    "Start menu",
    "Game over",
    "Continue?",
    "Restart?",
    "Try again?",
    "Play again?",
    "OK?",
    "Quit?",
    "Done:",
    "Don't restart",
    "Continue shopping",
    "Close window",
    "Restart browser",
    "Exit full screen",
    "Try again later",
    "Confirm purchase",
];

pub const SENTENCES: [&str; 16] = [
    "Press ESC to play again",
    "Do you want to restart?",
    "You win! Continue?",
    "Press R to restart",
    "Click OK to continue",
    "Hit space to try again",
    "Would you like to keep playing?",
    "Start a new game and lose this one?",
    "No more moves",
    "Well done",
    "You were so close",
    "Press any key to continue",
    "Press Q to quit",
    "You have obtained the 2048 tile",
    "Join the numbers and keep going",
    "Are you sure?",
];

/// Other words of games and browsers.
pub const OTHERS: [&str; 48] = [
    "Score",
    "Best",
    "Undo",
    "Menu",
    "Settings",
    "Share",
    "Help",
    "File",
    "View",
    "Options",
    "Home",
    "Back",
    "Next",
    "Save",
    "Load",
    "Delete",
    "Buy now",
    "Sign in",
    "Sign up",
    "Download",
    "Leaderboard",
    "Congratulations!",
    "You win!",
    "You lose!",
    "Victory",
    "How to play",
    "Privacy",
    "Select all",
    "Watch video",
    "Bookmarks",
    "History",
    "Search",
    "Player",
    "Rank",
    "Grid size",
    "Moves",
    "Time",
    "Hint",
    "Pause",
    "Dark mode",
    "Install",
    "Upgrade",
    "Follow",
    "Feedback",
    "Language",
    "Reload",
    "Join",
    "Expert",
];

/// The text as it is, in capitals, with a capital to each word, or with none.
pub fn in_any_case(rng: &mut Random, text: &str) -> String {
    in_case(rng.below(CASES), text)
}

pub const CASES: usize = 10;

/// The text in one of [`CASES`], of which several are alike.
pub fn in_case(case: usize, text: &str) -> String {
    match case {
        0..3 => text.to_uppercase(),
        3..6 if text == "OK" => "Ok".to_owned(),
        3..6 => {
            let words = text.split(' ').map(|word| {
                let (first, rest) = word.split_at(word.ceil_char_boundary(1));
                first.to_uppercase() + rest
            });
            words.collect::<Vec<_>>().join(" ")
        }
        6 => text.to_lowercase(),
        _ => text.to_owned(),
    }
}
