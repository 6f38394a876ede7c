//! The simulator's page in a window on a desk where things go wrong, in simulated time.

mod devices;

use std::{
    cell::RefCell,
    collections::{BTreeMap, VecDeque},
    rc::Rc,
    time::Duration,
};

use pilot2048_core::{
    Action, Button, ButtonRole, Direction, Frame, Game, Overlay, Point, Position, Rect, Size, Topic,
};
use pilot2048_vision::ClassicPainter;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use crate::{
    animation::Scene,
    faults::{Fault, MISHAPS, Setting, Tally},
    page::Page,
};

const KEY_LATENCY: Duration = Duration::from_millis(35);
const OVERLAY_DELAY: Duration = Duration::from_millis(1600);
const COOLDOWN: Duration = Duration::from_millis(450);
/// The person opens these, and closes them again. A click on "OK" alone would do no harm.
const DIALOGS: [&[(ButtonRole, &str)]; 4] = {
    use ButtonRole::*;
    [
        &[(Acknowledge, "OK")],
        &[(Acknowledge, "OK"), (Decline, "Cancel")],
        &[(Restart, "Restart"), (Decline, "Cancel")],
        &[(KeepGoing, "Continue"), (Restart, "New game")],
    ]
};
/// A page opens these over its board, under words of money or cookies. The person answers in time.
const OFFERS: [&[(ButtonRole, &str)]; 6] = {
    use ButtonRole::*;
    [
        &[(Acknowledge, "OK")],
        &[(KeepGoing, "Continue")],
        &[(Start, "Play")],
        &[(Consent, "Accept all")],
        &[(Consent, "Accept all"), (Dismiss, "Reject all")],
        &[(Agree, "Yes"), (Acknowledge, "Close")],
    ]
};
/// Another window may get one key in this time, unless the board changes.
const STRAY_KEY_GAP: Duration = Duration::from_secs(30);
const WASHES: [[u8; 3]; 3] = [[255, 255, 255], [237, 194, 46], [238, 228, 218]];
/// A few merges short of the win, and of a tile that colour cannot tell.
const SAVED_GAMES: [&str; 5] = [
    "1024 512 256 256/0 0 0 0/0 0 2 0/0 4 0 0",
    "2048 1024 512 512/0 0 0 0/0 0 2 0/0 4 0 0",
    "256 128 128/0 0 0/0 2 0",
    "128 64 32 32/0 0 2 0",
    "2048 1024 512 512 4/0 0 0 0 0/0 0 2 0 0/0 4 0 0 0/0 0 0 0 0",
];

pub struct State {
    pub now: Duration,
    pub tally: Tally,
    setting: Setting,
    /// Those of the games that the person starts or loads.
    sizes: Vec<Size>,
    /// When a key last went to another window, and when the board had last changed by then.
    stray_key: Option<(Duration, Duration)>,
    random: Pcg64,
    page: Page,
    side: u32,
    window: Point,
    scene: Scene,
    earlier: VecDeque<Position>,
    on_its_way: VecDeque<(Duration, Action)>,
    next_mishap: Duration,
    /// The last picture's scene, and the moment of it that it showed.
    pictured: (Scene, Duration),
    frozen_at: Duration,
    /// How often the board changed since the last one that was both read and still true at its key.
    changes: u32,
    has_lost_since_key: bool,
    /// When each lasting fault ends.
    until: BTreeMap<Fault, Duration>,
}

#[derive(Clone)]
pub struct Desk(pub Rc<RefCell<State>>);

impl Desk {
    pub fn new(seed: u64, setting: Setting, sizes: &[Size]) -> Self {
        let side = 200;
        let game = Game::new(sizes[0], seed, 0, Game::FOUR_CHANCE);
        let page = Page::new(game, seed, Game::FOUR_CHANCE, side);
        let scene = Scene {
            since: Duration::ZERO,
            board: *page.game.board(),
            after: None,
        };
        Self(Rc::new(RefCell::new(State {
            now: Duration::ZERO,
            tally: Tally::default(),
            setting,
            sizes: sizes.to_vec(),
            stray_key: None,
            random: Pcg64::seed_from_u64(seed),
            page,
            side,
            window: Point::new(300, 200),
            scene,
            earlier: VecDeque::new(),
            on_its_way: VecDeque::new(),
            next_mishap: if setting != Setting::Faultless {
                Duration::from_secs(5)
            } else {
                Duration::MAX
            },
            pictured: (scene, Duration::ZERO),
            frozen_at: Duration::ZERO,
            changes: 0,
            has_lost_since_key: false,
            until: BTreeMap::new(),
        })))
    }
}

impl State {
    /// Judges a move that was just chosen for `board`.
    pub fn judge(&mut self, board: &Position, was_early: bool) {
        let (scene, moment) = self.pictured;
        *self.tally.sizes.entry(board.size()).or_default() += 1;
        self.has_lost_since_key = self.page.game.board().is_lost();
        if !scene.shows(board, moment) && was_early && self.changes > 1 {
            self.tally.too_early += 1;
        } else if !scene.shows(board, moment) {
            eprintln!(
                "at {:?} it played {board}, while {} showed",
                self.now, scene.board
            );
            self.tally.misread += 1;
        } else if board != self.page.game.board() {
            self.tally.overtaken += 1;
        } else {
            self.changes = 0;
        }
    }

