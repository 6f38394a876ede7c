//! What `export_heuristic!` expands to. Not for use by hand.
#![allow(unsafe_code)]

use std::{
    ffi::{CStr, c_char, c_void},
    panic::{AssertUnwindSafe, catch_unwind},
    ptr, slice,
};

pub use crate::abi::Table;
use crate::{
    Board, Heuristic, Stage,
    abi::{FAILURE, PANICKED, RawSemantics, SUCCESS},
};

/// Exports a [`Heuristic`] from a `cdylib`. Use it once in a library.
///
/// It takes a name, and a function from the config's `options` text to
/// `Result<impl Heuristic, String>`. A panic in either is caught and becomes an error in the host.
#[macro_export]
macro_rules! export_heuristic {
    ($name:literal, $create:expr $(,)?) => {
        const _: () = {
            struct Exported;

            impl $crate::export::Factory for Exported {
                const NAME: &'static str = ::core::concat!($name, "\0");

                fn create(options: &str) -> $crate::export::Created {
                    $crate::export::create_with($create, options)
                }
            }

            #[unsafe(no_mangle)]
            extern "C" fn pilot2048_heuristic_v1() -> &'static $crate::export::Table {
                const { &$crate::export::Table::of::<Exported>() }
            }
        };
    };
}

pub type Created = Result<Box<dyn Heuristic>, String>;

pub trait Factory {
    /// Ends in a NUL.
    const NAME: &'static str;

    fn create(options: &str) -> Created;
}

pub fn create_with<H: Heuristic + 'static>(
    create: impl FnOnce(&str) -> Result<H, String>,
    options: &str,
) -> Created {
    Ok(Box::new(create(options)?))
}

impl Table {
    pub const fn of<F: Factory>() -> Self {
        assert!(matches!(F::NAME.as_bytes(), [.., 0]));
        Self {
            struct_size: size_of::<Self>() as u32,
            name: F::NAME.as_ptr().cast(),
            create: Some(create::<F>),
            evaluate: Some(evaluate),
            destroy: Some(destroy),
        }
    }
}

unsafe extern "C" fn create<F: Factory>(
    options: *const c_char,
    instance: *mut *mut c_void,
    semantics: *mut RawSemantics,
    error: *mut c_char,
    error_capacity: usize,
) -> i32 {
    // SAFETY: the host passes a C string that lives for this call.
    let options = unsafe { CStr::from_ptr(options) }.to_string_lossy();
    let made = catch_unwind(|| F::create(&options).map(|made| (made.semantics(), made)));
    let (status, reason) = match made {
        Ok(Ok((declared, heuristic))) => {
            // SAFETY: the host passes both pointers valid for writing.
            unsafe {
                (*semantics).stage = u32::from(declared.stage == Stage::AfterMove);
                (*semantics).adds_rewards = u32::from(declared.adds_rewards);
                (*semantics).lost = declared.lost;
                *instance = Box::into_raw(Box::new(heuristic)).cast();
            }
            return SUCCESS;
        }
        Ok(Err(reason)) => (FAILURE, reason),
        Err(panic) => {
            let text = panic.downcast_ref::<String>().map(String::as_str);
            let text = text.or(panic.downcast_ref::<&str>().copied());
            (PANICKED, text.unwrap_or_default().to_owned())
        }
    };
    if let Some(room) = error_capacity.checked_sub(1) {
        let length = reason.floor_char_boundary(room);
        // SAFETY: `error` has room for `length` bytes and the terminator.
        unsafe {
            ptr::copy_nonoverlapping(reason.as_ptr(), error.cast(), length);
            *error.add(length) = 0;
        }
    }
    status
}

unsafe extern "C" fn evaluate(
    instance: *const c_void,
    boards: *const Board,
    count: usize,
    values: *mut f32,
) -> i32 {
    if count == 0 {
        return SUCCESS;
    }
    // SAFETY: `instance` came from `create`, and the host lends two arrays of `count` items.
    let (heuristic, boards, values) = unsafe {
        (
            &*instance.cast::<Box<dyn Heuristic>>(),
            slice::from_raw_parts(boards, count),
            slice::from_raw_parts_mut(values, count),
        )
    };
    match catch_unwind(AssertUnwindSafe(|| {
        heuristic.evaluate_batch(boards, values)
    })) {
        Ok(Ok(())) => SUCCESS,
        Ok(Err(_)) => FAILURE,
        Err(_) => PANICKED,
    }
}

unsafe extern "C" fn destroy(instance: *mut c_void) {
    // SAFETY: `instance` came from `create`, and the host destroys it only once.
    let heuristic = unsafe { Box::from_raw(instance.cast::<Box<dyn Heuristic>>()) };
    catch_unwind(AssertUnwindSafe(|| drop(heuristic))).ok();
}
