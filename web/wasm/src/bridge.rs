//! How a module talks with the page: a request in JSON and perhaps a file's bytes go in, and
//! messages in JSON come out. This is little enough to need no generator of bindings, which would
//! have to be compiled before every first build.

#![allow(unsafe_code)]

use std::{cell::Cell, panic};

use anyhow::Result;
use serde::{Serialize, de::DeserializeOwned};

thread_local!(static INPUT: Cell<Vec<u8>> = const { Cell::new(Vec::new()) });

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    fn receive_message(address: *const u8, length: usize);
}

/// A call sends any amount of progress, and then an answer or an error.
#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Message<T> {
    Progress { done: usize, total: usize },
    Answer(T),
    Error(String),
}

fn send(message: &Message<impl Serialize>) -> Result<()> {
    let json = serde_json::to_vec(message)?;
    // SAFETY: the page only reads these bytes, and is done with them when it returns.
    unsafe { receive_message(json.as_ptr(), json.len()) };
    Ok(())
}

pub(crate) fn reply(answer: impl Serialize) -> Result<()> {
    send(&Message::Answer(answer))
}

pub(crate) fn report_progress(done: usize, total: usize) {
    _ = send(&Message::<()>::Progress { done, total });
}

fn report_error(text: String) {
    _ = send(&Message::<()>::Error(text));
}

/// Where the page may write its next request, followed by that request's bytes.
// SAFETY: a module has no other symbol of this name.
#[unsafe(no_mangle)]
pub extern "C" fn reserve(length: usize) -> *mut u8 {
    let mut input = vec![0; length];
    let address = input.as_mut_ptr();
    INPUT.set(input);
    address
}

/// Gives the request and its bytes to `answer`, which must either reply or fail.
pub fn serve<Request: DeserializeOwned>(
    request_length: usize,
    answer: fn(Request, Vec<u8>) -> Result<()>,
) {
    // A panic ends in a trap, which does not tell its cause.
    panic::set_hook(Box::new(|panic| report_error(panic.to_string())));
    let mut bytes = INPUT.take();
    let request = serde_json::from_slice(bytes.drain(..request_length).as_slice());
    let answered = request
        .map_err(Into::into)
        .and_then(|request| answer(request, bytes));
    if let Err(error) = answered {
        report_error(format!("{error:#}"));
    }
}
