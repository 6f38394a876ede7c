//! Restore tokens and closed sessions, on a mock of the RemoteDesktop portal. Debian 12's has no
//! tokens.

use std::{
    collections::HashMap,
    fs,
    os::unix::fs::PermissionsExt,
    sync::mpsc::{self, Receiver},
    thread,
};

use zbus::{
    blocking::MessageIterator,
    zvariant::{ObjectPath, Value},
};

use crate::{
    replay::screenshot,
    support::{Finished, gnome::PrivateBus},
};

const REQUEST: &str = "/org/freedesktop/portal/desktop/request/1/r";
const SESSION: &str = "/org/freedesktop/portal/desktop/session/1/s";
const TOKEN_FILE: &str = ".local/share/pilot2048/portal/input.token";

type Options<'a> = HashMap<&'a str, Value<'a>>;

struct MockPortal {
    bus: PrivateBus,
    /// What each session was asked to restore.
    tokens: Receiver<Option<String>>,
}

impl MockPortal {
    /// Session `n` is granted `devices[n]` and the token `token-n`. Any key closes it.
    fn start(devices: &'static [u32]) -> Self {
        let bus = PrivateBus::start();
        let portal = bus.connection.clone();
        let calls = MessageIterator::from(&portal);
        (portal.request_name("org.freedesktop.portal.Desktop")).unwrap();
        let (sender, tokens) = mpsc::channel();
        thread::spawn(move || {
            let mut grants = devices.iter().enumerate();
            for call in calls.map_while(Result::ok) {
                let (header, body, mut results) = (call.header(), call.body(), Options::new());
                match header.member().map(|name| name.as_str()) {
                    Some("CreateSession") => results.extend([("session_handle", SESSION.into())]),
                    Some("SelectDevices") => {
                        let (_, options): (ObjectPath, Options) = body.deserialize().unwrap();
                        assert_eq!(options["persist_mode"], Value::U32(2));
                        let token = options.get("restore_token");
                        sender.send(token.map(|it| it.try_into().unwrap())).unwrap();
                    }
                    Some("Start") => {
                        let (number, &devices) = grants.next().unwrap();
                        results.insert("devices", devices.into());
                        results.insert("restore_token", format!("token-{number}").into());
                    }
                    Some("NotifyKeyboardKeysym") => {
                        let (to, interface) = (header.sender(), "org.freedesktop.portal.Session");
                        (portal.emit_signal(
                            to.cloned(),
                            SESSION,
                            interface,
                            "Closed",
                            &(results,),
                        ))
                        .ok();
                        let denied = "org.freedesktop.DBus.Error.AccessDenied";
                        portal.reply_error(&header, denied, &"Invalid session").ok();
                        continue;
                    }
                    _ => continue,
                }
                // The answer comes before the call returns, as the real portal's can.
                let (to, interface) = (header.sender(), "org.freedesktop.portal.Request");
                let response = (0u32, results);
                (portal.emit_signal(to.cloned(), REQUEST, interface, "Response", &response))
                    .unwrap();
                let request = ObjectPath::try_from(REQUEST).unwrap();
                portal.reply(&header, &request).unwrap();
            }
        });
        Self { bus, tokens }
    }

    fn run(&self, command: &[&str]) -> Finished {
        let picture = screenshot("2 4 8 16/0 0 0 0/0 0 0 0/0 0 0 0");
        self.bus.sandbox.write("screen.png", picture);
        let source = r#"Command(run: ["cat", "screen.png"])"#;
        let slots = ["--source", source, "--input", "Portal"];
        self.bus.pilot(&[command, &slots].concat()).finish()
    }

    fn restored(&self) -> Option<String> {
        self.tokens.try_recv().unwrap()
    }
}

#[test]
fn each_run_restores_the_last_consent_from_a_private_file() {
    let portal = MockPortal::start(&[3, 3, 3, 3]);
    for expected in [None, Some("token-0"), Some("token-1")] {
        let run = portal.run(&["doctor", "-vv"]).exits(0);
        assert_eq!(portal.restored().as_deref(), expected);
        assert_eq!(run.stderr.contains("dialog"), expected.is_none());
        assert!(!(run.stdout + &run.stderr).contains("token-"));
        let file = fs::metadata(portal.bus.sandbox.path().join(TOKEN_FILE)).unwrap();
        assert_eq!(file.permissions().mode() & 0o777, 0o600);
    }

    portal.bus.sandbox.write(TOKEN_FILE, "damaged\0");
    portal.run(&["doctor"]).exits(0);
    assert_eq!(portal.restored(), None);
}

#[test]
fn a_share_without_input_rights_is_not_restored() {
    let portal = MockPortal::start(&[0, 3]);
    let report = portal.run(&["doctor"]).exits(1).stdout;
    assert!(report.contains("Allow remote interaction"), "{report}");
    portal.run(&["doctor"]).exits(0);
    assert_eq!([portal.restored(), portal.restored()], [None, None]);
}

#[test]
fn a_session_that_closes_under_a_key_ends_the_run() {
    let run = MockPortal::start(&[3]).run(&["play", "--json", "--countdown", "0"]);
    super::assert_ends_with(run, "stopped sharing");
}
