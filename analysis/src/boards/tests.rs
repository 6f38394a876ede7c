use pilot2048_core::{Position, Size};
use proptest::{prop_assert_eq, proptest};

use super::*;
use crate::mutation::{mutated, seeded};

const K: &str = "8192 2048 1024 4/512 128 32 2/8 4 0 0/2 0 0 0";
const LOW: &str = "0 0 0 0/0 0 0 0/2 4 0 0/8 0 0 16";
const CELLS: &str = "8192,2048,1024,4,512,128,32,2,8,4,0,0,2,0,0,0";

/// Each board, or each error after its line.
fn found(text: &str) -> Vec<String> {
    let written = |ListedBoard { line, board }| match board {
        Ok(typed) => typed.board.to_string(),
        Err(error) => format!("{line}: {error}"),
    };
    read(text.as_bytes(), Notation::default())
        .map(|entry| written(entry.unwrap()))
        .collect()
}

fn names(name: impl Fn(usize) -> String) -> String {
    Vec::from_iter((0..16).map(name)).join(",")
}

#[test]
fn a_board_may_span_lines() {
    let rows = K.replace('/', "\n");
    let json = serde_json::to_string_pretty(&K.parse::<Position>().unwrap()).unwrap();
    for text in [
        &rows,
        &rows.replace(' ', "\t").replace("\t0", "\t"),
        &rows.replace('\n', "\r\n\r\n"),
        &json,
        &json.replace("  ", "\t"),
        "# saved\n8.192e+03 2.048e+03 1.024e+03 4.0e+00\n512 128 32 2\n8 4 _ _\n2 . . .",
        "[[8192 2048 1024    4]\n [ 512  128   32    2]\n [   8    4    0    0]\n [   2    0    0    0]]",
        "array([[8192, 2048, 1024, 4],\n  [512, 128, 32, 2],\n  [8, 4, 0, 0],\n  [2, 0, 0, 0]],\n  dtype=uint32)",
        "array([8192, 2048, 1024, 4, 512, 128, 32, 2, 8, 4, 0,\n  0, 2, 0, 0, 0])",
        "-----\n| 8192 | 2048 | 1024 | 4 |\n-----\n| 512 | 128 | 32 |> 2 <|\n-----\n| 8 | 4 |  |  |\n-----\n| 2 | | | |\n-----",
        "┌──┬──┐\n│8k│2k│1k│4│\n├──┼──┤\n│512│128│32│2│\n│8│4│ │ │\n│2│ │ │ │\n└──┴──┘",
    ] {
        assert_eq!(found(text), [K], "{text}");
        assert_eq!(
            found(&format!("{text}\n{text}\n\n{LOW}\n{text}")),
            [K, K, LOW, K],
            "{text}"
        );
    }
}

#[test]
fn a_header_picks_the_columns() {
    let cells = names(|cell| format!("c{cell}"));
    let squares = names(|cell| format!("{}{}", b"ABCD"[cell % 4] as char, cell / 4 + 1));
    let numbers = names(|cell| cell.to_string());
    for text in [
        format!("```csv\n{cells}\n{CELLS}\n```"),
        [&cells, CELLS]
            .map(|line| Vec::from_iter(line.rsplit(',')).join(","))
            .join("\n"),
        [
            &names(|cell| format!("{}-{}", cell / 4 + 1, cell % 4 + 1)),
            CELLS,
        ]
        .map(|line| Vec::from_iter(line.rsplit(',')).join(","))
        .join("\n"),
        [&squares, CELLS]
            .map(|line| Vec::from_iter(line.rsplit(',')).join(","))
            .join("\n"),
        format!("sep=;\nid,{cells},best move\n2,{CELLS},up").replace(',', ";"),
        format!("{squares},score\n{CELLS},2048\n{squares},score\n,,,,"),
        format!("{numbers}\n{}", CELLS.replace("1024", "\"1,024\"")),
        format!("{cells}\n{}\n{CELLS}", names(|_| "-".to_owned())),
        format!(",{numbers}\n4,{CELLS}"),
        format!("game,Position,note\n1,\"{CELLS}\",\"good, or not\""),
        "board\ndba2975132001000".to_owned(),
        "A,B,C,D\n8192,2048,1024,4\n512,128,32,2\n8,4,,\n2,,,".to_owned(),
        ",0,1,2,3\n0,8192,2048,1024,4\n1,512,128,32,2\n2,8,4,,\n3,2,,,".to_owned(),
    ] {
        assert_eq!(found(&text), [K], "{text}");
    }
    let short = found(&format!("{}\n{CELLS}", cells.replace("c0", "id")));
    assert!(
        short[0].starts_with("1: the header has 16 columns"),
        "{short:?}"
    );
    let unclear = format!("id,{}\n2,{CELLS}", names(|cell| "x".repeat(cell + 1)));
    let errors = found(&unclear);
    assert!(
        matches!(&errors[..], [only] if only.starts_with("2: expected 16 values, found 17; if")),
        "{errors:?}"
    );
    assert_eq!(
        found(&format!("id,{cells}\n{CELLS}")),
        ["2: the header has 17 columns, and this row 16"]
    );
}

