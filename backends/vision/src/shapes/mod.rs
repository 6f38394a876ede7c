//! Finds the board of any game by the shapes of its cells.

mod extent;
mod lattice;
mod lone_tile;
mod patches;
pub(crate) mod perspective;
pub(crate) mod search;
pub(crate) mod smoothed;
