//! A program that adds its own heuristic to the registry and reuses the whole command line.
//!
//! ```sh
//! cargo run --example own_heuristic -- hint --heuristic 'Room(weight: 2)' "2 2 0 0/0 4 0 0/0 0 0 0/0 0 0 0"
//! ```

use std::{process::ExitCode, sync::Arc};

use pilot2048::pilot2048_core::{Board, Heuristic, Semantics, Stage};
use serde::{Deserialize, Serialize};

/// Values a board by its empty cells. The struct doubles as its options.
#[derive(Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Room {
    weight: u16,
}

impl Default for Room {
    fn default() -> Self {
        Self { weight: 1 }
    }
}

impl Heuristic for Room {
    fn semantics(&self) -> Semantics {
        Semantics::new(Stage::BeforeMove, -1000.0)
    }

    fn evaluate(&self, board: &Board) -> f32 {
        f32::from(self.weight) * board.empty_cells().count() as f32
    }
}

fn main() -> ExitCode {
    let mut registry = pilot2048::registry();
    let about = "Counts the empty cells. weight: the worth of each.";
    registry
        .heuristics
        .add("Room", about, |room: Room, _| Ok(Arc::new(room)));
    pilot2048::run(&registry)
}

#[test]
fn it_passes_the_conformance_check() {
    pilot2048::pilot2048_core::conformance::check_heuristic(&Room::default()).unwrap();
}
