//! The types of `include/pilot2048.h`, which documents them. A `Board` is a `pilot2048_board`.

use std::ffi::{c_char, c_void};

use crate::Board;

/// The statuses that the export macro gives; to the ABI any but 0 is a failure.
pub const SUCCESS: i32 = 0;
pub const FAILURE: i32 = 1;
pub const PANICKED: i32 = 101;

#[repr(C)]
pub struct RawSemantics {
    pub struct_size: u32,
    pub stage: u32,
    pub adds_rewards: u32,
    pub lost: f32,
}

pub type Create = unsafe extern "C" fn(
    options: *const c_char,
    instance: *mut *mut c_void,
    semantics: *mut RawSemantics,
    error: *mut c_char,
    error_capacity: usize,
) -> i32;

pub type Evaluate = unsafe extern "C" fn(
    instance: *const c_void,
    boards: *const Board,
    count: usize,
    values: *mut f32,
) -> i32;

pub type Destroy = unsafe extern "C" fn(instance: *mut c_void);

/// A `pilot2048_heuristic`.
#[repr(C)]
pub struct Table {
    pub(crate) struct_size: u32,
    pub(crate) name: *const c_char,
    pub(crate) create: Option<Create>,
    pub(crate) evaluate: Option<Evaluate>,
    pub(crate) destroy: Option<Destroy>,
}
