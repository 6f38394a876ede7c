//! Draws 2048 games in random themes, for training `Digits` and for grading it.

pub mod dice;
pub mod fonts;
pub mod grade;
mod lettering;
mod paint;
pub mod scene;
pub mod theme;
