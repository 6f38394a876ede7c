//! Follows the focus through AT-SPI, the accessibility bus, since no portal tells it.
//!
//! Wayland does not say where a window is. So the game's window is taken to be the one that has
//! the focus while the board makes moves. Programs that do not use AT-SPI are invisible here.

use std::{
    env,
    sync::{Arc, Mutex},
    time::Duration,
};

use pilot2048_core::Focus;
use zbus::{Message, zvariant::Value};

use super::{bus::Bus, lock};

/// The first moves seen after a switch of windows may come from keys that were sent before it.
const MOVES_TO_IDENTIFY: u32 = 3;
/// A program that hangs must not hold up play for longer.
const CALL_TIMEOUT: Duration = Duration::from_secs(2);

const STATE_ACTIVE: u32 = 1 << 1;
const ROLE_ALERT: u32 = 2;
const ROLE_DIALOG: u32 = 16;

#[derive(Clone, Debug, PartialEq)]
struct Window {
    /// Its program's name on the bus.
    program: String,
    path: String,
}

#[derive(Clone, Debug, Default)]
enum Game {
    #[default]
    Unidentified,
    /// It moves while no window on the bus is active.
    OffTheBus,
    Window(Window),
}

#[derive(Clone, Default)]
struct Windows {
    active: Option<Window>,
    game: Game,
    /// Since the focus last changed.
    moves: u32,
    has_had_event: bool,
}

impl Windows {
    fn set_active(&mut self, window: Window, is_active: bool) {
        if is_active {
            (self.active, self.moves) = (Some(window), 0);
        } else if self.active.take_if(|active| *active == window).is_some() {
            self.moves = 0;
        } else if !self.has_had_event {
            // It has had the focus since before we listened.
            if matches!(self.game, Game::OffTheBus) {
                self.game = Game::Window(window);
            }
            self.moves = 0;
        }
        self.has_had_event = true;
    }

    fn board_moved(&mut self) {
        self.moves = self.moves.saturating_add(1);
        if self.moves >= MOVES_TO_IDENTIFY {
            self.game = self.active.clone().map_or(Game::OffTheBus, Game::Window);
        }
    }

    fn focus(&self, is_dialog: impl Fn(&Window) -> bool) -> Focus {
        match (&self.game, &self.active) {
            (Game::Unidentified, _) | (Game::OffTheBus, None) => Focus::Unknown,
            (Game::Window(game), Some(active)) if game == active => Focus::OnBoard,
            (Game::Window(game), Some(active))
                if game.program == active.program && is_dialog(active) =>
            {
                Focus::OnDialog
            }
            _ => Focus::Elsewhere,
        }
    }
}

pub(super) struct FocusTracker {
    bus: Bus,
    windows: Arc<Mutex<Windows>>,
}

impl FocusTracker {
    pub fn start() -> zbus::Result<Self> {
        let address = env::var("AT_SPI_BUS_ADDRESS").or_else(|_| ask_for_address())?;
        let bus = Bus::connect(Some(&address), CALL_TIMEOUT)?;
        let windows = Arc::<Mutex<Windows>>::default();
        let written = Arc::clone(&windows);
        let note = move |event: &Message| {
            if let Some((window, is_active)) = activation(event) {
                lock(&written).set_active(window, is_active);
            }
        };
        let rule = "type='signal',interface='org.a11y.atspi.Event.Window'";
        bus.listen(rule, Box::new(note))?;
        // Programs send only the events that somebody has registered for.
        let (registry, path) = ("org.a11y.atspi.Registry", "/org/a11y/atspi/registry");
        for event in ["window:activate", "window:deactivate"] {
            let method = "org.a11y.atspi.Registry.RegisterEvent";
            bus.call(registry, path, method, vec![event.into()])?;
        }
        Ok(Self { bus, windows })
    }

    pub fn board_moved(&self) {
        if lock(&self.windows).moves < MOVES_TO_IDENTIFY {
            self.verify_active();
        }
        lock(&self.windows).board_moved();
    }

