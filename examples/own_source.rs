//! A program that adds its own screen source to the registry and reuses the whole command line.
//!
//! ```sh
//! cargo run --example own_source -- doctor --input DryRun \
//!     --source 'Snapshot(path: "backends/vision/benches/board.png")'
//! ```

use std::{path::PathBuf, process::ExitCode};

use pilot2048::pilot2048_core::{Error, Frame, Rect, Result, ScreenSource};
use serde::{Deserialize, Serialize};

/// Shows a picture file that another program keeps replacing. The struct doubles as its options.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Snapshot {
    path: PathBuf,
}

impl ScreenSource for Snapshot {
    fn capture(&mut self, region: Option<Rect>) -> Result<Option<Frame>> {
        let unreadable = |error| Error::failed(format!("{}: {error}", self.path.display()));
        let picture = image::open(&self.path).map_err(unreadable)?.into_rgba8();
        let frame = Frame::from_rgba(picture.width(), picture.height(), picture.into_raw())?;
        // Giving more than the region is allowed, but a small picture is quicker to read.
        let part = region.and_then(|region| frame.crop(region));
        Ok(Some(part.unwrap_or(frame)))
    }
}

fn main() -> ExitCode {
    let mut registry = pilot2048::registry();
    let about = "Reads the picture at `path` again for each capture.";
    registry
        .sources
        .add("Snapshot", about, |options: Snapshot, context| {
            let path = context.resolve(&options.path);
            Ok(Box::new(Snapshot { path }))
        });
    pilot2048::run(&registry)
}

#[test]
fn it_passes_the_conformance_check() {
    let path = "backends/vision/benches/board.png".into();
    pilot2048::pilot2048_core::conformance::check_source(&mut Snapshot { path }).unwrap();
}
