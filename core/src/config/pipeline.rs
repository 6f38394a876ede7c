use std::{
    any::{Any, TypeId},
    collections::HashMap,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, OnceLock, PoisonError},
};

use super::{Catalogue, Config, OnProgress, Registry, Slot, Spec};
use crate::{
    Error, Heuristic, InputSink, Limits, Position, Result, ScreenSource, Searcher, Size,
    StateEstimator,
};

/// Builds the slots of one config, each only when it is asked for.
pub struct Pipeline<'a> {
    registry: &'a Registry,
    config: Config,
    heuristic: OnceLock<Result<Arc<dyn Heuristic>>>,
    shared: Mutex<HashMap<TypeId, Arc<dyn Any + Send + Sync>>>,
}

impl<'a> Pipeline<'a> {
    /// A pipeline with nothing built yet.
    pub fn new(registry: &'a Registry, config: Config) -> Self {
        Self {
            registry,
            config,
            heuristic: OnceLock::new(),
            shared: Mutex::default(),
        }
    }

    /// The config that it builds.
    pub fn config(&self) -> &Config {
        &self.config
    }

    /// A new source.
    pub fn source(&self) -> Result<Box<dyn ScreenSource>> {
        self.build(&self.registry.sources, self.config.spec(Slot::Source)?)
    }

    /// A new estimator.
    pub fn estimator(&self) -> Result<Box<dyn StateEstimator>> {
        self.build(
            &self.registry.estimators,
            self.config.spec(Slot::Estimator)?,
        )
    }

    /// A new estimator for where the first gives no whole board, if the config has one.
    pub fn fallback_estimator(&self) -> Result<Option<Box<dyn StateEstimator>>> {
        let build = |spec| self.build(&self.registry.estimators, spec);
        self.config.fallback_estimator().map(build).transpose()
    }

    /// A new searcher.
    pub fn searcher(&self) -> Result<Box<dyn Searcher>> {
        self.build(&self.registry.searchers, self.config.spec(Slot::Searcher)?)
    }

    /// A new searcher that is ready for boards of `size`. What its first search would refuse, or
    /// would have to solve, is refused or solved now.
    pub fn searcher_for(&self, size: Size, limits: &Limits) -> Result<Box<dyn Searcher>> {
        let mut searcher = self.searcher()?;
        searcher.search(&Position::empty(size), limits)?;
        Ok(searcher)
    }

    /// The heuristic, which all searchers of this pipeline share.
    pub fn heuristic(&self) -> Result<Arc<dyn Heuristic>> {
        let spec = self.config.spec(Slot::Heuristic)?;
        let build = || self.build(&self.registry.heuristics, spec);
        self.heuristic.get_or_init(build).clone()
    }

    /// A new input sink.
    pub fn input(&self) -> Result<Box<dyn InputSink>> {
        self.build(&self.registry.inputs, self.config.spec(Slot::Input)?)
    }

    /// Its one value of type `T`, for parts that work together.
    pub fn shared<T: Any + Default + Send + Sync>(&self) -> Arc<T> {
        let mut shared = self.shared.lock().unwrap_or_else(PoisonError::into_inner);
        let value = (shared.entry(TypeId::of::<T>())).or_insert_with(|| Arc::new(T::default()));
        Arc::clone(value).downcast().unwrap_or_default()
    }

    /// Where to report slow work; see [`Registry::on_progress`].
    pub fn on_progress(&self) -> OnProgress {
        (self.registry.on_progress.clone()).unwrap_or_else(|| Arc::new(|_| {}))
    }

    fn build<T>(&self, catalogue: &Catalogue<T>, spec: &Spec) -> Result<T> {
        let context = Context {
            pipeline: self,
            spec,
        };
        catalogue.build(spec, &context)
    }
}

/// What a factory may ask of the pipeline that it builds for.
pub struct Context<'a> {
    pipeline: &'a Pipeline<'a>,
    spec: &'a Spec,
}

impl Context<'_> {
    /// The pipeline being built. A factory must not ask it for the factory's own slot.
    pub fn pipeline(&self) -> &Pipeline<'_> {
        self.pipeline
    }

    /// The config being built.
    pub fn config(&self) -> &Config {
        &self.pipeline.config
    }

    /// The pipeline's heuristic. A heuristic's own factory must not ask for it.
    pub fn heuristic(&self) -> Result<Arc<dyn Heuristic>> {
        self.pipeline.heuristic()
    }

    /// Builds a searcher that the options name, for one that wraps another.
    pub fn searcher(&self, spec: &Spec) -> Result<Box<dyn Searcher>> {
        let (spec, registry) = (self.spec.nested(&spec.to_string()), self.pipeline.registry);
        registry.describe_inner(&spec)?;
        self.pipeline.build(&registry.searchers, &spec)
    }

    /// `path` as its author meant it: relative to the config file, or in a flag to the working
    /// directory.
    pub fn resolve(&self, path: &Path) -> PathBuf {
        self.spec.origin.folder.join(path)
    }

    /// A config error that names the file, line and slot being built.
    pub fn refuse(&self, reason: impl Into<String>) -> Error {
        Error::config(reason).at(self.spec.origin.place(0, None))
    }

    /// The pipeline's one value of type `T`, for slots that work together.
    pub fn shared<T: Any + Default + Send + Sync>(&self) -> Arc<T> {
        self.pipeline.shared()
    }
}
