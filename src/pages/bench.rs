//! The self-contained HTML report.

use std::fmt::Write;

use anyhow::Result;
use pilot2048_analysis::bench::{Difference, Results, Summary};

use super::{escaped, plots, ranking};

/// How the page begins in every release, which tells it from a page of the user's.
pub const SIGNATURE: &str = r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>pilot2048 bench</title>
"#;
const HEAD: &str = r#"<style>
body { font: 15px/1.4 sans-serif; max-width: 1040px; margin: 2em auto; padding: 0 .7em; overflow-wrap: anywhere; color: #222; background: #fff; }
.cards { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(22em, 100%), 1fr)); gap: 1em 2em; align-items: start; }
table { border-collapse: collapse; border-top: 6px solid; width: 100%; }
caption { text-align: left; font-weight: bold; padding-bottom: .4em; overflow-wrap: anywhere; }
th, td { text-align: left; vertical-align: top; padding: .4em .6em; border-bottom: 1px solid #ddd; }
th { font-weight: normal; color: #666; white-space: nowrap; width: 6.5em; }
small { display: block; font-weight: normal; color: #666; }
ul { display: flex; flex-wrap: wrap; gap: .3em 1.2em; list-style: none; margin: 0; padding: 0; }
h2 { margin: 1.6em 0 .2em; }
figure { margin: 0; }
svg { width: 100%; max-width: 500px; height: auto; }
.swatch { display: inline-block; width: .9em; height: .9em; margin-right: .35em; border-radius: 2px; vertical-align: -.1em; }
.verdict { font-size: 1.2em; }
</style>
<h1>pilot2048 bench</h1>
"#;
/// The figures that list a share for each of several tiles or sums.
const LISTS: [&str; 2] = ["reached", "lost at sum"];

pub fn html(records: &[Results], summaries: &[Summary]) -> Result<String> {
    let mut page = format!("{SIGNATURE}{HEAD}");
    if let Some(verdict) = ranking::verdict(records) {
        writeln!(page, "<p class=\"verdict\">{}</p>", escaped(&verdict))?;
    }
    page += "<div class=\"cards\">\n";
    for (index, (record, summary)) in records.iter().zip(summaries).enumerate() {
        page += &table(index, record, summary)?;
    }
    page += "</div>\n";
    let names = Vec::from_iter(summaries.iter().enumerate().map(|(index, summary)| {
        let (colour, name) = (plots::colour(index), escaped(&summary.name));
        format!("<span class=\"swatch\" style=\"background: #{colour:06x}\"></span>{name}")
    }));
    page += &pairs(records, &names);
    page += "<div class=\"cards\">\n";
    for (title, plot) in [
        ("Score distribution", plots::score_distribution(records)?),
        ("Tile reach", plots::tile_reach(summaries)?),
        (
            "Strength against time",
            plots::strength_against_time(summaries)?,
        ),
    ] {
        writeln!(
            page,
            "<section><h2>{title}</h2>{}</section>",
            figure(&names, &plot)
        )?;
    }
    page += "</div>\n";
    let losses = plots::losses_by_tile_sum(summaries)?;
    if !losses.is_empty() {
        let figures = String::from_iter(
            names
                .chunks(1)
                .zip(losses)
                .map(|(name, plot)| figure(name, &plot)),
        );
        writeln!(
            page,
            "<h2>Losses by tile sum</h2>\n<div class=\"cards\">{figures}</div>"
        )?;
    }
    Ok(page + "</html>\n")
}

/// A plot under its legend.
fn figure(names: &[String], plot: &str) -> String {
    format!(
        "<figure><figcaption><ul><li>{}</ul></figcaption>\n{plot}</figure>",
        names.join("<li>")
    )
}

/// Each contestant against each other one, where the contestants' own tables do not show that.
fn pairs(records: &[Results], names: &[String]) -> String {
    let row = |(leader, other, difference): (usize, usize, Difference)| {
        let text = escaped(&difference.text());
        format!(
            "<p>{} against {}<small>{text}</small></p>\n",
            names[leader], names[other]
        )
    };
    match String::from_iter(ranking::pairs(records).into_iter().map(row)) {
        rows if rows.is_empty() || records.len() < 3 => String::new(),
        rows => format!("<h2>Every pair</h2>\n{rows}"),
    }
}

/// A contestant's figures, under its colour.
fn table(index: usize, record: &Results, summary: &Summary) -> Result<String> {
    let identity = &record.contestant.identity;
    let mut table = format!(
        "<table style=\"border-color: #{:06x}\">\n<caption>{}<small>{}, {}, {}, four_chance: {}</small></caption>",
        plots::colour(index),
        escaped(&summary.name),
        escaped(&identity.searcher),
        escaped(&identity.heuristic),
        identity.size,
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
