//! Who chooses the moves: a searcher with a heuristic, or a policy.

use std::sync::{Arc, atomic::AtomicBool};

use pilot2048_analysis::{
    bench::{self, name_of},
    default_config, expand_library_path,
};
use pilot2048_core::{Config, NoOptions, Pipeline, Registry, Size, Slot};
use pyo3::prelude::*;

use crate::{failure::OrRaise, heuristic::Heuristic, policy::Policy};

/// The name of a Python heuristic in its player's own registry.
const PYTHON: &str = "Python";

#[pyclass(frozen, from_py_object)]
#[derive(Clone)]
pub struct Player {
    pub name: String,
    pub config: Config,
    function: Option<Heuristic>,
    /// It plays instead of the config's searcher, which its rivals still start from.
    policy: Option<Policy>,
}

#[derive(FromPyObject)]
enum Choice {
    Function(Heuristic),
    Text(String),
}

#[derive(FromPyObject)]
enum Rival {
    Policy(Policy),
    Choice(Choice),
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
            policy: None,
        })
    }

    /// As `--vs` does.
    fn rival(&self, rival: Rival) -> PyResult<Self> {
        let (name, text, function) = match &rival {
            Rival::Policy(policy) => {
                let (name, policy) = (policy.name.clone(), Some(policy.clone()));
                return Ok(Self {
                    name,
                    policy,
                    ..self.clone()
                });
            }
            Rival::Choice(Choice::Function(function)) => (&function.name, PYTHON, Some(function)),
            Rival::Choice(Choice::Text(text)) => (text, text.as_str(), self.function.as_ref()),
        };
        let registry = registry_with(function, &Arc::default());
        Ok(Self {
            name: name.clone(),
            config: bench::rival(&registry, &self.config, text).or_raise()?,
            function: function.cloned(),
            policy: None,
        })
    }

    /// Whether its searches take turns at the interpreter lock.
    pub fn calls_python(&self) -> bool {
        self.policy.is_none() && self.config.ron(Slot::Heuristic) == PYTHON
    }
}

impl Player {
    /// For one call of the engine, which ends once `stop` is set.
    pub fn registry(&self, stop: &Arc<AtomicBool>) -> Registry {
        registry_with(self.function.as_ref(), stop)
    }

    /// Refuses a size that its Python heuristic does not know.
    pub fn check_size(&self, size: Size) -> PyResult<()> {
        let function = self.function.as_ref().filter(|_| self.calls_python());
        function.map_or(Ok(()), |function| function.check_size(size))
    }

    pub fn for_bench<'a>(&self, registry: &'a Registry, size: Size) -> bench::Player<'a> {
        let mut config = self.config.clone();
        config.set_size(size);
        match &self.policy {
            None => Pipeline::new(registry, config).into(),
            Some(policy) => bench::Player::Policy {
                policy: Box::new(policy.clone()),
                four_chance: config.four_chance(),
            },
        }
    }
}
