//! The DevTools protocol on a pipe: JSON messages, each ended by a NUL.

use std::{
    io::{BufRead, BufReader, PipeReader, PipeWriter, Write},
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    thread,
    time::Instant,
};

use serde::Deserialize;
use serde_json::{Value, json};

/// An answer, which has the `id` of its command, or an event, which has a `method`.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Message {
    pub id: Option<u64>,
    pub result: Value,
    pub error: Value,
    pub method: String,
    pub params: Value,
    /// The page or frame that it comes from; none for the browser itself.
    #[serde(rename = "sessionId")]
    pub session: Option<String>,
}

/// The browser has closed its end.
pub(super) struct Disconnected;

pub(super) struct Connection {
    commands: PipeWriter,
    messages: Receiver<Message>,
    last_id: u64,
}

impl Connection {
    pub fn new(commands: PipeWriter, answers: PipeReader) -> Self {
        let (sender, messages) = mpsc::channel();
        // A pipe cannot be read with a time limit.
        thread::spawn(move || {
            for bytes in BufReader::new(answers).split(0).map_while(Result::ok) {
                match serde_json::from_slice(&bytes) {
                    Ok(message) => drop(sender.send(message)),
                    Err(error) => log::debug!("ignoring a message of the browser: {error}"),
                }
            }
        });
        Self {
            commands,
            messages,
            last_id: 0,
        }
    }

    /// Gives the id that the answer will have. Without a `session` it goes to the browser itself.
    pub fn send(
        &mut self,
        session: Option<&str>,
        method: &str,
        params: Value,
    ) -> Result<u64, Disconnected> {
        log::trace!("browser: {method}");
        self.last_id += 1;
        let mut command = json!({ "id": self.last_id, "method": method, "params": params });
        if let Some(session) = session {
            command["sessionId"] = session.into();
        }
        let written = self.commands.write_all(format!("{command}\0").as_bytes());
        written.map(|()| self.last_id).map_err(|_| Disconnected)
    }

    /// `None` if no message has come by `deadline`.
    pub fn receive(&mut self, deadline: Instant) -> Result<Option<Message>, Disconnected> {
        let left = deadline.saturating_duration_since(Instant::now());
        match self.messages.recv_timeout(left) {
            Ok(message) => Ok(Some(message)),
            Err(RecvTimeoutError::Timeout) => Ok(None),
            Err(RecvTimeoutError::Disconnected) => Err(Disconnected),
        }
    }
}
