//! Plays 2048 from the screen.

fn main() -> std::process::ExitCode {
    pilot2048::run(&pilot2048::registry())
}
