use std::{fs::File, io::Read, path::Path};

use ron::value::RawValue;
use serde::{Deserialize, Deserializer};

use super::{
    Registry,
    spec::{Origin, Spec, skip_comments},
};
use crate::{Error, Game, Result, Size, decode_text};

const MAX_FILE_BYTES: u64 = 1 << 20;
const FALLBACK_FIELD: &str = "fallback_estimator";

/// One of the five places in a pipeline.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    /// A [`ScreenSource`](crate::ScreenSource).
    Source,
    /// A [`StateEstimator`](crate::StateEstimator).
    Estimator,
    /// A [`Searcher`](crate::Searcher).
    Searcher,
    /// A [`Heuristic`](crate::Heuristic).
    Heuristic,
    /// An [`InputSink`](crate::InputSink).
    Input,
}

impl Slot {
    /// Every slot, in the order that data flows.
    pub const ALL: [Self; 5] = [
        Self::Source,
        Self::Estimator,
        Self::Searcher,
        Self::Heuristic,
        Self::Input,
    ];

    /// Its name in a config file.
    pub fn name(self) -> &'static str {
        ["source", "estimator", "searcher", "heuristic", "input"][self as usize]
    }
}

/// What a config file sets.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename = "Config")]
struct Fields<'a> {
    #[serde(borrow, deserialize_with = "raw")]
    source: Option<&'a RawValue>,
    #[serde(borrow, deserialize_with = "raw")]
    estimator: Option<&'a RawValue>,
    #[serde(borrow, deserialize_with = "raw")]
    fallback_estimator: Option<&'a RawValue>,
    #[serde(borrow, deserialize_with = "raw")]
    searcher: Option<&'a RawValue>,
    #[serde(borrow, deserialize_with = "raw")]
    heuristic: Option<&'a RawValue>,
    #[serde(borrow, deserialize_with = "raw")]
    input: Option<&'a RawValue>,
    #[serde(deserialize_with = "chance")]
    four_chance: Option<f64>,
    #[serde(deserialize_with = "size")]
    size: Option<Size>,
}

fn size<'de, D: Deserializer<'de>>(parser: D) -> Result<Option<Size>, D::Error> {
    Size::deserialize(parser).map(Some)
}

fn raw<'de, D: Deserializer<'de>>(parser: D) -> Result<Option<&'de RawValue>, D::Error> {
    <&RawValue>::deserialize(parser).map(Some)
}

fn chance<'de, D: Deserializer<'de>>(parser: D) -> Result<Option<f64>, D::Error> {
    match f64::deserialize(parser)? {
        chance if (0.0..=1.0).contains(&chance) => Ok(Some(chance)),
        other => Err(serde::de::Error::custom(format!(
            "must be a chance from 0 to 1, not {other}"
        ))),
    }
}

/// A choice for each slot, made in layers: each later one replaces what it names.
///
/// Every layer is checked against the registry as it is applied. All errors are of
/// [`ErrorKind::Config`](crate::ErrorKind::Config).
#[derive(Clone, Debug)]
pub struct Config {
    slots: [Option<Choice>; 5],
    fallback_estimator: Option<Choice>,
    four_chance: f64,
    size: Size,
}

/// Whether a config may load libraries and run commands.
#[derive(Clone, Copy)]
enum Trust<'a> {
    Full,
    OnlyBuiltIn { remedy: &'a str },
}

/// A spec that the registry has accepted.
#[derive(Clone, Debug)]
struct Choice {
    spec: Spec,
    canonical: String,
}

impl Choice {
    fn checked(registry: &Registry, slot: Slot, spec: Spec, trust: Trust) -> Result<Self> {
        let (entry, canonical) = registry.describe(slot, &spec)?;
        if let Trust::OnlyBuiltIn { remedy } = trust
            && entry.runs_foreign_code
        {
            return Err(Error::config(format!(
                "`{}` loads a library or runs a command, and this config was merely found in the \
                 working directory; {remedy}",
                entry.name
            ))
            .at(spec.origin.place(0, None)));
        }
        Ok(Self { spec, canonical })
    }
}

/// A config with no slot chosen.
impl Default for Config {
    fn default() -> Self {
        Self {
            slots: Default::default(),
            fallback_estimator: None,
            four_chance: Game::FOUR_CHANCE,
            size: Size::STANDARD,
        }
    }
}

impl Config {
    /// Applies the text of a config file; errors call it `name`.
    pub fn apply_text(&mut self, registry: &Registry, name: &str, text: &str) -> Result<()> {
        self.apply(registry, whole_file(name, Path::new("")), text, Trust::Full)
    }

    /// Applies a config file that the person named.
    pub fn apply_file(&mut self, registry: &Registry, path: &Path) -> Result<()> {
        self.apply_stored(registry, path, Trust::Full)
    }

    /// Applies a config file that was merely found. If it would run foreign code it is refused, with
    /// a message that ends in `remedy`.
    pub fn apply_untrusted_file(
        &mut self,
        registry: &Registry,
        path: &Path,
        remedy: &str,
    ) -> Result<()> {
        self.apply_stored(registry, path, Trust::OnlyBuiltIn { remedy })
    }

    /// Applies the preset `name`.
    pub fn apply_preset(&mut self, registry: &Registry, name: &str) -> Result<()> {
        let Some(preset) = registry.presets().find(|preset| preset.name == name) else {
            let names: Vec<&str> = registry.presets().map(|preset| &*preset.name).collect();
            return Err(Error::config(format!(
                "unknown preset `{name}`; the valid names are {}",
                names.join(", ")
            )));
        };
        // Nobody sees a preset's text, so a line number would not help.
        let origin = Origin {
            line: None,
            ..whole_file(&format!("preset {name}"), Path::new(""))
        };
        self.apply(registry, origin, &preset.ron, Trust::Full)
    }

