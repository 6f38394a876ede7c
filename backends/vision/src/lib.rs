//! Reads 2048 boards and the buttons of dialogs in pictures, and draws boards.
//!
//! - [`register`] makes the estimators `ColourSample` and `Digits` available to a config.
//! - [`load_picture`], [`read_picture`] and [`decode_picture`] turn a file, a stream or bytes into a
//!   frame, and [`encode_png`] does the reverse.
//! - [`ClassicPainter`] draws a board as the original game does, and [`annotate`] draws a reading
//!   on its picture.
//! - [`paint_buttons`] and [`topic_of`] are for a source that must show a dialog of its own.
//!
//! ```
//! use pilot2048_core::{Config, Pipeline, Registry, Slot};
//! use pilot2048_vision::ClassicPainter;
//!
//! let (mut registry, mut config) = (Registry::default(), Config::default());
//! pilot2048_vision::register(&mut registry);
//! config.set(&registry, Slot::Estimator, "Digits")?;
//! let estimator = Pipeline::new(&registry, config).estimator()?;
//!
//! let board = "2 2 0 0/0 0 0 0/0 0 0 0/0 0 0 4096".parse()?;
//! let frame = ClassicPainter::new(300).paint(&board, None);
//! assert_eq!(estimator.estimate(&frame, None)?.whole_board(), Ok(board));
//! # Ok::<(), pilot2048_core::Error>(())
//! ```

mod buttons;
mod classic;
mod colour;
mod disjoint_sets;
mod dither;
mod draw;
mod edges;
mod estimators;
mod glyphs;
mod grid;
mod network;
mod order;
mod picture;
mod reasons;
mod rgb;
mod shapes;
mod terminal;
mod text;
#[doc(hidden)]
pub mod training;

pub use buttons::topic_of;
pub use draw::{ClassicPainter, annotate, paint_buttons};
pub use estimators::register;
pub use picture::{
    FORMAT_NAMES, MAX_PREAMBLE_BYTES, decode_picture, encode_png, is_picture, load_picture,
    read_picture,
};
