//! The built-in heuristics.

mod block;
mod entropy;
pub mod learned;
pub mod n_tuple;
mod snake;

use pilot2048_core::Registry;

pub fn register(registry: &mut Registry) {
    entropy::register(registry);
    block::register(registry);
    learned::register(registry);
}
