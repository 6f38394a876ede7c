//! The solved positions of one tile sum, in memory.

use foldhash::HashMap;

use super::index::Packed;

#[derive(Default)]
pub struct Layer {
    /// The blocks that have positions here, in ascending order.
    pub keys: Vec<Packed>,
    /// Each one's first entry.
    pub starts: HashMap<Packed, u32>,
    pub entries: Vec<u16>,
}

impl Layer {
    /// Adds a block whose key is above all the others.
    pub fn push(&mut self, key: Packed, entries: &[u16]) {
        self.keys.push(key);
        self.starts.insert(key, self.entries.len() as u32);
        self.entries.extend(entries);
    }
}
