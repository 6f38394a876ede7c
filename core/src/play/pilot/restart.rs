//! From a finished game to the next. This is the only code that can throw a game away.

use super::{Run, game::OVERLAY_DELAY};
use crate::{Action, Board, Overlay, play::Halt};

/// Restarts while the screen shows the `finished` game, and returns once it shows any other.
pub(super) fn next_game(run: &mut Run, finished: Option<Board>) -> Result<(), Halt> {
    run.pilot.hands.finish();
    // A button that was seen is surer than a key that the game may not have.
    let is_lost = finished.is_none_or(|board| board.is_lost());
    let button_due = run.now() + OVERLAY_DELAY * u32::from(is_lost);
    loop {
        let sight = run.look()?;
        let view = sight.reading.view();
        let is_finished = view.is_some_and(|view| {
            let is_untouched = finished.is_some_and(|board| view.fits(&board));
            match view.overlay {
                Some(Overlay::Over) => true,
                Some(_) => is_untouched,
                None => is_untouched && view.is_clear(),
            }
        });
        if is_finished {
            run.sure_at = sight.taken;
            if let Some(button) = view.and_then(|view| view.try_again) {
                run.act(Action::Click(sight.frame.point_to_screen(button)), &sight)?;
            } else if run.now() >= button_due {
                run.act(Action::Restart, &sight)?;
            }
        } else if sight.reading.whole_board().is_ok() {
            run.pilot.hands.finish();
            run.sure_at = sight.taken;
            return Ok(());
        } else {
            run.bear_blindness(&sight)?;
        }
        run.rest(&sight);
    }
}
