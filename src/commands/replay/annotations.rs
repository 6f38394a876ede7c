use std::{
    collections::HashSet,
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use pilot2048_backends::{annotate, encode_png};
use pilot2048_core::{Frame, Reading};

/// The folder for `--annotate`.
pub struct Annotations {
    folder: PathBuf,
    used_names: HashSet<String>,
}

impl Annotations {
    pub fn create(folder: &Path) -> Result<Self> {
        fs::create_dir_all(folder)
            .with_context(|| format!("cannot create the folder {}", folder.display()))?;
        Ok(Self {
            folder: folder.to_owned(),
            used_names: HashSet::new(),
        })
    }

    /// The name's ending keeps a screenshot in the same folder from being overwritten, and a
    /// number keeps pictures of one name apart.
    pub fn write(&mut self, file: &str, frame: &Frame, reading: &Reading) -> Result<()> {
        let stem = Path::new(file)
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy();
        let mut name = format!("{stem}.annotated.png");
        for number in 2.. {
            if self.used_names.insert(name.to_lowercase()) {
                break;
            }
            name = format!("{stem}-{number}.annotated.png");
        }
        let path = self.folder.join(name);
        fs::write(&path, encode_png(&annotate(frame, reading))?)
            .with_context(|| format!("cannot write {}", path.display()))
    }
}
