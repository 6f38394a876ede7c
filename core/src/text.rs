//! Text as editors, shells and spreadsheets save it.

use std::io::Read;

use encoding_rs_io::DecodeReaderBytesBuilder;

/// Drops a byte order mark, turns UTF-16 that has one into UTF-8, and leaves other bytes alone.
///
/// Configs, typed boards and label tables are all read through this.
pub fn decode_text(input: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().strip_bom(true).build(input)
}
