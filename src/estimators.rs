//! Reads single pictures with the estimator and, where that fails, with the fallback.

use std::sync::Once;

use pilot2048_core::{Config, Frame, Pipeline, Reading, Result, Slot, StateEstimator};

pub struct Estimators {
    first: Box<dyn StateEstimator>,
    /// With the notice for when it takes over.
    fallback: Option<(Box<dyn StateEstimator>, String)>,
    told: Once,
}

/// What to say when the fallback takes over, if there is one.
pub fn takeover_notice(config: &Config) -> Result<Option<String>> {
    let first = config.spec(Slot::Estimator)?.name();
    Ok((config.fallback_estimator())
        .map(|spec| format!("{first} gives no whole board, so {} took over", spec.name())))
}

impl Estimators {
    pub fn new(pipeline: &Pipeline) -> Result<Self> {
        let notice = takeover_notice(pipeline.config())?;
        Ok(Self {
            first: pipeline.estimator()?,
            fallback: pipeline.fallback_estimator()?.zip(notice),
            told: Once::new(),
        })
    }

    /// Where neither gives a whole board, the reading that says more.
    pub fn read(&self, frame: &Frame) -> Result<Reading> {
        let first = self.first.estimate(frame, None)?;
        let (Err(_), Some((fallback, notice))) = (first.whole_board(), &self.fallback) else {
            return Ok(first);
        };
        let second = fallback.estimate(frame, None)?;
        if second.whole_board().is_ok() {
            self.told.call_once(|| log::info!("{notice}"));
        } else if first
            .view()
            .is_some_and(|view| view.overlay.is_some() || second.view().is_none())
        {
            return Ok(first);
        }
        Ok(second)
    }
}
