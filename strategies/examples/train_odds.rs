//! Trains the network behind `hint --odds`: `train_odds MILLIONS_OF_LESSONS FILE [FIRST_ROUND]`.

use std::{env, error::Error, fs};

use pilot2048_core::{Config, Pipeline, Registry};
use pilot2048_strategies::odds::{PLAYER, Trainer};

const SEED: u64 = 1;
const SAVES: u64 = 20;
/// Their risks should come near 0, 0, 0.01 and 0.19.
const PROBES: [&str; 4] = [
    "4 2 0 0/2 0 0 0/0 0 0 0/0 0 0 0",
    "1024 256 32 4/64 16 4 0/8 2 0 0/2 0 0 0",
    "8192 4096 2048 4/1024 512 64 2/8 4 2 0/2 0 0 0",
    "16384 8192 4096 4/2048 1024 512 2/64 8 4 2/2 0 0 0",
];

fn main() -> Result<(), Box<dyn Error>> {
    let [millions, path, first_round @ ..] = &Vec::from_iter(env::args().skip(1))[..] else {
        return Err("give the millions of lessons, and the file to write".into());
    };
    let lessons = (millions.parse::<f64>()? * 1e6) as u64;
    let (mut registry, mut config) = (Registry::default(), Config::default());
    pilot2048_strategies::register(&mut registry);
    config.apply_text(&registry, "the player", PLAYER)?;
    let mut trainer = Trainer::new(Pipeline::new(&registry, config).searcher()?, SEED);
    if let Some(path) = first_round.first() {
        trainer = trainer.refining(&fs::read(path)?);
    }
    for part in 1..=SAVES {
        trainer.train(lessons * part / SAVES, lessons)?;
        fs::write(path, trainer.weights())?;
        let risks = PROBES.map(|board| board.parse().map(|board| trainer.risk(&board)).ok());
        eprintln!(
            "{part} of {SAVES}: risks of {:.4?}",
            risks.map(Option::unwrap_or_default)
        );
    }
    Ok(())
}
