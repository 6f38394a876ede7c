//! The report's plots, as SVG. They hold no names: the page's tables are their legend.

use std::ops::Range;

use anyhow::Result;
use plotters::{coord::Shift, prelude::*};

use super::{
    Record, STAGE_SUM,
    summary::{Summary, whole},
};

/// Okabe and Ito's colours, which stay apart for colour-blind eyes.
const COLOURS: [u32; 7] = [
    0x0072b2, 0xd55e00, 0x009e73, 0xcc79a7, 0xe69f00, 0x56b4e9, 0x000000,
];
const SCORE_BINS: usize = 60;
const MOST_SUM_TICKS: f64 = 8.0;

type Canvas<'a> = DrawingArea<SVGBackend<'a>, Shift>;
/// Points, each with the half-height of its error bar.
type Series = Vec<(f64, f64, f64)>;

pub fn colour(contestant: usize) -> u32 {
    COLOURS[contestant % COLOURS.len()]
}

struct Axis<'a> {
    title: &'a str,
    range: Range<f64>,
    label: &'a dyn Fn(&f64) -> String,
}

/// Scores span orders of magnitude, so the bins are equal in the logarithm.
pub fn score_distribution(records: &[Record]) -> Result<String> {
    let power = |score: u32| f64::from(score.max(1)).log10();
    let all = records.iter().flat_map(|record| &record.games);
    let range = span(all.map(|game| power(game.score)));
    let width = (range.end - range.start) / SCORE_BINS as f64;
    let outline = |record: &Record| -> Series {
        let mut shares = [0.0; SCORE_BINS];
        for game in &record.games {
            let bin = ((power(game.score) - range.start) / width) as usize;
            shares[bin.min(SCORE_BINS - 1)] += 100.0 / record.games.len() as f64;
        }
        let edge = |bin: usize| range.start + bin as f64 * width;
        let steps = shares.into_iter().enumerate();
        steps
            .flat_map(|(bin, share)| [bin, bin + 1].map(|at| (edge(at), share, 0.0)))
            .collect()
    };
    let series: Vec<Series> = records.iter().map(outline).collect();
    let x = Axis {
        title: "score",
        range,
        label: &|power| at_whole_numbers(*power, |p| whole(10f64.powf(p))),
    };
    plot(&x, &percent_axis(&series), &series, false)
}

pub fn tile_reach(summaries: &[Summary]) -> Result<String> {
    let is_sure = |tile: &u32| {
        summaries
            .iter()
            .all(|s| s.reached.get(tile).is_some_and(|&p| p == 1.0))
    };
    let curve = |summary: &Summary| -> Series {
        let telling = summary
            .reached
            .iter()
            .filter(|&(tile, _)| !is_sure(&(2 * tile)));
        telling
            .map(|(&tile, share)| (f64::from(tile).log2(), 100.0 * share, 0.0))
            .collect()
    };
    let series: Vec<Series> = summaries.iter().map(curve).collect();
    let x = Axis {
        title: "tile",
        range: span(series.iter().flatten().map(|point| point.0)),
        label: &|exponent| at_whole_numbers(*exponent, |e| format!("{}", e.exp2())),
    };
    plot(&x, &percent_axis(&series), &series, true)
}

pub fn strength_against_time(summaries: &[Summary]) -> Result<String> {
    let point = |summary: &Summary| {
        let time = summary.ms_a_move()?.max(1e-6).log10();
        Some((time, summary.mean_score?, summary.ci95.unwrap_or(0.0)))
    };
    let series: Vec<Series> = summaries
        .iter()
        .map(|s| point(s).into_iter().collect())
        .collect();
    let x = Axis {
        title: "CPU ms a move",
        range: span(series.iter().flatten().map(|point| point.0)),
        label: &|power| {
            at_whole_numbers(*power, |p| {
                format!("{:.*}", (-p).max(0.0) as usize, 10f64.powf(p))
            })
        },
    };
    let y = Axis {
        title: "mean score",
        range: from_zero(&series),
        label: &|score| whole(*score),
    };
    plot(&x, &y, &series, true)
}

