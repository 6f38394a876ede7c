use std::{
    collections::{HashMap, HashSet},
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use pilot2048_backends::Files;
use pilot2048_core::{Frame, Reading};
use pilot2048_vision::{annotate, encode_png};

/// The folder for `--annotate`.
pub struct Annotations {
    folder: PathBuf,
    used_names: HashSet<String>,
    /// How many numbers each stem has used up.
    counts: HashMap<String, u64>,
}

impl Annotations {
    pub fn create(folder: &Path) -> Result<Self> {
        fs::create_dir_all(folder)
            .with_context(|| format!("cannot create the folder {}", folder.display()))?;
        Ok(Self {
            folder: folder.to_owned(),
            used_names: HashSet::new(),
            counts: HashMap::new(),
        })
    }

    /// The name's ending keeps a screenshot in the same folder from being overwritten, and a
    /// number keeps pictures of one name apart.
    pub fn write(&mut self, file: &str, frame: &Frame, reading: &Reading) -> Result<()> {
        let stem = Path::new(file)
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy();
        let count = self.counts.entry(stem.to_lowercase()).or_default();
        let name = loop {
            *count += 1;
            let name = match *count {
                1 => format!("{stem}{}", Files::ANNOTATED_ENDING),
                number => format!("{stem}-{number}{}", Files::ANNOTATED_ENDING),
            };
            if self.used_names.insert(name.to_lowercase()) {
                break name;
            }
        };
        let path = self.folder.join(name);
        fs::write(&path, encode_png(&annotate(frame, reading))?)
            .with_context(|| format!("cannot write {}", path.display()))
    }
}
