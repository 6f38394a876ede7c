#![allow(unsafe_code, reason = "calls into the system")]

use std::{
    ffi::OsString,
    io::{self, PipeReader, PipeWriter},
    os::windows::{io::AsRawHandle, process::CommandExt},
    path::Path,
    process::{Child, Command, Stdio},
};

use windows_sys::Win32::{
    Foundation::{HANDLE_FLAG_INHERIT, SetHandleInformation},
    System::Threading::CREATE_NEW_PROCESS_GROUP,
};

pub fn spawn(
    program: &Path,
    arguments: &[OsString],
    commands: PipeReader,
    answers: PipeWriter,
) -> io::Result<Child> {
    let handles = [commands.as_raw_handle(), answers.as_raw_handle()];
    for handle in handles {
        // SAFETY: the handle is open until this function ends.
        if unsafe { SetHandleInformation(handle, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT) } == 0 {
            return Err(io::Error::last_os_error());
        }
    }
    let [read, write] = handles.map(|handle| handle.addr());
    Command::new(program)
        .arg(format!("--remote-debugging-io-pipes={read},{write}"))
        .args(arguments)
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(Stdio::piped())
        // Ctrl-C is for us: the last move is still to be seen.
        .creation_flags(CREATE_NEW_PROCESS_GROUP)
        .spawn()
}
