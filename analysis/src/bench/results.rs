//! The file that `--out` writes: a header, then a line for each finished game.

use std::{
    fs::File,
    io::{self, Read, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail, ensure};
use pilot2048_core::{Error, Size, decode_text};
use serde::{Deserialize, Serialize};

use super::{Contestant, GameResult, Results, largest_tile, unused_name};
use crate::jsonl::{self, Format, Reader};

const FORMAT: Format = Format {
    name: "pilot2048-bench",
    version: 1,
};

#[derive(Serialize, Deserialize)]
struct Header {
    seed: u64,
    contestants: Vec<Contestant>,
}

#[derive(Serialize, Deserialize)]
struct Line {
    contestant: usize,
    #[serde(flatten)]
    game: GameResult,
}

struct Stored {
    seed: u64,
    records: Vec<Results>,
    sound_bytes: u64,
}

/// The games in several results files, with those of equal contestants joined.
pub fn merge(paths: &[PathBuf]) -> Result<Vec<Results>> {
    let mut merged: Vec<Results> = Vec::new();
    for path in paths {
        // A config that competes against itself in one file stays two contestants.
        let mut taken = Vec::new();
        for mut record in read(path).with_context(|| format!("cannot read {}", path.display()))? {
            let same = (0..merged.len()).find(|index| {
                merged[*index].contestant.identity == record.contestant.identity
                    && !taken.contains(index)
            });
            taken.push(same.unwrap_or(merged.len()));
            let Some(index) = same else {
                record.contestant.name = unused_name(&record.contestant.name, &merged);
                merged.push(record);
                continue;
            };
            if record.contestant.identity.is_garbled() {
                log::warn!(
                    "{}: an older release stored only part of this searcher's options, so \
                     different configs may be merged as {}",
                    path.display(),
                    merged[index].contestant.name
                );
            }
            merged[index].games.append(&mut record.games);
        }
    }
    Ok(merged)
}

fn read(path: &Path) -> Result<Vec<Results>> {
    Ok(parse(decode_text(File::open(path)?))?.records)
}

fn parse(file: impl Read) -> Result<Stored> {
    let (mut reader, Header { seed, contestants }) = Reader::open(file, FORMAT)?;
    let record = |contestant| Results {
        contestant,
        games: Vec::new(),
    };
    let mut records: Vec<Results> = contestants.into_iter().map(record).collect();
    while let Some(Line { contestant, game }) = reader.next()? {
        let record = (records.get_mut(contestant))
            .filter(|record| is_possible(&game, record.contestant.identity.size));
        let record = record.with_context(|| reader.place())?;
        record.games.push(GameResult { seed, ..game });
    }
    let sound_bytes = reader.sound_bytes;
    Ok(Stored {
        seed,
        records,
        sound_bytes,
    })
}

fn is_possible(game: &GameResult, size: Size) -> bool {
    let largest_sum = size.cells() as u64 * u64::from(game.max_tile);
    game.max_tile.is_power_of_two()
        && game.max_tile <= largest_tile(size)
        && (game.tile_sum).is_none_or(|sum| u64::from(sum) <= largest_sum)
        && (0.0..1e12).contains(&game.cpu_seconds)
}

/// Opens or makes a file that others may still read; `None` if another process writes to it.
fn open_alone(path: &Path) -> io::Result<Option<File>> {
    let mut options = File::options();
    options.read(true).write(true).create(true).truncate(false);
    // A lock on Windows would keep readers out too.
    #[cfg(windows)]
    {
        const FILE_SHARE_READ: u32 = 1;
        const ERROR_SHARING_VIOLATION: i32 = 32;
        std::os::windows::fs::OpenOptionsExt::share_mode(&mut options, FILE_SHARE_READ);
        match options.open(path) {
            Err(error) if error.raw_os_error() == Some(ERROR_SHARING_VIOLATION) => Ok(None),
            opened => opened.map(Some),
        }
    }
    #[cfg(not(windows))]
    {
        let file = options.open(path)?;
        let is_taken = matches!(file.try_lock(), Err(std::fs::TryLockError::WouldBlock));
        Ok((!is_taken).then_some(file))
    }
}

/// A results file that this process alone appends to.
pub struct ResultsFile {
    file: File,
    path: PathBuf,
}

impl ResultsFile {
    /// Starts the file, or resumes it and moves its games into `records`.
    pub fn open(path: &Path, seed: u64, records: &mut [Results]) -> Result<Self> {
        let name = path.display();
        let file = open_alone(path).with_context(|| format!("cannot open {name}"))?;
        let Some(mut file) = file else {
            bail!("another bench is writing to {name}; give each shard a file of its own");
        };
        ensure!(file.metadata()?.is_file(), "{name} is not a regular file");
        let contestants = records
            .iter()
            .map(|record| record.contestant.clone())
            .collect();
        let header = FORMAT.header(Header { seed, contestants })?;
        let mut start = Vec::new();
        (&file).take(header.len() as u64).read_to_end(&mut start)?;
        if start.len() < header.len() && header.starts_with(&start) {
            file.write_all(&header[start.len()..])
                .with_context(|| format!("cannot write {name}"))?;
        } else {
            file.rewind()?;
            let sound_bytes = resume(&file, seed, records).map_err(|reason| {
                Error::config(format!(
                    "{name} is left as it is, since {reason:#}; name another --out"
                ))
            })?;
            file.set_len(sound_bytes)?;
            end_last_line(&mut file)?;
        }
        let path = path.to_owned();
        Ok(Self { file, path })
    }

    /// Adds a game of the contestant with this index.
    pub fn append(&self, contestant: usize, game: GameResult) -> Result<()> {
        jsonl::append(&self.file, &Line { contestant, game })
            .with_context(|| format!("cannot write {}", self.path.display()))
    }
}

/// Gives the length of the file's sound part.
fn resume(file: &File, seed: u64, records: &mut [Results]) -> Result<u64> {
    let stored = parse(file)?;
    ensure!(
        stored.seed == seed,
        "it holds games of seed {}",
        stored.seed
    );
    let count = stored.records.len();
    ensure!(
        count == records.len(),
        "it holds another config, with {count} contestants"
    );
    for (record, old) in records.iter_mut().zip(stored.records) {
        let (ours, theirs) = (&record.contestant.identity, &old.contestant.identity);
        ensure!(
            ours.size == theirs.size,
            "it holds games of size {}",
            theirs.size
        );
        let (searcher, heuristic) = (&theirs.searcher, &theirs.heuristic);
        ensure!(
            (searcher, heuristic, theirs.four_chance)
                == (&ours.searcher, &ours.heuristic, ours.four_chance),
            "it holds another config: {searcher} with {heuristic}, four_chance {}",
            theirs.four_chance
        );
        ensure!(
            ours.segment == theirs.segment,
            "it holds another stage: {}",
            theirs.segment.text()
        );
        ensure!(
            ours == theirs,
            "it holds another config: the library, the tables or the embedded data behind {} have changed",
            old.contestant.name
        );
        record.games = old.games;
    }
    Ok(stored.sound_bytes)
}

fn end_last_line(file: &mut File) -> Result<()> {
    let mut last = [0];
    file.seek(SeekFrom::End(-1))?;
    file.read_exact(&mut last)?;
    if last != *b"\n" {
        file.write_all(b"\n")?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::fs;

    use proptest::{prop_assert_eq, proptest};

    use super::*;
    use crate::{
        bench::summarise,
        mutation::{mutated, seeded},
    };

    #[test]
    fn a_damaged_file_is_refused_or_sums_up_and_reads_back_as_written() {
        let sample = include_bytes!("../../../tests/formats/bench-1.jsonl").to_vec();
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("results");
        proptest!(seeded(1000), |(bytes in mutated(vec![sample.clone()]))| {
            let Ok(Stored { seed, mut records, .. }) = parse(&bytes[..]) else {
                return Ok(());
            };
            fs::write(&path, "").unwrap();
            let writer = ResultsFile::open(&path, seed, &mut records).unwrap();
            for (index, record) in records.iter().enumerate() {
                record.games.iter().for_each(|&game| writer.append(index, game).unwrap());
            }
            drop(writer);
            let content = |record: &Results| (record.contestant.identity.clone(), record.games.clone());
            let again = read(&path).unwrap();
            prop_assert_eq!(Vec::from_iter(again.iter().map(content)), Vec::from_iter(records.iter().map(content)));
            records.iter_mut().for_each(|record| _ = record.tidy());
            summarise(&records).iter().for_each(|summary| _ = summary.to_string());
        });
    }
}
