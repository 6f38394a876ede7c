//! A build without the desktop still knows its names, since the default config has them.

use pilot2048_core::{Error, NoOptions, Registry, Result};

use crate::{keys::Bindings, swipe};

const ABOUT: &str = "This is missing, because the program was built without the feature `desktop`.";

pub(crate) fn register(registry: &mut Registry) {
    (registry.sources).add("Xcap", ABOUT, |_: NoOptions, _| refuse());
    (registry.inputs).add("Enigo", ABOUT, |_: Bindings, _| refuse());
    (registry.sources).add("Portal", ABOUT, |_: NoOptions, _| refuse());
    (registry.inputs).add("Portal", ABOUT, |_: Bindings, _| refuse());
    (registry.inputs).add("Swipe", ABOUT, |_: swipe::Options, _| refuse());
}

fn refuse<T>() -> Result<T> {
    Err(Error::failed(
        "this build cannot use the desktop's screen or keyboard: play a web page with `--url`, or \
         build with the feature `desktop`",
    ))
}
