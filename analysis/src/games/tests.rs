use pilot2048_core::{Direction::*, Game, Position, Size};
use proptest::{prop_assert_eq, proptest};

use super::*;
use crate::mutation::{mutated, seeded};

const SITE_FILE: &[u8] = include_bytes!("../../../tests/product/fixtures/replays/game-verse.vrs");
const PASTED: &str = include_str!("../../../tests/product/fixtures/replays/game-verse-utf8.txt");
const OLD: &str = include_str!("../../../tests/product/fixtures/replays/game-verse-old.txt");
const EXPECTED: &str = include_str!("../../../tests/product/fixtures/replays/game-expected.tsv");
const VERSION_1: &[u8] = include_bytes!("../../../tests/formats/game-1.jsonl");

fn board(text: &str) -> Position {
    text.parse().unwrap()
}

fn sound(bytes: &[u8]) -> GameRecord {
    let Loaded {
        mut games, flaw, ..
    } = read(bytes).unwrap();
    assert!(flaw.is_none() && games.len() == 1, "{flaw:?}");
    games.remove(0)
}

fn followed(boards: &[Position]) -> Vec<GameRecord> {
    let mut boards = boards.iter();
    let next = || {
        Ok(boards.next().map(|&board| LoggedBoard {
            board,
            ..LoggedBoard::default()
        }))
    };
    follow(next).unwrap().games
}

/// A whole game that tries the directions in turn.
fn played(number: u64) -> (GameRecord, u64) {
    played_on(Size::STANDARD, number)
}

/// The same on any size, for at most 300 moves.
fn played_on(size: Size, number: u64) -> (GameRecord, u64) {
    let mut game = Game::new(size, 7, number, 0.1);
    let mut record = GameRecord::new(*game.board());
    for direction in [Up, Left, Down, Right].into_iter().cycle() {
        if record.turns.len() == 300 {
            break;
        } else if game.play(direction) {
            record.push(direction, *game.board());
        } else if game.board().is_lost() {
            break;
        }
    }
    (record, game.score())
}

fn boards_of(game: &GameRecord) -> Vec<Position> {
    let later = game.turns.iter().map(|turn| turn.next);
    [game.start].into_iter().chain(later).collect()
}

#[test]
fn every_spelling_of_the_sample_gives_its_moves_boards_and_score() {
    let rows: Vec<Vec<&str>> = (EXPECTED.lines().skip(1))
        .map(|line| line.split('\t').collect())
        .collect();
    let utf16 = |text: &str| -> Vec<u8> {
        let units = [0xfeff].into_iter().chain(text.encode_utf16());
        units.flat_map(u16::to_le_bytes).collect()
    };
    let spellings = [
        SITE_FILE.to_vec(),
        [SITE_FILE, b"\r\n"].concat(),
        PASTED.into(),
        format!("\u{feff}\n {}\n", PASTED.replace('y', "y\r\n")).into(),
        utf16(PASTED),
        OLD.into(),
        format!("{}\r\n", OLD.replace("replay_", "replay:")).into(),
        OLD.replace("replay_", "").into(),
        OLD.replace("replay_", "replay").into(),
        utf16(OLD),
    ];
    for bytes in spellings {
        let game = sound(&bytes);
        assert_eq!(
            boards_of(&game),
            Vec::from_iter(rows.iter().map(|row| board(row[2])))
        );
        for (turn, row) in game.turns.iter().zip(&rows[1..]) {
            assert_eq!(turn.played.unwrap().to_string(), row[1]);
        }
        assert_eq!(game.score().to_string(), rows[40][3]);
    }
}

#[test]
fn a_flaw_is_named_with_its_move_and_what_came_before_is_kept() {
    // After three moves the board is 2 4 2 0/0 0 0 0/0 0 0 0/2 0 0 0.
    let three_moves = &SITE_FILE[..6 + 3 * 5];
    let two_moves = &SITE_FILE[..6 + 3 * 4];
    let cases: [(&[u8], &[u8], &str); 6] = [
        (two_moves, b"001", "move 3: down is illegal on"),
        (
            three_moves,
            b"000",
            "move 4: the new tile is on a full cell",
        ),
        (three_moves, b"050", "move 4: the new tile is in row 6"),
        (three_moves, b"038", "move 4: the new tile is neither"),
        (three_moves, b"03", "move 4: it is cut short"),
        (three_moves, b"0?0", "move 4: '?' is no character"),
    ];
    for (start, end, expected) in cases {
        let loaded = read(&[start, end].concat()[..]).unwrap();
        let message = format!("{:#}", loaded.flaw.unwrap());
        assert!(message.starts_with(expected), "{message}");
        assert_eq!(loaded.games[0].turns, sound(start).turns);
        assert!(!loaded.games[0].is_complete() && sound(start).is_complete());
    }
}

