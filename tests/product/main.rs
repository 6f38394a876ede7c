//! Tests of the built binary, as people use it.

mod browser;
mod config;
mod hint;
mod play;
mod replay;
mod support;
