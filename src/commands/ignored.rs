//! Warns of settings that the chosen command has no use for.

use pilot2048_core::{Config, Slot};

use super::hint::names_file;
use crate::cli::{Command, Global, HintArgs, ReplayArgs};

const FALLBACK: &str = "fallback-estimator";
const CONFIG: &str = "config";
const PRESET: &str = "preset";

/// A config file serves many commands, but a flag is meant for this one.
pub fn warn_of_flags(command: &Command, flags: &Global) {
    let (name, ignored) = ignored_by(command, flags);
    let slots = Slot::ALL.map(|slot| (slot.name(), flags.slot(slot).is_some()));
    let others = [
        (FALLBACK, flags.fallback_estimator.is_some()),
        (CONFIG, flags.config.is_some()),
        (PRESET, flags.preset.is_some()),
    ];
    for (flag, is_given) in slots.into_iter().chain(others) {
        if is_given && ignored.contains(&flag) {
            log::warn!("--{flag} is ignored by {name}");
        }
    }
    if flags.url.is_some() && ignored.contains(&Slot::Source.name()) {
        log::warn!("--url is ignored by {name}");
    }
    let reads_boards = matches!(
        command,
        Command::Hint(HintArgs { watch: false, .. }) | Command::Review(_)
    );
    if flags.size.is_some() && reads_boards {
        log::warn!("--size is ignored here, because a board tells its own size");
    }
}

/// A simulator's board or seed looks as if it chose the bench's games, wherever it is set.
pub fn warn_of_simulator(config: &Config) {
    let source = config.ron(Slot::Source);
    if source.starts_with("Simulator(") {
        log::warn!(
            "`bench` ignores the board and seed of {source}: --from sets its games' board, and \
             --seed picks their tiles"
        );
    }
}

fn ignored_by(command: &Command, flags: &Global) -> (&'static str, Vec<&'static str>) {
    let [source, estimator, searcher, heuristic, input] = Slot::ALL.map(Slot::name);
    let screen = [source, estimator, FALLBACK, input];
    let all_but = |used: &[&str]| {
        let mut all = [&screen[..], &[searcher, heuristic, PRESET, CONFIG]].concat();
        all.retain(|flag| !used.contains(flag));
        all
    };
    match command {
        Command::Bench(_) => ("`bench`, which plays without a screen", screen.into()),
        Command::Review(_) => ("`review`, which reads no picture", screen.into()),
        Command::Report(_) => ("`report`, which only merges stored results", all_but(&[])),
        Command::Plugin(_) => ("`plugin`", all_but(&[])),
        Command::Tables(_) => (
            "`tables`, which uses only `four_chance`",
            all_but(&[CONFIG]),
        ),
        Command::Hint(HintArgs { watch: true, .. }) => ("`hint`, which sends no key", vec![input]),
        Command::Hint(HintArgs { words, .. }) => {
            match words == &["-"] || words.iter().all(|word| names_file(word)) {
                true => ("`hint` without --watch", vec![source, input]),
                false => ("`hint` for a typed board", screen.into()),
            }
        }
        Command::Replay(ReplayArgs { paths, expect, .. }) => {
            let mut used = vec![estimator, PRESET, CONFIG];
            used.extend(paths.is_empty().then_some(source));
            used.extend(
                (expect.is_none() && flags.slot(Slot::Estimator).is_none()).then_some(FALLBACK),
            );
            (
                "`replay` here, which only reads with the estimator",
                all_but(&used),
            )
        }
        Command::Completions { .. } => ("`completions`", all_but(&[])),
        Command::Play(_) | Command::Demo(_) | Command::List | Command::Doctor => ("", Vec::new()),
    }
}
