//! The browser's process, which talks through two pipes and ends when they close.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod native;

use std::{
    io::{self, BufRead, BufReader, PipeReader, PipeWriter},
    path::PathBuf,
    process::Child,
    sync::mpsc::{self, Receiver},
    thread,
    time::Duration,
};

use pilot2048_core::{Error, Result};
use wait_timeout::ChildExt;

use super::{Options, launch, profile::Profile};

/// It saves the page's storage as it ends.
const EXIT_LIMIT: Duration = Duration::from_secs(10);

pub(super) struct Process {
    program: PathBuf,
    child: Child,
    /// The last line of its standard error, once that has closed.
    last_complaint: Receiver<String>,
    _profile: Profile,
}

impl Process {
    /// Also gives the pipe for commands and the one for answers.
    pub fn start(options: &Options) -> Result<(Self, PipeWriter, PipeReader)> {
        let program = launch::find_browser()?;
        let profile = Profile::claim(&program)?;
        let arguments = launch::arguments(options, &profile);
        let spawn = || {
            let (their_commands, commands) = io::pipe()?;
            let (answers, their_answers) = io::pipe()?;
            let child = native::spawn(&program, &arguments, their_commands, their_answers)?;
            io::Result::Ok((child, commands, answers))
        };
        let (mut child, commands, answers) = spawn().map_err(|error| {
            let program = program.display();
            Error::failed(format!("the browser {program} does not start: {error}"))
        })?;
        let (sender, last_complaint) = mpsc::channel();
        let complaints = child.stderr.take().map(BufReader::new);
        thread::spawn(move || {
            let lines = complaints?.split(b'\n').map_while(io::Result::ok);
            let lines = lines.map(|line| String::from_utf8_lossy(&line).trim().to_owned());
            // These lines can hold the page's address, so they are shown only if none was loaded.
            sender
                .send(lines.filter(|line| !line.is_empty()).last()?)
                .ok()
        });
        let process = Self {
            program,
            child,
            last_complaint,
            _profile: profile,
        };
        Ok((process, commands, answers))
    }

    /// For a browser that never answered.
    pub fn start_failure(&self, options: &Options) -> Error {
        let complaint = self.last_complaint.recv_timeout(Duration::from_secs(1));
        let remedy = match options.headless {
            true => "name another in PILOT2048_BROWSER",
            false => "without a display use --headless, or name another in PILOT2048_BROWSER",
        };
        Error::failed(format!(
            "the browser {} does not start ({}): {remedy}",
            self.program.display(),
            complaint.as_deref().unwrap_or("it gave no reason"),
        ))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if !matches!(self.child.wait_timeout(EXIT_LIMIT), Ok(Some(_))) {
            self.child.kill().ok();
            self.child.wait().ok();
        }
        // Its helpers write to the profile until they notice, and share its standard error.
        self.last_complaint.recv_timeout(EXIT_LIMIT / 5).ok();
    }
}
