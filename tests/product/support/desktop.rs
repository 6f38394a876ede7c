//! A private X server with a window manager.

use std::{
    env,
    io::{BufRead, BufReader},
    os::unix::fs::MetadataExt,
    path::PathBuf,
    process::{Command, Stdio},
    sync::MutexGuard,
};

use super::{Owned, Running, Sandbox, eventually, take_turn};

pub struct Desktop {
    window_manager: Owned,
    pub server: Owned,
    display: String,
    pub sandbox: Sandbox,
    _turn: MutexGuard<'static, ()>,
}

impl Desktop {
    pub fn start() -> Self {
        Self::with_size("1280x1000")
    }

    pub fn with_size(size: &str) -> Self {
        Self::with_screen(&format!("{size}x24"))
    }

    /// `screen` is the width, the height and the bits of a pixel, as in `640x480x24`.
    pub fn with_screen(screen: &str) -> Self {
        let turn = take_turn();
        let mut server = Command::new("Xvfb")
            .args([
                "-displayfd",
                "1",
                "-noreset",
                "-nolisten",
                "tcp",
                "-screen",
                "0",
            ])
            .arg(screen)
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .map(Owned)
            .expect("Xvfb is missing; scripts/test installs it");
        let mut number = String::new();
        BufReader::new(server.0.stdout.take().unwrap())
            .read_line(&mut number)
            .unwrap();
        let display = format!(":{}", number.trim().parse::<u32>().unwrap());
        let sandbox = Sandbox::new();
        let mut openbox = private("openbox", &display, &sandbox);
        openbox
            .args(["--startup", "touch managing"])
            .current_dir(sandbox.path());
        let window_manager = spawn(&mut openbox);
        // It misses a window that opens while it starts.
        eventually("the window manager starts", || {
            sandbox.path().join("managing").exists()
        });
        Self {
            window_manager,
            server,
            display,
            sandbox,
            _turn: turn,
        }
    }

    pub fn without_window_manager() -> Self {
        let mut desktop = Self::start();
        desktop.window_manager.end();
        desktop
    }

    /// A program on this desktop, with a home folder of its own.
    pub fn program(&self, name: &str) -> Command {
        private(name, &self.display, &self.sandbox)
    }

    pub fn xdotool(&self, args: &[&str]) -> String {
        let output = self.program("xdotool").args(args).output().unwrap();
        String::from_utf8_lossy(&output.stdout).trim().to_owned()
    }

    /// Waits for the window whose title matches, and gives it the focus.
    pub fn activate(&self, title: &str) -> String {
        let mut window = String::new();
        eventually(title, || {
            let found = self.xdotool(&["search", "--onlyvisible", "--name", title]);
            window = found.lines().last().unwrap_or("none").to_owned();
            self.xdotool(&["windowactivate", &window]);
            self.xdotool(&["getactivewindow"]) == window
        });
        window
    }

    /// Opens a terminal to the right of the game. It writes the keys that it gets to the file.
    pub fn bystander(&self) -> (Owned, PathBuf) {
        let typed = self.sandbox.path().join("typed");
        let mut terminal = self.program("xterm");
        terminal.args(["-T", "bystander", "-geometry", "40x20+800+100"]);
        terminal.args(["-e", "sh", "-c", "stty raw; exec cat > \"$0\""]);
        let terminal = spawn(terminal.arg(&typed));
        eventually("the terminal opens", || typed.exists());
        (terminal, typed)
    }

    /// Opens `url` in a window of Chromium that has nothing but the page.
    pub fn browser(&self, url: &str, flags: &[&str]) -> Owned {
        let mut chromium = self.program(&chromium());
        add_browser_flags(&mut chromium, &self.sandbox, url);
        spawn(chromium.args(flags))
    }

    pub fn pilot(&self, args: &[&str]) -> Running {
        Running::start(self.command(args))
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = self.sandbox.command(args);
        command.env("DISPLAY", &self.display);
        command
    }

    pub fn play(&self, args: &[&str]) -> Running {
        self.pilot(&[&["play", "--json", "--countdown", "0"], args].concat())
    }
}

pub(super) fn add_browser_flags(chromium: &mut Command, sandbox: &Sandbox, url: &str) {
    chromium.args([
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--host-resolver-rules=MAP * ~NOTFOUND , EXCLUDE 127.0.0.1",
        "--test-type",
        "--password-store=basic",
        "--window-size=640,860",
        "--window-position=20,10",
    ]);
    if sandbox.path().metadata().unwrap().uid() == 0 {
        chromium.arg("--no-sandbox");
    }
    let profile = sandbox.path().join("profile");
    chromium.arg(format!("--user-data-dir={}", profile.display()));
    chromium.arg(format!("--app={url}"));
}

pub(super) fn chromium() -> String {
    let names = ["chromium", "chromium-browser", "google-chrome"];
    let installed = names.into_iter().find(|name| which::which(name).is_ok());
    env::var("PILOT2048_BROWSER").unwrap_or_else(|_| installed.unwrap_or(names[0]).to_owned())
}

fn private(program: &str, display: &str, sandbox: &Sandbox) -> Command {
    let mut command = Command::new(program);
    command.env("DISPLAY", display).env("HOME", sandbox.path());
    for variable in [
        "WAYLAND_DISPLAY",
        "XDG_SESSION_TYPE",
        "XDG_CONFIG_HOME",
        "XDG_DATA_HOME",
    ] {
        command.env_remove(variable);
    }
    command.env("DBUS_SESSION_BUS_ADDRESS", "disabled:");
    command
}

pub fn spawn(command: &mut Command) -> Owned {
    let name = command.get_program().to_owned();
    let child = command
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .map(Owned);
    child.unwrap_or_else(|error| panic!("{name:?}: {error}; scripts/test installs it"))
}
