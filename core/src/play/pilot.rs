mod game;
mod restart;

use std::time::Duration;

use super::{
    Clock, Event, Halt, Notice, Outcome, PlayOptions, Summary,
    clock::WallClock,
    eyes::{Eyes, Sight},
    hands::{Hands, Sent},
    millis,
    thinker::Thinker,
};
use crate::{
    Action, BoardView, Error, Focus, Frame, InputSink, Result, ScreenSource, Searcher, SourceKind,
    StateEstimator,
};

/// How long the board may stay unreadable while its window has the focus.
const BLIND_LIMIT: Duration = millis(30_000);
/// A readable board that is not yet believed gets longer, since each change restarts its wait.
const RESTLESS_LIMIT: Duration = millis(90_000);
/// The limit before the first board, unless the countdown is longer.
const FIRST_BOARD_LIMIT: Duration = millis(2_000);
/// A shorter spell without a board is an ordinary animation, and worth no word.
const BLIND_NOTICE: Duration = millis(1_500);
/// The rest between pictures while a key's effect is due, and at other times.
const EAGER_REST: Duration = millis(4);
const IDLE_REST: Duration = millis(40);
const EAGER_SPELL: Duration = millis(600);

/// Plays the game on a screen.
pub struct Pilot {
    eyes: Eyes,
    thinker: Thinker,
    hands: Hands,
    clock: Box<dyn Clock>,
}

impl Pilot {
    /// A pilot of these parts.
    ///
    /// # Errors
    /// If `input` would type into some window while `source` shows no real screen.
    pub fn new(
        source: Box<dyn ScreenSource>,
        estimator: Box<dyn StateEstimator>,
        searcher: Box<dyn Searcher>,
        input: Box<dyn InputSink>,
    ) -> Result<Self> {
        if source.kind() != SourceKind::Screen && input.types_into_windows() {
            return Err(Error::config(
                "the source is not a real screen, so this input would type into some window; \
                 use --input Simulator with the simulator, or --input DryRun with files",
            ));
        }
        Ok(Self {
            eyes: Eyes::new(source, estimator),
            thinker: Thinker::new(searcher),
            hands: Hands::new(input),
            clock: Box::new(WallClock::start()),
        })
    }

    /// Keeps time by `clock` instead of the wall clock.
    #[must_use]
    pub fn with_clock(self, clock: Box<dyn Clock>) -> Self {
        Self { clock, ..self }
    }

