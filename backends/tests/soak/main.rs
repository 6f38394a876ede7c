//! The whole play loop, reading real pixels, against every fault that it is meant to survive.

mod animation;
mod desk;
mod faults;
#[allow(dead_code, reason = "the desk paints the page itself")]
#[path = "../../src/simulator/page.rs"]
mod page;

use std::{fs, time::Duration};

use pilot2048_core::{
    Button, Clock, Config, Decision, Direction, Event, Frame, Limits, Outcome, Pilot, Pipeline,
    PlayOptions, Position, Reading, Rect, Registry, Result, Searcher, Slot, StateEstimator,
    Summary,
};

use self::{
    desk::Desk,
    faults::{MISHAPS, Setting, Tally},
};

/// Beyond any run of absences, which last up to 40 s each and may overlap.
const STALL: Duration = Duration::from_secs(240);

const STANDARD: &[&str] = &["4x4"];
const MIXED: &[&str] = &[
    "3x3", "2x2", "2x4", "4x2", "3x4", "4x4", "5x5", "6x3", "8x8",
];

struct Greedy;

impl Searcher for Greedy {
    fn search(&mut self, board: &Position, _: &Limits) -> Result<Option<Decision>> {
        let values = Direction::ALL.map(|direction| Some(board.slide(direction)?.score as f32));
        let legal = Direction::ALL
            .into_iter()
            .filter(|&d| values[d as usize].is_some());
        let best = legal.max_by_key(|&d| (values[d as usize].map(f32::to_bits), d as usize % 2));
        Ok(best.map(|best| Decision::new(best, values)))
    }
}

/// Reads boards from the pixels, and takes the dialogs' words from the desk, which draws none.
struct Estimator(Box<dyn StateEstimator>, Desk);

impl StateEstimator for Estimator {
    fn estimate(&self, frame: &Frame, hint: Option<Rect>) -> Result<Reading> {
        self.0.estimate(frame, hint)
    }

    fn buttons(&self, frame: &Frame, _: Rect) -> Vec<Button> {
        let mut buttons = self.1.0.borrow().buttons();
        for button in &mut buttons {
            button.rect = frame.to_pixels(button.rect);
        }
        buttons
    }
}

#[derive(Debug)]
struct Soaked {
    summary: Summary,
    tally: Tally,
    early_moves: u64,
    longest_pause: Duration,
    /// The process's memory in KiB after each tenth of the moves.
    memory: Vec<u64>,
}

fn soak(seed: u64, moves: u64, early: bool, setting: Setting, sizes: &[&str]) -> Soaked {
    let (mut registry, mut config) = (Registry::default(), Config::default());
    pilot2048_vision::register(&mut registry);
    config
        .set(&registry, Slot::Estimator, "ColourSample")
        .unwrap();
    let estimator = Pipeline::new(&registry, config).estimator().unwrap();
    let sizes = Vec::from_iter(sizes.iter().map(|size| size.parse().unwrap()));
    let desk = Desk::new(seed, setting, &sizes);
    let part = || Box::new(desk.clone());
    let estimator = Box::new(Estimator(estimator, desk.clone()));
    let pilot = Pilot::new(part(), estimator, Box::new(Greedy), part()).unwrap();

    let mut options = PlayOptions::default();
    (options.max_moves, options.games, options.early) = (Some(moves), u32::MAX, early);
    let (mut last_key, mut longest_pause) = (Duration::ZERO, Duration::ZERO);
    let (mut early_moves, mut was_early, mut memory) = (0, false, Vec::new());
    let (summary, _) = pilot.with_clock(part()).play(&options, |event| {
        match event {
            Event::Pressed(board) => {
                desk.0.borrow_mut().judge(board, was_early);
                longest_pause = longest_pause.max(desk.now() - last_key);
                last_key = desk.now();
            }
            Event::Saw(sighting) => {
                was_early = sighting.early;
                early_moves += u64::from(sighting.early);
                let tenths = sighting
                    .moves
                    .iter()
                    .filter(|made| made.number % (moves / 10) == 0);
                memory.extend(tenths.filter_map(|_| resident_kib()));
            }
            Event::GameEnded(game) if game.outcome != Outcome::MaxMoves => {
                desk.0.borrow_mut().judge_game_over();
            }
            _ => {}
        }
        Ok(())
    });
    let tally = std::mem::take(&mut desk.0.borrow_mut().tally);
    let soaked = Soaked {
        summary,
        tally,
        early_moves,
        longest_pause,
        memory,
    };
    println!("{soaked:?}");
    assert_eq!(soaked.summary.outcome, Outcome::MaxMoves);
    let Tally {
        misread,
        sent_elsewhere,
        wrong_clicks,
        thrown_away,
        ended_alive,
        ..
    } = soaked.tally;
    assert_eq!(
        [
            misread,
            sent_elsewhere,
            wrong_clicks,
            thrown_away,
            ended_alive
        ],
        [0; 5]
    );
    assert!(soaked.longest_pause < STALL);
    assert_eq!(soaked.early_moves > 0, early);
    soaked
}

fn resident_kib() -> Option<u64> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find(|line| line.starts_with("VmRSS"))?;
    line.split_whitespace().nth(1)?.parse().ok()
}

#[test]
fn without_faults_nothing_needs_mending() {
    for early in [false, true] {
        let Soaked { summary, tally, .. } = soak(1, 1_000, early, Setting::Faultless, STANDARD);
        assert_eq!(
            (summary.resyncs, tally.overtaken, tally.too_early),
            (0, 0, 0)
        );
    }
}

#[test]
fn survives_every_fault() {
    for early in [false, true] {
        let Soaked { summary, tally, .. } = soak(2, 6_000, early, Setting::Desktop, STANDARD);
        assert_eq!(tally.faults.len(), MISHAPS.len() + 2);
        assert!(summary.max_tile > 2048 && summary.resyncs > 0);
    }
}

#[test]
fn survives_every_fault_in_its_own_window_and_with_the_focus_unknown() {
    for (setting, moves) in [(Setting::OwnWindow, 3_000), (Setting::UnknownFocus, 1_000)] {
        assert_eq!(
            soak(5, moves, false, setting, STANDARD).tally.faults.len(),
            MISHAPS.len() + 2
        );
    }
}

#[test]
fn survives_every_fault_while_the_size_changes_between_games() {
    let Soaked { tally, .. } = soak(6, 4_000, false, Setting::Desktop, MIXED);
    assert_eq!(tally.faults.len(), MISHAPS.len() + 2);
    assert!(tally.sizes.len() > 4);
}

#[test]
#[ignore = "takes minutes"]
fn survives_many_moves_on_other_sizes() {
    let Soaked { tally, .. } = soak(7, 100_000, false, Setting::Desktop, MIXED);
    assert_eq!(tally.sizes.len(), MIXED.len());
}

#[test]
#[ignore = "takes minutes"]
fn survives_a_million_moves_in_flat_memory() {
    let Soaked { memory, .. } = soak(3, 1_000_000, false, Setting::Desktop, STANDARD);
    assert!(memory[memory.len() - 1] < memory[1] + 4096);
}

#[test]
#[ignore = "takes a minute"]
fn survives_many_early_moves() {
    soak(4, 100_000, true, Setting::Desktop, STANDARD);
}
