//! Options as RON on one line, each by itself, so that they can be compared one by one.

use serde::{Serialize, Serializer, ser};

use crate::{Error, Result};

/// Gives the text to print for a nested [`Spec`](super::Spec), from the text that was written.
pub(super) type Nested<'a> = &'a dyn Fn(&str) -> Result<String>;

/// A value: what opens it, its items or `name: value` fields, and what closes it.
#[derive(Clone, PartialEq)]
pub(super) struct Printed {
    opening: String,
    pub items: Vec<String>,
    closing: &'static str,
    /// Whether the items have names, so that any may be left out.
    pub has_fields: bool,
}

impl Printed {
    pub fn of<T: Serialize + ?Sized>(value: &T, nested: Nested) -> Result<Self> {
        let printer = Printer {
            nested,
            is_in_spec: false,
        };
        value.serialize(printer).map_err(|Failure(error)| error)
    }

    /// As the options of the implementation `name`.
    pub fn after(&self, name: &str) -> String {
        match self.text() {
            text if text == "()" => name.to_owned(),
            text => format!("{name}{text}"),
        }
    }

    fn text(&self) -> String {
        format!("{}{}{}", self.opening, self.items.join(", "), self.closing)
    }

    fn word(text: String) -> Self {
        Self {
            opening: text,
            items: Vec::new(),
            closing: "",
            has_fields: false,
        }
    }
}

/// Keeps serde's error trait off the public [`Error`].
#[derive(Debug)]
struct Failure(Error);

impl std::fmt::Display for Failure {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for Failure {}

impl ser::Error for Failure {
    fn custom<T: std::fmt::Display>(message: T) -> Self {
        Self(Error::config(message.to_string()))
    }
}

type Outcome<T = Printed> = Result<T, Failure>;

#[derive(Clone, Copy)]
struct Printer<'a> {
    nested: Nested<'a>,
    /// The next string is the text of a spec.
    is_in_spec: bool,
}

impl<'a> Printer<'a> {
    fn plain(value: impl Serialize) -> Outcome {
        (ron::to_string(&value).map(Printed::word)).map_err(ser::Error::custom)
    }

    fn open(self, opening: impl Into<String>, closing: &'static str) -> Outcome<Compound<'a>> {
        let printed = Printed {
            closing,
            ..Printed::word(opening.into())
        };
        Ok(Compound(self, printed))
    }
}

/// A field's or a variant's name, which RON marks as raw unless it is a Rust identifier.
fn identifier(name: &str) -> String {
    let is_plain = name.chars().all(|c| c.is_alphanumeric() || c == '_')
        && !name.starts_with(|c: char| c.is_ascii_digit());
    format!("{}{name}", if is_plain { "" } else { "r#" })
}

macro_rules! plain_values {
    ($($method:ident: $type:ty),*) => {
        $(fn $method(self, value: $type) -> Outcome {
            Self::plain(value)
        })*
    };
}

impl<'a> Serializer for Printer<'a> {
    type Ok = Printed;
    type Error = Failure;
    type SerializeSeq = Compound<'a>;
    type SerializeTuple = Compound<'a>;
    type SerializeTupleStruct = Compound<'a>;
    type SerializeTupleVariant = Compound<'a>;
    type SerializeMap = Compound<'a>;
    type SerializeStruct = Compound<'a>;
    type SerializeStructVariant = Compound<'a>;

    plain_values!(
        serialize_bool: bool, serialize_char: char, serialize_f32: f32, serialize_f64: f64,
        serialize_i8: i8, serialize_i16: i16, serialize_i32: i32, serialize_i64: i64,
        serialize_u8: u8, serialize_u16: u16, serialize_u32: u32, serialize_u64: u64
    );

    fn serialize_str(self, text: &str) -> Outcome {
        match self.is_in_spec {
            true => (self.nested)(text).map(Printed::word).map_err(Failure),
            false => Self::plain(text),
        }
    }

    fn serialize_bytes(self, bytes: &[u8]) -> Outcome {
        Ok(Printed::word(format!("b\"{}\"", bytes.escape_ascii())))
    }

