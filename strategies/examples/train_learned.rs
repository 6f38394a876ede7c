//! Trains the heuristic `Learned`. `--help` lists the options.

use std::{error::Error, fs, path::PathBuf};

use clap::Parser;
use pilot2048_strategies::train::{Plan, Trainer};

/// At 64 bytes each.
const EMBEDDED_VECTORS: usize = 135_000;
const ROUNDS_A_SAVE: usize = 100;

/// Trains the heuristic `Learned`.
#[derive(Parser)]
struct Options {
    /// Gets the weights to embed. All of them, to go on from, go to FILE.whole.
    file: PathBuf,
    /// How many rounds to train.
    #[arg(long)]
    rounds: u32,
    /// The learning rates of the first round and of the last, from 0 to 1.
    #[arg(long, required = true, num_args = 2, value_names = ["FIRST", "LAST"])]
    rates: Vec<f32>,
    /// The same seed and options give the same weights.
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// The tile sums to learn.
    #[arg(long, num_args = 2, value_names = ["FIRST", "END"], default_values_t = [0, 98_304])]
    sums: Vec<u32>,
    /// The weights to start from.
    #[arg(long)]
    earlier: Option<PathBuf>,
    /// A wide endgame table that teaches the network at first.
    #[arg(long)]
    teacher: Option<PathBuf>,
}

fn main() -> Result<(), Box<dyn Error>> {
    let options = Options::parse();
    let plan = Plan {
        seed: options.seed,
        rounds: options.rounds,
        learning_rates: [options.rates[0], options.rates[1]],
        sums: options.sums[0]..options.sums[1],
        teacher: options.teacher,
    };
    let earlier = options.earlier.map(fs::read).transpose()?;
    let mut trainer = Trainer::new(plan, earlier.as_deref())?;
    let whole_file = options.file.with_added_extension("whole");
    let mut done = 0;
    loop {
        let errors = Vec::from_iter((0..ROUNDS_A_SAVE).map_while(|_| trainer.train()));
        if errors.is_empty() {
            return Ok(());
        }
        fs::write(&options.file, trainer.weights(EMBEDDED_VECTORS))?;
        fs::write(&whole_file, trainer.weights(usize::MAX))?;
        done += errors.len();
        let (rounds, error) = (
            options.rounds,
            errors.iter().sum::<f32>() / errors.len() as f32,
        );
        eprintln!("{done} of {rounds} rounds: mean relative error {error:.4}");
    }
}
