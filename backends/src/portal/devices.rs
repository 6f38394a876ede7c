//! The keyboard and the pointer of the RemoteDesktop portal.

use std::{
    sync::{Arc, Mutex},
    thread,
};

use pilot2048_core::{Direction, Limits, Point, Result};

use super::{
    lock,
    session::{Session, SharedSession},
};
use crate::{
    keys::{Key, Modifier, Shortcut},
    swipe,
    window_input::Devices,
};

/// Linux's `BTN_LEFT`.
const LEFT_BUTTON: i32 = 0x110;
/// Almost the monitor's origin. At the origin itself the pointer would set off a hot corner.
const ANCHOR: Point = Point::new(2, 2);

pub(super) struct PortalDevices(Arc<Mutex<SharedSession>>);

impl PortalDevices {
    pub fn new(shared: Arc<Mutex<SharedSession>>) -> Self {
        lock(&shared).wants_input = true;
        Self(shared)
    }

    fn with_session(&self, act: impl FnOnce(&mut Session) -> Result<()>) -> Result<()> {
        act(lock(&self.0).open(&Limits::default())?)
    }
}

impl Devices for PortalDevices {
    fn connect(&mut self) -> Result<()> {
        self.with_session(|_| Ok(()))
    }

    fn press(&mut self, shortcut: &Shortcut) -> Result<()> {
        let modifiers = shortcut.modifiers.iter().copied().map(modifier_keysym);
        let keysyms: Vec<i32> = modifiers.chain([keysym(shortcut.key)]).collect();
        self.with_session(|session| press_together(session, &keysyms))
    }

    fn can_point(&self) -> bool {
        lock(&self.0).wants_screen
    }

    fn click(&mut self, target: Point) -> Result<()> {
        self.drag(&[target])
    }

    fn drag(&mut self, path: &[Point]) -> Result<()> {
        let Some(&start) = path.first() else {
            return Ok(());
        };
        self.with_session(|session| {
            point_at(session, start)?;
            let dragged = set_button(session, true).and_then(|()| {
                (path.windows(2)).try_for_each(|step| move_pointer(session, step[0], step[1]))
            });
            dragged.and(set_button(session, false))
        })
    }
}

fn press_together(session: &mut Session, keysyms: &[i32]) -> Result<()> {
    let Some((&first, others)) = keysyms.split_first() else {
        return Ok(());
    };
    let set = |session: &mut Session, state: u32| {
        session.notify("NotifyKeyboardKeysym", vec![first.into(), state.into()])
    };
    let pressed = set(session, 1).and_then(|()| press_together(session, others));
    pressed.and(set(session, 0))
}

/// On a scaled monitor GNOME takes an absolute position in pixels and KDE in logical units, and
/// the portal refuses pixels beyond the logical size. All agree on the origin and on relative
/// motion, so the pointer goes by way of the origin.
fn point_at(session: &mut Session, target: Point) -> Result<()> {
    let stream = session.stream()?;
    let start = if stream.scale == 1.0 { target } else { ANCHOR };
    let (x, y) = (f64::from(start.x), f64::from(start.y));
    let arguments = vec![stream.node.into(), x.into(), y.into()];
    session.notify("NotifyPointerMotionAbsolute", arguments)?;
    move_pointer(session, start, target)
}

fn move_pointer(session: &mut Session, from: Point, to: Point) -> Result<()> {
    let [x, y] = [(from.x, to.x), (from.y, to.y)].map(|(from, to)| f64::from(to) - f64::from(from));
    session.notify("NotifyPointerMotion", vec![x.into(), y.into()])?;
    thread::sleep(swipe::STEP_TIME);
    Ok(())
}

fn set_button(session: &mut Session, is_down: bool) -> Result<()> {
    let arguments = vec![LEFT_BUTTON.into(), u32::from(is_down).into()];
    session.notify("NotifyPointerButton", arguments)?;
    thread::sleep(swipe::STEP_TIME);
    Ok(())
}

/// As in X11's `keysymdef.h`.
fn keysym(key: Key) -> i32 {
    match key {
        Key::Character(latin @ ' '..='ÿ') => latin as i32,
        Key::Character(other) => 0x0100_0000 + other as i32,
        Key::Arrow(Direction::Left) => 0xff51,
        Key::Arrow(Direction::Up) => 0xff52,
        Key::Arrow(Direction::Right) => 0xff53,
        Key::Arrow(Direction::Down) => 0xff54,
        Key::Function(number) => 0xffbd + i32::from(number),
        Key::Escape => 0xff1b,
        Key::Enter => 0xff0d,
        Key::Tab => 0xff09,
        Key::Backspace => 0xff08,
        Key::Delete => 0xffff,
        Key::Home => 0xff50,
        Key::End => 0xff57,
        Key::PageUp => 0xff55,
        Key::PageDown => 0xff56,
    }
}

fn modifier_keysym(modifier: Modifier) -> i32 {
    match modifier {
        Modifier::Shift => 0xffe1,
        Modifier::Control => 0xffe3,
        Modifier::Alt => 0xffe9,
        Modifier::Super => 0xffeb,
    }
}