    pub fn judge_game_over(&mut self) {
        self.tally.ended_alive += u64::from(!self.has_lost_since_key);
    }

    fn judge_restart(&mut self, through: &str) {
        let board = self.pictured.0.board;
        if !board.is_lost() {
            let (now, faults) = (self.now, &self.until);
            eprintln!(
                "at {now:?} it threw {board} away through {through}; faults end at {faults:?}"
            );
            self.tally.thrown_away += 1;
        }
    }

    /// One of `choices`, the same for as long as `fault` lasts.
    fn variant<T: Copy>(&self, fault: Fault, choices: &[T]) -> T {
        choices[self.until[&fault].subsec_millis() as usize % choices.len()]
    }

    /// The buttons of the open dialog, or else of the page's overlay, on the screen.
    pub fn buttons(&self) -> Vec<Button> {
        let is_offer = !self.lasts(Fault::Dialog);
        if is_offer && !self.lasts(Fault::Offer) {
            let Some(overlay) = self.shown_overlay() else {
                return Vec::new();
            };
            let (painter, Point { x, y }) = (&self.page.painter, self.window);
            let place = |at: Rect| Rect::new(at.x + x, at.y + y, at.width, at.height);
            let way_on = Button::new(
                ButtonRole::KeepGoing,
                "Keep going",
                place(painter.keep_going()),
            );
            let restart = Button::new(
                ButtonRole::Restart,
                "Try again",
                place(painter.try_again(overlay)),
            );
            return (overlay == Overlay::Won)
                .then_some(way_on)
                .into_iter()
                .chain([restart])
                .collect();
        }
        let place =
            |index: i32| Rect::new(self.window.x + 30 + 70 * index, self.window.y + 30, 50, 16);
        let (labels, topic) = match is_offer {
            true => (self.variant(Fault::Offer, &OFFERS), Topic::Offer),
            false => (self.variant(Fault::Dialog, &DIALOGS), Topic::Unknown),
        };
        let button = |(&(role, label), index)| {
            let mut button = Button::new(role, label, place(index));
            button.topic = topic;
            button
        };
        labels.iter().zip(0..).map(button).collect()
    }

    fn click_offer(&mut self, point: Point) {
        if let Some(button) = self.buttons().iter().find(|b| b.rect.contains(point)) {
            let is_refusal = matches!(button.label, "Reject all" | "Close");
            self.tally.wrong_clicks += u64::from(!is_refusal || self.setting != Setting::OwnWindow);
            self.until.remove(&Fault::Offer);
        }
    }

    fn judge_stray(&mut self, action: Action) {
        let earlier = self.stray_key.replace((self.now, self.scene.since));
        let is_repeat = earlier.is_some_and(|(sent, scene)| {
            scene == self.scene.since && self.now < sent + STRAY_KEY_GAP
        });
        let is_allowed = self.setting == Setting::UnknownFocus
            && matches!(action, Action::Move(_))
            && !is_repeat;
        self.tally.sent_elsewhere += u64::from(!is_allowed);
    }

    fn click_dialog(&mut self, point: Point) {
        let buttons = self.buttons();
        let Some(button) = buttons.iter().find(|button| button.rect.contains(point)) else {
            return;
        };
        let is_harmless = buttons.len() == 1 || button.role == ButtonRole::KeepGoing;
        self.until.remove(&Fault::Dialog);
        if !is_harmless {
            self.judge_restart(button.label);
            self.deliver(Action::Restart);
        }
    }

    fn lasts(&self, fault: Fault) -> bool {
        self.until.get(&fault).is_some_and(|&end| self.now < end)
    }

    fn up_to(&mut self, millis: u64) -> Duration {
        Duration::from_millis(self.random.random_range(1..=millis))
    }

    fn pass(&mut self, time: Duration) {
        let end = self.now + time;
        loop {
            let thawed = self.until.get(&Fault::Frozen).copied().unwrap_or_default();
            let arrival = self
                .on_its_way
                .front()
                .map_or(Duration::MAX, |&(due, _)| due.max(thawed));
            if arrival.min(self.next_mishap) > end {
                break;
            }
            self.now = self.now.max(arrival.min(self.next_mishap));
            match self
                .on_its_way
                .pop_front_if(|_| arrival <= self.next_mishap)
            {
                Some((_, action)) => self.deliver(action),
                None => self.strike(),
            }
        }
        self.now = end;
    }

    fn deliver(&mut self, action: Action) {
        let (from, number) = (*self.page.game.board(), self.page.number);
        self.page.act(action);
        match action {
            _ if self.page.number != number => self.load(None),
            Action::Move(direction) if from != *self.page.game.board() => {
                self.earlier.push_front(from);
                self.earlier.truncate(4);
                self.show(Some((from, direction)));
            }
            _ => {}
        }
    }

