//! A page's alert, which no screenshot shows. The source draws a stand-in for it, so that it is read
//! and clicked like any other dialog.

use pilot2048_core::{Frame, Point, Rect, Topic};
use pilot2048_vision::{paint_buttons, topic_of};

/// Where the stand-in is, in screen coordinates.
pub(super) const AREA: Rect = Rect::new(0, 0, 400, 160);
const CAPTION: Rect = Rect::new(50, 10, 300, 44);
const OK: Rect = Rect::new(220, 100, 130, 44);
const CANCEL: Rect = Rect::new(50, 100, 130, 44);
const LONGEST_TEXT: usize = 200;

#[derive(Clone, Copy)]
pub(super) struct Alert {
    /// Whether it has "Cancel" beside "OK".
    is_question: bool,
    topic: Topic,
}

impl Alert {
    /// `kind` is the protocol's name for it.
    pub fn new(kind: Option<&str>, text: &str) -> Self {
        Self {
            is_question: kind != Some("alert"),
            topic: topic_of(text),
        }
    }

    /// Whether closing it cannot be taken for a yes. To a page, a lone "OK" and Escape are the same.
    pub fn can_be_dismissed(self) -> bool {
        self.is_question || self.topic != Topic::Offer
    }

    pub fn shortened(text: &str) -> String {
        text.chars().take(LONGEST_TEXT).collect()
    }

    /// Each button's place, its word, and whether it accepts.
    fn buttons(self) -> impl Iterator<Item = (Rect, &'static str, bool)> {
        let cancel = self.is_question.then_some((CANCEL, "Cancel", false));
        [(OK, "OK", true)].into_iter().chain(cancel)
    }

    /// The page's text may be private, or look like a button, so a caption gives only its topic.
    pub fn picture(self) -> Frame {
        let caption = match self.topic {
            Topic::GameResult => "Game over",
            Topic::Offer => "Terms of an offer",
            _ => "A message",
        };
        let buttons = self.buttons().map(|(place, word, _)| (place, word));
        paint_buttons(AREA.width, AREA.height, buttons.chain([(CAPTION, caption)]))
    }

    /// Whether a click at `point` accepts the alert; `None` beside the buttons.
    pub fn answer_at(self, point: Point) -> Option<bool> {
        let hit = self.buttons().find(|(place, ..)| place.contains(point));
        hit.map(|(.., accepts)| accepts)
    }
}