    /// Plays until the options are met or something stops it, and sums up all its games.
    /// An error from `observer` ends the run as [`Outcome::Failed`].
    pub fn play(
        self,
        options: &PlayOptions,
        mut observer: impl FnMut(Event) -> Result<()>,
    ) -> Summary {
        let mut run = Run {
            sure_at: self.clock.now(),
            readable_at: Duration::ZERO,
            pilot: self,
            options,
            observer: &mut observer,
            total: Summary::empty(),
            first_key: None,
            countdown: Countdown::NotStarted,
            waiting: None,
        };
        let halt = run.play_games();
        Summary {
            outcome: halt.outcome,
            reason: halt.reason,
            ..run.total
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Countdown {
    NotStarted,
    Running { ends: Duration, announced: u64 },
    Over,
}

/// What lasts from game to game.
struct Run<'a> {
    pilot: Pilot,
    options: &'a PlayOptions,
    observer: &'a mut dyn FnMut(Event) -> Result<()>,
    total: Summary,
    first_key: Option<Duration>,
    countdown: Countdown,
    /// When the board was last understood, or its window last lacked the focus.
    sure_at: Duration,
    readable_at: Duration,
    /// What the person was told that the loop waits for.
    waiting: Option<Notice>,
}

impl Run<'_> {
    fn play_games(&mut self) -> Halt {
        let mut played = 0;
        loop {
            self.pilot.thinker.start_game(played.into());
            let summary = game::play(self);
            // A game that was over before its first key is not one of those asked for.
            let counts = summary.moves > 0 || self.options.games == 1;
            let has_ended = matches!(summary.outcome, Outcome::GameOver | Outcome::Target);
            if counts || !has_ended {
                played += 1;
                if let Err(halt) = self.tell(Event::GameEnded(&summary))
                    && summary.reason.is_none()
                {
                    return halt;
                }
            }
            if !has_ended || played >= self.options.games {
                let Summary {
                    outcome, reason, ..
                } = summary;
                return Halt { outcome, reason };
            }
            if self.is_out_of_moves(0) {
                return Outcome::MaxMoves.into();
            }
            if let Err(halt) = restart::next_game(self, summary.board) {
                return halt;
            }
        }
    }

    fn now(&self) -> Duration {
        self.pilot.clock.now()
    }

    fn shows_stills(&self) -> bool {
        self.pilot.eyes.kind() == SourceKind::Stills
    }

    fn is_out_of_moves(&self, after_more: u64) -> bool {
        (self.options.max_moves).is_some_and(|most| self.total.moves + after_more >= most)
    }

    fn tell(&mut self, event: Event) -> Result<(), Halt> {
        Ok((self.observer)(event)?)
    }

    fn notify(&mut self, notice: Notice) -> Result<(), Halt> {
        self.tell(Event::Notice(&notice))
    }

    /// Says once what the loop waits for, or with `None` that the wait is over.
    fn set_waiting(&mut self, waiting: Option<Notice>) -> Result<(), Halt> {
        let kind = |notice: &Option<Notice>| notice.as_ref().map(std::mem::discriminant);
        if kind(&waiting) != kind(&self.waiting) {
            self.waiting.clone_from(&waiting);
            self.notify(waiting.unwrap_or(Notice::Resumed))?;
        }
        Ok(())
    }

    fn is_effect_due(&self) -> bool {
        let attempt = self.pilot.hands.attempt();
        attempt.is_some_and(|attempt| self.now() < attempt.last_sent + EAGER_SPELL)
    }

    fn look(&mut self) -> Result<Sight, Halt> {
        // A key that is on its way belongs in the summary.
        if !self.is_effect_due() {
            self.options.limits.check()?;
        }
        let sight = self.pilot.eyes.look(self.pilot.clock.as_ref());
        // Ctrl-C also ends a program that takes the picture, and that is no failure.
        sight.map_err(|halt| self.options.limits.check().err().map_or(halt, Halt::from))
    }

    /// The pause before the next picture.
    fn rest(&self, sight: &Sight) {
        let rest = if self.is_effect_due() {
            EAGER_REST
        } else {
            IDLE_REST
        };
        if !self.shows_stills() {
            self.pilot.clock.sleep(rest.max(sight.rest));
        }
    }

    fn give_up(&mut self, halt: Halt, frame: &Frame) -> Halt {
        if halt.outcome == Outcome::GaveUp {
            // The reason for giving up matters more than a failure to show the picture.
            self.tell(Event::GivingUp(frame)).ok();
        }
        halt
    }

    /// Bears a picture that tells nothing: for long while the person is in another window.
    fn bear_blindness(&mut self, sight: &Sight) -> Result<(), Halt> {
        let blind_for = self.now() - self.sure_at;
        let has_started = self.countdown != Countdown::NotStarted;
        let reason = || match sight.reading.whole_board() {
            Ok(_) => "the board does not come to rest on a position that a game can reach",
            Err(reason) => reason,
        };
        if has_started && blind_for >= BLIND_NOTICE {
            if self.pilot.hands.focus(&mut self.pilot.eyes)? == Focus::Elsewhere {
                self.sure_at = self.now() - BLIND_NOTICE;
                return self.set_waiting(Some(Notice::Paused));
            }
            self.set_waiting(Some(Notice::Blind(reason().to_owned())))?;
        }
        let (is_readable, limit) = match has_started {
            true => (
                sight.reading.view().is_some_and(BoardView::is_clear),
                BLIND_LIMIT,
            ),
            false => (
                sight.reading.whole_board().is_ok(),
                FIRST_BOARD_LIMIT.max(self.options.countdown),
            ),
        };
        if is_readable {
            self.readable_at = self.now();
        }
        let unreadable_for = blind_for.min(self.now() - self.readable_at);
        if (unreadable_for >= limit || blind_for >= limit.max(RESTLESS_LIMIT))
            && !self.shows_stills()
        {
            return Err(self.give_up(Halt::gave_up(reason()), &sight.frame));
        }
        Ok(())
    }

    /// Counts down from the first board; whether keys may be sent yet.
    fn is_counted_down(&mut self) -> Result<bool, Halt> {
        match self.countdown {
            Countdown::Over => return Ok(true),
            Countdown::NotStarted => {
                self.pilot.hands.check()?;
                let focus = self.pilot.hands.focus(&mut self.pilot.eyes)?;
                let is_screen = self.pilot.eyes.kind() == SourceKind::Screen;
                if focus == Focus::Unknown && is_screen {
                    self.notify(Notice::WeakFocusGuard)?;
                }
                let ends = self.now() + self.options.countdown;
                self.countdown = match is_screen {
                    true => Countdown::Running { ends, announced: 0 },
                    false => Countdown::Over,
                };
            }
            Countdown::Running { ends, announced } => {
                let left = ends.saturating_sub(self.now()).as_secs_f64().ceil() as u64;
                self.countdown = match left {
                    0 => Countdown::Over,
                    announced => Countdown::Running { ends, announced },
                };
                if left != 0 && left != announced {
                    self.notify(Notice::Countdown(left))?;
                }
            }
        }
        Ok(self.countdown == Countdown::Over)
    }

    /// The one way to the keyboard and the mouse. `sight` is the picture that calls for `action`.
    fn act(&mut self, action: Action, sight: &Sight) -> Result<Sent, Halt> {
        if self.options.limits.check().is_err() || !self.is_counted_down()? {
            return Ok(Sent::NotYet);
        }
        let Pilot {
            eyes, hands, clock, ..
        } = &mut self.pilot;
        let sent = hands.send(action, eyes, || clock.now());
        let sent = sent.map_err(|halt| self.give_up(halt, &sight.frame))?;
        match sent {
            Sent::Unfocused => {
                self.set_waiting(Some(Notice::Paused))?;
                self.pilot.clock.sleep(2 * IDLE_REST);
            }
            Sent::First | Sent::Again => self.set_waiting(None)?,
            Sent::NotYet => {}
        }
        Ok(sent)
    }
}
