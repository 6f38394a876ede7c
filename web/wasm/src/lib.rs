//! What the web page asks of the libraries. `web/src/wasm/protocol.ts` has the same types.

mod advice;
pub mod bridge;
pub mod engine;
mod line;
mod reading;
mod review;
pub mod rules;
mod watch;