    /// Sets one slot from its RON, such as `"Minimax(depth: 4)"`.
    pub fn set(&mut self, registry: &Registry, slot: Slot, ron: impl Into<Spec>) -> Result<()> {
        let spec = ron.into().or_written_in(slot.name());
        self.choose(registry, slot, spec, Trust::Full)
    }

    /// Sets the fallback estimator from its RON; `"None"` turns it off.
    pub fn set_fallback_estimator(
        &mut self,
        registry: &Registry,
        ron: impl Into<Spec>,
    ) -> Result<()> {
        self.choose_fallback(
            registry,
            ron.into().or_written_in(FALLBACK_FIELD),
            Trust::Full,
        )
    }

    /// The estimator to ask where the first gives no whole board. `None` if it is turned off, or is
    /// the same as the first.
    pub fn fallback_estimator(&self) -> Option<&Spec> {
        let fallback = self.fallback_estimator.as_ref()?;
        (fallback.canonical != self.ron(Slot::Estimator)).then_some(&fallback.spec)
    }

    /// The RON of [`fallback_estimator`](Self::fallback_estimator), with all its options.
    pub fn fallback_estimator_ron(&self) -> Option<&str> {
        self.fallback_estimator()?;
        Some(&self.fallback_estimator.as_ref()?.canonical)
    }

    /// The choice for `slot` in canonical form, or empty if none was made. Equal choices have equal
    /// text, nested searchers included. It leaves out defaults, so that new options do not change it.
    pub fn ron(&self, slot: Slot) -> &str {
        self.slots[slot as usize]
            .as_ref()
            .map_or("", |choice| &choice.canonical)
    }

    /// The chance that a new tile is a 4.
    pub fn four_chance(&self) -> f64 {
        self.four_chance
    }

    /// The size of the games that are simulated. Boards that are read tell their own.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Sets [`size`](Self::size).
    pub fn set_size(&mut self, size: Size) {
        self.size = size;
    }

    /// The choice for `slot`.
    pub fn spec(&self, slot: Slot) -> Result<&Spec> {
        match &self.slots[slot as usize] {
            Some(choice) => Ok(&choice.spec),
            None => Err(Error::config(format!("no {} is chosen", slot.name()))),
        }
    }

    fn apply_stored(&mut self, registry: &Registry, path: &Path, trust: Trust) -> Result<()> {
        let name = path.display().to_string();
        let text = read_text(path).map_err(|cause| Error::config(cause).at(&name))?;
        let folder = path.parent().unwrap_or(Path::new(""));
        self.apply(registry, whole_file(&name, folder), &text, trust)
    }

    fn apply(&mut self, registry: &Registry, file: Origin, text: &str, trust: Trust) -> Result<()> {
        // To RON a lone CR ends no comment, so one at the top would swallow the whole file.
        let text = &text.replace("\r\n", "\n").replace('\r', "\n");
        if skip_comments(text).is_empty() {
            return Ok(());
        }
        let layer: Fields = file.parse(text)?;
        let choices = [
            layer.source,
            layer.estimator,
            layer.searcher,
            layer.heuristic,
            layer.input,
        ];
        let spec = |field, raw: &RawValue| {
            // The raw value borrows from `text`, so its address tells its line.
            let offset = raw.get_ron().as_ptr().addr() - text.as_ptr().addr();
            let origin = Origin {
                line: (file.line).map(|first| first + text[..offset].matches('\n').count()),
                field: Some(field),
                ..file.clone()
            };
            Spec::written_at(raw.get_ron(), origin)
        };
        for (slot, choice) in Slot::ALL.into_iter().zip(choices) {
            if let Some(raw) = choice {
                self.choose(registry, slot, spec(slot.name(), raw), trust)?;
            }
        }
        if let Some(raw) = layer.fallback_estimator {
            self.choose_fallback(registry, spec(FALLBACK_FIELD, raw), trust)?;
        }
        self.four_chance = layer.four_chance.unwrap_or(self.four_chance);
        self.size = layer.size.unwrap_or(self.size);
        Ok(())
    }

    fn choose(&mut self, registry: &Registry, slot: Slot, spec: Spec, trust: Trust) -> Result<()> {
        self.slots[slot as usize] = Some(Choice::checked(registry, slot, spec, trust)?);
        Ok(())
    }

    fn choose_fallback(&mut self, registry: &Registry, spec: Spec, trust: Trust) -> Result<()> {
        let check = |spec| Choice::checked(registry, Slot::Estimator, spec, trust);
        self.fallback_estimator = spec.optional()?.map(check).transpose()?;
        Ok(())
    }
}

fn whole_file(name: &str, folder: &Path) -> Origin {
    Origin {
        name: name.to_owned(),
        line: Some(1),
        field: None,
        folder: folder.to_owned(),
    }
}

fn read_text(path: &Path) -> Result<String, String> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| {
            decode_text(file)
                .take(MAX_FILE_BYTES + 1)
                .read_to_end(&mut bytes)
        })
        .map_err(|error| format!("cannot read the config: {error}"))?;
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err("a config may have at most 1 MiB".to_owned());
    }
    String::from_utf8(bytes).map_err(|_| {
        "the config is neither UTF-8 nor UTF-16 with a byte order mark; save it as UTF-8".to_owned()
    })
}
