//! What was read in a picture, in the form that scripts get.

use std::fmt;

use pilot2048_core::{Error, Overlay, Reading};
use serde::{Deserialize, Serialize};

/// The state of the game in a picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum PictureStatus {
    /// A board with no message over it.
    Playing,
    /// The game says that it is won.
    Won,
    /// The game says that it is over.
    Over,
    /// No board was found.
    None,
    /// The picture could not be read.
    Error,
}

/// Its name in JSON.
impl fmt::Display for PictureStatus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// The fields that `replay --json` gives for a picture's reading.
#[derive(Clone, Debug, Serialize)]
pub struct PictureSummary {
    /// The state of the game.
    pub status: PictureStatus,
    /// The tile values, with `None` for a cell in doubt.
    pub board: Option<Vec<Vec<Option<u32>>>>,
    /// Why the board is not whole.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
}

impl PictureSummary {
    /// Sums up an estimator's answer.
    pub fn of(reading: Result<&Reading, &Error>) -> Self {
        let view = reading.ok().and_then(Reading::view);
        Self {
            status: match (reading, view.map(|view| view.overlay)) {
                (Err(_), _) => PictureStatus::Error,
                (_, None) => PictureStatus::None,
                (_, Some(Some(Overlay::Won))) => PictureStatus::Won,
                (_, Some(Some(Overlay::Over))) => PictureStatus::Over,
                _ => PictureStatus::Playing,
            },
            board: view.map(|view| view.rows()),
            reason: match reading {
                Ok(reading) => reading.whole_board().err().map(str::to_owned),
                Err(error) => Some(error.to_string()),
            },
        }
    }
}
