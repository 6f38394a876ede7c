//! The types of `include/pilot2048.h`, which documents them. A `Board` is a `pilot2048_board`.

use std::ffi::{c_char, c_void};

use pilot2048_core::Board;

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

#[cfg(all(test, unix))]
mod tests {
    use std::{
        fmt::Write as _,
        io::Write,
        mem::offset_of,
        process::{Command, Stdio},
    };

    use super::*;

    fn size_of_field<T, F>(_: fn(&T) -> &F) -> usize {
        size_of::<F>()
    }

    #[test]
    fn the_c_header_has_the_same_sizes_and_layout() {
        let mut source = "#include \"pilot2048.h\"\n".to_owned();
        let mut require = |expression: String, value: usize| {
            writeln!(
                source,
                "_Static_assert({expression} == {value}, \"{expression}\");"
            )
            .unwrap();
        };
        macro_rules! same_layout {
            ($c:literal, $rust:ty, $($field:ident),*) => {
                require(format!("sizeof({})", $c), size_of::<$rust>());
                require(format!("_Alignof({})", $c), align_of::<$rust>());
                $(
                    let field = stringify!($field);
                    require(format!("offsetof({}, {field})", $c), offset_of!($rust, $field));
                    let size = size_of_field(|value: &$rust| &value.$field);
                    require(format!("sizeof((({} *)0)->{field})", $c), size);
                )*
            };
        }
        same_layout!("pilot2048_board", Board,);
        same_layout!(
            "pilot2048_semantics",
            RawSemantics,
            struct_size,
            stage,
            adds_rewards,
            lost
        );
        same_layout!(
            "pilot2048_heuristic",
            Table,
            struct_size,
            name,
            create,
            evaluate,
            destroy
        );

        let mut compiler = Command::new("cc")
            .args(["-std=c11", "-fsyntax-only", "-x", "c", "-", "-I"])
            .arg(concat!(env!("CARGO_MANIFEST_DIR"), "/include"))
            .stdin(Stdio::piped())
            .spawn()
            .unwrap();
        compiler
            .stdin
            .take()
            .unwrap()
            .write_all(source.as_bytes())
            .unwrap();
        assert!(compiler.wait().unwrap().success(), "{source}");
    }
}
