//! A session with the portals: asking for consent, and noticing when it is withdrawn.

use std::{
    fmt::Display,
    os::fd::AsFd,
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    thread,
    time::Duration,
};

use pilot2048_core::{Error, Limits, Result};
use zbus::{
    Message,
    zvariant::{ObjectPath, Value},
};

use super::{
    bus::{self, Bus, dictionary, entry},
    stream::Stream,
    token,
};

const SERVICE: &str = "org.freedesktop.portal.Desktop";
const PATH: &str = "/org/freedesktop/portal/desktop";
const SCREEN_CAST: &str = "org.freedesktop.portal.ScreenCast";
const REMOTE_DESKTOP: &str = "org.freedesktop.portal.RemoteDesktop";

const KEYBOARD: u32 = 1;
const POINTER: u32 = 2;
/// Not a window, whose picture would go on while another covers it and takes the clicks.
const MONITOR: u32 = 1;
const PERSIST_UNTIL_REVOKED: u32 = 2;

/// D-Bus's usual limit. The first call may have to start the portals.
const CALL_TIMEOUT: Duration = Duration::from_secs(25);
/// How soon Ctrl-C is noticed while the dialog waits.
const POLL_INTERVAL: Duration = Duration::from_millis(100);
/// The consent dialog is in the first frames, while it fades.
const DIALOG_FADE: Duration = Duration::from_millis(400);

const REFUSED: &str = "sharing was not allowed, or the desktop's dialog was closed. Run again and \
    allow it, or play a web page with `--url`, which needs no consent";
const NO_INPUT_RIGHTS: &str = "the desktop did not allow pilot2048 to press keys. Run again, and \
    turn on \"Allow remote interaction\" in its dialog before you choose Share";
const STOPPED: &str =
    "the desktop has stopped sharing the screen. Run again to go on with the game";

/// What the parts of a pipeline need. Each adds to it when it is built, and the first to be used
/// opens the session.
#[derive(Default)]
pub(super) struct SharedSession {
    pub wants_screen: bool,
    pub wants_input: bool,
    pub is_substitute: bool,
    /// A failure is kept too, so that a refusal is not followed by a second dialog.
    session: Option<Result<Session>>,
}

impl SharedSession {
    pub fn open(&mut self, limits: &Limits) -> Result<&mut Session> {
        let open = || {
            if self.is_substitute {
                log::info!("This desktop uses Wayland, so `Portal` replaces `Xcap` and `Enigo`");
            }
            Session::open(self.wants_screen, self.wants_input, limits)
        };
        let session = self.session.get_or_insert_with(open);
        session.as_mut().map_err(|error| error.clone())
    }
}

pub(super) struct Session {
    /// Declared first, so that it ends before the session does.
    stream: Option<Stream>,
    bus: Bus,
    signals: Receiver<Message>,
    handle: ObjectPath<'static>,
    is_closed: bool,
}

impl Session {
    fn open(wants_screen: bool, wants_input: bool, limits: &Limits) -> Result<Self> {
        let (portal, token_name) = match (wants_screen, wants_input) {
            (true, true) => (REMOTE_DESKTOP, "screen-and-input.token"),
            (false, true) => (REMOTE_DESKTOP, "input.token"),
            (_, false) => (SCREEN_CAST, "screen.token"),
        };
        let mut session = Self::create(portal, limits)?;
        let token = token::take(token_name);
        if token.is_none() {
            log::info!("{}", instructions(wants_screen, wants_input));
        }
        // Only the portal that made the session takes these.
        let mut persistence = vec![("persist_mode", PERSIST_UNTIL_REVOKED.into())];
        persistence.extend(token.map(|token| ("restore_token", token.into())));
        if wants_input {
            let mut options = vec![("types", (KEYBOARD | POINTER).into())];
            options.append(&mut persistence);
            session.request(portal, "SelectDevices", vec![dictionary(options)], limits)?;
        }
        if wants_screen {
            let mut options = vec![("types", MONITOR.into())];
            options.append(&mut persistence);
            let arguments = vec![dictionary(options)];
            session.request(SCREEN_CAST, "SelectSources", arguments, limits)?;
        }
        let arguments = vec!["".into(), dictionary(Vec::new())];
        let granted = session.request(portal, "Start", arguments, limits)?;

        // Checked before the token is kept, which would repeat this answer in every later run.
        let devices = entry(&granted, "devices");
        if wants_input && !matches!(devices, Some(Value::U32(devices)) if devices & KEYBOARD != 0) {
            return Err(Error::failed(NO_INPUT_RIGHTS));
        }
        if let Some(Value::Str(token)) = entry(&granted, "restore_token")
            && let Err(error) = token::keep(token_name, token)
        {
            log::warn!("your consent could not be saved, so the desktop will ask again: {error}");
        }
        if wants_screen {
            session.stream = Some(session.open_stream(&granted, limits)?);
            thread::sleep(DIALOG_FADE);
        }
        Ok(session)
    }

    fn create(portal: &str, limits: &Limits) -> Result<Self> {
        let bus = Bus::connect(None, CALL_TIMEOUT).map_err(unavailable)?;
        // An answer may arrive before the call that it answers returns.
        let (sender, signals) = mpsc::channel();
        let rule = format!("type='signal',sender='{SERVICE}',path_namespace='{PATH}'");
        let forward = Box::new(move |signal: &Message| drop(sender.send(signal.clone())));
        bus.listen(&rule, forward).map_err(unavailable)?;
        let mut session = Self {
            stream: None,
            bus,
            signals,
            handle: ObjectPath::default(),
            is_closed: false,
        };
        let options = dictionary(vec![("session_handle_token", "pilot2048".into())]);
        let method = format!("{portal}.CreateSession");
        let request = session.bus.call(SERVICE, PATH, &method, vec![options]);
        let created = session.await_response(request.map_err(unavailable)?, limits)?;
        session.handle = match entry(&created, "session_handle") {
            Some(Value::Str(path)) => path.to_string().try_into().map_err(unavailable)?,
            Some(Value::ObjectPath(path)) => path.to_owned(),
            _ => return Err(unavailable("it made no session")),
        };
        Ok(session)
    }

