//! Our own form for a game: each board in turn, which needs no opening and allows gaps and undos.

use anyhow::Result;
use pilot2048_core::{Board, Direction};
use serde::{Deserialize, Serialize, de::IgnoredAny};

use super::{GameRecord, Loaded};
use crate::jsonl::{self, Format, Reader};

const FORMAT: Format = Format {
    name: "pilot2048-game",
    version: 1,
};

#[derive(Serialize, Deserialize)]
struct Entry {
    /// The first move since the board before, if it is known.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    played: Option<Direction>,
    board: Board,
}

pub fn read(text: &[u8]) -> Result<Loaded> {
    let (mut reader, IgnoredAny) = Reader::open(text, FORMAT)?;
    super::follow(|| {
        let entry = reader.next::<Entry>()?;
        let is_cut = entry.is_none() && (reader.sound_bytes as usize) < text.len();
        anyhow::ensure!(!is_cut, "its last line is cut short");
        Ok(entry.map(|entry| (entry.board, Vec::from_iter(entry.played))))
    })
}

pub fn write(game: &GameRecord) -> Result<Vec<u8>> {
    let (mut bytes, mut last) = (FORMAT.header(())?, None);
    let mut add = |played, board| match last.replace(board) == Some(board) {
        true => Ok(()),
        false => jsonl::append(&mut bytes, &Entry { played, board }),
    };
    add(None, game.start)?;
    for turn in &game.turns {
        add(None, turn.board)?;
        add(turn.played, turn.next)?;
    }
    add(None, game.end)?;
    Ok(bytes)
}
