//! Puts a table in its folder: whole or not at all, and read-only.

use std::{
    fs::{self, File},
    io::{self, Read},
    path::Path,
};

use super::{catalogue::BASIC, file};

/// How earlier releases began the name of a table that was still being written.
const DRAFT_PREFIX: &str = ".draft-table-";
/// The same in the first release. Other programs use it too.
const OLD_DRAFT_PREFIX: &str = ".tmp";

pub fn put_in_place(draft: &Path, path: &Path) -> io::Result<()> {
    if cfg!(windows) {
        // It lets nothing replace a read-only file.
        set_read_only(path, false).ok();
    }
    fs::rename(draft, path)?;
    // Some file systems have no permissions.
    set_read_only(path, true).ok();
    Ok(())
}

/// Removes the drafts that earlier releases left when killed, and protects their tables.
pub fn tidy(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_type().is_ok_and(|kind| kind.is_file()) && is_abandoned(&entry.path()) {
            fs::remove_file(entry.path()).ok();
        }
    }
    for path in BASIC.iter().map(|formation| formation.path(folder)) {
        if path.is_file() && File::open(&path).is_ok_and(|file| starts_as_table(&file)) {
            set_read_only(&path, true).ok();
        }
    }
}

fn is_abandoned(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let is_draft = name.starts_with(DRAFT_PREFIX);
    (is_draft || name.starts_with(OLD_DRAFT_PREFIX))
        && File::open(path)
            .is_ok_and(|file| file.try_lock().is_ok() && (is_draft || starts_as_table(&file)))
}

fn starts_as_table(mut file: &File) -> bool {
    let mut start = [0; file::MAGIC.len()];
    file.read_exact(&mut start).is_ok() && start == *file::MAGIC
}

fn set_read_only(path: &Path, is_read_only: bool) -> io::Result<()> {
    let mut permissions = fs::metadata(path)?.permissions();
    permissions.set_readonly(is_read_only);
    fs::set_permissions(path, permissions)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_abandoned_drafts_are_removed() {
        let folder = tempfile::tempdir().unwrap();
        let cases: [(&str, &[u8], bool); 5] = [
            (".draft-table-killed", b"", false),
            (".draft-table-in-use", b"", true),
            (".tmpA1b2C3", file::MAGIC, false),
            (".tmpOthers", b"another program's", true),
            ("copy.table", file::MAGIC, true),
        ];
        for (name, content, _) in cases {
            fs::write(folder.path().join(name), content).unwrap();
        }
        let in_use = File::open(folder.path().join(cases[1].0)).unwrap();
        in_use.lock().unwrap();
        tidy(folder.path());
        for (name, _, stays) in cases {
            assert_eq!(folder.path().join(name).exists(), stays, "{name}");
        }
    }
}