#[test]
fn a_spreadsheets_blank_row_is_told_from_a_gap_or_named_as_unclear() {
    let k = "8192,2048,1024,4\n512,128,32,2\n8,4,,\n2,,,\n";
    let low = ",,,\n,,,\n2,4,,\n8,,,16\n";
    assert_eq!(found(&format!("{low}{k}{low}")), [LOW, K, LOW]);
    assert_eq!(found(&format!("{k},,,\n{k},,,\n{low}")), [K, K, LOW]);
    assert_eq!(found(&format!("{k},,,\n,,,\n")), [K]);
    let unclear = found(",,,\n2,,,\n4,,,\n8,,,\n,,,\n");
    assert!(matches!(&unclear[..], [only] if only.starts_with("1: this blank row may")));
}

#[test]
fn a_bad_row_spoils_only_its_own_board() {
    let rows = K.replace('/', "\n");
    for (bad, cause) in [
        (
            rows.replace("8192 ", ""),
            "1: row 1: expected 4 values, found 3",
        ),
        (
            rows.replace("8192", "8l92"),
            "1: row 1: `8l92` is not a tile",
        ),
        (
            rows.replace("512 ", ""),
            "1: row 2: expected 4 values, found 3",
        ),
        (
            rows.replace("2 0 0 0", ""),
            "1: it has 3 rows, and other boards here are 4x4",
        ),
        (CELLS.replace("8192", "#REF!"), "1: `#REF!` is not a tile"),
        (K.replace("512", "5x2"), "1: row 2: `5x2` is not a tile"),
        (
            format!("Move 7: {}", K.replace("32", "33")),
            "`33` is not a tile",
        ),
        (K.replace("4/512", "5/512"), "`5` is not a tile"),
        (K.replace("/2 0", "/#REF! 0"), "`#REF!` is not a tile"),
        ("2 3/0 0".to_owned(), "`3` is not a tile"),
        ("dba297513200100".to_owned(), "16 digits, not 15"),
        (
            r#"{"board": [[2, 0, 0], [0, 3, 0], [0, 0, 2]]}"#.to_owned(),
            "`3` is not a tile",
        ),
        (
            "[[2, 0, 0, 0],\n [0, 4, 0, 0],".to_owned(),
            "brackets do not close",
        ),
        (
            "1 2 3 0\n0 0 0 0\n0 0 0 0\n0 0 0 0".to_owned(),
            "add --exponents",
        ),
    ] {
        let found = found(&format!("{bad}\n{rows}"));
        assert!(
            matches!(&found[..], [error, board] if error.contains(cause) && board == K),
            "{found:?}"
        );
    }
}

