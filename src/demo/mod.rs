//! The bundled game. It is served on loopback, since a sandboxed browser cannot read a temporary file.

use std::{
    io::{BufRead, BufReader, Read, Write},
    net::{TcpListener, TcpStream},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    thread,
    time::Duration,
};

use anyhow::{Context, Result};
use pilot2048_core::Config;

const PAGE: &str = include_str!("page.html");
const SCRIPT: &str = include_str!("game.js");
const MAX_REQUEST_BYTES: u64 = 64 << 10;

/// It serves until the process ends.
pub struct Server {
    pub url: String,
    is_page_shown: Arc<AtomicBool>,
}

impl Server {
    pub fn start(config: &Config) -> Result<Self> {
        let listener = TcpListener::bind("127.0.0.1:0").context("loopback cannot be used")?;
        let server = Self {
            url: format!(
                "http://{}/?size={}&four-chance={}",
                listener.local_addr()?,
                config.size(),
                config.four_chance()
            ),
            is_page_shown: Arc::default(),
        };
        let is_page_shown = Arc::clone(&server.is_page_shown);
        thread::spawn(move || {
            // A browser opens spare connections and leaves them idle, so each needs a thread.
            for stream in listener.incoming().flatten() {
                let is_page_shown = Arc::clone(&is_page_shown);
                thread::Builder::new()
                    .spawn(move || answer(&stream, &is_page_shown))
                    .ok();
            }
        });
        Ok(server)
    }

    pub fn is_page_shown(&self) -> bool {
        self.is_page_shown.load(Ordering::Relaxed)
    }
}

fn answer(mut stream: &TcpStream, is_page_shown: &AtomicBool) -> Option<()> {
    stream
        .set_read_timeout(Some(Duration::from_secs(30)))
        .ok()?;
    let lines = BufReader::new(stream.take(MAX_REQUEST_BYTES))
        .lines()
        .map_while(Result::ok);
    let head: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
    let path = head.first()?.split([' ', '?']).nth(1)?;
    is_page_shown.fetch_or(path == "/shown", Ordering::Relaxed);
    let (kind, body) = match path {
        "/" => ("text/html", PAGE),
        "/game.js" => ("text/javascript", SCRIPT),
        _ => ("text/plain", ""),
    };
    let response = format!("HTTP/1.0 200 OK\r\nContent-Type: {kind}\r\n\r\n{body}");
    stream.write_all(response.as_bytes()).ok()
}
