//! Boards as people type and save them.

use pilot2048_core::{Board, Notation, Position, Size};

#[test]
fn every_spelling_gives_the_same_board() {
    for text in [
        "0 2 0 4 0 0 0 0 8 0 0 0 0 0 16 131072",
        "0,2,0,4,0,0,0,0,8,0,0,0,0,0,16,131072",
        ",2,,4,,,,,8,,,,,,16,131072",
        ";2;;4;;;;;8;;;;;;16;131072",
        "\t2\t\t4\t\t\t\t\t8\t\t\t\t\t\t16\t131072",
        "0 2 0 4 / 0 0 0 0 / 8 0 0 0 / 0 0 16 131072",
        ". 2 . 4|. . . .|8 - - -|- - 16 131072",
        "|0 2 0 4|\n|0 0 0 0|\n|8 0 0 0|\n|0 0 16 131072|",
        "|0|2|0|4|\n|0|0|0|0|\n|8|0|0|0|\n|0|0|16|131072|",
        "0 2 0 4; 0 0 0 0; 8 0 0 0; 0 0 16 131072",
        "0,2,0,4;0,0,0,0;8,0,0,0;0,0,16,131072;",
        ",2,,4/,,,/8,,,/,,16,131072",
        ",2,,4,/,,,,/8,,,,/,,16,131072,",
        "0;2;0;4\r\n\r\n;;;\r\n8;;;\r\n0;0;16;131072\r\n",
        "\t2\t\t4\n\t\t\t\n8\t\t\t\n\t\t16\t131072\n",
        "[[0, 2, 0, 4], [0, 0, 0, 0], [8, 0, 0, 0], [0, 0, 16, 131072]]",
        "[[,2,,4],[,,,],[8,,,],[,,16,131072]]",
        "[[0 2 0 4]\n [0 0 0 0]\n [8 0 0 0]\n [0 0 16 131072]]",
        "010200003000004h",
        "0 **2** 0 4*/0 0 0 0/8 0 0 0/0 0 16 131072",
        " 0 | 2 | 0 | 4 |\n 0 | 0 | 0 | 0 |\n 8 | 0 | 0 | 0 |\n 0 | 0 | 16 | 131072 |",
        "| 0 | 2 | 0 | 4\n| 0 | 0 | 0 | 0\n| 8 | 0 | 0 | 0\n| 0 | 0 | 16 | 131072",
        "+--+--+\n|  || 2||  || 4|\n|  ||  ||  ||  |\n| 8||  ||  ||  |\n|  ||  ||16||131072|",
        "https://example.invalid/p/010200003000004h",
        "example.invalid/move?board=010200003000004h",
        "__ 2 __ 4\n__ __ __ __\n8 .. .. ..\n-- -- 16 131072",
        "[0 2 0 4 - 0 0 0 0 - 8 0 0 0 - 0 0 16 131072]",
        "  |2| |4\n  | | |\n 8| | |\n  | |16|131072",
        "0x10200003000004H",
        "[1400000300002010|8000]",
        "_ 2 _ 4/_ _ _ _/8 _ _ _/_ _ 16 128k",
        "0 2 0 4/0 0 0 0/8 0 0 0/0 0 16 131K",
        "0,2,0,4,0,0,0,0,8,0,0,0,0,0,16,\"131,072\"",
        "0;2;0;4;0;0;0;0;8;0;0;0;0;0;16;131.072",
        "tensor([[0., 2., 0., 4.], [0., 0., 0., 0.], [8., 0., 0., 0.], [nan, None, 16., 1.31072e+05]], device='cuda:0')",
        &format!(
            "[{}]",
            [0, 2, 0, 4, 0, 0, 0, 0, 8, 0, 0, 0, 0, 0, 16, 131_072]
                .map(|tile| format!("np.int64({tile})"))
                .join(", ")
        ),
        "+---+\n| | 2 | | 4 |\n+---+\n| | | | |\n| 8 | | | |\n| | | 16 | 131072 |",
        "(0, 2, 0, 4, 0, 0, 0, 0, 8, 0, 0, 0, 0, 0, 16, 131072,)",
        "\"\",\"2\",\"0\",\"4.0\"/0,0,0,0,/8,0,0,0,/0,0,16,131072,",
    ] {
        let board = text.parse::<Position>().map(|board| board.to_string());
        let expected = "0 2 0 4/0 0 0 0/8 0 0 0/0 0 16 131072";
        assert_eq!(
            board.map_err(|e| e.to_string()),
            Ok(expected.into()),
            "{text:?}"
        );
    }
}

