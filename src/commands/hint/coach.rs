//! The coach of `hint` and `review`.

use anyhow::Result;
use pilot2048_analysis::{Analyser, Level};
use pilot2048_core::{Config, Registry};

use crate::{cli::Global, settings};

/// An analyser that gives odds for `level`, or else for the level that suits each board.
pub fn coach<'a>(
    registry: &'a Registry,
    config: Config,
    level: Option<Level>,
    flags: &Global,
) -> Result<Analyser<'a>> {
    let config = settings::for_coach(registry, config, flags)?;
    Ok(Analyser::with_odds(registry, config)?.at_level(level))
}

/// Warns if `used` is not the level that was asked for.
pub fn check_level(asked: Option<Level>, used: Level) {
    static WARNING: std::sync::Once = std::sync::Once::new();
    if let Some(asked) = asked.filter(|&asked| asked != used) {
        WARNING.call_once(|| {
            log::warn!(
                "the level {asked} is modelled only for 4x4 games in which one new tile in ten is a \
                 4, so the advice is the engine's"
            )
        });
    }
}
