//! The `Browser` source: screenshots of the page.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use base64::prelude::{BASE64_STANDARD, Engine};
use pilot2048_core::{
    Error, Focus, Frame, GameWindow, Hosting, Limits, Point, Rect, Result, ScreenSource,
};
use pilot2048_vision::decode_picture;
use serde_json::{Value, json};

use super::{
    Options, SharedPage, alert,
    page::{ANSWER_LIMIT, Page},
    search::Search,
};

/// How far down and across a page the board is looked for, in CSS pixels.
const SEARCHED: Rect = Rect::new(0, 0, 2_000, 4_000);
/// A picture of the whole page makes its window flicker, so a board that is merely covered is first
/// looked for in what the window shows.
const WHOLE_PAGE_DELAY: Duration = Duration::from_secs(5);
/// A page refuses calls while it goes from one document to the next.
const RETRY_DELAY: Duration = Duration::from_millis(100);
const HAS_WEB_GL: &str = "!!document.createElement('canvas').getContext('webgl')";

pub(super) struct BrowserSource {
    options: Options,
    page: Arc<SharedPage>,
    /// Whether the pipeline's input goes to the page, and not to some window of the desktop.
    gets_input: bool,
    /// When the board's place was last asked for.
    board_known: Option<Instant>,
    search: Search,
    /// Where the page was scrolled to before the search, until the board is found.
    scrolled_from: Option<Point>,
    has_web_gl: Option<bool>,
}

/// Where things are on the page, in screen coordinates.
pub(super) struct Layout {
    /// What the window shows.
    pub view: Rect,
    content: Rect,
    /// The pixels of a screenshot to one CSS pixel.
    scale: f32,
    /// The person's zoom, which a screenshot's clip is measured in.
    zoom: f64,
}

impl Layout {
    pub fn of(page: &mut Page) -> Result<Self> {
        let metrics = page.layout()?;
        let number = |value: &Value| value.as_f64().unwrap_or_default();
        let rect = |of: &Value, fields: [&str; 4]| {
            let [x, y, width, height] = fields.map(|field| number(&of[field]).round());
            Rect::new(x as i32, y as i32, width as u32, height as u32)
        };
        let (view, in_pixels) = (&metrics["cssVisualViewport"], &metrics["visualViewport"]);
        Ok(Self {
            view: rect(view, ["pageX", "pageY", "clientWidth", "clientHeight"]),
            content: rect(&metrics["cssContentSize"], ["x", "y", "width", "height"]),
            scale: (number(&in_pixels["clientWidth"]) / number(&view["clientWidth"])) as f32,
            zoom: view["zoom"].as_f64().unwrap_or(1.0),
        })
    }

    /// The layout after scrolling to `wanted`, if that is not in view.
    pub fn showing(page: &mut Page, wanted: Rect) -> Result<Self> {
        let layout = Self::of(page)?;
        let Some(corner) = scroll_to(wanted, layout.view, layout.content) else {
            return Ok(layout);
        };
        scroll(page, corner)?;
        Self::of(page)
    }
}

fn scroll(page: &mut Page, Point { x, y }: Point) -> Result<()> {
    let script = format!("scrollTo({{ left: {x}, top: {y}, behavior: 'instant' }})");
    page.finish("Runtime.evaluate", json!({ "expression": script }))
}

/// Where the view's corner must go to have `wanted` in its middle; `None` if it may stay.
fn scroll_to(wanted: Rect, view: Rect, content: Rect) -> Option<Point> {
    let wanted = wanted.intersection(content)?;
    let along = |start: i32, length: u32, view_start: i32, view_length: u32| {
        let spare = view_length as i32 - length as i32;
        let is_shown = (spare.min(0)..=spare.max(0)).contains(&(start - view_start));
        if is_shown {
            view_start
        } else {
            start - spare / 2
        }
    };
    let x = along(wanted.x, wanted.width, view.x, view.width);
    let y = along(wanted.y, wanted.height, view.y, view.height);
    ((x, y) != (view.x, view.y)).then(|| Point::new(x, y))
}

impl BrowserSource {
    pub fn new(options: Options, page: Arc<SharedPage>, gets_input: bool) -> Self {
        Self {
            options,
            page,
            gets_input,
            board_known: None,
            search: Search::default(),
            scrolled_from: None,
            has_web_gl: None,
        }
    }

    /// Undoes a search that found nothing. A box that is fixed to the window is then in its old place.
    fn scroll_back(&mut self, page: &mut Page) -> Result<()> {
        self.scrolled_from
            .take()
            .map_or(Ok(()), |corner| scroll(page, corner))
    }

    fn found_board(&mut self) {
        (self.board_known, self.scrolled_from) = (Some(Instant::now()), None);
        self.search = Search::default();
    }

