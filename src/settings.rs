//! From the global flags to a config.

use std::path::Path;

use pilot2048_analysis::{default_config, expand_library_path, use_coach_player};
use pilot2048_core::{Config, Error, Registry, Result, Slot, Spec};

use crate::cli::Global;

const FOUND_CONFIG: &str = "config.ron";
const PLAYER: [Slot; 2] = [Slot::Searcher, Slot::Heuristic];

/// Later wins: the built-in defaults, the config file, the preset, the slot flags.
pub fn resolve(registry: &Registry, flags: &Global) -> Result<Config> {
    let mut config = default_config(registry)?;
    if flags.config.is_none() && Path::new(FOUND_CONFIG).exists() {
        let before = config.clone();
        let remedy = format!("if you trust it, name it with --config {FOUND_CONFIG}");
        config.apply_untrusted_file(registry, Path::new(FOUND_CONFIG), &remedy)?;
        if differ(&config, &before, &Slot::ALL)
            || config.fallback_estimator_ron() != before.fallback_estimator_ron()
            || config.four_chance() != before.four_chance()
            || config.size() != before.size()
        {
            log::info!("Using the {FOUND_CONFIG} in this folder, which differs from the defaults");
        }
    }
    apply_flags(registry, config, flags)
}

/// Whether a flag chooses a player, or `config` has another one than the default.
pub fn chooses_player(registry: &Registry, config: &Config, flags: &Global) -> Result<bool> {
    Ok(flags.preset.is_some()
        || PLAYER.iter().any(|&slot| flags.slot(slot).is_some())
        || differ(config, &default_config(registry)?, &PLAYER))
}

/// The resolved `config` for the coach, which has its own player unless a flag chooses another.
pub fn for_coach(registry: &Registry, mut config: Config, flags: &Global) -> Result<Config> {
    let is_chosen = chooses_player(registry, &config, flags)?;
    use_coach_player(registry, &mut config)?;
    match is_chosen {
        true => apply_flags(registry, config, flags),
        false => Ok(config),
    }
}

fn differ(one: &Config, other: &Config, slots: &[Slot]) -> bool {
    slots.iter().any(|&slot| one.ron(slot) != other.ron(slot))
}

fn apply_flags(registry: &Registry, mut config: Config, flags: &Global) -> Result<Config> {
    if let Some(path) = &flags.config {
        config.apply_file(registry, path)?;
    }
    if let Some(preset) = &flags.preset {
        config.apply_preset(registry, preset)?;
    }
    if let Some(size) = flags.size {
        config.set_size(size);
    }
    if let Some(url) = &flags.url {
        choose_browser(registry, &mut config, url, flags.headless)?;
    }
    for slot in Slot::ALL {
        if let Some(ron) = flags.slot(slot) {
            let ron = &match slot {
                Slot::Heuristic => expand_library_path(ron),
                _ => ron.to_owned(),
            };
            let spec = Spec::new(ron).written_in(&format!("--{}", slot.name()));
            let chosen = config.set(registry, slot, spec);
            chosen.map_err(|error| with_quoting_advice(error, ron, cfg!(windows)))?;
        }
    }
    if let Some(ron) = &flags.fallback_estimator {
        config
            .set_fallback_estimator(registry, Spec::new(ron).written_in("--fallback-estimator"))?;
    }
    Ok(config)
}

/// Makes `config` play `url`. A `Browser` input that it has already keeps its options.
pub fn choose_browser(
    registry: &Registry,
    config: &mut Config,
    url: &str,
    headless: bool,
) -> Result<()> {
    let source = format!("Browser(url: {url:?}, headless: {headless})");
    config.set(
        registry,
        Slot::Source,
        Spec::new(&source).written_in("--url"),
    )?;
    match config.spec(Slot::Input)?.name() {
        "Browser" => Ok(()),
        _ => config.set(registry, Slot::Input, "Browser"),
    }
}

