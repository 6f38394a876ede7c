use std::{
    collections::{BTreeMap, HashMap, HashSet},
    fmt, fs,
    path::{Path, PathBuf},
};

use anyhow::Result;
use pilot2048_analysis::{PictureStatus, PictureSummary};
use pilot2048_core::Error;
use serde::Serialize;

use super::{
    Report,
    labels::{self, Label},
};
use crate::{cli::Global, output};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum ReadingGrade {
    /// The whole board, the named overlay, or no board where there is none.
    Exact,
    /// Some cells are in doubt, and the others right.
    Doubtful,
    /// No board where there is one.
    Refused,
    /// A wrong cell or status, or a board where there is none.
    Wrong,
    Unlabelled,
}

impl fmt::Display for ReadingGrade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

pub struct Grader {
    labels: HashMap<String, Label>,
    table_folder: PathBuf,
    /// The name in the table of each file that exists beside it.
    by_real_path: HashMap<PathBuf, String>,
    /// The labels that a picture has met, and the folders that their names start from.
    used: HashSet<String>,
    roots: HashSet<PathBuf>,
    /// How often each grade was given, by folder.
    counts: BTreeMap<String, [u32; 5]>,
}

impl Grader {
    pub fn open(table: &Path) -> Result<Self> {
        let labels = labels::read(table)
            .map_err(|error| Error::config(format!("{}: {error:#}", table.display())))?;
        let folder = table.parent().unwrap_or(Path::new(""));
        let by_real_path = (labels.keys())
            .filter_map(|file| Some((fs::canonicalize(folder.join(file)).ok()?, file.clone())))
            .collect();
        Ok(Self {
            labels,
            table_folder: real_path(&folder.join(".")),
            by_real_path,
            used: HashSet::new(),
            roots: HashSet::new(),
            counts: BTreeMap::new(),
        })
    }

    pub(super) fn grade(&mut self, report: &Report) -> ReadingGrade {
        let label = self.label(&report.file);
        let grade = label.map_or(ReadingGrade::Unlabelled, |label| {
            compare(&report.summary, label)
        });
        let folder = Path::new(&report.file).parent().and_then(Path::file_name);
        let folder = folder.map_or(".".into(), |name| name.to_string_lossy());
        self.counts.entry(folder.into_owned()).or_default()[grade as usize] += 1;
        grade
    }

    /// A table kept apart from its pictures is matched by the longest ending of the path.
    fn label(&mut self, file: &str) -> Option<Label> {
        let real = real_path(Path::new(file));
        let by_ending = |path: &Path| {
            let path = path.to_string_lossy().replace('\\', "/");
            let starts = path.match_indices('/').map(|(slash, _)| slash + 1);
            let mut splits = [0]
                .into_iter()
                .chain(starts)
                .map(|start| path.split_at(start));
            let (root, name) = splits.find(|(_, name)| self.labels.contains_key(*name))?;
            Some((real_path(&Path::new(root).join(".")), name.to_owned()))
        };
        let beside = |name: &String| (self.table_folder.clone(), name.clone());
        let (root, name) = (self.by_real_path.get(&real).map(beside))
            .or_else(|| by_ending(&real))
            .or_else(|| by_ending(Path::new(file)))?;
        let label = self.labels.get(&name).copied();
        self.used.insert(name);
        self.roots.insert(root);
        label
    }

    /// The labelled pictures that belong in one of the `named` folders, and were not read.
    fn missing(&self, named: &[PathBuf]) -> Vec<&str> {
        let folders = named.iter().filter(|path| path.is_dir());
        let folders: Vec<PathBuf> = folders.map(|folder| real_path(folder)).collect();
        let belongs = |name: &&String| {
            let mut paths = self.roots.iter().map(|root| resolved(&root.join(name)));
            paths.any(|path| folders.iter().any(|folder| path.starts_with(folder)))
        };
        // A picture may have two names, by a link.
        let is_read = |name: &&String| {
            let first_name = self
                .by_real_path
                .get(&real_path(&self.table_folder.join(name)));
            self.used.contains(first_name.unwrap_or(name))
        };
        let missing = self
            .labels
            .keys()
            .filter(|name| !is_read(name))
            .filter(belongs);
        let mut names: Vec<&str> = missing.map(String::as_str).collect();
        names.sort_unstable();
        names
    }

    /// Shows the counts; whether some picture had a label and all that had are exact, and none is
    /// missing from the `named` folders.
    pub fn finish(self, named: &[PathBuf], flags: &Global) -> Result<bool> {
        let total: [u32; 5] =
            std::array::from_fn(|grade| self.counts.values().map(|counts| counts[grade]).sum());
        let mut table = format!("{:20} exact doubtful refused wrong unlabelled", "");
        let rows = self
            .counts
            .iter()
            .map(|(folder, counts)| (folder.as_str(), counts));
        for (name, [exact, doubtful, refused, wrong, unlabelled]) in rows.chain([("all", &total)]) {
            table += &format!(
                "\n{name:20} {exact:5} {doubtful:8} {refused:7} {wrong:5} {unlabelled:10}"
            );
        }
        match flags.json {
            true => log::info!("{table}"),
            false => output::line(output::printable(&table))?,
        }
        let [exact, doubtful, refused, wrong, _] = total;
        if exact + doubtful + refused + wrong == 0 {
            output::complain("no picture has a label: the `file` column is relative to the table");
        }
        let missing = self.missing(named);
        for name in &missing {
            output::complain(format_args!(
                "{name} has a label, but is missing or is no picture"
            ));
        }
        Ok(exact > 0 && doubtful + refused + wrong == 0 && missing.is_empty())
    }
}

fn real_path(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.to_owned())
}

/// The real path of as much of `path` as exists, and then the rest.
fn resolved(path: &Path) -> PathBuf {
    let real = |start: &Path| {
        Some(
            fs::canonicalize(start)
                .ok()?
                .join(path.strip_prefix(start).ok()?),
        )
    };
    path.ancestors()
        .skip(1)
        .find_map(real)
        .unwrap_or_else(|| path.to_owned())
}

fn compare(summary: &PictureSummary, label: Label) -> ReadingGrade {
    let Some(rows) = &summary.board else {
        return match summary.status == label.status {
            true => ReadingGrade::Exact,
            false => ReadingGrade::Refused,
        };
    };
    let cells = rows.concat();
    let has_wrong_cell = label.board.is_some_and(|board| {
        let mut pairs = cells.iter().zip(board.rows().into_iter().flatten());
        (rows.len(), cells.len()) != (board.size().rows(), board.size().cells())
            || pairs.any(|(seen, value)| seen.is_some_and(|seen| seen != value))
    });
    if has_wrong_cell || summary.status != label.status {
        ReadingGrade::Wrong
    } else if summary.status == PictureStatus::Playing && cells.contains(&None) {
        ReadingGrade::Doubtful
    } else {
        ReadingGrade::Exact
    }
}
