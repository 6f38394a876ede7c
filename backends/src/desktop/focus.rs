//! Tells whether the window that shows the board, or a dialog of its own, would get a key.

use std::{
    iter,
    time::{Duration, Instant},
};

use pilot2048_core::{Focus, GameWindow, Rect};

use super::system::{Stack, Window, WindowId, WindowSystem};

/// A window that has just come to the front may still show the pixels of the one it covers.
const NEW_WINDOW_DELAY: Duration = Duration::from_millis(700);
/// Beside a maximised browser any other of its windows is small, but none is as small as this.
const LONGEST_PLAIN_DIALOG: u32 = 480;

/// Why keys would not reach the game.
#[derive(Clone, Copy)]
enum Obstacle {
    Modifier,
    OffScreen,
    Covered,
    Unfocused,
}

pub(super) struct FocusGuard<S> {
    system: S,
    /// The window that shows the board, as it was last seen.
    game: Option<Window>,
    /// The windows that were open when the game's was first seen.
    earlier: Vec<WindowId>,
    /// Another that is in front at the board's place, and since when.
    candidate: Option<(WindowId, Instant)>,
    /// Where the board was last seen.
    board: Option<Rect>,
    /// The game's window that would get keys, or what is in the way.
    receiver: Result<WindowId, Obstacle>,
}

impl<S: WindowSystem> FocusGuard<S> {
    pub fn new(system: S) -> Self {
        Self {
            system,
            game: None,
            earlier: Vec::new(),
            candidate: None,
            board: None,
            receiver: Err(Obstacle::OffScreen),
        }
    }

    /// `board` is where the last capture had it, if it had one.
    pub fn check(&mut self, board: Option<Rect>, now: Instant) -> Focus {
        self.board = board.or(self.board);
        let stack = self.stack();
        match board {
            Some(board) => self.identify_game(&stack, board, now),
            None => self.candidate = None,
        }
        self.receiver = self.find_receiver(&stack);
        match (self.receiver, &self.game) {
            (Ok(window), Some(game)) if window == game.id => Focus::OnBoard,
            (Ok(_), _) => Focus::OnDialog,
            (Err(_), None) if board.is_none() || stack.windows.is_empty() => Focus::Unknown,
            (Err(_), Some(game)) if !self.system.exists(game.id) => Focus::Closed,
            (Err(_), _) => Focus::Elsewhere,
        }
    }

    /// The window that the last check found to have the focus, as it lies now.
    pub fn window(&self) -> Option<GameWindow> {
        let (id, windows) = (self.receiver.ok()?, self.stack().windows);
        let Some(depth) = windows.iter().position(|window| window.id == id) else {
            // It has closed since, so no click would reach it.
            return Some(GameWindow::new(Rect::default()));
        };
        let mut window = GameWindow::new(windows[depth].content);
        let above = windows[..depth].iter().map(|other| other.outline);
        window.covered_by = (above.chain(self.system.popups(&windows[depth])))
            .filter(|other| other.intersection(window.area).is_some())
            .collect();
        Some(window)
    }

    /// It never names a window, because titles are private and recordings keep this text.
    pub fn obstacle(&self) -> Option<String> {
        let clause = match self.receiver.err()? {
            Obstacle::Modifier => "Shift, Ctrl, Alt or Super is held",
            Obstacle::OffScreen => "the game's window is not on the screen",
            Obstacle::Covered => "another window covers the board",
            Obstacle::Unfocused => "another window has the focus",
        };
        Some(clause.to_owned())
    }

    fn stack(&self) -> Stack {
        let middle = self.board.map(|board| board.point_at(0.5, 0.5));
        let mut stack = self.system.stack(middle).unwrap_or_default();
        // Simple games open their messages as plain windows.
        if let Some(game) = &self.game {
            for window in &mut stack.windows {
                window.looks_like_dialog |=
                    !self.earlier.contains(&window.id) && is_small_beside(window, game);
            }
        }
        stack
    }

