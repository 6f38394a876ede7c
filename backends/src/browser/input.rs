//! The `Browser` input: keys, clicks and drags for the page.

use std::{
    sync::{Arc, atomic::Ordering},
    thread,
    time::Instant,
};

use pilot2048_core::{Action, Error, InputSink, Point, Rect, Result};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{SharedPage, key_events, launch, page::Page, source::Layout};
use crate::{
    keys::{Bindings, MoveKeys, Shortcut},
    swipe,
};

#[derive(Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Options {
    swipe: bool,
    keys: MoveKeys,
    restart: Option<Shortcut>,
    keep_going: Option<Shortcut>,
}

impl Default for Options {
    fn default() -> Self {
        let usual = Bindings::default();
        Self {
            swipe: false,
            keys: usual.keys,
            restart: usual.restart,
            keep_going: usual.keep_going,
        }
    }
}

pub(super) struct BrowserInput {
    bindings: Bindings,
    swipes: bool,
    /// Some pages take only touches, and some only the mouse. They take turns until one works.
    uses_mouse: bool,
    /// How many moves had taken effect before the last swipe.
    moves_before: Option<u64>,
    board: Option<Rect>,
    page: Arc<SharedPage>,
}

impl BrowserInput {
    pub fn new(options: Options, page: Arc<SharedPage>) -> Self {
        page.swipes.store(options.swipe, Ordering::Relaxed);
        Self {
            bindings: Bindings {
                keys: options.keys,
                restart: options.restart,
                keep_going: options.keep_going,
            },
            swipes: options.swipe,
            uses_mouse: false,
            moves_before: None,
            board: None,
            page,
        }
    }
}

impl InputSink for BrowserInput {
    fn send(&mut self, action: Action) -> Result<()> {
        self.page.with(|page| {
            let alert = page.alert()?;
            page.last_input = Some(Instant::now());
            match (action, alert) {
                (Action::Click(point), Some(alert)) => {
                    (alert.answer_at(point)).map_or(Ok(()), |accept| page.answer_alert(accept))
                }
                (Action::Dismiss, Some(alert)) if alert.can_be_dismissed() => {
                    page.answer_alert(false)
                }
                // It takes nothing else, and may have opened after the last picture.
                (_, Some(_)) => Ok(()),
                (Action::Click(point), None) => gesture(page, &[point], click),
                (Action::Move(direction), None) if self.swipes => {
                    self.uses_mouse ^= self.moves_before.replace(page.moves) == Some(page.moves);
                    let path = swipe::path(self.board, direction)?;
                    gesture(page, &path, if self.uses_mouse { drag } else { touch })
                }
                (_, None) => {
                    let unbound = || Error::failed(format!("the input has no key for {action:?}"));
                    press(page, &self.bindings.shortcut(action).ok_or_else(unbound)?)
                }
            }
        })
    }

    fn supports(&self, action: Action) -> bool {
        self.bindings.supports(action)
    }

    fn aim_at(&mut self, board: Rect) {
        self.board = Some(board);
    }

    fn remedy(&self) -> Option<&'static str> {
        Some(match self.swipes {
            true => "use `--input Browser` if the game takes only keys",
            false => "use `--input 'Browser(swipe: true)'` if the game takes only swipes",
        })
    }

    /// An alert takes the keys from the page, as another window would.
    fn types_into_windows(&self) -> bool {
        true
    }

    fn check(&mut self) -> Result<()> {
        launch::find_browser().map(drop)
    }
}

fn press(page: &mut Page, shortcut: &Shortcut) -> Result<()> {
    let [down, up] = key_events::of(shortcut);
    page.send("Input.dispatchKeyEvent", down)?;
    page.finish("Input.dispatchKeyEvent", up)?;
    page.request_layout()?;
    page.await_drawing()
}

/// Brings `path` into view, and has `act` follow it. `act` gets its points within the window.
fn gesture(
    page: &mut Page,
    path: &[Point],
    act: fn(&mut Page, &[Point]) -> Result<()>,
) -> Result<()> {
    let (start, end) = (path[0], path[path.len() - 1]);
    let (width, height) = (start.x.abs_diff(end.x) + 1, start.y.abs_diff(end.y) + 1);
    let way = Rect::new(start.x.min(end.x), start.y.min(end.y), width, height);
    // Between two documents there is nothing to touch. The next call tells of any lasting fault.
    let (Ok(Layout { view, .. }), None) = (Layout::showing(page, way), page.alert()?) else {
        return Ok(());
    };
    let in_window = |point: &Point| Point::new(point.x - view.x, point.y - view.y);
    act(page, &path.iter().map(in_window).collect::<Vec<_>>())?;
    page.await_drawing()
}

/// A game that cancels the mouse's events would leave the focus in a text box or an advert.
fn click(page: &mut Page, path: &[Point]) -> Result<()> {
    let Point { x, y } = path[0];
    let script = format!(
        "{{ const under = document.elementFromPoint({x}, {y}), active = document.activeElement;
        if (!active?.contains(under)) active?.blur();
        if (under?.matches('iframe')) under.focus(); }}"
    );
    page.finish("Runtime.evaluate", json!({ "expression": script }))?;
    drag(page, path)
}

/// Presses the mouse button at the first point, and releases it at the last.
fn drag(page: &mut Page, path: &[Point]) -> Result<()> {
    const MOUSE: &str = "Input.dispatchMouseEvent";
    let event = |kind, point: Point, is_held: bool| {
        let has_button = is_held || kind == "mouseReleased";
        json!({
            "type": kind,
            "x": point.x,
            "y": point.y,
            "button": if has_button { "left" } else { "none" },
            "buttons": u8::from(is_held),
            "clickCount": u8::from(kind != "mouseMoved"),
        })
    };
    page.send(MOUSE, event("mouseMoved", path[0], false))?;
    page.send(MOUSE, event("mousePressed", path[0], true))?;
    for &point in &path[1..] {
        thread::sleep(swipe::STEP_TIME);
        page.send(MOUSE, event("mouseMoved", point, true))?;
    }
    page.finish(MOUSE, event("mouseReleased", path[path.len() - 1], false))
}

fn touch(page: &mut Page, path: &[Point]) -> Result<()> {
    const TOUCH: &str = "Input.dispatchTouchEvent";
    for (index, Point { x, y }) in path.iter().enumerate() {
        let kind = if index == 0 {
            "touchStart"
        } else {
            "touchMove"
        };
        page.send(
            TOUCH,
            json!({ "type": kind, "touchPoints": [{ "x": x, "y": y }] }),
        )?;
        thread::sleep(swipe::STEP_TIME);
    }
    page.finish(TOUCH, json!({ "type": "touchEnd", "touchPoints": [] }))
}
