//! Whose game is being advised.

use std::{fmt, str::FromStr};

use pilot2048_core::{Error, Position};
use pilot2048_strategies::levels::Skill;
use serde::Serialize;

/// The player who is expected to play on. Each but the engine is also a preset.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    /// A person who usually makes 1024.
    Beginner,
    /// A person who usually makes 2048 or 4096.
    Intermediate,
    /// A person who usually makes 8192.
    Expert,
    /// The preset `strong`.
    #[default]
    Engine,
}

impl Level {
    /// From the weakest to the strongest.
    pub const ALL: [Self; 4] = [
        Self::Beginner,
        Self::Intermediate,
        Self::Expert,
        Self::Engine,
    ];

    /// Its name in flags and in JSON.
    pub fn name(self) -> &'static str {
        ["beginner", "intermediate", "expert", "engine"][self as usize]
    }

    /// The level of a person who has come as far as `board`. It only changes when the default target
    /// does, and never goes down within a game.
    pub(super) fn shown_by(board: &Position) -> Self {
        match board.max_tile() {
            ..2048 => Self::Beginner,
            2048..8192 => Self::Intermediate,
            8192.. => Self::Expert,
        }
    }

    /// `None` for the engine.
    pub(super) fn skill(self) -> Option<Skill> {
        Skill::ALL.get(self as usize).copied()
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Level {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let named = Self::ALL
            .into_iter()
            .find(|level| level.name().eq_ignore_ascii_case(text));
        named.ok_or_else(|| {
            let names = Self::ALL.map(Self::name).join(", ");
            Error::failed(format!("`{text}` is not a level; the levels are {names}"))
        })
    }
}
