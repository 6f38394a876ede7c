use proptest::{prelude::*, test_runner};

use super::*;
use crate::tables::{checkpoint::Checkpoint, index, layer::Layer};

/// Each has one block, of two small tiles that add up to at most 8.
const SAMPLES: [&[u8]; 2] = [
    include_bytes!("../../../tests/data/version-1.table"),
    include_bytes!("../../../tests/data/version-2.table"),
];
const FAILURES: [(&str, f32); 6] = [
    ("2 2", 0.0),
    ("2 4", 1.0),
    ("4 2", 0.25),
    ("4 4", 0.01),
    ("8 2", 1.0),
    ("2 0", 1.0),
];
const SAMPLED: Formation = Formation {
    name: "sample",
    layouts: &[SIX],
    goal: 5,
    tidiness: Tidiness {
        distances: &[[0; 16]],
        allowance: 0,
        crowding_allowance: 0,
        least_small_limit: 8,
    },
    kept_share: 0.0,
    terminal_weight: 0.0,
    megabytes: 1,
};

pub fn sample() -> (Formation, Table) {
    (SAMPLED, open(SAMPLES[1], &SAMPLED, 0.1).unwrap())
}

fn position(row: &str) -> Packed {
    Packed::new(&masked(
        &SAMPLED,
        &format!("0 0 0 0/0 0 0 0/{row} 0 0/0 0 0 0"),
    ))
}

#[test]
fn a_file_of_each_version_stays_readable() {
    for sample in SAMPLES {
        let table = open(sample, &SAMPLED, 0.1).unwrap();
        for (row, expected) in FAILURES {
            let found = table.failure(position(row)).unwrap();
            assert!((found - expected).abs() < 1e-4, "{row}: {found}");
        }
        let fault = open(sample, &SAMPLED, 0.2).err();
        assert_eq!(fault, Some(Fault::OtherFourChance(0.1)));
    }
}

#[test]
fn the_sample_of_version_2_is_what_a_build_writes() {
    let folder = tempfile::tempdir().unwrap();
    let mut checkpoint = Checkpoint::open(folder.path(), SAMPLED, 0.1).unwrap();
    while let Some((sum, _)) = checkpoint.next() {
        let of_sum = FAILURES[..4]
            .iter()
            .filter(|(row, _)| position(row).free_sum() == sum);
        let entries = Vec::from_iter(of_sum.map(|&(_, failure)| index::encode(failure)));
        let mut layer = Layer::default();
        if !entries.is_empty() {
            layer.push(position("2 2"), &entries);
        }
        checkpoint.add(layer).unwrap();
    }
    checkpoint.finish().unwrap();
    assert_eq!(fs::read(SAMPLED.path(folder.path())).unwrap(), SAMPLES[1]);
}

#[test]
fn a_retuned_formation_makes_only_version_2_stale() {
    let retunings: [fn(&mut Formation); 4] = [
        |formation| formation.tidiness.allowance += 1,
        |formation| formation.tidiness.distances = &[[1; 16]],
        |formation| formation.kept_share = 0.1,
        |formation| formation.terminal_weight = 0.1,
    ];
    let faults = |formation| SAMPLES.map(|sample| open(sample, &formation, 0.1).err());
    for retune in retunings {
        let mut formation = SAMPLED;
        retune(&mut formation);
        assert_eq!(faults(formation), [None, Some(Fault::Stale)]);
    }
    for other in [BASIC[1], BASIC[3]] {
        assert_eq!(faults(other), [Some(Fault::Foreign), Some(Fault::Stale)]);
    }
}

#[test]
fn any_changed_bit_or_lost_end_is_found() {
    for sample in SAMPLES {
        let is_sound =
            |bytes: &[u8]| open(bytes, &SAMPLED, 0.1).is_ok_and(|table| table.check_all().is_ok());
        assert!(is_sound(sample));
        for bit in 0..8 * sample.len() {
            let mut bytes = sample.to_vec();
            bytes[bit / 8] ^= 1 << (bit % 8);
            assert!(!is_sound(&bytes) && !is_sound(&sample[..bit / 8]), "{bit}");
        }
    }
}

/// Makes the checksums of a sample right again: that of the part with `4 2`, and the head's.
fn forge_checksums(bytes: &mut [u8], version: usize) {
    let length = SAMPLES[version - 1].len();
    let (part, of_part, head_end) = match version {
        1 => (44..length, 36, 40),
        _ => (length - 30..length - 14, 28 + 3 * 20 + 16, 28 + 49 * 20),
    };
    for (covered, at) in [(part, of_part), (0..head_end, head_end)] {
        let checksum = crc32fast::hash(&bytes[covered]);
        bytes[at..at + 4].copy_from_slice(&checksum.to_le_bytes());
    }
}

/// A checksum stops accidents only, so the reader must also stand damage that has a right one.
#[test]
fn a_damaged_file_is_refused_or_gives_chances() {
    let answer = |bytes: &[u8]| open(bytes, &SAMPLED, 0.1)?.failure(position("4 2"));
    for (version, sample) in (1..).zip(SAMPLES) {
        let mut unchanged = sample.to_vec();
        forge_checksums(&mut unchanged, version);
        assert_eq!(unchanged, sample);
        let sound = answer(sample).unwrap();
        let config = test_runner::Config {
            cases: 2000,
            rng_seed: test_runner::RngSeed::Fixed(2048),
            failure_persistence: None,
            ..Default::default()
        };
        let places = prop_oneof![0..sample.len().min(120), sample.len() - 30..sample.len()];
        proptest!(config, |(edits in prop::collection::vec((places, any::<u8>()), 1..3))| {
            let mut bytes = sample.to_vec();
            edits.into_iter().for_each(|(at, byte)| bytes[at] = byte);
            prop_assert!(answer(&bytes).map_or(true, |chance| chance == sound));
            forge_checksums(&mut bytes, version);
            prop_assert!(answer(&bytes).map_or(true, |chance| (0.0..=1.0).contains(&chance)));
        });
    }
}