#[test]
fn what_is_no_game_is_refused_with_the_cause() {
    for (text, expected) in [
        ("9x4-1_000010", "a board has 2 to 8 rows"),
        (
            "2x4-1_000020",
            "the opening tiles: the new tile is in row 3",
        ),
        ("2 0/0 2\n16 8/4 2", "none of its boards follows"),
        ("4x4-1_000", "the opening tiles: it is cut short"),
        ("Dear diary, I made 2048 today", "this is no replay"),
        ("replay of my best game", "this is no replay"),
        (" \n", "it is empty"),
        (
            r#"{"format":"pilot2048-bench","version":1}"#,
            "this is no replay",
        ),
        (
            r#"{"format":"pilot2048-game","version":2}"#,
            "it has format version 2",
        ),
    ] {
        let message = format!("{:#}", read(text.as_bytes()).err().unwrap());
        assert!(message.starts_with(expected), "{message}");
    }
}

#[test]
fn whole_games_read_back_from_both_forms() {
    for (size, number) in Size::all().zip(0..) {
        let (game, score) = played_on(size, number);
        assert_eq!(game.score(), score);
        assert_eq!(sound(&verse::write(&game).unwrap()), game);
        assert_eq!(sound(&saved::write(&game).unwrap()), game);
    }
}

#[test]
fn missed_boards_keep_the_score_and_no_move_is_guessed() {
    let (mut told, mut untold) = (0, 0);
    for number in 0..20 {
        let (truth, _) = played(number);
        let mut boards = boards_of(&truth);
        let last = boards.len() - 1;
        let mut places = 0..;
        boards.retain(|_| {
            places
                .next()
                .is_some_and(|at| at % 7 != 6 || at < 20 || at == last)
        });
        let [game] = &followed(&boards)[..] else {
            panic!("game {number} fell apart");
        };
        // Two moves with 2s can look like one with a 4, which no board shows.
        if game.moves() != truth.moves() {
            continue;
        }
        assert_eq!(game.score(), truth.score());
        for turn in &game.turns {
            let real = truth.turns.iter().find(|real| real.board == turn.board);
            assert!(turn.played.is_none() || turn.played == real.unwrap().played);
            told += usize::from(turn.played.is_some());
            untold += usize::from(turn.played.is_none());
        }
        assert_eq!(verse::write(game), Err("some of its boards were missed"));
        assert_eq!(&sound(&saved::write(game).unwrap()), game);
    }
    assert!(told > 1000 && untold > 0, "{told} {untold}");
}

#[test]
fn a_board_that_two_keys_give_is_marked() {
    // Up and a 2 at the left, or left and a 2 at the top.
    let boards = [
        board("4 0 0 0/0 2 0 0/0 0 0 0/0 0 0 0"),
        board("4 2 0 0/2 0 0 0/0 0 0 0/0 0 0 0"),
    ];
    let game = followed(&boards).remove(0);
    assert_eq!(
        (game.turns[0].played, game.turns[0].unseen),
        (None, Some(0))
    );
    assert_eq!(boards_of(&sound(&verse::write(&game).unwrap())), boards);
}

#[test]
fn undos_and_new_games_are_followed() {
    let (first, second) = (played(1).0, played(2).0);
    let (boards, others) = (boards_of(&first), boards_of(&second));
    let seen = [&boards[..=30], &boards[28..=40], &others[..=5]].concat();
    let [game, next] = &followed(&seen)[..] else {
        panic!("not two games");
    };
    let undone = (0..game.turns.len()).filter(|&at| game.turns[at].is_undone);
    assert_eq!(Vec::from_iter(undone), [28, 29]);
    assert_eq!(game.score(), followed(&boards[..=40])[0].score());
    assert_eq!((game.moves(), next.start), (42, second.start));
    assert_eq!(verse::write(game), Err("a move was undone"));
    assert_eq!(&sound(&saved::write(game).unwrap()), game);

    // The board after the undo is missed, and another move shows.
    let other = boards[29].slide(Direction::ALL[3 - first.turns[29].played.unwrap() as usize]);
    let other = other.unwrap().board;
    let other = other.with_spawn(other.empty_cells().next().unwrap(), 1);
    let game = followed(&[&boards[..=30], &[other]].concat()).remove(0);
    assert!(game.turns[29].is_undone && game.turns[30].board == boards[29]);
}

