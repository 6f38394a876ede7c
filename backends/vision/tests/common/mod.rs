//! Builds the crate's components as a config does.

use pilot2048_core::{Config, Pipeline, Registry, Result, Slot, StateEstimator};

pub fn estimator(ron: &str) -> Result<Box<dyn StateEstimator>> {
    let mut registry = Registry::default();
    pilot2048_vision::register(&mut registry);
    let mut config = Config::default();
    config.set(&registry, Slot::Estimator, ron)?;
    Pipeline::new(&registry, config).estimator()
}