    fn photograph(&mut self, page: &mut Page, region: Option<Rect>) -> Result<Frame> {
        let is_lost = (self.board_known).is_none_or(|time| time.elapsed() > WHOLE_PAGE_DELAY);
        let (layout, area) = match region {
            Some(region) => {
                let layout = Layout::showing(page, region)?;
                // The whole view is asked for to read its buttons.
                if region != layout.view {
                    self.found_board();
                }
                let area = region.intersection(layout.content);
                (layout, area)
            }
            None if is_lost => {
                self.scroll_back(page)?;
                let layout = Layout::of(page)?;
                if self.search.show_next(page)? {
                    self.scrolled_from = Some(Point::new(layout.view.x, layout.view.y));
                    (Layout::of(page)?, None)
                } else {
                    let area = layout.content.intersection(SEARCHED);
                    (layout, area)
                }
            }
            None => (Layout::of(page)?, None),
        };
        let area = area.unwrap_or(layout.view);
        // Rounding may make the content a pixel larger than the view.
        let is_in_view = area.intersection(layout.view.grown(1)) == Some(area);
        let mut request = json!({ "optimizeForSpeed": true, "captureBeyondViewport": !is_in_view });
        // The browser clips by resizing the page's view, which shows in a window.
        let clips = !is_in_view || self.options.headless;
        if clips {
            let [x, y] = [area.x, area.y].map(|start| layout.zoom * f64::from(start));
            let [width, height] = [area.width, area.height].map(|n| layout.zoom * f64::from(n));
            request["clip"] =
                json!({ "x": x, "y": y, "width": width, "height": height, "scale": 1 });
        }
        let shot = page.screenshot(request)?;
        let png = BASE64_STANDARD.decode(shot["data"].as_str().unwrap_or_default());
        let frame = decode_picture(&png.map_err(|error| Error::failed(error.to_string()))?)?;
        let shown = if clips { area } else { layout.view };
        let frame = frame.placed(Point::new(shown.x, shown.y), layout.scale);
        Ok(frame.crop(frame.to_pixels(area)).unwrap_or(frame))
    }
}

impl ScreenSource for BrowserSource {
    fn connect(&mut self, _: &Limits) -> Result<()> {
        self.page.open(&self.options)
    }

    fn hosting(&self) -> Hosting {
        match self.options.headless {
            true => Hosting::Headless("without --headless"),
            false => Hosting::OwnWindow,
        }
    }

    fn board_moved(&mut self) {
        let count = |page: &mut Page| {
            page.moves += 1;
            Ok(())
        };
        self.page.with(count).ok();
    }

    fn capture(&mut self, region: Option<Rect>) -> Result<Option<Frame>> {
        self.page.open(&self.options)?;
        let started = Instant::now();
        Arc::clone(&self.page).with(|page| {
            loop {
                if let Some(alert) = page.alert()? {
                    return Ok(Some(alert.picture()));
                }
                match self.photograph(page, region) {
                    Ok(frame) => return Ok(Some(frame)),
                    Err(_) if page.alert()?.is_some() => {}
                    Err(error) if started.elapsed() > ANSWER_LIMIT => return Err(error),
                    Err(_) => page.wait_until(RETRY_DELAY, |_| false)?,
                }
            }
        })
    }

    fn focus(&mut self, board: Option<Rect>) -> Result<Focus> {
        if !self.gets_input {
            return Err(Error::config(
                "the `Browser` source needs the input `Browser`, or `Browser(swipe: true)`: \
                 the desktop's keys and clicks would go to some other window",
            ));
        }
        if board.is_some() {
            self.found_board();
        }
        Arc::clone(&self.page).with(|page| {
            if page.alert()?.is_some() {
                return Ok(Focus::OnDialog);
            }
            self.scroll_back(page)?;
            let is_for_person =
                board.is_none() && !self.options.headless && page.interstitial().is_some();
            Ok(if is_for_person {
                Focus::Elsewhere
            } else {
                Focus::OnBoard
            })
        })
    }

    fn obstacle(&mut self) -> Option<String> {
        let obstacle = |page: &mut Page| {
            if let Some(status) = page.interstitial() {
                return Ok(Some(format!(
                    "the site answers {status}, and may want to check that you are a person"
                )));
            }
            if self.board_known.is_none() && self.has_web_gl.is_none() {
                let answer = page.call("Runtime.evaluate", json!({ "expression": HAS_WEB_GL }))?;
                self.has_web_gl = answer["result"]["value"].as_bool();
            }
            let lacks_web_gl = self.board_known.is_none() && self.has_web_gl == Some(false);
            Ok(lacks_web_gl.then(|| {
                let remedy = if self.options.headless {
                    ""
                } else {
                    "; --headless may have it"
                };
                format!("the browser has no WebGL on this machine, which some games need{remedy}")
            }))
        };
        self.page.with(obstacle).ok()?
    }

    fn window(&mut self) -> Result<Option<GameWindow>> {
        self.page.with(|page| {
            let view = Layout::of(page).map(|layout| layout.view);
            // Between two documents there is nothing to click.
            let area = page
                .alert()?
                .map_or(view.unwrap_or_default(), |_| alert::AREA);
            Ok(Some(GameWindow::new(area)))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_page_scrolls_only_for_what_is_out_of_view() {
        let (view, content) = (Rect::new(0, 100, 600, 800), Rect::new(0, 0, 600, 3_000));
        let scroll = |y, height| scroll_to(Rect::new(-20, y, 560, height), view, content);
        assert_eq!(scroll(400, 500), None);
        assert_eq!(scroll(401, 500), Some(Point::new(0, 251)));
        assert_eq!(scroll(2_000, 1_000), Some(Point::new(0, 2_100)));
        assert_eq!(scroll(0, 1_000), None, "it fills the view");
        assert_eq!(scroll(5_000, 500), None);
    }
}
