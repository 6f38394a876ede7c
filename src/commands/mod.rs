//! One module for each command.

mod bench;
mod doctor;
mod hint;
mod ignored;
mod list;
pub mod play;
mod plugin;
mod replay;
mod review;
mod tables;

use std::{
    process::ExitCode,
    sync::{
        Arc, OnceLock,
        atomic::{AtomicBool, Ordering},
    },
};

use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;
use pilot2048_analysis::all_cores;
use pilot2048_core::{Error, Limits, Pipeline, Registry};

use crate::{
    cli::{Cli, Command, PlayArgs, TablesCommand},
    output, settings,
};

pub fn run(registry: &Registry, cli: Cli) -> Result<ExitCode> {
    let Cli {
        command,
        play,
        global,
    } = cli;
    if command.is_some() && play != PlayArgs::default() {
        return Err(Error::config("put the options of a command after its name").into());
    }
    if global.headless && global.url.is_none() && !matches!(command, Some(Command::Demo(_))) {
        return Err(Error::config("--headless needs --url").into());
    }
    let config = || settings::resolve(registry, &global);
    let pipeline = || config().map(|config| Pipeline::new(registry, config));
    let command = command.unwrap_or(Command::Play(play));
    ignored::warn_of_flags(&command, &global);
    match command {
        Command::Play(args) => play::run(&pipeline()?, args, &global),
        Command::Demo(args) => play::demo(registry, config()?, args, &global),
        Command::Replay(args) => replay::run(registry, config()?, &args, &global),
        Command::Hint(args) => hint::run(registry, config()?, &args, &global),
        Command::Review(args) => review::run(registry, config()?, &args, &global),
        Command::Bench(args) => bench::run(registry, config()?, &args, &global),
        Command::Report(args) => bench::report(&args, &global),
        Command::Plugin(command) => plugin::run(command, &global),
        Command::Tables(TablesCommand::Build { full }) => tables::build(full, &config()?, &global),
        Command::Tables(TablesCommand::Status) => tables::status(&config()?, &global),
        Command::Doctor => doctor::run(registry, &global),
        Command::Completions { shell } => completions(shell),
        Command::List => config()
            .map_err(Into::into)
            .and_then(|_| list::run(registry, &global)),
    }
}

fn completions(shell: Shell) -> Result<ExitCode> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "pilot2048", &mut script);
    output::line(String::from_utf8(script)?.trim_end())?;
    Ok(ExitCode::SUCCESS)
}

fn status(succeeded: bool) -> ExitCode {
    ExitCode::from(u8::from(!succeeded))
}

/// From the first call on, Ctrl-C sets this flag; a third Ctrl-C ends the process.
pub fn stop_flag() -> Arc<AtomicBool> {
    static FLAG: OnceLock<Arc<AtomicBool>> = OnceLock::new();
    let install = || {
        let flag = Arc::new(AtomicBool::new(false));
        let set = Arc::clone(&flag);
        let mut presses = 0;
        let handled = ctrlc::set_handler(move || {
            set.store(true, Ordering::Relaxed);
            // Some launchers, such as `timeout`, deliver one Ctrl-C twice.
            presses += 1;
            if presses > 2 {
                std::process::exit(1);
            }
        });
        if let Err(error) = handled {
            log::warn!("Ctrl-C will not end this run cleanly: {error}");
        }
        flag
    };
    Arc::clone(FLAG.get_or_init(install))
}

/// The limits for a single move that someone waits for.
fn on_all_cores() -> Limits {
    let mut limits = Limits::default();
    limits.threads = Some(all_cores());
    limits
}

/// The same for work that Ctrl-C ends cleanly.
fn until_stopped() -> Limits {
    let mut limits = on_all_cores();
    limits.stop = Some(stop_flag());
    limits
}