    /// Another window may have covered the game since the last picture, so one that is merely in
    /// front at the board's place is not trusted at once.
    fn identify_game(&mut self, stack: &Stack, board: Rect, now: Instant) {
        let is_dialog = |window: &Window| {
            (self.game.as_ref()).is_some_and(|game| is_dialog_of(window, game, stack))
        };
        let holding = |points: &[(f32, f32)]| {
            stack.windows.iter().find(|window| {
                let holds = |&(x, y): &(f32, f32)| window.outline.contains(board.point_at(x, y));
                points.iter().all(holds) && !is_dialog(window)
            })
        };
        // A small window over the board's middle is not the one that shows its corners.
        let Some(front) = holding(&[(0.1, 0.1), (0.9, 0.9)]).or_else(|| holding(&[(0.5, 0.5)]))
        else {
            return self.candidate = None;
        };
        self.candidate.take_if(|(id, _)| *id != front.id);
        if self.game.as_ref().is_some_and(|game| game.id != front.id) {
            let (_, since) = *self.candidate.get_or_insert((front.id, now));
            if now - since < NEW_WINDOW_DELAY {
                return;
            }
        }
        if self.game.as_ref().is_none_or(|game| game.id != front.id) {
            self.earlier = stack.windows.iter().map(|window| window.id).collect();
        }
        (self.game, self.candidate) = (Some(front.clone()), None);
    }

    fn find_receiver(&self, stack: &Stack) -> Result<WindowId, Obstacle> {
        let game = self.game.as_ref().ok_or(Obstacle::OffScreen)?;
        let is_own = |window: &Window| window.id == game.id || is_dialog_of(window, game, stack);
        let depth = stack.windows.iter().position(|window| window.id == game.id);
        let middle = self.board.unwrap_or(game.content).point_at(0.5, 0.5);
        let above = &stack.windows[..depth.unwrap_or(0)];
        let cover = above.iter().find(|window| window.outline.contains(middle));
        let focused = (stack.windows.iter()).find(|window| Some(window.id) == stack.focused);
        match (focused.filter(|window| is_own(window)), cover) {
            (None, _) if depth.is_none() => Err(Obstacle::OffScreen),
            (_, Some(cover)) if !is_own(cover) => Err(Obstacle::Covered),
            (None, _) => Err(Obstacle::Unfocused),
            // Alt with an arrow leaves the page, and Alt is how people switch windows.
            _ if stack.is_modifier_held => Err(Obstacle::Modifier),
            // A window manager may deny a dialog the focus, and it is in the way all the same.
            (Some(focused), Some(dialog)) if focused.id == game.id => Ok(dialog.id),
            (Some(focused), None) if focused.id == game.id => match self.candidate {
                Some(_) => Err(Obstacle::Covered),
                None => Ok(game.id),
            },
            (Some(dialog), _) => Ok(dialog.id),
        }
    }
}

/// A second window of a browser or terminal has about the size of the first.
fn is_small_beside(window: &Window, game: &Window) -> bool {
    let (size, whole) = (window.content, game.content);
    let area = |rect: Rect| u64::from(rect.width) * u64::from(rect.height);
    2 * area(size) <= area(whole) && size.width.max(size.height) <= LONGEST_PLAIN_DIALOG
}

/// One program may hold many browser windows or terminals, so sharing it is not enough.
fn is_dialog_of(window: &Window, game: &Window, stack: &Stack) -> bool {
    let owner = |window: &&Window| (stack.windows.iter()).find(|w| Some(w.id) == window.owner);
    // Owners may form a ring.
    let chain = iter::successors(Some(window), owner).take(stack.windows.len());
    let mut outermost = window;
    for link in chain {
        if link.owner == Some(game.id) {
            return window.id != game.id;
        }
        outermost = link;
    }
    let is_same_program = game.program.is_some() && outermost.program == game.program;
    is_same_program && outermost.looks_like_dialog && ![window.id, outermost.id].contains(&game.id)
}

#[cfg(test)]
mod tests;
