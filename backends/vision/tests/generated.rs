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
    saved, terminal,
};

const FONT_FOLDER: &str = "/usr/share/fonts/opentype/cabin";
/// The first has no font of fixed width. Training did see this one.
const TERMINAL_FONT_FOLDER: &str = "/usr/share/fonts/truetype/dejavu";
const PICTURES: u64 = 100;

fn main() -> ExitCode {
    let fonts = Some(PathBuf::from(FONT_FOLDER)).filter(|folder| folder.is_dir());
    let test = |name, body| optional::test(name, fonts.clone(), "the package fonts-cabin", body);
    let terminal_fonts = Some(PathBuf::from(TERMINAL_FONT_FOLDER)).filter(|folder| folder.is_dir());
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
        test(
            "reads_dithered_and_askew_games",
            reads_dithered_and_askew_games,
        ),
        optional::test(
            "reads_text_games_and_no_tables",
            terminal_fonts,
            "the package fonts-dejavu-core",
            reads_text_games_and_no_tables,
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
    assert!(grade.found >= 96 && grade.wrong == 0, "{grade:?}");
}

fn reads_dithered_and_askew_games(fonts: &Path) {
    let grade = graded(fonts, saved::game);
    assert!(grade.exact >= 85 && grade.wrong == 0, "{grade:?}");
}

fn reads_text_games_and_no_tables(fonts: &Path) {
    let (games, tables) = (
        graded(fonts, terminal::game),
        graded(fonts, terminal::impostor),
    );
    assert!(
        games.exact >= 88 && games.wrong == 0 && games.lost_with_hint <= 2,
        "{games:?}"
    );
    assert_eq!(tables.wrong, 0, "{tables:?}");
}
