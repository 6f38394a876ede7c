//! Drawing: the classic look for the simulator, and readings for people.

mod annotate;
mod canvas;
mod painter;

pub use annotate::annotate;
pub(crate) use canvas::Canvas;
pub(crate) use painter::ClassicPainter;
