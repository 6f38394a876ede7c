//! Serves the page on loopback, since a sandboxed browser cannot read a temporary file.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    thread,
};

use anyhow::{Result, anyhow};
use tiny_http::{Header, Response};

const PAGE: &str = include_str!("page.html");
const SCRIPT: &str = include_str!("game.js");

pub struct Server {
    listener: Arc<tiny_http::Server>,
    is_page_shown: Arc<AtomicBool>,
    four_chance: f64,
}

impl Server {
    pub fn start(four_chance: f64) -> Result<Self> {
        let listener = tiny_http::Server::http("127.0.0.1:0")
            .map_err(|error| anyhow!("the page cannot be served on loopback: {error}"))?;
        let server = Self {
            listener: Arc::new(listener),
            is_page_shown: Arc::default(),
            four_chance,
        };
        let (listener, is_shown) = (server.listener.clone(), server.is_page_shown.clone());
        thread::spawn(move || {
            for request in listener.incoming_requests() {
                is_shown.fetch_or(request.url() == "/shown", Ordering::Relaxed);
                let (body, kind) = match request.url().split('?').next() {
                    Some("/") => (PAGE, "text/html; charset=utf-8"),
                    Some("/game.js") => (SCRIPT, "text/javascript"),
                    _ => ("", "text/plain"),
                };
                let mut response = Response::from_data(body);
                if let Ok(header) = Header::from_bytes("Content-Type", kind) {
                    response.add_header(header);
                }
                request.respond(response).ok();
            }
        });
        Ok(server)
    }

    pub fn url(&self) -> String {
        let address = self.listener.server_addr();
        format!("http://{address}/?four-chance={}", self.four_chance)
    }

    pub fn is_page_shown(&self) -> bool {
        self.is_page_shown.load(Ordering::Relaxed)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.listener.unblock();
    }
}
