use std::sync::Arc;

/// Hears how slow work that a slot does once, such as solving a board size, is getting on.
pub type OnProgress = Arc<dyn Fn(Progress) + Send + Sync>;

/// How far a piece of work has come. Its last report, and no other, has `done` equal to `total`,
/// even if the work failed.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress<'a> {
    /// What is being done, such as "Solving 3x3".
    pub task: &'a str,
    /// How much of `total` is done.
    pub done: u64,
    /// All the work, in units of its own.
    pub total: u64,
}

impl<'a> Progress<'a> {
    /// A report.
    pub const fn new(task: &'a str, done: u64, total: u64) -> Self {
        Self { task, done, total }
    }
}
