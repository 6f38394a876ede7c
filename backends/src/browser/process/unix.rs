use std::{
    ffi::OsString,
    io::{self, PipeReader, PipeWriter},
    os::unix::process::CommandExt,
    path::Path,
    process::{Child, Command, Stdio},
};

/// The browser wants its pipes as descriptors 3 and 4. The shell moves them there and becomes the
/// browser, whose arguments it does not interpret.
const MOVE_PIPES: &str = r#"exec "$0" "$@" 3<&0 4>&1 </dev/null >/dev/null"#;

pub fn spawn(
    program: &Path,
    arguments: &[OsString],
    commands: PipeReader,
    answers: PipeWriter,
) -> io::Result<Child> {
    Command::new("/bin/sh")
        .args(["-c", MOVE_PIPES])
        .arg(program)
        .args(arguments)
        .stdin(commands)
        .stdout(answers)
        .stderr(Stdio::piped())
        // Ctrl-C is for us: the last move is still to be seen.
        .process_group(0)
        .spawn()
}
