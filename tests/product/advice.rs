//! What `hint`'s answers mean.

use std::collections::HashMap;

use pilot2048_core::{
    Config, Direction, Game, Heuristic, Limits, Pipeline, Position, Registry, Slide,
};
use serde_json::{Value, json};

use crate::support::{Sandbox, command_line::words};

/// The losing value of `Learned`.
const LOST: f64 = -1.0;

fn hint(board: &str, flags: &str) -> Value {
    Sandbox::new().answer(&format!("hint '{board}' {flags}"))
}

#[test]
fn a_certain_loss_is_valued_as_one() {
    let board = "8 32 2 8/32 16 2 4/2 4 64 256/65536 32768 8192 4096";
    let answer = hint(board, "--preset strong");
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
        "--preset strong",
        "--preset classic",
        "--searcher 'Expectimax(depth: 12)'",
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
            let answer = hint(board, flags);
            assert_eq!(answer["values"]["left"], answer["values"]["right"]);
            assert_eq!(answer["best"], best, "{flags:?}");
        }
    }
}

#[test]
fn the_default_player_says_what_its_losing_value_means() {
    let board = "16384 8192 4096 2/2048 1024 512 2/256 128 64 2/2 2 2 0";
    let text = Sandbox::new()
        .run(&["hint", "--preset", "classic", board])
        .exits(0)
        .stdout;
    assert!(
        text.contains("-1000 means that each move loses in the worst case"),
        "{text}"
    );
    assert!(text.contains("--preset strong"));
    assert_eq!(
        hint("2 2 0 0/0 0 0 0/0 0 0 0/0 0 0 0", "--preset classic")["note"],
        Value::Null
    );
}

#[test]
fn values_that_were_not_searched_are_marked() {
    let line = "hint '2 4 8 16/0 0 0 0/0 0 0 0/0 0 0 0' --searcher Random";
    assert_eq!(Sandbox::new().answer(line)["exact"]["down"], false);
    assert!(Sandbox::new().enter(line).stdout.contains("~0.0000"));
}

/// Boards from a game of `fast` with this heuristic, each with what `hint` says of it.
fn hints_on_a_game(heuristic: &str, moves: usize, least_pruned: usize) -> Vec<(Position, Value)> {
    let registry = pilot2048::registry();
    let mut player = pipeline(&registry, &format!("(heuristic: {heuristic})"))
        .searcher()
        .unwrap();
    let start = "8192 4096 2048 4/1024 256 32 2/8 4 0 0/2 0 0 0";
    let mut game = Game::from_board(start.parse::<Position>().unwrap(), 1, 0, Game::FOUR_CHANCE);
    let (mut boards, mut pruned) = (Vec::new(), 0);
    while boards.len() < moves
        && let Some(played) = player.search(game.board(), &Limits::default()).unwrap()
    {
        pruned += usize::from(played.exact().contains(&Some(false)));
        boards.push(*game.board());
        game.play(played.best);
    }
    assert!(pruned > least_pruned, "play prunes, and says so: {pruned}");

    let input: String = boards.iter().map(|board| format!("{board}\n")).collect();
    let line = format!("hint - --json --preset fast --heuristic {heuristic}");
    let run = Sandbox::new().run_with_input(&words(&line), input.as_bytes());
    let answers = run.exits(0).lines();
    assert_eq!(answers.len(), moves);
    for (board, answer) in boards.iter().zip(&answers) {
        for way in Direction::ALL {
            assert_eq!(
                answer["exact"][way.to_string()].as_bool(),
                board.slide(way).map(|_| true)
            );
        }
    }
    boards.into_iter().zip(answers).collect()
}

/// The preset `fast`, with the `changes` of a config.
fn pipeline<'a>(registry: &'a Registry, changes: &str) -> Pipeline<'a> {
    let mut config = Config::default();
    config.apply_preset(registry, "fast").unwrap();
    config.apply_text(registry, "test", changes).unwrap();
    Pipeline::new(registry, config)
}

fn values(answer: &Value) -> [Option<f32>; 4] {
    Direction::ALL.map(|way| Some(answer["values"][way.to_string()].as_f64()? as f32))
}

#[test]
fn over_block_every_value_is_that_of_the_search_without_a_margin() {
    let registry = pilot2048::registry();
    let unpruned = pipeline(
        &registry,
        "(searcher: Expectimax(nodes: 1000), heuristic: Block)",
    );
    let mut unpruned = unpruned.searcher().unwrap();
    for (board, answer) in hints_on_a_game("Block", 150, 50) {
        let expected = unpruned.search(&board, &Limits::default()).unwrap();
        assert_eq!(values(&answer), expected.unwrap().values);
    }
}

/// Expectimax straight from its definition, for a board after a move. A new 4 uses two moves of
/// the depth.
fn plain_value(
    board: Position,
    depth: u8,
    heuristic: &dyn Heuristic,
    known: &mut HashMap<Position, f64>,
) -> f64 {
    if depth <= 1 {
        return heuristic.evaluate(&board.board().unwrap()).into();
    }
    // In one search, a board's tile sum fixes its depth.
    if let Some(&value) = known.get(&board) {
        return value;
    }
    let mut sum = 0.0;
    for cell in board.empty_cells() {
        for (tile, chance) in [(1, 1.0 - Game::FOUR_CHANCE), (2, Game::FOUR_CHANCE)] {
            let slides = Direction::ALL.map(|way| board.with_spawn(cell, tile).slide(way));
            let value =
                |slide: &Slide<Position>| plain_value(slide.board, depth - tile, heuristic, known);
            sum += chance * slides.iter().flatten().map(value).fold(LOST, f64::max);
        }
    }
    let value = sum / board.empty_cells().count() as f64;
    known.insert(board, value);
    value
}

#[test]
fn over_learned_every_value_is_that_of_plain_expectimax_at_one_depth() {
    let registry = pilot2048::registry();
    let learned = pipeline(&registry, "()").heuristic().unwrap();
    let depths = hints_on_a_game("Learned", 150, 5)
        .into_iter()
        .map(|(board, answer)| {
            let agrees = |&depth: &u8| {
                let mut known = HashMap::new();
                (Direction::ALL.into_iter().zip(values(&answer))).all(|(way, stated)| {
                    board.slide(way).zip(stated).is_none_or(|(slide, stated)| {
                        let expected = plain_value(slide.board, depth, &*learned, &mut known);
                        (f64::from(stated) / expected - 1.0).abs() < 1e-5
                    })
                })
            };
            // The search's nodes reach no deeper than this on these boards.
            (2..=7).find(agrees).unwrap_or_else(|| panic!("{answer}"))
        });
    assert!(depths.filter(|&depth| depth > 2).count() > 20);
}
