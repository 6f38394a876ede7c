//! What can go wrong on the desk, and the count of what did.

use std::collections::BTreeMap;

use pilot2048_core::Size;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fault {
    LostKey,
    LateKey,
    Frozen,
    Moved,
    Zoomed,
    Scrolled,
    Covered,
    Unfocused,
    Reloaded,
    OwnMove,
    Undo,
    NewGame,
    SavedGame,
    Washed,
    Dialog,
    Cooldown,
    /// It takes the keys until the board is clicked.
    Advert,
    Offer,
}

/// Where the game is played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    Faultless,
    Desktop,
    UnknownFocus,
    OwnWindow,
}

/// Those that strike at any moment; the other two strike keys.
pub const MISHAPS: [Fault; 16] = {
    use Fault::*;
    [
        Frozen, Moved, Zoomed, Scrolled, Covered, Unfocused, Reloaded, OwnMove, Undo, NewGame,
        SavedGame, Washed, Dialog, Cooldown, Advert, Offer,
    ]
};

#[derive(Debug, Default)]
pub struct Tally {
    pub faults: BTreeMap<Fault, u64>,
    /// The moves on each size.
    pub sizes: BTreeMap<Size, u64>,
    /// Moves chosen for a board that the last picture did not show.
    pub misread: u64,
    /// The same, for a board taken early while a fault slipped a second change in beside the key.
    /// A tile that slid onto its twin looks like one tile until they merge, so no picture tells.
    pub too_early: u64,
    /// Moves on a board that was read rightly, and that a fault changed before the key.
    pub overtaken: u64,
    pub sent_elsewhere: u64,
    /// Clicks that agreed to an offer, or that touched one in the person's own window.
    pub wrong_clicks: u64,
    /// Restarts while the last picture showed a live game.
    pub thrown_away: u64,
    /// Games called over, though the page never showed a lost board after the last key.
    pub ended_alive: u64,
}
