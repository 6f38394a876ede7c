//! A page's alert, which no screenshot shows. The source draws a stand-in for it, so that it is read
//! and clicked like any other dialog.

use std::time::{Duration, Instant};

use pilot2048_core::{Frame, Point, Rect};
use pilot2048_vision::paint_buttons;

/// Where the stand-in is, in screen coordinates.
pub(super) const AREA: Rect = Rect::new(0, 0, 400, 160);
const OK: Rect = Rect::new(220, 60, 130, 44);
const CANCEL: Rect = Rect::new(50, 60, 130, 44);
const LONGEST_TEXT: usize = 200;
/// The play loop has answered an alert by then, if it tells of a win or a loss.
const ANSWER_TIME: Duration = Duration::from_secs(5);

#[derive(Clone, Copy)]
pub(super) struct Alert {
    /// Whether it has "Cancel" beside "OK".
    is_question: bool,
    opened: Instant,
}

impl Alert {
    /// `kind` is the protocol's name for it.
    pub fn new(kind: Option<&str>) -> Self {
        Self {
            is_question: kind != Some("alert"),
            opened: Instant::now(),
        }
    }

    /// Whether it waits for a person, who could only say "OK".
    pub fn is_ignored_notice(self) -> bool {
        !self.is_question && self.opened.elapsed() > ANSWER_TIME
    }

    pub fn shortened(text: &str) -> String {
        text.chars().take(LONGEST_TEXT).collect()
    }

    /// Each button's place, its word, and whether it accepts.
    fn buttons(self) -> impl Iterator<Item = (Rect, &'static str, bool)> {
        let cancel = self.is_question.then_some((CANCEL, "Cancel", false));
        [(OK, "OK", true)].into_iter().chain(cancel)
    }

    /// The page's text is left out, since words in it could be taken for a button.
    pub fn picture(self) -> Frame {
        let buttons = self.buttons().map(|(place, word, _)| (place, word));
        paint_buttons(AREA.width, AREA.height, buttons)
    }

    /// Whether a click at `point` accepts the alert; `None` beside the buttons.
    pub fn answer_at(self, point: Point) -> Option<bool> {
        let hit = self.buttons().find(|(place, ..)| place.contains(point));
        hit.map(|(.., accepts)| accepts)
    }
}
