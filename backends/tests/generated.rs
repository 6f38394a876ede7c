//! Grades `Digits` on generated themes, in a font family that its network was not trained on.

mod common;
#[allow(dead_code)]
mod generator;
mod optional;

use std::{
    path::{Path, PathBuf},
    process::ExitCode,
};

use generator::{
    dialog,
    fonts::Fonts,
    grade::{self, Case, Grade},
};

const FONT_FOLDER: &str = "/usr/share/fonts/opentype/cabin";
const PICTURES: u64 = 100;

fn main() -> ExitCode {
    let fonts = Some(PathBuf::from(FONT_FOLDER)).filter(|folder| folder.is_dir());
    let test = |name, body| optional::test(name, fonts.clone(), "the package fonts-cabin", body);
    optional::run([
        test("reads_games_in_unseen_themes", reads_games_in_unseen_themes),
        test(
            "finds_no_board_in_other_grids",
            finds_no_board_in_other_grids,
        ),
        test(
            "reads_buttons_and_no_other_words",
            reads_buttons_and_no_other_words,
        ),
    ])
}

fn graded(fonts: &Path, case: Case) -> Grade {
    let fonts = Fonts::load(fonts).expect("the folder holds fonts");
    let digits = common::estimator("Digits").unwrap();
    grade::grade(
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
    )
}

fn reads_games_in_unseen_themes(fonts: &Path) {
    let grade = graded(fonts, grade::game);
    assert!(
        grade.exact >= 95 && grade.wrong == 0 && grade.lost_with_hint <= 2,
        "{grade:?}"
    );
}

fn finds_no_board_in_other_grids(fonts: &Path) {
    let grade = graded(fonts, grade::impostor);
    assert_eq!(grade.wrong, 0, "{grade:?}");
}

fn reads_buttons_and_no_other_words(fonts: &Path) {
    let fonts = Fonts::load(fonts).expect("the folder holds fonts");
    let digits = common::estimator("Digits").unwrap();
    let grade = dialog::grade(&*digits, &fonts, 0..PICTURES, |seed, _, fault| {
        println!("seed {seed}: {fault}");
    });
    assert!(grade.found >= 90 && grade.wrong == 0, "{grade:?}");
}
