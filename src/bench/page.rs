//! The self-contained HTML report.

use std::fmt::Write;

use anyhow::Result;

use super::{Record, plots, summary::Summary};

/// How the page begins in every release, which tells it from a page of the user's.
pub const SIGNATURE: &str = r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>pilot2048 bench</title>
"#;
const HEAD: &str = r#"<style>
body { font: 15px/1.4 sans-serif; max-width: 960px; margin: 2em auto; padding: 0 1em; color: #222; background: #fff; }
table { border-collapse: collapse; width: 100%; }
th, td { text-align: left; vertical-align: top; padding: .4em .6em; border-bottom: 1px solid #ddd; }
td:first-child { border-left: 10px solid; overflow-wrap: anywhere; min-width: 12em; }
small { display: block; color: #666; }
svg { max-width: 100%; height: auto; }
</style>
<h1>pilot2048 bench</h1>
"#;

pub fn html(records: &[Record], summaries: &[Summary]) -> Result<String> {
    let mut page = format!("{SIGNATURE}{HEAD}{}", table(records, summaries)?);
    for (title, plot) in [
        ("Score distribution", plots::score_distribution(records)?),
        ("Tile reach", plots::tile_reach(summaries)?),
        (
            "Strength against time",
            plots::strength_against_time(summaries)?,
        ),
    ] {
        write!(page, "<h2>{title}</h2>\n{plot}")?;
    }
    Ok(page + "</html>\n")
}

fn table(records: &[Record], summaries: &[Summary]) -> Result<String> {
    let mut table = "<table>\n<tr><th>contestant".to_owned();
    for (label, _) in summaries.iter().take(1).flat_map(Summary::figures) {
        write!(table, "<th>{label}")?;
    }
    for (index, (record, summary)) in records.iter().zip(summaries).enumerate() {
        let identity = &record.contestant.identity;
        write!(
            table,
            "\n<tr><td style=\"border-left-color: #{:06x}\">{}<small>{}, {}, four_chance: {}</small>",
            plots::colour(index),
            escaped(&summary.name),
            escaped(&identity.searcher),
            escaped(&identity.heuristic),
            identity.four_chance,
        )?;
        for (_, text) in summary.figures() {
            write!(table, "<td>{}", escaped(&text))?;
        }
    }
    Ok(table + "\n</table>\n")
}

/// For the text of an element.
fn escaped(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}
