use std::{
    collections::HashMap,
    env,
    path::PathBuf,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
};

use pilot2048_core::{Board, Direction, Game};

use super::*;
use crate::tables::{self, WIDE, blocks, checkpoint::Checkpoint};

fn named(name: &str) -> Formation {
    *(BASIC
        .iter()
        .chain(WIDE)
        .find(|formation| formation.name == name))
    .unwrap()
}

fn built(formation: Formation, four_chance: f64) -> Table {
    let folder = tempfile::tempdir().unwrap();
    build(
        folder.path(),
        formation,
        four_chance,
        &Limits::default(),
        |_| (),
    )
    .unwrap();
    Table::open(&formation.path(folder.path()), &formation, four_chance).unwrap()
}

/// Expectimax by the plain rules, over the same positions as the table.
struct BruteForce {
    formation: Formation,
    small_limits: HashMap<[u8; 16], u32>,
    failures: HashMap<Board, f64>,
    four_chance: f64,
}

impl BruteForce {
    fn new(formation: Formation, four_chance: f64) -> Self {
        let limit = |block: blocks::Block| {
            let key = std::array::from_fn(|cell| block.key.tile(cell));
            (key, block.small_limit.into())
        };
        Self {
            formation,
            small_limits: blocks::of(&formation).into_iter().map(limit).collect(),
            failures: HashMap::new(),
            four_chance,
        }
    }

    fn failure(&mut self, after: Board) -> f64 {
        if let Some(&known) = self.failures.get(&after) {
            return known;
        }
        let cells = *after.exponents();
        let key = cells.map(|tile| match tile {
            1..=4 => 1,
            11.. => 15,
            _ => tile,
        });
        let smalls = cells.into_iter().filter(|tile| (1..=4).contains(tile));
        let small_sum: u32 = smalls.map(|tile| 1 << tile).sum();
        if (self.small_limits.get(&key)).is_none_or(|&limit| small_sum > limit) {
            return 1.0;
        }
        let with = |tile| (0..16).fold(0, |mask, cell| mask | u32::from(key[cell] == tile) << cell);
        let mut layouts = self.formation.layouts.iter();
        if layouts.any(|layout| layout.walls == with(15) && layout.goals & with(5) != 0) {
            return 0.0;
        }
        let mut failure = 0.0;
        for cell in after.empty_cells() {
            for (tile, chance) in [(1, 1.0 - self.four_chance), (2, self.four_chance)] {
                let slides = Direction::ALL.map(|way| after.with_spawn(cell, tile).slide(way));
                let failures = slides
                    .iter()
                    .flatten()
                    .map(|slide| self.failure(slide.board));
                failure += chance * failures.fold(1.0, f64::min);
            }
        }
        failure /= after.empty_cells().count() as f64;
        self.failures.insert(after, failure);
        failure
    }
}

#[test]
fn a_small_table_of_each_kind_equals_brute_force_expectimax() {
    for (formation, four_chance) in [
        (small(named("walls6-32")), 0.3),
        (small(named("walls5-32")), 0.0),
        (small(named("t-256")), 0.1),
    ] {
        let table = built(formation, four_chance);
        let mut brute_force = BruteForce::new(formation, four_chance);
        brute_force.failure(masked(&formation, "0 0 2 2/0 0 0 0/8 4 0 0/0 0 0 0"));
        let failures = brute_force.failures;
        let in_doubt = (failures.values()).filter(|failure| (0.01..0.99).contains(*failure));
        let in_doubt = in_doubt.count();
        assert!(in_doubt > 1000, "{}: {in_doubt}", formation.name);
        for layout in formation.layouts {
            let stands = |board| crate::cells::mask_from(board, 11) == layout.walls;
            assert!(failures.keys().any(stands));
        }
        for (board, expected) in failures {
            let found = table.failure(Packed::new(&board)).unwrap();
            let error = (f64::from(found) - expected).abs();
            assert!(error < 1e-4, "{board}: {found} is not {expected}");
        }
    }
}