#[test]
fn a_board_is_found_among_words() {
    let rows = |row: &dyn Fn(usize, &str) -> String| {
        Vec::from_iter(K.split('/').enumerate().map(|(at, cells)| row(at, cells))).join("\n")
    };
    let (plain, json) = (
        K.replace('/', "\n"),
        format!("[[{}]]", K.replace('/', "],[").replace(' ', ",")),
    );
    let boxed = |cells: &str| format!("| {} |", cells.replace(' ', " | "));
    let padding = "|   |   |   |   |";
    for text in [
        format!("Hello, board\nScore: 4\n12\n{plain}\nMove 2 of 4, w/a/s/d :("),
        format!("2 340\n{plain}\n1759312345"),
        format!("1 2 3 4\n{plain}\n- - - - - - - - - - - -"),
        format!("Largest: 4 8 16 32\n{plain}"),
        format!("\x1b[2J\x1b[1;31m{}", plain.replace(' ', "\x1b[0m ")),
        format!("2026/10/01 12:00:04 [INFO] move 4 left {K} score 12"),
        format!("12,{K},left"),
        format!("12 left {}", CELLS.replace(',', " ")),
        format!("- **Move 4**: `{K}`"),
        "seed 12, board=dba2975132001000".to_owned(),
        "See https://example.invalid/p/dba2975132001000.".to_owned(),
        format!(r#"{{"merges":[[0,2],[2,0]],"q":[0.1,0.2,0.3,0.4],"cells":{json},"at":[0,2,2]}}"#),
        format!("Board: {}", json.replace("],[", "]\n [")),
        format!("step,state\n1,\"{}\"", json.replace("],[", "]\n [")),
        format!(
            r#"{{"id": "1a2b3c4d5e6f7a8b", "text": "Board:\n{}\nMove?"}}"#,
            K.replace('/', r"\n")
        ),
        format!("Your move: {}", plain.replace(' ', "\t")),
        format!("2 8\n{plain}"),
        rows(&|_, cells| format!("  - [{}]", cells.replace(' ', ", "))),
        rows(&|_, cells| format!("0 0 0 2 -> {cells}")),
        format!(
            " ___ ___ ___ ___\n{}",
            rows(&|_, cells| boxed(cells) + "\n|___|___|___|___|")
        ),
        format!("(array([{CELLS}], dtype=int32), 2, 4.0)"),
        rows(&|at, cells| format!("12:00:0{at} row {at}: [{}]", cells.replace(' ', ", "))),
        rows(&|at, cells| format!("{cells}{}", ["   Score: 12", "", "   Best: 64", ""][at])),
        format!("  0 1 2 3\n{}", rows(&|at, cells| format!("{at} {cells}"))),
        rows(&|_, cells| format!("> {cells}")),
        rows(&|_, cells| format!("+---+\n{padding}\n{}\n{padding}", boxed(cells))),
        format!(
            "| A | B | C | D |\n| - | - | - | - |\n{}",
            rows(&|_, cells| boxed(cells))
        ),
        format!(
            "{padding}\n|---|---|---|---|\n{}",
            rows(&|_, cells| boxed(cells))
        ),
        rows(&|at, cells| boxed(cells) + ["\n|---|---|---|---|", "", "", ""][at]),
        format!("| n | board |\n|:-:|---|\n| 1 | `{K}` |"),
    ] {
        assert_eq!(found(&text), [K], "{text}");
        assert_eq!(found(&format!("{text}\nNext\n{text}\n")), [K, K], "{text}");
    }
    assert!(
        found("Dear diary,\nI made 2048 on 2/4/2016.")[0].starts_with("1: no line holds a board")
    );
}

#[test]
fn a_file_tells_the_size_of_its_boards() {
    for size in Size::all().filter(|size| size.to_string() != "8x4") {
        let cells = Vec::from_iter((0..size.cells()).map(|cell| (cell % 3) as u8));
        let board = Position::from_exponents(size, &cells).unwrap();
        let (line, columns) = (board.to_string(), size.columns());
        let place = |cell| format!("r{}c{}", cell / columns, cell % columns);
        let header = Vec::from_iter((0..size.cells()).map(place)).join(",");
        for text in [
            format!("{line}\n"),
            format!("{}\n\n", line.replace('/', "\n")),
            format!("{}\n\n", line.replace('/', "\r\n").replace(' ', ";")),
            format!("{}\nYour move\n", line.replace('/', "\n\n")),
            format!(
                "+---+\n|{}|\n+---+\n",
                line.replace(' ', "|").replace('/', "|\n+---+\n|")
            ),
            format!("{:#}\n", serde_json::json!({ "tiles": board })),
            format!("{header},move\n{},up\n", line.replace([' ', '/'], ",")),
        ] {
            assert_eq!(found(&text.repeat(3)), [&*line; 3], "{text}");
        }
    }
}

#[test]
fn what_may_have_two_sizes_is_named() {
    let (rows, short) = (K.replace('/', "\n"), "2 0 0 0/0 0 0 0/0 0 0 2");
    let first_message = |text: &str| {
        let mut entries = read(text.as_bytes(), Notation::default()).flatten();
        entries.find_map(|entry| {
            entry
                .board
                .map_or_else(|e| Some(e.to_string()), |typed| typed.doubt)
        })
    };
    for (text, cause) in [
        ("2 0 0 4".to_owned(), "for a 2x2 board, put /"),
        ("2,0,0,4,0,0,0,2".to_owned(), "for a 2x4 or 4x2 board"),
        ("2 0 0 4 0 0 0 2 0 0 0 0".to_owned(), "3x4 or 4x3"),
        (format!("8,{CELLS},0"), "if some are counters"),
        (format!("7,{CELLS},1"), "values 2 to 17 of its 18"),
        (format!("{K}\n{short}\n{K}"), "a row may be missing"),
        (
            format!("{rows}\n\n{}", short.replace('/', "\n")),
            "it has 3 rows",
        ),
        (
            format!("{rows}\n{}", short.replace('/', "\n")),
            "read as one 7x4 board",
        ),
        (
            format!("{rows}\n{rows}\n2 0 0 0"),
            "a row is missing somewhere",
        ),
        (
            "2 0 0 0\n0 0 0 0\n\n4 0 0 0\n8 2 0 0".to_owned(),
            "may be part of a square",
        ),
        (
            format!(",,,\n{}", short.replace('/', "\n").replace(' ', ",")),
            "a blank row is read",
        ),
        (
            "about 64,32,8\n4,16,2\n2,0,0".to_owned(),
            "`about 64` is not",
        ),
        ("#DIV/0!,32,8\n4,16,2\n2,0,0".to_owned(), "`#DIV/0!` is not"),
        (["2 0 4"; 6].join("\n"), "if they are 3x3 boards"),
    ] {
        let message = first_message(&text).unwrap_or_default();
        assert!(message.contains(cause), "{text}: {message}");
    }
    let mixed = format!("{rows}\n{rows}\n\n2 0 0\n0 4 0\n0 0 2\n{K}");
    assert_eq!(found(&mixed), [K, K, "2 0 0/0 4 0/0 0 2", K]);
    assert_eq!(first_message(&mixed), None);
}

#[test]
fn a_whole_board_is_given_before_more_is_read() {
    /// Fails where a pipe would wait.
    struct Silence;
    impl Read for Silence {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::ErrorKind::WouldBlock.into())
        }
    }
    for text in [
        format!("{K}\n"),
        format!("7,{CELLS}\n"),
        format!("{}\n", K.replace('/', "\n")),
        format!("{}\n", K.replace('/', "\n-----\n")),
        "2 0 0\n0 4 0\n0 0 2\n\n".to_owned(),
    ] {
        let mut boards = read(text.as_bytes().chain(Silence), Notation::default());
        assert!(
            boards
                .next()
                .unwrap()
                .is_ok_and(|entry| entry.board.is_ok()),
            "{text}"
        );
    }
}

