//! What the Python module shares with the commands. It is not part of the stable API.

use pilot2048_core::{Board, Config, Error, Pipeline, Reading, Result, Slot};
use serde::Serialize;

pub use crate::{
    advice::Adviser,
    bench::{
        Record,
        contestants::{name_of, rival},
        runner::{Job, Runner, Trace},
        stage::Stage,
        summary::summarise,
    },
    commands::all_cores,
    failure::message,
    settings::defaults,
};

/// The fields that `replay` gives for a picture.
pub fn finding(reading: &Reading) -> impl Serialize + use<> {
    crate::commands::Finding::of(String::new(), Ok(reading))
}

/// A PNG of `board` in the classic look.
pub fn painted(board: &Board) -> Result<Vec<u8>> {
    let (registry, mut config) = (crate::registry(), Config::default());
    config.set(
        &registry,
        Slot::Source,
        &format!("Simulator(board: \"{board}\")"),
    )?;
    let frame = Pipeline::new(&registry, config).source()?.capture(None)?;
    pilot2048_vision::encode_png(&frame.ok_or_else(|| Error::failed("there is no picture"))?)
}
