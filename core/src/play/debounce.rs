//! How long a picture must last to be believed.

use std::time::Duration;

use super::millis;

/// At 60 a second.
const ONE_FRAME: Duration = millis(17);

/// The default believes every picture at once.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Debounce {
    /// For an allowed board whose new tile's cell was seen empty just before, but not the tile
    /// growing. A second move may be sliding it past that cell.
    pub unpredicted: Duration,
    /// For an allowed board whose new tile was not seen arriving. It may have slid there in a
    /// second move, whose own new tile is still to come.
    pub sudden: Duration,
    /// For a board that further moves or a new game explain.
    pub likely: Duration,
    /// For any other board: it may be a page that froze while its tiles slid.
    pub unlikely: Duration,
    /// For a move without its new tile, which is almost surely such a page.
    pub unfinished: Duration,
}

impl Debounce {
    pub const PLAYING: Self = Self {
        unpredicted: Duration::ZERO,
        sudden: millis(120),
        likely: millis(400),
        unlikely: millis(4_000),
        unfinished: millis(15_000),
    };
    /// Where someone else presses keys too.
    pub const SHARED: Self = Self {
        unpredicted: ONE_FRAME,
        ..Self::PLAYING
    };
    /// A page that draws a move in two steps shows the first for one frame.
    pub const FLICKERING: Self = Self {
        sudden: ONE_FRAME,
        ..Self::PLAYING
    };
    /// Without an animation or a flicker, no picture shows half a move.
    pub const UNANIMATED: Self = Self {
        sudden: Duration::ZERO,
        ..Self::PLAYING
    };
    /// A wrong hint costs little, and a late one is of no use.
    pub const WATCHING: Self = Self {
        likely: millis(60),
        unlikely: millis(400),
        unfinished: millis(1_000),
        ..Self::UNANIMATED
    };
}
