//! Draws 2048 games and their dialogs in random themes, for training the readers and grading them.

pub mod dialog;
pub mod fonts;
pub mod grade;
mod lettering;
pub mod paint;
pub mod pen;
pub mod random;
pub mod saved;
pub mod scene;
pub mod terminal;
pub mod theme;
pub mod words;
