//! The replays of 2048verse: the present format, and the old one of 2048league.
//!
//! Both are a header and then records: two for the opening tiles, and one for each move with the
//! tile that followed it.

use anyhow::{Context, Result, anyhow, ensure};
use pilot2048_core::{Direction, Position, Size};

use super::{GameRecord, Loaded, NewTile, OPENING_TILES, new_tiles, single_moves};

/// What follows the size in the header that we write.
const MODE: &str = "-1_";
const OLD_HEADER: &str = "replay";
/// The bits of a record for a move whose time is not known.
const UNKNOWN_TIME: usize = 0x7ff << 10;
/// The old format's characters after ASCII's: those from 0x80 in code page 850.
const OLD_DIGITS: &str = "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜø£Ø×ƒá";
const OLD_DIRECTIONS: [Direction; 4] = [
    Direction::Up,
    Direction::Right,
    Direction::Down,
    Direction::Left,
];
/// Text that is no replay does not make this many legal moves by chance.
const TELLING_MOVES: usize = 8;

struct Record {
    direction: Direction,
    column: usize,
    row: usize,
    exponent: u8,
}

/// The present format's digits, in base 128.
fn digits() -> Vec<char> {
    let letters = ('0'..='9').chain('a'..='z').chain('A'..='Z');
    letters.chain('À'..='ÿ').chain(['¤', '¾']).collect()
}

/// `None` if `bytes` are no replay.
pub fn read(bytes: &[u8]) -> Option<Result<Loaded>> {
    let whole = text(bytes);
    let text = whole.trim_start();
    let length = |loaded: &Loaded| loaded.games[0].turns.len();
    let is_telling = |loaded: &Loaded| length(loaded) >= TELLING_MOVES;
    if let Some((size, rest)) = split_size(text).filter(|(_, rest)| rest.starts_with('-')) {
        let records = rest.split_once('_').context("its header is cut short");
        return Some(records.and_then(|(_, records)| play(size?, new_records(records))));
    }
    let Some(rest) = text.strip_prefix(OLD_HEADER) else {
        // Some programs keep an old replay without its header.
        let played = play(Size::STANDARD, old_records(&whole));
        return played.ok().filter(is_telling).map(Ok);
    };
    let play_old = |records: &str| {
        let (size, records) = split_size(records).unwrap_or((Ok(Size::STANDARD), records));
        play(size?, old_records(records))
    };
    // The header's separator is optional, and is also a valid record.
    Some(
        match (rest.strip_prefix(['_', ':']).map(play_old), play_old(rest)) {
            (Some(Ok(separated)), _) if separated.flaw.is_none() => Ok(separated),
            (Some(Ok(separated)), Ok(joined)) if length(&separated) >= length(&joined) => {
                Ok(separated)
            }
            (_, Ok(joined)) if joined.flaw.is_none() || is_telling(&joined) => Ok(joined),
            (Some(separated), _) => separated,
            (None, joined) if split_size(rest).is_some() => joined,
            (None, _) => return None,
        },
    )
}

/// Whether a file that begins with `start` is a replay, by its header.
pub fn has_header(start: &[u8]) -> bool {
    let start = start.trim_ascii_start();
    let is_played =
        |loaded: Loaded| loaded.flaw.is_none() || loaded.games[0].turns.len() >= TELLING_MOVES;
    let mut word = start.iter().take_while(|byte| !byte.is_ascii_whitespace());
    (matches!(start, [b'1'..=b'9', b'x', b'1'..=b'9', b'-', ..]) && word.any(|&byte| byte == b'_'))
        || (start.starts_with(OLD_HEADER.as_bytes())
            && read(start).is_some_and(|loaded| loaded.is_ok_and(is_played)))
}

/// The site's files are Latin-1, and pasted text is saved as UTF-8.
fn text(bytes: &[u8]) -> String {
    String::from_utf8(bytes.into())
        .unwrap_or_else(|_| bytes.iter().copied().map(char::from).collect())
}

/// The board's size at the start of `text`, such as `3x4`, and what follows it.
fn split_size(text: &str) -> Option<(pilot2048_core::Result<Size>, &str)> {
    let (size, rest) = text.split_at_checked("3x4".len())?;
    matches!(size.as_bytes(), [b'1'..=b'9', b'x', b'1'..=b'9']).then(|| (size.parse(), rest))
}

