//! The one text of all specs that mean the same. Stored bench results hold it, so it must not change.

use ron::ser::PrettyConfig;
use serde::{Serialize, de::DeserializeOwned};

use super::spec::{NESTED_MARK, Spec, dialect};
use crate::{Error, Result};

/// Ends each printed field. No value holds it: strings are escaped, and a `char` is too short.
const LINE_END: &str = "\r\n";

/// Gives the text to print for a nested [`Spec`], from the text that was written.
type Nested<'a> = &'a dyn Fn(&str) -> Result<String>;

/// The implementation `name` with every option at its default.
pub(super) fn with_defaults<O: Default + Serialize>(name: &str) -> String {
    let defaults = fields(&O::default(), &as_written);
    joined(name, &defaults.unwrap_or_default())
}

/// `spec` with its options in their declared order, and no default that can be left out.
pub(super) fn shortest<O>(spec: &Spec, nested: Nested) -> Result<String>
where
    O: Default + Serialize + DeserializeOwned,
{
    let name = spec.name();
    let whole = fields(&spec.options::<O>()?, nested)?;
    let defaults = fields(&O::default(), nested).unwrap_or_default();
    // A default may depend on other options, or be required, so a shorter text must read back.
    let means_the_same = |kept: &[String]| {
        let read_back = Spec::new(&joined(name, kept)).options::<O>();
        read_back.is_ok_and(|options| {
            let is_whole = |nested: Nested| fields(&options, nested).is_ok_and(|it| it == whole);
            // Only a nested default is not canonical yet, and the first test is much cheaper.
            is_whole(&as_written) || is_whole(nested)
        })
    };
    if whole == defaults && means_the_same(&[]) {
        return Ok(name.to_owned());
    }
    let mut kept = whole.clone();
    for default in defaults.iter().filter(|field| whole.contains(field)) {
        let mut fewer = kept.clone();
        fewer.retain(|field| field != default);
        if means_the_same(&fewer) {
            kept = fewer;
        }
    }
    Ok(joined(name, &kept))
}

fn as_written(spec: &str) -> Result<String> {
    Ok(spec.to_owned())
}

/// Each of the options as `name: value`, on one line.
fn fields(options: &impl Serialize, nested: Nested) -> Result<Vec<String>> {
    let layout = PrettyConfig::new()
        .depth_limit(1)
        .indentor("")
        .new_line(LINE_END);
    let printed = (dialect().to_string_pretty(options, layout))
        .map_err(|error| Error::config(error.to_string()))?;
    let mut text = String::new();
    for (index, piece) in printed.split(NESTED_MARK).enumerate() {
        match index % 2 {
            0 => text += piece,
            _ => text += &nested(piece.trim())?,
        }
    }
    let inside = (text.strip_prefix('(').and_then(|it| it.strip_suffix(')')))
        .ok_or_else(|| Error::config("the options of an implementation must be a struct"))?;
    let separator = format!(",{LINE_END}");
    let lines = inside.trim_start().split_terminator(&separator);
    Ok(lines.map(str::to_owned).collect())
}

fn joined(name: &str, fields: &[String]) -> String {
    match fields {
        [] => name.to_owned(),
        _ => format!("{name}({})", fields.join(", ")),
    }
}
