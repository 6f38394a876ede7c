//! A private GNOME session on Wayland with no screen: its own bus, compositor, PipeWire and portals.

use std::{
    collections::HashMap,
    env,
    fs::{self, File},
    path::Path,
    process::Command,
    sync::MutexGuard,
};

use zbus::{
    blocking::{Connection, connection::Builder, fdo::DBusProxy},
    zvariant::{OwnedObjectPath, Structure, Value},
};

use super::{Owned, Running, Sandbox, desktop, eventually, original::Original, take_turn};

const PORTAL_BACKEND: &str = "/usr/libexec/xdg-desktop-portal-gnome";
const REMOTE_DESKTOP: &str = "org.gnome.Mutter.RemoteDesktop";
const DISPLAY_CONFIG: &str = "org.gnome.Mutter.DisplayConfig";
/// Monitors get a logical size, as in GNOME 49 and with fractional scaling before it.
const SETTINGS: &str = "[org/gnome/mutter]\nexperimental-features=['scale-monitor-framebuffer']\n";

/// Linux's key codes.
#[derive(Clone, Copy)]
pub enum Key {
    Escape = 1,
    Tab = 15,
    S = 31,
    X = 45,
    Shift = 42,
    Alt = 56,
    Space = 57,
}

/// A session bus that starts no service by itself, so that every process ends with the test.
pub struct PrivateBus {
    pub connection: Connection,
    _daemon: Owned,
    pub sandbox: Sandbox,
}

impl PrivateBus {
    pub fn start() -> Self {
        let sandbox = Sandbox::new();
        let address = format!("unix:path={}/bus", sandbox.path().display());
        let policy = r#"<allow own="*"/><allow send_destination="*"/><allow receive_sender="*"/>"#;
        let config = format!(
            r#"<busconfig><listen>{address}</listen><policy context="default">{policy}</policy></busconfig>"#
        );
        sandbox.write("bus.conf", config);
        let mut daemon = Command::new("dbus-daemon");
        daemon.args(["--nofork", "--config-file=bus.conf"]);
        let daemon = desktop::spawn(daemon.current_dir(sandbox.path()));
        let mut connection = None;
        eventually("the bus starts", || {
            connection = Builder::address(&*address).unwrap().build().ok();
            connection.is_some()
        });
        Self {
            connection: connection.unwrap(),
            _daemon: daemon,
            sandbox,
        }
    }

    /// Makes `command` part of a GNOME session on this bus, and of no other session.
    pub fn enter(&self, mut command: Command) -> Command {
        let home = self.sandbox.path();
        let bus = format!("unix:path={}/bus", home.display());
        command.env_clear().current_dir(home);
        command.env("PATH", env::var_os("PATH").unwrap());
        command.envs(["HOME", "XDG_RUNTIME_DIR", "TMPDIR"].map(|name| (name, home)));
        command.envs([
            ("DBUS_SESSION_BUS_ADDRESS", &*bus),
            ("DBUS_SYSTEM_BUS_ADDRESS", &*bus),
            ("XDG_CURRENT_DESKTOP", "GNOME"),
            ("XDG_SESSION_TYPE", "wayland"),
            ("WAYLAND_DISPLAY", "wayland-0"),
            ("GSETTINGS_BACKEND", "keyfile"),
            ("LIBGL_ALWAYS_SOFTWARE", "1"),
            ("GSK_RENDERER", "cairo"),
        ]);
        command
    }

    pub fn pilot(&self, args: &[&str]) -> Running {
        Running::start(self.enter(self.sandbox.command(args)))
    }

    fn await_service(&self, name: &str) {
        let bus = DBusProxy::new(&self.connection).unwrap();
        eventually(name, || {
            bus.name_has_owner(name.try_into().unwrap()).unwrap()
        });
    }
}

pub struct Gnome {
    /// The newest first, so that they end in the reverse order of their start.
    services: Vec<Owned>,
    /// The session of the keyboard that stands for the person.
    keyboard: OwnedObjectPath,
    pub bus: PrivateBus,
    _turn: MutexGuard<'static, ()>,
}

impl Gnome {
    pub fn start() -> Self {
        Self::with_monitor("1280x1000", 1.0)
    }

