//! Measures the hazards in `src/odds/baseline.rs`: `survey FOUR_CHANCE GAMES`.

#[path = "../tests/common/mod.rs"]
mod common;

use std::{env, error::Error};

use pilot2048_strategies::odds::Survey;

fn main() -> Result<(), Box<dyn Error>> {
    let [four_chance, games] = &Vec::from_iter(env::args().skip(1))[..] else {
        return Err("usage: survey FOUR_CHANCE GAMES".into());
    };
    let (four_chance, mut survey) = (four_chance.parse()?, Survey::default());
    let mut player = common::preset_for("fast", four_chance);
    for seed in 0..games.parse()? {
        survey.play(seed, four_chance, &mut *player)?;
    }
    for hazards in survey.hazards() {
        println!(
            "    [{}],",
            hazards.map(|one| format!("{one:.2e}")).join(", ")
        );
    }
    Ok(())
}