#[test]
fn play_succeeds_as_often_as_a_pruned_table_says() {
    const GAMES: u64 = 4000;
    // With more room, the T would hardly ever fail.
    for (name, allowance) in [("walls6-32", 4), ("t-256", 2)] {
        let mut formation = small(named(name));
        (formation.kept_share, formation.tidiness.allowance) = (0.25, allowance);
        let table = built(formation, 0.1);
        let failure = |board: &Board| table.failure(Packed::new(board)).unwrap();
        let safest = |board: &Board| {
            let moves =
                crate::search::moves::legal(board).map(|(way, slide)| (failure(&slide.board), way));
            moves.min_by(|a, b| a.0.total_cmp(&b.0))
        };
        let start = masked(&formation, "0 0 2 0/0 0 4 0/0 4 0 2/0 0 0 0");
        let fails = |&number: &u64| {
            let mut game = Game::from_board(start, 1, number, 0.1);
            while let Some((..1.0, direction)) = safest(&game.board().board().unwrap()) {
                let after = game
                    .board()
                    .board()
                    .unwrap()
                    .slide(direction)
                    .unwrap()
                    .board;
                if formation.reached_cell(&after).is_some() {
                    return false;
                }
                game.play(direction);
            }
            true
        };
        let stated = f64::from(safest(&start).unwrap().0);
        let seen = (0..GAMES).filter(fails).count() as f64 / GAMES as f64;
        assert!((0.005..0.95).contains(&stated), "{name}: {stated}");
        let error = (stated * (1.0 - stated) / GAMES as f64).sqrt();
        assert!(
            (seen - stated).abs() < 3.0 * error,
            "{name}: {seen} is not {stated}"
        );
    }
}

#[test]
fn a_build_goes_on_from_the_sound_layers_of_its_checkpoint() {
    const LAYERS_BEFORE_STOP: usize = 40;
    let mut formation = small(named("walls6-32"));
    formation.tidiness.allowance = 0;
    // What the first step of a build reports as done already, and the table that it ends with.
    let finish = |folder: &Path| {
        let mut steps = Vec::new();
        build(folder, formation, 0.1, &Limits::default(), |step| {
            steps.push(step)
        })
        .unwrap();
        assert!(!Checkpoint::path(folder, &formation).exists());
        (
            steps[0],
            steps.iter().sum::<u64>(),
            fs::read(formation.path(folder)).unwrap(),
        )
    };
    let folder = tempfile::tempdir().unwrap();
    let (folder, path) = (folder.path(), Checkpoint::path(folder.path(), &formation));
    let (_, total, whole) = finish(folder);

    let (mut limits, stop) = (Limits::default(), Arc::new(AtomicBool::new(false)));
    limits.stop = Some(stop.clone());
    let mut steps = 0;
    let stopped = build(folder, formation, 0.1, &limits, |_| {
        steps += 1;
        stop.store(steps > LAYERS_BEFORE_STOP, Ordering::Relaxed);
    });
    assert!(stopped.is_err());
    let checkpoint = fs::read(&path).unwrap();
    assert_eq!(
        open(&checkpoint, &formation, 0.1).err(),
        Some(Fault::Damaged)
    );

    let mut holed = checkpoint.clone();
    holed[checkpoint.len() / 2] ^= 1;
    let overlong = [&checkpoint[..], b"half a layer"].concat();
    let kept = [
        &overlong,
        &checkpoint[..checkpoint.len() - 1],
        &holed,
        &checkpoint[..20],
    ]
    .map(|bytes| {
        fs::write(&path, bytes).unwrap();
        let (kept, reported, table) = finish(folder);
        assert!(table == whole && reported == total);
        kept
    });
    assert!(
        kept.is_sorted_by(|more, fewer| more > fewer) && kept[3] == 0,
        "{kept:?}"
    );

    fs::write(&path, checkpoint).unwrap();
    let mut first = None;
    let note = |step| _ = first.get_or_insert(step);
    build(folder, formation, 0.2, &Limits::default(), note).unwrap();
    assert_eq!(first, Some(0));
}

#[test]
#[ignore = "builds every table, in PILOT2048_DATA_DIR if that is set"]
fn the_tables_have_their_stated_sizes() {
    let scratch = tempfile::tempdir().unwrap();
    let folder = env::var_os("PILOT2048_DATA_DIR").map_or(scratch.path().into(), PathBuf::from);
    tables::build(
        tables::TableChoice::Full,
        &folder,
        0.1,
        &Limits::default(),
        |_| (),
    )
    .unwrap();
    for table in tables::status(&folder, 0.1) {
        assert_eq!(table.fault, None);
        assert_eq!(
            table.bytes.div_ceil(1_000_000),
            named(&table.name).megabytes
        );
    }
}
