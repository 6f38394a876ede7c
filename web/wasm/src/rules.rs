//! The calls that need no weights.

use anyhow::Result;
use pilot2048_core::{Game, Size};
use serde::Deserialize;
use serde_json::json;

use crate::{bridge::reply, line::Line, reading};

/// A call of the small module.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs, reason = "the page's protocol describes each")]
pub enum Request {
    Opening { size: Size, seed: u64 },
    Replay(Line),
    Record(Line),
    Parse { text: String },
    Tiles { size: Size },
}

/// Replies to `request`.
pub fn answer(request: Request, _: Vec<u8>) -> Result<()> {
    match request {
        Request::Opening { size, seed } => {
            reply(Game::new(size, seed, 0, Game::FOUR_CHANCE).board())
        }
        Request::Replay(line) => reply(line.end()?),
        Request::Record(line) => reply(String::from_utf8(line.record()?.to_saved_game()?)?),
        Request::Parse { text } => {
            let typed = reading::first_board(text.as_bytes())?;
            reply(json!({ "board": typed.board, "doubt": typed.doubt }))
        }
        Request::Tiles { size } => reply(Vec::from_iter((0..=size.max_exponent()).map(tile))),
    }
}

/// The number on a tile, or 0 for an empty cell.
pub(crate) fn tile(exponent: u8) -> u32 {
    if exponent == 0 { 0 } else { 1 << exponent }
}
