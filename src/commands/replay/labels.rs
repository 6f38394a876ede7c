//! The table that `--expect` names.

use std::{collections::HashMap, fs::File, io::Read, path::Path};

use anyhow::{Context, Result, anyhow, bail, ensure};
use csv::StringRecord;
use pilot2048_analysis::PictureStatus;
use pilot2048_core::{Position, decode_text};

const MAX_BYTES: u64 = 64 << 20;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Label {
    pub status: PictureStatus,
    pub board: Option<Position>,
}

/// The labels by file, each as the table has it but with `/` between folders.
pub fn read(path: &Path) -> Result<HashMap<String, Label>> {
    let mut bytes = Vec::new();
    decode_text(File::open(path)?)
        .take(MAX_BYTES + 1)
        .read_to_end(&mut bytes)?;
    ensure!(
        bytes.len() as u64 <= MAX_BYTES,
        "a table may have at most 64 MiB"
    );
    parse(&String::from_utf8_lossy(&bytes))
}

struct Columns {
    file: usize,
    expect: usize,
    status: Option<usize>,
}

impl Columns {
    fn named_in(header: &StringRecord) -> Option<Self> {
        let find = |name: &str| {
            header
                .iter()
                .position(|cell| cell.eq_ignore_ascii_case(name))
        };
        Some(Self {
            file: find("file")?,
            expect: find("expect")?,
            status: find("status"),
        })
    }
}

fn parse(table: &str) -> Result<HashMap<String, Label>> {
    let table = table.replace("\r\n", "\n").replace('\r', "\n");
    // A spreadsheet may have saved another separator, or a title above the header.
    for delimiter in *b"\t,;|" {
        let mut rows = csv::ReaderBuilder::new()
            .delimiter(delimiter)
            .has_headers(false)
            .flexible(true)
            .trim(csv::Trim::All)
            .from_reader(table.as_bytes())
            .into_records()
            .flatten();
        if let Some(columns) = rows.find_map(|row| Columns::named_in(&row)) {
            return collect(rows, &columns);
        }
    }
    bail!("no header names the columns `file` and `expect`, with a tab between them")
}

fn collect(
    rows: impl Iterator<Item = StringRecord>,
    columns: &Columns,
) -> Result<HashMap<String, Label>> {
    let mut labels = HashMap::new();
    for row in rows {
        let is_comment = row.get(0).is_some_and(|first| first.starts_with('#'));
        if is_comment || row.iter().all(str::is_empty) || Columns::named_in(&row).is_some() {
            continue;
        }
        let line = row.position().map_or(0, csv::Position::line);
        let file = row.get(columns.file).unwrap_or("").replace('\\', "/");
        let label = label(&row, columns).with_context(|| format!("line {line}"))?;
        ensure!(!file.is_empty(), "line {line}: the `file` column is empty");
        let earlier = labels.insert(file.trim_start_matches("./").to_owned(), label);
        ensure!(
            earlier.is_none_or(|earlier| earlier == label),
            "line {line}: {file} has another label above"
        );
    }
    Ok(labels)
}

fn label(row: &StringRecord, columns: &Columns) -> Result<Label> {
    let board = match row.get(columns.expect).unwrap_or("") {
        none if none.eq_ignore_ascii_case("none") => None,
        board => Some(board.parse().context("column `expect`")?),
    };
    let status = match columns
        .status
        .and_then(|column| row.get(column))
        .unwrap_or("")
    {
        "" if board.is_some() => PictureStatus::Playing,
        "" => PictureStatus::None,
        word => serde_json::from_value(word.to_ascii_lowercase().into())
            .map_err(|_| anyhow!("the status `{word}` is not playing, won, over, none or error"))?,
    };
    ensure!(
        board.is_some() || status != PictureStatus::Playing,
        "the status is playing, but no board is expected"
    );
    Ok(Label { status, board })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::mutation::{mutated, seeded};

    const BOARD: &str = "2 0 0 0/0 0 0 0/0 0 0 0/0 0 0 4";

    #[test]
    fn a_table_reads_alike_however_a_spreadsheet_saved_it() {
        let playing = Label {
            status: PictureStatus::Playing,
            board: BOARD.parse().ok(),
        };
        for table in [
            format!("file\texpect\tstatus\tnote\na/b.png\t{BOARD}\tplaying\tthe 5\" screen\n"),
            format!("My labels\r\n\r\nStatus;File;Expect\r\nPlaying; a\\b.png ;{BOARD}\r\n;;\r\n"),
            format!("\"file\",\"expect\"\r\"./a/b.png\",\"{BOARD}\""),
        ] {
            let expected = HashMap::from([("a/b.png".to_owned(), playing)]);
            assert_eq!(parse(&table).unwrap(), expected, "{table:?}");
        }
    }

    #[test]
    fn a_damaged_table_is_refused_or_reads_back_as_printed() {
        let sample = format!("file,expect,status\na/b.png,{BOARD},won\n\"c.png\",none,\n");
        proptest::proptest!(seeded(2000), |(bytes in mutated(vec![sample.clone().into()]))| {
            let labels = parse(&String::from_utf8_lossy(&bytes)).unwrap_or_default();
            for label in labels.into_values() {
                let board = label.board.map_or("none".to_owned(), |board| board.to_string());
                let printed = format!("file\texpect\tstatus\na\t{board}\t{}", label.status);
                proptest::prop_assert_eq!(parse(&printed).unwrap()["a"], label);
            }
        });
    }

    #[test]
    fn a_bad_row_is_named_by_its_line() {
        for (rows, cause) in [
            (
                "a.png\t2 2\tplaying",
                "line 2: column `expect`: expected 16 values",
            ),
            ("a.png\tnone\tgone", "line 2: the status `gone`"),
            (
                "a.png\tnone\tnone\na.png\tnone\terror",
                "line 3: a.png has another label",
            ),
        ] {
            let error = parse(&format!("file\texpect\tstatus\n{rows}")).unwrap_err();
            assert!(format!("{error:#}").contains(cause), "{error:#}");
        }
    }
}
