//! Writes the embedded digest of the tables. Build the tables first.
//!
//! ```text
//! cargo run --release -p pilot2048-strategies --example distil -- strategies/assets/digest.bin
//! ```

use std::{env, error::Error, fs};

use pilot2048_strategies::tables;

fn main() -> Result<(), Box<dyn Error>> {
    let path = env::args_os().nth(1).ok_or("usage: distil FILE")?;
    Ok(fs::write(path, tables::distil(&tables::folder()?)?)?)
}
