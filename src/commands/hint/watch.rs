//! `hint --watch`: advice on each board of a person's own game.

use anyhow::Result;
use pilot2048_core::{Event, Notice, Pipeline, PlayOptions, follow};

use super::{drawing, show};
use crate::{
    advice::Adviser,
    cli::Global,
    commands::{on_all_cores, stop_flag},
    estimators::takeover_notice,
    failure,
    terminal::Panel,
};

pub fn run(pipeline: &Pipeline, flags: &Global) -> Result<()> {
    let mut adviser = Adviser::new(pipeline)?;
    let mut limits = on_all_cores();
    limits.stop = Some(stop_flag());
    let mut panel = Panel::on_terminal().filter(|_| !flags.json);
    let takeover = takeover_notice(pipeline.config())?.unwrap_or_default();
    let observer = |event: Event| {
        let shown = match (event, &mut panel) {
            (Event::Saw(seen), Some(panel)) => {
                panel.draw(drawing(&adviser.advise(&seen.board, &limits)?))
            }
            (Event::Saw(seen), None) => show(&adviser.advise(&seen.board, &limits)?, flags),
            (Event::Notice(notice), panel) => {
                let cleared = panel.as_mut().map_or(Ok(()), Panel::clear);
                match notice {
                    Notice::FallbackTookOver => log::info!("{takeover}"),
                    _ => log::warn!("{notice}"),
                }
                cleared
            }
            _ => Ok(()),
        };
        shown.map_err(failure::carried)
    };
    let (source, estimator) = (pipeline.source()?, pipeline.estimator()?);
    let mut options = PlayOptions::default();
    (options.limits, options.four_chance) = (limits.clone(), pipeline.config().four_chance());
    Ok(follow(
        source,
        estimator,
        pipeline.fallback_estimator()?,
        &options,
        observer,
    )?)
}
