//! The presets that play well.

use pilot2048_core::Registry;

pub fn register(registry: &mut Registry) {
    let presets = [
        (
            "fast",
            "Strong play at ten thousand moves or more a second.",
            8_000,
        ),
        (
            "strong",
            "The strongest play, still far faster than a browser.",
            60_000,
        ),
    ];
    for (name, about, nodes) in presets {
        let searcher = format!("Endgame(searcher: Expectimax(nodes: {nodes}, margin: 0.1))");
        let ron = format!("(estimator: Digits, searcher: {searcher}, heuristic: Block)");
        registry.add_preset(name, about, &ron);
    }
}
