//! What the focus guard needs from X11 and xcap does not tell. Elsewhere every answer is `None`.

use x11rb::{
    connection::Connection,
    protocol::xproto::{ConnectionExt, KeyButMask, MapState},
    rust_connection::RustConnection,
};

pub(super) struct Server(Option<(RustConnection, usize)>);

impl Server {
    pub fn connect() -> Self {
        Self(super::USES_X11.then(|| x11rb::connect(None).ok()).flatten())
    }

    /// Whether Shift, Ctrl, Alt or Super is down.
    pub fn is_modifier_held(&self) -> Option<bool> {
        let (connection, screen) = self.0.as_ref()?;
        let root = connection.setup().roots.get(*screen)?.root;
        let held = connection.query_pointer(root).ok()?.reply().ok()?.mask;
        let modifiers =
            KeyButMask::SHIFT | KeyButMask::CONTROL | KeyButMask::MOD1 | KeyButMask::MOD4;
        Some(held.intersects(modifiers))
    }

    /// Windows on other workspaces are listed too, at their old places.
    pub fn is_on_screen(&self, window: u32) -> Option<bool> {
        let (connection, _) = self.0.as_ref()?;
        let attributes = connection
            .get_window_attributes(window)
            .ok()?
            .reply()
            .ok()?;
        Some(attributes.map_state == MapState::VIEWABLE)
    }
}
