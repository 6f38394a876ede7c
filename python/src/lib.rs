//! The native part of the Python module. `pilot2048/_engine.pyi` describes it.
//!
//! Results cross as JSON or as bytes, and the Python side gives them types.

mod arrays;
mod bench;
mod boards;
mod coach;
mod failure;
mod games;
mod heuristic;
mod notices;
mod player;
mod policy;
mod waiting;

use std::{
    path::PathBuf,
    sync::atomic::{AtomicBool, Ordering},
};

use pilot2048_analysis::{Analyser, PictureSummary};
use pilot2048_core::{Config, Frame, Game, Limits, Overlay, Pipeline, Registry, Slot};
use pilot2048_vision::ClassicPainter;
use pyo3::{prelude::*, pybacked::PyBackedBytes};

use self::{
    boards::PICTURE_PIXELS,
    failure::{OrRaise, json},
    waiting::interruptible,
};

fn registry() -> Registry {
    let mut registry = Registry::default();
    pilot2048_analysis::register(&mut registry);
    // The presets name sources and inputs, though none is ever built here.
    pilot2048_backends::register(&mut registry);
    pilot2048_vision::register(&mut registry);
    pilot2048_strategies::register(&mut registry);
    pilot2048_plugins::register(&mut registry);
    registry.on_progress(notices::set_progress);
    registry
}

#[pyfunction]
fn all_cores() -> usize {
    pilot2048_analysis::all_cores().get()
}

#[derive(FromPyObject)]
enum Picture {
    Content(PyBackedBytes),
    Rgba(u32, u32, PyBackedBytes),
    File(PathBuf),
}

#[pyfunction]
fn read(py: Python<'_>, picture: Picture, estimator: String) -> PyResult<String> {
    let read = move |_| {
        let frame = match &picture {
            Picture::Content(bytes) => pilot2048_vision::read_picture(&bytes[..]),
            Picture::Rgba(width, height, bytes) => {
                Frame::from_rgba(*width, *height, bytes.to_vec())
            }
            Picture::File(path) => pilot2048_vision::load_picture(path),
        };
        let (registry, mut config) = (registry(), Config::default());
        config.set(&registry, Slot::Estimator, &estimator)?;
        let estimator = Pipeline::new(&registry, config).estimator()?;
        estimator.estimate(&frame?, None)
    };
    let reading = interruptible(py, read, || Ok(()))?;
    json(&PictureSummary::of(Ok(&reading)))
}

/// Makes the engine load all the data that it otherwise loads on first use. It keeps the interpreter
/// lock, so no other thread starts new work meanwhile.
#[pyfunction]
fn load_data() -> PyResult<()> {
    static IS_LOADED: AtomicBool = AtomicBool::new(false);
    if IS_LOADED.load(Ordering::Relaxed) {
        return Ok(());
    }
    let (registry, mut config) = (&*coach::REGISTRY, Config::default());
    config.apply_preset(registry, "fast").or_raise()?;
    let analyser = Analyser::with_odds(registry, config).or_raise()?;
    // Each of these sizes has a player of its own.
    for shape in [(4, 4), (3, 4), (5, 5)] {
        let game = Game::new(boards::size_of(shape)?, 0, 0, Game::FOUR_CHANCE);
        (analyser.advise(game.board(), None, &Limits::default())).or_raise()?;
    }
    let board = "2 0 0 0/0 0 0 0/0 0 0 0/0 0 0 2".parse().or_raise()?;
    let frame = ClassicPainter::new(PICTURE_PIXELS).paint(&board, Some(Overlay::Won));
    let estimator = analyser.pipeline().estimator().or_raise()?;
    estimator.estimate(&frame, None).or_raise()?;
    estimator.buttons(&frame, frame.bounds());
    IS_LOADED.store(true, Ordering::Relaxed);
    Ok(())
}

#[pymodule]
mod _engine {
    #[pymodule_export]
    use super::{
        all_cores, bench::Bench, boards::max_exponent, boards::parse_board, boards::parse_size,
        boards::pixels, boards::png, boards::slide, boards::start_boards, coach::Coach,
        games::Games, heuristic::Heuristic, load_data, notices::take_notices, player::Player,
        policy::Policy, read, waiting::after_fork, waiting::before_exit, waiting::is_busy,
    };

    #[pymodule_export]
    const MOST_SOLVED_CELLS: usize = pilot2048_strategies::Solver::MAX_CELLS;

    #[pymodule_init]
    fn init(_module: &pyo3::Bound<'_, pyo3::types::PyModule>) -> pyo3::PyResult<()> {
        super::notices::listen();
        Ok(())
    }
}
