//! Trains the network that `Learned` uses on 3x4; see [`USAGE`].

use std::{env, error::Error, fs};

use pilot2048_strategies::train::train_n_tuple;

const USAGE: &str = "train_n_tuple FILE MOVES SEED";

fn main() -> Result<(), Box<dyn Error>> {
    let arguments = Vec::from_iter(env::args().skip(1));
    let [path, moves, seed] = &arguments[..] else {
        return Err(format!("usage: {USAGE}").into());
    };
    let report = |score| eprintln!("mean score with no search: {score:.0}");
    fs::write(path, train_n_tuple(seed.parse()?, moves.parse()?, report))?;
    Ok(())
}
