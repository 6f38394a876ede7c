//! Tells whether the window that shows the board would get a key.

use std::time::{Duration, Instant};

use pilot2048_core::{Focus, Rect};
use xcap::{Window, XCapResult};

use super::x11::Server;

/// A window that has just come to the front may still show the pixels of the one it covers.
const NEW_WINDOW_DELAY: Duration = Duration::from_millis(700);

#[derive(Default)]
pub(super) struct FocusGuard {
    game: GameWindow,
    server: Option<Server>,
}

impl FocusGuard {
    pub fn check(&mut self, board: Option<Rect>) -> Focus {
        let windows = Window::all().unwrap_or_default();
        let Some(board) = board else {
            self.game.newcomer = None;
            let game = windows
                .iter()
                .find(|window| window.id().ok() == self.game.id);
            return game.map_or(Focus::Unknown, focus_of);
        };
        if windows.is_empty() && self.game.id.is_none() {
            return Focus::Unknown;
        }
        let server = self.server.get_or_insert_with(Server::connect);
        let front = windows
            .iter()
            .find(|window| covers(window, board, server).unwrap_or(false));
        let Some((window, Ok(id))) = front.map(|window| (window, window.id())) else {
            return Focus::Elsewhere;
        };
        // Alt with an arrow leaves the page, and Alt is how people switch windows.
        if !self.game.admits(id, Instant::now()) || server.is_modifier_held() == Some(true) {
            return Focus::Elsewhere;
        }
        focus_of(window)
    }
}

fn focus_of(window: &Window) -> Focus {
    match window.is_focused() {
        Ok(true) => Focus::OnBoard,
        _ => Focus::Elsewhere,
    }
}

fn covers(window: &Window, board: Rect, server: &Server) -> XCapResult<bool> {
    // These keep transparent windows over the whole screen.
    if cfg!(target_os = "macos") && ["Dock", "Window Server"].contains(&&*window.app_name()?) {
        return Ok(false);
    }
    let area = Rect::new(window.x()?, window.y()?, window.width()?, window.height()?);
    Ok(area.contains(board.point_at(0.5, 0.5))
        && !window.is_minimized()?
        && server.is_on_screen(window.id()?) != Some(false))
}

/// Which window shows the game. Another may have covered it since the last picture, so one that
/// is merely in front at the board's place is not trusted at once.
#[derive(Default)]
struct GameWindow {
    id: Option<u32>,
    newcomer: Option<(u32, Instant)>,
}

impl GameWindow {
    fn admits(&mut self, front: u32, now: Instant) -> bool {
        self.newcomer.take_if(|(id, _)| *id != front);
        if *self.id.get_or_insert(front) != front {
            let (_, since) = *self.newcomer.get_or_insert((front, now));
            if now - since < NEW_WINDOW_DELAY {
                return false;
            }
        }
        *self = Self {
            id: Some(front),
            newcomer: None,
        };
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn another_window_is_the_game_only_after_showing_the_board_for_a_while() {
        let start = Instant::now();
        let mut game = GameWindow::default();
        let mut admits = |id, millis| game.admits(id, start + Duration::from_millis(millis));
        assert!(admits(1, 0));
        assert!(!admits(2, 100));
        assert!(admits(1, 200));
        assert!(!admits(2, 900));
        assert!(!admits(2, 1_500));
        assert!(admits(2, 1_600));
        assert!(!admits(1, 1_700));
    }
}
