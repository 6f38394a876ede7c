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

    /// The program for `action` with its arguments, or nothing if the config leaves it out.
    fn command(&self, action: Action) -> Vec<String> {
        match action {
            Action::Move(direction) => self.moving(direction).to_vec(),
            Action::Restart => self.restart.clone(),
            Action::KeepGoing => self.keep_going.clone(),
            Action::Click(point) => {
                let (x, y) = (point.x.to_string(), point.y.to_string());
                let fill = |word: &String| word.replace("{x}", &x).replace("{y}", &y);
                self.click.iter().map(fill).collect()
            }
            _ => Vec::new(),
        }
    }
}

pub(super) fn register(registry: &mut Registry) {
    let sink = registry.inputs.add(
        "Command",
        "Runs a program for each move. No shell is used. `click`, `restart` and `keep_going` may \
         be left out. In `click`, {x} and {y} stand for the position. Set `needs_focus` to false \
         if the programs do not type into this desktop's focused window.",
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
        match &self.options.command(action)[..] {
            [program, arguments @ ..] => self.runner.run(program, arguments).map(drop),
            [] => Err(Error::failed(format!(
                "the `Command` input has no program for the action {action:?}"
            ))),
        }
    }

    fn supports(&self, action: Action) -> bool {
        !self.options.command(action).is_empty()
    }

    fn types_into_windows(&self) -> bool {
        self.options.needs_focus
    }

    fn check(&mut self) -> Result<()> {
        let find = |direction| {
            self.runner
                .find(&self.options.moving(direction)[0])
                .map(drop)
        };
        Direction::ALL.into_iter().try_for_each(find)
    }
}
