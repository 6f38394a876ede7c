//! Every call into a library. Its code is trusted to keep the contract in `pilot2048.h`.
#![allow(unsafe_code)]

use std::{
    ffi::{CStr, CString, c_void},
    mem::ManuallyDrop,
    path::{self, Path},
    ptr,
};

use libloading::Library;
use pilot2048_core::{Board, Error, Heuristic, Result, Semantics, Stage};

use super::diagnosis;
use crate::abi::{Destroy, Evaluate, PANICKED, RawSemantics, SUCCESS, Table};

const ENTRY_POINT: &str = "pilot2048_heuristic_v1";
const ERROR_CAPACITY: usize = 1024;

pub(super) struct Instance {
    pub name: String,
    pub semantics: Semantics,
    state: *mut c_void,
    evaluate: Evaluate,
    destroy: Destroy,
}

// SAFETY: the ABI lets `destroy` run on any thread.
unsafe impl Send for Instance {}
// SAFETY: the ABI lets `evaluate` run on several threads at once.
unsafe impl Sync for Instance {}

impl Instance {
    pub fn create(file: &Path, options: &str) -> Result<Self, String> {
        let options_text = CString::new(options).map_err(|_| "the options hold a NUL character")?;
        let table = table(file)?;
        let null = |field: &str| format!("`{field}` in its table is null");
        let create = table.create.ok_or_else(|| null("create"))?;
        let evaluate = table.evaluate.ok_or_else(|| null("evaluate"))?;
        let destroy = table.destroy.ok_or_else(|| null("destroy"))?;
        if table.name.is_null() {
            return Err(null("name"));
        }
        // SAFETY: `name` is not null, so it is a C string.
        let name = unsafe { CStr::from_ptr(table.name) }
            .to_string_lossy()
            .into_owned();

        let mut state = ptr::null_mut();
        let mut declared = RawSemantics {
            struct_size: size_of::<RawSemantics>() as u32,
            stage: 0,
            adds_rewards: 0,
            lost: 0.0,
        };
        let mut error = [0u8; ERROR_CAPACITY];
        // SAFETY: all pointers are valid for the call, and `error` has the stated capacity.
        let status = unsafe {
            let error = error.as_mut_ptr().cast();
            create(
                options_text.as_ptr(),
                &mut state,
                &mut declared,
                error,
                ERROR_CAPACITY,
            )
        };
        if status != SUCCESS {
            let reason = error.split(|&byte| byte == 0).next().unwrap_or_default();
            return Err(match String::from_utf8_lossy(reason) {
                reason if status == PANICKED => format!("it panicked in `create`: {reason}"),
                reason if reason.is_empty() => {
                    format!("it refused the options {options:?} with status {status}")
                }
                reason => format!("it refused the options {options:?}: {reason}"),
            });
        }
        // Made first, so that a refusal of its semantics still destroys it.
        let mut instance = Self {
            name,
            semantics: Semantics::new(Stage::BeforeMove, 0.0),
            state,
            evaluate,
            destroy,
        };
        instance.semantics = semantics(&declared)?;
        Ok(instance)
    }
}

/// The library's values as they come, unchecked.
impl Heuristic for Instance {
    fn semantics(&self) -> Semantics {
        self.semantics
    }

    fn evaluate(&self, board: &Board) -> f32 {
        evaluate_alone(self, board)
    }

    fn evaluate_batch(&self, boards: &[Board], values: &mut [f32]) -> Result<()> {
        // A value that the library leaves unwritten must not pass for a real one.
        values.fill(f32::NAN);
        let count = boards.len().min(values.len());
        if count == 0 {
            return Ok(());
        }
        // SAFETY: both arrays hold `count` items, and `state` lives until `self` is dropped.
        match unsafe { (self.evaluate)(self.state, boards.as_ptr(), count, values.as_mut_ptr()) } {
            SUCCESS => Ok(()),
            status => Err(Error::failed(blame(boards, values, status))),
        }
    }
}

/// The value of a batch of one board, or NaN if that fails.
pub(super) fn evaluate_alone(heuristic: &impl Heuristic, board: &Board) -> f32 {
    let mut value = [0.0];
    (heuristic.evaluate_batch(&[*board], &mut value)).map_or(f32::NAN, |()| value[0])
}

