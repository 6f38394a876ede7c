//! Draws the manual's plot of strength against time from the tables of the same page.
//!
//! ```text
//! cargo run --example plot_strength -- docs/internals/strength.md docs/internals/strength.svg
//! ```

use std::{env, fs, ops::Range};

use anyhow::{Result, bail};
use plotters::prelude::*;

const MS: Range<f64> = 0.003..300.0;
const COLOURS: [RGBColor; 5] = [
    RGBColor(0x00, 0x72, 0xb2),
    RGBColor(0x56, 0xb4, 0xe9),
    RGBColor(0xd5, 0x5e, 0x00),
    RGBColor(0x00, 0x9e, 0x73),
    RGBColor(0xcc, 0x79, 0xa7),
];

/// A table row that begins with the program, its setting, ms a move, and a score such as `429k ± 9k`.
struct Row<'a> {
    program: &'a str,
    setting: &'a str,
    /// NaN if the row has none.
    ms: f64,
    thousands: f64,
    interval: f64,
}

fn row(line: &str) -> Option<Row<'_>> {
    let cells: Vec<&str> = line.split('|').map(str::trim).collect();
    let ["", program, setting, ms, score, ..] = cells[..] else {
        return None;
    };
    let (mean, interval) = score.split_once(" ± ").unwrap_or((score, "0k"));
    Some(Row {
        program,
        setting: setting.trim_matches('`'),
        ms: ms.parse().unwrap_or(f64::NAN),
        thousands: mean.strip_suffix('k')?.parse().ok()?,
        interval: interval.strip_suffix('k')?.parse().ok()?,
    })
}

fn main() -> Result<()> {
    let [_, page, picture] = &env::args().collect::<Vec<_>>()[..] else {
        bail!("usage: plot_strength PAGE.md PICTURE.svg");
    };
    let page = fs::read_to_string(page)?;
    let (untimed, rows): (Vec<Row>, _) =
        (page.lines().filter_map(row)).partition(|row| row.ms.is_nan());

    let canvas = SVGBackend::new(picture, (880, 440)).into_drawing_area();
    canvas.fill(&WHITE)?;
    let mut chart = ChartBuilder::on(&canvas)
        .margin(16)
        .x_label_area_size(48)
        .y_label_area_size(72)
        .build_cartesian_2d(MS.log_scale(), 0.0..900.0)?;
    (chart.configure_mesh())
        .max_light_lines(0)
        .label_style(("sans-serif", 16))
        .x_desc("CPU ms a move")
        .y_desc("mean score")
        .x_label_formatter(&|ms| format!("{ms}"))
        .y_label_formatter(&|thousands| format!("{thousands}k"))
        .draw()?;

    for row in untimed {
        let ends = [MS.start, MS.end].map(|ms| (ms, row.thousands));
        chart.draw_series(DashedLineSeries::new(ends, 6, 6, BLACK.into()))?;
        let label = format!("{}: {}", row.setting, row.program);
        let label = Text::new(label, (-440, -18), ("sans-serif", 15));
        chart.draw_series([EmptyElement::at(ends[1]) + label])?;
    }
    let programs = rows.chunk_by(|one, next| one.program == next.program);
    for (rows, colour) in programs.zip(COLOURS.into_iter().cycle()) {
        let pen = colour.stroke_width(2);
        let line = LineSeries::new(rows.iter().map(|row| (row.ms, row.thousands)), pen);
        (chart.draw_series(line)?.label(rows[0].program))
            .legend(move |(x, y)| PathElement::new([(x, y), (x + 20, y)], pen));
        chart.draw_series(rows.iter().map(|row| {
            let [low, high] = [-1.0, 1.0].map(|side| row.thousands + side * row.interval);
            ErrorBar::new_vertical(row.ms, low, row.thousands, high, pen.filled(), 8)
        }))?;
        chart.draw_series(rows.iter().map(|row| {
            let font = ("sans-serif", 15).into_font().color(&colour);
            // The first program's points are close above the second's, so its labels go on top.
            let (side, offset) = if colour == COLOURS[0] {
                (1.0, (-14, -18))
            } else {
                (-1.0, (-14, 8))
            };
            EmptyElement::at((row.ms, row.thousands + side * row.interval))
                + Text::new(row.setting.to_owned(), offset, font)
        }))?;
    }
    (chart.configure_series_labels())
        .position(SeriesLabelPosition::LowerRight)
        .background_style(WHITE)
        .label_font(("sans-serif", 16))
        .draw()?;
    Ok(canvas.present()?)
}
