//! A config's estimator and its fallback, for the commands that read single pictures.

use std::cell::Cell;

use pilot2048_core::{
    Config, Frame, Pipeline, Reading, Result, Slot, Spec, StateEstimator, read_with_fallback,
};

pub struct Estimators {
    first: Box<dyn StateEstimator>,
    fallback: Option<Box<dyn StateEstimator>>,
    /// Those of the first and of the fallback.
    names: [String; 2],
    /// Given when the fallback first reads a whole board.
    notice: Cell<Option<String>>,
}

/// What to say when the fallback takes over, if there is one.
pub fn takeover_notice(config: &Config) -> Result<Option<String>> {
    let first = config.spec(Slot::Estimator)?.name();
    Ok((config.fallback_estimator()).map(|spec| {
        format!(
            "{first} cannot read the whole board, so {} took over",
            spec.name()
        )
    }))
}

impl Estimators {
    pub fn new(pipeline: &Pipeline) -> Result<Self> {
        let config = pipeline.config();
        let specs = [
            Some(config.spec(Slot::Estimator)?),
            config.fallback_estimator(),
        ];
        Ok(Self {
            first: pipeline.estimator()?,
            fallback: pipeline.fallback_estimator()?,
            names: specs.map(|spec| spec.map_or("", Spec::name).to_owned()),
            notice: takeover_notice(config)?.into(),
        })
    }

    pub fn read(&self, frame: &Frame) -> Result<Reading> {
        Ok(self.read_with_name(frame)?.0)
    }

    /// The reading, and the name of the estimator that gave it.
    pub fn read_with_name(&self, frame: &Frame) -> Result<(Reading, &str)> {
        let (reading, by_fallback) =
            read_with_fallback(&*self.first, self.fallback.as_deref(), frame, None)?;
        let takes_over = by_fallback && reading.whole_board().is_ok();
        if takes_over && let Some(notice) = self.notice.take() {
            log::info!("{notice}");
        }
        Ok((reading, &self.names[usize::from(by_fallback)]))
    }
}