/// The ABI does not tell which board of a batch failed, but most libraries fill `values` in order.
fn blame(boards: &[Board], values: &[f32], status: i32) -> String {
    let what = match status {
        PANICKED => "it panicked".to_owned(),
        _ => format!("`evaluate` failed with status {status}"),
    };
    let unwritten = (values.iter().take(boards.len())).position(|value| value.is_nan());
    match (unwritten, boards) {
        (_, [board]) => format!("{what} on the board {board}"),
        (Some(unwritten @ 1..), _) => format!("{what} on the board {}", boards[unwritten]),
        _ => format!("{what} on a batch that starts with the board {}", boards[0]),
    }
}

impl Drop for Instance {
    fn drop(&mut self) {
        // SAFETY: `state` came from this library's `create`, and no call is under way.
        unsafe { (self.destroy)(self.state) }
    }
}

fn table(file: &Path) -> Result<Table, String> {
    diagnosis::check_whole(file)?;
    // The loader would search its own folders for a bare file name.
    let absolute = path::absolute(file).map_err(|error| error.to_string())?;
    // Unloading code that may have left threads or thread-local destructors behind is not safe.
    let library = open(&absolute).map(ManuallyDrop::new);
    let library = library.map_err(|error| diagnosis::why_unloadable(file, &error))?;
    // SAFETY: the ABI gives the entry point this type.
    let entry = unsafe { library.get::<unsafe extern "C" fn() -> *const Table>(ENTRY_POINT) };
    let Ok(entry) = entry else {
        // SAFETY: the symbol is only looked up, never used.
        let exports = |name: String| unsafe { library.get::<*const c_void>(name) }.is_ok();
        let version = (0..100).find(|n| exports(format!("pilot2048_heuristic_v{n}")));
        return Err(match version {
            Some(version) => format!("it is built for ABI version {version}; this program has 1"),
            None => format!("it does not export the symbol `{ENTRY_POINT}`"),
        });
    };
    // SAFETY: the entry point takes nothing, and the library stays loaded.
    let table = unsafe { entry() };
    if table.is_null() {
        return Err(format!("`{ENTRY_POINT}` returned null"));
    }
    // SAFETY: a table of any size starts with its size.
    let size = unsafe { table.cast::<u32>().read_unaligned() } as usize;
    if size < size_of::<Table>() {
        let needed = size_of::<Table>();
        return Err(format!(
            "its table is too short: `struct_size` is {size}, not {needed}"
        ));
    }
    // SAFETY: it holds at least these fields, and null is valid for each pointer.
    Ok(unsafe { table.read_unaligned() })
}

#[cfg(unix)]
fn open(file: &Path) -> Result<Library, libloading::Error> {
    use libloading::os::unix;
    // SAFETY: the person named this library, so its initialisers are trusted. Binding at once
    // makes a missing function an error here instead of a crash in mid-game.
    unsafe { unix::Library::open(Some(file), unix::RTLD_NOW | unix::RTLD_LOCAL) }.map(Into::into)
}

#[cfg(not(unix))]
fn open(file: &Path) -> Result<Library, libloading::Error> {
    // SAFETY: the person named this library, so its initialisers are trusted.
    unsafe { Library::new(file) }
}

fn semantics(raw: &RawSemantics) -> Result<Semantics, String> {
    let stage = match raw.stage {
        0 => Stage::BeforeMove,
        1 => Stage::AfterMove,
        other => return Err(format!("its `stage` is {other}, not 0 or 1")),
    };
    if !raw.lost.is_finite() {
        return Err(format!(
            "its `lost` value is {}, which is not finite",
            raw.lost
        ));
    }
    match raw.adds_rewards {
        // The ABI has no field for risks: this losing value declares them.
        0 if raw.lost == -1.0 => Ok(Semantics::new(stage, raw.lost).with_risks()),
        0 => Ok(Semantics::new(stage, raw.lost)),
        1 => Ok(Semantics::new(stage, raw.lost).with_rewards()),
        other => Err(format!("its `adds_rewards` is {other}, not 0 or 1")),
    }
}
