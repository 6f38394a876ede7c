//! Grades `Digits` on generated themes, in a font family that its network was not trained on.

mod common;
#[allow(dead_code)]
mod generator;

use std::{
    io::{Write, stderr},
    path::Path,
};

use generator::{
    fonts::Fonts,
    grade::{self, Case, Grade},
};

const FONT_FOLDER: &str = "/usr/share/fonts/opentype/cabin";
const PICTURES: u64 = 100;

fn graded(case: Case) -> Option<Grade> {
    let Some(fonts) = Fonts::load(Path::new(FONT_FOLDER)) else {
        // Unlike `eprintln!`, this is not captured.
        writeln!(
            stderr(),
            "skipped generated themes: the package fonts-cabin is missing"
        )
        .ok();
        return None;
    };
    let digits = common::estimator("Digits").unwrap();
    Some(grade::grade(
        &*digits,
        &fonts,
        case,
        0..PICTURES,
        |seed, _, board, reading| {
            println!(
                "seed {seed}: {board:?} was read as {:?}",
                reading.whole_board()
            );
        },
    ))
}

#[test]
fn reads_games_in_unseen_themes() {
    if let Some(grade) = graded(grade::game) {
        assert!(
            grade.exact >= 95 && grade.wrong == 0 && grade.lost_with_hint <= 2,
            "{grade:?}"
        );
    }
}

#[test]
fn finds_no_board_in_other_grids() {
    if let Some(grade) = graded(grade::impostor) {
        assert_eq!(grade.wrong, 0, "{grade:?}");
    }
}
