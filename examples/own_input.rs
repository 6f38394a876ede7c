//! A program that adds its own input to the registry and reuses the whole command line.
//!
//! The input plays a game that lives in this program, so it comes with a source that shows it.
//!
//! ```sh
//! cargo run --example own_input -- play --source Inside --input Inside --max-moves 20
//! ```

use std::{
    process::ExitCode,
    sync::{Arc, Mutex},
};

use pilot2048::pilot2048_core::{
    Action, Error, Frame, Game, InputSink, NoOptions, Rect, Registry, Result, ScreenSource, Size,
    SourceKind,
};
use pilot2048_vision::ClassicPainter;

struct SharedGame(Mutex<Game>);

impl Default for SharedGame {
    fn default() -> Self {
        Self(Mutex::new(Game::new(
            Size::STANDARD,
            1,
            0,
            Game::FOUR_CHANCE,
        )))
    }
}

struct Inside(Arc<SharedGame>);

impl InputSink for Inside {
    fn send(&mut self, action: Action) -> Result<()> {
        let Action::Move(direction) = action else {
            return Err(Error::failed("this input can only move"));
        };
        self.0.0.lock().unwrap().play(direction);
        Ok(())
    }

    fn supports(&self, action: Action) -> bool {
        matches!(action, Action::Move(_))
    }
}

impl ScreenSource for Inside {
    fn capture(&mut self, _region: Option<Rect>) -> Result<Option<Frame>> {
        let game = self.0.0.lock().unwrap();
        Ok(Some(ClassicPainter::new(400).paint(game.board(), None)))
    }

    fn kind(&self) -> SourceKind {
        SourceKind::Simulation
    }
}

fn registry() -> Registry {
    let mut registry = pilot2048::registry();
    // `shared` gives the input and the source of one pipeline the same game.
    registry.inputs.add(
        "Inside",
        "Plays the game inside.",
        |_: NoOptions, context| Ok(Box::new(Inside(context.shared()))),
    );
    registry.sources.add(
        "Inside",
        "Shows the game inside.",
        |_: NoOptions, context| Ok(Box::new(Inside(context.shared()))),
    );
    registry
}

fn main() -> ExitCode {
    pilot2048::run(&registry())
}

#[test]
fn it_passes_the_conformance_check() -> Result<()> {
    use pilot2048::pilot2048_core::{Config, Pipeline, conformance};

    let (registry, mut config) = (registry(), Config::default());
    let text = "(source: Inside, estimator: Digits, input: Inside)";
    config.apply_text(&registry, "the test", text)?;
    let pipeline = Pipeline::new(&registry, config);
    let (mut input, mut source) = (pipeline.input()?, pipeline.source()?);
    conformance::check_input_on_screen(&mut *input, &mut *source, &*pipeline.estimator()?).unwrap();
    Ok(())
}
