//! A browser of our own, driven through the DevTools protocol. It needs no screen and no focus.
//!
//! Screen coordinates are CSS pixels from the page's upper left corner, so scrolling moves nothing.

mod address;
mod alert;
mod input;
mod key_events;
mod launch;
mod page;
mod process;
mod profile;
mod protocol;
mod search;
mod source;

use std::{
    path::Path,
    sync::{
        Mutex, PoisonError,
        atomic::{AtomicBool, Ordering},
    },
};

use pilot2048_core::{Error, Registry, Result, Slot, Spec};
use serde::{Deserialize, Serialize};

pub use self::launch::find_browser;
use self::{input::BrowserInput, page::Page, source::BrowserSource};

const NAME: &str = "Browser";

#[derive(Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Options {
    url: String,
    headless: bool,
    speed_up: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            url: String::new(),
            headless: false,
            speed_up: true,
        }
    }
}

pub(crate) fn register(registry: &mut Registry) {
    let source = registry.sources.add(
        NAME,
        "Opens url in a Chrome, Chromium, Edge or Brave of its own, and captures the page. \
         headless: show no window. speed_up: run the page's animations faster.",
        |mut options: Options, context| {
            let folder = context.resolve(Path::new(""));
            options.url =
                address::parse(&options.url, &folder).map_err(|fault| context.refuse(fault))?;
            let gets_input = context.config().spec(Slot::Input).map(Spec::name).ok() == Some(NAME);
            let page = context.shared();
            Ok(Box::new(BrowserSource::new(options, page, gets_input)))
        },
    );
    source.runs_foreign_code = true;
    registry.inputs.add(
        NAME,
        "Sends keys and clicks to the page of the Browser source, and to no other window. swipe: \
         swipe by touch, or else with the mouse, instead of pressing a key. keys, restart and keep_going: as for Enigo.",
        |options, context| {
            if context.config().spec(Slot::Source)?.name() != NAME {
                return Err(context.refuse("this input needs the `Browser` source: use --url"));
            }
            Ok(Box::new(BrowserInput::new(options, context.shared())))
        },
    );
}

/// The page that a pipeline's source and input share. The browser ends when the last of them does.
#[derive(Default)]
struct SharedPage {
    page: Mutex<Option<Page>>,
    /// A page asks as it loads whether the screen takes touches.
    swipes: AtomicBool,
}

impl SharedPage {
    fn open(&self, options: &Options) -> Result<()> {
        let mut page = self.page.lock().unwrap_or_else(PoisonError::into_inner);
        if page.is_none() {
            *page = Some(Page::open(options, self.swipes.load(Ordering::Relaxed))?);
        }
        Ok(())
    }

    fn with<T>(&self, act: impl FnOnce(&mut Page) -> Result<T>) -> Result<T> {
        let mut page = self.page.lock().unwrap_or_else(PoisonError::into_inner);
        let closed = || Error::failed("the page is not open: a capture opens it");
        act(page.as_mut().ok_or_else(closed)?)
    }
}
