//! Trains the network behind `hint --odds`: `train_odds MILLIONS_OF_LESSONS FILE`.

use std::{env, error::Error, fs};

use pilot2048_core::{Config, Pipeline, Registry};
use pilot2048_strategies::odds::{PLAYER, Trainer};

const SEED: u64 = 1;
const SAVES: u64 = 20;

fn main() -> Result<(), Box<dyn Error>> {
    let [millions, path] = &Vec::from_iter(env::args().skip(1))[..] else {
        return Err("give the millions of lessons, and the file to write".into());
    };
    let lessons = (millions.parse::<f64>()? * 1e6) as u64;
    let (mut registry, mut config) = (Registry::default(), Config::default());
    pilot2048_strategies::register(&mut registry);
    config.apply_text(&registry, "the player", PLAYER)?;
    let mut trainer = Trainer::new(Pipeline::new(&registry, config).searcher()?, SEED);
    for part in 1..=SAVES {
        trainer.train(lessons * part / SAVES, lessons)?;
        fs::write(path, trainer.weights())?;
        eprintln!("{part} of {SAVES}");
    }
    Ok(())
}
