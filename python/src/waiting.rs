//! Runs long work without the interpreter lock. It still heeds Ctrl-C, and ends before Python does.

use std::{
    sync::{
        Arc, OnceLock,
        atomic::{AtomicBool, AtomicUsize, Ordering},
        mpsc::{self, RecvTimeoutError},
    },
    thread::{self, ThreadId},
    time::{Duration, Instant},
};

use pyo3::{
    exceptions::{PyRuntimeError, PySystemExit},
    prelude::*,
};

use crate::{failure::OrRaise, notices::show_progress};

/// Short enough that Ctrl-C feels immediate.
const TICK: Duration = Duration::from_millis(50);
/// A heuristic that takes longer than this for one call is taken to be blocked for good.
const EXIT_WAIT: Duration = Duration::from_secs(10);

/// How many threads are in the engine and may yet take the interpreter lock. Python ends a thread
/// that does so while it shuts down, and ending one that runs Rust code aborts the process.
static BUSY_THREADS: AtomicUsize = AtomicUsize::new(0);
/// Set once Python starts to shut down. From then on only this thread may call the engine.
static EXITING_THREAD: OnceLock<ThreadId> = OnceLock::new();

/// Counts one of the busy threads for as long as it lives.
struct Busy;

impl Busy {
    fn new() -> Self {
        BUSY_THREADS.fetch_add(1, Ordering::SeqCst);
        Self
    }
}

impl Drop for Busy {
    fn drop(&mut self) {
        // A fork may have reset the count.
        let one_fewer = |count: usize| count.checked_sub(1);
        (BUSY_THREADS.try_update(Ordering::SeqCst, Ordering::SeqCst, one_fewer)).ok();
    }
}

/// `work` runs on a thread of its own, since Python sees signals only on the caller's. It must end
/// once its flag is set. `tick` runs now and then, and ends the work by raising.
pub fn interruptible<T: Send + 'static>(
    py: Python<'_>,
    work: impl FnOnce(Arc<AtomicBool>) -> pilot2048_core::Result<T> + Send + 'static,
    mut tick: impl FnMut() -> PyResult<()>,
) -> PyResult<T> {
    check_not_exiting()?;
    let (_caller, worker) = (Busy::new(), Busy::new());
    let stop = Arc::new(AtomicBool::new(false));
    let (flag, (sender, mut receiver)) = (Arc::clone(&stop), mpsc::channel());
    thread::Builder::new().spawn(move || {
        sender.send(work(flag)).ok();
        drop(worker);
    })?;
    let mut shown = None;
    loop {
        let receiver = &mut receiver;
        match py.detach(move || receiver.recv_timeout(TICK)) {
            Ok(result) => {
                if shown.is_some() {
                    show_progress(py, &mut shown)?;
                }
                return result.or_raise();
            }
            Err(RecvTimeoutError::Disconnected) => {
                return Err(PyRuntimeError::new_err("the engine panicked"));
            }
            Err(RecvTimeoutError::Timeout) => {}
        }
        // The work is left to end by itself, since it may be in a long call of a heuristic.
        (py.check_signals().and_then(|()| check_not_exiting()))
            .and_then(|()| show_progress(py, &mut shown))
            .and_then(|()| tick())
            .inspect_err(|_| stop.store(true, Ordering::Relaxed))?;
    }
}

/// A thread ends without a word on `SystemExit`.
fn check_not_exiting() -> PyResult<()> {
    match EXITING_THREAD.get() {
        Some(&exiting) if exiting != thread::current().id() => Err(PySystemExit::new_err(())),
        _ => Ok(()),
    }
}

/// Stops the work of daemon threads, and waits until they have left the engine.
#[pyfunction]
pub fn before_exit(py: Python<'_>) -> PyResult<()> {
    EXITING_THREAD.get_or_init(|| thread::current().id());
    let start = Instant::now();
    while BUSY_THREADS.load(Ordering::SeqCst) > 0 && start.elapsed() < EXIT_WAIT {
        py.detach(|| thread::sleep(TICK / 10));
        py.check_signals()?;
    }
    Ok(())
}

#[pyfunction]
pub fn is_busy() -> bool {
    BUSY_THREADS.load(Ordering::SeqCst) > 0
}

/// The child has none of its parent's other threads.
#[pyfunction]
pub fn after_fork() {
    BUSY_THREADS.store(0, Ordering::SeqCst);
}
