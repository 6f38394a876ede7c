//! The subcommands of `plugin`.

use std::path::PathBuf;

use clap::{
    Subcommand,
    builder::{PossibleValuesParser, TypedValueParser},
};
use pilot2048_plugins::template::Language;

#[derive(Subcommand)]
pub enum PluginCommand {
    /// Write a working plugin into a new folder, as a start for your own heuristic
    New {
        /// The name of the plugin and of its folder
        name: String,
        /// The language to write it in
        #[arg(long, ignore_case = true, value_parser = language())]
        lang: Language,
    },
    /// Check that a library gives valid values. This runs its code
    Check {
        /// The library's file, or its name without prefix and extension
        path: PathBuf,
        /// The text to give the plugin as its options
        #[arg(long, default_value = "", allow_hyphen_values = true)]
        options: String,
    },
}

fn language() -> impl TypedValueParser<Value = Language> {
    PossibleValuesParser::new(["c", "rust"]).map(|name| match name.eq_ignore_ascii_case("c") {
        true => Language::C,
        false => Language::Rust,
    })
}
