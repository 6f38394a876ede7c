//! The screen, keyboard and pointer of a Wayland desktop, through its ScreenCast and RemoteDesktop
//! portals. The source and the input of a pipeline share one session, so the person is asked once.
//!
//! Screen coordinates are the desktop's logical units, from the corner of the shared monitor.

mod bus;
mod devices;
mod focus;
mod session;
mod source;
mod stream;
mod token;

use std::sync::{Mutex, MutexGuard, PoisonError};

use pilot2048_core::{Context, NoOptions, Registry, ScreenSource};

use self::{devices::PortalDevices, session::SharedSession, source::PortalSource};
use crate::window_input::{Devices, WindowInput};

pub(crate) const NAME: &str = "Portal";

pub(crate) fn register(registry: &mut Registry) {
    registry.sources.add(
        NAME,
        "Captures one monitor of a Wayland desktop, which asks for your consent. On GNOME and \
         KDE it takes the place of Xcap by itself.",
        |_: NoOptions, context| Ok(source(context)),
    );
    registry.inputs.add(
        NAME,
        "Presses keys and clicks on a Wayland desktop, which asks for your consent. On GNOME and \
         KDE it takes the place of Enigo by itself. Its options are the same as Enigo's.",
        |bindings, context| Ok(Box::new(WindowInput::pressing(devices(context), bindings))),
    );
}

pub(crate) fn source(context: &Context) -> Box<dyn ScreenSource> {
    Box::new(PortalSource::new(context.shared()))
}

pub(crate) fn devices(context: &Context) -> Box<dyn Devices> {
    Box::new(PortalDevices::new(context.shared()))
}

/// Has the session say, when it opens, that it is used though the config does not name it.
pub(crate) fn note_substitution(context: &Context) {
    lock(&context.shared::<Mutex<SharedSession>>()).is_substitute = true;
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
