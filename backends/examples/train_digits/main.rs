//! Trains the network of the `Digits` estimator, and grades the estimator. See docs/digits.md.

#[path = "../../tests/common/mod.rs"]
mod common;
#[path = "../../tests/generator/mod.rs"]
mod generator;
#[allow(dead_code)]
#[path = "../../src/digits/glyph.rs"]
mod glyph;
mod learn;
#[path = "../../src/digits/matrix.rs"]
mod matrix;
#[allow(dead_code)]
#[path = "../../src/digits/network.rs"]
mod network;
#[allow(dead_code)]
#[path = "../../src/rgb.rs"]
mod rgb;
mod samples;

use std::{env, error::Error, fs, path::Path};

use generator::{
    dice::Dice,
    fonts::Fonts,
    grade::{self, Case},
};
use pilot2048_backends::encode_png;

const USAGE: &str = "usage: train_digits train FONT_FOLDER BOARDS EPOCHS WEIGHTS_FILE
       train_digits games|impostors FONT_FOLDER FIRST_SEED COUNT [FOLDER_FOR_MISSES]";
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
        ("train", Some(file)) => train(&fonts, first, second as usize, file),
        ("games", misses) => report(&fonts, grade::game, first, second, misses),
        ("impostors", misses) => report(&fonts, grade::impostor, first, second, misses),
        _ => usage(),
    }
}

fn usage() -> ! {
    eprintln!("{USAGE}");
    std::process::exit(2)
}

fn train(fonts: &Fonts, boards: u64, epochs: usize, file: &Path) -> Outcome {
    let dice = &mut Dice::new(TRAINING_SEED);
    let samples: Vec<_> = (0..boards)
        .flat_map(|_| samples::of_one_board(dice, fonts))
        .collect();
    eprintln!("{} glyphs", samples.len());
    Ok(fs::write(
        file,
        learn::to_bytes(&learn::train(&samples, epochs, dice)),
    )?)
}

fn report(fonts: &Fonts, case: Case, first: u64, count: u64, misses: Option<&Path>) -> Outcome {
    misses.map(fs::create_dir_all).transpose()?;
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
            if let Some(folder) = misses {
                fs::write(
                    folder.join(format!("{seed}.png")),
                    encode_png(frame).unwrap(),
                )
                .unwrap();
            }
        },
    );
    println!("{grade:?}");
    Ok(())
}
