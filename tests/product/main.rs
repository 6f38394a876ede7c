//! Tests of the built binary, as people use it.

mod bench;
mod browser;
mod config;
mod digits;
mod hint;
mod play;
mod plugins;
mod recovery;
mod replay;
mod support;
