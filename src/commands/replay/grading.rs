use std::{
    collections::{BTreeMap, HashMap},
    fmt, fs,
    path::{Path, PathBuf},
};

use anyhow::Result;
use pilot2048_core::Error;
use serde::Serialize;

use super::{
    Finding, Status,
    labels::{self, Label},
};
use crate::{cli::Global, output};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Grade {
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

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}

pub struct Grader {
    labels: HashMap<String, Label>,
    /// The same, by the real path of each file that exists beside the table.
    by_real_path: HashMap<PathBuf, Label>,
    /// How often each grade was given, by folder.
    counts: BTreeMap<String, [u32; 5]>,
}

impl Grader {
    pub fn open(table: &Path) -> Result<Self> {
        let labels = labels::read(table)
            .map_err(|error| Error::config(format!("{}: {error:#}", table.display())))?;
        let folder = table.parent().unwrap_or(Path::new(""));
        let by_real_path = (labels.iter())
            .filter_map(|(file, &label)| Some((fs::canonicalize(folder.join(file)).ok()?, label)))
            .collect();
        Ok(Self {
            labels,
            by_real_path,
            counts: BTreeMap::new(),
        })
    }

    pub(super) fn grade(&mut self, finding: &Finding) -> Grade {
        let label = self.label(&finding.file);
        let grade = label.map_or(Grade::Unlabelled, |label| compare(finding, label));
        let folder = Path::new(&finding.file).parent().and_then(Path::file_name);
        let folder = folder.map_or(".".into(), |name| name.to_string_lossy());
        self.counts.entry(folder.into_owned()).or_default()[grade as usize] += 1;
        grade
    }

    /// A table kept apart from its pictures is matched by the longest ending of the path.
    fn label(&self, file: &str) -> Option<Label> {
        let real_path = fs::canonicalize(file).unwrap_or_else(|_| file.into());
        let by_ending = |path: String| {
            let path = path.replace('\\', "/");
            let starts = path.match_indices('/').map(|(slash, _)| slash + 1);
            let mut endings = [0].into_iter().chain(starts).map(|start| &path[start..]);
            endings.find_map(|ending| self.labels.get(ending)).copied()
        };
        (self.by_real_path.get(&real_path).copied())
            .or_else(|| by_ending(real_path.to_string_lossy().into_owned()))
            .or_else(|| by_ending(file.to_owned()))
    }

    /// Shows the counts; whether some picture had a label and all that had are exact.
    pub fn finish(self, flags: &Global) -> Result<bool> {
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
        Ok(exact > 0 && doubtful + refused + wrong == 0)
    }
}

fn compare(finding: &Finding, label: Label) -> Grade {
    let Some(rows) = finding.board else {
        return match finding.status == label.status {
            true => Grade::Exact,
            false => Grade::Refused,
        };
    };
    let cells = rows.as_flattened();
    let has_wrong_cell = label.board.is_some_and(|board| {
        let mut pairs = cells.iter().zip(board.rows().into_iter().flatten());
        pairs.any(|(seen, value)| seen.is_some_and(|seen| seen != value))
    });
    if has_wrong_cell || finding.status != label.status {
        Grade::Wrong
    } else if finding.status == Status::Playing && cells.contains(&None) {
        Grade::Doubtful
    } else {
        Grade::Exact
    }
}