    pub fn with_monitor(pixels: &str, scale: f64) -> Self {
        let mut gnome = Self {
            _turn: take_turn(),
            services: Vec::new(),
            keyboard: OwnedObjectPath::default(),
            bus: PrivateBus::start(),
        };
        (gnome.bus.sandbox).write(".config/glib-2.0/settings/keyfile", SETTINGS);
        gnome.serve("pipewire", &[]);
        gnome.await_file("pipewire-0");
        gnome.serve("wireplumber", &[]);
        let headless = [
            "--headless",
            "--wayland",
            "--no-x11",
            "--virtual-monitor",
            pixels,
        ];
        gnome.serve("mutter", &headless);
        gnome.await_file("wayland-0");
        for service in [
            "org.gnome.Mutter.ScreenCast",
            REMOTE_DESKTOP,
            DISPLAY_CONFIG,
        ] {
            gnome.bus.await_service(service);
        }
        if scale != 1.0 {
            gnome.set_scale(scale);
        }
        gnome.plug_in_devices();
        gnome.serve("/usr/libexec/xdg-permission-store", &[]);
        (gnome.bus).await_service("org.freedesktop.impl.portal.PermissionStore");
        gnome.serve(PORTAL_BACKEND, &[]);
        (gnome.bus).await_service("org.freedesktop.impl.portal.desktop.gnome");
        gnome.serve("/usr/libexec/xdg-desktop-portal", &[]);
        gnome.bus.await_service("org.freedesktop.portal.Desktop");
        gnome
    }

    /// Programs that start after this tell which of their windows has the focus.
    pub fn start_accessibility(&mut self) {
        let launcher = "/usr/libexec/at-spi-bus-launcher";
        self.serve(launcher, &["--launch-immediately"]);
        self.bus.await_service("org.a11y.Bus");
    }

    fn serve(&mut self, program: &str, args: &[&str]) {
        let service = self.spawn(self.program(program).args(args));
        self.services.insert(0, service);
    }

    pub fn program(&self, name: &str) -> Command {
        self.bus.enter(Command::new(name))
    }

    /// Its output goes to its [`log`](Self::log), with the events that the compositor sends it.
    fn spawn(&self, command: &mut Command) -> Owned {
        let name = command.get_program().to_string_lossy().into_owned();
        let log = File::create(self.bus.sandbox.path().join(log_name(&name))).unwrap();
        command.env("WAYLAND_DEBUG", "client");
        let child = command.stdout(log.try_clone().unwrap()).stderr(log).spawn();
        Owned(child.unwrap_or_else(|error| panic!("{name}: {error}; scripts/test installs it")))
    }

    fn log(&self, program: &str) -> String {
        let bytes = fs::read(self.bus.sandbox.path().join(log_name(program))).unwrap();
        String::from_utf8_lossy(&bytes).into_owned()
    }

    fn await_file(&self, name: &str) {
        eventually(name, || self.bus.sandbox.path().join(name).exists());
    }

    /// The arguments of each keyboard event of this kind that `program` has had.
    fn keyboard_events(&self, program: &str, kind: &str) -> Vec<String> {
        let arguments = |line: &str| {
            let (object, arguments) = line.split_once(&format!(".{kind}("))?;
            object.contains("wl_keyboard").then(|| arguments.to_owned())
        };
        self.log(program).lines().filter_map(arguments).collect()
    }

    fn has_focus(&self, program: &str) -> bool {
        let count = |kind| self.keyboard_events(program, kind).len();
        count("enter") > count("leave")
    }

    fn await_focus(&self, program: &str) {
        eventually(&format!("{program} gets the focus"), || {
            self.has_focus(program)
        });
    }

    pub fn await_no_dialog(&self) {
        eventually("the dialog closes", || !self.has_focus(PORTAL_BACKEND));
    }

    /// The codes of the keys that were pressed in `program`.
    pub fn keys_in(&self, program: &str) -> Vec<u32> {
        let events = self.keyboard_events(program, "key");
        let pressed = events.iter().filter_map(|event| event.strip_suffix(", 1)"));
        let code = |event: &str| event.rsplit(' ').next().unwrap().parse().unwrap();
        pressed.map(code).collect()
    }

    /// Starts a program, and waits until its window has the focus.
    pub fn open(&self, command: &mut Command) -> Owned {
        let process = self.spawn(command);
        self.await_focus(&command.get_program().to_string_lossy());
        process
    }

