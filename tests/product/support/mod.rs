//! Running the binary, and the desktop and game that it plays on.

pub mod command_line;
pub mod desktop;
#[cfg(target_os = "linux")]
pub mod gnome;
pub mod original;
pub mod symmetry;

use std::{
    env, fs,
    io::{BufRead, BufReader, Read, Write},
    path::{Path, PathBuf},
    process::{Child, ChildStdout, Command, Stdio},
    sync::{Mutex, MutexGuard, PoisonError},
    thread,
    time::{Duration, Instant},
};

use serde_json::Value;
use tempfile::TempDir;

/// The one that cargo built, unless `PILOT2048_BINARY` names another, such as an installed one.
pub fn binary() -> PathBuf {
    env::var_os("PILOT2048_BINARY").map_or(env!("CARGO_BIN_EXE_pilot2048").into(), PathBuf::from)
}

/// The folder `package` that the shell command `fetch` makes, kept under `name` for later runs.
pub fn fetched(name: &str, fetch: &str) -> PathBuf {
    let cache = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let folder = cache.join(name);
    if !folder.exists() {
        let scratch = tempfile::tempdir_in(cache).unwrap();
        let mut shell = Command::new("sh");
        let output = shell.args(["-c", fetch]).current_dir(&scratch).output();
        assert!(output.as_ref().unwrap().status.success(), "{output:?}");
        // Another test may have been quicker.
        fs::rename(scratch.path().join("package"), &folder).ok();
    }
    folder
}

/// The binary with no display, in an empty folder that also takes its temporary files and tables.
pub struct Sandbox(TempDir);

impl Sandbox {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        let path = self.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(binary());
        command.args(args).current_dir(self.path());
        for variable in ["DISPLAY", "WAYLAND_DISPLAY", "XDG_SESSION_TYPE", "RUST_LOG"] {
            command.env_remove(variable);
        }
        command.env("TMPDIR", self.path()).env("HOME", self.path());
        command.env("DBUS_SESSION_BUS_ADDRESS", "disabled:");
        command.env("PILOT2048_DATA_DIR", self.path().join("data"));
        command
    }

    pub fn run(&self, args: &[&str]) -> Finished {
        Running::start(self.command(args)).finish()
    }

    pub fn run_with_input(&self, args: &[&str], input: &[u8]) -> Finished {
        let mut running = Running::start(self.command(args));
        running
            .process
            .0
            .stdin
            .take()
            .unwrap()
            .write_all(input)
            .unwrap();
        running.finish()
    }
}

/// A process that ends with the test.
pub struct Owned(pub Child);

impl Owned {
    /// Politely at first, so that an X server or a browser cleans up after itself.
    pub fn end(&mut self) {
        if matches!(self.0.try_wait(), Ok(None)) {
            send_signal(self.0.id(), "TERM");
        }
        let start = Instant::now();
        while matches!(self.0.try_wait(), Ok(None)) && start.elapsed() < Duration::from_secs(3) {
            thread::sleep(Duration::from_millis(10));
        }
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

/// Several browsers at once would starve each other's animations.
pub fn take_turn() -> MutexGuard<'static, ()> {
    static TURN: Mutex<()> = Mutex::new(());
    TURN.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn send_signal(process: u32, name: &str) {
    let script = format!("kill -{name} {process}");
    Command::new("sh").args(["-c", &script]).status().unwrap();
}

impl Drop for Owned {
    fn drop(&mut self) {
        self.end();
    }
}

pub struct Running {
    pub process: Owned,
    stdout: Option<BufReader<ChildStdout>>,
    read_so_far: String,
    stderr: tempfile::NamedTempFile,
}

impl Running {
    pub fn start(mut command: Command) -> Self {
        let stderr = tempfile::NamedTempFile::new().unwrap();
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = command.stderr(stderr.reopen().unwrap()).spawn().unwrap();
        Self {
            stdout: child.stdout.take().map(BufReader::new),
            process: Owned(child),
            read_so_far: String::new(),
            stderr,
        }
    }

    pub fn await_lines(&mut self, count: usize) {
        for _ in 0..count {
            let read = self
                .stdout
                .as_mut()
                .unwrap()
                .read_line(&mut self.read_so_far);
            assert!(read.unwrap() > 0, "{}{}", self.read_so_far, self.log());
        }
    }

    /// The lines that were awaited so far.
    pub fn output(&self) -> &str {
        &self.read_so_far
    }

    pub fn log(&self) -> String {
        fs::read_to_string(self.stderr.path()).unwrap()
    }

    pub fn signal(&self, name: &str) {
        send_signal(self.process.0.id(), name);
    }

    pub fn close_output(&mut self) {
        self.stdout = None;
    }

    pub fn finish(mut self) -> Finished {
        drop(self.process.0.stdin.take());
        if let Some(stdout) = &mut self.stdout {
            stdout.read_to_string(&mut self.read_so_far).unwrap();
        }
        let status = self.process.0.wait().unwrap().code();
        let stderr = self.log();
        assert!(!stderr.contains("panicked"), "{stderr}");
        Finished {
            status,
            stdout: self.read_so_far,
            stderr,
        }
    }
}

#[derive(Debug)]
pub struct Finished {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Finished {
    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(
            self.status,
            Some(status),
            "{}\n{}",
            self.stdout,
            self.stderr
        );
        self
    }

    #[track_caller]
    pub fn says(self, phrases: &[&str]) -> Self {
        for phrase in phrases {
            assert!(
                self.stderr.contains(phrase),
                "no {phrase:?} in: {}",
                self.stderr
            );
        }
        self
    }

    pub fn lines(&self) -> Vec<Value> {
        self.stdout
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    }

    pub fn last(&self) -> Value {
        self.lines().pop().unwrap()
    }
}

/// A typed board as the JSON output has it.
pub fn rows(board: &str) -> Value {
    serde_json::to_value(board.parse::<pilot2048_core::Position>().unwrap()).unwrap()
}

#[track_caller]
pub fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(
            start.elapsed() < Duration::from_secs(90),
            "never happened: {what}"
        );
        thread::sleep(Duration::from_millis(25));
    }
}
