//! The subcommands of `plugin`.

use std::path::PathBuf;

use clap::Subcommand;

#[derive(Subcommand)]
pub enum PluginCommand {
    /// Run the conformance checks on a library, which runs its code
    Check {
        /// The library, or its name without prefix and extension
        path: PathBuf,
        /// The text for the library's `create`
        #[arg(long, default_value = "", allow_hyphen_values = true)]
        options: String,
    },
}
