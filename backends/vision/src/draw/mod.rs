//! Drawing: the classic look for the simulator, and readings for people.

mod annotate;
mod canvas;
mod dialog;
mod painter;

pub use annotate::annotate;
pub use dialog::paint_buttons;
pub use painter::ClassicPainter;
