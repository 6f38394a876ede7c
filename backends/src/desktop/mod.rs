//! The real screen, keyboard and mouse.
//!
//! Screen coordinates are physical pixels on X11 and Windows, and points on macOS.

mod capture;
mod devices;
mod focus;
mod system;

use std::env;

use pilot2048_core::{Context, Error, NoOptions, Registry, Result, ScreenSource};

use self::{capture::Xcap, devices::EnigoDevices};
#[cfg(target_os = "linux")]
use crate::portal;
use crate::window_input::{Devices, WindowInput};

const USES_X11: bool = cfg!(all(unix, not(target_os = "macos")));

pub(crate) fn register(registry: &mut Registry) {
    registry.sources.add(
        "Xcap",
        "Captures the screen. It looks at all monitors until it finds the board, and then only \
         at the board.",
        |_: NoOptions, context| Ok(source(context)),
    );
    registry.inputs.add(
        "Enigo",
        "Presses keys and clicks. `keys` is Arrows, Wasd, Vim or \
         Custom(up: 'i', down: 'k', left: 'j', right: 'l'). `restart` is the key that starts a \
         new game, such as 'r', \"esc\" or \"ctrl+n\". `keep_going` is the key that continues \
         after a win.",
        |bindings, context| Ok(Box::new(WindowInput::pressing(devices(context), bindings))),
    );
    registry.inputs.add(
        "Swipe",
        "Drags the pointer across the board, for mirrored phones and pages that take no keys. \
         `restart` and `keep_going` are the same as for Enigo.",
        |options, context| Ok(Box::new(WindowInput::swiping(devices(context), options))),
    );
}

fn source(_context: &Context) -> Box<dyn ScreenSource> {
    #[cfg(target_os = "linux")]
    if needs_portal() {
        portal::note_substitution(_context);
        return portal::source(_context);
    }
    Box::new(Xcap::default())
}

fn devices(_context: &Context) -> Box<dyn Devices> {
    #[cfg(target_os = "linux")]
    {
        let source = _context.config().spec(pilot2048_core::Slot::Source);
        let has_portal_source = source.is_ok_and(|source| source.name() == portal::NAME);
        if needs_portal() || (has_portal_source && is_wayland()) {
            portal::note_substitution(_context);
            return portal::devices(_context);
        }
    }
    Box::new(EnigoDevices::default())
}

/// On Wayland, xcap and enigo need Xwayland. On these desktops xcap would also flash the screen
/// for each capture. The others, such as sway, have no portal for input.
#[cfg(target_os = "linux")]
fn needs_portal() -> bool {
    const DESKTOPS: [&str; 5] = ["gnome", "kde", "x-cinnamon", "pantheon", "cosmic"];
    // A list, such as `ubuntu:GNOME`.
    let current = variable("XDG_CURRENT_DESKTOP");
    let is_listed = current.split(':').any(|name| DESKTOPS.contains(&name));
    is_wayland() && (is_listed || variable("DISPLAY").is_empty())
}

/// In small letters, and empty if it is not set.
fn variable(name: &str) -> String {
    env::var(name).unwrap_or_default().to_lowercase()
}

/// Must come before any call to xcap or enigo.
fn prepare_display() -> Result<()> {
    // Without the variable xcap would try the network, for a host named DISPLAY.
    if USES_X11 && variable("DISPLAY").is_empty() {
        return Err(Error::failed(
            "there is no display (DISPLAY is not set): run this in a desktop session, \
             play a web page with `--url URL --headless`, or try `pilot2048 demo`",
        ));
    }
    // It fails only if the awareness is set already.
    #[cfg(windows)]
    enigo::set_dpi_awareness().ok();
    Ok(())
}

/// As xcap tells it, since that decides how it captures.
fn is_wayland() -> bool {
    USES_X11
        && (variable("XDG_SESSION_TYPE") == "wayland"
            || variable("WAYLAND_DISPLAY").contains("wayland"))
}