    fn call(
        &self,
        portal: &str,
        method: &str,
        mut arguments: Vec<Value>,
    ) -> zbus::Result<Option<Value<'static>>> {
        arguments.insert(0, self.handle.clone().into());
        (self.bus).call(SERVICE, PATH, &format!("{portal}.{method}"), arguments)
    }

    /// Calls a method that answers later, by a signal. Gives the answer's results.
    fn request(
        &self,
        portal: &str,
        method: &str,
        arguments: Vec<Value>,
        limits: &Limits,
    ) -> Result<Value<'static>> {
        let request = self.call(portal, method, arguments).map_err(unavailable)?;
        self.await_response(request, limits)
    }

    fn await_response(&self, request: Option<Value>, limits: &Limits) -> Result<Value<'static>> {
        let Some(Value::ObjectPath(request)) = request else {
            return Err(unavailable("it made no request"));
        };
        loop {
            if let Err(interrupted) = limits.check() {
                // This asks the desktop to take its dialog away.
                let close = "org.freedesktop.portal.Request.Close";
                self.bus.call(SERVICE, &request, close, Vec::new()).ok();
                return Err(interrupted);
            }
            let signal = match self.signals.recv_timeout(POLL_INTERVAL) {
                Ok(signal) => signal,
                Err(RecvTimeoutError::Timeout) if self.bus.is_running(SERVICE) => continue,
                Err(_) => return Err(unavailable("it has ended")),
            };
            if signal.header().path() == Some(&request) {
                return match <[Value; 2]>::try_from(bus::fields(&signal)) {
                    Ok([Value::U32(0), results]) => Ok(results),
                    _ => Err(Error::failed(REFUSED)),
                };
            }
            if self.is_closing(&signal) {
                return Err(Error::failed(REFUSED));
            }
        }
    }

    /// A session has only the signal `Closed`.
    fn is_closing(&self, signal: &Message) -> bool {
        signal.header().path() == Some(&self.handle)
    }

    fn open_stream(&self, granted: &Value, limits: &Limits) -> Result<Stream> {
        let (node, logical_width) = first_stream(granted).ok_or_else(|| {
            Error::failed("no monitor was shared. Run again, and choose the one with the game")
        })?;
        let options = vec![dictionary(Vec::new())];
        let remote = self.call(SCREEN_CAST, "OpenPipeWireRemote", options);
        let Some(Value::Fd(remote)) = remote.map_err(unavailable)? else {
            return Err(unavailable("it gave no connection to PipeWire"));
        };
        let remote = remote.as_fd().try_clone_to_owned().map_err(unavailable)?;
        Stream::open(remote, node, logical_width, limits)
    }

    fn check_open(&mut self) -> Result<()> {
        self.is_closed |= self.signals.try_iter().any(|it| self.is_closing(&it))
            || self.stream.as_ref().is_some_and(Stream::has_ended);
        match self.is_closed {
            true => Err(Error::failed(STOPPED)),
            false => Ok(()),
        }
    }

    pub fn stream(&mut self) -> Result<&mut Stream> {
        self.check_open()?;
        self.stream
            .as_mut()
            .ok_or_else(|| Error::failed("on Wayland, clicks and swipes need the source `Portal`"))
    }

    /// Sends a key or pointer event, by a `method` of the RemoteDesktop portal.
    pub fn notify(&mut self, method: &str, mut arguments: Vec<Value>) -> Result<()> {
        self.check_open()?;
        arguments.insert(0, dictionary(Vec::new()));
        let Err(cause) = self.call(REMOTE_DESKTOP, method, arguments) else {
            return Ok(());
        };
        // The call may have overtaken the news that the session is closed.
        thread::sleep(POLL_INTERVAL);
        self.check_open()?;
        Err(Error::failed(format!(
            "the desktop did not take a key or click ({cause}). Run again to go on with the game"
        )))
    }
}

fn instructions(wants_screen: bool, wants_input: bool) -> &'static str {
    match (wants_screen, wants_input) {
        (true, true) => {
            "In the desktop's dialog, allow remote interaction and share the monitor with the game"
        }
        (false, true) => "In the desktop's dialog, allow remote interaction",
        (_, false) => "In the desktop's dialog, share the monitor with the game",
    }
}

/// Its PipeWire node and, if the portal tells it, its width in logical units.
fn first_stream(granted: &Value) -> Option<(u32, Option<u32>)> {
    let Value::Array(streams) = entry(granted, "streams")? else {
        return None;
    };
    let Value::Structure(stream) = streams.first()? else {
        return None;
    };
    let [Value::U32(node), properties] = stream.fields() else {
        return None;
    };
    let width = match entry(properties, "size") {
        Some(Value::Structure(size)) => size.fields().first(),
        _ => None,
    };
    let width = width.and_then(|width| u32::try_from(i32::try_from(width).ok()?).ok());
    Some((*node, width.filter(|&width| width > 0)))
}

fn unavailable(cause: impl Display) -> Error {
    Error::failed(format!(
        "cannot use this Wayland desktop's portal for screen sharing and remote control ({cause}). \
         Install xdg-desktop-portal with its part for your desktop, or play a web page with \
         `--url`. On sway and similar desktops, use `--config configs/wayland.ron`"
    ))
}
