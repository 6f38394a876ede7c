//! Games that are played in a terminal, and the tables of numbers that resemble them.

use pilot2048_core::{Frame, Position, Rect, Size};
use tiny_skia::Pixmap;

use super::{
    fonts::Fonts,
    grade::{board, other_size, position},
    paint::{Colour, fill, fill_box, placed, rect},
    random::Random,
    scene::{foreign_label, photograph},
};

const ABOVE: [&str; 4] = [
    "Score: 1204  Best: 8192",
    "$ ./2048",
    "2048",
    "moves 16, score 128",
];
const BELOW: [&str; 4] = ["Use w a s d, or q to quit", "> ", "Your move:", "score: 64"];

/// How the cells are parted.
#[derive(Clone, Copy, PartialEq)]
enum Frames {
    None,
    /// Bars between the columns, and dashes only above and below.
    Bars,
    /// Bars, and dashes between all rows, which cross in this character.
    Dashes(char),
    /// Unbroken lines, as box-drawing characters and spreadsheets have.
    Lines,
    /// Each row in brackets: with commas and ragged, or with spaces and in columns.
    Lists,
}

/// A text game: dots, dashes, zeros or blanks for empty cells, in a frame or none. Every other
/// one is not 4x4.
pub fn game(fonts: &Fonts, seed: u64) -> (Frame, Option<Position>) {
    let rng = &mut Random::new(seed);
    let size = if seed.is_multiple_of(2) {
        Size::STANDARD
    } else {
        other_size(rng)
    };
    let board = board(rng, size);
    let frames = frames(rng);
    let empty = match frames != Frames::None && rng.chance(0.7) {
        _ if frames == Frames::Lists => "0",
        true => "",
        false => rng.pick(&[".", ".", "·", "-", "_", "0"]),
    };
    let cells = Vec::from_iter(
        board
            .exponents()
            .iter()
            .map(|&exponent| label(exponent, empty)),
    );
    (
        draw(rng, fonts, &cells, size.columns(), frames).0,
        Some(board),
    )
}

/// A text game that is too large or cut off, or columns of numbers in a terminal or a spreadsheet.
pub fn impostor(fonts: &Fonts, seed: u64) -> (Frame, Option<Position>) {
    let rng = &mut Random::new(seed);
    let sizes = [
        (9, 9),
        (4, 4),
        (5, 5),
        (7, 5),
        (4, 9),
        (4, 4),
        (4, 4),
        (5, 7),
    ];
    let kind = seed as usize % sizes.len();
    let (columns, rows) = sizes[kind];
    let frames = if kind == 7 {
        Frames::Lines
    } else {
        frames(rng)
    };
    let empty = if matches!(frames, Frames::None | Frames::Lists) {
        "0"
    } else {
        ""
    };
    let tiles = position(rng, columns * rows).into_iter();
    let mut cells: Vec<_> = tiles.map(|exponent| label(exponent, empty)).collect();
    for (index, cell) in cells.iter_mut().enumerate() {
        let (column, row) = (index % columns, index / columns);
        match kind {
            // A calendar.
            3 => {
                *cell = if (2..33).contains(&index) {
                    (index - 1).to_string()
                } else {
                    String::new()
                }
            }
            5 => *cell = rng.below(300).to_string(),
            // Powers of two but for one column, as in a table of sizes.
            6 if column == 0 => *cell = (row + 1).to_string(),
            6 if rng.chance(0.1) => *cell = foreign_label(rng),
            // A spreadsheet, with its letters and numbers.
            7 if row == 0 => *cell = ["", "A", "B", "C", "D"][column].to_owned(),
            7 if column == 0 => *cell = row.to_string(),
            7 if row > 4 => cell.clear(),
            _ => {}
        }
    }
    let (frame, table) = draw(rng, fonts, &cells, columns, frames);
    // The last row or column is cut off, with a little of the one before it or without.
    let mut kept = |cells: usize| 1.0 - rng.between(0.7, 1.1) / cells as f32;
    let end = table.point_at(kept(columns), kept(rows));
    let (width, height) = match kind {
        1 | 2 if rng.chance(0.7) => (frame.width(), end.y as u32),
        1 | 2 => (end.x as u32, frame.height()),
        _ => (frame.width(), frame.height()),
    };
    (frame.crop(Rect::new(0, 0, width, height)).unwrap(), None)
}

fn frames(rng: &mut Random) -> Frames {
    use Frames::{Bars, Dashes, Lines, Lists, None};
    *rng.pick(&[
        None,
        None,
        Bars,
        Dashes('+'),
        Dashes('+'),
        Dashes('-'),
        Lines,
        Lines,
        Lists,
    ])
}

fn label(exponent: u8, empty: &str) -> String {
    match exponent {
        0 => empty.to_owned(),
        _ => (1u32 << exponent).to_string(),
    }
}

