//! macOS, through Quartz window services.

#![allow(unsafe_code, reason = "calls into the system")]

use core_foundation::{
    base::{CFType, TCFType},
    dictionary::CFDictionary,
    number::CFNumber,
    string::CFString,
};
use core_graphics::{
    access::ScreenCaptureAccess,
    event::CGEventFlags,
    event_source::CGEventSourceStateID,
    geometry::CGRect,
    window::{
        CGWindowListOption, copy_window_info, kCGNullWindowID, kCGWindowListExcludeDesktopElements,
        kCGWindowListOptionAll, kCGWindowListOptionOnScreenOnly,
    },
};
use enigo::{Button, Coordinate, Enigo, InputResult, Key, Mouse};
use image::RgbaImage;
use objc2::rc::autoreleasepool;
use objc2_app_kit::NSWorkspace;
use objc2_foundation::{NSNumber, ns_string};
use pilot2048_core::{Point, Rect};

use super::{Stack, Window, WindowId, WindowSystem, mac_layout, mac_windows};

/// Other layers hold the Dock, the menu bar, notifications and see-through overlays.
const ORDINARY_LAYER: i64 = 0;
const ALERT_LAYER: i64 = 8;
const ON_SCREEN: CGWindowListOption =
    kCGWindowListOptionOnScreenOnly | kCGWindowListExcludeDesktopElements;

#[link(name = "CoreGraphics", kind = "framework")]
unsafe extern "C" {
    safe fn CGEventSourceFlagsState(state: CGEventSourceStateID) -> u64;
}

/// Without the permission a capture shows only the wallpaper. Asking lists the terminal in the
/// settings.
pub fn may_capture() -> bool {
    ScreenCaptureAccess.preflight() || ScreenCaptureAccess.request()
}

pub fn capture_without_xcap(_: Rect) -> Option<RgbaImage> {
    None
}

pub fn character_key(character: char) -> Option<Key> {
    let look_up = |character| u16::try_from(Key::Unicode(character)).unwrap_or(0);
    mac_layout::key_code(character, look_up).map(|code| Key::Other(code.into()))
}

pub fn primary_button() -> Button {
    Button::Left
}

pub fn move_pointer(device: &mut Enigo, target: Point) -> InputResult<()> {
    device.move_mouse(target.x, target.y, Coordinate::Abs)
}

struct Entry(CFDictionary<CFString, CFType>);

impl Entry {
    fn all(which: CGWindowListOption) -> Option<Vec<Self>> {
        let list = copy_window_info(which, kCGNullWindowID)?;
        // SAFETY: the list holds dictionaries with string keys, and each is retained here.
        let entry = |item| Self(unsafe { CFDictionary::wrap_under_get_rule(item) });
        Some(list.iter().map(|item| entry(item.cast())).collect())
    }

    fn value(&self, key: &'static str) -> Option<CFType> {
        let value = self.0.find(CFString::from_static_string(key))?;
        Some(value.clone())
    }

    fn number(&self, key: &'static str) -> Option<CFNumber> {
        self.value(key)?.downcast()
    }

    fn text(&self, key: &'static str) -> Option<String> {
        let text = self.value(key)?.downcast::<CFString>()?.to_string();
        (!text.is_empty()).then_some(text)
    }

    fn id(&self) -> Option<WindowId> {
        self.number("kCGWindowNumber")?.to_i64()?.try_into().ok()
    }

    fn layer(&self) -> Option<i64> {
        self.number("kCGWindowLayer")?.to_i64()
    }

    fn is_ordinary(&self) -> bool {
        matches!(self.layer(), Some(ORDINARY_LAYER | ALERT_LAYER))
    }

    /// `None` for a wholly transparent window.
    fn place(&self) -> Option<Rect> {
        let bounds = self.value("kCGWindowBounds")?.downcast()?;
        let CGRect { origin, size } = CGRect::from_dict_representation(&bounds)?;
        let (width, height) = (size.width as u32, size.height as u32);
        let is_seen = self.number("kCGWindowAlpha")?.to_f64()? > 0.0;
        is_seen.then(|| Rect::new(origin.x as i32, origin.y as i32, width, height))
    }

    fn window(&self) -> Option<Window> {
        let process = self.number("kCGWindowOwnerPID")?.to_i64()?;
        let place = self.place()?;
        Some(Window {
            id: self.id()?,
            content: place,
            outline: place,
            // Sheets lie in the ordinary layer, and have no title.
            looks_like_dialog: self.layer()? == ALERT_LAYER || self.text("kCGWindowName").is_none(),
            program: process.try_into().ok(),
            ..Window::default()
        })
    }
}

fn active_process() -> Option<u32> {
    // No run loop frees what AppKit autoreleases.
    autoreleasepool(|_| {
        #[expect(deprecated, reason = "its successor is stale without a run loop")]
        let application = NSWorkspace::sharedWorkspace().activeApplication()?;
        let process = application.valueForKey(ns_string!("NSApplicationProcessIdentifier"))?;
        Some(process.downcast::<NSNumber>().ok()?.as_u32())
    })
}

pub struct Native;

impl Native {
    pub fn connect() -> Option<Self> {
        Some(Self)
    }
}

impl WindowSystem for Native {
    fn stack(&self, _: Option<Point>) -> Option<Stack> {
        let entries = Entry::all(ON_SCREEN)?;
        let ordinary = entries.iter().filter(|entry| entry.is_ordinary());
        let windows = ordinary.filter_map(Entry::window);
        let windows: Vec<Window> = windows.filter(mac_windows::takes_keys).collect();
        let active = active_process();
        let focused = windows.iter().find(|window| window.program == active);
        let modifiers = CGEventFlags::CGEventFlagShift
            | CGEventFlags::CGEventFlagControl
            | CGEventFlags::CGEventFlagAlternate
            | CGEventFlags::CGEventFlagCommand;
        let held = CGEventSourceFlagsState(CGEventSourceStateID::HIDSystemState);
        Some(Stack {
            focused: focused.map(|window| window.id),
            windows,
            is_modifier_held: held & modifiers.bits() != 0,
        })
    }

    fn exists(&self, window: WindowId) -> bool {
        let all = Entry::all(kCGWindowListOptionAll);
        all.is_none_or(|all| all.iter().any(|entry| entry.id() == Some(window)))
    }

    fn popups(&self, window: &Window) -> Vec<Rect> {
        let entries = Entry::all(ON_SCREEN).unwrap_or_default();
        let above = (entries.iter()).take_while(|entry| entry.id() != Some(window.id));
        // The Dock and others keep see-through windows over the whole screen.
        let is_partial = |place: &Rect| place.intersection(window.outline) != Some(window.outline);
        (above.filter(|entry| !entry.is_ordinary()))
            .filter_map(Entry::place)
            .filter(is_partial)
            .collect()
    }
}
