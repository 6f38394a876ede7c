//! Tells the buttons of the game's messages from the rest of its window.

use std::time::Duration;

use super::message::Message;
use crate::{
    Button, ButtonRole, Focus, Rect,
    play::{longer_side, millis, protocol::Scan},
};

/// Between scans, so that two in a row show a dialog that has stopped moving.
const SCAN_INTERVAL: Duration = millis(200);
/// An older scan may tell of a message that has gone.
const SCAN_LIFE: Duration = millis(2_000);
/// After longer, a page may have gained a banner whose buttons must not pass for the game's.
const PERMANENT_BUTTONS_LIFE: Duration = millis(20_000);
/// After an action, the window gets this long to change before it is scanned.
const REACTION_TIME: Duration = millis(300);
/// A window that has not come to rest after this many scans may never do so.
const MOST_SCANS: usize = 4;

/// The buttons that are there during play.
struct PermanentButtons {
    buttons: Vec<Button>,
    /// The board's place at that time.
    board: Rect,
    seen_at: Duration,
}

/// What the last scans showed.
#[derive(Default)]
pub(super) struct Dialogs {
    latest: Option<(Scan, Duration)>,
    /// The latest scan's buttons that the one before it had in the same place.
    steady: Vec<Button>,
    /// Whether the one before it had no others, and the same focus.
    is_settled: bool,
    /// Since the last action or new board.
    scans: usize,
    permanent: Option<PermanentButtons>,
    next_scan: Duration,
}

impl Dialogs {
    pub fn note(&mut self, scan: Scan, now: Duration) {
        // Of any age: on a busy machine, one scan has expired before the next is done.
        let last = self.latest.as_ref().map(|(last, _)| last);
        let earlier = last.map_or(&[][..], |last| &last.buttons);
        let is_steady = |button: &&Button| {
            let is_twin = |old: &Button| old.label == button.label && is_at(old.rect, button.rect);
            earlier.iter().any(is_twin)
        };
        self.steady = scan.buttons.iter().filter(is_steady).copied().collect();
        self.is_settled = self.steady.len() == scan.buttons.len()
            && last.is_some_and(|last| last.focus == scan.focus);
        self.latest = Some((scan, now));
        self.scans += 1;
        self.next_scan = now + SCAN_INTERVAL;
    }

    /// Drops what was seen before an action or a new board.
    pub fn forget(&mut self, now: Duration) {
        self.latest = None;
        self.steady.clear();
        self.scans = 0;
        self.next_scan = now + REACTION_TIME;
    }

    pub fn is_scan_due(&self, now: Duration) -> bool {
        now >= self.next_scan
    }

    pub fn scan(&self, now: Duration) -> Option<&Scan> {
        let (scan, taken) = self.latest.as_ref()?;
        (now < *taken + SCAN_LIFE).then_some(scan)
    }

    pub fn focus(&self, now: Duration) -> Option<Focus> {
        self.scan(now).map(|scan| scan.focus)
    }

    pub fn is_settled(&self, now: Duration) -> bool {
        self.is_settled && self.scan(now).is_some()
    }

    /// Whether further scans are unlikely to tell more.
    pub fn has_looked(&self, now: Duration) -> bool {
        (self.is_settled || self.scans >= MOST_SCANS) && self.scan(now).is_some()
    }

    /// For when they were learnt behind a box, which hid some of them.
    pub fn forget_permanent_buttons(&mut self) {
        self.permanent = None;
    }

    /// Whether it was learnt lately, or `None` if never.
    pub fn knows_permanent_buttons(&self, now: Duration) -> Option<bool> {
        Some(now < self.permanent.as_ref()?.seen_at + PERMANENT_BUTTONS_LIFE)
    }

    /// Takes the latest scan for the window as it is during play.
    pub fn learn_permanent_buttons(&mut self, board: Rect, now: Duration) {
        let shows_board = |scan: &&Scan| matches!(scan.focus, Focus::OnBoard | Focus::Unknown);
        if let Some(scan) = self.scan(now).filter(shows_board) {
            self.permanent = Some(PermanentButtons {
                buttons: scan.buttons.clone(),
                board,
                seen_at: now,
            });
        }
    }

    /// The buttons of the message that shows now, around a board that was last seen at `board`.
    pub fn message(&self, board: Rect, now: Duration) -> Message {
        let Some(scan) = self.scan(now) else {
            return Message::default();
        };
        let is_window = scan.focus == Focus::OnDialog;
        let belongs = |button: &Button| {
            // A browser shows its alert far from the board; a page shows its own messages near it.
            let is_placed = is_near(button, board) || matches!(button.label, "OK" | "Cancel");
            scan.is_dialog_alone
                || board.contains(button.middle())
                || ((is_placed || is_window) && self.is_new(button, board))
        };
        Message {
            is_window,
            seen: scan.buttons.iter().copied().filter(belongs).collect(),
            steady: self.steady.iter().copied().filter(belongs).collect(),
        }
    }

    /// The buttons in the whole window, however far from the board, but for its own "New game".
    pub fn page(&self, now: Duration) -> Message {
        let others = |buttons: &[Button]| {
            let all = buttons.iter().copied();
            all.filter(|button| button.role != ButtonRole::Restart)
                .collect()
        };
        self.scan(now).map_or(Message::default(), |scan| Message {
            is_window: scan.focus == Focus::OnDialog,
            seen: others(&scan.buttons),
            steady: others(&self.steady),
        })
    }

    fn is_new(&self, button: &Button, board: Rect) -> bool {
        let Some(PermanentButtons {
            buttons: permanent,
            board: board_then,
            ..
        }) = &self.permanent
        else {
            return false;
        };
        let is_same = |old: &Button| {
            let moved = Rect {
                x: old.rect.x + board.x - board_then.x,
                y: old.rect.y + board.y - board_then.y,
                ..old.rect
            };
            // A game's own "New game" may come twice. Other words are new only if they were nowhere.
            let is_in_place = button.role != ButtonRole::Restart
                || board.width.abs_diff(board_then.width) > board.width / 50
                || [old.rect, moved]
                    .iter()
                    .any(|r| r.contains(button.middle()));
            old.label == button.label && is_in_place
        };
        !permanent.iter().any(is_same)
    }

    /// A button beside the board that starts a new game at any time.
    pub fn permanent_restart(&self, board: Rect, now: Duration) -> Option<Button> {
        self.scan(now)?;
        let restarts = |b: &&Button| b.role == ButtonRole::Restart && is_near(b, board);
        // Beside a "New game", a plain "Reset" may be for the best score.
        let buttons = self.steady.iter().filter(restarts).copied();
        buttons.min_by_key(|button| button.label == "Reset")
    }
}

fn is_at(one: Rect, other: Rect) -> bool {
    one.x.abs_diff(other.x).max(one.y.abs_diff(other.y)) <= one.height / 4
}

/// Farther out lie the browser's tabs and the page's other contents.
fn is_near(button: &Button, board: Rect) -> bool {
    board
        .grown(longer_side(board) * 2 / 3)
        .contains(button.middle())
}
