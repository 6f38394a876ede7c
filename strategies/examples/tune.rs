//! Tunes the numbers given in a heuristic's options with CMA-ES, over seeded games.
//!
//! ```text
//! cargo run --release --example tune -- SEARCHER HEURISTIC GAMES MOVES GENERATIONS STEP [BOARD]...
//! ```
//!
//! Each candidate plays GAMES games, new ones each generation, and is judged by the share that last
//! for MOVES moves. They start from the BOARDs in turn if any are given: late positions tell more
//! for their time. STEP is how far the first candidates stray, such as 0.3 for about 30%. After
//! each generation it prints their mean share, and the best estimate.

use std::{cell::Cell, env, error::Error};

use cmaes::{CMAESOptions, DVector, Mode};
use pilot2048_core::{Board, Config, Game, Limits, Pipeline, Registry, Slot};
use rayon::prelude::*;

/// Reported results use seeds below this one.
const FIRST_SEED: u64 = 1_000_000;
const POPULATION: usize = 24;

struct Tuner {
    registry: Registry,
    config: Config,
    /// In RON, with the options to tune.
    heuristic: String,
    games: u64,
    moves: u64,
    starts: Vec<Board>,
}

impl Tuner {
    /// The heuristic's RON with each number multiplied by `e` to the power of its change.
    fn changed(&self, mut changes: impl FnMut() -> f64) -> String {
        let mut reach = 1.0;
        let mut change = |piece: &str| {
            let word = piece.trim_end_matches([',', ']', ')', ' ']);
            if word.ends_with(':') {
                // A growth is applied many times over, so it moves in smaller steps.
                reach = if word.ends_with("growth:") { 0.2 } else { 1.0 };
            }
            word.parse::<f64>().map_or(piece.to_owned(), |number| {
                let changed = number * (reach * changes()).exp();
                format!("{changed:.3}{}", &piece[word.len()..])
            })
        };
        let pieces = self.heuristic.split_inclusive([' ', '[', '(']);
        pieces.map(&mut change).collect()
    }

    fn candidate(&self, changes: &DVector<f64>) -> String {
        let mut changes = changes.iter().copied();
        self.changed(|| changes.next().unwrap_or(0.0))
    }

    /// The share of the games that last.
    fn fitness(&self, heuristic: &str, seed: u64) -> pilot2048_core::Result<f64> {
        let mut config = self.config.clone();
        config.set(&self.registry, Slot::Heuristic, heuristic)?;
        let four_chance = config.four_chance();
        let pipeline = Pipeline::new(&self.registry, config);
        let play = |number: u64| {
            let mut searcher = pipeline.searcher()?;
            let mut game = match self.starts.iter().cycle().nth(number as usize) {
                Some(&start) => Game::from_board(start, seed, number, four_chance),
                None => Game::new(seed, number, four_chance),
            };
            while game.moves() < self.moves
                && let Some(decision) = searcher.search(game.board(), &Limits::default())?
            {
                game.play(decision.best);
            }
            Ok(f64::from(game.moves() == self.moves) / self.games as f64)
        };
        (0..self.games).into_par_iter().map(play).sum()
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let [
        searcher,
        heuristic,
        games,
        moves,
        generations,
        step,
        starts @ ..,
    ] = &arguments[..]
    else {
        return Err(
            "usage: tune SEARCHER HEURISTIC GAMES MOVES GENERATIONS STEP [BOARD]...".into(),
        );
    };
    let mut tuner = Tuner {
        registry: Registry::default(),
        config: Config::default(),
        heuristic: heuristic.clone(),
        games: games.parse()?,
        moves: moves.parse()?,
        starts: starts
            .iter()
            .map(|start| start.parse())
            .collect::<Result<_, _>>()?,
    };
    pilot2048_strategies::register(&mut tuner.registry);
    (tuner.config).set(&tuner.registry, Slot::Searcher, searcher)?;
    (tuner.config).set(&tuner.registry, Slot::Heuristic, heuristic)?;
    Pipeline::new(&tuner.registry, tuner.config.clone()).searcher()?;

    let mut numbers = 0;
    tuner.changed(|| {
        numbers += 1;
        0.0
    });
    let (mut tried, shares) = (0, Cell::new(0.0));
    let objective = |changes: &DVector<f64>| {
        let seed = FIRST_SEED + (tried / POPULATION) as u64;
        tried += 1;
        // A candidate with a weight out of range is refused, and counts as the worst.
        let share = (tuner.fitness(&tuner.candidate(changes), seed)).unwrap_or(0.0);
        shares.set(shares.get() + share);
        share
    };
    let options = CMAESOptions::new(vec![0.0; numbers], step.parse()?);
    let options = options.mode(Mode::Maximize).population_size(POPULATION);
    let mut optimiser =
        (options.seed(FIRST_SEED).build(objective)).map_err(|error| format!("{error:?}"))?;
    for generation in 1..=generations.parse::<u32>()? {
        let has_ended = optimiser.next().is_some();
        let share = shares.take() / POPULATION as f64;
        println!(
            "{generation} {share:.3} {}",
            tuner.candidate(optimiser.mean())
        );
        if has_ended {
            break;
        }
    }
    Ok(())
}
