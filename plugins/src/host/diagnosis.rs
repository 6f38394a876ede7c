//! Why a file will not load. The system's own word is often misleading: for a library of another
//! architecture, glibc says that there is no such file.

use std::{env::consts::ARCH, error::Error, fs::File, path::Path};

use object::{Architecture, BinaryFormat, Object, ObjectSegment, ReadCache};

const FORMAT: BinaryFormat = if cfg!(windows) {
    BinaryFormat::Pe
} else if cfg!(target_os = "macos") {
    BinaryFormat::MachO
} else {
    BinaryFormat::Elf
};

/// The loader maps a file without checking its length, and would crash on one that is cut short.
pub(super) fn check_whole(path: &Path) -> Result<(), String> {
    let file = File::open(path).map_err(|error| format!("cannot read it: {error}"))?;
    let length = file.metadata().map_or(0, |metadata| metadata.len());
    let bytes = ReadCache::new(file);
    let is_damaged = match object::File::parse(&bytes) {
        Ok(parsed) => parsed.segments().any(|segment| {
            let (start, size) = segment.file_range();
            start.saturating_add(size) > length
        }),
        Err(_) => matches!(
            object::FileKind::parse(&bytes),
            Ok(object::FileKind::Elf32 | object::FileKind::Elf64)
        ),
    };
    match is_damaged {
        true => Err("it is cut short or damaged; build it again".to_owned()),
        false => Ok(()),
    }
}

pub(super) fn why_unloadable(path: &Path, error: &libloading::Error) -> String {
    let cause = error
        .source()
        .map_or(error.to_string(), ToString::to_string);
    let Ok(bytes) = File::open(path).map(ReadCache::new) else {
        return cause;
    };
    let own = match ARCH {
        "x86_64" => Some(Architecture::X86_64),
        "x86" => Some(Architecture::I386),
        "aarch64" => Some(Architecture::Aarch64),
        _ => None,
    };
    match object::File::parse(&bytes) {
        Err(_) => format!("it is not a dynamic library ({cause})"),
        Ok(file) if file.format() != FORMAT => {
            format!(
                "it is built for another operating system ({:?})",
                file.format()
            )
        }
        Ok(file) if own.is_some_and(|own| own != file.architecture()) => format!(
            "it is built for another architecture ({:?}); this program runs on {ARCH}",
            file.architecture()
        ),
        Ok(_) => format!("it cannot be loaded as a dynamic library: {cause}"),
    }
}
