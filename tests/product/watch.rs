//! What `hint --watch` says about a game, which it is shown as a series of pictures.

use serde_json::json;

use crate::{
    replay::screenshot,
    support::{Sandbox, command_line::words},
};

const WATCH: &str = r#"hint --watch --source 'Files(path: "screens")'"#;
const REASON: &str = "Down moves the 1024 out of the top left corner; left does not.";

/// Down pulls the top row off its edge, and then comes left.
fn with_screens() -> Sandbox {
    let sandbox = Sandbox::new();
    let boards = [
        "1024 512 256 128/0 0 2 4/0 0 0 2/0 0 0 0",
        "2 0 0 0/0 0 0 128/0 0 256 4/1024 512 2 2",
        "2 0 0 2/128 0 0 0/256 4 0 0/1024 512 4 0",
    ];
    for (number, board) in boards.into_iter().enumerate() {
        sandbox.write(&format!("screens/{number}.png"), screenshot(board));
    }
    sandbox
}

/// The arguments of the command that `text` ends with.
fn last_command(text: &str) -> &str {
    text.trim_end().rsplit_once(": pilot2048 ").unwrap().1
}

#[test]
fn a_bad_move_is_warned_of_then_graded_and_the_last_line_reviews_the_game() {
    let sandbox = with_screens();
    let text = sandbox.enter(WATCH).exits(0).stdout;
    let mut rest = text.as_str();
    for phrase in [
        "Avoid down",
        REASON,
        "Your move: down was a",
        REASON,
        "Your move: left",
        "Accuracy: ",
    ] {
        rest = rest
            .split_once(phrase)
            .unwrap_or_else(|| panic!("no {phrase} in {text}"))
            .1;
    }
    let review = sandbox.answers(last_command(&text));
    assert_eq!(
        json!([review[0]["reason"], review[2]["moves"]]),
        json!([REASON, 2])
    );
    let accuracy = review[2]["accuracy"].as_f64().unwrap().floor();
    assert!(
        text.contains(&format!("Accuracy: {accuracy} of 100")),
        "{text}"
    );
}

#[test]
fn the_command_names_the_recording_that_was_made_and_json_stays_a_line_a_board() {
    let sandbox = with_screens();
    for folder in ["my game", "my game-2"] {
        let run = sandbox
            .enter(&format!(
                "{WATCH} --json --level beginner --record 'my game'"
            ))
            .exits(0);
        let (lines, command) = (run.lines(), last_command(&run.stderr));
        assert_eq!(words(command), ["review", folder, "--level", "beginner"]);
        assert_eq!(lines.len(), 3);
        assert_eq!(lines[0]["avoid"][0]["reason"], REASON);
        assert_eq!(lines[1]["last_moves"][0]["reason"], REASON);
        assert_eq!(sandbox.answer(command)["moves"], 2);
    }
}