/// `None` if no game with a known tile sum was lost.
pub fn losses_by_tile_sum(summaries: &[Summary]) -> Result<Option<String>> {
    let bars = |summary: &Summary| -> Series {
        let bar = |(&sum, &count): (&u32, &usize)| {
            let share = 100.0 * count as f64 / summary.games as f64;
            let (left, right) = (f64::from(sum), f64::from(sum + STAGE_SUM));
            [(left, 0.0), (left, share), (right, share), (right, 0.0)].map(|(x, y)| (x, y, 0.0))
        };
        summary.losses.iter().flatten().flat_map(bar).collect()
    };
    let mut series: Vec<Series> = summaries.iter().map(bars).collect();
    let sums = span(series.iter().flatten().map(|point| point.0));
    if series.iter().all(Vec::is_empty) {
        return Ok(None);
    }
    // Stages end at powers of two, so the ticks do too.
    let tick = (((sums.end - sums.start) / MOST_SUM_TICKS) as u32).next_power_of_two();
    let tick = f64::from(tick.max(STAGE_SUM));
    series
        .iter_mut()
        .flatten()
        .for_each(|point| point.0 /= tick);
    let x = Axis {
        title: "tile sum at the loss",
        range: span(series.iter().flatten().map(|point| point.0)),
        label: &|ticks| at_whole_numbers(*ticks, |ticks| format!("{}", ticks * tick)),
    };
    plot(&x, &percent_axis(&series), &series, false).map(Some)
}

fn at_whole_numbers(position: f64, label: impl Fn(f64) -> String) -> String {
    let is_whole = (position - position.round()).abs() < 1e-6;
    if is_whole {
        label(position.round())
    } else {
        String::new()
    }
}

/// From the whole number below the values to the one above them.
fn span(values: impl Iterator<Item = f64> + Clone) -> Range<f64> {
    let low = values.clone().reduce(f64::min).unwrap_or(0.0).floor();
    low..values.fold(low + 1.0, f64::max).ceil()
}

fn from_zero(series: &[Series]) -> Range<f64> {
    0.0..1.06
        * series
            .iter()
            .flatten()
            .map(|(_, y, bar)| y + bar)
            .fold(1.0, f64::max)
}

fn percent_axis(series: &[Series]) -> Axis<'static> {
    Axis {
        title: "share of games",
        range: from_zero(series),
        label: &|percent| format!("{}%", (percent * 100.0).round() / 100.0),
    }
}

fn plot(x: &Axis, y: &Axis, series: &[Series], has_markers: bool) -> Result<String> {
    let mut svg = String::new();
    let canvas = SVGBackend::with_string(&mut svg, (880, 340)).into_drawing_area();
    draw(&canvas, x, y, series, has_markers)?;
    drop(canvas);
    Ok(svg)
}

fn draw(canvas: &Canvas, x: &Axis, y: &Axis, series: &[Series], has_markers: bool) -> Result<()> {
    let mut chart = ChartBuilder::on(canvas)
        .margin(10)
        .margin_right(40)
        .x_label_area_size(48)
        .y_label_area_size(84)
        .build_cartesian_2d(x.range.clone(), y.range.clone())?;
    (chart.configure_mesh())
        .max_light_lines(0)
        .x_labels(12)
        .label_style(("sans-serif", 16))
        .x_desc(x.title)
        .y_desc(y.title)
        .x_label_formatter(x.label)
        .y_label_formatter(y.label)
        .draw()?;
    for (contestant, points) in series.iter().enumerate() {
        let [_, red, green, blue] = colour(contestant).to_be_bytes();
        let pen = RGBColor(red, green, blue).stroke_width(2);
        chart.draw_series(LineSeries::new(points.iter().map(|&(x, y, _)| (x, y)), pen))?;
        let marked = points.iter().filter(|_| has_markers);
        chart.draw_series(marked.map(|&(x, y, bar)| {
            ErrorBar::new_vertical(x, (y - bar).max(0.0), y, y + bar, pen.filled(), 8)
        }))?;
    }
    Ok(canvas.present()?)
}
