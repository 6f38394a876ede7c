use std::{
    env,
    path::PathBuf,
    process::{Child, Command, Stdio},
    thread,
    time::Duration,
};

use anyhow::{Context, Result, bail};
use tempfile::TempDir;

const CHROMIUM_FLAGS: [&str; 10] = [
    "--window-size=580,720",
    "--window-position=40,20",
    "--force-color-profile=srgb",
    "--no-first-run",
    "--no-default-browser-check",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--password-store=basic",
];

pub struct Browser {
    process: Child,
    /// Without a profile of its own it is the person's browser, and stays open.
    profile: Option<TempDir>,
}

impl Browser {
    pub fn open(url: &str) -> Result<Self> {
        let (mut command, profile) = match find_chromium()? {
            Some(program) => {
                let profile = tempfile::Builder::new().prefix("pilot2048-").tempdir()?;
                let mut command = Command::new(program);
                command.args(CHROMIUM_FLAGS).arg(format!("--app={url}"));
                command.arg(format!("--user-data-dir={}", profile.path().display()));
                if cfg!(target_os = "linux") {
                    // Synthetic keys reach only X11 windows.
                    command.arg("--ozone-platform=x11");
                }
                if is_owned_by_root(&profile) {
                    // It refuses to start as root otherwise; the second flag hides its warning bar.
                    command.args(["--no-sandbox", "--test-type"]);
                }
                (command, Some(profile))
            }
            None => (usual_browser(url)?, None),
        };
        command
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        let process = command.spawn().context("the browser does not start")?;
        Ok(Self { process, profile })
    }

    /// A launcher may hand the page to a running browser and end with success.
    pub fn check_alive(&mut self) -> Result<()> {
        match self.process.try_wait()? {
            Some(status) if !status.success() => bail!("the browser ended with {status}"),
            _ => Ok(()),
        }
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        if self.profile.is_some() {
            self.process.kill().ok();
            self.process.wait().ok();
            // Its helpers write to the profile until they notice.
            thread::sleep(Duration::from_millis(300));
        }
    }
}

/// These can open a bare window with a profile of its own, which is closed again afterwards.
fn find_chromium() -> Result<Option<PathBuf>> {
    match pilot2048_backends::find_browser() {
        Err(error) if env::var_os("PILOT2048_BROWSER").is_some() => Err(error.into()),
        found => Ok(found.ok()),
    }
}

fn usual_browser(url: &str) -> Result<Command> {
    let launchers: &[&[&str]] = if cfg!(target_os = "macos") {
        &[&["open"]]
    } else if cfg!(windows) {
        &[&["rundll32", "url.dll,FileProtocolHandler"]]
    } else {
        &[
            &["firefox", "--new-window"],
            &["firefox-esr", "--new-window"],
        ]
    };
    let launcher = launchers
        .iter()
        .find(|words| which::which(words[0]).is_ok());
    let launcher = launcher.context("no browser was found (Chromium, Chrome, Edge or Firefox)")?;
    let mut command = Command::new(launcher[0]);
    command
        .args(&launcher[1..])
        .arg(url)
        .env("MOZ_ENABLE_WAYLAND", "0");
    Ok(command)
}

#[cfg(unix)]
fn is_owned_by_root(own_folder: &TempDir) -> bool {
    use std::os::unix::fs::MetadataExt;
    own_folder
        .path()
        .metadata()
        .is_ok_and(|metadata| metadata.uid() == 0)
}

#[cfg(not(unix))]
fn is_owned_by_root(_: &TempDir) -> bool {
    false
}
