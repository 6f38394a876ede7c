//! The large module, with the weights.

use pilot2048_web::{bridge, engine};

/// Answers the request that the page has written.
#[allow(unsafe_code, reason = "the module has no other symbol of this name")]
#[unsafe(no_mangle)]
pub extern "C" fn call(request_length: usize) {
    bridge::serve(request_length, engine::answer);
}
