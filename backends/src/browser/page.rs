//! The one page of the browser: opening it, calling it, and following what happens to it.

use std::time::{Duration, Instant};

use pilot2048_core::{Error, Result};
use serde_json::{Value, json};

use super::{
    Options, address,
    alert::Alert,
    process::Process,
    protocol::{Connection, Disconnected, Message},
};

/// For a browser's start, a server's answer, and a page that is busy.
const ANSWER_LIMIT: Duration = Duration::from_secs(30);
/// Adverts may keep a page loading for ever, long after its game can be played.
const LOADING_LIMIT: Duration = Duration::from_secs(10);
/// Any usual animation is then over within a frame.
const PLAYBACK_RATE: u32 = 1_000;
/// Games draw a move in one frame and start its animation in the next. It has ended by the third,
/// which the screenshot itself waits for. The timer is for a page that is not being drawn.
const AWAIT_FRAMES: &str = "new Promise((done) => {
    const next = (left) => (left ? requestAnimationFrame(() => next(left - 1)) : done());
    next(2);
    setTimeout(done, 250);
})";
const FIRST_HTTP_ERROR: u64 = 400;

const CLOSED: &str = "the browser's window was closed, or the browser ended";
const CRASHED: &str = "the page crashed: run again to go on from the game that it saved";

pub(super) struct Page {
    /// Dropped first: the browser ends when its pipe closes.
    connection: Connection,
    process: Process,
    speeds_up: bool,
    is_headless: bool,
    /// The id of the page's target, which is also that of its main frame.
    target: Value,
    /// The HTTP status of the main frame's document.
    status: Option<u64>,
    /// The last load of the main frame whose network has fallen quiet.
    quiet_load: Value,
    alert: Option<Alert>,
    /// Why no call can work any more.
    end: Option<&'static str>,
}

impl Page {
    pub fn open(options: &Options) -> Result<Self> {
        let (process, commands, answers) = Process::start(options)?;
        let mut page = Self {
            connection: Connection::new(commands, answers),
            process,
            speeds_up: options.speed_up,
            is_headless: options.headless,
            target: Value::Null,
            status: None,
            quiet_load: Value::Null,
            alert: None,
            end: None,
        };
        if let Err(error) = page.attach() {
            log::debug!("{error}");
            return Err(page.process.start_failure(options));
        }
        let place = format!("cannot load {}", address::without_secrets(&options.url));
        page.load(&options.url).map_err(|error| error.at(place))?;
        Ok(page)
    }

    fn attach(&mut self) -> Result<()> {
        let filter = json!({ "discover": true, "filter": [{ "type": "page" }] });
        self.call("Target.setDiscoverTargets", filter)?;
        self.wait_until(ANSWER_LIMIT, |page| !page.target.is_null())?;
        let target = json!({ "targetId": self.target, "flatten": true });
        let attached = self.call("Target.attachToTarget", target)?;
        self.call("Browser.setDownloadBehavior", json!({ "behavior": "deny" }))?;
        self.connection.session = attached["sessionId"].as_str().map(str::to_owned);
        let on = json!({ "enabled": true });
        self.call("Inspector.enable", json!({}))?;
        self.call("Page.enable", json!({}))?;
        self.call("Page.setLifecycleEventsEnabled", on.clone())?;
        // Games pause when they lose the focus, and hidden pages are not drawn.
        self.call("Emulation.setFocusEmulationEnabled", on)?;
        Ok(())
    }

    fn load(&mut self, url: &str) -> Result<()> {
        self.call("Network.enable", json!({}))?;
        let load = self.call("Page.navigate", json!({ "url": url }))?;
        if let Some(status @ FIRST_HTTP_ERROR..) = self.status {
            return Err(Error::failed(format!("the server answers {status}")));
        }
        if let Some(fault) = load["errorText"].as_str().filter(|text| !text.is_empty()) {
            return Err(Error::failed(fault));
        }
        self.send("Network.disable", json!({}))?;
        self.wait_until(LOADING_LIMIT, |page| {
            page.quiet_load == load["loaderId"] || page.alert.is_some()
        })?;
        self.speed_up()?;
        self.await_drawing()
    }

    /// A screenshot costs several frames, so one that catches half a move is worth avoiding.
    pub fn await_drawing(&mut self) -> Result<()> {
        let script = json!({ "expression": AWAIT_FRAMES, "awaitPromise": true });
        self.finish("Runtime.evaluate", script)
    }

