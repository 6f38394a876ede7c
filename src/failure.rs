//! Between the command line's errors and those of the pipeline.

use pilot2048_core::{Error, ErrorKind};

use crate::output::ClosedPipe;

/// `error` as a pipeline's callback must return it, with its kind and its cause kept.
pub fn carried(error: anyhow::Error) -> Error {
    let wrapper = match is_usage(&error) {
        true => Error::config(message(&error)),
        false => Error::failed(message(&error)),
    };
    wrapper.with_source(error.reallocate_into_boxed_dyn_error_without_backtrace())
}

/// The error with its causes. Unlike `{:#}`, it does not repeat those that an [`Error`] has told.
pub fn message(error: &anyhow::Error) -> String {
    let mut parts = Vec::new();
    for cause in error.chain() {
        parts.push(cause.to_string());
        if cause.is::<Error>() {
            break;
        }
    }
    parts.join(": ")
}

pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.chain().any(|cause| cause.is::<ClosedPipe>())
}

/// Whether the config or the command line is at fault.
pub fn is_usage(error: &anyhow::Error) -> bool {
    error.downcast_ref().map(Error::kind) == Some(ErrorKind::Config)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_carried_error_keeps_its_cause_and_kind_and_says_each_once() {
        let closed = carried(anyhow::Error::new(ClosedPipe).context("move 3")).into();
        assert!(is_closed_pipe(&closed) && !is_usage(&closed));
        assert_eq!(message(&closed), "move 3: standard output is closed");

        let usage = carried(Error::config("no such flag").into()).into();
        assert!(is_usage(&usage) && !is_closed_pipe(&usage));
    }
}
