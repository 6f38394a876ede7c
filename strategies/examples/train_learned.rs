//! Trains the heuristic `Learned`; see [`USAGE`].
//!
//! It writes the weights to embed to FILE, and all of them, to go on from, to FILE.whole.

use std::{env, error::Error, fs};

use pilot2048_strategies::train::{Plan, Trainer};

const USAGE: &str = "train_learned FILE ROUNDS FIRST_RATE LAST_RATE SEED [EARLIER_FILE [TABLE]]";
/// Two windows past 65536.
const LAST_SUM: u32 = 66_048;
/// At 64 bytes each.
const EMBEDDED_VECTORS: usize = 135_000;
const ROUNDS_A_SAVE: usize = 100;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments = Vec::from_iter(env::args().skip(1));
    let [path, rounds, first_rate, last_rate, seed, more @ ..] = &arguments[..] else {
        return Err(format!("usage: {USAGE}").into());
    };
    let plan = Plan {
        seed: seed.parse()?,
        rounds: rounds.parse()?,
        learning_rates: [first_rate.parse()?, last_rate.parse()?],
        sums: 0..LAST_SUM,
        teacher: more.get(1).map(Into::into),
    };
    let earlier = more.first().map(fs::read).transpose()?;
    let mut trainer = Trainer::new(plan, earlier.as_deref())?;
    let mut done = 0;
    loop {
        let errors = Vec::from_iter((0..ROUNDS_A_SAVE).map_while(|_| trainer.train()));
        if errors.is_empty() {
            return Ok(());
        }
        fs::write(path, trainer.weights(EMBEDDED_VECTORS))?;
        fs::write(format!("{path}.whole"), trainer.weights(usize::MAX))?;
        done += errors.len();
        let error = errors.iter().sum::<f32>() / errors.len() as f32;
        eprintln!("{done} of {rounds} rounds: mean relative error {error:.4}");
    }
}
