//! Our own form for a game: each board in turn, which needs no opening and allows gaps and undos.

use anyhow::Result;
use pilot2048_core::{Direction, Position};
use serde::{Deserialize, Serialize, de::IgnoredAny};

use super::{GameRecord, Loaded, LoggedBoard};
use crate::jsonl::{self, Format, Reader};

pub const FORMAT: Format = Format {
    name: "pilot2048-game",
    version: 1,
};

#[derive(Serialize, Deserialize)]
struct Line {
    /// The first move since the board before, if it is known.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    played: Option<Direction>,
    board: Position,
}

pub fn read(bytes: &[u8]) -> Result<Loaded> {
    // Lines may end in CR alone.
    let text = String::from_utf8_lossy(bytes.trim_ascii_start());
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let text = text.as_bytes();
    let (mut reader, IgnoredAny) = Reader::open(text, FORMAT)?;
    super::follow(|| {
        let line = reader.next::<Line>()?;
        let is_cut = line.is_none() && (reader.sound_bytes as usize) < text.len();
        anyhow::ensure!(!is_cut, "its last line is cut short");
        Ok(line.map(|line| LoggedBoard {
            board: line.board,
            keys: Vec::from_iter(line.played),
            line: reader.line_number,
            begins_game: false,
        }))
    })
}

pub fn write(game: &GameRecord) -> Result<Vec<u8>> {
    let mut bytes = FORMAT.header(())?;
    let mut add = |played, board| jsonl::append(&mut bytes, &Line { played, board });
    add(None, game.start)?;
    let mut line = vec![game.start];
    let turns = game.turns.iter().map(|turn| (turn.board, Some(turn)));
    for (board, turn) in turns.chain([(game.end, None)]) {
        // An undo goes back one board at a time, since a long jump could pass for a new game.
        while line.pop_if(|last| *last != board).is_some() {
            add(None, line.last().copied().unwrap_or(board))?;
        }
        if let Some(turn) = turn {
            add(turn.played, turn.next)?;
            line.push(turn.next);
        }
    }
    Ok(bytes)
}
