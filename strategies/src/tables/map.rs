//! Maps a table's file into memory.
#![allow(unsafe_code)]

use std::{fs, io, path::Path};

use memmap2::Mmap;

pub fn map(path: &Path) -> io::Result<Mmap> {
    // Opening a pipe would wait for ever.
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::other("it is not a file"));
    }
    let file = fs::File::open(path)?;
    // SAFETY: the file must not change while it is mapped. A build never writes to one that is in
    // place: it renames a new file over it, which leaves this mapping as it was. The file is
    // read-only, so that no other program writes to it by accident.
    unsafe { Mmap::map(&file) }
}
