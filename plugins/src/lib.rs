//! Heuristics for pilot2048 as dynamic libraries.
//!
//! Build a crate of type `cdylib` that ends in [`export_heuristic!`]:
//!
//! ```
//! #![forbid(unsafe_code)]
//! use pilot2048_plugins::{Board, Heuristic, Semantics, Stage, export_heuristic};
//!
//! struct Room;
//!
//! impl Heuristic for Room {
//!     fn semantics(&self) -> Semantics {
//!         Semantics::new(Stage::BeforeMove, -100.0)
//!     }
//!
//!     fn evaluate(&self, board: &Board) -> f32 {
//!         board.empty_cells().count() as f32
//!     }
//! }
//!
//! export_heuristic!("room", |_options| Ok(Room));
//! # fn main() {}
//! ```
//!
//! For other languages the ABI is in `include/pilot2048.h`. The feature `host` adds the loader
//! and the templates.

mod abi;
#[doc(hidden)]
pub mod export;
#[cfg(all(test, unix))]
mod header_test;
#[cfg(feature = "host")]
mod host;
#[cfg(feature = "host")]
pub mod template;

#[cfg(feature = "host")]
pub use host::{Plugin, register};
pub use pilot2048_core::{Board, Direction, Heuristic, Semantics, Stage};
