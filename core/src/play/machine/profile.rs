//! What a run learns about the game that it plays.

use std::time::Duration;

use super::presses::{Control, Presses};
use crate::play::{Notice, change::Response, debounce::Debounce, explain::Step, millis};

/// The cap keeps one stall from delaying the moves after it.
const LONGEST_ANIMATION: Duration = millis(400);
/// A game that takes longer to show a move may have an animation that slow captures miss.
const LONGEST_INSTANT_MOVE: Duration = millis(120);
/// A page with no animation may still draw a move in two frames, and a capture may tear a third.
const LONGEST_FLICKER: Duration = millis(50);
/// Of the last 16 moves. On a busy machine, a flicker can last as long as an animation.
const MOST_SLOW_FLICKERS: u32 = 2;
/// A game whose first so many moves all show at once needs no more to prove that it has no animation.
const FIRST_MOVES: u32 = 4;
/// A key that is lost after a longer gap was not lost for coming too soon.
const LONGEST_COOLDOWN: Duration = millis(1_500);
/// Each step costs a resend, and overshoots by at most its own size.
const COOLDOWN_STEP: Duration = millis(50);
/// Keys lost by chance can look like a cooldown, so a shorter one is tried after this many moves.
const FIRST_PROBE_AFTER: u32 = 20;
/// A time that is too short loses a key within this many moves.
const PROBE_MOVES: u32 = 5;
/// Chance alone goes this many standard deviations out in fewer than one run in a thousand.
const PLAIN_DEVIATIONS: f64 = 4.5;
/// A smaller difference in the share of 4s hardly changes a move.
const PLAIN_DIFFERENCE: f64 = 0.05;
/// Fewer new tiles give too rough a share to suggest.
const LEAST_NEW_TILES: u64 = 50;

#[derive(Default)]
pub(super) struct GameProfile {
    /// A running mean of the time from a key to the first picture of its board.
    pub animation: Duration,
    /// A bit for each of the last moves, set if it was not seen in motion.
    instant_moves: u16,
    timed_moves: u32,
    has_been_slow: bool,
    has_shown_half_a_move: bool,
    /// Whether the board has changed in a way that our keys do not explain.
    pub is_shared: bool,
    pub cooldown: Cooldown,
    fours: u64,
    new_tiles: u64,
    has_told_of_fours: bool,
    /// Whether any key has had an effect.
    pub takes_keys: bool,
    /// What started the last game.
    pub way_to_restart: Option<Control>,
    /// What has started a game with no question after it.
    pub direct_restarts: Vec<Control>,
}

impl GameProfile {
    /// A picture must last for as long as this game can show half a move.
    pub fn debounce(&self) -> Debounce {
        let is_instant = self.instant_moves.count_zeros() <= MOST_SLOW_FLICKERS
            && self.animation < LONGEST_INSTANT_MOVE;
        match (is_instant, self.has_shown_half_a_move) {
            (true, false) => Debounce::UNANIMATED,
            (true, true) => Debounce::FLICKERING,
            (false, _) if self.is_shared => Debounce::SHARED,
            (false, _) => Debounce::PLAYING,
        }
    }

    /// Remembers which of `presses` brought a new game.
    pub fn learn_restart(&mut self, presses: &Presses) {
        self.way_to_restart = presses.restart();
        let last = presses.last().map(|(control, _)| control);
        let is_news =
            |control: &Control| Some(*control) == last && !self.direct_restarts.contains(control);
        self.direct_restarts
            .extend(self.way_to_restart.filter(is_news));
    }

    pub fn was_last_move_animated(&self) -> bool {
        self.instant_moves & 1 == 0
    }

