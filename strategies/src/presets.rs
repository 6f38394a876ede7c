//! The presets that play well.

use pilot2048_core::Registry;

pub fn register(registry: &mut Registry) {
    let presets = [
        (
            "fast",
            "Strong play at a hundred thousand moves or more a second.",
            1_000,
        ),
        (
            "strong",
            "The strongest play, still far faster than a browser.",
            6_000,
        ),
    ];
    for (name, about, nodes) in presets {
        // The margin is for a heuristic that a flag puts in the place of `Learned`.
        let searcher = format!("Expectimax(nodes: {nodes}, margin: 0.1, risk_ratio: 1.5)");
        let ron = format!("(estimator: Digits, searcher: {searcher}, heuristic: Learned)");
        registry.add_preset(name, about, &ron);
    }
}
