//! Looks for a board that no picture of the page shows: one in a frame or an inner scroller.

use std::time::{Duration, Instant};

use pilot2048_core::Result;
use serde_json::{Value, json};

use super::page::{Page, function};

const SHOW_CANDIDATE: &str = include_str!("show_candidate.js");
/// Between rounds, so that a person can read the page.
const ROUND_PAUSE: Duration = Duration::from_secs(5);
/// A page full of adverts has many more.
const MOST_FRAMES: usize = 24;

/// Goes round the places that may hold a board, one for each picture.
#[derive(Default)]
pub(super) struct Search {
    /// The session and id of each frame that is left in this round, the next one last.
    frames: Vec<(String, Value)>,
    /// The next place's rank within its frame.
    rank: usize,
    next_round: Option<Instant>,
}

impl Search {
    /// Scrolls to the next place. False if there is none for now, as on the first call.
    pub fn show_next(&mut self, page: &mut Page) -> Result<bool> {
        let Some(next_round) = self.next_round else {
            self.next_round = Some(Instant::now());
            return Ok(false);
        };
        if self.frames.is_empty() && Instant::now() >= next_round {
            self.frames = frames(page)?;
        }
        while let Some((session, frame)) = self.frames.last() {
            self.next_round = Some(Instant::now() + ROUND_PAUSE);
            let world = json!({ "frameId": frame, "worldName": "pilot2048" });
            let world = page.ask_frame(session, "Page.createIsolatedWorld", world)?;
            let call = json!({
                "functionDeclaration": function(SHOW_CANDIDATE),
                "executionContextId": world["executionContextId"],
                "arguments": [{ "value": self.rank }],
            });
            let answer = page.ask_frame(session, "Runtime.callFunctionOn", call)?;
            self.rank += 1;
            match answer["result"]["value"].as_str() {
                Some("moved") => return page.await_drawing().map(|()| true),
                Some("same") => {}
                _ => {
                    self.frames.pop();
                    self.rank = 0;
                }
            }
        }
        Ok(false)
    }
}

fn frames(page: &mut Page) -> Result<Vec<(String, Value)>> {
    let mut frames = Vec::new();
    for session in page.sessions().into_iter().take(MOST_FRAMES) {
        let answer = page.ask_frame(&session, "Page.getFrameTree", json!({}))?;
        let mut trees = vec![&answer["frameTree"]];
        while let Some(tree) = trees.pop() {
            frames.push((session.clone(), tree["frame"]["id"].clone()));
            trees.extend(tree["childFrames"].as_array().into_iter().flatten());
        }
    }
    frames.truncate(MOST_FRAMES);
    frames.reverse();
    Ok(frames)
}
