//! `tables build` and `tables status`.

use std::{
    path::{Path, PathBuf},
    process::ExitCode,
};

use anyhow::{Result, bail};
use pilot2048_core::{Config, ErrorKind};
use pilot2048_strategies::tables::{self, Progress, Status, TableChoice};
use serde::Serialize;

use super::until_stopped;
use crate::{cli::Global, output};

const REMEDY: &str = "run `pilot2048 tables build`";
const MILLION: u64 = 1_000_000;

#[derive(Serialize)]
struct TableLine<'a> {
    name: &'a str,
    path: String,
    bytes: u64,
    fault: Option<String>,
}

pub fn build(is_full: bool, config: &Config, flags: &Global) -> Result<ExitCode> {
    let folder = tables::folder()?;
    let limits = until_stopped();
    let bar = output::progress_bar(1, "million positions", flags);
    let choice = if is_full {
        TableChoice::Full
    } else {
        TableChoice::Basic
    };
    let built = tables::build(
        choice,
        &folder,
        config.four_chance(),
        &limits,
        |progress: Progress| {
            bar.set_length(progress.total / MILLION);
            bar.set_position(progress.done / MILLION);
        },
    );
    bar.finish_and_clear();
    match built {
        Err(error) if error.kind() == ErrorKind::Interrupted => {
            let flag = if is_full { " --full" } else { "" };
            bail!(
                "interrupted; what is solved is kept, so run `pilot2048 tables build{flag}` again to go on"
            )
        }
        other => other?,
    }
    status(config, flags)
}

pub fn status(config: &Config, flags: &Global) -> Result<ExitCode> {
    let (folder, tables) = examine(config)?;
    for table in &tables {
        let line = TableLine {
            name: &table.name,
            path: table.path.display().to_string(),
            bytes: table.bytes,
            fault: table.fault.as_ref().map(ToString::to_string),
        };
        let state = line.fault.as_deref().unwrap_or("ok");
        let megabytes = table.bytes / MILLION;
        match flags.json {
            true => output::json(&line)?,
            false => output::line(format_args!("{:<12} {megabytes:>4} MB  {state}", line.name))?,
        }
    }
    let verdict = verdict(&folder, &tables);
    match &verdict {
        Ok(sentence) => log::info!("{sentence}"),
        Err(sentence) => output::complain(sentence),
    }
    Ok(super::status(verdict.is_ok()))
}

pub fn examine(config: &Config) -> pilot2048_core::Result<(PathBuf, Vec<Status>)> {
    let folder = tables::folder()?;
    let tables = tables::status(&folder, config.four_chance());
    Ok((folder, tables))
}

/// One sentence on all the tables: an error, with the remedy, unless all are sound.
pub fn verdict(folder: &Path, tables: &[Status]) -> Result<String, String> {
    let (folder, count) = (folder.display(), tables.len());
    let mut faults = tables
        .iter()
        .filter_map(|table| Some((&table.name, table.fault.as_ref()?)));
    match (faults.next(), faults.count()) {
        (None, _) => Ok(format!("all {count} tables in {folder} are sound")),
        (Some((name, fault)), others) => Err(format!(
            "{} of {count} tables in {folder} cannot be used ({name} is {fault}); \
             the `Endgame` searcher plays better once you {REMEDY}",
            others + 1
        )),
    }
}
