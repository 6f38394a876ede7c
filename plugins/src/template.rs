//! Writes the source of a new plugin, which builds with nothing but a compiler.

use std::{fs, io, path::Path};

use pilot2048_core::{Error, Result};

/// Short enough for any file system, with a library's prefix and extension.
const MAX_NAME_LENGTH: usize = 64;

/// What a new plugin is written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    /// It builds with `make`.
    C,
    /// It builds with `cargo build --release`.
    Rust,
}

/// Writes a working plugin into the new folder `name`, in the working directory.
///
/// # Errors
/// If `name` cannot name a library, or something has that name already.
pub fn create(name: &str, language: Language) -> Result<()> {
    check_name(name)?;
    let folder = Path::new(name);
    fs::create_dir(folder).map_err(|error| match error.kind() {
        io::ErrorKind::AlreadyExists => Error::failed(format!(
            "`{name}` exists already, and is left as it is; choose another name"
        )),
        _ => Error::failed(format!("cannot make the folder `{name}`: {error}")),
    })?;
    for (file, text) in files(name, language) {
        let path = folder.join(file);
        let written = fs::create_dir_all(path.parent().unwrap_or(folder))
            .and_then(|()| fs::write(&path, text));
        if let Err(error) = written {
            // The folder is ours, and half a plugin would block the next try.
            fs::remove_dir_all(folder).ok();
            return Err(Error::failed(format!(
                "cannot write {}: {error}",
                path.display()
            )));
        }
    }
    Ok(())
}

/// The name goes into source code, a Makefile and a package's manifest as it is.
fn check_name(name: &str) -> Result<()> {
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || c == '-' || c == '_';
    if !name.starts_with(|c: char| c.is_ascii_alphabetic())
        || !name.chars().all(is_allowed)
        || name.len() > MAX_NAME_LENGTH
    {
        return Err(Error::config(format!(
            "{name:?} cannot name a plugin: start with a letter, and use at most \
             {MAX_NAME_LENGTH} of the letters a to z, digits, `-` and `_`"
        )));
    }
    if name.replace('_', "-") == env!("CARGO_PKG_NAME") {
        return Err(Error::config(format!(
            "`{name}` is the crate that plugins depend on; choose another name"
        )));
    }
    Ok(())
}

/// Each file's path and text. The heuristics are this crate's examples, under the new name.
fn files(name: &str, language: Language) -> Vec<(String, String)> {
    let templates: &[(&str, &str)] = match language {
        Language::C => &[
            ("Makefile", include_str!("../templates/Makefile")),
            ("@NAME@.c", include_str!("../examples/lines.c")),
            ("pilot2048.h", include_str!("../include/pilot2048.h")),
        ],
        Language::Rust => &[
            (".gitignore", "/target\n"),
            ("Cargo.toml", include_str!("../templates/plugin.toml")),
            ("src/lib.rs", include_str!("../examples/snake.rs")),
            ("sdk/Cargo.toml", include_str!("../templates/sdk.toml")),
            ("sdk/src/lib.rs", include_str!("../templates/sdk.rs")),
            ("sdk/src/abi.rs", include_str!("abi.rs")),
            ("sdk/src/export.rs", include_str!("export.rs")),
        ],
    };
    let fill = |text: &str| {
        text.replace("\"lines\"", "\"@NAME@\"")
            .replace("\"snake\"", "\"@NAME@\"")
            .replace("@NAME@", name)
    };
    (templates.iter())
        .map(|(file, text)| (fill(file), fill(text)))
        .collect()
}
