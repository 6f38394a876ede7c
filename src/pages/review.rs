//! A review as one self-contained page, which mounts the view in `review/`.

use anyhow::Result;
use pilot2048_analysis::Review;

use super::escaped;

/// How the page begins in every release, which tells it from a page of the user's.
pub const SIGNATURE: &str = r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="generator" content="pilot2048 review">
"#;
/// Each after those that it imports. They are joined into one script, so no two may declare the
/// same name, and an import must take one line.
const MODULES: [&str; 9] = [
    include_str!("review/data.js"),
    include_str!("review/dom.js"),
    include_str!("review/wording.js"),
    include_str!("review/board.js"),
    include_str!("review/odds.js"),
    include_str!("review/curve.js"),
    include_str!("review/moments.js"),
    include_str!("review/view.js"),
    include_str!("review/page.js"),
];

/// `name` is that of the game's file, and `notes` are sentences about that file.
pub fn html(review: &Review, name: &str, notes: &[String]) -> Result<String> {
    let lines = MODULES.into_iter().flat_map(str::lines);
    let script = Vec::from_iter(lines.filter(|line| !line.starts_with("import ")));
    Ok(format!(
        include_str!("review/page.html"),
        signature = SIGNATURE.trim_end(),
        name = escaped(name),
        style = include_str!("review/view.css"),
        data = serde_json::to_string(&review.view(name, notes))?.replace('<', "\\u003c"),
        script = script.join("\n"),
    ))
}
