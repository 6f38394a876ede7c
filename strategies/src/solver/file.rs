//! A solution's file in the data folder. Its numbers are little-endian.
//!
//! | Part | Contents |
//! | --- | --- |
//! | header | the format's name; version, rows, columns as `u32`; the chance of a 4 as `f64` |
//! | | the number of layers as `u32` |
//! | each layer | its tile sum, its boards, the start and the end of its chances, as `u32` |
//! | | the keys (`u32`); the values (`f32`) |
//! | end | the CRC-32 of all that |

use std::{
    fs::{self, File},
    io::{self, Read, Write},
    path::Path,
};

use crc32fast::Hasher;
use pilot2048_core::{ErrorKind, Limits, Result};

use super::{
    rules::{MAX_CELLS, Rules},
    solution::{Layer, Solution},
};
use crate::tables;

const FORMAT: &[u8] = b"pilot2048 solution\n";
const VERSION: u32 = 1;

/// The solution in `folder`. Unless a sound one is there, `solve` makes it, and it is stored.
pub fn read_or_solve(
    folder: &Path,
    rules: &Rules,
    limits: &Limits,
    solve: impl FnOnce() -> Result<Solution>,
) -> Result<Solution> {
    let (size, name) = (
        rules.size,
        format!("{}-{:?}", rules.size, rules.four_chance),
    );
    let path = folder.join(format!("{name}.solution"));
    if let Ok(solution) = read(&path, rules) {
        return Ok(solution);
    }
    let _lock = match tables::lock(folder, &format!(".{name}.lock"), limits) {
        Err(error) if error.kind() == ErrorKind::Interrupted => return Err(error),
        // Writing then fails too, and says why.
        other => other.ok(),
    };
    // Another process may have solved it meanwhile.
    match read(&path, rules) {
        Ok(solution) => return Ok(solution),
        Err(_) if !path.exists() => {
            log::info!("Solving {size} once, to keep in {}", folder.display());
        }
        Err(fault) => log::warn!("solving {size} again, as {} {fault}", path.display()),
    }
    let solution = solve()?;
    let part = folder.join(format!("{name}.part"));
    if let Err(error) = write(&part, rules, &solution).and_then(|()| fs::rename(&part, &path)) {
        fs::remove_file(&part).ok();
        log::warn!(
            "cannot write {}: {error}; {size} is solved anew in each run until you set \
             PILOT2048_DATA_DIR to another folder",
            path.display()
        );
    }
    Ok(solution)
}

fn header(rules: &Rules) -> Vec<u8> {
    let words = [
        VERSION,
        rules.size.rows() as u32,
        rules.size.columns() as u32,
    ];
    let words = words.map(u32::to_le_bytes);
    [
        FORMAT,
        words.as_flattened(),
        &rules.four_chance.to_le_bytes(),
    ]
    .concat()
}

fn write(path: &Path, rules: &Rules, solution: &Solution) -> io::Result<()> {
    let (mut file, mut checksum) = (File::create(path)?, Hasher::new());
    let mut put = |bytes: &[u8]| {
        checksum.update(bytes);
        file.write_all(bytes)
    };
    put(&header(rules))?;
    put(&(solution.len() as u32).to_le_bytes())?;
    for (&sum, layer) in solution {
        let counts = [layer.keys.len(), layer.chances.start, layer.chances.end];
        let words = ([sum].into_iter().chain(counts.map(|count| count as u32)))
            .chain(layer.keys.iter().copied())
            .chain(layer.values.iter().map(|value| value.to_bits()));
        put(Vec::from_iter(words.map(u32::to_le_bytes)).as_flattened())?;
    }
    file.write_all(&checksum.finalize().to_le_bytes())
}

/// An error says what is wrong with the file, such as "is damaged".
fn read(path: &Path, rules: &Rules) -> Result<Solution, String> {
    // Opening a pipe would wait for ever.
    if !path.is_file() {
        return Err("is not a file".into());
    }
    let mut reader = Reader {
        file: File::open(path).map_err(|error| format!("is unreadable ({error})"))?,
        bytes: Vec::new(),
        checksum: Hasher::new(),
    };
    let header = header(rules);
    if reader.bytes(header.len()).is_some_and(|its| its != header) {
        return Err("is damaged or from another version".into());
    }
    reader.layers().ok_or_else(|| "is damaged".into())
}

/// Each method gives `None` if the file is damaged.
struct Reader {
    file: File,
    bytes: Vec<u8>,
    checksum: Hasher,
}

impl Reader {
    /// A damaged count takes no more memory than the file has bytes.
    fn bytes(&mut self, count: usize) -> Option<&[u8]> {
        self.bytes.clear();
        let read = (&self.file).take(count as u64).read_to_end(&mut self.bytes);
        self.checksum.update(&self.bytes);
        (read.ok()? == count).then_some(&self.bytes)
    }

    fn words<T>(&mut self, count: usize, parse: impl Fn([u8; 4]) -> T) -> Option<Vec<T>> {
        let (words, _) = self.bytes(count.checked_mul(4)?)?.as_chunks();
        Some(words.iter().map(|&word| parse(word)).collect())
    }

    fn word(&mut self) -> Option<u32> {
        self.words(1, u32::from_le_bytes)?.pop()
    }

    fn layers(&mut self) -> Option<Solution> {
        let solution = (0..self.word()?).map(|_| self.layer()).collect();
        let checksum = self.checksum.clone().finalize();
        Option::filter(solution, |_| {
            self.word() == Some(checksum) && self.bytes(1).is_none()
        })
    }

    fn layer(&mut self) -> Option<(u32, Layer)> {
        let (sum, boards) = (self.word()?, self.word()? as usize);
        let chances = self.word()? as usize..self.word()? as usize;
        if !(1..=chances.end).contains(&chances.start) || chances.end > MAX_CELLS + 1 {
            return None;
        }
        let layer = Layer {
            keys: self.words(boards, u32::from_le_bytes)?,
            values: self.words(boards.checked_mul(1 + chances.len())?, f32::from_le_bytes)?,
            chances,
        };
        Some((sum, layer))
    }
}
