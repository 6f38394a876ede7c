//! Keeps the engine's warnings until Python can issue them, on the caller's thread.

use std::sync::{Mutex, MutexGuard, PoisonError};

use log::{LevelFilter, Log, Metadata, Record};
use pyo3::prelude::*;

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
