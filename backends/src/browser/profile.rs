//! The folder in which the browser keeps a page's cookies and saved game.

use std::{
    env,
    fs::{self, File, TryLockError},
    io,
    path::{Path, PathBuf},
};

use directories::BaseDirs;
use pilot2048_core::{Error, Result};

const CHROMIUM_SNAP: &str = "/snap/bin/chromium";
/// Within `/var/lib`, or the user's data folder.
pub(super) const FLATPAK_EXPORTS: &str = "flatpak/exports/bin";
/// The files of a profile that keep addresses, which may hold a password or a token.
const HISTORY: [&str; 12] = [
    CACHE,
    "segmentation_platform",
    "Default/Cache",
    "Default/Code Cache",
    "Default/Favicons",
    "Default/History",
    "Default/Network Action Predictor",
    "Default/Reporting and NEL",
    "Default/Sessions",
    "Default/Sessions_Encrypted",
    "Default/Shortcuts",
    "Default/Top Sites",
];
pub(super) const CACHE: &str = "cache";
const LONGEST_LAUNCHER: u64 = 64 << 10;
/// How many runs can have a browser at once.
const MOST_PROFILES: u32 = 32;

/// A profile folder that no other run uses while this is kept.
pub(super) struct Profile {
    pub folder: PathBuf,
    _lock: File,
}

impl Profile {
    /// The first that is free. A browser that found its profile in use would hand over to the other.
    pub fn claim(program: &Path) -> Result<Self> {
        let parent = profiles_folder(program)?;
        for number in 1..=MOST_PROFILES {
            let folder = parent.join(format!("profile-{number}"));
            let lock = lock(&folder).map_err(|error| {
                Error::failed(format!(
                    "cannot keep the browser's profile in {}: {error}; set PILOT2048_DATA_DIR to \
                     another folder",
                    folder.display()
                ))
            })?;
            if let Some(_lock) = lock {
                if number > 1 {
                    log::info!("Another run has the browser's profile; this one takes {number}");
                }
                #[cfg(unix)]
                remove_stale_lock(&folder);
                let profile = Self { folder, _lock };
                // The last run may have been killed.
                profile.clear_history();
                return Ok(profile);
            }
        }
        Err(Error::failed(format!(
            "{MOST_PROFILES} other runs have a browser open, which is the limit"
        )))
    }

    fn clear_history(&self) {
        for name in HISTORY {
            let path = self.folder.join(name);
            fs::remove_dir_all(&path)
                .or_else(|_| fs::remove_file(&path))
                .ok();
            fs::remove_file(self.folder.join(format!("{name}-journal"))).ok();
        }
    }
}

impl Drop for Profile {
    fn drop(&mut self) {
        self.clear_history();
    }
}

fn lock(folder: &Path) -> io::Result<Option<File>> {
    let mut builder = fs::DirBuilder::new();
    // It holds cookies.
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    if let Some(parent) = folder.parent() {
        fs::create_dir_all(parent)?;
    }
    builder.recursive(true).create(folder)?;
    let file = File::create(folder.join("pilot2048.lock"))?;
    match file.try_lock() {
        Ok(()) => Ok(Some(file)),
        Err(TryLockError::WouldBlock) => Ok(None),
        Err(TryLockError::Error(error)) => Err(error),
    }
}

/// The browser refuses a profile whose lock has another host's name, even if nobody holds it.
#[cfg(unix)]
fn remove_stale_lock(folder: &Path) {
    let socket = fs::read_link(folder.join("SingletonSocket"));
    if socket
        .and_then(std::os::unix::net::UnixStream::connect)
        .is_err()
    {
        fs::remove_file(folder.join("SingletonLock")).ok();
    }
}

fn profiles_folder(program: &Path) -> Result<PathBuf> {
    if let Some(folder) = env::var_os("PILOT2048_DATA_DIR").filter(|folder| !folder.is_empty()) {
        let folder = Path::new(&folder).join("browser");
        return Ok(std::path::absolute(&folder).unwrap_or(folder));
    }
    let folders = BaseDirs::new().ok_or_else(|| {
        Error::failed("there is no folder for the browser's profile; set PILOT2048_DATA_DIR")
    })?;
    let confined = confined_folder(program).map(|folder| folders.home_dir().join(folder));
    Ok(confined.unwrap_or_else(|| folders.data_local_dir().join("pilot2048").join("browser")))
}

/// Where in the home a snap or a Flatpak may write, if `program` is one.
fn confined_folder(program: &Path) -> Option<PathBuf> {
    // Ubuntu's `chromium-browser` is a short script that starts the snap.
    let is_short = fs::metadata(program).is_ok_and(|file| file.len() < LONGEST_LAUNCHER);
    let starts_snap =
        is_short && fs::read_to_string(program).is_ok_and(|text| text.contains(CHROMIUM_SNAP));
    let program = if starts_snap {
        Path::new(CHROMIUM_SNAP)
    } else {
        program
    };
    let (folder, name) = (program.parent()?, program.file_name()?);
    if folder == Path::new("/snap/bin") {
        Some(Path::new("snap").join(name).join("common/pilot2048"))
    } else {
        (folder.ends_with(FLATPAK_EXPORTS))
            .then(|| Path::new(".var/app").join(name).join("data/pilot2048"))
    }
}

#[test]
fn a_confined_browser_gets_a_folder_that_it_may_write() {
    let launcher = tempfile::NamedTempFile::new().unwrap();
    fs::write(&launcher, "#!/bin/sh\nexec /snap/bin/chromium \"$@\"").unwrap();
    for (program, folder) in [
        (launcher.path(), Some("snap/chromium/common/pilot2048")),
        (
            Path::new("/var/lib/flatpak/exports/bin/com.brave.Browser"),
            Some(".var/app/com.brave.Browser/data/pilot2048"),
        ),
        (Path::new("/opt/none/chrome"), None),
    ] {
        assert_eq!(confined_folder(program), folder.map(PathBuf::from));
    }
}
