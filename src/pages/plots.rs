//! The report's plots, as SVG. They hold no names: the page puts a legend above each.

use anyhow::Result;
use pilot2048_analysis::{
    bench::{Results, Summary, band_width},
    wording::whole,
};
use plotters::{coord::Shift, prelude::*};

use super::axis::Axis;

/// Okabe and Ito's colours, which stay apart for colour-blind eyes.
const COLOURS: [u32; 7] = [
    0x0072b2, 0xd55e00, 0x009e73, 0xcc79a7, 0xe69f00, 0x56b4e9, 0x000000,
];
const SCORE_BINS: usize = 40;
/// In pixels. Shrunk to a phone's width, its labels can still be read.
const PLOT_SIZE: (u32, u32) = (500, 320);
/// The height of one contestant's plot of losses.
const LOSSES_HEIGHT: u32 = 220;

type Canvas<'a> = DrawingArea<SVGBackend<'a>, Shift>;
/// Points, each with the half-height of its error bar.
type Series = Vec<(f64, f64, f64)>;

#[derive(Clone, Copy, PartialEq)]
enum Shape {
    Outline,
    Points,
    Filled,
}

pub fn colour(contestant: usize) -> u32 {
    COLOURS[contestant % COLOURS.len()]
}

/// Scores span orders of magnitude, so the bins are equal in the logarithm.
pub fn score_distribution(records: &[Results]) -> Result<String> {
    let power = |score: f64| score.max(1.0).log10();
    let all = records.iter().flat_map(|record| &record.games);
    let x = Axis::logarithmic("score", all.map(|game| power(game.score as f64)));
    let range = x.range();
    let width = (range.end - range.start) / SCORE_BINS as f64;
    let outline = |record: &Results| -> Series {
        let mut shares = [0.0; SCORE_BINS];
        for game in &record.games {
            let bin = ((power(game.score as f64) - range.start) / width) as usize;
            shares[bin.min(SCORE_BINS - 1)] += 100.0 / record.games.len() as f64;
        }
        let edge = |bin: usize| range.start + bin as f64 * width;
        let steps = shares.into_iter().enumerate();
        steps
            .flat_map(|(bin, share)| [bin, bin + 1].map(|at| (edge(at), share, 0.0)))
            .collect()
    };
    let series: Vec<Series> = records.iter().map(outline).collect();
    plot(&x, &percent_axis(&series), &series, Shape::Outline)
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
    let x = Axis::stepped("tile", places(&series), 1.0, |exponent| {
        exponent.exp2().to_string()
    });
    plot(&x, &percent_axis(&series), &series, Shape::Points)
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
    let x = Axis::logarithmic("CPU ms a move", places(&series));
    let y = Axis::from_zero("mean score", highest(&series), whole);
    plot(&x, &y, &series, Shape::Points)
}

/// A plot for each contestant, since bars would hide each other, and all on the same axes. There are
/// none if no game with a known tile sum was lost.
pub fn losses_by_tile_sum(summaries: &[Summary]) -> Result<Vec<String>> {
    let bars = |summary: &Summary| -> Series {
        let bar = |(&sum, &count): (&u32, &usize)| {
            let share = 100.0 * count as f64 / summary.games as f64;
            let (left, right) = (f64::from(sum), f64::from(sum + band_width(summary.size)));
            [(left, 0.0), (left, share), (right, share), (right, 0.0)].map(|(x, y)| (x, y, 0.0))
        };
        summary.losses.iter().flatten().flat_map(bar).collect()
    };
    let series: Vec<Series> = summaries.iter().map(bars).collect();
    if series.iter().all(Vec::is_empty) {
        return Ok(Vec::new());
    }
    let step = summaries
        .iter()
        .map(|summary| band_width(summary.size))
        .min();
    let x = Axis::stepped(
        "tile sum at the loss",
        places(&series),
        step.unwrap_or(1).into(),
        whole,
    );
    let y = percent_axis(&series);
    let own = |own| {
        picture(LOSSES_HEIGHT, |canvas| {
            draw(canvas, &x, &y, [own].into_iter(), Shape::Filled)
        })
    };
    series.iter().enumerate().map(own).collect()
}

fn places(series: &[Series]) -> impl Iterator<Item = f64> + Clone {
    series.iter().flatten().map(|point| point.0)
}

fn highest(series: &[Series]) -> f64 {
    let tops = series.iter().flatten().map(|(_, y, bar)| y + bar);
    tops.fold(1.0, f64::max)
}

fn percent_axis(series: &[Series]) -> Axis {
    Axis::from_zero("share of games", highest(series), |percent| {
        format!("{percent}%")
    })
}

fn plot(x: &Axis, y: &Axis, series: &[Series], shape: Shape) -> Result<String> {
    picture(PLOT_SIZE.1, |canvas| {
        draw(canvas, x, y, series.iter().enumerate(), shape)
    })
}

fn picture(height: u32, draw: impl FnOnce(&Canvas) -> Result<()>) -> Result<String> {
    let mut svg = String::new();
    draw(&SVGBackend::with_string(&mut svg, (PLOT_SIZE.0, height)).into_drawing_area())?;
    Ok(svg)
}

/// Each series comes with the number of its contestant.
fn draw<'a>(
    canvas: &Canvas,
    x: &Axis,
    y: &Axis,
    series: impl Iterator<Item = (usize, &'a Series)>,
    shape: Shape,
) -> Result<()> {
    let mut chart = ChartBuilder::on(canvas)
        .margin(10)
        .margin_right(30)
        .x_label_area_size(48)
        .y_label_area_size(84)
        .build_cartesian_2d(x, y)?;
    (chart.configure_mesh())
        .max_light_lines(0)
        .label_style(("sans-serif", 18))
        .x_desc(x.title)
        .y_desc(y.title)
        .x_label_formatter(&|&at| x.label(at))
        .y_label_formatter(&|&at| y.label(at))
        .draw()?;
    for (contestant, points) in series {
        let [_, red, green, blue] = colour(contestant).to_be_bytes();
        let pen = RGBColor(red, green, blue).stroke_width(2);
        let corners = points.iter().map(|&(x, y, _)| (x, y));
        match shape {
            Shape::Filled => {
                chart.draw_series([Polygon::new(Vec::from_iter(corners), pen.filled())])?
            }
            _ => chart.draw_series(LineSeries::new(corners, pen))?,
        };
        let marked = points.iter().filter(|_| shape == Shape::Points);
        chart.draw_series(marked.map(|&(x, y, bar)| {
            ErrorBar::new_vertical(x, (y - bar).max(0.0), y, y + bar, pen.filled(), 8)
        }))?;
    }
    Ok(canvas.present()?)
}
