//! A harness for tests whose data may be missing. They then show as ignored, not as passed.

use std::{
    path::{Path, PathBuf},
    process::ExitCode,
};

use libtest_mimic::{Arguments, Trial};

/// A test of the data in `folder`, named after the function `body`. `needs` says how to supply that.
pub fn test<F: Fn(&Path) + Send + 'static>(folder: Option<PathBuf>, needs: &str, body: F) -> Trial {
    let name = std::any::type_name::<F>().rsplit("::").next().unwrap();
    let (is_missing, refusal) = (folder.is_none(), format!("this test needs {needs}"));
    let run = move || {
        body(&folder.ok_or(refusal)?);
        Ok(())
    };
    Trial::test(name, run).with_ignored_flag(is_missing)
}

pub fn run(tests: impl Into<Vec<Trial>>) -> ExitCode {
    libtest_mimic::run(&Arguments::from_args(), tests.into()).exit_code()
}
