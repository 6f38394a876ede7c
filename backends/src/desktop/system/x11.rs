//! X11, by the conventions of ICCCM and EWMH, or with no window manager at all.

use enigo::{Button, Coordinate, Enigo, InputResult, Key, Mouse};
use image::RgbaImage;
use pilot2048_core::{Point, Rect};
use x11rb::{
    connection::Connection,
    properties::WmSizeHints,
    protocol::{
        shape::{self, ConnectionExt as _},
        xproto::{
            AtomEnum, ConnectionExt, EventMask, GetWindowAttributesReply, ImageFormat, ImageOrder,
            InputFocus, KeyButMask, MapState, WindowClass,
        },
    },
    rust_connection::RustConnection,
};

use super::{Stack, Window, WindowId, WindowSystem};

/// In units of four bytes.
const LONGEST_PROPERTY: u32 = 4096;

x11rb::atom_manager! {
    Atoms: AtomsCookie {
        _GTK_FRAME_EXTENTS,
        _NET_ACTIVE_WINDOW,
        _NET_CLIENT_LIST_STACKING,
        _NET_FRAME_EXTENTS,
        _NET_WM_WINDOW_TYPE,
        _NET_WM_WINDOW_TYPE_DIALOG,
    }
}

pub fn may_capture() -> bool {
    true
}

/// xcap refuses a screen with ten bits a colour, and most regions of a scaled screen.
pub fn capture_without_xcap(area: Rect) -> Option<RgbaImage> {
    let (server, screen) = x11rb::connect(None).ok()?;
    let (setup, format) = (server.setup(), ImageFormat::Z_PIXMAP);
    let screen = setup.roots.get(screen)?;
    let (x, y) = (area.x.try_into().ok()?, area.y.try_into().ok()?);
    let (width, height) = (area.width.try_into().ok()?, area.height.try_into().ok()?);
    let request = server.get_image(format, screen.root, x, y, width, height, u32::MAX);
    let mut image = request.ok()?.reply().ok()?;
    if image.depth < 24 || setup.image_byte_order != ImageOrder::LSB_FIRST {
        return None;
    }
    let mut visuals = (screen.allowed_depths.iter()).flat_map(|depth| &depth.visuals);
    let visual = visuals.find(|visual| visual.visual_id == screen.root_visual)?;
    // To the eight highest bits of each colour.
    let shift = |mask: u32| mask.checked_ilog2()?.checked_sub(7);
    let (red, green, blue) = (
        shift(visual.red_mask)?,
        shift(visual.green_mask)?,
        shift(visual.blue_mask)?,
    );
    for pixel in image.data.as_chunks_mut().0 {
        let bits = u32::from_le_bytes(*pixel);
        *pixel = [
            (bits >> red) as u8,
            (bits >> green) as u8,
            (bits >> blue) as u8,
            u8::MAX,
        ];
    }
    RgbaImage::from_raw(area.width, area.height, image.data)
}

pub fn character_key(character: char) -> Option<Key> {
    Some(Key::Unicode(character))
}

pub fn primary_button() -> Button {
    Button::Left
}

pub fn move_pointer(device: &mut Enigo, target: Point) -> InputResult<()> {
    device.move_mouse(target.x, target.y, Coordinate::Abs)
}

pub struct Native {
    connection: RustConnection,
    root: u32,
    atoms: Atoms,
}

impl Native {
    pub fn connect() -> Option<Self> {
        let (connection, screen) = x11rb::connect(None).ok()?;
        let root = connection.setup().roots.get(screen)?.root;
        let atoms = Atoms::new(&connection).ok()?.reply().ok()?;
        Some(Self {
            connection,
            root,
            atoms,
        })
    }

    fn numbers(&self, window: u32, name: impl Into<u32>) -> Option<Vec<u32>> {
        let request =
            (self.connection).get_property(false, window, name, AtomEnum::ANY, 0, LONGEST_PROPERTY);
        Some(request.ok()?.reply().ok()?.value32()?.collect())
    }

    fn number(&self, window: u32, name: impl Into<u32>) -> Option<u32> {
        self.numbers(window, name)?.first().copied()
    }

    /// `None` for a window that is minimised or on another workspace, and for one that lets every
    /// click through, as a screen recorder's frame does.
    fn place(&self, window: u32) -> Option<Rect> {
        let server = &self.connection;
        let attributes = server.get_window_attributes(window).ok()?;
        let size = server.get_geometry(window).ok()?;
        let corner = server.translate_coordinates(window, self.root, 0, 0).ok()?;
        let input = server.shape_get_rectangles(window, shape::SK::INPUT).ok();
        let input = input.and_then(|request| request.reply().ok());
        let (size, corner) = (size.reply().ok()?, corner.reply().ok()?);
        let (x, y) = (corner.dst_x.into(), corner.dst_y.into());
        let is_solid = attributes.reply().ok()?.map_state == MapState::VIEWABLE
            && input.is_none_or(|shape| !shape.rectangles.is_empty());
        is_solid.then(|| Rect::new(x, y, size.width.into(), size.height.into()))
    }

    /// `area` with the four margins in the property `name` added (1) or taken off (-1).
    fn with_margins(&self, area: Rect, window: u32, name: u32, sign: i32) -> Rect {
        let margins = self.numbers(window, name).unwrap_or_default();
        let margins: [u32; 4] = margins.try_into().unwrap_or_default();
        let [left, right, top, bottom] = margins.map(|margin| sign * i32::from(margin as u16));
        let width = area.width.saturating_add_signed(left + right);
        let height = area.height.saturating_add_signed(top + bottom);
        Rect::new(area.x - left, area.y - top, width, height)
    }