    pub fn open_in_browser(&self, page: &Original) -> Owned {
        let mut chromium = self.program(&desktop::chromium());
        desktop::add_browser_flags(&mut chromium, &self.bus.sandbox, &page.url);
        let browser = self.open(chromium.arg("--ozone-platform=wayland"));
        eventually("the page loads", || !page.states().is_empty());
        browser
    }

    /// Waits for the consent dialog, and presses these combinations of keys in it.
    pub fn answer(&self, combinations: &[&[Key]]) {
        self.await_focus(PORTAL_BACKEND);
        combinations.iter().for_each(|keys| self.press(keys));
    }

    /// Turns on the dialog's first control, such as "Allow remote interaction", and shares.
    pub fn consent(&self) {
        self.answer(&[&[Key::Tab], &[Key::Space], &[Key::Alt, Key::S]]);
    }

    pub fn play(&self, args: &[&str]) -> Running {
        let pilot = self.bus.pilot(&[&["play", "--json"], args].concat());
        self.consent();
        pilot
    }

    /// Ends the process that shares the screen.
    pub fn end_portal(&mut self) {
        let is_backend = |service: &&mut Owned| {
            let program = fs::read_link(format!("/proc/{}/exe", service.0.id()));
            program.is_ok_and(|program| program == Path::new(PORTAL_BACKEND))
        };
        self.services.iter_mut().find(is_backend).unwrap().end();
    }

    fn call<B>(&self, path: &str, method: &str, body: &B) -> zbus::Message
    where
        B: serde::Serialize + zbus::zvariant::DynamicType,
    {
        let (interface, member) = method.rsplit_once('.').unwrap();
        let service = interface.trim_end_matches(".Session");
        let bus = &self.bus.connection;
        (bus.call_method(Some(service), path, Some(interface), member, body)).unwrap()
    }

    fn plug_in_devices(&mut self) {
        let create = format!("{REMOTE_DESKTOP}.CreateSession");
        let created = self.call("/org/gnome/Mutter/RemoteDesktop", &create, &());
        self.keyboard = created.body().deserialize().unwrap();
        self.call(
            &self.keyboard,
            &format!("{REMOTE_DESKTOP}.Session.Start"),
            &(),
        );
        // A seat with no screen has no keyboard or pointer until their first event.
        let motion = format!("{REMOTE_DESKTOP}.Session.NotifyPointerMotionRelative");
        self.call(&self.keyboard, &motion, &(1.0, 1.0));
        self.press(&[Key::Shift]);
    }

    pub fn press(&self, keys: &[Key]) {
        let method = format!("{REMOTE_DESKTOP}.Session.NotifyKeyboardKeycode");
        let presses = keys.iter().map(|&key| (key as u32, true));
        let releases = keys.iter().rev().map(|&key| (key as u32, false));
        for event in presses.chain(releases) {
            self.call(&self.keyboard, &method, &event);
        }
    }

    fn set_scale(&self, scale: f64) {
        const TEMPORARY: u32 = 1;
        let path = "/org/gnome/Mutter/DisplayConfig";
        let state = self.call(path, &format!("{DISPLAY_CONFIG}.GetCurrentState"), &());
        let body = state.body();
        let state: Structure = body.deserialize().unwrap();
        // The first monitor has its connector in field 0, and its modes in field 1.
        let text = |path: &[usize]| {
            let found = path
                .iter()
                .fold(&state.fields()[1], |value, &index| match value {
                    Value::Array(items) => &items[index],
                    Value::Structure(fields) => &fields.fields()[index],
                    other => panic!("{other}"),
                });
            String::try_from(found).unwrap()
        };
        let none = HashMap::<&str, Value>::new;
        let monitors = vec![(text(&[0, 0, 0]), text(&[0, 1, 0, 0]), none())];
        let layout = vec![(0, 0, scale, 0u32, true, monitors)];
        let serial = u32::try_from(&state.fields()[0]).unwrap();
        let apply = format!("{DISPLAY_CONFIG}.ApplyMonitorsConfig");
        self.call(path, &apply, &(serial, TEMPORARY, layout, none()));
    }
}

fn log_name(program: &str) -> String {
    format!("{}.log", program.rsplit('/').next().unwrap())
}
