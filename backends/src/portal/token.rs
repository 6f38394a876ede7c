//! The restore token, with which the portal repeats a person's consent without asking again.

use std::{
    env, fs,
    io::{self, Write},
    path::PathBuf,
};

use directories::BaseDirs;
use tempfile::NamedTempFile;

fn folder() -> Option<PathBuf> {
    let chosen = env::var_os("PILOT2048_DATA_DIR").filter(|folder| !folder.is_empty());
    let usual = || Some(BaseDirs::new()?.data_local_dir().join("pilot2048"));
    Some(chosen.map(PathBuf::from).or_else(usual)?.join("portal"))
}

/// A token works once, so this also deletes it.
pub(super) fn take(name: &str) -> Option<String> {
    let path = folder()?.join(name);
    let token = fs::read_to_string(&path);
    fs::remove_file(path).ok();
    // The portals refuse a whole request whose token is damaged.
    let is_sound =
        |token: &String| !token.is_empty() && token.bytes().all(|byte| byte.is_ascii_graphic());
    token.ok().filter(is_sound)
}

pub(super) fn keep(name: &str, token: &str) -> io::Result<()> {
    let folder = folder().ok_or(io::ErrorKind::NotFound)?;
    fs::create_dir_all(&folder)?;
    // Only its owner can read a temporary file, and renaming keeps that.
    let mut file = NamedTempFile::new_in(&folder)?;
    file.write_all(token.as_bytes())?;
    file.persist(folder.join(name))?;
    Ok(())
}
