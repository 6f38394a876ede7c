//! The pipeline that runs when nothing else is chosen, and the ways to choose another player.

use pilot2048_core::{Config, Registry, Result, Slot};

macro_rules! estimators {
    () => {
        "estimator: ColourSample, fallback_estimator: Digits"
    };
}

/// The `config.ron` that comes with the program spells this out, with comments.
pub const CLASSIC: &str = concat!(
    "(source: Xcap, ",
    estimators!(),
    ", searcher: Minimax(depth: 6), heuristic: Entropy, input: Enigo)"
);
const COACH_PRESET: &str = "strong";

/// Adds the preset `classic`, which is the default pipeline, to `registry`.
pub fn register(registry: &mut Registry) {
    let about = "The default pipeline: colour sampling and minimax over entropy.";
    registry.add_preset("classic", about, CLASSIC);
}

/// The default pipeline. `registry` must have the built-in backends, estimators and strategies.
pub fn default_config(registry: &Registry) -> Result<Config> {
    let mut config = Config::default();
    config.apply_text(registry, "the built-in config", CLASSIC)?;
    Ok(config)
}

/// Gives `config` the searcher and heuristic of the preset `strong`, whose play the odds describe.
pub fn use_coach_player(registry: &Registry, config: &mut Config) -> Result<()> {
    let mut strong = config.clone();
    strong.apply_preset(registry, COACH_PRESET)?;
    for slot in [Slot::Searcher, Slot::Heuristic] {
        config.set(registry, slot, strong.ron(slot))?;
    }
    Ok(())
}

/// The default estimators with the coach's player, and no source or input. `registry` needs only
/// the built-in estimators and strategies.
pub fn coach_config(registry: &Registry) -> Result<Config> {
    let mut config = Config::default();
    config.apply_text(
        registry,
        "the built-in config",
        concat!("(", estimators!(), ")"),
    )?;
    use_coach_player(registry, &mut config)?;
    Ok(config)
}

/// The RON for a heuristic as a person names it: the path of a dynamic library is short for
/// `Plugin(path: "...")`, and any other text stays as it is.
pub fn expand_library_path(text: &str) -> String {
    // A version may follow the extension, as in `libsnake.so.1`.
    let unversioned = text
        .trim_end_matches(|c: char| c.is_ascii_digit() || c == '.')
        .to_lowercase();
    match [".so", ".dylib", ".dll"]
        .iter()
        .any(|extension| unversioned.ends_with(extension))
    {
        true => format!("Plugin(path: {text:?})"),
        false => text.to_owned(),
    }
}
