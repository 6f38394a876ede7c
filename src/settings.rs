//! From the global flags to a config.

use std::path::Path;

use pilot2048_core::{Config, Registry, Result, Slot};

use crate::cli::Global;

pub const CLASSIC: &str = include_str!("../config.ron");
const FOUND_CONFIG: &str = "config.ron";

pub fn defaults(registry: &Registry) -> Result<Config> {
    let mut config = Config::default();
    config.apply_text(registry, "the built-in config", CLASSIC)?;
    Ok(config)
}

/// Later wins: the embedded defaults, the config file, the preset, the slot flags.
pub fn resolve(registry: &Registry, flags: &Global) -> Result<Config> {
    let mut config = defaults(registry)?;
    match &flags.config {
        Some(path) => config.apply_file(registry, path)?,
        None if Path::new(FOUND_CONFIG).exists() => {
            config.apply_found_file(registry, Path::new(FOUND_CONFIG))?;
        }
        None => {}
    }
    if let Some(preset) = &flags.preset {
        config.apply_preset(registry, preset)?;
    }
    for slot in Slot::ALL {
        if let Some(ron) = flags.slot(slot) {
            config.set(registry, slot, ron)?;
        }
    }
    if let Some(ron) = &flags.fallback_estimator {
        config.set_fallback_estimator(registry, ron)?;
    }
    Ok(config)
}
