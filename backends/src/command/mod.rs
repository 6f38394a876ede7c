//! Other programs as the source and the input: adb for Android, grim and wtype for Wayland.

mod process;

use pilot2048_core::{
    Action, Bounded, Direction, Error, Frame, InputSink, Rect, Registry, Result, ScreenSource,
};
use serde::{Deserialize, Serialize};

use self::process::Runner;
use crate::picture;

type Timeout = Bounded<1, 600_000>;
const DEFAULT_TIMEOUT_MS: u32 = 10_000;

#[derive(Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct SourceOptions {
    run: Vec<String>,
    timeout_ms: Timeout,
}

impl Default for SourceOptions {
    fn default() -> Self {
        Self {
            run: Vec::new(),
            timeout_ms: Timeout::clamped(DEFAULT_TIMEOUT_MS),
        }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct SinkOptions {
    up: Vec<String>,
    down: Vec<String>,
    left: Vec<String>,
    right: Vec<String>,
    click: Vec<String>,
    restart: Vec<String>,
    needs_focus: bool,
    timeout_ms: Timeout,
}

impl Default for SinkOptions {
    fn default() -> Self {
        let [up, down, left, right, click, restart] = Default::default();
        Self {
            up,
            down,
            left,
            right,
            click,
            restart,
            needs_focus: true,
            timeout_ms: Timeout::clamped(DEFAULT_TIMEOUT_MS),
        }
    }
}

impl SinkOptions {
    fn moving(&self, direction: Direction) -> &[String] {
        [&self.up, &self.down, &self.left, &self.right][direction as usize]
    }
}

pub(crate) fn register(registry: &mut Registry) {
    let source = registry.sources.add(
        "Command",
        "Runs a program that writes a PNG, JPEG or WebP picture to its standard output. \
         run: the program and its arguments, with no shell.",
        |SourceOptions { run, timeout_ms }, context| {
            if run.is_empty() {
                return Err(context.refuse(r#"`run` must name a program, as in ["grim", "-"]"#));
            }
            let runner = Runner::new(context, timeout_ms.get());
            Ok(Box::new(CommandSource { run, runner }))
        },
    );
    source.runs_foreign_code = true;
    let sink = registry.inputs.add(
        "Command",
        "Runs a program for each move, with no shell. click (with {x} and {y}) and restart may be \
         left out. needs_focus: whether the programs type into this desktop's focused window.",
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

struct CommandSource {
    run: Vec<String>,
    runner: Runner,
}

impl ScreenSource for CommandSource {
    fn capture(&mut self, _: Option<Rect>) -> Result<Option<Frame>> {
        let frame = picture::decode(&self.runner.run(&self.run)?);
        let place = || format!("the output of `{}`", self.run.join(" "));
        frame.map(Some).map_err(|error| error.at(place()))
    }
}

struct CommandSink {
    options: SinkOptions,
    runner: Runner,
}

impl InputSink for CommandSink {
    fn send(&mut self, action: Action) -> Result<()> {
        let (field, words) = match action {
            Action::Move(direction) => ("move", self.options.moving(direction).to_vec()),
            Action::Restart => ("restart", self.options.restart.clone()),
            Action::Click(point) => {
                let (x, y) = (point.x.to_string(), point.y.to_string());
                let fill = |word: &String| word.replace("{x}", &x).replace("{y}", &y);
                ("click", self.options.click.iter().map(fill).collect())
            }
            other => return Err(Error::failed(format!("Command cannot do {other:?}"))),
        };
        if words.is_empty() {
            return Err(Error::failed(format!(
                "the game needs a {field}, and the `Command` input has no `{field}` program: \
                 add one, or do it yourself and run again"
            )));
        }
        self.runner.run(&words).map(drop)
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
