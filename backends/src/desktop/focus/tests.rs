use pilot2048_core::Point;

use super::*;

const BOARD: Rect = Rect::new(100, 100, 400, 400);
const LARGE: Rect = Rect::new(50, 50, 600, 600);
const OVER_BOARD: Rect = Rect::new(200, 250, 200, 100);
const ASIDE: Rect = Rect::new(700, 100, 200, 100);

#[derive(Default)]
struct Fake {
    stack: Stack,
    minimised: Vec<WindowId>,
    popups: Vec<Rect>,
}

impl WindowSystem for Fake {
    fn stack(&self, _: Option<Point>) -> Option<Stack> {
        Some(self.stack.clone())
    }

    fn exists(&self, id: WindowId) -> bool {
        self.minimised.contains(&id) || self.stack.windows.iter().any(|window| window.id == id)
    }

    fn popups(&self, _: &Window) -> Vec<Rect> {
        self.popups.clone()
    }
}

fn window(id: WindowId, program: u32, place: Rect) -> Window {
    Window {
        id,
        content: place,
        outline: place,
        program: Some(program),
        ..Window::default()
    }
}

fn dialog(id: WindowId, program: u32, owner: Option<WindowId>) -> Window {
    Window {
        owner,
        looks_like_dialog: true,
        ..window(id, program, OVER_BOARD)
    }
}

impl FocusGuard<Fake> {
    /// Window 1 of program 1 is the game.
    fn playing() -> Self {
        let mut guard = Self::new(Fake::default());
        assert_eq!(guard.open(window(1, 1, LARGE)), Focus::OnBoard);
        guard
    }

    fn open(&mut self, window: Window) -> Focus {
        self.system.stack.focused = Some(window.id);
        self.system.stack.windows.insert(0, window);
        self.check(Some(BOARD), Instant::now())
    }

    fn focus(&mut self, id: WindowId) -> Focus {
        self.system.stack.focused = Some(id);
        self.check(None, Instant::now())
    }
}

#[test]
fn only_the_games_own_dialogs_count_as_such() {
    let in_focus = |windows: &[Window]| {
        let mut guard = FocusGuard::playing();
        let each: Vec<_> = windows.iter().map(|w| guard.open(w.clone())).collect();
        each[each.len() - 1]
    };
    for own in [
        &[dialog(2, 9, Some(1))][..],
        &[dialog(2, 1, None)],
        &[window(2, 1, ASIDE)],
        &[dialog(2, 1, Some(77))],
        &[dialog(2, 9, Some(1)), dialog(3, 9, Some(2))],
    ] {
        assert_eq!(in_focus(own), Focus::OnDialog, "{own:?}");
    }
    for foreign in [
        &[window(2, 1, LARGE)][..],
        &[window(2, 9, ASIDE)],
        &[window(2, 1, LARGE), dialog(3, 1, Some(2))],
        &[dialog(2, 9, None)],
        &[dialog(2, 9, Some(3)), dialog(3, 9, Some(2))],
    ] {
        assert_eq!(in_focus(foreign), Focus::Elsewhere, "{foreign:?}");
    }
}

#[test]
fn a_small_window_that_was_there_before_the_game_is_no_dialog() {
    let mut guard = FocusGuard::new(Fake::default());
    guard.system.stack.windows.push(window(2, 1, ASIDE));
    assert_eq!(guard.open(window(1, 1, LARGE)), Focus::OnBoard);
    assert_eq!(guard.focus(2), Focus::Elsewhere);
}

#[test]
fn a_dialog_never_becomes_the_game() {
    let mut guard = FocusGuard::playing();
    guard.open(Window {
        owner: Some(1),
        ..window(2, 1, LARGE)
    });
    let later = Instant::now() + 2 * NEW_WINDOW_DELAY;
    assert_eq!(guard.check(Some(BOARD), later), Focus::OnDialog);

    let mut guard = FocusGuard::new(Fake::default());
    guard.system.stack.windows.push(window(1, 1, LARGE));
    assert_eq!(guard.open(dialog(2, 1, Some(1))), Focus::OnDialog);
    assert_eq!(guard.focus(1), Focus::OnDialog, "it was denied the focus");
}

#[test]
fn a_click_is_kept_from_whatever_lies_over_the_dialog() {
    let mut guard = FocusGuard::playing();
    guard.open(dialog(2, 1, Some(1)));
    guard.open(window(3, 9, Rect::new(150, 200, 100, 100)));
    guard.system.popups = vec![Rect::new(380, 330, 50, 50), ASIDE];
    assert_eq!(guard.focus(2), Focus::OnDialog);
    let window = guard.window().unwrap();
    let takes = |(x, y)| window.takes_click(Point::new(x, y));
    assert_eq!(
        [(300, 300), (210, 260), (390, 340), (300, 400)].map(takes),
        [true, false, false, false]
    );

    guard.system.stack.windows.retain(|window| window.id != 2);
    assert!(!guard.window().unwrap().takes_click(Point::new(300, 300)));
}

#[test]
fn a_pause_says_what_is_in_the_way() {
    let mut guard = FocusGuard::playing();
    guard.system.stack.is_modifier_held = true;
    assert_eq!(guard.focus(1), Focus::Elsewhere);
    assert!(guard.obstacle().unwrap().contains("is held"));

    guard.system.stack.is_modifier_held = false;
    guard.open(window(2, 2, ASIDE));
    let said = guard.obstacle().unwrap();
    assert_eq!(said, "another window has the focus");
    assert_eq!(guard.window(), None);

    guard.open(window(3, 3, OVER_BOARD));
    assert_eq!(guard.focus(1), Focus::Elsewhere);
    let said = guard.obstacle().unwrap();
    assert_eq!(said, "another window covers the board");
}

#[test]
fn a_closed_game_is_told_from_a_minimised_one() {
    let mut guard = FocusGuard::playing();
    guard.system.stack.windows.clear();
    guard.system.minimised.push(1);
    assert_eq!(guard.open(window(2, 2, LARGE)), Focus::Elsewhere);
    guard.system.minimised.clear();
    assert_eq!(guard.check(Some(BOARD), Instant::now()), Focus::Closed);
    assert_eq!(guard.focus(2), Focus::Closed);
}

#[test]
fn another_window_is_the_game_only_after_showing_the_board_for_a_while() {
    let start = Instant::now();
    let mut guard = FocusGuard::new(Fake::default());
    let mut admits = |id, millis| {
        guard.system.stack.windows = vec![window(id, 1, LARGE), window(3 - id, 1, LARGE)];
        guard.system.stack.focused = Some(id);
        guard.check(Some(BOARD), start + Duration::from_millis(millis)) == Focus::OnBoard
    };
    assert!(admits(1, 0));
    assert!(!admits(2, 100));
    assert!(admits(1, 200));
    assert!(!admits(2, 900));
    assert!(!admits(2, 1_500));
    assert!(admits(2, 1_600));
    assert!(!admits(1, 1_700));
}
