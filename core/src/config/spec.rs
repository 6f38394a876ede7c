use std::{fmt, path::PathBuf};

use ron::{extensions::Extensions, value::RawValue};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::DeserializeOwned};

use crate::{Error, Result};

const BACKSLASH_ADVICE: &str =
    r#"; write a Windows path as "C:/Users/me", "C:\\Users\\me" or r"C:\Users\me""#;

/// A comment on both sides of a serialised [`Spec`], by which it is found among printed options.
/// No printed string holds it, since control characters are escaped there.
pub(super) const NESTED_MARK: &str = "/*\u{1}*/";

/// Where a piece of RON was written.
#[derive(Clone, Debug, Default)]
pub(super) struct Origin {
    /// The file or the flag.
    pub name: String,
    /// The line on which the piece starts, in a file.
    pub line: Option<usize>,
    /// The field that holds the piece, in a file.
    pub field: Option<&'static str>,
    /// What relative paths start from.
    pub folder: PathBuf,
}

impl Origin {
    /// Names the place `lines_down` below the piece's start, at the field `inner` within it.
    pub fn place(&self, lines_down: usize, inner: Option<&str>) -> String {
        let mut place = self.name.clone();
        if let Some(line) = self.line {
            place += &format!(", line {}", line + lines_down);
        }
        let fields: Vec<&str> = self.field.into_iter().chain(inner).collect();
        if !fields.is_empty() {
            place += &format!(", field `{}`", fields.join("."));
        }
        place
    }

    /// Parses `text`, which starts at this origin.
    pub fn parse<'a, T: Deserialize<'a>>(&self, text: &'a str) -> Result<T> {
        let refusal = |error: ron::error::SpannedError, field: Option<&str>| {
            let lines_down = error.span.end.line.saturating_sub(1);
            let advice = match error.code {
                ron::Error::InvalidEscape(_) => BACKSLASH_ADVICE,
                _ => "",
            };
            Error::config(format!("{}{advice}", error.code)).at(self.place(lines_down, field))
        };
        let mut parser = ron::Deserializer::from_str_with_options(text, &dialect())
            .map_err(|error| refusal(error, None))?;
        let value = serde_path_to_error::deserialize(&mut parser).map_err(|error| {
            let path = error.path().to_string();
            let field = Some(path.trim_end_matches(['.', '?'])).filter(|path| !path.is_empty());
            refusal(parser.span_error(error.into_inner()), field)
        })?;
        match parser.end() {
            Ok(()) => Ok(value),
            Err(error) => Err(refusal(parser.span_error(error), None)),
        }
    }
}

/// Optional values are written without `Some(...)`.
pub(super) fn dialect() -> ron::Options {
    ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME)
}

/// An implementation's name with its options, such as `Minimax(depth: 6)`.
///
/// As a field of other options it names an inner searcher; see
/// [`Context::searcher`](crate::Context::searcher).
#[derive(Clone, Debug)]
pub struct Spec {
    text: String,
    pub(super) origin: Origin,
}

impl Spec {
    /// A spec from its RON. Faults in it are reported when it is built.
    pub fn new(ron: &str) -> Self {
        Self::written_at(ron, Origin::default())
    }

    /// Says where it was written, such as in which flag, for its errors to start with.
    #[must_use]
    pub fn written_in(mut self, place: &str) -> Self {
        self.origin.name = place.to_owned();
        self
    }

    /// This spec, with `place` as its origin unless it has one.
    pub(super) fn or_written_in(self, place: &str) -> Self {
        match self.origin.name.is_empty() {
            true => self.written_in(place),
            false => self,
        }
    }

    pub(super) fn written_at(ron: &str, mut origin: Origin) -> Self {
        let text = skip_comments(ron);
        let skipped_lines = ron[..ron.len() - text.len()].matches('\n').count();
        origin.line = origin.line.map(|line| line + skipped_lines);
        Self {
            text: text.to_owned(),
            origin,
        }
    }

    /// The implementation's name.
    pub fn name(&self) -> &str {
        let is_in_name = |c: char| c.is_alphanumeric() || c == '_';
        self.text.split(|c| !is_in_name(c)).next().unwrap_or("")
    }

    /// This spec as the value of a field that may also be `None` or `Some(...)`.
    pub(super) fn optional(self) -> Result<Option<Self>> {
        if !["None", "Some"].contains(&self.name()) {
            return Ok(Some(self));
        }
        let inner: Option<Self> = self.origin.parse(&self.text)?;
        let origin = self.origin;
        Ok(inner.map(|inner| Self { origin, ..inner }))
    }

    /// `inner`, which this spec's options hold, with its place in the config.
    pub(super) fn nested(&self, inner: &str) -> Self {
        let before = &self.text[..self.text.find(inner).unwrap_or(0)];
        let mut origin = self.origin.clone();
        origin.line = (origin.line).map(|line| line + before.matches('\n').count());
        Self::written_at(inner, origin)
    }

    pub(super) fn options<O: DeserializeOwned>(&self) -> Result<O> {
        let rest = &self.text[self.name().len()..];
        let is_bare = skip_comments(rest).is_empty();
        self.origin.parse(if is_bare { "()" } else { rest })
    }
}

/// `text` from its first character that is neither white space nor in a comment.
pub(super) fn skip_comments(mut text: &str) -> &str {
    loop {
        text = text.trim_start();
        text = if text.starts_with("//") {
            text.split_once('\n').map_or("", |(_, rest)| rest)
        } else if let Some((_, rest)) = text.strip_prefix("/*").and_then(|t| t.split_once("*/")) {
            rest
        } else {
            return text;
        };
    }
}

impl<T: AsRef<str> + ?Sized> From<&T> for Spec {
    fn from(ron: &T) -> Self {
        Self::new(ron.as_ref())
    }
}

/// The RON as it was written.
impl fmt::Display for Spec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.text.trim_end())
    }
}

impl<'de> Deserialize<'de> for Spec {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Box::<RawValue>::deserialize(deserializer).map(|raw| Self::new(raw.trim().get_ron()))
    }
}

impl Serialize for Spec {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let marked = format!("{NESTED_MARK}{}\n{NESTED_MARK}", self.text);
        let raw = RawValue::from_ron(&marked).map_err(serde::ser::Error::custom)?;
        raw.serialize(serializer)
    }
}
