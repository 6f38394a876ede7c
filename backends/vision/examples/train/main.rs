//! Trains the networks that read digits and words, and grades the readers. See docs/digits.md
//! and docs/buttons.md.

#[path = "../../tests/common/mod.rs"]
mod common;
mod digits;
#[path = "../../tests/generator/mod.rs"]
mod generator;
mod learn;
mod text;

use std::{env, error::Error, fs, path::Path};

use generator::{
    dialog,
    dice::Dice,
    fonts::Fonts,
    grade::{self, Case},
    saved, terminal,
};
use pilot2048_core::Frame;
use pilot2048_vision::{encode_png, training::Network};

const USAGE: &str = "usage: train digits FONT_FOLDER BOARDS EPOCHS WEIGHTS_FILE
       train text|more-text FONT_FOLDER LINES EPOCHS WEIGHTS_FILE
       train KIND FONT_FOLDER FIRST_SEED COUNT [FOLDER_FOR_MISSES]
KIND is dialogs, games, impostors, text-games, text-impostors, saved-games or saved-impostors";
const TRAINING_SEED: u64 = 2048;

type Outcome = Result<(), Box<dyn Error>>;

fn main() -> Outcome {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let [command, folder, first, second, rest @ ..] = &arguments[..] else {
        usage()
    };
    let fonts = Fonts::load(Path::new(folder)).ok_or(format!("{folder} holds no fonts"))?;
    let (first, second) = (first.parse()?, second.parse()?);
    match (command.as_str(), rest.first().map(Path::new)) {
        ("digits", Some(file)) => train(digits::train, &fonts, first, second, file),
        ("text", Some(file)) => train(text::train, &fonts, first, second, file),
        ("more-text", Some(file)) => {
            let network =
                text::train_further(&fs::read(file)?, &fonts, first as usize, second as usize);
            Ok(fs::write(
                file,
                learn::to_bytes(&network.ok_or("the weights do not fit")?),
            )?)
        }
        ("games", misses) => report(&fonts, grade::game, first, second, misses),
        ("impostors", misses) => report(&fonts, grade::impostor, first, second, misses),
        ("text-games", misses) => report(&fonts, terminal::game, first, second, misses),
        ("text-impostors", misses) => report(&fonts, terminal::impostor, first, second, misses),
        ("saved-games", misses) => report(&fonts, saved::game, first, second, misses),
        ("saved-impostors", misses) => report(&fonts, saved::impostor, first, second, misses),
        ("dialogs", misses) => report_dialogs(&fonts, first, second, misses),
        _ => usage(),
    }
}

fn usage() -> ! {
    eprintln!("{USAGE}");
    std::process::exit(2)
}

fn train(
    method: fn(&mut Dice, &Fonts, usize, usize) -> Network,
    fonts: &Fonts,
    count: u64,
    epochs: u64,
    file: &Path,
) -> Outcome {
    let dice = &mut Dice::new(TRAINING_SEED);
    let network = method(dice, fonts, count as usize, epochs as usize);
    Ok(fs::write(file, learn::to_bytes(&network))?)
}

fn report(fonts: &Fonts, case: Case, first: u64, count: u64, misses: Option<&Path>) -> Outcome {
    let estimator = common::estimator("Digits")?;
    let grade = grade::grade(
        &*estimator,
        fonts,
        case,
        first..first + count,
        |seed, frame, board, reading| {
            let verdict = if grade::is_wrong(reading, board) {
                Some("WRONG")
            } else {
                reading.whole_board().err()
            };
            println!(
                "{seed}\t{}\t{}",
                board.map_or("none".to_owned(), |board| board.to_string()),
                verdict.unwrap_or_default()
            );
            save(frame, misses, seed);
        },
    );
    println!("{grade:?}");
    Ok(())
}

fn report_dialogs(fonts: &Fonts, first: u64, count: u64, misses: Option<&Path>) -> Outcome {
    let estimator = common::estimator("Digits")?;
    let grade = dialog::grade(
        &*estimator,
        fonts,
        first..first + count,
        |seed, frame, fault| {
            println!("{seed}\t{fault}");
            save(frame, misses, seed);
        },
    );
    println!("{grade:?}");
    Ok(())
}

fn save(frame: &Frame, folder: Option<&Path>, seed: u64) {
    if let Some(folder) = folder {
        fs::create_dir_all(folder).unwrap();
        fs::write(
            folder.join(format!("{seed}.png")),
            encode_png(frame).unwrap(),
        )
        .unwrap();
    }
}
