//! Trains the network of the coach's levels, and writes its weights to FILE; see [`USAGE`].

use std::{env, error::Error, fs};

use pilot2048_strategies::levels::Trainer;

const USAGE: &str = "train_levels FILE ROUNDS SEED";
const ROUNDS_A_REPORT: usize = 500;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments = Vec::from_iter(env::args().skip(1));
    let [path, rounds, seed] = &arguments[..] else {
        return Err(format!("usage: {USAGE}").into());
    };
    let (mut trainer, mut done) = (Trainer::new(seed.parse()?, rounds.parse()?), 0);
    while let Some(error) = trainer.train() {
        done += 1;
        if done % ROUNDS_A_REPORT == 0 {
            eprintln!("{done} of {rounds} rounds: mean error {error:.4}");
        }
    }
    Ok(fs::write(path, trainer.weights())?)
}
