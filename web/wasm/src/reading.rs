//! The board in a picture or a text.

use std::io::Read;

use anyhow::{Context, Result, bail};
use pilot2048_analysis::{boards, games};
use pilot2048_core::{
    Cell, Notation, Pipeline, Reading, TypedBoard, decode_text, read_with_fallback,
};
use pilot2048_vision::{decode_picture, is_picture};
use serde::Serialize;

use crate::rules::tile;

/// A longer list of what a cell may hold would not help anyone to choose.
const MOST_CANDIDATES: usize = 6;

#[derive(Serialize)]
pub struct BoardReading {
    cells: Vec<Vec<Option<u32>>>,
    candidates: Vec<Vec<u32>>,
    doubt: Option<String>,
}

pub fn first_board(utf8: impl Read) -> Result<TypedBoard> {
    let listed = boards::read_utf8(utf8, Notation::default()).next();
    Ok(listed.context("it holds no board")??.board?)
}

/// `None` for the record of a whole game.
pub fn read(pipeline: &Pipeline, file: &[u8]) -> Result<Option<BoardReading>> {
    if is_picture(file) {
        return read_picture(pipeline, file).map(Some);
    }
    if games::is_game(file) || games::read(file).is_ok() {
        return Ok(None);
    }
    let typed = first_board(decode_text(file))?;
    let known = |row: Vec<u32>| row.into_iter().map(Some).collect();
    Ok(Some(BoardReading {
        cells: typed.board.rows().into_iter().map(known).collect(),
        candidates: Vec::new(),
        doubt: typed.doubt,
    }))
}

fn read_picture(pipeline: &Pipeline, file: &[u8]) -> Result<BoardReading> {
    let frame = decode_picture(file)?;
    let (estimator, fallback) = (pipeline.estimator()?, pipeline.fallback_estimator()?);
    let (reading, _) = read_with_fallback(&*estimator, fallback.as_deref(), &frame, None)?;
    let view = match &reading {
        Reading::Board(view) => view,
        Reading::NoBoard(reason) => bail!("{reason}"),
    };
    let candidates = |cell: &Cell| {
        let tiles = Vec::from_iter(cell.candidates.iter().map(tile));
        Some(tiles)
            .filter(|tiles| tiles.len() <= MOST_CANDIDATES)
            .unwrap_or_default()
    };
    Ok(BoardReading {
        cells: view.rows(),
        candidates: view.cells.iter().map(candidates).collect(),
        doubt: reading.whole_board().err().map(str::to_owned),
    })
}
