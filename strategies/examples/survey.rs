//! Measures the hazards in `src/odds/baseline.rs`: `survey PRESET GAMES`.

#[path = "../tests/common/mod.rs"]
mod common;

use std::{env, error::Error};

use pilot2048_strategies::odds::Survey;

fn main() -> Result<(), Box<dyn Error>> {
    let [preset, games] = &Vec::from_iter(env::args().skip(1))[..] else {
        return Err("usage: survey PRESET GAMES".into());
    };
    let (mut player, mut survey) = (common::preset(preset), Survey::default());
    for seed in 0..games.parse()? {
        survey.play(seed, &mut *player)?;
    }
    for hazards in survey.hazards() {
        println!(
            "    [{}],",
            hazards.map(|one| format!("{one:.2e}")).join(", ")
        );
    }
    Ok(())
}
