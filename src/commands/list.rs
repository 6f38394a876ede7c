use std::process::ExitCode;

use anstyle::Style;
use anyhow::Result;
use pilot2048_core::{Config, Entry, Registry, Slot};
use serde_json::json;

use crate::{cli::Global, output};

pub fn run(registry: &Registry, flags: &Global) -> Result<ExitCode> {
    for slot in Slot::ALL {
        let entries = registry.entries(slot);
        section(
            slot.name(),
            entries.map(|entry| (entry, entry.ron.clone())),
            flags,
        )?;
    }
    let mut presets = Vec::new();
    for preset in registry.presets() {
        let mut config = Config::default();
        config.apply_preset(registry, &preset.name)?;
        let chosen = Slot::ALL
            .into_iter()
            .filter(|&slot| !config.ron(slot).is_empty());
        let slots = chosen.map(|slot| format!("{}: {}", slot.name(), config.ron(slot)));
        presets.push((
            preset,
            format!("({})", slots.collect::<Vec<_>>().join(", ")),
        ));
    }
    section("preset", presets.into_iter(), flags)?;
    Ok(ExitCode::SUCCESS)
}

fn section<'a>(
    slot: &str,
    entries: impl Iterator<Item = (&'a Entry, String)>,
    flags: &Global,
) -> Result<()> {
    let bold = Style::new().bold();
    if !flags.json {
        output::line(format_args!("{bold}{slot}{bold:#}"))?;
    }
    for (Entry { name, about, .. }, ron) in entries {
        if flags.json {
            output::json(&json!({ "slot": slot, "name": name, "defaults": ron, "about": about }))?;
        } else if ron.starts_with(name) {
            output::line(format_args!("  {ron}\n      {about}"))?;
        } else {
            output::line(format_args!("  {name} = {ron}\n      {about}"))?;
        }
    }
    Ok(())
}
