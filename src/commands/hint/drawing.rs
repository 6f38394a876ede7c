use pilot2048_analysis::{Advice, Analyser, wording};
use pilot2048_core::Size;

use crate::terminal;

/// The board with its odds or values, the best move, the moves to avoid, and any note.
pub fn drawing(advice: &Advice, analyser: &Analyser) -> String {
    let rows = terminal::known(advice.board.rows());
    let Some(decision) = &advice.decision else {
        let why = match advice.board.max_tile() {
            0 => "\nThe board has no tiles to move",
            _ => "\nNo move is left",
        };
        return terminal::board(&rows, &[]) + why;
    };
    let has_risks =
        || advice.board.size() == Size::STANDARD && terminal::has_risks(analyser.pipeline());
    let (beside, note) = match &advice.odds {
        Some(odds) => (
            terminal::odds(&advice.board, odds),
            odds.no_odds_reason.clone(),
        ),
        None if has_risks() && decision.goal.is_none() => (terminal::risks(decision), None),
        None => (terminal::values(decision), advice.note()),
    };
    let lines = [
        terminal::board(&rows, &beside),
        format!("Best move: {}", decision.best),
    ];
    let warnings = advice.avoid.iter().map(wording::warning);
    Vec::from_iter(lines.into_iter().chain(warnings).chain(note)).join("\n")
}
