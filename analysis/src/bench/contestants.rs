//! The names and configs of the players that compete.

use std::path::Path;

use pilot2048_core::{
    Board, Config, Direction, Error, Game, Pipeline, Position, Registry, Result, Size, Slot, Spec,
};

use super::{Contestant, Identity, segment::Segment};
use crate::defaults::{CLASSIC, expand_library_path};

/// The name of the player in `config`.
///
/// `preset` is the one that chose both the searcher and the heuristic, if one did.
pub fn name_of(config: &Config, preset: Option<&str>) -> String {
    let written = |slot| {
        let text = config.spec(slot).map(ToString::to_string).ok();
        text.filter(|text| !text.contains('\n'))
            .unwrap_or_else(|| config.ron(slot).to_owned())
    };
    match preset {
        Some(preset) => preset.to_owned(),
        None => format!(
            "{} with {}",
            written(Slot::Searcher),
            written(Slot::Heuristic)
        ),
    }
}

/// The config that `--vs rival` means beside `own`.
pub fn rival(registry: &Registry, own: &Config, rival: &str) -> Result<Config> {
    let mut config = own.clone();
    let rival = &expand_library_path(rival)[..];
    let name = rival.trim().split('(').next().unwrap_or_default().trim();
    let has_name = |slot: &Slot| registry.entries(*slot).any(|entry| entry.name == name);
    if registry.presets().any(|preset| preset.name == rival) {
        config.apply_preset(registry, rival)?;
    } else if let Some(slot) = [Slot::Heuristic, Slot::Searcher].into_iter().find(has_name) {
        config.set(registry, slot, Spec::new(rival).written_in("--vs"))?;
    } else if Path::new(rival).exists() || rival.ends_with(".ron") {
        config.apply_text(registry, "the built-in config", CLASSIC)?;
        config.apply_file(registry, Path::new(rival))?;
    } else {
        let valid = registry
            .presets()
            .chain(registry.entries(Slot::Heuristic))
            .chain(registry.entries(Slot::Searcher));
        let valid: Vec<&str> = valid.map(|entry| entry.name.as_str()).collect();
        return Err(Error::config(format!(
            "--vs: `{rival}` is not a config file, a library, a preset, a heuristic or a searcher; the valid names are {}",
            valid.join(", ")
        )));
    }
    Ok(config)
}

pub fn identify(name: String, pipeline: &Pipeline, segment: &Segment) -> Result<Contestant> {
    let config = pipeline.config();
    let identity = Identity {
        searcher: config.ron(Slot::Searcher).to_owned(),
        heuristic: config.ron(Slot::Heuristic).to_owned(),
        four_chance: config.four_chance(),
        fingerprint: fingerprint(pipeline)?,
        segment: segment.label(),
    };
    Ok(Contestant { name, identity })
}

/// A checksum of the heuristic's conventions, of its values on fixed boards, and of the tables and
/// embedded data in use. Stored results hold it, so the boards must never change.
fn fingerprint(pipeline: &Pipeline) -> Result<String> {
    let heuristic = pipeline.heuristic()?;
    let mut boards = Vec::new();
    for lift in 0..8 {
        let mut game = Game::new(Size::STANDARD, 0, lift.into(), Game::FOUR_CHANCE);
        while Direction::ALL
            .into_iter()
            .any(|direction| game.play(direction))
        {
            let lifted = game
                .board()
                .exponents()
                .iter()
                .map(|&e| if e > 3 { e + lift } else { e });
            boards.extend(
                Position::from_exponents(Size::STANDARD, &Vec::from_iter(lifted))
                    .and_then(Board::try_from)
                    .ok()
                    .filter(|board| !board.is_lost()),
            );
        }
    }
    let mut values = vec![0.0; boards.len()];
    heuristic.evaluate_batch(&boards, &mut values)?;
    let semantics = heuristic.semantics();
    let mut checksum = crc32fast::Hasher::new();
    checksum.update(&[semantics.stage as u8, u8::from(semantics.adds_rewards)]);
    for value in values.into_iter().chain([semantics.lost]) {
        checksum.update(&value.to_le_bytes());
    }
    for name in pipeline.searcher()?.loaded() {
        checksum.update(name.as_bytes());
    }
    Ok(format!("{:08x}", checksum.finalize()))
}
