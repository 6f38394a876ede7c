use std::fmt;

/// The result of anything in a pipeline that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What a caller can do about an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The config or the usage is wrong.
    Config,
    /// The run or one of its inputs failed.
    Failed,
    /// A search was cut short by its [`Limits`](crate::Limits).
    Interrupted,
}

/// A failure, with a message for the person at the terminal.
#[derive(Clone, Debug)]
pub struct Error(Box<(ErrorKind, String)>);

impl Error {
    /// The run or one of its inputs failed.
    pub fn failed(message: impl Into<String>) -> Self {
        Self(Box::new((ErrorKind::Failed, message.into())))
    }

    /// The config or the usage is wrong.
    pub fn config(message: impl Into<String>) -> Self {
        Self(Box::new((ErrorKind::Config, message.into())))
    }

    pub(crate) fn interrupted() -> Self {
        Self(Box::new((ErrorKind::Interrupted, "interrupted".into())))
    }

    /// What a caller can do about this error.
    pub fn kind(&self) -> ErrorKind {
        self.0.0
    }

    /// Puts `place` (a file, a line, a step) in front of the message.
    #[must_use]
    pub fn at(mut self, place: impl fmt::Display) -> Self {
        self.0.1 = format!("{place}: {}", self.0.1);
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.1)
    }
}

impl std::error::Error for Error {}
