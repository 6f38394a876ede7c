//! What the machine and its driver say to each other. All places are in screen coordinates.

use std::time::Duration;

use super::{Halt, Move, Notice, Summary};
use crate::{Action, Button, Decision, Focus, Position, Reading};

/// The answer to a [`Query`].
#[derive(Debug)]
pub(super) enum Observation {
    Picture(Reading),
    Scan(Scan),
    Decided(Option<Decision>),
    /// The action went out.
    Sent {
        had_focus: bool,
    },
    /// The action would not have reached the game, perhaps for this reason.
    Withheld(Focus, Option<String>),
    /// The source ended, a part failed, or the person stopped the run.
    Halted(Halt),
}

/// A look at the game's whole window, which costs too much for every picture.
#[derive(Clone, Debug)]
pub(super) struct Scan {
    pub focus: Focus,
    /// Why the focus is elsewhere.
    pub obstacle: Option<String>,
    /// Those that a click would reach, in the game's window that has the focus.
    pub buttons: Vec<Button>,
    /// Whether only a dialog's window was read, so that all its buttons are the message's.
    pub is_dialog_alone: bool,
}

/// What the machine needs to know next.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Query {
    /// While an effect is due, a stop waits for it: a key that is on its way belongs in the summary.
    Picture {
        is_effect_due: bool,
    },
    Scan,
    Search(Position),
    /// Sends the action, if the focus is where the machine believes it to be.
    Send {
        action: Action,
        to_dialog: bool,
    },
    /// Nothing: the run is over.
    End(Summary),
}

/// Something to do that needs no answer.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Command {
    CheckInput,
    /// Tells the searcher that the game of this number begins.
    StartGame(u32),
    /// Searches boards that may come, in their order, for `time` at most. It is worth it only if a
    /// search takes longer than `unnoticed`.
    Ponder {
        boards: Vec<Position>,
        time: Option<Duration>,
        unnoticed: Duration,
    },
    /// Takes the next picture of the whole screen, since the region may show only part of the board.
    SearchScreen,
    /// Tells the source that the next picture will not be taken at once.
    PauseSource,
    WaitUntil(Duration),
    Report(Report),
}

/// An [`Event`](super::Event), before the driver adds the picture.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Report {
    Saw {
        board: Position,
        moves: Vec<Move>,
        early: bool,
    },
    Pressed(Position),
    Notice(Notice),
    GameEnded(Summary),
    GivingUp,
}

/// The machine's reply to an observation.
pub(super) struct Orders {
    pub commands: Vec<Command>,
    pub query: Query,
}
