//! Measures where `Learned` loses its games. `--help` lists the options.

use std::{error::Error, fs, path::PathBuf};

use clap::Parser;
use cpu_time::ProcessTime;
use pilot2048_core::{Board, Game};
use pilot2048_strategies::train::{Profile, STAGE_SUM, Survey, Weights};
use rayon::prelude::*;

const SHOWN_FORMATIONS: usize = 2;
/// The half width of a 95% interval, in standard errors.
const INTERVAL_ERRORS: f64 = 2.0;

/// Measures where `Learned` loses its games.
#[derive(Parser)]
struct Options {
    /// A file from `train_learned`, in place of the embedded weights.
    #[arg(long)]
    weights: Option<PathBuf>,
    /// The board to start from, before a move.
    #[arg(long, default_value = "2 2 0 0/0 0 0 0/0 0 0 0/0 0 0 0")]
    start: Board,
    /// The tile sum to stop at.
    #[arg(long, default_value_t = 131_072)]
    end: u32,
    /// The chance that a new tile is a 4.
    #[arg(long, default_value_t = Game::FOUR_CHANCE)]
    four_chance: f64,
    /// The `nodes` of the search.
    #[arg(long, default_value_t = 1000)]
    nodes: u64,
    /// The `risk_ratio` of the search.
    #[arg(long, default_value_t = 1.5)]
    risk_ratio: f32,
    /// How many boards of each tile sum are played on in the hardest stages.
    #[arg(long, default_value_t = 64)]
    width: usize,
    /// How many independent estimates are made.
    #[arg(long, default_value_t = 20, value_parser = clap::value_parser!(u64).range(2..))]
    runs: u64,
    /// Show the stages with at least this many walls.
    #[arg(long, default_value_t = 5)]
    walls: u32,
    /// Print the table for `src/odds/baseline.rs` too.
    #[arg(long)]
    hazards: bool,
}

fn main() -> Result<(), Box<dyn Error>> {
    let options = Options::parse();
    let weights = Weights::new(options.weights.map(fs::read).transpose()?.as_deref())?;
    let survey = Survey {
        start: options.start,
        end: options.end,
        four_chance: options.four_chance,
        nodes: options.nodes,
        risk_ratio: options.risk_ratio,
        width: options.width,
    };
    let runs = (0..options.runs).into_par_iter();
    let runs = runs.map(|seed| survey.run(&weights, seed));
    let runs: Vec<Profile> = runs.collect::<Result<_, _>>()?;
    let mean = Profile::mean(&runs);

    print_stages(&runs, &mean, options.walls);
    for tile in [16_384, 32_768, 65_536] {
        if let Some((share, error)) = estimate(&runs, |run| run.passing(tile)) {
            println!("Past {tile}: {:.2}% ± {:.2}", 100.0 * share, 100.0 * error);
        }
    }
    let score = |run: &Profile| run.passing(0).map(|_| run.mean_score(survey.four_chance));
    if let Some((score, error)) = estimate(&runs, score) {
        println!("Mean score: {score:.0} ± {error:.0}");
    }
    println!("CPU time: {:.0?}", ProcessTime::now().as_duration());
    for hazards in mean.hazards().iter().filter(|_| options.hazards) {
        let hazards = hazards.map(|one| format!("{one:.2e}"));
        println!("    [{}],", hazards.join(", "));
    }
    Ok(())
}

fn print_stages(runs: &[Profile], mean: &Profile, fewest_walls: u32) {
    println!("Tile sum  Walls  Lost, in %      Commonest formations");
    for stage in (0..u32::from(u8::MAX)).filter(|stage| stage.count_ones() >= fewest_walls) {
        let Some((loss, error)) = estimate(runs, |run| run.loss(stage)) else {
            continue;
        };
        let (sum, walls) = (stage * STAGE_SUM, stage.count_ones());
        print!(
            "{sum:8} {walls:6} {:6.2} ± {:4.2}",
            100.0 * loss,
            100.0 * error
        );
        for (board, share) in mean.formations(stage).iter().take(SHOWN_FORMATIONS) {
            let board = board.to_string();
            print!(
                "  {:3.0}% {}",
                100.0 * share,
                board.trim_end_matches("/0 0 0 0")
            );
        }
        println!();
    }
}

/// The mean of a `figure` and the half width of its 95% interval, if every run has it.
fn estimate(runs: &[Profile], figure: impl Fn(&Profile) -> Option<f64>) -> Option<(f64, f64)> {
    let figures: Vec<f64> = runs.iter().map(figure).collect::<Option<_>>()?;
    let count = figures.len() as f64;
    let mean = figures.iter().sum::<f64>() / count;
    let squares: f64 = figures.iter().map(|figure| (figure - mean).powi(2)).sum();
    Some((
        mean,
        INTERVAL_ERRORS * (squares / (count - 1.0) / count).sqrt(),
    ))
}
