//! What `hint`'s answers mean.

use pilot2048_core::{Config, Game, Limits, Pipeline};
use serde_json::{Value, json};

use crate::support::Sandbox;

const DIRECTIONS: [&str; 4] = ["up", "down", "left", "right"];
/// The losing value of `Learned`.
const LOST: f64 = -1.0;

fn hint(board: &str, flags: &[&str]) -> Value {
    let run = Sandbox::new().run(&[&["hint", board, "--json"], flags].concat());
    run.exits(0).last()
}

#[test]
fn the_values_of_safe_moves_are_shown_with_enough_digits() {
    let args = [
        "hint",
        "--preset",
        "fast",
        "2 2 0 0/0 4 0 0/0 0 0 0/0 0 0 8",
    ];
    let text = Sandbox::new().run(&args).exits(0).stdout;
    let numbers = text
        .split_whitespace()
        .filter_map(|word| word.parse::<f64>().ok());
    assert_eq!(numbers.filter(|&number| number < 0.0).count(), 4, "{text}");
}

#[test]
fn a_certain_loss_is_valued_as_one() {
    let board = "8 32 2 8/32 16 2 4/2 4 64 256/65536 32768 8192 4096";
    let answer = hint(board, &["--preset", "strong"]);
    assert_eq!(answer["values"]["up"], LOST);
    assert_eq!(
        answer["exact"],
        json!({ "up": true, "down": true, "left": null, "right": null })
    );
    assert_eq!(answer["best"], "down");
}

#[test]
fn of_doomed_moves_the_longer_lasting_is_best() {
    for flags in [
        ["--preset", "strong"],
        ["--preset", "classic"],
        ["--searcher", "Expectimax(depth: 12)"],
    ] {
        for (board, best) in [
            (
                "4 128 32 512/512 8192 16 8/2 128 4 64/8 1024 1024 8",
                "right",
            ),
            (
                "512 32 128 4/8 16 8192 512/64 4 128 2/8 1024 1024 8",
                "left",
            ),
        ] {
            let answer = hint(board, &flags);
            assert_eq!(answer["values"]["left"], answer["values"]["right"]);
            assert_eq!(answer["best"], best, "{flags:?}");
        }
    }
}

#[test]
fn the_default_player_says_what_its_losing_value_means() {
    let board = "16384 8192 4096 2/2048 1024 512 2/256 128 64 2/2 2 2 0";
    let text = Sandbox::new().run(&["hint", board]).exits(0).stdout;
    assert!(
        text.contains("-1000 means that each move loses in the worst case"),
        "{text}"
    );
    assert!(text.contains("--preset strong"));
    assert_eq!(
        hint("2 2 0 0/0 0 0 0/0 0 0 0/0 0 0 0", &[])["note"],
        Value::Null
    );
}

#[test]
fn values_that_were_not_searched_are_marked() {
    let args = [
        "hint",
        "2 4 8 16/0 0 0 0/0 0 0 0/0 0 0 0",
        "--searcher",
        "Random",
    ];
    assert_eq!(hint(args[1], &args[2..])["exact"]["down"], false);
    assert!(Sandbox::new().run(&args).stdout.contains("~0.0000"));
}

#[test]
fn on_boards_from_play_every_value_is_that_of_the_search_without_a_margin() {
    // The searcher of `fast` prunes by its margin over `Block`, and by its ratio over `Learned`.
    for (heuristic, unpruned) in [
        ("Block", "Expectimax(nodes: 6000)"),
        ("Learned", "Expectimax(nodes: 6000, risk_ratio: 2)"),
    ] {
        let (registry, mut config) = (pilot2048::registry(), Config::default());
        config.apply_preset(&registry, "fast").unwrap();
        let mut searcher = |text: String| {
            config.apply_text(&registry, "test", &text).unwrap();
            Pipeline::new(&registry, config.clone()).searcher().unwrap()
        };
        let mut player = searcher(format!("(heuristic: {heuristic})"));
        let mut unpruned = searcher(format!("(searcher: {unpruned})"));
        let mut limits = Limits::default();
        limits.in_full = heuristic == "Learned";

        let start = "8192 4096 2048 4/1024 256 32 2/8 4 0 0/2 0 0 0";
        let mut game = Game::from_board(start.parse().unwrap(), 1, 0, 0.1);
        let (mut boards, mut estimates) = (Vec::new(), 0);
        while boards.len() < 150
            && let Some(played) = player.search(game.board(), &Limits::default()).unwrap()
        {
            estimates += usize::from(played.exact().contains(&Some(false)));
            boards.push(*game.board());
            game.play(played.best);
        }
        let least = if heuristic == "Block" { 50 } else { 5 };
        assert!(estimates > least, "play prunes, and says so: {estimates}");

        let input: String = boards.iter().map(|board| format!("{board}\n")).collect();
        let args = [
            "hint",
            "-",
            "--json",
            "--preset",
            "fast",
            "--heuristic",
            heuristic,
        ];
        let answers = Sandbox::new()
            .run_with_input(&args, input.as_bytes())
            .exits(0)
            .lines();
        assert_eq!(answers.len(), boards.len());
        for (board, answer) in boards.iter().zip(answers) {
            let expected = unpruned.search(board, &limits).unwrap().unwrap();
            for (direction, value) in DIRECTIONS.into_iter().zip(expected.values) {
                assert_eq!(answer["exact"][direction].as_bool(), value.map(|_| true));
                let stated = answer["values"][direction].as_f64();
                assert_eq!(stated.map(|stated| stated as f32), value);
            }
        }
    }
}
