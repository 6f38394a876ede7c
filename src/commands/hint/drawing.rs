use crate::{advice::Advice, coach::wording, terminal};

/// The board with its odds or values, the best move, and any note.
pub fn drawing(advice: &Advice) -> String {
    let beside = advice
        .decision
        .as_ref()
        .map(|decision| match &advice.outlook {
            Some(outlook) => wording::odds_lines(outlook),
            None => terminal::values(decision),
        });
    let picture = terminal::board(
        &terminal::known(advice.board.rows()),
        &beside.unwrap_or_default(),
    );
    let verdict = match advice.decision {
        Some(decision) => format!("Best move: {}", decision.best),
        None => "No move is left".to_owned(),
    };
    // The note explains values, which the odds replace.
    let note = advice.note().filter(|_| advice.outlook.is_none());
    let lines = [picture, verdict].into_iter().chain(note);
    lines.collect::<Vec<_>>().join("\n")
}
