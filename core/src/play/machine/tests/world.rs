//! A game with no pixels and no animation, which answers the machine's queries in simulated time.

use std::{ops::Range, time::Duration};

use super::super::{Capabilities, Machine};
use crate::{
    Action, BoardView, Button, ButtonRole, Candidates, Cell, Decision, Direction, Focus, Game,
    Notice, PlayOptions, Position, Reading, Rect, SourceKind, Summary, Topic,
    play::{
        millis,
        protocol::{Command, Observation, Query, Report, Scan},
    },
};

const BOARD: Rect = Rect::new(400, 400, 300, 300);

/// Where a message and its buttons are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Place {
    /// It hides the board.
    Board,
    /// It hides the board's first row, and the rest passes for a board.
    FirstRow,
    /// It lies over the first cell, which passes for empty.
    FirstCell,
    /// In a window of its own, beside the board.
    Window,
    /// Far from the board, which it freezes as it was before the move.
    Alert,
    /// Beside the board, which takes no keys meanwhile.
    Beside,
    /// There is none: the program has exited.
    Closed,
}

pub type Message = (Place, &'static [&'static str]);

pub struct World {
    pub game: Game,
    /// The tile that it calls a win.
    pub goal: u32,
    pub on_win: Option<Message>,
    pub on_loss: Option<Message>,
    pub on_restart: Option<Message>,
    /// Shows after the first move, for this long.
    pub intruder: Option<(Message, Duration)>,
    /// Shows as soon as the game with this number starts, for this long.
    pub menu: Option<(u64, Message, Duration)>,
    /// The first boards of the games after the first; later ones have an opening.
    pub next_boards: &'static [&'static str],
    /// Buttons that are always there, above the board.
    pub header: &'static [&'static str],
    /// What the text of every message is about.
    pub topic: Topic,
    pub cooldown: Duration,
    /// How long after each move no board can be read.
    pub flicker: Duration,
    pub capture_time: Duration,
    pub scan_time: Duration,
    /// After this many moves, keys work again only once the board is clicked.
    pub needs_click_after: Option<u64>,
    /// A move that it refuses on its first board.
    pub refuses: Option<Direction>,
    pub takes_escape: bool,
    pub tells_focus: bool,
    /// While another window has the focus.
    pub away: Range<Duration>,
    /// When keys went to that window.
    pub stray_keys: Vec<Duration>,
    pub hidden_until: Duration,
    pub capabilities: Capabilities,
    pub four_chance: f64,
    pub now: Duration,
    pub clicked: Vec<&'static str>,
    pub notices: Vec<Notice>,
    pub games: Vec<Summary>,
    pub restarts: u64,
    /// The message that shows, and until when.
    pub message: Option<(Message, Duration)>,
    before_move: Position,
    moved_at: Option<Duration>,
}

fn role(label: &str) -> ButtonRole {
    match label {
        "Continue" => ButtonRole::KeepGoing,
        "Retry" | "New game" => ButtonRole::Restart,
        "OK" | "Done" => ButtonRole::Acknowledge,
        "Close" => ButtonRole::Acknowledge,
        "Reject all" => ButtonRole::Dismiss,
        "Accept all" => ButtonRole::Consent,
        "Play" => ButtonRole::Start,
        "Custom" => ButtonRole::CustomSize,
        _ => label
            .parse()
            .map_or(ButtonRole::Decline, ButtonRole::ChooseSize),
    }
}

impl World {
    pub fn on(board: &str) -> Self {
        let board: Position = board.parse().unwrap();
        Self {
            game: Game::from_board(board, 1, 0, Game::FOUR_CHANCE),
            goal: 2048,
            on_win: None,
            on_loss: None,
            on_restart: None,
            intruder: None,
            menu: None,
            next_boards: &[],
            header: &[],
            topic: Topic::GameResult,
            cooldown: Duration::ZERO,
            flicker: Duration::ZERO,
            capture_time: millis(15),
            scan_time: Duration::ZERO,
            needs_click_after: None,
            refuses: None,
            takes_escape: true,
            tells_focus: true,
            away: Range::default(),
            stray_keys: Vec::new(),
            hidden_until: Duration::ZERO,
            capabilities: Capabilities {
                can_click: true,
                can_dismiss: true,
                types_into_windows: true,
                ..Capabilities::default()
            },
            four_chance: Game::FOUR_CHANCE,
            now: Duration::ZERO,
            clicked: Vec::new(),
            notices: Vec::new(),
            games: Vec::new(),
            restarts: 0,
            message: None,
            before_move: board,
            moved_at: None,
        }
    }

    pub fn play(&mut self, options: &PlayOptions) -> Summary {
        let mut machine = Machine::new(options, SourceKind::Screen, Some(self.capabilities));
        machine.start(self.now);
        let mut orders = machine.step(Observation::Picture(self.picture()), self.now);
        loop {
            assert!(self.now < Duration::from_secs(3_600), "the run never ends");
            for command in orders.commands {
                match command {
                    Command::WaitUntil(time) => self.now = self.now.max(time),
                    Command::Report(Report::Notice(notice)) => self.notices.push(notice),
                    Command::Report(Report::GameEnded(game)) => self.games.push(game),
                    _ => {}
                }
            }
            self.message.take_if(|(_, until)| *until <= self.now);
            let observation = match orders.query {
                Query::End(summary) => return summary,
                Query::Picture { .. } => Observation::Picture(self.picture()),
                Query::Scan => Observation::Scan(self.scan()),
                Query::Search(board) => Observation::Decided(first_legal_move(board)),
                Query::Send { action, to_dialog } => self.send(action, to_dialog),
            };
            orders = machine.step(observation, self.now);
        }
    }