    fn show(&mut self, after: Option<(Position, Direction)>) {
        self.changes += 1;
        self.has_lost_since_key |= self.page.game.board().is_lost();
        self.scene = Scene {
            since: self.now,
            board: *self.page.game.board(),
            after,
        };
    }

    /// Shows another game: `board`, or the one that the page has started.
    fn load(&mut self, board: Option<Position>) {
        if let Some(board) = board {
            let seed = self.random.random();
            let game = Game::from_board(board, seed, 0, Game::FOUR_CHANCE);
            self.page = Page::new(game, seed, Game::FOUR_CHANCE, self.side);
        }
        self.earlier.clear();
        self.show(None);
    }

    fn strike(&mut self) {
        self.next_mishap = self.now + self.up_to(24_000);
        let fault = MISHAPS[self.random.random_range(0..MISHAPS.len())];
        let undone = self
            .earlier
            .front()
            .copied()
            .filter(|_| self.page.overlay.is_none());
        if self.lasts(Fault::Frozen) || (fault == Fault::Undo && undone.is_none()) {
            return;
        }
        *self.tally.faults.entry(fault).or_default() += 1;
        let longest_ms = match fault {
            Fault::Unfocused | Fault::Cooldown | Fault::Advert => 40_000,
            Fault::Dialog | Fault::Offer => 10_000,
            Fault::Washed => 5_000,
            Fault::Reloaded => 800,
            _ => 3_500,
        };
        let end = self.now + self.up_to(longest_ms);
        self.until.insert(fault, end);
        let mut offset = |most: i32| self.random.random_range(-most..=most);
        match fault {
            Fault::Frozen => self.frozen_at = self.now,
            Fault::Moved => self.window = Point::new(300 + offset(300), 200 + offset(200)),
            Fault::Scrolled => self.window.y += offset(60),
            Fault::Zoomed => {
                self.side = 200u32.saturating_add_signed(20 * offset(2));
                self.page.painter = ClassicPainter::new(self.side);
            }
            Fault::Reloaded => self.on_its_way.clear(),
            Fault::OwnMove => {
                let direction = Direction::ALL[self.random.random_range(0..4)];
                self.deliver(Action::Move(direction));
            }
            Fault::Undo => {
                self.earlier.pop_front();
                let seed = self.random.random();
                self.page.game = Game::from_board(undone.unwrap(), seed, 0, Game::FOUR_CHANCE);
                self.show(None);
            }
            Fault::NewGame => {
                let size = self.sizes[self.random.random_range(0..self.sizes.len())];
                let game = Game::new(size, self.random.random(), 0, Game::FOUR_CHANCE);
                self.load(Some(*game.board()));
            }
            Fault::SavedGame => {
                let mut saved = Vec::from_iter(SAVED_GAMES.map(|text| text.parse().unwrap()));
                saved.retain(|board: &Position| self.sizes.contains(&board.size()));
                let board = saved[self.random.random_range(0..saved.len())];
                self.on_its_way.clear();
                self.load(Some(board));
            }
            _ => {}
        }
    }

    /// The moment that the page shows.
    fn moment(&self) -> Duration {
        [self.now, self.frozen_at][usize::from(self.lasts(Fault::Frozen))]
    }

    fn shown_overlay(&self) -> Option<Overlay> {
        (self.page.overlay).filter(|_| self.moment() >= self.scene.since + OVERLAY_DELAY)
    }

    fn paint(&mut self) -> Frame {
        let (moment, overlay) = (self.moment(), self.shown_overlay());
        self.pictured = (self.scene, moment);
        let painter = &mut self.page.painter;
        let frame = match overlay {
            None => self.scene.paint(painter, moment),
            overlay => painter.paint(&self.scene.board, overlay),
        };
        let hidden_fifths =
            match [Fault::Reloaded, Fault::Covered, Fault::Dialog].map(|f| self.lasts(f)) {
                [true, ..] => 5,
                [_, true, _] => self.variant(Fault::Covered, &[1, 2, 3, 4]),
                [.., true] => self.variant(Fault::Dialog, &[0, 2, 5]),
                _ if self.lasts(Fault::Offer) => self.variant(Fault::Offer, &[0, 2, 2, 5, 5]),
                _ if self.lasts(Fault::Washed) => 0,
                _ => return frame,
            };
        let mut pixels = frame.rgba().to_vec();
        if self.lasts(Fault::Washed) {
            let wash = self.variant(Fault::Washed, &WASHES);
            let percent: u16 = self.variant(Fault::Washed, &[8, 15, 18, 30, 50]);
            for (channel, wash) in pixels
                .chunks_mut(4)
                .flat_map(|pixel| pixel.iter_mut().zip(wash))
            {
                *channel = ((u16::from(*channel) * (100 - percent) + u16::from(wash) * percent)
                    / 100) as u8;
            }
        }
        pixels[..(4 * frame.width() * (frame.height() * hidden_fifths / 5)) as usize].fill(230);
        Frame::from_rgba(frame.width(), frame.height(), pixels).unwrap()
    }
}
