//! The host's side: finding, loading and checking a library.

mod conformance;
mod diagnosis;
mod library;

use std::{
    env::consts::{DLL_PREFIX, DLL_SUFFIX},
    path::{Path, PathBuf},
    sync::{Arc, OnceLock},
};

pub use conformance::{Check, check};
use pilot2048_core::{Board, Error, Heuristic, Registry, Result, Semantics};
use serde::{Deserialize, Serialize};

use self::library::Instance;
use crate::abi::{PANICKED, SUCCESS};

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
        "A heuristic from a dynamic library, which is trusted native code. path: the file, or its \
         name without prefix and extension; options: text for the library.",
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

    fn try_batch(&self, boards: &[Board], values: &mut [f32]) -> Result<(), String> {
        // A value that the library leaves unwritten must not pass for a real one.
        values.fill(f32::NAN);
        match self.instance.evaluate(boards, values) {
            SUCCESS => check_values(self.instance.semantics.lost, boards, values),
            status => Err(blame(boards, values, status)),
        }
    }
}

impl Heuristic for Plugin {
    fn semantics(&self) -> Semantics {
        self.instance.semantics
    }

    /// NaN if the library fails; `evaluate_batch` tells why.
    fn evaluate(&self, board: &Board) -> f32 {
        let mut value = [0.0];
        self.evaluate_batch(&[*board], &mut value)
            .map_or(f32::NAN, |()| value[0])
    }

    fn evaluate_batch(&self, boards: &[Board], values: &mut [f32]) -> Result<()> {
        if let Some(error) = self.failure.get() {
            return Err(error.clone());
        }
        self.try_batch(boards, values).map_err(|cause| {
            self.failure
                .get_or_init(|| fault(&self.file, cause))
                .clone()
        })
    }
}

/// What is wrong with the `values` that foreign code gave for `boards`.
#[doc(hidden)]
pub fn check_values(lost: f32, boards: &[Board], values: &[f32]) -> Result<(), String> {
    // Without an early exit this runs on vectors.
    let is_sound = |value: &f32| (lost <= *value) & (*value <= f32::MAX);
    if values.iter().fold(true, |all, value| all & is_sound(value)) {
        return Ok(());
    }
    // A dead board may be valued below `lost`: the search does not use that value.
    let is_wrong = |(board, value): &(&Board, &f32)| {
        !value.is_finite() || (**value < lost && !board.is_lost())
    };
    match boards.iter().zip(values.iter()).find(is_wrong) {
        None => Ok(()),
        Some((board, value)) if value.is_finite() => Err(format!(
            "it gave {value}, below its `lost` value of {lost}, for the board {board}"
        )),
        Some((board, value)) => Err(format!(
            "it gave {value}, which is not finite, for the board {board}"
        )),
    }
}

/// The ABI does not tell which board of a batch failed, but most libraries fill `values` in order.
fn blame(boards: &[Board], values: &[f32], status: i32) -> String {
    let what = match status {
        PANICKED => "it panicked".to_owned(),
        _ => format!("`evaluate` failed with status {status}"),
    };
    let unwritten = (values.iter().take(boards.len())).position(|value| value.is_nan());
    match (unwritten, boards) {
        (_, [board]) => format!("{what} on the board {board}"),
        (Some(unwritten @ 1..), _) => format!("{what} on the board {}", boards[unwritten]),
        _ => format!("{what} on a batch that starts with the board {}", boards[0]),
    }
}

fn fault(file: &Path, cause: String) -> Error {
    Error::failed(cause).at(format_args!("plugin {}", file.display()))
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