    fn describe(&self, id: u32) -> Option<Window> {
        let atoms = &self.atoms;
        // A window that draws its own shadow lets clicks on that through.
        let content = self.with_margins(self.place(id)?, id, atoms._GTK_FRAME_EXTENTS, -1);
        let sizes = WmSizeHints::get_normal_hints(&self.connection, id).ok()?;
        let is_fixed = (sizes.reply().ok().flatten())
            .is_some_and(|sizes| sizes.max_size.is_some() && sizes.min_size == sizes.max_size);
        let types = self.numbers(id, atoms._NET_WM_WINDOW_TYPE);
        let owner = self.number(id, AtomEnum::WM_TRANSIENT_FOR);
        // These stand for the whole group.
        let is_one_window = |owner: &u32| ![Some(0), Some(self.root)].contains(&Some(*owner));
        Some(Window {
            id: id.into(),
            content,
            outline: self.with_margins(content, id, atoms._NET_FRAME_EXTENTS, 1),
            owner: owner.filter(is_one_window).map(Into::into),
            looks_like_dialog: is_fixed
                || owner.is_some()
                || types.is_some_and(|types| types.contains(&atoms._NET_WM_WINDOW_TYPE_DIALOG)),
            program: Some(self.program(id)),
        })
    }

    fn attributes(&self, window: u32) -> Option<GetWindowAttributesReply> {
        let request = self.connection.get_window_attributes(window);
        request.ok()?.reply().ok()
    }

    fn has_manager(&self) -> bool {
        let root = self.attributes(self.root);
        root.is_none_or(|root| (root.all_event_masks).contains(EventMask::SUBSTRUCTURE_REDIRECT))
    }

    /// The root's children from the back to the front: those that bypass any window manager, or
    /// the others.
    fn on_root(&self, bypassing: bool) -> Option<Vec<u32>> {
        let tree = self.connection.query_tree(self.root).ok()?.reply().ok()?;
        let is_wanted = |found: GetWindowAttributesReply| {
            found.class == WindowClass::INPUT_OUTPUT && found.override_redirect == bypassing
        };
        let children = tree.children.into_iter();
        let wanted = children.filter(|&child| self.attributes(child).is_some_and(is_wanted));
        Some(wanted.collect())
    }

    /// From the back to the front; `None` under a window manager that keeps no list.
    fn listed(&self) -> Option<Vec<u32>> {
        match self.has_manager() {
            true => self.numbers(self.root, self.atoms._NET_CLIENT_LIST_STACKING),
            false => self.on_root(false),
        }
    }

    /// The root's child that is or holds `window`.
    fn outermost(&self, mut window: u32) -> Option<u32> {
        loop {
            let tree = self.connection.query_tree(window).ok()?.reply().ok()?;
            if tree.parent == self.root {
                return Some(window);
            }
            window = tree.parent;
        }
    }

    /// The windows that bypass the window manager and lie over `window`.
    fn unmanaged_above(&self, window: u32) -> Option<Vec<Rect>> {
        let (frame, bypassing) = (self.outermost(window)?, self.on_root(true)?);
        let tree = self.connection.query_tree(self.root).ok()?.reply().ok()?;
        let above = tree.children.into_iter().skip_while(|&id| id != frame);
        let unmanaged = above.filter(|id| bypassing.contains(id));
        Some(unmanaged.filter_map(|id| self.place(id)).collect())
    }

    /// With no window manager, keys go to a window that took the focus, or else follow the pointer.
    fn focus_without_manager(&self, windows: &[Window], pointed_at: u32) -> Option<WindowId> {
        let focus = self.connection.get_input_focus().ok()?.reply().ok()?.focus;
        let follows_pointer = [InputFocus::POINTER_ROOT.into(), self.root].contains(&focus);
        let receiver = self.outermost(if follows_pointer { pointed_at } else { focus });
        // Keys that reach no window harm none, and a click or a drag needs no focus.
        let receiver = receiver.map_or(windows.first()?.id, Into::into);
        // Nobody hands the focus to a dialog, but its program holds the keys back for it.
        let program = Some(self.program(receiver as u32));
        let above = windows.iter().take_while(|window| window.id != receiver);
        let mut dialogs = above.filter(|w| w.looks_like_dialog && w.program == program);
        Some(dialogs.next().map_or(receiver, |dialog| dialog.id))
    }

    /// The high bits of an id are its connection's. Not every window tells its process.
    fn program(&self, window: u32) -> u32 {
        window & !self.connection.setup().resource_id_mask
    }
}

impl WindowSystem for Native {
    fn stack(&self, _: Option<Point>) -> Option<Stack> {
        let listed = self.listed()?.into_iter().rev();
        let windows: Vec<Window> = listed.filter_map(|id| self.describe(id)).collect();
        // Asked last, so that they are as fresh as can be when the key follows.
        let pointer = self.connection.query_pointer(self.root).ok()?;
        let pointer = pointer.reply().ok()?;
        let focused = match self.has_manager() {
            true => (self.number(self.root, self.atoms._NET_ACTIVE_WINDOW)).map(Into::into),
            false => self.focus_without_manager(&windows, pointer.child),
        };
        let modifiers =
            KeyButMask::SHIFT | KeyButMask::CONTROL | KeyButMask::MOD1 | KeyButMask::MOD4;
        Some(Stack {
            windows,
            focused,
            is_modifier_held: pointer.mask.intersects(modifiers),
        })
    }

    fn exists(&self, window: WindowId) -> bool {
        (self.listed()).is_none_or(|listed| listed.contains(&(window as u32)))
    }

    fn popups(&self, window: &Window) -> Vec<Rect> {
        // A window that has just closed takes no click anywhere.
        (self.unmanaged_above(window.id as u32)).unwrap_or_else(|| vec![window.outline])
    }
}
