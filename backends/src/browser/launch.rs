//! Which browser to start, and with which flags.

use std::{
    env,
    ffi::OsString,
    path::{Path, PathBuf},
};

use directories::BaseDirs;
use pilot2048_core::{Error, Result};

use super::{
    Options,
    profile::{CACHE, FLATPAK_EXPORTS, Profile},
};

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
