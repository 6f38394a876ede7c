use crate::{advice::Advice, terminal};

/// The board with its values, the best move, and any note.
pub fn drawing(advice: &Advice) -> String {
    let values = advice.decision.as_ref().map(terminal::values);
    let picture = terminal::board(
        &terminal::known(advice.board.rows()),
        &values.unwrap_or_default(),
    );
    let verdict = match advice.decision {
        Some(decision) => format!("Best move: {}", decision.best),
        None => "No move is left".to_owned(),
    };
    let lines = [picture, verdict].into_iter().chain(advice.note());
    lines.collect::<Vec<_>>().join("\n")
}