    pub fn focus(&self, is_board_in_view: bool) -> Focus {
        // During play the events are enough, and a busy game would be slow to answer.
        let focus = lock(&self.windows).focus(|_| false);
        if focus == Focus::Unknown || (focus == Focus::OnBoard && is_board_in_view) {
            return focus;
        }
        self.verify_active();
        let windows = lock(&self.windows).clone();
        let is_dialog = |window: &Window| {
            let role = self.ask(window, "GetRole");
            matches!(role, Ok(Some(Value::U32(ROLE_ALERT | ROLE_DIALOG))))
        };
        match (windows.focus(is_dialog), &windows.game) {
            (Focus::Elsewhere, Game::Window(game)) if is_gone(&self.ask(game, "GetRole")) => {
                Focus::Closed
            }
            (focus, _) => focus,
        }
    }

    /// A window that closes need not say that it has lost the focus.
    fn verify_active(&self) {
        let Some(active) = lock(&self.windows).active.clone() else {
            return;
        };
        let is_active = match self.ask(&active, "GetState") {
            Ok(Some(Value::Array(states))) => {
                matches!(states.first(), Some(Value::U32(bits)) if bits & STATE_ACTIVE != 0)
            }
            answer => !is_gone(&answer),
        };
        if !is_active {
            lock(&self.windows).set_active(active, false);
        }
    }

    fn ask(&self, window: &Window, method: &str) -> zbus::Result<Option<Value<'static>>> {
        let method = format!("org.a11y.atspi.Accessible.{method}");
        (self.bus).call(&window.program, &window.path, &method, Vec::new())
    }
}

/// A program that is only slow gives a time-out instead.
fn is_gone<T>(answer: &zbus::Result<T>) -> bool {
    matches!(answer, Err(zbus::Error::MethodError(..)))
}

fn ask_for_address() -> zbus::Result<String> {
    let session = Bus::connect(None, CALL_TIMEOUT)?;
    let method = "org.a11y.Bus.GetAddress";
    match session.call("org.a11y.Bus", "/org/a11y/bus", method, Vec::new())? {
        Some(Value::Str(address)) => Ok(address.to_string()),
        _ => Err(zbus::Error::InvalidReply),
    }
}

/// The window, and whether it has gained the focus. The event's body has the window's title,
/// which is private, and is never read.
fn activation(event: &Message) -> Option<(Window, bool)> {
    let header = event.header();
    let window = Window {
        program: header.sender()?.to_string(),
        path: header.path()?.to_string(),
    };
    match header.member()?.as_str() {
        "Activate" => Some((window, true)),
        "Deactivate" => Some((window, false)),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The focus after `events`. `+a1` activates window 1 of program a, `-a1` deactivates it, and
    /// `m` is a move. Each program's window 9 is a dialog.
    fn after(events: &str) -> Focus {
        let mut windows = Windows::default();
        for event in events.split(' ') {
            if event == "m" {
                windows.board_moved();
            } else {
                let (program, path) = (event[1..2].to_owned(), event[2..].to_owned());
                windows.set_active(Window { program, path }, event.starts_with('+'));
            }
        }
        windows.focus(|window| window.path == "9")
    }

    #[test]
    fn the_games_window_is_the_one_that_has_the_focus_while_the_board_moves() {
        for (events, expected) in [
            ("+a1 m m", Focus::Unknown),
            ("+a1 m m -a1 +b1 m", Focus::Unknown),
            ("+a1 m m m", Focus::OnBoard),
            ("+a1 m m m -a1", Focus::Elsewhere),
            ("+a1 m m m -a1 +b1 m m", Focus::Elsewhere),
            ("+a1 m m m -a1 +b1 +a1 -b1", Focus::OnBoard),
            ("+a1 m m m -a1 +a2", Focus::Elsewhere),
            ("+a1 m m m -a1 +a9", Focus::OnDialog),
            ("+a1 m m m -a1 +b9", Focus::Elsewhere),
            // The game was moved to another window.
            ("+a1 m m m -a1 +a2 m m m", Focus::OnBoard),
            // It had the focus from the start.
            ("m m m -a1", Focus::Elsewhere),
            ("m m m -a1 +a1", Focus::OnBoard),
            // Its program is not on the bus.
            ("+b1 -b1 m m m", Focus::Unknown),
            ("+b1 -b1 m m m +b1", Focus::Elsewhere),
            ("+b1 -b1 m m m +b1 -b1 -b1", Focus::Unknown),
        ] {
            assert_eq!(after(events), expected, "{events}");
        }
    }
}
