//! Work that is shared among as many threads as the caller asks for.

use std::{num::NonZeroUsize, thread};

use pilot2048_core::{Error, Result};
use rayon::{ThreadPoolBuilder, prelude::*};

/// How many threads this machine runs at once.
pub fn all_cores() -> NonZeroUsize {
    thread::available_parallelism().unwrap_or(NonZeroUsize::MIN)
}

/// Starts `items` in their order, until one fails. Each thread has a `State` of its own, and a
/// single thread is the caller's.
pub fn try_for_each<T: Send, State: Default>(
    mut items: impl Iterator<Item = T> + Send,
    threads: usize,
    work: impl Fn(&mut State, T) -> Result<()> + Send + Sync,
) -> Result<()> {
    if threads <= 1 {
        let mut state = State::default();
        return items.try_for_each(|item| work(&mut state, item));
    }
    let pool = (ThreadPoolBuilder::new().num_threads(threads).build())
        .map_err(|error| Error::failed(format!("cannot start a thread: {error}")))?;
    pool.install(|| items.par_bridge().try_for_each_init(State::default, work))
}
