//! The one page of the browser: opening it, calling it, and following what happens to it.

use std::{
    mem,
    time::{Duration, Instant},
};

use pilot2048_core::{Error, Result};
use serde_json::{Value, json};

use super::{
    Options, address,
    alert::Alert,
    process::Process,
    protocol::{Connection, Disconnected, Message},
};

/// For a browser's start, a server's answer, and a page that is busy.
pub(super) const ANSWER_LIMIT: Duration = Duration::from_secs(30);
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
const PREPARE_FRAME: &str = include_str!("prepare_frame.js");
const LAYOUT: &str = "Page.getLayoutMetrics";
const FIRST_HTTP_ERROR: u64 = 400;
/// Sites answer so with a check that a person can pass, or that passes by itself.
const INTERSTITIALS: [u64; 4] = [401, 403, 429, 503];
/// A screenshot that meets a reload or a pop-up may never be answered.
const SCREENSHOT_LIMIT: Duration = Duration::from_secs(10);
/// An advert's frame may be busy for ever.
const FRAME_LIMIT: Duration = Duration::from_secs(2);
/// A tab that opens later than this after our own key or click may be the person's.
const POP_UP_DELAY: Duration = Duration::from_secs(1);

const CLOSED: &str = "the browser's window was closed, or the browser ended";
const CRASHED: &str = "the page crashed: run again to go on from the game that it saved";

