//! The self-contained HTML report.

use std::fmt::Write;

use anyhow::Result;
use pilot2048_analysis::bench::{Results, Summary};

use super::{escaped, plots};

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
main { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(22em, 100%), 1fr)); gap: 2em; align-items: start; }
table { border-collapse: collapse; border-top: 6px solid; width: 100%; }
caption { text-align: left; font-weight: bold; padding-bottom: .4em; overflow-wrap: anywhere; }
th, td { text-align: left; vertical-align: top; padding: .4em .6em; border-bottom: 1px solid #ddd; }
th { font-weight: normal; color: #666; white-space: nowrap; width: 6.5em; }
small { display: block; font-weight: normal; color: #666; }
ul { display: grid; grid-template-columns: repeat(auto-fill, 4.2em); gap: .4em; list-style: none; margin: 0; padding: 0; }
h2 { margin: 1.6em 0 .2em; }
svg { max-width: 100%; height: auto; }
</style>
<h1>pilot2048 bench</h1>
"#;
/// The figures that list a share for each of several tiles or sums.
const LISTS: [&str; 2] = ["reached", "lost at sum"];

pub fn html(records: &[Results], summaries: &[Summary]) -> Result<String> {
    let mut page = format!("{SIGNATURE}{HEAD}<main>\n");
    for (index, (record, summary)) in records.iter().zip(summaries).enumerate() {
        page += &table(index, record, summary)?;
    }
    page += "</main>\n";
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
    if let Some(plot) = plots::losses_by_tile_sum(summaries)? {
        write!(page, "<h2>Losses by tile sum</h2>\n{plot}")?;
    }
    Ok(page + "</html>\n")
}

/// A contestant's figures. Its colour is the legend of the plots.
fn table(index: usize, record: &Results, summary: &Summary) -> Result<String> {
    let identity = &record.contestant.identity;
    let mut table = format!(
        "<table style=\"border-color: #{:06x}\">\n<caption>{}<small>{}, {}, four_chance: {}</small></caption>",
        plots::colour(index),
        escaped(&summary.name),
        escaped(&identity.searcher),
        escaped(&identity.heuristic),
        identity.four_chance,
    );
    for (label, text) in summary.figures() {
        let mut text = escaped(&text);
        if LISTS.contains(&label) {
            let items = text.split(", ").filter_map(|item| item.split_once(' '));
            let item = |(name, share)| format!("<li><small>{name}</small>{share}");
            text = format!("<ul>{}</ul>", String::from_iter(items.map(item)));
        }
        write!(table, "\n<tr><th>{label}<td>{text}")?;
    }
    Ok(table + "\n</table>\n")
}
