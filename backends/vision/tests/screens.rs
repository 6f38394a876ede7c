//! Grades the estimators on pictures that are not in the repository, from folders that the
//! environment names.

mod common;
mod optional;

use std::{
    collections::BTreeMap,
    env, fs,
    path::{Path, PathBuf},
    process::ExitCode,
};

use pilot2048_core::{BoardView, Overlay, Position, Reading};
use pilot2048_vision::load_picture;

/// Pictures whose labels say `none` only because they are not 4x4. These boards are model-labelled.
const OTHER_SIZES: [(&str, &str); 6] = [
    (
        "negative/5x5-gnome.png",
        "2 0 0 4 0/4 8 2 0 0/16 32 8 4 2/64 32 16 8 4/128 256 512 64 2",
    ),
    (
        "negative/5x5-webcomponent.png",
        "2 4 4 4 0/16 0 16 4 4/16 0 16 16 0/16 4 16 4 16/2 16 8 0 32",
    ),
    (
        "othersize/00-privacy-7x7.jpg",
        "0 0 0 0 0 0 2/0 0 0 0 0 0 4/0 0 0 0 0 0 16/0 0 0 0 0 32 4/0 0 0 2 4 16 2/0 0 4 8 128 512 8/2 4 2 32 2 4 2",
    ),
    (
        "othersize/01-privacy-5x5.png",
        "0 2 8 256 2/0 0 4 8 16/0 0 0 64 64/2 0 0 0 4/0 0 0 0 0",
    ),
    (
        "othersize/02-openfun-6x6.png",
        "512 2048 512 128 16 8/2 8 16 4 0 2/16 0 2 0 0 0/8 0 0 0 0 0/2 0 0 0 0 0/0 0 0 0 0 0",
    ),
    (
        "othersize/03-fx-6x6.png",
        "0 0 0 0 0 2/0 0 0 0 0 0/4 0 0 0 0 0/8 4 2 0 0 0/64 128 32 4 0 0/4 8 4 32 128 32",
    ),
];

fn main() -> ExitCode {
    fn test(variable: &str, body: impl Fn(&Path) + Send + 'static) -> libtest_mimic::Trial {
        let folder = env::var_os(variable).filter(|folder| !folder.is_empty());
        optional::test(folder.map(PathBuf::from), variable, body)
    }
    optional::run([
        test(
            "PILOT2048_SCREENS",
            colour_sample_reads_the_original_and_misreads_no_other_game,
        ),
        test(
            "PILOT2048_SCREENS",
            digits_reads_every_game_and_misreads_none,
        ),
        test("PILOT2048_SAVED_SCREENS", saved_pictures_are_read),
        test("PILOT2048_DIALOGS", other_games_buttons_are_read),
    ])
}

struct Screenshot {
    file: String,
    board: Option<Position>,
    overlay: Option<Overlay>,
    reading: Reading,
}

impl Screenshot {
    fn group(&self) -> &str {
        self.file.split('/').next().unwrap_or_default()
    }

    fn is_exact(&self) -> bool {
        match (self.reading.view(), self.board) {
            (None, board) => board.is_none(),
            (Some(view), _) if self.overlay.is_some() => view.overlay == self.overlay,
            (Some(view), board) => {
                board.is_some() && view.board() == board && view.overlay.is_none()
            }
        }
    }

    /// Whether the reading rules out the truth.
    fn is_wrong(&self) -> bool {
        self.reading.view().is_some_and(|view| {
            !self.board.is_some_and(|board| view.fits(&board))
                || (view.overlay.is_some() && view.overlay != self.overlay)
        })
    }

    fn view(&self) -> &BoardView {
        (self.reading.view()).unwrap_or_else(|| panic!("{}: {:?}", self.file, self.reading))
    }
}

