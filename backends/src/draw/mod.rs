//! Drawing: the classic look for the simulator, and readings for people.

mod annotate;
mod canvas;
#[cfg_attr(not(test), allow(dead_code))]
mod painter;

pub use annotate::annotate;
#[cfg_attr(not(test), allow(unused_imports))]
pub(crate) use painter::ClassicPainter;
