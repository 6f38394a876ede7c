//! The `Browser` input: keys, clicks and drags for the page.

use std::{sync::Arc, thread};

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
    board: Option<Rect>,
    page: Arc<SharedPage>,
}

impl BrowserInput {
    pub fn new(options: Options, page: Arc<SharedPage>) -> Self {
        Self {
            bindings: Bindings {
                keys: options.keys,
                restart: options.restart,
                keep_going: options.keep_going,
            },
            swipes: options.swipe,
            board: None,
            page,
        }
    }
}

impl InputSink for BrowserInput {
    fn send(&mut self, action: Action) -> Result<()> {
        self.page.with(|page| match (action, page.alert()?) {
            (Action::Click(point), Some(alert)) => {
                (alert.answer_at(point)).map_or(Ok(()), |accept| page.answer_alert(accept))
            }
            // It opened after the last picture, and takes nothing else.
            (_, Some(_)) => Ok(()),
            (Action::Click(point), None) => drag(page, &[point]),
            (Action::Move(direction), None) if self.swipes => {
                drag(page, &swipe::path(self.board, direction)?)
            }
            (_, None) => {
                let unbound = || Error::failed(format!("the input has no key for {action:?}"));
                press(page, &self.bindings.shortcut(action).ok_or_else(unbound)?)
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
    page.await_drawing()
}

/// Presses the mouse button at the first point, and releases it at the last.
fn drag(page: &mut Page, path: &[Point]) -> Result<()> {
    let (Some(&start), Some(&end)) = (path.first(), path.last()) else {
        return Ok(());
    };
    let (width, height) = (start.x.abs_diff(end.x) + 1, start.y.abs_diff(end.y) + 1);
    let way = Rect::new(start.x.min(end.x), start.y.min(end.y), width, height);
    let view = Layout::showing(page, way)?.view;
    if page.alert()?.is_some() {
        return Ok(());
    }
    let event = |kind, point: Point, is_held: bool| {
        let has_button = is_held || kind == "mouseReleased";
        json!({
            "type": kind,
            "x": point.x - view.x,
            "y": point.y - view.y,
            "button": if has_button { "left" } else { "none" },
            "buttons": u8::from(is_held),
            "clickCount": u8::from(kind != "mouseMoved"),
        })
    };
    const MOUSE: &str = "Input.dispatchMouseEvent";
    page.send(MOUSE, event("mouseMoved", start, false))?;
    page.send(MOUSE, event("mousePressed", start, true))?;
    for &point in &path[1..] {
        thread::sleep(swipe::STEP_TIME);
        page.send(MOUSE, event("mouseMoved", point, true))?;
    }
    page.finish(MOUSE, event("mouseReleased", end, false))?;
    page.await_drawing()
}
