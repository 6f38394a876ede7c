//! What the tests and the benchmarks share.
#![allow(dead_code, reason = "each test file uses a part")]

pub mod plain;

use std::sync::Arc;

use pilot2048_core::{
    Board, Config, Context, Decision, Game, Heuristic, Limits, NoOptions, Pipeline, Position,
    Registry, Result, Searcher,
};

pub fn registry() -> Registry {
    let mut registry = Registry::default();
    pilot2048_strategies::register(&mut registry);
    registry
}

/// The pipeline of a config file's text.
pub fn pipeline<'a>(registry: &'a Registry, ron: &str) -> Result<Pipeline<'a>> {
    let mut config = Config::default();
    config.apply_text(registry, "test", ron)?;
    Ok(Pipeline::new(registry, config))
}

pub fn searcher(searcher: &str, heuristic: &str) -> Box<dyn Searcher> {
    let ron = format!("(searcher: {searcher}, heuristic: {heuristic})");
    pipeline(&registry(), &ron).unwrap().searcher().unwrap()
}

pub fn heuristic(name: &str) -> Arc<dyn Heuristic> {
    let ron = format!("(heuristic: {name})");
    pipeline(&registry(), &ron).unwrap().heuristic().unwrap()
}

/// A searcher over a heuristic that is not registered.
pub fn searcher_over(
    searcher: &str,
    heuristic: Arc<dyn Heuristic>,
    four_chance: f64,
) -> Box<dyn Searcher> {
    let mut registry = registry();
    (registry.heuristics).add("Given", "", move |_: NoOptions, _| Ok(heuristic.clone()));
    let ron = format!("(searcher: {searcher}, heuristic: Given, four_chance: {four_chance:?})");
    pipeline(&registry, &ron).unwrap().searcher().unwrap()
}

pub fn board(text: &str) -> Board {
    text.parse().unwrap()
}

pub fn decide(
    searcher: &mut dyn Searcher,
    board: &(impl Into<Position> + Copy),
) -> Option<Decision> {
    searcher
        .search(&(*board).into(), &Limits::default())
        .unwrap()
}

pub fn preset(name: &str) -> Box<dyn Searcher> {
    preset_for(name, Game::FOUR_CHANCE)
}

pub fn preset_for(name: &str, four_chance: f64) -> Box<dyn Searcher> {
    let mut registry = registry();
    let unused = |_: NoOptions, context: &Context| Err(context.refuse("it is in another crate"));
    registry.estimators.add("Digits", "", unused);
    let mut config = Config::default();
    let rules = format!("(four_chance: {four_chance:?})");
    config.apply_text(&registry, "test", &rules).unwrap();
    config.apply_preset(&registry, name).unwrap();
    Pipeline::new(&registry, config).searcher().unwrap()
}
