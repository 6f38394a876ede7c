use pilot2048_core::Position;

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
        errors[0].starts_with("1: the header has 17 columns"),
        "{errors:?}"
    );
    assert_eq!(errors[1], "2: expected 16 values, found 17");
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
        (rows.replace("8192 ", ""), "1: expected 16 values, found 3"),
        (
            rows.replace("8192", "8l92"),
            "1: row 1: `8l92` is not a tile",
        ),
        (
            rows.replace("512 ", ""),
            "1: row 2: expected 4 values, found 3",
        ),
        (rows.replace("2 0 0 0", ""), "1: a board has 4 rows, not 3"),
        (CELLS.replace("8192", "#REF!"), "1: `#REF!` is not a tile"),
        ("Boards of my game".to_owned(), "1: `Boards` is not a tile"),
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

fn samples() -> Vec<Vec<u8>> {
    let spellings = include_str!("../../../tests/product/fixtures/boards/boards.txt");
    let boxed = include_str!("../../../tests/product/fixtures/boards/board-boxed.txt");
    let table = format!("id,{}\n1,{CELLS}\n", names(|cell| format!("c{cell}")));
    let others = [
        boxed,
        &table,
        ",,,\n2,,,\n\"1,024\",,,\n,,,4\n",
        "[1400000300002010|8000]",
    ];
    spellings.lines().chain(others).map(Into::into).collect()
}

proptest! {
    #![proptest_config(seeded(5000))]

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