/// Windows PowerShell drops the inner quotes of `'Plugin(path: "x")'` before we see them.
fn with_quoting_advice(error: Error, ron: &str, is_windows: bool) -> Error {
    let has_bare_text = (ron.split(':').skip(1))
        .any(|value| !value.trim_start().starts_with(|c: char| c.is_ascii_digit()));
    match is_windows && has_bare_text && !ron.contains('"') {
        true => Error::config(format!(
            r#"{error}; if the shell dropped double quotes, type each as \" or use a config file"#
        )),
        false => error,
    }
}

#[cfg(test)]
mod tests {
    use proptest::{prop_assert_eq, proptest};

    use super::*;
    use crate::mutation::{mutated, seeded};

    fn canonical(registry: &Registry, slot: Slot, ron: &str) -> Result<String> {
        let mut config = Config::default();
        config.set(registry, slot, ron)?;
        Ok(config.ron(slot).to_owned())
    }

    #[test]
    fn the_config_that_comes_with_the_program_is_the_default() {
        let (registry, mut config) = (crate::registry(), Config::default());
        config
            .apply_text(&registry, FOUND_CONFIG, include_str!("../config.ron"))
            .unwrap();
        let default = default_config(&registry).unwrap();
        assert!(!differ(&config, &default, &Slot::ALL));
        assert_eq!(
            config.fallback_estimator_ron(),
            default.fallback_estimator_ron()
        );
    }

    #[test]
    fn searchers_have_one_text_if_and_only_if_they_are_the_same() {
        let registry = crate::registry();
        for (written, expected) in [
            ("Minimax(spawns: TwosAndFours, depth: 0x6)", "Minimax"),
            ("Endgame(searcher: Expectimax())", "Endgame"),
            (
                "Endgame(searcher:Minimax(\n depth:1, // few\n))",
                "Endgame(searcher: Minimax(depth: 1))",
            ),
            ("Expectimax(nodes: 9)", "Expectimax(depth: None, nodes: 9)"),
            (
                "Expectimax(nodes: 9, margin: 1, depth: 16)",
                "Expectimax(depth: None, nodes: 9)",
            ),
            (
                "Expectimax(nodes: 9, depth: 3)",
                "Expectimax(depth: 3, nodes: 9)",
            ),
        ] {
            assert_eq!(
                canonical(&registry, Slot::Searcher, written).unwrap(),
                expected
            );
        }
    }

    #[test]
    fn a_damaged_config_is_refused_or_reads_back_as_printed() {
        let registry = crate::registry();
        let specs = Slot::ALL.into_iter().flat_map(|slot| {
            (registry.entries(slot)).map(move |entry| format!("({}: {})", slot.name(), entry.ron))
        });
        let presets = registry.presets().map(|preset| preset.ron.clone());
        let stored = include_str!("../tests/formats/config-1-options.ron").to_owned();
        let samples = specs
            .chain(presets)
            .chain([stored])
            .map(Into::into)
            .collect();
        proptest!(seeded(4000), |(text in mutated(samples))| {
            let mut config = Config::default();
            config.apply_text(&registry, "test", &String::from_utf8_lossy(&text)).ok();
            for slot in Slot::ALL.into_iter().filter(|&slot| config.spec(slot).is_ok()) {
                let printed = config.ron(slot);
                prop_assert_eq!(canonical(&registry, slot, printed).unwrap(), printed);
            }
        });
    }

    #[test]
    fn lost_quotes_are_suspected_only_where_they_can_be_the_cause() {
        let advises = |(ron, is_windows)| {
            let error = with_quoting_advice(Error::config("wrong"), ron, is_windows);
            error.to_string().contains("quotes")
        };
        let cases = [
            ("Plugin(path: x)", true),
            ("Plugin(path: x)", false),
            (r#"Plugin(file: "x")"#, true),
            ("Minimax(depth: 99)", true),
        ];
        assert_eq!(cases.map(advises), [true, false, false, false]);
    }
}
