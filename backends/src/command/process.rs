//! Runs one of the config's programs: no shell, a time-out, and a limit on its output.

use std::{
    env,
    io::Read,
    path::{self, Path, PathBuf},
    process::{Child, Command, Stdio},
    sync::mpsc::{self, Receiver},
    thread,
    time::{Duration, Instant},
};

use pilot2048_core::{Context, Error, Frame, Result};
use wait_timeout::ChildExt;

/// Room for the largest frame, uncompressed.
const MAX_OUTPUT_BYTES: u64 = 4 * Frame::MAX_PIXELS;
const MAX_STDERR_BYTES: u64 = 2000;
/// Something that a failed program started may hold its standard error open.
const STDERR_WAIT: Duration = Duration::from_millis(200);

pub(super) struct Runner {
    /// The config's folder.
    folder: PathBuf,
    timeout: Duration,
}

impl Runner {
    pub fn new(context: &Context, timeout_ms: u32) -> Self {
        let folder = context.resolve(Path::new("."));
        Self {
            folder: path::absolute(&folder).unwrap_or(folder),
            timeout: Duration::from_millis(timeout_ms.into()),
        }
    }

    pub fn find(&self, program: &str) -> Result<PathBuf> {
        which::which_in(program, env::var_os("PATH"), &self.folder).map_err(|_| {
            Error::failed(format!(
                "there is no program `{program}`: install it, or give its path"
            ))
        })
    }

    /// The program's standard output. An error names only the program, because recordings keep
    /// errors, and arguments may hold a password.
    pub fn run(&self, program: &str, arguments: &[String]) -> Result<Vec<u8>> {
        let mut command = Command::new(self.find(program)?);
        // A group of its own, so that what it starts can be ended with it.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let started = command
            .args(arguments)
            .current_dir(&self.folder)
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn();
        let result = match started {
            Ok(mut child) => self.wait(&mut child).inspect_err(|_| end(&mut child)),
            Err(error) => Err(format!("cannot be started: {error}")),
        };
        result.map_err(|cause| Error::failed(format!("`{program}` {cause}")))
    }

    fn wait(&self, child: &mut Child) -> Result<Vec<u8>, String> {
        let deadline = Instant::now() + self.timeout;
        let time_left = || deadline.saturating_duration_since(Instant::now());
        let overdue = || {
            format!(
                "did not end within {} ms. Raise `timeout_ms` if it needs longer",
                self.timeout.as_millis()
            )
        };
        let output = collect(child.stdout.take(), MAX_OUTPUT_BYTES + 1);
        let stderr = collect(child.stderr.take(), MAX_STDERR_BYTES);

        let output = output.recv_timeout(time_left()).map_err(|_| overdue())?;
        if output.len() as u64 > MAX_OUTPUT_BYTES {
            return Err(format!("wrote more than {MAX_OUTPUT_BYTES} bytes"));
        }
        let status = child
            .wait_timeout(time_left())
            .map_err(|error| error.to_string())?;
        let status = status.ok_or_else(overdue)?;
        if status.success() {
            return Ok(output);
        }
        // It may repeat the arguments, so it is shown but is no part of the error.
        let stderr = stderr.recv_timeout(STDERR_WAIT).unwrap_or_default();
        if !stderr.trim_ascii().is_empty() {
            log::error!("{}", String::from_utf8_lossy(&stderr).trim());
        }
        Err(format!("failed with {status}"))
    }
}

/// Ends the program and all that it started.
fn end(child: &mut Child) {
    #[cfg(unix)]
    {
        use rustix::process::{Pid, Signal, kill_process_group};
        kill_process_group(Pid::from_child(child), Signal::KILL).ok();
    }
    #[cfg(windows)]
    if matches!(child.try_wait(), Ok(None)) {
        let tree = ["/T", "/F", "/PID", &child.id().to_string()];
        Command::new("taskkill").args(tree).output().ok();
    }
    child.kill().ok();
    child.wait().ok();
}

/// The first `limit` bytes of a pipe. The rest is drained, so that the program does not block.
fn collect(pipe: Option<impl Read + Send + 'static>, limit: u64) -> Receiver<Vec<u8>> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        let (mut pipe, mut bytes) = (pipe?, Vec::new());
        (&mut pipe).take(limit).read_to_end(&mut bytes).ok();
        sender.send(bytes).ok();
        std::io::copy(&mut pipe, &mut std::io::sink()).ok()
    });
    receiver
}
