//! Boards from real play, in a file for each band of tile sums, to start later benchmarks from.

use std::{
    collections::{HashMap, HashSet},
    fs::{self, File},
    io::{self, Read, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use pilot2048_core::Position;

use super::{band_of, is_standard};

/// A folder of boards from real games. Each file has whole lines, and no board twice.
pub struct Pools {
    folder: PathBuf,
    bands: HashMap<String, Pool>,
}

/// What is known of one file, which other shards may add to as well.
#[derive(Default)]
struct Pool {
    boards: HashSet<Position>,
    bytes_read: u64,
}

impl Pools {
    /// Makes the folder if need be.
    pub fn open(folder: &Path) -> Result<Self> {
        fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
        Ok(Self {
            folder: folder.to_owned(),
            bands: HashMap::new(),
        })
    }

    /// Adds a game's first board in each band after the one that it starts in.
    pub fn add(&mut self, boards: &[Position]) -> Result<()> {
        let bands = boards.chunk_by(|one, next| band(one) == band(next));
        for board in bands.skip(1).filter_map(<[Position]>::first) {
            let name = match is_standard(&board.size()) {
                true => format!("{}.txt", band(board)),
                false => format!("{}-{}.txt", board.size(), band(board)),
            };
            let path = self.folder.join(&name);
            let pool = self.bands.entry(name).or_default();
            (pool.add(&path, board)).with_context(|| format!("cannot write {}", path.display()))?;
        }
        Ok(())
    }
}

impl Pool {
    fn add(&mut self, path: &Path, board: &Position) -> io::Result<()> {
        let mut file = (File::options()
            .read(true)
            .write(true)
            .create(true)
            .truncate(false))
        .open(path)?;
        // Some network file systems have no locks.
        file.lock().ok();
        let mut unread = Vec::new();
        file.seek(SeekFrom::Start(self.bytes_read))?;
        file.read_to_end(&mut unread)?;
        let mut addition = String::new();
        for line in unread.split_inclusive(|&byte| byte == b'\n') {
            let stored = String::from_utf8_lossy(line).parse::<Position>().ok();
            // A board that was cut short has fewer rows, or a tile sum of another band.
            let stored = stored
                .filter(|stored| stored.size() == board.size() && band(stored) == band(board));
            if !line.ends_with(b"\n") {
                if stored.is_none() && line.iter().all(|byte| b"0123456789 /".contains(byte)) {
                    break;
                }
                addition.push('\n');
            }
            self.boards.extend(stored);
            self.bytes_read += line.len() as u64;
        }
        if !self.boards.contains(board) {
            addition += &format!("{board}\n");
        }
        // This drops half a line that a killed run left, or that a full disk leaves now.
        file.set_len(self.bytes_read)?;
        file.seek(SeekFrom::End(0))?;
        (file.write_all(addition.as_bytes())).inspect_err(|_| _ = file.set_len(self.bytes_read))
    }
}

fn band(board: &Position) -> u32 {
    band_of(board.size(), board.tile_sum())
}