    pub fn learn_timing(&mut self, response: Response) -> Option<Notice> {
        let shown_after = response.shown_at.saturating_sub(response.attempt.last_sent);
        self.animation = (3 * self.animation + shown_after.min(LONGEST_ANIMATION)) / 4;
        // Of a slow move, only the end is seen, since nothing is captured while tiles slide.
        let is_instant = match shown_after < LONGEST_INSTANT_MOVE {
            true => response.motion <= LONGEST_FLICKER,
            false => response.motion.is_zero(),
        };
        self.instant_moves = self.instant_moves << 1 | u16::from(is_instant);
        self.timed_moves = self.timed_moves.saturating_add(1);
        self.has_been_slow |= !is_instant || shown_after >= LONGEST_INSTANT_MOVE;
        if self.timed_moves == FIRST_MOVES && !self.has_been_slow {
            self.instant_moves = u16::MAX;
        }
        self.has_shown_half_a_move |= !response.motion.is_zero();
        self.takes_keys = true;
        self.cooldown.learn(response).then_some(Notice::Cooldown)
    }

    /// Counts `step`'s new tile, and tells once if the share of 4s is plainly not `expected`.
    pub fn learn_spawn(&mut self, step: &Step, expected: f64) -> Option<Notice> {
        match step.board.tile_sum() - step.from.tile_sum() {
            2 => {}
            4 => self.fours += 1,
            _ => return None,
        }
        self.new_tiles += 1;
        let (fours, tiles) = (self.fours, self.new_tiles);
        let difference = (fours as f64 / tiles as f64 - expected).abs();
        let deviation = (expected * (1.0 - expected) / tiles as f64).sqrt();
        let is_news = !self.has_told_of_fours
            && tiles >= LEAST_NEW_TILES
            && difference > PLAIN_DIFFERENCE.max(PLAIN_DEVIATIONS * deviation);
        self.has_told_of_fours |= is_news;
        is_news.then_some(Notice::FourShare { fours, tiles })
    }
}

/// How long after a move the game ignores keys.
#[derive(Default)]
pub(super) struct Cooldown {
    pub time: Duration,
    last_taken_key: Option<Duration>,
    /// A bit for each of the last moves, set if its first key was lost.
    lost_keys: u8,
    calm_moves: u32,
    /// How often a shorter time proved too short. Each doubles the wait for the next try.
    failed_probes: u32,
    /// The time that worked, while a shorter one is on trial.
    before_probe: Option<Duration>,
    is_known: bool,
}

impl Cooldown {
    /// Whether this is the first sign of a cooldown.
    fn learn(&mut self, Response { attempt, .. }: Response) -> bool {
        let earlier = self.last_taken_key.replace(attempt.last_sent);
        let gap = earlier.map_or(Duration::MAX, |key| attempt.first_sent.saturating_sub(key));
        let is_lost = attempt.sendings > 1 && gap < LONGEST_COOLDOWN;
        self.lost_keys = self.lost_keys << 1 | u8::from(is_lost);
        if let Some(time) = self.before_probe.take_if(|_| is_lost) {
            (self.time, self.calm_moves) = (time, 0);
            self.failed_probes += 1;
        // One key may be lost by chance; two of three are a pattern.
        } else if is_lost && (self.lost_keys & 0b111).count_ones() >= 2 {
            (self.time, self.calm_moves) = (gap + COOLDOWN_STEP.max(gap / 10), 0);
            return !std::mem::replace(&mut self.is_known, true);
        }
        self.calm_moves += 1;
        if self.calm_moves == PROBE_MOVES && self.before_probe.take().is_some() {
            self.failed_probes = 0;
        }
        if self.calm_moves >= FIRST_PROBE_AFTER << self.failed_probes.min(8) {
            self.before_probe = Some(self.time).filter(|time| !time.is_zero());
            (self.time, self.calm_moves) = (
                self.time.saturating_sub(COOLDOWN_STEP.max(self.time / 5)),
                0,
            );
        }
        false
    }

    /// When the game takes its next key.
    pub fn ends(&self) -> Duration {
        self.last_taken_key
            .map_or(Duration::ZERO, |key| key + self.time)
    }
}
