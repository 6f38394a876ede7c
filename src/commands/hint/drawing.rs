use pilot2048_analysis::{Advice, Analyser};

use crate::terminal;

/// The board with its odds or values, the best move, and any note.
pub fn drawing(advice: &Advice, analyser: &Analyser) -> String {
    let rows = terminal::known(advice.board.rows());
    let Some(decision) = &advice.decision else {
        return terminal::board(&rows, &[]) + "\nNo move is left";
    };
    let (beside, note) = match &advice.odds {
        Some(odds) => (
            terminal::odds(&advice.board, odds),
            odds.no_odds_reason.clone(),
        ),
        None if terminal::has_risks(analyser.pipeline()) && decision.goal.is_none() => {
            (terminal::risks(decision), None)
        }
        None => (terminal::values(decision), advice.note()),
    };
    let lines = [
        terminal::board(&rows, &beside),
        format!("Best move: {}", decision.best),
    ];
    Vec::from_iter(lines.into_iter().chain(note)).join("\n")
}
