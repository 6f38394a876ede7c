//! Text as editors and spreadsheets save it.

use std::io::Read;

use encoding_rs_io::DecodeReaderBytesBuilder;

/// Drops a BOM, turns UTF-16 that has one into UTF-8, and leaves other bytes alone.
pub fn decoded(input: impl Read) -> impl Read {
    let mut builder = DecodeReaderBytesBuilder::new();
    builder.strip_bom(true).build(input)
}
