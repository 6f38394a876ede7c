use pilot2048_analysis::Advice;

use crate::terminal;

/// The board with its odds or values, the best move, and any note.
pub fn drawing(advice: &Advice) -> String {
    let beside = advice.decision.as_ref().map(|decision| match &advice.odds {
        Some(odds) => terminal::odds(&advice.board, odds),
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
    let note = match &advice.odds {
        Some(odds) => odds.no_odds_reason.clone(),
        None => advice.note(),
    };
    let lines = [picture, verdict].into_iter().chain(note);
    lines.collect::<Vec<_>>().join("\n")
}
