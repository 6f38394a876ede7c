//! The desk as the play loop's clock, screen source and input.

use std::time::Duration;

use pilot2048_core::{
    Action, Clock, Focus, Frame, Hosting, InputSink, Point, Rect, Result, ScreenSource,
};
use rand::RngExt;

use super::{COOLDOWN, Desk, KEY_LATENCY};
use crate::faults::{Fault, Setting};

impl Clock for Desk {
    fn now(&self) -> Duration {
        self.0.borrow().now
    }

    fn sleep(&self, duration: Duration) {
        self.0.borrow_mut().pass(duration);
    }
}

impl ScreenSource for Desk {
    fn capture(&mut self, region: Option<Rect>) -> Result<Option<Frame>> {
        let state = &mut *self.0.borrow_mut();
        let window = state.paint().placed(state.window, 1.0);
        let capture_time = state.up_to(50);
        state.pass(capture_time);
        Ok(match region {
            None => Some(window),
            Some(region) => (window.crop(window.to_pixels(region)))
                .or_else(|| Frame::from_rgba(1, 1, vec![90; 4]).ok()),
        })
    }

    fn hosting(&self) -> Hosting {
        match self.0.borrow().setting {
            Setting::OwnWindow => Hosting::OwnWindow,
            _ => Hosting::Desktop,
        }
    }

    fn focus(&mut self, _: Option<Rect>) -> Result<Focus> {
        let state = self.0.borrow();
        Ok(
            match [Fault::Unfocused, Fault::Dialog].map(|fault| state.lasts(fault)) {
                _ if state.setting == Setting::UnknownFocus => Focus::Unknown,
                [true, _] => Focus::Elsewhere,
                [_, true] => Focus::OnDialog,
                _ => Focus::OnBoard,
            },
        )
    }
}

impl InputSink for Desk {
    fn send(&mut self, mut action: Action) -> Result<()> {
        let state = &mut *self.0.borrow_mut();
        let is_taken =
            [Fault::Unfocused, Fault::Dialog, Fault::Offer, Fault::Advert].map(|f| state.lasts(f));
        match (action, is_taken) {
            // A click goes to what shows under the pointer, and gives that the focus.
            (Action::Click(_), [true, ..]) if state.setting == Setting::UnknownFocus => {}
            (_, [true, ..]) | (Action::Move(_), [_, true, ..]) => {
                state.judge_stray(action);
                return Ok(());
            }
            _ => {}
        }
        if is_taken[1..].contains(&true) {
            match (action, is_taken) {
                (Action::Click(point), [_, true, ..]) => state.click_dialog(point),
                (Action::Click(point), [_, _, true, _]) => state.click_offer(point),
                (Action::Click(_), _) => drop(state.until.remove(&Fault::Advert)),
                _ => {}
            }
            return Ok(());
        }
        if state.lasts(Fault::Cooldown) && state.now + KEY_LATENCY < state.scene.since + COOLDOWN {
            return Ok(());
        }
        let mut is_restart = action == Action::Restart;
        if let Action::Click(point) = &mut action {
            *point = Point::new(point.x - state.window.x, point.y - state.window.y);
            let overlay = state.page.overlay;
            is_restart = overlay.is_some_and(|o| state.page.painter.try_again(o).contains(*point));
        }
        if is_restart {
            state.judge_restart("the page");
        }

        let fault = [Fault::LostKey, Fault::LateKey].get(state.random.random_range(0..100));
        let fault = fault
            .copied()
            .filter(|_| state.setting != Setting::Faultless);
        if let Some(fault) = fault {
            *state.tally.faults.entry(fault).or_default() += 1;
        }
        let delay = if fault.is_some() {
            state.up_to(4_000)
        } else {
            KEY_LATENCY
        };
        if fault != Some(Fault::LostKey) && !state.lasts(Fault::Reloaded) {
            state.on_its_way.push_back((state.now + delay, action));
        }
        Ok(())
    }

    fn supports(&self, action: Action) -> bool {
        action != Action::KeepGoing
    }

    fn types_into_windows(&self) -> bool {
        true
    }
}