    fn speed_up(&mut self) -> Result<()> {
        if self.speeds_up {
            let rate = json!({ "playbackRate": PLAYBACK_RATE });
            self.send("Animation.setPlaybackRate", rate)?;
        }
        Ok(())
    }

    /// The alert that is open now. While it is, the page answers no call.
    pub fn alert(&mut self) -> Result<Option<Alert>> {
        self.wait_until(Duration::ZERO, |_| false)?;
        if self.is_headless && self.alert.is_some_and(Alert::is_ignored_notice) {
            log::info!("Closing the alert, since there is no window for you to do it in");
            self.answer_alert(true)?;
        }
        Ok(self.alert)
    }

    pub fn answer_alert(&mut self, accept: bool) -> Result<()> {
        self.alert = None;
        let answer = json!({ "accept": accept });
        self.send("Page.handleJavaScriptDialog", answer).map(drop)
    }

    /// Does not wait for the answer, whose id it gives.
    pub fn send(&mut self, method: &str, params: Value) -> Result<u64> {
        let sent = self.connection.send(method, params);
        sent.map_err(|Disconnected| self.ended(CLOSED))
    }

    /// The command's result, or null if an alert opens first.
    pub fn call(&mut self, method: &str, params: Value) -> Result<Value> {
        let answer = self.answer(method, params)?;
        match answer.error["message"].as_str() {
            Some(fault) => Err(Error::failed(format!("{method} failed: {fault}"))),
            None => Ok(answer.result),
        }
    }

    /// Waits until the page has handled a command. A reload makes it answer with an error, so only
    /// the next picture tells whether a key or click worked.
    pub fn finish(&mut self, method: &str, params: Value) -> Result<()> {
        self.answer(method, params).map(drop)
    }

    fn answer(&mut self, method: &str, params: Value) -> Result<Message> {
        let id = self.send(method, params)?;
        let deadline = Instant::now() + ANSWER_LIMIT;
        while self.alert.is_none() {
            let message = self.next_message(deadline)?.ok_or_else(|| {
                let seconds = ANSWER_LIMIT.as_secs();
                Error::failed(format!("the page has not answered for {seconds} seconds"))
            })?;
            if message.id == Some(id) {
                return Ok(message);
            }
        }
        Ok(Message::default())
    }

    /// Follows the events until `is_done`, for `limit` at most.
    pub fn wait_until(&mut self, limit: Duration, is_done: impl Fn(&Self) -> bool) -> Result<()> {
        let deadline = Instant::now() + limit;
        while !is_done(self) && self.next_message(deadline)?.is_some() {}
        Ok(())
    }

    fn next_message(&mut self, deadline: Instant) -> Result<Option<Message>> {
        if let Some(reason) = self.end {
            return Err(Error::failed(reason));
        }
        let message = self.connection.receive(deadline);
        let message = message.map_err(|Disconnected| self.ended(CLOSED))?;
        if let Some(Message { method, params, .. }) = &message {
            self.follow(method, params)?;
        }
        Ok(message)
    }

    fn follow(&mut self, event: &str, details: &Value) -> Result<()> {
        let is_main_frame = details["frameId"] == self.target;
        match event {
            "Target.targetCreated" if self.target.is_null() => {
                self.target = details["targetInfo"]["targetId"].clone();
            }
            "Target.detachedFromTarget" => return Err(self.ended(CLOSED)),
            "Inspector.targetCrashed" => return Err(self.ended(CRASHED)),
            "Network.responseReceived" if is_main_frame && details["type"] == "Document" => {
                self.status = details["response"]["status"].as_u64();
            }
            "Page.lifecycleEvent" if is_main_frame && details["name"] == "networkAlmostIdle" => {
                self.quiet_load = details["loaderId"].clone();
            }
            // Each new document starts at the usual rate, and some games restart by reloading.
            "Page.lifecycleEvent" if details["name"] == "DOMContentLoaded" => self.speed_up()?,
            "Page.javascriptDialogOpening" => {
                let text = details["message"].as_str().unwrap_or_default();
                log::info!("The page says {:?}", Alert::shortened(text));
                self.alert = Some(Alert::new(details["type"].as_str(), text));
            }
            "Page.javascriptDialogClosed" => self.alert = None,
            _ => {}
        }
        Ok(())
    }

    fn ended(&mut self, reason: &'static str) -> Error {
        Error::failed(*self.end.get_or_insert(reason))
    }
}
