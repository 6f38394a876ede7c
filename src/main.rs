//! Plays 2048 from the screen.

fn main() {}
