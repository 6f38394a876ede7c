//! A searcher with a heuristic, and what it can be asked.

use std::sync::{
    Arc,
    atomic::{AtomicBool, AtomicU64, Ordering},
};

use pilot2048_analysis::{
    Analyser, all_cores,
    bench::{Job, Results, Runner, Segment, name_of, summarise},
    default_config, expand_library_path,
};
use pilot2048_core::{Config, Limits, NoOptions, Pipeline, Registry, Slot};
use pyo3::prelude::*;

use crate::{
    Rows, board_of,
    failure::{OrRaise, json},
    heuristic::Heuristic,
    waiting::interruptible,
};

/// The name of a Python heuristic in its player's own registry.
const PYTHON: &str = "Python";

#[pyclass(frozen, from_py_object)]
#[derive(Clone)]
pub struct Player {
    name: String,
    config: Config,
    function: Option<Heuristic>,
}

#[derive(FromPyObject)]
enum Choice {
    Function(Heuristic),
    Text(String),
}

/// `function` fails once `stop` is set.
fn registry_with(function: Option<&Heuristic>, stop: &Arc<AtomicBool>) -> Registry {
    let mut registry = crate::registry();
    if let Some(function) = function {
        let caller = Arc::new(function.until(stop));
        (registry.heuristics).add(PYTHON, "", move |_: NoOptions, _| Ok(caller.clone()));
    }
    registry
}

#[pymethods]
impl Player {
    #[new]
    fn new(
        preset: Option<&str>,
        searcher: Option<&str>,
        heuristic: Option<Choice>,
        four_chance: f64,
    ) -> PyResult<Self> {
        let (function, heuristic) = match &heuristic {
            Some(Choice::Function(function)) => (Some(function.clone()), Some(PYTHON.to_owned())),
            Some(Choice::Text(ron)) => (None, Some(expand_library_path(ron))),
            None => (None, None),
        };
        let heuristic = heuristic.as_deref();
        let registry = registry_with(function.as_ref(), &Arc::default());
        let mut config = default_config(&registry).or_raise()?;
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
        let mut name = name_of(&config, preset.filter(|_| searcher.or(heuristic).is_none()));
        if let Some(function) = &function {
            name.replace_range(name.len() - PYTHON.len().., &function.name);
        }
        Ok(Self {
            name,
            config,
            function,
        })
    }

    /// As `--vs` does.
    fn rival(&self, rival: Choice) -> PyResult<Self> {
        let (name, text, function) = match &rival {
            Choice::Function(function) => (&function.name, PYTHON, Some(function)),
            Choice::Text(text) => (text, text.as_str(), self.function.as_ref()),
        };
        let registry = registry_with(function, &Arc::default());
        Ok(Self {
            name: name.clone(),
            config: pilot2048_analysis::bench::rival(&registry, &self.config, text).or_raise()?,
            function: function.cloned(),
        })
    }

    /// Whether its searches take turns at the interpreter lock.
    fn calls_python(&self) -> bool {
        self.config.ron(Slot::Heuristic) == PYTHON
    }

    fn hint(&self, py: Python<'_>, rows: Rows, odds: bool) -> PyResult<String> {
        let (board, player) = (board_of(rows)?, self.clone());
        let advise = move |stop| {
            let registry = player.registry(&stop);
            let mut limits = Limits::default();
            limits.stop = Some(stop);
            limits.threads = (!player.calls_python()).then(all_cores);
            let analyser = if odds {
                Analyser::with_odds
            } else {
                Analyser::new
            };
            analyser(&registry, player.config)?.advise(&board, None, &limits)
        };
        json(&interruptible(py, advise, || Ok(()))?)
    }
}

impl Player {
    /// For one call of the engine, which ends once `stop` is set.
    pub fn registry(&self, stop: &Arc<AtomicBool>) -> Registry {
        registry_with(self.function.as_ref(), stop)
    }

    pub fn pipeline<'a>(&self, registry: &'a Registry) -> Pipeline<'a> {
        Pipeline::new(registry, self.config.clone())
    }
}

#[pyfunction]
pub fn bench(
    py: Python<'_>,
    players: Vec<Player>,
    games: u32,
    seed: u64,
    threads: usize,
    progress: Py<PyAny>,
) -> PyResult<String> {
    let shown = Arc::new(AtomicU64::new(0));
    let finished = Arc::clone(&shown);
    let play = move |stop| {
        let registries = Vec::from_iter(players.iter().map(|player| player.registry(&stop)));
        let pipelines: Vec<_> = (players.iter().zip(&registries))
            .map(|(player, registry)| player.pipeline(registry).into())
            .collect();
        let segment = Segment::default();
        let mut results: Vec<Results> = Vec::new();
        for (player, pipeline) in players.iter().zip(&pipelines) {
            results.push(Results::of(&player.name, pipeline, &segment, &results)?);
        }
        let jobs = (0..games).flat_map(|number| {
            (0..players.len()).map(move |contestant| Job { contestant, number })
        });
        let runner = Runner {
            players: &pipelines,
            segment: &segment,
            seed,
            threads,
            stop,
        };
        runner.run(jobs, |contestant, game, ()| {
            results[contestant].games.push(game);
            finished.fetch_add(1, Ordering::Relaxed);
            Ok(())
        })?;
        results.iter_mut().for_each(|it| _ = it.tidy());
        Ok(summarise(&results))
    };
    let tick = || {
        progress
            .call1(py, (shown.load(Ordering::Relaxed),))
            .map(drop)
    };
    let summaries = interruptible(py, play, tick)?;
    json(&Vec::from_iter(
        summaries
            .iter()
            .map(|summary| (summary, summary.to_string())),
    ))
}
