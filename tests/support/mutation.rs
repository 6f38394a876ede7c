//! Damaged copies of sound input, for the property tests of every reader.

use proptest::{
    prelude::*,
    sample::{Index, select},
    test_runner::{Config, RngSeed},
};

/// Pieces that mean something to one reader or another.
const PIECES: [&str; 28] = [
    "\n",
    "\r",
    "\t",
    " ",
    ",",
    ";",
    "|",
    "/",
    "\"",
    "\\",
    "(",
    ")",
    "[",
    "]",
    "{",
    "}",
    "//",
    "-",
    "0",
    "8",
    "k",
    "=",
    "é",
    "None",
    "null",
    "1e308",
    "4294967295",
    "18446744073709551616",
];

pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(2048),
        failure_persistence: None,
        ..Config::default()
    }
}

/// One of `samples`, with up to three stretches of it replaced, repeated or removed.
pub fn mutated(samples: Vec<Vec<u8>>) -> impl Strategy<Value = Vec<u8>> {
    let filling = prop_oneof![
        4 => select(&PIECES[..]).prop_map(|piece| Some(piece.as_bytes().to_vec())),
        1 => prop::collection::vec(any::<u8>(), 0..3).prop_map(Some),
        1 => Just(None),
    ];
    let length = prop_oneof![6 => 0..3usize, 1 => 0..200usize];
    let edits = prop::collection::vec((any::<Index>(), length, filling), 0..=3);
    (select(samples), edits).prop_map(|(mut bytes, edits)| {
        for (place, length, filling) in edits {
            let start = place.index(bytes.len() + 1);
            let stretch = start..bytes.len().min(start + length);
            let filling = filling.unwrap_or_else(|| bytes[stretch.clone()].repeat(2));
            bytes.splice(stretch, filling);
        }
        bytes
    })
}
