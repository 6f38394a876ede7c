use crate::{Point, Rect, Size};

/// What a button's words promise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ButtonRole {
    /// Play on after the win, as "Keep going" and "Continue" do.
    KeepGoing,
    /// Throw the game away and start another, as "Try again" and "New game" do.
    Restart,
    /// Close a message, as "OK", "Done" and "Close" do.
    Acknowledge,
    /// Agree to a question, as "Yes" does.
    Agree,
    /// Refuse, as "Cancel" and "No" do. Beside it, "OK" answers a question.
    Decline,
    /// Turn down what a page asks for, as "Skip", "No thanks" and "Reject all" do.
    Dismiss,
    /// Leave a game's title screen, as "Play" and "Start" do.
    Start,
    /// Take up terms, cookies or an offer, as "Accept all" does. It is never clicked.
    Consent,
    /// Pick this size in a new game's menu, as "5 × 5" does.
    ChooseSize(Size),
    /// Pick a size that such a menu does not list, as "Custom" does.
    CustomSize,
}

/// What the text around a button is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Topic {
    /// A win or a loss, and no offer.
    GameResult,
    /// Money, terms, cookies or anything else that only the person may agree to.
    Offer,
    /// Anything else, or text that was not read.
    Unknown,
}

/// Words that were read with certainty, and that stand alone as a button's do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Button {
    /// What a click does.
    pub role: ButtonRole,
    /// The words, in their usual spelling.
    pub label: &'static str,
    /// The words' place, in the frame's pixels.
    pub rect: Rect,
    /// What the text around it is about, where that decides what a click means.
    pub topic: Topic,
}

impl Button {
    /// A button whose words lie in `rect`.
    pub fn new(role: ButtonRole, label: &'static str, rect: Rect) -> Self {
        Self {
            role,
            label,
            rect,
            topic: Topic::Unknown,
        }
    }

    /// Where to click.
    pub fn middle(&self) -> Point {
        self.rect.point_at(0.5, 0.5)
    }
}
