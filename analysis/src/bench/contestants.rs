//! The names and configs of the players that compete.

use std::{array, iter, path::Path};

use pilot2048_core::{
    Board, Config, Direction, Error, Game, Pipeline, Position, Registry, Result, Size, Slot, Spec,
};

use super::{Contestant, Identity, Player, Segment};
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
    if config.size() != own.size() {
        return Err(Error::config(format!(
            "--vs: {rival} sets the size {}, but every player gets the same games, which are {}",
            config.size(),
            own.size()
        )));
    }
    Ok(config)
}

pub fn identify(name: String, player: &Player, segment: &Segment) -> Result<Contestant> {
    let (searcher, heuristic, fingerprint) = match player {
        Player::Searcher(pipeline) => {
            let ron = |slot| pipeline.config().ron(slot).to_owned();
            let fingerprint = fingerprint(pipeline, segment.size())?;
            (ron(Slot::Searcher), ron(Slot::Heuristic), fingerprint)
        }
        Player::Policy { policy, .. } => (policy.name().to_owned(), String::new(), String::new()),
    };
    let identity = Identity {
        searcher,
        heuristic,
        four_chance: player.four_chance(),
        size: segment.size(),
        fingerprint,
        segment: segment.label(),
    };
    Ok(Contestant { name, identity })
}

/// A checksum of the heuristic's conventions, of its values on fixed boards, and of the tables and
/// embedded data in use.
fn fingerprint(pipeline: &Pipeline, size: Size) -> Result<String> {
    let heuristic = pipeline.heuristic()?;
    let mut values = Vec::new();
    if size == Size::STANDARD {
        let boards = fixed_boards();
        values.resize(boards.len(), 0.0);
        heuristic.evaluate_batch(&boards, &mut values)?;
    } else if let Some(heuristic) = heuristic.for_size(size) {
        let boards = fixed_positions(size);
        values.resize(boards.len(), 0.0);
        heuristic.evaluate_batch(&boards, &mut values)?;
    }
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

/// As [`fixed_boards`], for another size. A game on a large one would never end.
fn fixed_positions(size: Size) -> Vec<Position> {
    const MOST_MOVES: usize = 500;
    let mut game = Game::new(size, 0, 0, Game::FOUR_CHANCE);
    let next = || {
        let board = *game.board();
        (Direction::ALL.into_iter().any(|way| game.play(way))).then_some(board)
    };
    iter::from_fn(next).take(MOST_MOVES).collect()
}

/// Stored results hold a checksum of their values, so these boards must never change.
fn fixed_boards() -> Vec<Board> {
    let mut boards = Vec::new();
    for lift in 0..8 {
        let mut game = Game::new(Size::STANDARD, 0, lift.into(), Game::FOUR_CHANCE);
        while Direction::ALL
            .into_iter()
            .any(|direction| game.play(direction))
        {
            let cells = game.board().exponents();
            let lifted = array::from_fn(|at| cells[at] + if cells[at] > 3 { lift } else { 0 });
            let board = Board::from_exponents(lifted).ok();
            boards.extend(board.filter(|board| !board.is_lost()));
        }
    }
    boards
}
