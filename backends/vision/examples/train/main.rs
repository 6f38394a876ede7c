//! Trains the networks that read digits and words, and grades the readers.

#[path = "../../tests/common/mod.rs"]
mod common;
mod digits;
#[path = "../../tests/generator/mod.rs"]
mod generator;
mod learn;
mod text;

use std::{env, error::Error, fs, ops::Range, path::Path};

use generator::{dialog, fonts::Fonts, grade, random::Random, saved, terminal};
use learn::Learner;
use pilot2048_core::Frame;
use pilot2048_vision::{
    encode_png,
    training::{Network, text::ARCHITECTURE},
};

const USAGE: &str = "usage: train digits FONT_FOLDER BOARDS EPOCHS WEIGHTS_FILE
       train text|more-text FONT_FOLDER LINES EPOCHS WEIGHTS_FILE
       train KIND FONT_FOLDER FIRST_SEED COUNT [FOLDER_FOR_MISSES]
KIND is dialogs, games, other-sizes, impostors, openings, text-games, text-impostors,
 saved-games or saved-impostors";
const TRAINING_SEED: u64 = 2048;

type Outcome = Result<(), Box<dyn Error>>;

fn main() -> Outcome {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let [command, folder, first, second, rest @ ..] = &arguments[..] else {
        usage()
    };
    let fonts = Fonts::load(Path::new(folder)).ok_or(format!("{folder} holds no fonts"))?;
    let (first, second): (usize, usize) = (first.parse()?, second.parse()?);
    let path = rest.first().map(Path::new);
    let rng = &mut Random::new(TRAINING_SEED);
    let (network, file) = match (command.as_str(), path) {
        ("digits", Some(file)) => (digits::train(rng, &fonts, first, second), file),
        ("text", Some(file)) => {
            let start = Learner::random_network(&ARCHITECTURE, rng);
            (text::train(start, rng, &fonts, first, second), file)
        }
        ("more-text", Some(file)) => {
            let bytes = fs::read(file)?;
            let start =
                Network::from_bytes(&ARCHITECTURE, &bytes).ok_or("the weights do not fit")?;
            // Other weights get other lines.
            let rng = &mut Random::new(bytes.iter().map(|&byte| u64::from(byte)).sum());
            (text::train(start, rng, &fonts, first, second), file)
        }
        (kind, misses) => {
            return report(kind, &fonts, first as u64..(first + second) as u64, misses);
        }
    };
    Ok(fs::write(file, learn::to_bytes(&network))?)
}

fn usage() -> ! {
    eprintln!("{USAGE}");
    std::process::exit(2)
}

/// Grades `Digits` on generated pictures, and saves those that it misses.
fn report(kind: &str, fonts: &Fonts, seeds: Range<u64>, misses: Option<&Path>) -> Outcome {
    let digits = &*common::estimator("Digits")?;
    misses.map(fs::create_dir_all).transpose()?;
    let on_miss = |seed, frame: &Frame, fault: String| {
        println!("{seed}\t{fault}");
        if let Some(file) = misses.map(|folder| folder.join(format!("{seed}.png"))) {
            fs::write(file, encode_png(frame).unwrap()).unwrap();
        }
    };
    let case = match kind {
        "games" => grade::game,
        "other-sizes" => grade::other_game,
        "impostors" => grade::impostor,
        "openings" => grade::opening,
        "text-games" => terminal::game,
        "text-impostors" => terminal::impostor,
        "saved-games" => saved::game,
        "saved-impostors" => saved::impostor,
        "dialogs" => {
            println!("{:?}", dialog::grade(digits, fonts, seeds, on_miss));
            return Ok(());
        }
        _ => usage(),
    };
    println!("{:?}", grade::grade(digits, fonts, case, seeds, on_miss));
    Ok(())
}
