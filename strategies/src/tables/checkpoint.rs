//! A table that is being built. It grows by a layer at a time, and a later build goes on from it.

use std::{
    fs::{self, File},
    io::{self, Read, Seek, SeekFrom, Write},
    ops::Range,
    path::{Path, PathBuf},
};

use super::{
    file::version_2::{self, Extent},
    formation::Formation,
    layer::Layer,
};

pub struct Checkpoint {
    formation: Formation,
    four_chance: f64,
    folder: PathBuf,
    file: File,
    length: u64,
    directory: Vec<Extent>,
    /// How many layers are still to come. They are the lowest.
    missing: usize,
    /// The last layer that was added, and the one before it.
    latest: [Layer; 2],
}

impl Checkpoint {
    pub fn path(folder: &Path, formation: &Formation) -> PathBuf {
        formation.path(folder).with_extension("part")
    }

    /// Takes up the sound layers of an earlier checkpoint for the same problem, if there is one.
    pub fn open(folder: &Path, formation: Formation, four_chance: f64) -> io::Result<Self> {
        let path = Self::path(folder, &formation);
        let mut options = File::options();
        let missing = formation.layer_count();
        let mut checkpoint = Self {
            formation,
            four_chance,
            file: options.read(true).write(true).create(true).open(path)?,
            folder: folder.to_owned(),
            length: 0,
            directory: vec![Extent::default(); missing],
            missing,
            latest: Default::default(),
        };
        checkpoint.length = checkpoint.head().len() as u64;
        let head = checkpoint.read(0..checkpoint.length)?;
        if let Ok((earlier, _)) = version_2::read_head(&head, &formation, four_chance) {
            checkpoint.take_up(&earlier)?;
        }
        checkpoint.file.set_len(checkpoint.length)?;
        Ok(checkpoint)
    }

    fn take_up(&mut self, earlier: &[Extent]) -> io::Result<()> {
        for &extent in earlier.iter().rev().take(self.missing) {
            let bytes = self.read(extent.range())?;
            if extent.range() != (self.length..self.length + bytes.len() as u64)
                || !extent.is_sound(&bytes)
            {
                break;
            }
            self.note(extent);
        }
        for (at, extent) in (0..2).zip(self.directory[self.missing..].to_vec()) {
            self.latest[at] = extent.decode(&self.read(extent.range())?);
        }
        Ok(())
    }

    /// The sum of the layer that comes next, and the two layers above it.
    pub fn next(&self) -> Option<(u32, [&Layer; 2])> {
        Some((
            2 * self.missing.checked_sub(1)? as u32,
            self.latest.each_ref(),
        ))
    }

    pub fn add(&mut self, layer: Layer) -> io::Result<()> {
        let (extent, bytes) = Extent::encode(&layer, self.length);
        self.write(self.length, &bytes)?;
        self.note(extent);
        self.latest.swap(0, 1);
        self.latest[0] = layer;
        self.write(0, &self.head())
    }

    /// Puts the whole table in its place.
    pub fn finish(self) -> io::Result<()> {
        self.file.sync_all()?;
        drop(self.file);
        let checkpoint = Self::path(&self.folder, &self.formation);
        put_in_place(&checkpoint, &self.formation.path(&self.folder))
    }

    fn note(&mut self, extent: Extent) {
        self.missing -= 1;
        self.directory[self.missing] = extent;
        self.length = extent.range().end;
    }

    fn head(&self) -> Vec<u8> {
        version_2::write_head(&self.formation, self.four_chance, &self.directory)
    }

    /// As much of `range` as the file has.
    fn read(&mut self, range: Range<u64>) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.file.seek(SeekFrom::Start(range.start))?;
        ((&self.file).take(range.end - range.start)).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn write(&mut self, offset: u64, bytes: &[u8]) -> io::Result<()> {
        self.file.seek(SeekFrom::Start(offset))?;
        self.file.write_all(bytes)
    }
}

/// Whole or not at all, and read-only.
fn put_in_place(checkpoint: &Path, path: &Path) -> io::Result<()> {
    if cfg!(windows) {
        // It lets nothing replace a read-only file.
        set_read_only(path, false).ok();
    }
    fs::rename(checkpoint, path)?;
    // Some file systems have no permissions.
    set_read_only(path, true).ok();
    Ok(())
}

fn set_read_only(path: &Path, is_read_only: bool) -> io::Result<()> {
    let mut permissions = fs::metadata(path)?.permissions();
    permissions.set_readonly(is_read_only);
    fs::set_permissions(path, permissions)
}
