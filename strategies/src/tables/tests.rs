use std::collections::HashMap;

use pilot2048_core::{Board, Direction, Game};

use super::*;

const SMALL: Formation = Formation::new(6, 5, 4);
/// One block, of two small tiles that add up to at most 8.
const SAMPLE: &[u8] = include_bytes!("../../tests/data/version-1.table");

fn masked(text: &str) -> Board {
    SMALL.masked(&text.parse().unwrap()).unwrap()
}

/// A table that ends at the goal, by way of its file.
fn small_table(layout: &Layout, four_chance: f64) -> Table {
    let mut solver = Solver {
        ranks: &Ranks::new(),
        four_chance,
        limits: &Limits::default(),
        progress: &mut |_| (),
    };
    let entries = solver.solve_to_goal(layout).unwrap();
    let folder = tempfile::tempdir().unwrap();
    save(folder.path(), layout, &entries, four_chance).unwrap();
    Table::open(&SMALL.path(folder.path()), SMALL, four_chance).unwrap()
}

/// Expectimax by the plain rules, over the same positions as the table.
struct BruteForce {
    small_limits: HashMap<[u8; 16], u32>,
    failures: HashMap<Board, f64>,
    four_chance: f64,
}

impl BruteForce {
    fn failure(&mut self, after: Board) -> f64 {
        if let Some(&known) = self.failures.get(&after) {
            return known;
        }
        let cells = *after.exponents();
        let is_small = |tile: &u8| (1..=4).contains(tile);
        let key = cells.map(|tile| if is_small(&tile) { 1 } else { tile });
        let small_sum: u32 = cells
            .into_iter()
            .filter(is_small)
            .map(|tile| 1 << tile)
            .sum();
        if self
            .small_limits
            .get(&key)
            .is_none_or(|&limit| small_sum > limit)
        {
            return 1.0;
        }
        if cells[7] == 5 || cells[10] == 5 {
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
fn a_small_table_equals_brute_force_expectimax() {
    let layout = Layout::new(SMALL);
    let limit = |block: &blocks::Block| {
        (
            std::array::from_fn(|cell| block.key.tile(cell)),
            block.small_limit,
        )
    };
    let mut brute_force = BruteForce {
        small_limits: layout.blocks.iter().map(limit).collect(),
        failures: HashMap::new(),
        four_chance: 0.3,
    };
    let table = small_table(&layout, brute_force.four_chance);
    brute_force.failure(masked("0 0 0 2/0 0 0 0/4 2 0 0/0 0 0 0"));
    let in_doubt =
        (brute_force.failures.values()).filter(|failure| (0.01..0.99).contains(*failure));
    assert!(in_doubt.count() > 10_000);
    for (board, expected) in brute_force.failures {
        let found = table.failure(Packed::new(&board)).unwrap();
        assert!(
            (f64::from(found) - expected).abs() < 1e-4,
            "{board}: {found} is not {expected}"
        );
    }
}

#[test]
fn play_succeeds_as_often_as_a_table_says() {
    const GAMES: u64 = 4000;
    let table = small_table(&Layout::new(SMALL), 0.1);
    let failure = |board: &Board| table.failure(Packed::new(board)).unwrap();
    let safest = |board: &Board| {
        let moves = crate::moves::legal(board).map(|(way, slide)| (failure(&slide.board), way));
        moves.min_by(|a, b| a.0.total_cmp(&b.0))
    };
    let start = masked("0 0 0 0/0 0 0 0/0 4 0 2/0 0 0 0");
    let fails = |&number: &u64| {
        let mut game = Game::from_board(start, 1, number, 0.1);
        while let Some((..1.0, direction)) = safest(game.board()) {
            let after = game.board().slide(direction).unwrap().board;
            if SMALL.is_reached(Packed::new(&after)) {
                return false;
            }
            game.play(direction);
        }
        true
    };
    let stated = f64::from(safest(&start).unwrap().0);
    let seen = (0..GAMES).filter(fails).count() as f64 / GAMES as f64;
    assert!((0.05..0.95).contains(&stated), "{stated}");
    let error = (stated * (1.0 - stated) / GAMES as f64).sqrt();
    assert!(
        (seen - stated).abs() < 3.0 * error,
        "{seen} is not {stated}"
    );
}

#[test]
fn trimming_keeps_the_positions_that_matter() {
    let mut solver = Solver {
        ranks: &Ranks::new(),
        four_chance: 0.1,
        limits: &Limits::default(),
        progress: &mut |_| (),
    };
    let whole = Layout::new(SMALL);
    let entries = solver.solve_to_goal(&whole).unwrap();
    let room = whole.len() * 3 / 4;
    let trimmed = trim::trimmed(&whole, entries, room, &solver).unwrap();
    assert!(trimmed.len() <= room);

    let start = Packed::new(&masked("0 0 0 4/0 0 0 2/8 4 2 0/2 0 0 0"));
    let [whole, trimmed] =
        [whole, trimmed].map(|layout| small_table(&layout, 0.1).failure(start).unwrap());
    assert!(
        whole <= trimmed && trimmed < 1.5 * whole,
        "{whole} {trimmed}"
    );
}

fn open(bytes: &[u8], formation: Formation, four_chance: f64) -> Result<Table, Fault> {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, bytes).unwrap();
    Table::open(file.path(), formation, four_chance)
}

#[test]
fn a_file_of_version_1_stays_readable() {
    let table = open(SAMPLE, SMALL, 0.1).unwrap();
    for (row, expected) in [
        ("2 2", 0.0),
        ("2 4", 1.0),
        ("4 2", 0.25),
        ("4 4", 0.01),
        ("8 2", 1.0),
        ("2 0", 1.0),
    ] {
        let board = masked(&format!("0 0 0 0/0 0 0 0/{row} 0 0/0 0 0 0"));
        let found = table.failure(Packed::new(&board)).unwrap();
        assert!((found - expected).abs() < 1e-4, "{row}: {found}");
    }
    assert_eq!(
        open(SAMPLE, SMALL, 0.2).err(),
        Some(Fault::OtherFourChance(0.1))
    );
    assert_eq!(
        open(SAMPLE, Formation::new(5, 5, 0), 0.1).err(),
        Some(Fault::Foreign)
    );
}

#[test]
fn any_changed_bit_or_lost_end_is_found_before_it_is_used() {
    let board = Packed::new(&masked("0 0 0 0/0 0 0 0/4 2 0 0/0 0 0 0"));
    let is_refused = |bytes: &[u8]| {
        open(bytes, SMALL, 0.1)
            .and_then(|table| table.failure(board))
            .is_err()
    };
    assert!(!is_refused(SAMPLE));
    for bit in 0..8 * SAMPLE.len() {
        let mut bytes = SAMPLE.to_vec();
        bytes[bit / 8] ^= 1 << (bit % 8);
        assert!(
            is_refused(&bytes) && is_refused(&SAMPLE[..bit / 8]),
            "{bit}"
        );
    }
}

/// Only a build tells how much the trimmed tables keep.
#[test]
#[ignore = "builds every table, in PILOT2048_DATA_DIR if that is set"]
fn the_built_tables_fit_in_500_megabytes() {
    let scratch = tempfile::tempdir().unwrap();
    let folder = env::var_os("PILOT2048_DATA_DIR").map_or(scratch.path().into(), PathBuf::from);
    build(&folder, 0.1, &Limits::default(), |_| ()).unwrap();
    let tables = status(&folder, 0.1);
    assert!(tables.iter().all(|table| table.fault.is_none()));
    let total: u64 = tables.iter().map(|table| table.bytes).sum();
    assert!(total < 500_000_000, "{total}");
}

/// A checksum stops accidents only, so the reader must also stand damage that has a right one.
#[test]
fn a_damaged_file_is_refused_or_gives_chances() {
    use proptest::{prelude::*, test_runner};

    let board = Packed::new(&masked("0 0 0 0/0 0 0 0/4 2 0 0/0 0 0 0"));
    let answer = |bytes: &[u8]| open(bytes, SMALL, 0.1)?.failure(board);
    let sound = answer(SAMPLE).unwrap();
    let config = test_runner::Config {
        cases: 2000,
        rng_seed: test_runner::RngSeed::Fixed(2048),
        failure_persistence: None,
        ..Default::default()
    };
    let edits = prop::collection::vec((0..SAMPLE.len(), any::<u8>()), 1..3);
    proptest!(config, |(edits in edits, cut in prop_oneof![3 => Just(0), 1 => 0..SAMPLE.len()])| {
        let mut bytes = SAMPLE.to_vec();
        edits.into_iter().for_each(|(at, byte)| bytes[at] = byte);
        bytes.truncate(SAMPLE.len() - cut);
        prop_assert!(answer(&bytes).map_or(true, |chance| chance == sound));
        if let Some((head, body)) = bytes.split_at_mut_checked(44) {
            head[36..40].copy_from_slice(&crc32fast::hash(body).to_le_bytes());
            let checksum = crc32fast::hash(&head[..40]);
            head[40..].copy_from_slice(&checksum.to_le_bytes());
            prop_assert!(answer(&bytes).map_or(true, |chance| (0.0..=1.0).contains(&chance)));
        }
    });
}