#[test]
fn a_game_that_opens_like_the_last_is_a_new_one_but_undos_can_reach_the_opening() {
    let boards = boards_of(&played(1).0);
    for missed in 0..3 {
        let games = followed(&[&boards[..=30], &boards[missed..=20]].concat());
        let moves = Vec::from_iter(games.iter().map(GameRecord::moves));
        assert_eq!(moves, [30, 20 - missed as u64]);
        assert!(games[0].turns.iter().all(|turn| !turn.is_undone));
    }
    let late_start = [&boards[..], &boards_of(&played(2).0)[12..]].concat();
    assert_eq!(followed(&late_start).len(), 2);

    let back_and_on = boards[..30]
        .iter()
        .chain(boards[..29].iter().rev())
        .chain(&boards[1..5]);
    let [game] = &followed(&Vec::from_iter(back_and_on.copied()))[..] else {
        panic!("not one game");
    };
    assert_eq!(&sound(&saved::write(game).unwrap()), game);
}

#[test]
fn a_game_with_a_gap_is_complete_only_if_its_totals_are_right() {
    let (truth, score) = played(3);
    let (boards, mut complete) = (boards_of(&truth), 0);
    for (start, missed) in (20..60).flat_map(|start| [2, 3, 20].map(|missed| (start, missed))) {
        let game = followed(&[&boards[..start], &boards[start + missed..]].concat()).remove(0);
        let is_right = (game.moves(), game.score()) == (truth.moves(), score);
        assert!(is_right || !game.is_complete(), "{start} {missed}");
        complete += usize::from(game.is_complete());
    }
    assert!(complete > 5, "{complete}");
}

#[test]
fn an_old_replay_may_begin_with_a_record_that_looks_like_its_separator() {
    // A 4 in the third row and column, a 2 in the last row, and up with another 2 there.
    let game = sound(b"replay:##");
    assert_eq!(game.end, board("2 0 4 0/0 0 0 0/0 0 0 0/2 0 0 0"));
}

