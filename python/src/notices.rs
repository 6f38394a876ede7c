//! Keeps the engine's warnings and progress until Python can show them, on the caller's thread.

use std::sync::{Mutex, MutexGuard, PoisonError};

use log::{LevelFilter, Log, Metadata, Record};
use pilot2048_core::Progress;
use pyo3::prelude::*;

/// How slow work that is done once, such as solving a size, is getting on.
static PROGRESS: Mutex<Option<String>> = Mutex::new(None);

pub fn set_progress(
    Progress {
        task, done, total, ..
    }: Progress,
) {
    let text = (done < total).then(|| format!("{task}, once: {}%", 100 * done / total));
    *PROGRESS.lock().unwrap_or_else(PoisonError::into_inner) = text;
}

/// Keeps a line on standard error up to date with the slow work. `shown` is what it says now.
pub fn show_progress(py: Python<'_>, shown: &mut Option<String>) -> PyResult<()> {
    let text = (PROGRESS.lock().unwrap_or_else(PoisonError::into_inner)).clone();
    if text == *shown {
        return Ok(());
    }
    let stream = py.import("sys")?.getattr("stderr")?;
    if !stream.is_none() {
        let line = text.as_ref().map_or("\n".into(), |it| format!("\r{it}"));
        stream.call_method1("write", (line,))?;
        stream.call_method0("flush")?;
    }
    *shown = text;
    Ok(())
}

fn waiting() -> MutexGuard<'static, Vec<String>> {
    static WAITING: Mutex<Vec<String>> = Mutex::new(Vec::new());
    WAITING.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn add(notice: String) {
    waiting().push(notice);
}

#[pyfunction]
pub fn take_notices() -> Vec<String> {
    std::mem::take(&mut waiting())
}

struct Listener;

impl Log for Listener {
    fn enabled(&self, _: &Metadata) -> bool {
        true
    }

    fn log(&self, record: &Record) {
        add(record.args().to_string());
    }

    fn flush(&self) {}
}

pub fn listen() {
    log::set_logger(&Listener).ok();
    log::set_max_level(LevelFilter::Warn);
}