pub(super) struct Page {
    /// Dropped first: the browser ends when its pipe closes.
    connection: Connection,
    process: Process,
    speeds_up: bool,
    swipes: bool,
    is_headless: bool,
    /// That of the page, once it is attached.
    session: Option<String>,
    /// Those of the frames that run in processes of their own.
    frame_sessions: Vec<String>,
    /// How many documents the main frame has had.
    documents: u64,
    /// The id of the last request for the layout ahead of need, and its answer until that is used.
    early_layout: (u64, Option<Value>),
    pub last_input: Option<Instant>,
    /// How many moves have taken effect.
    pub moves: u64,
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
    pub fn open(options: &Options, swipes: bool) -> Result<Self> {
        let (process, commands, answers) = Process::start(options)?;
        let mut page = Self {
            connection: Connection::new(commands, answers),
            process,
            speeds_up: options.speed_up,
            swipes,
            is_headless: options.headless,
            session: None,
            frame_sessions: Vec::new(),
            documents: 0,
            early_layout: (0, None),
            last_input: None,
            moves: 0,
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
        self.session = attached["sessionId"].as_str().map(str::to_owned);
        let on = json!({ "enabled": true });
        self.call("Inspector.enable", json!({}))?;
        self.prepare(self.session.clone().as_deref())?;
        if self.swipes {
            self.call("Emulation.setTouchEmulationEnabled", on.clone())?;
        }
        // Games pause when they lose the focus, and hidden pages are not drawn.
        self.call("Emulation.setFocusEmulationEnabled", on)?;
        Ok(())
    }

    /// Sets up the page or one of its frames, and asks to hear of the frames within it.
    fn prepare(&mut self, session: Option<&str>) -> Result<()> {
        let settings = json!({ "speedsUp": self.speeds_up, "swipes": self.swipes });
        let script = json!({ "source": format!("({})({settings})", function(PREPARE_FRAME)) });
        let frames = json!({
            "autoAttach": true,
            "waitForDebuggerOnStart": true,
            "flatten": true,
        });
        for (method, params) in [
            ("Page.enable", json!({})),
            ("Page.setLifecycleEventsEnabled", json!({ "enabled": true })),
            ("Page.addScriptToEvaluateOnNewDocument", script),
            ("Target.setAutoAttach", frames),
        ] {
            self.send_to(session, method, params)?;
        }
        Ok(())
    }

    fn load(&mut self, url: &str) -> Result<()> {
        self.call("Network.enable", json!({}))?;
        let load = self.call("Page.navigate", json!({ "url": url }))?;
        let fault = load["errorText"].as_str().filter(|text| !text.is_empty());
        match (self.status, fault) {
            (Some(status @ FIRST_HTTP_ERROR..), _)
                if fault.is_some() || self.interstitial().is_none() =>
            {
                return Err(Error::failed(format!("the server answers {status}")));
            }
            (_, Some(fault)) => return Err(Error::failed(fault)),
            _ => {}
        }
        self.wait_until(LOADING_LIMIT, |page| {
            page.quiet_load == load["loaderId"] || page.alert.is_some()
        })?;
        self.speed_up(self.session.clone().as_deref())?;
        self.await_drawing()
    }

    /// The HTTP status of the page, if it says that a check stands before the site.
    pub fn interstitial(&self) -> Option<u64> {
        self.status.filter(|status| INTERSTITIALS.contains(status))
    }

    /// Those of the page and of its frames.
    pub fn sessions(&self) -> Vec<String> {
        self.session
            .iter()
            .chain(&self.frame_sessions)
            .cloned()
            .collect()
    }

    /// Asks for the layout without waiting, which spares the next screenshot a round trip.
    pub fn request_layout(&mut self) -> Result<()> {
        self.early_layout = (self.send(LAYOUT, json!({}))?, None);
        Ok(())
    }

    pub fn layout(&mut self) -> Result<Value> {
        match mem::take(&mut self.early_layout).1 {
            Some(layout) if layout.is_object() => Ok(layout),
            _ => self.call(LAYOUT, json!({})),
        }
    }

    /// A screenshot costs several frames, so one that catches half a move is worth avoiding.
    pub fn await_drawing(&mut self) -> Result<()> {
        let script = json!({ "expression": AWAIT_FRAMES, "awaitPromise": true });
        self.finish("Runtime.evaluate", script)
    }

    fn speed_up(&mut self, session: Option<&str>) -> Result<()> {
        if self.speeds_up {
            let rate = json!({ "playbackRate": PLAYBACK_RATE });
            self.send_to(session, "Animation.setPlaybackRate", rate)?;
        }
        Ok(())
    }

    /// The alert that is open now. While it is, the page answers no call.
    pub fn alert(&mut self) -> Result<Option<Alert>> {
        self.wait_until(Duration::ZERO, |_| false)?;
        Ok(self.alert)
    }

    pub fn answer_alert(&mut self, accept: bool) -> Result<()> {
        self.alert = None;
        let answer = json!({ "accept": accept });
        self.send("Page.handleJavaScriptDialog", answer).map(drop)
    }

    /// Does not wait for the answer, whose id it gives.
    pub fn send(&mut self, method: &str, params: Value) -> Result<u64> {
        self.send_to(self.session.clone().as_deref(), method, params)
    }

    fn send_to(&mut self, session: Option<&str>, method: &str, params: Value) -> Result<u64> {
        let sent = self.connection.send(session, method, params);
        sent.map_err(|Disconnected| self.ended(CLOSED))
    }

    /// The command's result, or null if an alert opens first.
    pub fn call(&mut self, method: &str, params: Value) -> Result<Value> {
        let id = self.send(method, params)?;
        result(method, self.answer(id, ANSWER_LIMIT, |_| false)?)
    }

    /// Waits until the page has handled a command. A reload makes it answer with an error or not at
    /// all, so only the next picture tells whether a key or click worked.
    pub fn finish(&mut self, method: &str, params: Value) -> Result<()> {
        let (id, before) = (self.send(method, params)?, self.documents);
        match self.answer(id, ANSWER_LIMIT, |page| page.documents != before)? {
            None if self.documents == before => Err(silence()),
            _ => Ok(()),
        }
    }

    /// Fails soon if the page is replaced meanwhile, so that the caller can try again.
    pub fn screenshot(&mut self, params: Value) -> Result<Value> {
        const METHOD: &str = "Page.captureScreenshot";
        let (id, before) = (self.send(METHOD, params)?, self.documents);
        result(
            METHOD,
            self.answer(id, SCREENSHOT_LIMIT, |page| page.documents != before)?,
        )
    }

    /// The result of a command to a frame, or null if that has gone or does not answer.
    pub fn ask_frame(&mut self, session: &str, method: &str, params: Value) -> Result<Value> {
        let id = self.send_to(Some(session), method, params)?;
        let answer = self.answer(id, FRAME_LIMIT, |_| false)?;
        Ok(answer.unwrap_or_default().result)
    }

    /// The answer to command `id`: an empty one if an alert opens, and none if it comes too late.
    fn answer(
        &mut self,
        id: u64,
        limit: Duration,
        is_moot: impl Fn(&Self) -> bool,
    ) -> Result<Option<Message>> {
        let deadline = Instant::now() + limit;
        while self.alert.is_none() {
            match self.next_message(deadline)? {
                Some(message) if message.id == Some(id) => return Ok(Some(message)),
                Some(_) if !is_moot(self) => {}
                _ => return Ok(None),
            }
        }
        Ok(Some(Message::default()))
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
        if let Some(message) = &message {
            self.follow(message)?;
        }
        Ok(message)
    }

    fn follow(&mut self, event: &Message) -> Result<()> {
        let (details, session) = (&event.params, event.session.as_deref());
        let (target, other_session) = (&details["targetInfo"], details["sessionId"].as_str());
        let is_main_frame = details["frameId"] == self.target;
        match event.method.as_str() {
            _ if event.id == Some(self.early_layout.0) => {
                self.early_layout.1 = Some(event.result.clone())
            }
            "Target.targetCreated" if self.target.is_null() => {
                self.target = target["targetId"].clone();
            }
            "Target.targetCreated" if target["targetId"] != self.target => {
                self.on_new_tab(target)?
            }
            "Target.attachedToTarget" if session.is_some() => {
                if target["type"] == "iframe" {
                    self.frame_sessions.extend(other_session.map(str::to_owned));
                    self.prepare(other_session)?;
                }
                self.send_to(other_session, "Runtime.runIfWaitingForDebugger", json!({}))?;
            }
            "Target.detachedFromTarget" if other_session == self.session.as_deref() => {
                return Err(self.ended(CLOSED));
            }
            "Target.detachedFromTarget" => {
                (self.frame_sessions).retain(|frame| Some(frame.as_str()) != other_session);
            }
            // Each new document starts at the usual rate, and some games restart by reloading.
            "Page.lifecycleEvent" if details["name"] == "DOMContentLoaded" => {
                self.speed_up(session)?
            }
            _ if session != self.session.as_deref() => {}
            "Inspector.targetCrashed" => return Err(self.ended(CRASHED)),
            "Page.frameNavigated" if details["frame"]["id"] == self.target => self.documents += 1,
            "Network.responseReceived" if is_main_frame && details["type"] == "Document" => {
                self.status = details["response"]["status"].as_u64();
                if self.interstitial().is_none() {
                    self.send("Network.disable", json!({}))?;
                }
            }
            "Page.lifecycleEvent" if is_main_frame && details["name"] == "networkAlmostIdle" => {
                self.quiet_load = details["loaderId"].clone();
            }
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

    /// Closes a pop-up, which would hide the game's tab and stop its drawing.
    fn on_new_tab(&mut self, tab: &Value) -> Result<()> {
        let follows_input = (self.last_input).is_some_and(|time| time.elapsed() < POP_UP_DELAY);
        if self.session.is_some() && (self.is_headless || follows_input) {
            log::info!("Closing a pop-up");
            self.send_to(
                None,
                "Target.closeTarget",
                json!({ "targetId": tab["targetId"] }),
            )?;
            if self.is_headless {
                self.send("Page.bringToFront", json!({}))?;
            }
        }
        Ok(())
    }

    fn ended(&mut self, reason: &'static str) -> Error {
        Error::failed(*self.end.get_or_insert(reason))
    }
}

/// The function that a script exports.
pub(super) fn function(script: &str) -> &str {
    script.split("export default").last().unwrap_or(script)
}

fn result(method: &str, answer: Option<Message>) -> Result<Value> {
    let answer = answer.ok_or_else(silence)?;
    match answer.error["message"].as_str() {
        Some(fault) => Err(Error::failed(format!("{method} failed: {fault}"))),
        None => Ok(answer.result),
    }
}

fn silence() -> Error {
    let seconds = ANSWER_LIMIT.as_secs();
    Error::failed(format!("the page has not answered for {seconds} seconds"))
}