#[test]
fn a_file_that_a_killed_run_began_is_completed() {
    let (folder, game) = (tempfile::tempdir().unwrap(), played(1).0);
    let (path, whole) = (folder.path().join("game.vrs"), game.to_replay().unwrap());
    for cut in [0, 20, whole.len()] {
        fs::write(&path, &whole[..cut]).unwrap();
        game.save(&path).unwrap();
        assert_eq!(fs::read(&path).unwrap(), whole);
    }
    assert!(played(2).0.save(&path).is_err() && is_game_file(&path));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn a_stored_game_of_version_1_opens_whole() {
    let game = sound(VERSION_1);
    let with_returns = String::from_utf8_lossy(VERSION_1).replace('\n', "\r");
    assert_eq!(sound(with_returns.as_bytes()), game);
    let turns = game.turns.iter().map(|turn| (turn.played, turn.is_undone));
    assert_eq!(
        Vec::from_iter(turns),
        [(Some(Right), true), (Some(Left), false)]
    );
    assert_eq!((game.score(), game.end.max_tile()), (128, 128));
}

#[test]
fn stored_games_of_other_sizes_open_whole() {
    let saved = sound(include_bytes!("../../../tests/formats/game-1-2x3.jsonl"));
    assert_eq!((saved.end, saved.score()), (board("4 0 0/4 2 0"), 8));
    // A 2 in the first cell, a 4 in the third column, and down with a new 2 beside the first.
    assert_eq!(sound(b"replay_3x3 8d").end, board("0 2 0/0 0 0/2 0 4"));
}

#[test]
fn a_gap_is_traced_on_the_largest_board() {
    let (truth, score) = played_on(Size::new(8, 8).unwrap(), 1);
    let boards = boards_of(&truth);
    let game = followed(&[&boards[..100], &boards[102..]].concat()).remove(0);
    assert!(game.turns.iter().all(|turn| turn.unseen.is_some()));
    assert_eq!((game.moves(), game.score()), (truth.moves(), score));
}

/// Each way in which a program may write the turns of some games.
fn logs(games: &[GameRecord]) -> Vec<String> {
    let lines = |board: &Position| board.to_string().replace('/', "\n");
    let json = |board: &Position| serde_json::to_string(board).unwrap();
    let exponents = |board: &Position| {
        let rows = board.exponents().chunks(board.size().columns());
        format!("{:?}", Vec::from_iter(rows))
    };
    let turns = || games.iter().flat_map(|game| &game.turns);
    let boards = || games.iter().flat_map(boards_of);
    let each_turn = |write: &dyn Fn(&Turn) -> String| String::from_iter(turns().map(write));
    let each_board =
        |write: &dyn Fn(&Position) -> String| String::from_iter(boards().map(|b| write(&b)));
    let slid = |turn: &Turn| turn.board.slide(turn.played.unwrap()).unwrap().board;
    vec![
        each_board(&|board| format!("{0}\nIllegal, try again\n{0}\n\n", lines(board))),
        each_board(&|board| format!("state={} reward=4\n", exponents(board))),
        Vec::from_iter(boards().rev().map(|board| board.to_string())).join("\n"),
        serde_json::json!({ "history": Vec::from_iter(boards()) }).to_string(),
        each_turn(&|turn| format!("{} -> {}\n", turn.board, turn.next)),
        each_turn(&|turn| format!("{}\n{}\n{}\n", turn.board, slid(turn), turn.next)),
        each_turn(&|turn| {
            format!(
                "{:#}\n",
                serde_json::json!({ "after": turn.next, "before": turn.board })
            )
        }),
        "state,action,next_state\n".to_owned()
            + &each_turn(&|turn| format!("\"{}\",1,\"{}\"\n", json(&turn.board), json(&turn.next))),
    ]
}

#[test]
fn any_text_with_successive_boards_gives_its_games() {
    for size in ["2x2", "3x3", "3x4", "4x4", "5x5"] {
        let games = [1, 2, 3].map(|number| played_on(size.parse().unwrap(), number).0);
        for log in logs(&games) {
            let start = &log[..log.len().min(200)];
            let loaded = read(log.as_bytes()).expect(start);
            assert!(loaded.flaw.is_none(), "{start}: {:#}", loaded.flaw.unwrap());
            let found = loaded.games.iter().map(boards_of);
            assert!(found.eq(games.iter().map(boards_of)), "{start}");
            assert!(loaded.games.iter().all(GameRecord::is_complete), "{start}");
        }
    }
}

#[test]
fn a_table_with_no_header_has_its_boards_where_all_rows_have_tiles() {
    let game = played(1).0;
    let cells = |board: &Position| board.to_string().replace([' ', '/'], ",");
    let row = |(number, turn): (u32, &Turn)| {
        let key = turn.played.unwrap() as usize;
        format!(
            "{number},{},{key},{}\n",
            cells(&turn.board),
            cells(&turn.next)
        )
    };
    let table = String::from_iter((0..).zip(&game.turns).map(row));
    assert_eq!(boards_of(&sound(table.as_bytes())), boards_of(&game));
}

#[test]
fn a_bad_board_in_a_log_is_named_and_the_rest_is_kept() {
    let game = played(1).0;
    let mut lines = Vec::from_iter(boards_of(&game).iter().map(Position::to_string));
    lines[40] = lines[40].replacen('2', "3", 1);
    let loaded = read(lines.join("\n").as_bytes()).unwrap();
    let flaw = format!("{:#}", loaded.flaw.unwrap());
    assert!(
        flaw.starts_with("line 41: row") && flaw.contains("not a tile"),
        "{flaw}"
    );
    assert_eq!(
        (loaded.games[0].start, loaded.games[0].end),
        (game.start, game.end)
    );
}

#[test]
fn a_tile_too_many_or_too_few_does_not_break_the_game() {
    let log = "16 4 0/8 0 0/4 0 0\n16 4 0/8 0 0/4 0 4\n16 4 0/8 0 0/8 0 0\n16 4 0/16 0 0/0 0 2";
    let Loaded { games, notes, .. } = read(log.as_bytes()).unwrap();
    let moves = Vec::from_iter(games[0].turns.iter().map(|turn| turn.played));
    assert_eq!(moves, [None, Some(Left), Some(Up)]);
    assert_eq!((games[0].score(), games[0].is_complete()), (24, true));
    assert!(notes[0].contains("broke the rules in 2"), "{notes:?}");
}

#[test]
fn a_damaged_game_is_refused_or_reads_back_as_saved() {
    let samples = [SITE_FILE, PASTED.as_bytes(), OLD.as_bytes(), VERSION_1];
    proptest!(seeded(3000), |(bytes in mutated(samples.map(Vec::from).into()))| {
        for game in read(&bytes[..]).unwrap_or_default().games {
            let again = sound(&saved::write(&game).unwrap());
            prop_assert_eq!((again.end, again.score()), (game.end, game.score()));
        }
    });
}
