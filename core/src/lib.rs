//! The rules of 2048, the five traits of a pilot2048 pipeline, and the loop that joins them.
//!
//! Data flows one way: a [`ScreenSource`] gives a [`Frame`], a [`StateEstimator`] turns it into a
//! [`Reading`], a [`Searcher`] with a [`Heuristic`] turns the [`Position`] into a [`Decision`], and an
//! [`InputSink`] carries out the [`Action`]. A [`Config`] picks each by name from a [`Registry`].
//! The module [`conformance`] tests an implementation of any of the five.
//!
//! ```
//! use pilot2048_core::{Board, Direction};
//!
//! let board: Board = "2 2 0 0/0 0 0 0/0 0 0 0/0 0 0 4".parse()?;
//! let slide = board.slide(Direction::Left).expect("tiles can move left");
//! assert_eq!(slide.board.to_string(), "4 0 0 0/0 0 0 0/0 0 0 0/4 0 0 0");
//! assert_eq!(slide.score, 4);
//! # Ok::<(), pilot2048_core::Error>(())
//! ```

mod board;
mod button;
mod config;
pub mod conformance;
mod error;
mod frame;
mod game;
mod geometry;
mod lanes;
mod notation;
mod play;
mod position;
mod reading;
mod screen;
mod search;
mod size;
mod text;
mod trace;

pub use board::{Board, Direction, Slide};
pub use button::{Button, ButtonRole, Topic};
pub use config::{
    Bounded, Catalogue, Config, Context, Entry, NoOptions, Pipeline, Registry, Slot, Spec,
};
pub use config::{OnProgress, Progress};
pub use error::{Error, ErrorKind, Result};
pub use frame::Frame;
pub use game::Game;
pub use geometry::{Point, Rect};
pub use notation::{Notation, TypedBoard};
pub use play::{
    BoardUpdate, Clock, Event, Move, Notice, Outcome, Pilot, PlayOptions, Summary, Watcher, follow,
    read_with_fallback,
};
pub use position::Position;
pub use reading::{BoardView, Candidates, Cell, Overlay, Reading};
pub use screen::{
    Action, Focus, GameWindow, Hosting, InputSink, ScreenSource, SourceKind, StateEstimator,
};
pub use search::{
    Decision, Heuristic, Limits, PositionHeuristic, Searcher, Semantics, Stage, ValueKind,
};
pub use size::Size;
pub use text::decode_text;
pub use trace::{Step, trace_moves};
