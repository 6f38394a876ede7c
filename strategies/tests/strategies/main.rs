//! The searchers and heuristics, as a config makes them.

#[path = "../common/mod.rs"]
mod common;
mod expectimax;
mod learned;
mod minimax;
mod searchers;
mod selective;
mod signatures;
mod sizes;
