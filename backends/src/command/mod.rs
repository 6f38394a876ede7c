//! Other programs as the source and the input: adb for Android, grim and wtype for Wayland.

mod input;
mod process;

use pilot2048_core::{Bounded, Frame, Rect, Registry, Result, ScreenSource};
use pilot2048_vision::decode_picture;
use serde::{Deserialize, Serialize};

use self::process::Runner;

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

pub(crate) fn register(registry: &mut Registry) {
    let source = registry.sources.add(
        "Command",
        "Runs a program that writes a picture, such as a PNG, to its standard output. \
         `run` lists the program and its arguments. No shell is used.",
        |SourceOptions { run, timeout_ms }, context| {
            if run.is_empty() {
                return Err(context.refuse(r#"`run` must name a program, as in ["grim", "-"]"#));
            }
            let runner = Runner::new(context, timeout_ms.get());
            Ok(Box::new(CommandSource { run, runner }))
        },
    );
    source.runs_foreign_code = true;
    input::register(registry);
}

struct CommandSource {
    /// Never empty.
    run: Vec<String>,
    runner: Runner,
}

impl ScreenSource for CommandSource {
    fn capture(&mut self, _: Option<Rect>) -> Result<Option<Frame>> {
        let program = &self.run[0];
        let frame = decode_picture(&self.runner.run(program, &self.run[1..])?);
        let place = || format!("the output of `{program}`");
        frame.map(Some).map_err(|error| error.at(place()))
    }
}
