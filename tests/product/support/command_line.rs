//! Commands as a person types them, and the files that they leave.

use std::{fs, process::Command};

use serde_json::Value;

use crate::support::{Finished, Running, Sandbox, binary};

/// The arguments in `line`. Spaces divide them, except between single quotes.
pub fn words(line: &str) -> Vec<&str> {
    let mut words = Vec::new();
    for (index, piece) in line.split('\'').enumerate() {
        match index % 2 {
            0 => words.extend(piece.split_whitespace()),
            _ => words.push(piece),
        }
    }
    words
}

impl Sandbox {
    pub fn enter(&self, line: &str) -> Finished {
        self.run(&words(line))
    }

    /// What a command prints with `--json`. It must succeed.
    #[track_caller]
    pub fn answers(&self, line: &str) -> Vec<Value> {
        self.enter(&format!("{line} --json")).exits(0).lines()
    }

    /// The last of its [`answers`](Self::answers).
    #[track_caller]
    pub fn answer(&self, line: &str) -> Value {
        self.answers(line).pop().unwrap()
    }

    /// A limit on the size of a file fails a write in mid-line, as a full disk does.
    pub fn run_on_full_disk(&self, bytes: u32, args: &[&str]) -> Finished {
        let blocks = bytes / 512;
        let script = format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$0\" \"$@\"");
        let mut limited = Command::new("sh");
        limited.args(["-c", &script]).arg(binary()).args(args);
        limited.current_dir(self.path());
        Running::start(limited).finish()
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path().join(name)).unwrap()
    }

    pub fn read_text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }
}
