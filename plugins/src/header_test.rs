use std::{
    fmt::Write as _,
    io::Write,
    mem::offset_of,
    process::{Command, Stdio},
};

use pilot2048_core::Board;

use crate::abi::{RawSemantics, Table};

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
