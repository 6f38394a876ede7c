//! The calls that search or read pictures.

use std::{cell::Cell, sync::LazyLock};

use anyhow::Result;
use pilot2048_analysis::{Analyser, coach_config};
use pilot2048_core::{Frame, Limits, Pipeline, Position, Registry, Searcher};
use serde::Deserialize;

use crate::{advice::Question, bridge::reply, reading, review, watch::Watch};

static REGISTRY: LazyLock<Registry> = LazyLock::new(|| {
    let mut registry = Registry::default();
    pilot2048_vision::register(&mut registry);
    pilot2048_strategies::register(&mut registry);
    registry
});

// Each is built by the first call that needs it, and again after a call that failed.
thread_local! {
    static ANALYSER: Cell<Option<Analyser<'static>>> = const { Cell::new(None) };
    static PLAYER: Cell<Option<Box<dyn Searcher>>> = const { Cell::new(None) };
    static WATCH: Cell<Option<Watch>> = const { Cell::new(None) };
}

/// A call of the large module.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs, reason = "the page's protocol describes each")]
pub enum Request {
    Advise(Question),
    Choose {
        board: Position,
    },
    Read {},
    Review {
        name: String,
        game: Option<usize>,
        level: Option<String>,
    },
    Look {
        width: u32,
        height: u32,
        now: f64,
    },
}

/// Replies to `request`. `bytes` are those of its file or its frame.
pub fn answer(request: Request, bytes: Vec<u8>) -> Result<()> {
    match request {
        Request::Advise(question) => {
            let analyser = analyser(question.level.as_deref())?;
            reply(question.answer(&analyser)?)?;
            ANALYSER.set(Some(analyser));
        }
        Request::Choose { board } => {
            let mut player = PLAYER.take().map_or_else(|| pipeline()?.searcher(), Ok)?;
            reply(
                player
                    .search(&board, &Limits::default())?
                    .map(|decision| decision.best),
            )?;
            PLAYER.set(Some(player));
        }
        Request::Read {} => reply(reading::read(&pipeline()?, &bytes)?)?,
        Request::Review { name, game, level } => {
            review::review(&analyser(level.as_deref())?, &name, bytes, game)?;
        }
        Request::Look { width, height, now } => {
            let mut watch = WATCH.take().map_or_else(|| Watch::new(&pipeline()?), Ok)?;
            reply(watch.look(Frame::from_rgba(width, height, bytes)?, now)?)?;
            WATCH.set(Some(watch));
        }
    }
    Ok(())
}

fn pipeline() -> pilot2048_core::Result<Pipeline<'static>> {
    Ok(Pipeline::new(&REGISTRY, coach_config(&REGISTRY)?))
}

fn analyser(level: Option<&str>) -> Result<Analyser<'static>> {
    let level = level.map(str::parse).transpose()?;
    let new = || Analyser::with_odds(&REGISTRY, coach_config(&REGISTRY)?);
    Ok(ANALYSER.take().map_or_else(new, Ok)?.at_level(level))
}
