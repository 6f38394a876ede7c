//! The source that shows saved pictures.

use std::{
    collections::HashSet,
    fs::{self, File},
    io::Read,
    path::{Path, PathBuf},
    vec,
};

use pilot2048_core::{Error, Frame, Rect, Registry, Result, ScreenSource, SourceKind};
use serde::{Deserialize, Serialize};

use pilot2048_vision::{FORMAT_NAMES, MAX_PREAMBLE_BYTES, load_picture};

/// Those of the formats that are read, and then of others that a screenshot may have.
const EXTENSIONS: [&str; 22] = [
    "png", "jpg", "jpeg", "webp", "bmp", "gif", "tif", "tiff", "avif", "dng", "heic", "heif",
    "jp2", "jxl", "jxr", "pam", "pgm", "pnm", "ppm", "qoi", "tga", "xwd",
];

/// A source whose every capture is the next of some picture files.
///
/// A file that cannot be read fails its own capture, and the next capture goes on.
#[derive(Debug)]
pub struct Files {
    waiting: vec::IntoIter<PathBuf>,
    current: Option<PathBuf>,
}

impl Files {
    /// How the name of an [annotated](pilot2048_vision::annotate) picture ends.
    pub const ANNOTATED_ENDING: &str = ".annotated.png";

    /// Whether the extension is that of a picture, be it of a format that is not read.
    pub fn has_picture_name(path: &Path) -> bool {
        let extension = path.extension().unwrap_or_default();
        (EXTENSIONS.iter()).any(|known| extension.eq_ignore_ascii_case(known))
    }

    /// Takes `paths` in the order given, a folder standing for all pictures in and below it, in
    /// natural order (`2.png` before `10.png`). Annotated pictures are left out of a folder that
    /// holds others.
    ///
    /// # Errors
    /// If a folder cannot be listed or holds no picture.
    pub fn open(paths: &[PathBuf]) -> Result<Self> {
        let mut files = Vec::new();
        for path in paths {
            let before = files.len();
            if path.is_dir() {
                let mut found = Vec::new();
                collect_pictures(path, &mut HashSet::new(), &mut found)?;
                files.extend(without_annotated(found, path));
            } else {
                files.push(path.clone());
            }
            if files.len() == before {
                let fault = format!("the folder holds no {FORMAT_NAMES} picture");
                return Err(Error::failed(fault).at(path.display()));
            }
        }
        Ok(Self {
            waiting: files.into_iter(),
            current: None,
        })
    }
}

impl ScreenSource for Files {
    fn capture(&mut self, _region: Option<Rect>) -> Result<Option<Frame>> {
        self.current = self.waiting.next();
        self.current.as_deref().map(load_picture).transpose()
    }

    fn kind(&self) -> SourceKind {
        SourceKind::Stills
    }

    fn file_name(&self) -> Option<String> {
        self.current.as_ref().map(|path| path.display().to_string())
    }
}

fn without_annotated(pictures: Vec<PathBuf>, folder: &Path) -> Vec<PathBuf> {
    let is_annotated = |path: &PathBuf| path.to_string_lossy().ends_with(Files::ANNOTATED_ENDING);
    let (annotated, others): (Vec<_>, Vec<_>) = pictures.into_iter().partition(is_annotated);
    if others.is_empty() {
        return annotated;
    }
    if !annotated.is_empty() {
        let (folder, count) = (folder.display(), annotated.len());
        log::info!("{folder}: leaving out the annotated pictures ({count})");
    }
    others
}

fn collect_pictures(
    folder: &Path,
    visited: &mut HashSet<PathBuf>,
    files: &mut Vec<PathBuf>,
) -> Result<()> {
    let unlistable =
        |error| Error::failed(format!("cannot list the folder: {error}")).at(folder.display());
    if !visited.insert(folder.canonicalize().map_err(unlistable)?) {
        return Ok(());
    }
    let mut paths = fs::read_dir(folder)
        .and_then(|entries| {
            entries
                .map(|entry| Ok(entry?.path()))
                .collect::<Result<Vec<_>, _>>()
        })
        .map_err(unlistable)?;
    paths.sort_by(|a, b| {
        natord::compare_ignore_case(&a.to_string_lossy(), &b.to_string_lossy()).then(a.cmp(b))
    });
    for path in paths {
        if path.is_dir() {
            collect_pictures(&path, visited, files)?;
        } else if is_picture(&path) {
            files.push(path);
        }
    }
    Ok(())
}

/// The extension counts too, so that a damaged or unread picture is reported instead of passed over.
fn is_picture(path: &Path) -> bool {
    // Opening a pipe would block, and `._name.png` holds only the attributes of a macOS file.
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    if (path.exists() && !path.is_file()) || name.starts_with("._") {
        return false;
    }
    let mut start = Vec::new();
    Files::has_picture_name(path)
        || (File::open(path)
            .and_then(|file| file.take(MAX_PREAMBLE_BYTES as u64).read_to_end(&mut start)))
        .is_ok_and(|_| pilot2048_vision::is_picture(&start))
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Options {
    path: PathBuf,
}

pub(crate) fn register(registry: &mut Registry) {
    let about = "Saved screenshots. `path` is a picture, or a folder of them.";
    registry
        .sources
        .add("Files", about, |options: Options, context| {
            if options.path.as_os_str().is_empty() {
                return Err(context.refuse("`Files` needs a `path`, as in Files(path: \"shots\")"));
            }
            Ok(Box::new(Files::open(&[context.resolve(&options.path)])?))
        });
}
