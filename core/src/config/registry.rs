use std::sync::Arc;

use serde::{Serialize, de::DeserializeOwned};

use super::{Context, OnProgress, Progress, Slot, Spec, canonical};
use crate::{Error, Heuristic, InputSink, Result, ScreenSource, Searcher, StateEstimator};

type Describer = fn(&Spec, &Registry) -> Result<String>;
type Factory<T> = Box<dyn Fn(&Spec, &Context) -> Result<T> + Send + Sync>;

/// A registered implementation or preset.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entry {
    /// Its name in a config.
    pub name: String,
    /// What it does and what its options mean.
    pub about: String,
    /// Its RON, with every option at its default.
    pub ron: String,
    /// Set this if it loads a library or runs a command. A config that was merely found in the
    /// working directory may then not use it.
    pub runs_foreign_code: bool,
}

impl Entry {
    fn new(name: &str, about: &str, ron: String) -> Self {
        Self {
            name: name.to_owned(),
            about: about.to_owned(),
            ron,
            runs_foreign_code: false,
        }
    }
}

/// The implementations of one trait, each built as a `T`.
pub struct Catalogue<T> {
    listed: Vec<(Entry, Describer)>,
    factories: Vec<Factory<T>>,
}

impl<T> Default for Catalogue<T> {
    fn default() -> Self {
        Self {
            listed: Vec::new(),
            factories: Vec::new(),
        }
    }
}

impl<T> Catalogue<T> {
    /// Adds an implementation, or replaces the one with this name.
    ///
    /// `O` holds its options: a struct with `#[serde(default, deny_unknown_fields)]`, or
    /// [`NoOptions`](crate::NoOptions). A map among them must have an order, as a `BTreeMap` has,
    /// since players are told apart by their options' text.
    pub fn add<O, F>(&mut self, name: &str, about: &str, build: F) -> &mut Entry
    where
        O: Default + Serialize + DeserializeOwned,
        F: Fn(O, &Context) -> Result<T> + Send + Sync + 'static,
    {
        if let Some(old) = self.listed.iter().position(|(entry, _)| entry.name == name) {
            drop((self.listed.remove(old), self.factories.remove(old)));
        }
        let entry = Entry::new(name, about, canonical::with_defaults::<O>(name));
        self.factories.push(Box::new(move |spec, context| {
            build(spec.options()?, context)
        }));
        let describe: Describer = |spec, registry| {
            canonical::shortest::<O>(spec, &|inner| registry.describe_inner(&spec.nested(inner)))
        };
        &mut self.listed.push_mut((entry, describe)).0
    }

    pub(super) fn build(&self, spec: &Spec, context: &Context) -> Result<T> {
        self.factories[position(&self.listed, spec)?](spec, context)
    }
}

fn position(listed: &[(Entry, Describer)], spec: &Spec) -> Result<usize> {
    let names = || listed.iter().map(|(entry, _)| entry.name.as_str());
    names().position(|name| name == spec.name()).ok_or_else(|| {
        let valid = names().collect::<Vec<_>>().join(", ");
        let fault = match spec.name() {
            "" => "expected a name, without quotes".to_owned(),
            name => format!("unknown name `{name}`"),
        };
        Error::config(format!("{fault}; the valid names are {valid}"))
            .at(spec.origin.place(0, None))
    })
}

/// Everything that a config can name. Any crate may add to it.
#[derive(Default)]
#[non_exhaustive]
pub struct Registry {
    /// The names for `source`.
    pub sources: Catalogue<Box<dyn ScreenSource>>,
    /// The names for `estimator`.
    pub estimators: Catalogue<Box<dyn StateEstimator>>,
    /// The names for `searcher`.
    pub searchers: Catalogue<Box<dyn Searcher>>,
    /// The names for `heuristic`.
    pub heuristics: Catalogue<Arc<dyn Heuristic>>,
    /// The names for `input`.
    pub inputs: Catalogue<Box<dyn InputSink>>,
    presets: Vec<Entry>,
    pub(super) on_progress: Option<OnProgress>,
}

impl Registry {
    /// Adds a preset, or replaces the one with this name. `ron` is written like a config file.
    pub fn add_preset(&mut self, name: &str, about: &str, ron: &str) {
        self.presets.retain(|preset| preset.name != name);
        self.presets.push(Entry::new(name, about, ron.to_owned()));
    }

    /// Has `listener` hear of the slow work that a slot does once, such as solving a board size.
    pub fn on_progress(&mut self, listener: impl Fn(Progress) + Send + Sync + 'static) {
        self.on_progress = Some(Arc::new(listener));
    }

    /// The presets.
    pub fn presets(&self) -> impl Iterator<Item = &Entry> {
        self.presets.iter()
    }

    /// The implementations for `slot`.
    pub fn entries(&self, slot: Slot) -> impl Iterator<Item = &Entry> {
        self.listed(slot).iter().map(|(entry, _)| entry)
    }

    /// Checks `spec` without building it, and gives its entry and its canonical RON.
    pub(super) fn describe(&self, slot: Slot, spec: &Spec) -> Result<(&Entry, String)> {
        let listed = self.listed(slot);
        let (entry, describe) = &listed[position(listed, spec)?];
        Ok((entry, describe(spec, self)?))
    }

    /// The canonical RON of a searcher that another one wraps.
    pub(super) fn describe_inner(&self, spec: &Spec) -> Result<String> {
        match self.describe(Slot::Searcher, spec)? {
            // The check of found configs sees only each slot's outermost name.
            (entry, _) if entry.runs_foreign_code => {
                let refusal = format!("`{}` cannot be an inner searcher", entry.name);
                Err(Error::config(refusal).at(spec.origin.place(0, None)))
            }
            (_, canonical) => Ok(canonical),
        }
    }

    fn listed(&self, slot: Slot) -> &[(Entry, Describer)] {
        match slot {
            Slot::Source => &self.sources.listed,
            Slot::Estimator => &self.estimators.listed,
            Slot::Searcher => &self.searchers.listed,
            Slot::Heuristic => &self.heuristics.listed,
            Slot::Input => &self.inputs.listed,
        }
    }
}