fn samples() -> Vec<Vec<u8>> {
    let spellings = include_str!("../../../tests/product/fixtures/boards/boards.txt");
    let boxed = include_str!("../../../tests/product/fixtures/boards/board-boxed.txt");
    let table = format!("id,{}\n1,{CELLS}\n", names(|cell| format!("c{cell}")));
    let others = [
        boxed,
        &table,
        ",,,\n2,,,\n\"1,024\",,,\n,,,4\n",
        "[1400000300002010|8000]",
        "{\"grid\": [\n[2, 0, 0],\n[0, 4, 0]], \"at\": (0, 2)}",
        include_str!("../../../tests/product/fixtures/records/framed.txt"),
        include_str!("../../../tests/product/fixtures/records/transcript.txt"),
        include_str!("../../../tests/product/fixtures/records/transitions.csv"),
        include_str!("../../../tests/product/fixtures/records/counters-then-cells.txt"),
    ];
    spellings.lines().chain(others).map(Into::into).collect()
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn a_board_from_damaged_text_reads_back_as_printed(text in mutated(samples()), exponents: bool) {
        let mut notation = Notation::default();
        notation.exponents = exponents;
        let whole = parse(&String::from_utf8_lossy(&text), notation);
        let entries = read(&text[..], notation).map_while(Result::ok).map(|entry| entry.board);
        for TypedBoard { board, .. } in entries.chain([whole]).flatten() {
            let json = serde_json::to_string(&board).unwrap();
            prop_assert_eq!(serde_json::from_str::<Position>(&json).unwrap(), board);
            prop_assert_eq!(json.parse::<Position>().unwrap(), board);
            prop_assert_eq!(found(&board.to_string()), [board.to_string()]);
        }
    }
}