    fn place(&self) -> Option<Place> {
        self.message.map(|((place, _), _)| place)
    }

    fn picture(&mut self) -> Reading {
        self.now += self.capture_time;
        let board = match self.place() {
            _ if self.now < self.hidden_until => None,
            Some(Place::Board | Place::Closed) => None,
            Some(Place::FirstRow) => self.game.board().rows()[1..].to_vec().try_into().ok(),
            Some(Place::FirstCell) => {
                let mut rows = self.game.board().rows();
                rows[0][0] = 0;
                rows.try_into().ok()
            }
            Some(Place::Alert) => Some(self.before_move),
            Some(Place::Window | Place::Beside) | None => Some(*self.game.board()),
        };
        let cell = |exponent| Cell::new(Rect::default(), Candidates::exactly(exponent));
        board.map_or(Reading::NoBoard("no grid".into()), |board| {
            BoardView::new(
                BOARD,
                board.size(),
                board.exponents().iter().copied().map(cell).collect(),
            )
            .into()
        })
    }

    fn focus(&self) -> Focus {
        match self.place() {
            _ if !self.tells_focus => Focus::Unknown,
            Some(Place::Window) => Focus::OnDialog,
            Some(Place::Closed) => Focus::Closed,
            _ => Focus::OnBoard,
        }
    }

    fn scan(&mut self) -> Scan {
        self.now += self.scan_time;
        let topic = self.topic;
        let row = |labels: &'static [&'static str], y| {
            let button = move |(&label, x)| Button {
                topic,
                ..Button::new(role(label), label, Rect::new(x, y, 60, 20))
            };
            labels.iter().zip((420..).step_by(80)).map(button)
        };
        let buttons = match self.message {
            None => row(self.header, 350).collect(),
            Some(((Place::Window, labels), _)) => row(labels, 900).collect(),
            Some(((place, labels), _)) => {
                let is_over_board =
                    matches!(place, Place::Board | Place::FirstRow | Place::FirstCell);
                let y = if is_over_board { 600 } else { 50 };
                row(self.header, 350).chain(row(labels, y)).collect()
            }
        };
        Scan {
            focus: self.focus(),
            obstacle: None,
            is_dialog_alone: self.focus() == Focus::OnDialog,
            buttons,
        }
    }

    fn send(&mut self, action: Action, to_dialog: bool) -> Observation {
        if self.tells_focus
            && self.focus() != [Focus::OnBoard, Focus::OnDialog][usize::from(to_dialog)]
        {
            return Observation::Withheld(self.focus(), None);
        }
        match action {
            _ if self.away.contains(&self.now) => self.stray_keys.push(self.now),
            Action::Move(direction)
                if self.refuses == Some(direction) && self.game.moves() == 0 => {}
            Action::Move(direction) => self.slide(direction),
            Action::Click(point) => {
                let buttons = self.scan().buttons;
                match buttons.iter().find(|button| button.rect.contains(point)) {
                    Some(button) => self.click(button),
                    None => {
                        self.needs_click_after =
                            self.needs_click_after.filter(|_| !BOARD.contains(point))
                    }
                }
            }
            Action::Dismiss if !self.takes_escape => {}
            Action::KeepGoing | Action::Dismiss => self.message = None,
            Action::Restart => self.restart(),
        }
        Observation::Sent {
            had_focus: self.tells_focus,
        }
    }

    fn slide(&mut self, direction: Direction) {
        let is_locked = (self.moved_at).is_some_and(|moved| self.now < moved + self.cooldown);
        if self.message.is_some() || self.needs_click_after == Some(self.game.moves()) || is_locked
        {
            return;
        }
        self.before_move = *self.game.board();
        self.game.play(direction);
        self.moved_at = Some(self.now);
        self.hidden_until = self.now + self.flicker;
        let board = self.game.board();
        let ending = match self.before_move.max_tile() < self.goal && board.max_tile() >= self.goal
        {
            true => self.on_win,
            false => self.on_loss.filter(|_| board.is_lost()),
        };
        let intruder = self
            .intruder
            .take()
            .map(|(message, time)| (message, self.now + time));
        self.message = ending.map(|message| (message, Duration::MAX)).or(intruder);
    }

    fn click(&mut self, button: &Button) {
        self.clicked.push(button.label);
        let answered = self.message.take().map(|(message, _)| message);
        match (button.role, self.on_restart) {
            (ButtonRole::Restart, Some(question)) => {
                self.before_move = *self.game.board();
                self.message = Some((question, Duration::MAX));
            }
            (ButtonRole::Restart, None) => self.restart(),
            (
                ButtonRole::Acknowledge | ButtonRole::ChooseSize(_) | ButtonRole::CustomSize,
                Some(_),
            ) if answered == self.on_restart => self.restart(),
            _ => {}
        }
    }

    fn restart(&mut self) {
        self.restarts += 1;
        let menu = self
            .menu
            .filter(|&(number, ..)| number == self.restarts + 1);
        self.message = menu.map(|(_, message, time)| (message, self.now + time));
        self.game = match self.next_boards.get(self.restarts as usize - 1) {
            Some(board) => {
                Game::from_board(board.parse::<Position>().unwrap(), 1, 0, self.four_chance)
            }
            None => Game::new(self.game.board().size(), 1, self.restarts, self.four_chance),
        };
    }
}

fn first_legal_move(board: Position) -> Option<Decision> {
    let order = [
        Direction::Left,
        Direction::Up,
        Direction::Right,
        Direction::Down,
    ];
    let best = order.into_iter().find(|&way| board.slide(way).is_some())?;
    Some(Decision::new(best, [None; 4]))
}
