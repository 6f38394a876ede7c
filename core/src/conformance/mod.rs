//! Checks that an implementation keeps the contract of its trait. Call one from your own tests.
//!
//! Each runs its checks in order and stops at the first that fails. They may start threads, read
//! the clock and wait.

mod estimator;
mod heuristic;
mod input;
mod searcher;
mod source;
#[cfg(test)]
mod tests;

use std::{error, fmt};

pub use self::{
    estimator::check_estimator,
    heuristic::{check_heuristic, check_values, evaluations_per_second},
    input::{check_input, check_input_on_screen},
    searcher::check_searcher,
    source::check_source,
};
use crate::{Error, Result};

/// The names of the checks that passed, or the first failure.
pub type Report = Result<Vec<&'static str>, Failure>;

/// A check that an implementation did not pass.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Failure {
    /// The names of the checks before it.
    pub passed: Vec<&'static str>,
    /// Its name.
    pub check: &'static str,
    /// What went wrong.
    pub error: Error,
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the check \"{}\" failed: {}", self.check, self.error)
    }
}

impl error::Error for Failure {}

type Check<T> = (&'static str, fn(&mut T) -> Result<()>);

fn run<T>(mut subject: T, checks: &[Check<T>]) -> Report {
    let mut passed = Vec::new();
    for &(check, test) in checks {
        if let Err(error) = test(&mut subject) {
            return Err(Failure {
                passed,
                check,
                error,
            });
        }
        passed.push(check);
    }
    Ok(passed)
}

/// Fails the check with a formatted message unless the condition holds.
macro_rules! require {
    ($condition:expr, $($message:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return Err($crate::Error::failed(format!($($message)+)));
        }
    };
}
use require;
