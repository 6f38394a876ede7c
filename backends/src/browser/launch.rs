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
const FLATPAKS: [&str; 4] = [
    "com.google.Chrome",
    "org.chromium.Chromium",
    "com.microsoft.Edge",
    "com.brave.Browser",
];
/// Within `/var/lib`, or the user's data folder.
const FLATPAK_EXPORTS: &str = "flatpak/exports/bin";
const CHROMIUM_SNAP: &str = "/snap/bin/chromium";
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
    // A browser that restarted itself would lose the pipes.
    "--do-not-de-elevate",
    "--edge-skip-compat-layer-relaunch",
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
    // A swipe to the side must not leave the page.
    "--disable-features=Translate,msForceBrowserSignIn,OverscrollHistoryNavigation",
    "--password-store=basic",
    "--use-mock-keychain",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
];
/// A window without tabs or an address bar, too wide to pass for a phone. The game's URL goes through the pipe.
const SHOWN: &[&str] = &[
    "--app=data:text/html,",
    "--window-size=1280,900",
    // A screenshot would otherwise wait for a minimised window to show.
    "--enable-features=CDPScreenshotNewSurface",
];
const HEADLESS: &[&str] = &[
    "--headless",
    "--mute-audio",
    "--window-size=1280,1000",
    "about:blank",
];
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
const CACHE: &str = "cache";
const LONGEST_LAUNCHER: u64 = 64 << 10;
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
    let flatpak_roots = [
        Some("/var/lib".into()),
        BaseDirs::new().map(|own| own.data_dir().to_owned()),
    ];
    let flatpaks = (flatpak_roots.iter().flatten())
        .flat_map(|root: &PathBuf| FLATPAKS.map(|id| root.join(FLATPAK_EXPORTS).join(id)));
    (ON_THE_PATH.into_iter().map(PathBuf::from))
        .chain(applications)
        .chain(program_files)
        .chain(flatpaks)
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

pub(super) fn arguments(options: &Options, profile: &Profile) -> Vec<OsString> {
    let mut flags = FLAGS.to_vec();
    #[cfg(unix)]
    if rustix::process::geteuid().is_root() {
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
    let mut cache = OsString::from("--disk-cache-dir=");
    cache.push(profile.folder.join(CACHE));
    let flags = flags.into_iter().map(Into::into);
    [folder, cache].into_iter().chain(flags).collect()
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
