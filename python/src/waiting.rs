//! Runs long work without the interpreter lock, and still heeds Ctrl-C.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
        mpsc::{self, RecvTimeoutError},
    },
    thread,
    time::Duration,
};

use pyo3::prelude::*;

use crate::failure::OrRaise;

/// Short enough that Ctrl-C feels immediate.
const TICK: Duration = Duration::from_millis(50);

/// `work` runs on a thread of its own, since Python sees signals only on the caller's. It must end
/// once its flag is set. `tick` runs now and then, and ends the work by raising.
pub fn interruptible<T: Send>(
    py: Python<'_>,
    work: impl FnOnce(Arc<AtomicBool>) -> anyhow::Result<T> + Send,
    mut tick: impl FnMut(Python<'_>) -> PyResult<()> + Send,
) -> PyResult<T> {
    let stop = Arc::new(AtomicBool::new(false));
    py.detach(|| {
        thread::scope(|scope| {
            let (running, ended) = mpsc::channel::<()>();
            let flag = Arc::clone(&stop);
            let worker = thread::Builder::new().spawn_scoped(scope, move || {
                let _running = running;
                work(flag)
            })?;
            while ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                Python::attach(|py| py.check_signals().and_then(|()| tick(py)))
                    .inspect_err(|_| stop.store(true, Ordering::Relaxed))?;
            }
            let result = worker
                .join()
                .unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            result.or_raise()
        })
    })
}
