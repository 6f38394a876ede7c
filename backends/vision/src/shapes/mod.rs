//! Finds the board of any game by the shapes of its cells.

mod boundary;
mod extent;
mod framed;
mod judge;
mod lattice;
mod patches;
pub(crate) mod perspective;
mod proposal;
pub(crate) mod search;
pub(crate) mod smoothed;