#[test]
fn a_refusal_names_its_cause() {
    for (text, cause) in [
        (" \n", "blank"),
        ("2,,4,8,16/,,,/,,,/,,,", "row 1: expected 4 values, found 5"),
        ("dba297513200100", "16 digits, not 15"),
        ("3k 0 0 0/0 0 0 0/0 0 0 0/0 0 0 0", "`3k` is not a tile"),
        ("2.5 0 0 0/0 0 0 0/0 0 0 0/0 0 0 0", "`2.5` is not a tile"),
        ("2 2 2", "expected 16 values, found 3"),
        ("2 0 0 4", "found 4; for a 2x2 board, put / between"),
        ("2 0 0 4 0 0", "for a 2x3 or 3x2 board"),
        ("2 0 0 4 0 0 0 0", "for a 2x4 or 4x2 board"),
        ("[2,0,0,4,0,0,0,0,0,0,0,0]", "2x6 or 3x4 or 4x3 or 6x2"),
        (&"2 ".repeat(18), "expected 16 values, found 18"),
        (&["2 0"; 9].join("/"), "cannot be 9x2"),
        ("2,n/a/0,2", "`n/a` is not a tile"),
        ("2/4/8/16", "cannot be 4x1"),
        (&["-"; 16].join(","), "a rule, not a board"),
        ("64 0/0 0", "above 32, the largest on a 2x2"),
        ("2 0 0/0 4/0 0 2", "row 2: expected 3 values, found 2"),
        (
            "2 0 0 0/0 0 0/0 0 0 0 0/0 0 0 0",
            "row 2: expected 4 values, found 3",
        ),
        ("2 0 0 0/0 3 0 0/0 0 0 0/0 0 0 0", "`3` is not a tile"),
        ("1 0 0 0/0 0 0 0/0 0 0 0/0 0 0 0", "`1` is not a tile"),
        ("-2 0 0 0/0 0 0 0/0 0 0 0/0 0 0 0", "`-2` is not a tile"),
        ("262144 0 0 0/0 0 0 0/0 0 0 0/0 0 0 0", "above 131072"),
    ] {
        let error = text.parse::<Position>().unwrap_err().to_string();
        assert!(error.contains(cause), "{text:?}: {error}");
    }
}

#[test]
fn a_second_meaning_is_named() {
    for (text, doubt) in [
        ("2200040000000008", Some("as an exponent")),
        ("fff0fff012000000", Some("wall")),
        ("0x2200040000000008", None),
        ("fed0cba012000000", None),
        ("64,32,\n4,16,\n2,0,", Some("2 cells or 3")),
        ("653241100", Some("read as a 3x3 board")),
        ("2,4,,\n8,2,,\n4,,,", Some("3 cells or 4")),
        (&["2 0 0 0"; 8].join("\n"), Some("if they are 4x4 boards")),
        (&["2 0 0 0"; 8].join("/"), None),
        ("(2,2,2,0,0,0,4,0,0,0,0,0,0,0,0,8,)", None),
        ("2;2;2;0;0;0;4;0;0;0;0;0;0;0;0;8;", Some("17 fields")),
    ] {
        let found = Notation::default().parse(text).unwrap().doubt;
        assert_eq!(found.is_some(), doubt.is_some(), "{text}");
        assert!(
            found
                .unwrap_or_default()
                .contains(doubt.unwrap_or_default())
        );
    }
}

#[test]
fn a_board_of_any_size_tells_it_by_its_rows() {
    for size in Size::all() {
        let mut cells = vec![0; size.cells()];
        (cells[0], cells[size.cells() - 1]) = (1, 4);
        let board = Position::from_exponents(size, &cells).unwrap();
        let written = |empty: &str, [start, between, end]: [&str; 3]| {
            let cell = |&tile: &u32| match tile {
                0 => empty.to_owned(),
                _ => tile.to_string(),
            };
            let row = |row: &Vec<u32>| Vec::from_iter(row.iter().map(cell)).join(between);
            String::from_iter(
                board
                    .rows()
                    .iter()
                    .map(|cells| [start, &row(cells), end].concat()),
            )
        };
        for text in [
            board.to_string(),
            format!("{:?}", board.rows()),
            format!("{:#?}", board.rows()),
            written(".", ["", "  ", "\r\n"]),
            written("", ["", ",", "\n"]),
            written("", ["", "\t", "\n"]),
            written(" ", ["| ", " | ", " |\n+-----+\n"]),
            written("0", ["│ ", " ", " │\n"]),
            written("  ", ["[", "][", "]\n"]),
            written("0", ["[np.int64(", "), np.int64(", ")], "]),
        ] {
            assert_eq!(text.parse().ok(), Some(board), "{text:?}");
        }
    }
}

#[test]
fn other_spellings_of_other_sizes() {
    for (text, expected) in [
        ("2 0 0 0 4 0 0 0 2", "2 0 0/0 4 0/0 0 2"),
        ("2,0,0,/0,4,0,/0,0,2,", "2 0 0/0 4 0/0 0 2"),
        ("[2 4 0 0; 64 32 8 2]", "2 4 0 0/64 32 8 2"),
        ("example.invalid/p/653241100", "64 32 8/4 16 2/2 0 0"),
        (
            "1,048,576 262.144 512k 0 0 0 0/0 0 0 0 0 0 0/0 0 0 0 0 0 2",
            "1048576 262144 524288 0 0 0 0/0 0 0 0 0 0 0/0 0 0 0 0 0 2",
        ),
    ] {
        let board = text.parse::<Position>().unwrap();
        assert_eq!(board.to_string(), expected);
        let refusal = text.parse::<Board>().unwrap_err().to_string();
        assert_eq!(refusal, format!("the board is {}, not 4x4", board.size()));
    }
}
