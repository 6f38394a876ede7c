//! D-Bus calls and signals. Arguments are untyped, because zbus is compiled anew for each type.

use std::{collections::HashMap, thread, time::Duration};

use zbus::{
    Message,
    blocking::{Connection, MessageIterator, connection::Builder},
    zvariant::{Structure, StructureBuilder, Value},
};

/// A connection that closes when it is dropped, which ends whatever was opened through it.
pub(super) struct Bus(Connection);

impl Bus {
    /// To `address`, or to the session bus.
    pub fn connect(address: Option<&str>, call_timeout: Duration) -> zbus::Result<Self> {
        let builder = address.map_or_else(Builder::session, Builder::address)?;
        builder.method_timeout(call_timeout).build().map(Self)
    }

    /// `method` starts with its interface. Gives the first result, if there is one.
    pub fn call(
        &self,
        service: &str,
        path: &str,
        method: &str,
        arguments: Vec<Value>,
    ) -> zbus::Result<Option<Value<'static>>> {
        let (interface, member) = method.rsplit_once('.').unwrap_or_default();
        let (service, interface) = (Some(service), Some(interface));
        let reply = if arguments.is_empty() {
            self.0.call_method(service, path, interface, member, &())?
        } else {
            let body =
                (arguments.into_iter()).fold(Default::default(), StructureBuilder::append_field);
            (self.0).call_method(service, path, interface, member, &body.build()?)?
        };
        Ok(fields(&reply).into_iter().next())
    }

    pub fn is_running(&self, service: &str) -> bool {
        let (bus, method) = ("org.freedesktop.DBus", "org.freedesktop.DBus.NameHasOwner");
        let answer = self.call(bus, "/org/freedesktop/DBus", method, vec![service.into()]);
        matches!(answer, Ok(Some(Value::Bool(true))))
    }

    /// Hands each signal that matches `rule` to `handle`, on another thread, until the bus closes.
    pub fn listen(&self, rule: &str, handle: Box<dyn Fn(&Message) + Send>) -> zbus::Result<()> {
        let signals = MessageIterator::for_match_rule(rule, &self.0, None)?;
        let forward = move || signals.map_while(Result::ok).for_each(|it| handle(&it));
        thread::Builder::new().spawn(forward)?;
        Ok(())
    }
}

impl Drop for Bus {
    fn drop(&mut self) {
        self.0.clone().close().ok();
    }
}

pub(super) fn fields(message: &Message) -> Vec<Value<'static>> {
    let body = message.body();
    let fields = body.deserialize().map(Structure::into_fields);
    let owned = |field: Value| Some(field.try_into_owned().ok()?.into());
    fields.into_iter().flatten().map_while(owned).collect()
}

pub(super) fn dictionary<'a>(entries: Vec<(&'a str, Value<'a>)>) -> Value<'a> {
    entries.into_iter().collect::<HashMap<_, _>>().into()
}

/// The entry `name` of a dictionary of variants.
pub(super) fn entry<'a>(dictionary: &'a Value, name: &str) -> Option<&'a Value<'a>> {
    let Value::Dict(entries) = dictionary else {
        return None;
    };
    entries.iter().find_map(|entry| match entry {
        (Value::Str(key), Value::Value(value)) if key == name => Some(&**value),
        _ => None,
    })
}
