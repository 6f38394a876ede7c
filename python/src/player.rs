//! A searcher with a heuristic, and what it can be asked.

use std::sync::{
    Arc,
    atomic::{AtomicU64, Ordering},
};

use pilot2048::bindings::{self, Adviser, Job, Record, Runner};
use pilot2048_core::{Config, Limits, NoOptions, Pipeline, Registry, Slot};
use pyo3::prelude::*;

use crate::{
    Rows, board_of,
    failure::{OrRaise, json},
    heuristic::{Function, Heuristic},
    waiting::interruptible,
};

/// The name of a Python heuristic in its player's own registry.
const PYTHON: &str = "Python";

#[pyclass(frozen)]
pub struct Player {
    name: String,
    registry: Registry,
    config: Config,
    function: Option<Arc<Function>>,
}

#[derive(FromPyObject)]
enum Choice<'py> {
    Function(Bound<'py, Heuristic>),
    Text(String),
}

fn registry_with(function: Option<&Arc<Function>>) -> Registry {
    let mut registry = pilot2048::registry();
    if let Some(function) = function.cloned() {
        (registry.heuristics).add(PYTHON, "", move |_: NoOptions, _| Ok(function.clone()));
    }
    registry
}

#[pymethods]
impl Player {
    #[new]
    fn new(
        preset: Option<&str>,
        searcher: Option<&str>,
        heuristic: Option<Choice<'_>>,
        four_chance: f64,
    ) -> PyResult<Self> {
        let (function, heuristic) = match &heuristic {
            Some(Choice::Function(function)) => (Some(function.get().0.clone()), Some(PYTHON)),
            Some(Choice::Text(ron)) => (None, Some(ron.as_str())),
            None => (None, None),
        };
        let registry = registry_with(function.as_ref());
        let mut config = bindings::defaults(&registry).or_raise()?;
        let chance = format!("(four_chance: {four_chance:?})");
        config
            .apply_text(&registry, "the arguments", &chance)
            .or_raise()?;
        if let Some(preset) = preset {
            config.apply_preset(&registry, preset).or_raise()?;
        }
        for (slot, ron) in [(Slot::Searcher, searcher), (Slot::Heuristic, heuristic)] {
            ron.map_or(Ok(()), |ron| config.set(&registry, slot, ron))
                .or_raise()?;
        }
        let mut name =
            bindings::name_of(&config, preset.filter(|_| searcher.or(heuristic).is_none()));
        if let Some(function) = &function {
            name.replace_range(name.len() - PYTHON.len().., &function.name);
        }
        Ok(Self {
            name,
            registry,
            config,
            function,
        })
    }

    /// As `--vs` does.
    fn rival(&self, rival: Choice<'_>) -> PyResult<Self> {
        let (name, text, function) = match &rival {
            Choice::Function(function) => {
                let function = &function.get().0;
                (&function.name, PYTHON, Some(function))
            }
            Choice::Text(text) => (text, text.as_str(), self.function.as_ref()),
        };
        let registry = registry_with(function);
        Ok(Self {
            name: name.clone(),
            config: bindings::rival(&registry, &self.config, text).or_raise()?,
            function: function.cloned(),
            registry,
        })
    }

    /// Whether its searches take turns at the interpreter lock.
    fn calls_python(&self) -> bool {
        self.config.ron(Slot::Heuristic) == PYTHON
    }

    fn hint(&self, py: Python<'_>, rows: Rows) -> PyResult<String> {
        let board = board_of(rows)?;
        let advise = |stop| {
            let mut limits = Limits::default();
            limits.stop = Some(stop);
            limits.threads = (!self.calls_python()).then(bindings::all_cores);
            Ok(Adviser::new(&self.pipeline())?.advise(&board, &limits)?)
        };
        json(&interruptible(py, advise, |_| Ok(()))?)
    }
}

impl Player {
    pub fn pipeline(&self) -> Pipeline<'_> {
        Pipeline::new(&self.registry, self.config.clone())
    }
}

#[pyfunction]
pub fn bench(
    py: Python<'_>,
    players: Vec<Py<Player>>,
    games: u32,
    seed: u64,
    threads: usize,
    progress: Py<PyAny>,
) -> PyResult<String> {
    let finished = AtomicU64::new(0);
    let play = |stop| {
        let pipelines: Vec<Pipeline> = players
            .iter()
            .map(|player| player.get().pipeline())
            .collect();
        let stage = bindings::Stage::default();
        let mut records: Vec<Record> = Vec::new();
        for (player, pipeline) in players.iter().zip(&pipelines) {
            records.push(Record::of(&player.get().name, pipeline, &stage, &records)?);
        }
        let jobs = (0..games).flat_map(|number| {
            (0..players.len()).map(move |contestant| Job { contestant, number })
        });
        let runner = Runner {
            pipelines: &pipelines,
            stage: &stage,
            seed,
            threads,
            stop,
        };
        runner.run(jobs, |contestant, game| {
            records[contestant].games.push(game);
            finished.fetch_add(1, Ordering::Relaxed);
            Ok(())
        })?;
        records.iter_mut().for_each(|record| _ = record.tidy());
        Ok(bindings::summarise(&records))
    };
    let tick = |py: Python<'_>| {
        progress
            .call1(py, (finished.load(Ordering::Relaxed),))
            .map(drop)
    };
    let summaries = interruptible(py, play, tick)?;
    json(&Vec::from_iter(
        summaries
            .iter()
            .map(|summary| (summary, summary.plain_text())),
    ))
}