    fn serialize_none(self) -> Outcome {
        Ok(Printed::word("None".to_owned()))
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Outcome {
        let inner = value.serialize(self)?;
        // The dialect leaves `Some` out, which an option within an option does not survive.
        Ok(
            match inner.opening == "None" || inner.opening.starts_with("Some(") {
                true => Printed::word(inner.text()).inside("Some("),
                false => inner,
            },
        )
    }

    fn serialize_unit(self) -> Outcome {
        Self::plain(())
    }

    fn serialize_unit_struct(self, _: &str) -> Outcome {
        Self::plain(())
    }

    fn serialize_unit_variant(self, _: &str, _: u32, variant: &str) -> Outcome {
        Ok(Printed::word(identifier(variant)))
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, name: &str, value: &T) -> Outcome {
        // A spec is one of ron's raw values, which reach a serializer under a private name.
        match name.starts_with("$ron") {
            true => value.serialize(Self {
                is_in_spec: true,
                ..self
            }),
            false => Ok(value.serialize(self)?.inside("(")),
        }
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &str,
        _: u32,
        variant: &str,
        value: &T,
    ) -> Outcome {
        Ok(value.serialize(self)?.inside(&(identifier(variant) + "(")))
    }

    fn serialize_seq(self, _: Option<usize>) -> Outcome<Compound<'a>> {
        self.open("[", "]")
    }

    fn serialize_tuple(self, _: usize) -> Outcome<Compound<'a>> {
        self.open("(", ")")
    }

    fn serialize_tuple_struct(self, _: &str, _: usize) -> Outcome<Compound<'a>> {
        self.open("(", ")")
    }

    fn serialize_tuple_variant(
        self,
        _: &str,
        _: u32,
        variant: &str,
        _: usize,
    ) -> Outcome<Compound<'a>> {
        self.open(identifier(variant) + "(", ")")
    }

    fn serialize_map(self, _: Option<usize>) -> Outcome<Compound<'a>> {
        self.open("{", "}")
    }

    fn serialize_struct(self, _: &str, _: usize) -> Outcome<Compound<'a>> {
        self.open("(", ")")
    }

    fn serialize_struct_variant(
        self,
        _: &str,
        _: u32,
        variant: &str,
        _: usize,
    ) -> Outcome<Compound<'a>> {
        self.open(identifier(variant) + "(", ")")
    }
}

impl Printed {
    fn inside(self, opening: &str) -> Self {
        Self::word(format!("{opening}{})", self.text()))
    }
}

/// A value whose items are still coming.
struct Compound<'a>(Printer<'a>, Printed);

impl Compound<'_> {
    fn push<T: Serialize + ?Sized>(&mut self, label: String, value: &T) -> Outcome<()> {
        self.1.items.push(label + &value.serialize(self.0)?.text());
        Ok(())
    }
}

macro_rules! compounds {
    ($($trait:ident: $method:ident($($name:ident)?)),*) => {
        $(impl ser::$trait for Compound<'_> {
            type Ok = Printed;
            type Error = Failure;

            fn $method<T: Serialize + ?Sized>(&mut self, $($name: &str,)? value: &T) -> Outcome<()> {
                let label = String::new() $(+ &identifier($name) + ": ")?;
                self.1.has_fields = !label.is_empty();
                self.push(label, value)
            }

            fn end(self) -> Outcome {
                Ok(self.1)
            }
        })*
    };
}

compounds!(
    SerializeSeq: serialize_element(),
    SerializeTuple: serialize_element(),
    SerializeTupleStruct: serialize_field(),
    SerializeTupleVariant: serialize_field(),
    SerializeStruct: serialize_field(name),
    SerializeStructVariant: serialize_field(name)
);

impl ser::SerializeMap for Compound<'_> {
    type Ok = Printed;
    type Error = Failure;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Outcome<()> {
        self.push(String::new(), key)
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Outcome<()> {
        let key = self.1.items.pop().unwrap_or_default();
        self.push(key + ": ", value)
    }

    fn end(mut self) -> Outcome {
        // A hash map has no order of its own.
        self.1.items.sort();
        Ok(self.1)
    }
}
