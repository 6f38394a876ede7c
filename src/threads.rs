//! Scoped threads whose failures come back as errors, and whose panics go on in the caller.

use std::{
    panic,
    thread::{self, Scope},
};

use anyhow::{Context, Result};

/// Starts `work`, and gives the function that waits for its result.
pub fn spawn<'scope>(
    scope: &'scope Scope<'scope, '_>,
    work: impl FnOnce() -> Result<()> + Send + 'scope,
) -> Result<impl FnOnce() -> Result<()>> {
    let worker = thread::Builder::new().spawn_scoped(scope, work);
    let worker = worker.context("cannot start a thread")?;
    Ok(|| (worker.join()).unwrap_or_else(|panic| panic::resume_unwind(panic)))
}

/// Runs `work` on each of `count` threads, and waits for them all.
pub fn run_on_each(count: usize, work: impl Fn() -> Result<()> + Sync) -> Result<()> {
    thread::scope(|scope| {
        let workers: Vec<_> = (0..count).map(|_| spawn(scope, &work)).collect();
        workers.into_iter().try_for_each(|join| join?())
    })
}
