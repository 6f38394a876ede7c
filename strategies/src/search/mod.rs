//! The built-in searchers, and the parts that they share.

mod any_size;
mod board_set;
pub mod expectimax;
pub mod kernel;
mod losses;
mod minimax;
mod model;
pub mod moves;
mod random;
mod step;

use pilot2048_core::Registry;

pub use self::{
    board_set::BoardSet,
    model::{BATCH, Model},
    step::Step,
};

pub fn register(registry: &mut Registry) {
    minimax::register(registry);
    expectimax::register(registry);
    random::register(registry);
}
