//! The host's side: finding and loading a library.

mod diagnosis;
mod library;

use std::{
    env::consts::{DLL_PREFIX, DLL_SUFFIX},
    path::{Path, PathBuf},
    sync::{Arc, OnceLock},
};

use pilot2048_core::{Board, Error, Heuristic, Registry, Result, Semantics, conformance};
use serde::{Deserialize, Serialize};

use self::library::{Instance, evaluate_alone};

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Options {
    path: PathBuf,
    #[serde(default)]
    options: String,
}

/// Adds the heuristic `Plugin` to `registry`.
pub fn register(registry: &mut Registry) {
    let entry = registry.heuristics.add(
        "Plugin",
        "Loads a heuristic from a dynamic library, whose code runs with all your rights. `path` is \
         the file, or its name without prefix and extension. `options` is text for the library.",
        |Options { path, options }, context| {
            let plugin = Plugin::load(&context.resolve(&path), &options);
            Ok(Arc::new(
                plugin.map_err(|error| context.refuse(error.to_string()))?,
            ))
        },
    );
    entry.runs_foreign_code = true;
}

/// A heuristic from a dynamic library.
pub struct Plugin {
    file: PathBuf,
    instance: Instance,
    /// Once it has failed, no more values are asked of it: its state may be broken.
    failure: OnceLock<Error>,
}

impl Plugin {
    /// Loads the library at `path` for good, which runs its code, and makes an instance.
    /// A path without an extension finds the platform's own file name.
    ///
    /// # Errors
    /// The file and what is wrong with it or with `options`.
    pub fn load(path: &Path, options: &str) -> Result<Self> {
        let file = locate(path)?;
        match Instance::create(&file, options) {
            Ok(instance) => Ok(Self {
                file,
                instance,
                failure: OnceLock::new(),
            }),
            Err(cause) => Err(fault(&file, cause)),
        }
    }

    /// The name that the library gives itself.
    pub fn name(&self) -> &str {
        &self.instance.name
    }
}

impl Heuristic for Plugin {
    fn semantics(&self) -> Semantics {
        self.instance.semantics
    }

    /// NaN if the library fails; `evaluate_batch` tells why.
    fn evaluate(&self, board: &Board) -> f32 {
        evaluate_alone(self, board)
    }

    fn evaluate_batch(&self, boards: &[Board], values: &mut [f32]) -> Result<()> {
        if let Some(error) = self.failure.get() {
            return Err(error.clone());
        }
        (self.instance.evaluate_batch(boards, values))
            .and_then(|()| conformance::check_values(&self.instance, boards, values))
            .map_err(|cause| {
                self.failure
                    .get_or_init(|| fault(&self.file, cause))
                    .clone()
            })
    }
}

fn fault(file: &Path, cause: impl ToString) -> Error {
    Error::failed(cause.to_string()).at(format_args!("plugin {}", file.display()))
}

fn locate(path: &Path) -> Result<PathBuf> {
    let mut candidates = Vec::new();
    if let (None, Some(stem)) = (path.extension(), path.file_name().and_then(|n| n.to_str())) {
        // Cargo turns the hyphens of a package's name into underscores.
        for (prefix, stem) in [
            (DLL_PREFIX, stem),
            (DLL_PREFIX, &stem.replace('-', "_")),
            ("", stem),
        ] {
            candidates.push(path.with_file_name(format!("{prefix}{stem}{DLL_SUFFIX}")));
        }
        candidates.dedup();
    }
    candidates.push(path.to_owned());
    candidates
        .iter()
        .find(|file| file.is_file())
        .cloned()
        .ok_or_else(|| {
            let others = candidates.iter().filter(|&file| file != path);
            let others: String = others
                .map(|file| format!(", nor {}", file.display()))
                .collect();
            fault(path, format!("no such file{others}"))
        })
}