/// Reads every screenshot and prints the grade of each group.
fn read_all(folder: &Path, estimator: &str) -> Vec<Screenshot> {
    let estimator = common::estimator(estimator).unwrap();
    let labels = fs::read_to_string(folder.join("labels.tsv")).unwrap();
    let read = |line: &str| {
        let fields: Vec<_> = line.split('\t').collect();
        let frame = load_picture(&folder.join(fields[0])).unwrap();
        let other_size = OTHER_SIZES.iter().find(|(file, _)| *file == fields[0]);
        let screenshot = Screenshot {
            file: fields[0].to_owned(),
            board: other_size
                .map_or(fields[1], |(_, board)| board)
                .parse()
                .ok(),
            overlay: match fields[2] {
                "won" => Some(Overlay::Won),
                "over" => Some(Overlay::Over),
                _ => None,
            },
            reading: estimator.estimate(&frame, None).unwrap(),
        };
        if let Some(view) = screenshot.reading.view().filter(|_| screenshot.is_exact()) {
            let again = estimator.estimate(&frame, Some(view.rect)).unwrap();
            let again = again.view().map(|view| (view.board(), view.overlay));
            let first = (view.board(), view.overlay);
            assert_eq!(again, Some(first), "{} with a hint", fields[0]);
        }
        screenshot
    };
    let screenshots: Vec<_> = labels.lines().skip(1).map(read).collect();

    assert!(!screenshots.is_empty(), "labels.tsv names no picture");

    let mut grades = BTreeMap::<&str, [usize; 3]>::new();
    for shot in &screenshots {
        let [all, exact, wrong] = grades.entry(shot.group()).or_default();
        *all += 1;
        *exact += usize::from(shot.is_exact());
        *wrong += usize::from(shot.is_wrong());
        if !shot.is_exact() || shot.is_wrong() {
            let rows = shot.reading.view().map(BoardView::rows);
            let reason = shot.reading.whole_board().err();
            println!("{}: {reason:?} {rows:?}", shot.file);
        }
    }
    for (group, [all, exact, wrong]) in grades {
        println!("{group:20} {all:3} pictures {exact:3} exact {wrong:3} wrong");
    }
    screenshots
}

fn assert_overlay_is_named_with_its_buttons(shot: &Screenshot) {
    let view = shot.view();
    assert_eq!(view.overlay, shot.overlay, "{}", shot.file);
    assert!(view.overlay_has_buttons, "{}", shot.file);
}

fn colour_sample_reads_the_original_and_misreads_no_other_game(folder: &Path) {
    for shot in read_all(folder, "ColourSample") {
        let file = &shot.file;
        match shot.group() {
            "classic" | "scaled" | "clutter" | "super" | "sequence" => {
                let board = shot.board.unwrap();
                for (cell, &exponent) in shot.view().cells.iter().zip(board.exponents()) {
                    let expected = match exponent {
                        12.. => 12..=17,
                        _ => exponent..=exponent,
                    };
                    assert_eq!(cell.candidates, expected.collect(), "{file}");
                }
            }
            "overlay" => assert_overlay_is_named_with_its_buttons(&shot),
            // Its early frames truly show another board than the label's.
            "animating" => continue,
            _ => {}
        }
        let is_partial = shot.group().starts_with("other") && shot.reading.whole_board().is_err();
        assert!(is_partial || !shot.is_wrong(), "{file}: {:?}", shot.reading);
    }
}

fn digits_reads_every_game_and_misreads_none(folder: &Path) {
    let mut shots = read_all(folder, "Digits");
    shots.retain(|shot| shot.group() != "animating");
    for shot in &shots {
        assert!(!shot.is_wrong(), "{}: {:?}", shot.file, shot.reading);
        if shot.overlay.is_some() {
            assert_overlay_is_named_with_its_buttons(shot);
        }
    }
    let is_other = |shot: &Screenshot| shot.group().starts_with("other");
    let (others, original) = shots.into_iter().partition(is_other);
    assert_boards_are_exact(original, 99);
    assert_boards_are_exact(others, 95);
}

fn assert_boards_are_exact(mut shots: Vec<Screenshot>, percent: usize) {
    shots.retain(|shot| shot.board.is_some());
    let (exact, all) = (
        shots.iter().filter(|shot| shot.is_exact()).count(),
        shots.len(),
    );
    assert!(100 * exact >= percent * all, "{exact} of {all}");
}

fn saved_pictures_are_read(folder: &Path) {
    let [by_colour, by_digits] = ["ColourSample", "Digits"].map(|name| read_all(folder, name));
    for shot in by_colour.iter().chain(&by_digits) {
        assert!(!shot.is_wrong(), "{}: {:?}", shot.file, shot.reading);
    }
    assert_boards_are_exact(by_digits, 97);
}

fn other_games_buttons_are_read(folder: &Path) {
    let estimator = common::estimator("Digits").unwrap();
    for (file, expected) in [
        ("gnome-over", &["Done", "New game"][..]),
        ("gnome-win", &["Keep playing", "New game", "New game"]),
        ("kwrush-win", &["Continue", "New game"]),
        ("pygame-over", &["New game", "Try again"]),
        ("pygame-win", &["Keep playing", "New game", "Try again"]),
        ("qt-over", &["Abort", "New game", "Retry"]),
        // These say "Press ESC to play again", or nothing.
        ("swing-over", &[]),
        ("swing-win", &[]),
        ("tk-over", &[]),
        ("tk-win", &[]),
    ] {
        let frame = load_picture(&folder.join(format!("{file}.png"))).unwrap();
        let buttons = estimator.buttons(&frame, frame.bounds());
        let mut labels: Vec<_> = buttons.iter().map(|button| button.label).collect();
        labels.sort();
        assert_eq!(labels, expected, "{file}");
    }
}
