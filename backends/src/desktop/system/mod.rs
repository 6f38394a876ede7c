//! What each platform is asked directly, because xcap and enigo do not tell it or get it wrong.
//!
//! Each module gives the same items, and decides as little as it can.

#[cfg(any(target_os = "macos", test))]
mod mac_layout;
#[cfg(any(target_os = "macos", test))]
mod mac_windows;
#[cfg_attr(target_os = "macos", path = "macos.rs")]
#[cfg_attr(windows, path = "windows.rs")]
#[cfg_attr(all(unix, not(target_os = "macos")), path = "x11.rs")]
mod native;

use pilot2048_core::{Point, Rect};

pub(super) use self::native::{
    Native, capture_without_xcap, character_key, may_capture, move_pointer, primary_button,
};

pub(super) type WindowId = u64;

#[derive(Clone, Debug, Default)]
pub(super) struct Window {
    pub id: WindowId,
    /// The part that its program draws.
    pub content: Rect,
    /// The same with its title bar and borders.
    pub outline: Rect,
    /// The window that it says it is a dialog for.
    pub owner: Option<WindowId>,
    /// It has a dialog's type or a fixed size, as no window of a browser or terminal has.
    pub looks_like_dialog: bool,
    /// The same for all windows of one running program.
    pub program: Option<u32>,
}

/// The desktop at one moment.
#[derive(Clone, Debug, Default)]
pub(super) struct Stack {
    /// Those that are on the screen, from the front to the back.
    pub windows: Vec<Window>,
    pub focused: Option<WindowId>,
    /// Whether Shift, Ctrl, Alt or Super is down.
    pub is_modifier_held: bool,
}

pub(super) trait WindowSystem {
    /// `None` where windows cannot be listed. Windows that let clicks through, everywhere or at
    /// `probe`, are left out.
    fn stack(&self, probe: Option<Point>) -> Option<Stack>;

    /// Whether it is open, if perhaps minimised or on another workspace.
    fn exists(&self, window: WindowId) -> bool;

    /// The menus, notifications and panels over `window` that the stack does not list.
    fn popups(&self, window: &Window) -> Vec<Rect>;
}