/// The table's lines of text. Unbroken lines are written as bars and dashes too.
fn lay_out(rng: &mut Random, cells: &[String], columns: usize, frames: Frames) -> Vec<String> {
    let longest = cells.iter().map(|cell| cell.chars().count()).max().unwrap();
    if frames == Frames::Lists {
        let (width, between) = *rng.pick(&[(0, ", "), (longest, " ")]);
        let list = |row: &[String]| {
            let set: Vec<_> = row.iter().map(|cell| format!("{cell:>width$}")).collect();
            format!("[{}]", set.join(between))
        };
        return cells.chunks(columns).map(list).collect();
    }
    let width = longest.max(3) + rng.below(3);
    let (alignment, is_tall, has_room) = (rng.below(4), rng.chance(0.25), rng.chance(0.6));
    let wall = if frames == Frames::None { " " } else { "|" };
    let room = if has_room { " " } else { "" };
    let row = |cells: &[String]| {
        let set = cells.iter().map(|cell| match alignment {
            0 => format!("{wall}{room}{cell:<width$}{room}"),
            1 => format!("{wall}{room}{cell:^width$}{room}"),
            _ => format!("{wall}{room}{cell:>width$}{room}"),
        });
        set.collect::<String>() + wall
    };
    let spacer = row(&vec![String::new(); columns]);
    let crossing = match frames {
        Frames::Dashes(crossing) => crossing.to_string(),
        _ => "-".to_owned(),
    };
    let rule = spacer.replace(' ', "-").replace('|', &crossing);
    let mut lines = Vec::new();
    for (index, cells) in cells.chunks(columns).enumerate() {
        if frames != Frames::None && (index == 0 || frames != Frames::Bars) {
            lines.push(rule.clone());
        }
        let padding = is_tall.then(|| spacer.clone());
        lines.extend(
            padding
                .clone()
                .into_iter()
                .chain([row(cells)])
                .chain(padding),
        );
    }
    lines.extend((frames != Frames::None).then_some(rule));
    lines
}

/// The picture, and where the table is in it.
fn draw(
    rng: &mut Random,
    fonts: &Fonts,
    cells: &[String],
    columns: usize,
    frames: Frames,
) -> (Frame, Rect) {
    let table = lay_out(rng, cells, columns, frames);
    let (font, size) = (
        fonts.pick_for_terminal(rng),
        rng.scale_between(9.0, 26.0).round(),
    );
    let advance = (size * (font.advance('0') + rng.between(0.0, 0.08))).ceil();
    let leading = (size * rng.between(1.55, 1.9)).round();
    let gap = || vec![String::new()];
    let above = [vec![(*rng.pick(&ABOVE)).to_owned()], gap()].concat();
    let below = [gap(), vec![(*rng.pick(&BELOW)).to_owned()]].concat();
    let first = 1 + rng.below(2);
    let lines = [&above[..first], &table, &below[rng.below(2)..]].concat();

    let corner = [(); 2].map(|()| rng.between(4.0, 120.0).round());
    let longest = lines.iter().map(|line| line.chars().count()).max().unwrap();
    let [width, height] = [longest as f32 * advance, lines.len() as f32 * leading];
    // A board that is not square can be told from a part of one only with room around it.
    let room = if cells.len() == columns * columns {
        0.0
    } else {
        1.0
    };
    let corner = [corner[0], corner[1] + room * 2.0 * leading];
    let mut canvas = Pixmap::new(
        (width + 2.0 * corner[0] + room * 10.0 * advance) as u32,
        (height + 2.0 * corner[1]) as u32,
    )
    .unwrap();
    let shades = [Colour::BLACK, Colour::WHITE];
    let is_light = rng.chance(0.3);
    let [paper, ink] = [is_light, !is_light].map(|shade| shades[usize::from(shade)]);
    let paper = paper.mix(Colour::random(rng), rng.sometimes(0.6, 0.05, 0.25));
    let by_length = [(); 7].map(|()| ink.mix(Colour::random(rng), rng.sometimes(0.6, 0.3, 0.6)));
    let block = |canvas: &mut Pixmap, [x, y, width, height]: [f32; 4], colour: Colour| {
        fill_box(canvas, rect(x, y, width, height), 0.0, &colour.paint(1.0));
    };
    block(&mut canvas, [0.0, 0.0, 4000.0, 4000.0], paper);

    let thickness = (size / 11.0).round();
    for (row, line) in lines.iter().enumerate() {
        let is_ruled = frames == Frames::Lines && (first..first + table.len()).contains(&row);
        let y = corner[1] + row as f32 * leading;
        let middle = (y + leading / 2.0).round();
        for (column, character) in line.chars().enumerate() {
            let x = corner[0] + column as f32 * advance;
            let centre = (x + advance / 2.0).round();
            match character {
                '|' if is_ruled => block(
                    &mut canvas,
                    [centre, middle - leading, thickness, 2.0 * leading],
                    ink,
                ),
                '-' if is_ruled && !line.contains('|') => {
                    let reach = if column + 1 < line.len() {
                        advance
                    } else {
                        0.0
                    };
                    let dash = [centre, middle, reach + thickness, thickness];
                    block(&mut canvas, dash, ink);
                }
                _ => {
                    let left = x + (advance - size * font.advance(character)) / 2.0;
                    let place = placed(size, left, (middle + size / 2.0).round());
                    let colour = match character.is_ascii_digit() {
                        true => by_length[row % by_length.len()],
                        false => ink,
                    };
                    let glyph = font.line(&character.to_string(), 0.0);
                    if let Some(glyph) = glyph.and_then(|glyph| glyph.transform(place)) {
                        fill(&mut canvas, &glyph, &colour.paint(1.0), [0.0; 2]);
                    }
                }
            }
        }
    }
    let place = Rect::new(
        corner[0] as i32,
        (corner[1] + first as f32 * leading) as i32,
        (table[0].chars().count() as f32 * advance) as u32,
        (table.len() as f32 * leading) as u32,
    );
    (photograph(&canvas, rng, 0.4 + size / 50.0), place)
}
