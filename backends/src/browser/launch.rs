//! Which browser to start, on which profile, and with which flags.

use std::{
    env,
    ffi::OsString,
    fs::{self, File, TryLockError},
    io,
    path::{Path, PathBuf},
};

use directories::BaseDirs;
use pilot2048_core::{Error, Result};

use super::Options;

/// Ubuntu's Chromium is a snap, which is the most confined, so it comes after Chrome.
const ON_THE_PATH: [&str; 7] = [
    "google-chrome",
    "google-chrome-stable",
    "chromium",
    "chromium-browser",
    "microsoft-edge",
    "brave-browser",
    "brave",
];
const IN_APPLICATIONS: [&str; 4] = [
    "Google Chrome",
    "Chromium",
    "Microsoft Edge",
    "Brave Browser",
];
const IN_PROGRAM_FILES: [&str; 4] = [
    r"Google\Chrome\Application\chrome.exe",
    r"Chromium\Application\chrome.exe",
    r"Microsoft\Edge\Application\msedge.exe",
    r"BraveSoftware\Brave-Browser\Application\brave.exe",
];

const FLAGS: &[&str] = &[
    "--remote-debugging-pipe",
    "--force-color-profile=srgb",
    "--disable-smooth-scrolling",
    // A covered window goes on drawing.
    "--disable-backgrounding-occluded-windows",
    "--disable-renderer-backgrounding",
    "--disable-background-timer-throttling",
    // It asks the person nothing, and calls nobody.
    "--no-first-run",
    "--no-default-browser-check",
    "--hide-crash-restore-bubble",
    "--disable-search-engine-choice-screen",
    "--disable-features=Translate",
    "--password-store=basic",
    "--use-mock-keychain",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
];
/// A window without tabs or an address bar. The game's URL goes through the pipe.
const SHOWN: &[&str] = &[
    "--app=data:text/html,",
    "--window-size=640,860",
    // A screenshot would otherwise wait for a minimised window to show.
    "--enable-features=CDPScreenshotNewSurface",
];
const HEADLESS: &[&str] = &[
    "--headless",
    "--mute-audio",
    "--window-size=640,1000",
    "about:blank",
];
/// How many runs can have a browser at once.
const MOST_PROFILES: u32 = 32;

/// The program that `PILOT2048_BROWSER` names, or else an installed Chrome, Chromium, Edge or Brave.
///
/// # Errors
/// If there is none.
pub fn find_browser() -> Result<PathBuf> {
    if let Some(name) = env::var_os("PILOT2048_BROWSER").filter(|name| !name.is_empty()) {
        return which::which(&name).map_err(|_| {
            let name = name.display();
            Error::failed(format!("PILOT2048_BROWSER names no program: {name}"))
        });
    }
    let applications = IN_APPLICATIONS
        .map(|name| PathBuf::from(format!("/Applications/{name}.app/Contents/MacOS/{name}")));
    let roots = ["ProgramFiles", "ProgramFiles(x86)", "LOCALAPPDATA"].map(env::var_os);
    let program_files = IN_PROGRAM_FILES
        .iter()
        .flat_map(|name| (roots.iter().flatten()).map(move |root| Path::new(root).join(name)));
    (ON_THE_PATH.into_iter().map(PathBuf::from))
        .chain(applications)
        .chain(program_files)
        .find_map(|candidate| which::which(candidate).ok())
        .ok_or_else(|| {
            Error::failed(
                "no browser was found: install Chrome, Chromium, Edge or Brave, or name one in \
                 PILOT2048_BROWSER",
            )
        })
}

/// A profile folder that no other run uses while this is kept.
pub(super) struct Profile {
    folder: PathBuf,
    #[cfg_attr(not(unix), expect(dead_code, reason = "it is only held"))]
    lock: File,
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
            if let Some(lock) = lock {
                if number > 1 {
                    log::info!("Another run has the browser's profile; this one takes {number}");
                }
                return Ok(Self { folder, lock });
            }
        }
        Err(Error::failed(format!(
            "{MOST_PROFILES} other runs have a browser open, which is the limit"
        )))
    }

    #[cfg(unix)]
    fn is_roots(&self) -> bool {
        use std::os::unix::fs::MetadataExt;
        self.lock.metadata().is_ok_and(|file| file.uid() == 0)
    }

    #[cfg(not(unix))]
    fn is_roots(&self) -> bool {
        false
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

fn profiles_folder(program: &Path) -> Result<PathBuf> {
    if let Some(folder) = env::var_os("PILOT2048_DATA_DIR").filter(|folder| !folder.is_empty()) {
        let folder = Path::new(&folder).join("browser");
        return Ok(std::path::absolute(&folder).unwrap_or(folder));
    }
    let folders = BaseDirs::new().ok_or_else(|| {
        Error::failed("there is no folder for the browser's profile; set PILOT2048_DATA_DIR")
    })?;
    // A snap may not write to hidden folders of the home.
    Ok(match program.strip_prefix("/snap/bin") {
        Ok(snap) => (folders.home_dir().join("snap").join(snap)).join("common/pilot2048"),
        Err(_) => folders.data_local_dir().join("pilot2048").join("browser"),
    })
}

pub(super) fn arguments(options: &Options, profile: &Profile) -> Vec<OsString> {
    let mut flags = FLAGS.to_vec();
    if profile.is_roots() {
        // It refuses to start as root otherwise; the second flag hides its warning bar.
        flags.extend(["--no-sandbox", "--test-type"]);
    }
    if options.speed_up {
        // A screenshot waits for several frames.
        flags.push("--disable-frame-rate-limit");
    }
    flags.extend(if options.headless { HEADLESS } else { SHOWN });
    let mut folder = OsString::from("--user-data-dir=");
    folder.push(&profile.folder);
    let flags = flags.into_iter().map(Into::into);
    [folder].into_iter().chain(flags).collect()
}
