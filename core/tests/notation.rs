//! Boards as people type and save them.

use pilot2048_core::{Notation, Position};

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
        ("2 0 0 0/0 0 0 0/0 0 0 0", "4 rows, not 3"),
        (
            "2 0 0 0/0 0 0/0 0 0 0 0/0 0 0 0",
            "row 2: expected 4 values, found 3",
        ),
        ("2 0 0 0/0 3 0 0/0 0 0 0/0 0 0 0", "`3` is not a tile"),
        ("1 0 0 0/0 0 0 0/0 0 0 0/0 0 0 0", "`1` is not a tile"),
        ("-2 0 0 0/0 0 0 0/0 0 0 0/0 0 0 0", "`-2` is not a tile"),
        (
            "262144 0 0 0/0 0 0 0/0 0 0 0/0 0 0 0",
            "`262144` is not a tile",
        ),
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
