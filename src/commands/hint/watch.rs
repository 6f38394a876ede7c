//! `hint --watch`: advice on each board of a person's own game.

use anyhow::Result;
use pilot2048_core::Pipeline;

use super::{drawing, show};
use crate::{
    advice::Adviser,
    cli::Global,
    commands::{on_all_cores, stop_flag},
    failure,
    terminal::Panel,
};

pub fn run(pipeline: &Pipeline, flags: &Global) -> Result<()> {
    let mut adviser = Adviser::new(pipeline)?;
    let mut limits = on_all_cores();
    limits.stop = Some(stop_flag());
    let mut panel = Panel::on_terminal().filter(|_| !flags.json);
    let mut output_failure = None;
    let watched =
        pilot2048_core::watch(pipeline.source()?, pipeline.estimator()?, &limits, |seen| {
            let shown = match (seen, &mut panel) {
                (Ok(board), Some(panel)) => panel.draw(drawing(&adviser.advise(&board, &limits)?)),
                (Ok(board), None) => show(&adviser.advise(&board, &limits)?, flags),
                (Err(notice), panel) => {
                    let cleared = panel.as_mut().map_or(Ok(()), Panel::clear);
                    log::warn!("{notice}");
                    cleared
                }
            };
            shown.map_err(|error| output_failure.insert(failure::carried(error)).clone())
        });
    Ok(output_failure.map_or(watched, Err)?)
}
