//! The real screen, keyboard and mouse.
//!
//! Screen coordinates are physical pixels on X11 and Windows, and points on macOS.

mod capture;
mod devices;
mod focus;
mod input;
mod system;

use std::env;

use pilot2048_core::{Error, NoOptions, Registry, Result};

use self::input::DesktopInput;

const USES_X11: bool = cfg!(all(unix, not(target_os = "macos")));

pub(crate) fn register(registry: &mut Registry) {
    registry.sources.add(
        "Xcap",
        "Captures the screen. It looks at all monitors until it finds the board, and then only \
         at the board.",
        |_: NoOptions, _| Ok(Box::new(capture::Xcap::default())),
    );
    registry.inputs.add(
        "Enigo",
        "Presses keys and clicks. `keys` is Arrows, Wasd, Vim or \
         Custom(up: 'i', down: 'k', left: 'j', right: 'l'). `restart` is the key that starts a \
         new game, such as 'r', \"esc\" or \"ctrl+n\". `keep_going` is the key that continues \
         after a win.",
        |bindings, _| Ok(Box::new(DesktopInput::pressing(bindings))),
    );
    registry.inputs.add(
        "Swipe",
        "Drags the pointer across the board, for mirrored phones and pages that take no keys. \
         `restart` and `keep_going` are the same as for Enigo.",
        |options, _| Ok(Box::new(DesktopInput::swiping(options))),
    );
}

/// Must come before any call to xcap or enigo.
fn prepare_display() -> Result<()> {
    // Without the variable xcap would try the network, for a host named DISPLAY.
    if USES_X11 && env::var("DISPLAY").unwrap_or_default().is_empty() {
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
    let variable = |name| env::var(name).unwrap_or_default().to_lowercase();
    USES_X11
        && (variable("XDG_SESSION_TYPE") == "wayland"
            || variable("WAYLAND_DISPLAY").contains("wayland"))
}
