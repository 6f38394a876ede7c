//! The file that `--report` names. It replaces only a page of ours, and only by a whole one.

mod axis;
pub mod bench;
mod plots;
mod ranking;
pub mod review;

use std::{
    ffi::OsString,
    fs::{self, File},
    io::{self, Read, Write},
    path::{self, Path, PathBuf},
};

use anyhow::{Context, Result};
use pilot2048_core::Error;

/// More than a page of a dozen contestants takes.
const ROOM_BYTES: usize = 256 << 10;

pub struct PageFile {
    path: PathBuf,
    /// Set for a pipe or a device, which cannot be replaced.
    stream: Option<File>,
    signature: &'static str,
}

impl PageFile {
    /// Checks `path` before the work, so that a slip costs neither its results nor a stored file.
    /// Every page of this kind begins with `signature`.
    pub fn reserve(path: &Path, signature: &'static str) -> Result<Self, Error> {
        let reserved = || {
            if path.is_dir() {
                return Err(io::Error::other("it is a folder"));
            }
            let mut page = Self {
                path: path::absolute(path)?,
                stream: None,
                signature,
            };
            if path.exists() && !path.is_file() {
                let stream = page.stream.insert(File::options().write(true).open(path)?);
                // A full device refuses even this.
                let _nothing = stream.write(&[])?;
                return Ok(page);
            }
            // A link stays one.
            page.path = fs::canonicalize(path).unwrap_or(page.path);
            page.check_old()?;
            if !page.folder().is_dir() {
                return Err(io::Error::other("its folder does not exist"));
            }
            let mut trial = tempfile::tempfile_in(page.folder())?;
            trial.write_all(&vec![b' '; ROOM_BYTES])?;
            trial.sync_all().map(|()| page)
        };
        reserved().map_err(|error: io::Error| {
            Error::config(format!(
                "--report: cannot write {}: {error}",
                path.display()
            ))
            .with_source(error)
        })
    }

    pub fn write(&self, page: &str) -> Result<()> {
        let written = match self.stream.as_ref() {
            Some(mut stream) => stream.write_all(page.as_bytes()),
            None => self.replace(page),
        };
        written.with_context(|| format!("cannot write {}", self.path.display()))
    }

    fn replace(&self, page: &str) -> io::Result<()> {
        self.check_old()?;
        // The name is fixed, so the next run clears away what a killed one left.
        let mut name = OsString::from(".pilot2048-");
        name.push(self.path.file_name().unwrap_or_default());
        fs::remove_file(self.folder().join(&name)).ok();
        let mut new = (tempfile::Builder::new().prefix(&name).rand_bytes(0))
            .make_in(self.folder(), |path| File::create_new(path))?;
        new.write_all(page.as_bytes())?;
        if let Ok(old) = fs::metadata(&self.path) {
            new.as_file().set_permissions(old.permissions())?;
        }
        new.as_file().sync_all()?;
        new.persist(&self.path)?;
        Ok(())
    }

    fn check_old(&self) -> io::Result<()> {
        let old = match File::open(&self.path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(()),
            other => other?,
        };
        let mut start = Vec::new();
        (&old)
            .take(self.signature.len() as u64)
            .read_to_end(&mut start)?;
        if !start.is_empty() && start != self.signature.as_bytes() {
            Err(io::Error::other(
                "it is not a report of this program, so it is not overwritten",
            ))
        } else if old.metadata()?.permissions().readonly() {
            Err(io::Error::other("it is read-only"))
        } else {
            Ok(())
        }
    }

    fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }
}

/// For the text of an element.
fn escaped(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}
