//! Windows, through user32 and the desktop window manager.

#![allow(unsafe_code, reason = "calls into the system")]

use std::{iter, ptr};

use enigo::{Button, Enigo, InputError, InputResult, Key};
use image::RgbaImage;
use pilot2048_core::{Point, Rect};
use windows_sys::Win32::{
    Foundation::{HWND, POINT, RECT},
    Graphics::Dwm::{DWMWA_CLOAKED, DWMWA_EXTENDED_FRAME_BOUNDS, DwmGetWindowAttribute},
    UI::{
        Input::KeyboardAndMouse::{
            GetAsyncKeyState, VK_CONTROL, VK_LWIN, VK_MENU, VK_RWIN, VK_SHIFT,
        },
        WindowsAndMessaging::{
            GA_ROOT, GW_HWNDNEXT, GW_OWNER, GWL_EXSTYLE, GWL_STYLE, GetAncestor,
            GetForegroundWindow, GetSystemMetrics, GetTopWindow, GetWindow, GetWindowInfo,
            GetWindowLongW, GetWindowThreadProcessId, IsIconic, IsWindow, IsWindowVisible,
            SM_SWAPBUTTON, SetCursorPos, WINDOWINFO, WS_CAPTION, WS_EX_DLGMODALFRAME,
            WS_EX_LAYERED, WS_EX_TRANSPARENT, WS_THICKFRAME, WindowFromPoint,
        },
    },
};

use super::{Stack, Window, WindowId, WindowSystem};

/// Windows that change places during the walk could keep it going for ever.
const MOST_WINDOWS: usize = 10_000;

pub fn may_capture() -> bool {
    true
}

pub fn capture_without_xcap(_: Rect) -> Option<RgbaImage> {
    None
}

/// The virtual key of a letter or digit is its capital, also where the layout lacks it.
pub fn character_key(character: char) -> Option<Key> {
    Some(match character.is_ascii_alphanumeric() {
        true => Key::Other(character.to_ascii_uppercase().into()),
        false => Key::Unicode(character),
    })
}

/// enigo presses the physical buttons, which a left-handed person may have swapped.
pub fn primary_button() -> Button {
    // SAFETY: it takes only a number.
    match unsafe { GetSystemMetrics(SM_SWAPBUTTON) } {
        0 => Button::Left,
        _ => Button::Right,
    }
}

/// enigo scales every position to the primary monitor.
pub fn move_pointer(_: &mut Enigo, target: Point) -> InputResult<()> {
    // SAFETY: it takes only numbers.
    match unsafe { SetCursorPos(target.x, target.y) } {
        0 => Err(InputError::Simulate("the pointer cannot be moved")),
        _ => Ok(()),
    }
}

pub struct Native;

impl Native {
    pub fn connect() -> Option<Self> {
        Some(Self)
    }
}

fn id(window: HWND) -> Option<WindowId> {
    (!window.is_null()).then(|| window.addr() as WindowId)
}

fn handle(id: WindowId) -> HWND {
    ptr::without_provenance_mut(id as usize)
}

fn rect(corners: RECT) -> Rect {
    let width = corners.right.abs_diff(corners.left);
    let height = corners.bottom.abs_diff(corners.top);
    Rect::new(corners.left, corners.top, width, height)
}

/// `T` must be the plain structure or number that the attribute has.
fn attribute<T: Default>(window: HWND, name: i32) -> Option<T> {
    let mut value = T::default();
    let (room, size) = ((&raw mut value).cast(), size_of::<T>() as u32);
    // SAFETY: it writes at most `size` bytes, and refuses a stale handle.
    let status = unsafe { DwmGetWindowAttribute(window, name as u32, room, size) };
    (status == 0).then_some(value)
}

fn describe(window: HWND, probe: Option<Point>) -> Option<Window> {
    // SAFETY: these refuse a stale handle.
    let is_shown = unsafe { IsWindowVisible(window) != 0 && IsIconic(window) == 0 };
    // Cloaked windows are those of other virtual desktops and of suspended apps.
    if !is_shown || attribute::<u32>(window, DWMWA_CLOAKED).is_some_and(|cloak| cloak != 0) {
        return None;
    }
    let mut info = WINDOWINFO {
        cbSize: size_of::<WINDOWINFO>() as u32,
        ..WINDOWINFO::default()
    };
    let mut process = 0;
    // SAFETY: these refuse a stale handle, and both pointers are to live values of the right type.
    let (owner, style, extended) = unsafe {
        GetWindowInfo(window, &raw mut info);
        GetWindowThreadProcessId(window, &raw mut process);
        (
            GetWindow(window, GW_OWNER),
            GetWindowLongW(window, GWL_STYLE) as u32,
            GetWindowLongW(window, GWL_EXSTYLE) as u32,
        )
    };
    let outline = rect(attribute(window, DWMWA_EXTENDED_FRAME_BOUNDS).unwrap_or(info.rcWindow));
    let is_missed = |Point { x, y }| {
        // SAFETY: they take a point by value, and any handle.
        window != unsafe { GetAncestor(WindowFromPoint(POINT { x, y }), GA_ROOT) }
    };
    // The hit test also misses a window that is disabled for its dialog, but that is not layered.
    let is_see_through = extended & WS_EX_LAYERED != 0
        && (extended & WS_EX_TRANSPARENT != 0
            || probe.is_some_and(|probe| outline.contains(probe) && is_missed(probe)));
    (!is_see_through).then_some(Window {
        id: id(window)?,
        content: rect(info.rcClient),
        outline,
        owner: id(owner),
        looks_like_dialog: extended & WS_EX_DLGMODALFRAME != 0
            || style & (WS_CAPTION | WS_THICKFRAME) == WS_CAPTION,
        program: Some(process),
    })
}

impl WindowSystem for Native {
    fn stack(&self, probe: Option<Point>) -> Option<Stack> {
        // SAFETY: a null handle stands for the desktop.
        let front = unsafe { GetTopWindow(ptr::null_mut()) };
        // SAFETY: it refuses a stale handle.
        let behind = |&window: &HWND| Some(unsafe { GetWindow(window, GW_HWNDNEXT) });
        let all = iter::successors(Some(front), behind).take_while(|window| !window.is_null());
        let windows = (all.take(MOST_WINDOWS)).filter_map(|window| describe(window, probe));
        // SAFETY: it takes only a number.
        let is_down = |key: u16| unsafe { GetAsyncKeyState(key.into()) } < 0;
        Some(Stack {
            windows: windows.collect(),
            // SAFETY: it takes nothing.
            focused: id(unsafe { GetForegroundWindow() }),
            is_modifier_held: [VK_SHIFT, VK_CONTROL, VK_MENU, VK_LWIN, VK_RWIN]
                .into_iter()
                .any(is_down),
        })
    }

    fn exists(&self, window: WindowId) -> bool {
        // SAFETY: it takes any handle.
        unsafe { IsWindow(handle(window)) != 0 }
    }

    /// The stack has them all.
    fn popups(&self, _: &Window) -> Vec<Rect> {
        Vec::new()
    }
}
