use std::{path::Path, process::ExitCode};

use anyhow::{Result, bail};
use pilot2048_core::Heuristic;
use pilot2048_plugins::Plugin;
use serde_json::json;

use crate::{
    cli::{Global, PluginCommand},
    output,
};

pub fn run(command: PluginCommand, flags: &Global) -> Result<ExitCode> {
    match command {
        PluginCommand::Check { path, options } => check(&path, &options, flags),
    }
}

fn check(path: &Path, options: &str, flags: &Global) -> Result<ExitCode> {
    let plugin = Plugin::load(path, options)?;
    let (checks, speed) = pilot2048_plugins::check(&plugin);
    if flags.json {
        let checks = checks
            .iter()
            .map(|c| json!({ "name": c.name, "failure": c.failure }));
        output::json(&json!({
            "name": plugin.name(),
            "passed": speed.is_some(),
            "checks": checks.collect::<Vec<_>>(),
            "evaluations_per_second": speed,
        }))?;
    } else {
        let semantics = plugin.semantics();
        let rewards = if semantics.adds_rewards {
            ", adds rewards"
        } else {
            ""
        };
        let name = output::printable(plugin.name());
        output::line(format_args!(
            "{name}: {:?}{rewards}, lost {}",
            semantics.stage, semantics.lost
        ))?;
        for check in &checks {
            let verdict = if check.failure.is_some() {
                "FAILED"
            } else {
                "ok"
            };
            output::line(format_args!("  {verdict:6} {}", check.name))?;
        }
        if let Some(speed) = speed {
            output::line(format_args!(
                "  {:.1} million evaluations a second",
                speed / 1e6
            ))?;
        }
    }
    match checks.into_iter().find_map(|check| check.failure) {
        None => Ok(ExitCode::SUCCESS),
        // What the loader itself catches names the file already.
        Some(failure) if failure.starts_with("plugin ") => bail!(failure),
        Some(failure) => bail!("plugin {}: {failure}", path.display()),
    }
}