fn digit(digits: &[char], character: char) -> Result<usize> {
    let digit = digits.iter().position(|&digit| digit == character);
    digit.with_context(|| format!("{character:?} is no character of a replay"))
}

fn new_records(text: &str) -> impl Iterator<Item = Result<Record>> {
    let (digits, mut characters) = (digits(), text.chars().filter(|c| !c.is_whitespace()));
    std::iter::from_fn(move || {
        let three = [
            Some(characters.next()?),
            characters.next(),
            characters.next(),
        ];
        let bits = three.into_iter().try_fold(0, |bits, character| {
            anyhow::Ok(bits << 7 | digit(&digits, character.context("it is cut short")?)?)
        });
        Some(bits.map(|bits| Record {
            direction: Direction::ALL[bits & 3],
            exponent: (bits >> 2 & 3) as u8 + 1,
            column: bits >> 4 & 7,
            row: bits >> 7 & 7,
        }))
    })
}

/// A space is a record here, but the ends of lines are not.
fn old_records(text: &str) -> impl Iterator<Item = Result<Record>> {
    let digits: Vec<char> = (' '..='~').chain(OLD_DIGITS.chars()).collect();
    let characters = text.chars().filter(|c| !matches!(c, '\r' | '\n'));
    characters.map(move |character| {
        digit(&digits, character).map(|bits| Record {
            row: bits & 3,
            column: bits >> 2 & 3,
            exponent: (bits >> 4 & 1) as u8 + 1,
            direction: OLD_DIRECTIONS[bits >> 5],
        })
    })
}

/// The game up to its first flaw.
fn play(size: Size, mut records: impl Iterator<Item = Result<Record>>) -> Result<Loaded> {
    let mut start = Position::empty(size);
    for _ in 0..OPENING_TILES {
        let record = records.next().unwrap_or(Err(anyhow!("it is cut short")));
        start = (record.and_then(|record| place(start, &record))).context("the opening tiles")?;
    }
    let mut game = GameRecord::new(start);
    let played = (1..).zip(records).try_for_each(|(number, record)| {
        let step = |record: Record| {
            let (board, direction) = (game.end, record.direction);
            let slide = board.slide(direction);
            let slide = slide.with_context(|| format!("{direction} is illegal on {board}"))?;
            game.push(direction, place(slide.board, &record)?);
            Ok(())
        };
        (record.and_then(step)).with_context(|| format!("move {number}"))
    });
    Ok(Loaded::new(vec![game], played.err()))
}

fn place(board: Position, record: &Record) -> Result<Position> {
    let &Record { row, column, .. } = record;
    let size = board.size();
    let at = format_args!("row {}, column {}", row + 1, column + 1);
    ensure!(
        row < size.rows() && column < size.columns(),
        "the new tile is in {at}, outside a {size} board"
    );
    ensure!(record.exponent <= 2, "the new tile is neither a 2 nor a 4");
    let cell = size.columns() * row + column;
    ensure!(
        board.exponents()[cell] == 0,
        "the new tile is on a full cell, in {at}"
    );
    Ok(board.with_spawn(cell, record.exponent))
}

/// The game as the site saves it, or why this format cannot hold it.
pub fn write(game: &GameRecord) -> Result<Vec<u8>, &'static str> {
    let (digits, size) = (digits(), game.start.size());
    let mut bytes = Vec::from(format!("{size}{MODE}"));
    let mut add = |direction: Direction, (cell, exponent): NewTile| {
        let (row, column) = (cell / size.columns(), cell % size.columns());
        let tile = usize::from(exponent - 1) << 2 | column << 4 | row << 7;
        let bits = UNKNOWN_TIME | tile | direction as usize;
        bytes.extend([14, 7, 0].map(|shift| digits[bits >> shift & 127] as u8));
    };
    match new_tiles(&Position::empty(size), &game.start) {
        Some(tiles) if tiles.len() == OPENING_TILES => {
            tiles.into_iter().for_each(|tile| add(Direction::Up, tile));
        }
        _ => return Err("it does not begin with two opening tiles"),
    }
    for turn in &game.turns {
        if turn.is_undone {
            return Err("a move was undone");
        }
        // If the move was not told, any gives the same board.
        let (direction, tile) = single_moves(&turn.board, &turn.next)
            .find(|&(direction, _)| turn.played.is_none_or(|told| told == direction))
            .ok_or("some of its boards were missed")?;
        add(direction, tile);
    }
    Ok(bytes)
}
