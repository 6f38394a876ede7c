use std::{
    env::consts::{DLL_PREFIX, DLL_SUFFIX},
    path::Path,
    process::ExitCode,
};

use anyhow::{Result, bail};
use pilot2048_core::{Heuristic, Stage, conformance};
use pilot2048_plugins::{
    Plugin,
    template::{self, Language},
};
use serde_json::json;

use crate::{
    cli::{Global, PluginCommand},
    output,
};

pub fn run(command: PluginCommand, flags: &Global) -> Result<ExitCode> {
    match command {
        PluginCommand::New { name, lang } => new(&name, lang, flags)?,
        PluginCommand::Check { path, options } => check(&path, &options, flags)?,
    }
    Ok(ExitCode::SUCCESS)
}

fn new(name: &str, language: Language, flags: &Global) -> Result<()> {
    template::create(name, language)?;
    let (source, build, library) = match language {
        Language::C => (
            format!("{name}/{name}.c"),
            format!("make -C {name}"),
            format!("{name}/{DLL_PREFIX}{name}{DLL_SUFFIX}"),
        ),
        Language::Rust => (
            format!("{name}/src/lib.rs"),
            format!("cargo build --release --manifest-path {name}/Cargo.toml"),
            format!(
                "{name}/target/release/{DLL_PREFIX}{}{DLL_SUFFIX}",
                name.replace('-', "_")
            ),
        ),
    };
    if flags.json {
        return output::json(&json!({ "source": source, "build": build, "library": library }));
    }
    output::line(format_args!(
        "Your heuristic is in {source}. To build it, check it and play it against Entropy, run:\n  \
         {build}\n  \
         pilot2048 plugin check {library}\n  \
         pilot2048 bench --searcher 'Expectimax(depth: 2)' --heuristic Entropy --vs {library}"
    ))
}

fn check(path: &Path, options: &str, flags: &Global) -> Result<()> {
    let plugin = Plugin::load(path, options)?;
    let (passed, failure, speed) = match conformance::check_heuristic(&plugin) {
        Ok(passed) => (
            passed,
            None,
            Some(conformance::evaluations_per_second(&plugin)?),
        ),
        Err(failure) => (
            failure.passed,
            Some((failure.check, failure.error.to_string())),
            None,
        ),
    };
    let checks = (passed.into_iter().map(|name| (name, None)))
        .chain(failure.iter().map(|(name, reason)| (*name, Some(reason))));
    if flags.json {
        let checks = checks.map(|(name, failure)| json!({ "name": name, "failure": failure }));
        output::json(&json!({
            "name": plugin.name(),
            "passed": failure.is_none(),
            "checks": checks.collect::<Vec<_>>(),
            "evaluations_per_second": speed,
        }))?;
    } else {
        output::line(description(&plugin))?;
        for (name, failure) in checks {
            output::line(format_args!(
                "  {:6} {name}",
                failure.map_or("ok", |_| "FAILED")
            ))?;
        }
        if let Some(speed) = speed {
            output::line(format_args!(
                "It values {:.1} million boards a second.",
                speed / 1e6
            ))?;
        }
    }
    match failure {
        None => Ok(()),
        // What the loader itself catches names the file already.
        Some((_, reason)) if reason.starts_with("plugin ") => bail!(reason),
        Some((_, reason)) => bail!("plugin {}: {reason}", path.display()),
    }
}

fn description(plugin: &Plugin) -> String {
    let semantics = plugin.semantics();
    let when = match semantics.stage {
        Stage::BeforeMove => "before",
        Stage::AfterMove => "after",
    };
    let rewards = match semantics.adds_rewards {
        true => " The search adds the merge scores.",
        false => "",
    };
    let (name, lost) = (output::printable(plugin.name()), semantics.lost);
    format!("{name} values boards {when} a move. A lost game is worth {lost}.{rewards}")
}
