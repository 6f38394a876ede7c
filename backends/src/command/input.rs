//! The `Command` input: a program for each action.

use pilot2048_core::{Action, Direction, Error, InputSink, Registry, Result};
use serde::{Deserialize, Serialize};

use super::{DEFAULT_TIMEOUT_MS, Timeout, process::Runner};

#[derive(Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct SinkOptions {
    up: Vec<String>,
    down: Vec<String>,
    left: Vec<String>,
    right: Vec<String>,
    click: Vec<String>,
    restart: Vec<String>,
    keep_going: Vec<String>,
    needs_focus: bool,
    timeout_ms: Timeout,
}

impl Default for SinkOptions {
    fn default() -> Self {
        let [up, down, left, right, click, restart, keep_going] = Default::default();
        Self {
            up,
            down,
            left,
            right,
            click,
            restart,
            keep_going,
            needs_focus: true,
            timeout_ms: Timeout::clamped(DEFAULT_TIMEOUT_MS),
        }
    }
}

impl SinkOptions {
    fn moving(&self, direction: Direction) -> &[String] {
        [&self.up, &self.down, &self.left, &self.right][direction as usize]
    }

    /// The option that holds the program for `action`, and its words; none if it is left out.
    fn program(&self, action: Action) -> (&'static str, Vec<String>) {
        match action {
            Action::Move(direction) => ("move", self.moving(direction).to_vec()),
            Action::Restart => ("restart", self.restart.clone()),
            Action::KeepGoing => ("keep_going", self.keep_going.clone()),
            Action::Click(point) => {
                let (x, y) = (point.x.to_string(), point.y.to_string());
                let fill = |word: &String| word.replace("{x}", &x).replace("{y}", &y);
                ("click", self.click.iter().map(fill).collect())
            }
            _ => ("such", Vec::new()),
        }
    }
}

pub(super) fn register(registry: &mut Registry) {
    let sink = registry.inputs.add(
        "Command",
        "Runs a program for each move, with no shell. click (with {x} and {y}), restart and \
         keep_going may be left out. needs_focus: whether the programs type into this desktop's \
         focused window.",
        |options: SinkOptions, context| {
            let is_missing = |direction: &Direction| options.moving(*direction).is_empty();
            if let Some(direction) = Direction::ALL.into_iter().find(is_missing) {
                return Err(context.refuse(format!("`{direction}` must name a program")));
            }
            let runner = Runner::new(context, options.timeout_ms.get());
            Ok(Box::new(CommandSink { options, runner }))
        },
    );
    sink.runs_foreign_code = true;
}

struct CommandSink {
    options: SinkOptions,
    runner: Runner,
}

impl InputSink for CommandSink {
    fn send(&mut self, action: Action) -> Result<()> {
        let (field, words) = self.options.program(action);
        if words.is_empty() {
            return Err(Error::failed(format!(
                "the `Command` input has no `{field}` program: add one, or do it yourself and run \
                 again"
            )));
        }
        self.runner.run(&words).map(drop)
    }

    fn supports(&self, action: Action) -> bool {
        !self.options.program(action).1.is_empty()
    }

    fn types_into_windows(&self) -> bool {
        self.options.needs_focus
    }

    fn check(&mut self) -> Result<()> {
        let mut moves = Direction::ALL
            .into_iter()
            .map(|direction| self.options.moving(direction));
        moves.try_for_each(|words| {
            words
                .iter()
                .take(1)
                .try_for_each(|name| self.runner.find(name).map(drop))
        })
    }
}
