//! The presets.

mod common;

use pilot2048_core::Game;

#[test]
fn the_presets_play_well() {
    for name in ["fast", "strong"] {
        let mut searcher = common::preset(name);
        let mut game = Game::new(1, 0, 0.1);
        while game.board().max_tile() < 2048 {
            let decision = common::decide(&mut *searcher, game.board());
            assert!(game.play(decision.unwrap().best));
        }
    }
}
