//! Expectimax, a layer of positions at a time, so that moves and leaves go in large batches.

mod exact;
mod layer;
mod step;

pub use exact::Exact;
pub use step::Model;
