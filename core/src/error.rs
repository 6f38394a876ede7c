use std::{error, fmt, sync::Arc};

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
///
/// The message is complete by itself. The [source](error::Error::source) is for programs that
/// need to tell what lies behind it.
#[derive(Clone, Debug)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    kind: ErrorKind,
    message: String,
    source: Option<Arc<dyn error::Error + Send + Sync>>,
}

impl Error {
    fn new(kind: ErrorKind, message: String) -> Self {
        Self(Box::new(Details {
            kind,
            message,
            source: None,
        }))
    }

    /// The run or one of its inputs failed.
    pub fn failed(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Failed, message.into())
    }

    /// The config or the usage is wrong.
    pub fn config(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Config, message.into())
    }

    pub(crate) fn interrupted() -> Self {
        Self::new(ErrorKind::Interrupted, "interrupted".into())
    }

    /// What a caller can do about this error.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// Puts `place` (a file, a line, a step) in front of the message.
    #[must_use]
    pub fn at(mut self, place: impl fmt::Display) -> Self {
        self.0.message = format!("{place}: {}", self.0.message);
        self
    }

    /// Keeps the error that caused this one. The message stays as it is.
    ///
    /// ```
    /// use std::{error::Error as _, io};
    ///
    /// let cause = io::Error::from(io::ErrorKind::BrokenPipe);
    /// let error = pilot2048_core::Error::failed("cannot show the move").with_source(cause);
    /// assert!(error.at("move 3").source().is_some_and(|cause| cause.is::<io::Error>()));
    /// ```
    #[must_use]
    pub fn with_source(mut self, source: impl Into<Box<dyn error::Error + Send + Sync>>) -> Self {
        self.0.source = Some(Arc::from(source.into()));
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.message)
    }
}

impl error::Error for Error {
    fn source(&self) -> Option<&(dyn error::Error + 'static)> {
        Some(self.0.source.as_deref()?)
    }
}
