//! Tests of the built binary, as people use it.

mod advice;
mod bench;
mod browser;
mod commands;
mod config;
mod conformance;
mod dialogs;
mod digits;
mod hint;
mod inputs;
mod levels;
mod odds;
mod other_games;
mod own_browser;
mod pages;
mod play;
#[path = "../support/players.rs"]
#[allow(dead_code, reason = "the benches use the rest")]
mod players;
mod plugins;
mod recording;
mod records;
mod recovery;
mod replay;
mod review;
mod sizes;
mod stages;
mod support;
mod tables;
mod watch;
#[cfg(target_os = "linux")]
mod wayland;
mod wine;
