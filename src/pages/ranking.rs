//! Who is best among the contestants of a bench, by their paired games.

use std::cmp::Ordering;

use pilot2048_analysis::bench::{Difference, Results};

/// For every two contestants that share games: the one that leads, the other, and the lead.
pub fn pairs(records: &[Results]) -> Vec<(usize, usize, Difference)> {
    let between = |one: usize, other: usize| {
        Difference::between(&records[one], &records[other]).map(|lead| (one, other, lead))
    };
    let pair = |one, other| {
        (between(one, other).filter(|pair| pair.2.lead() >= 0.0)).or_else(|| between(other, one))
    };
    let others = |one| (one + 1..records.len()).filter_map(move |other| pair(one, other));
    (0..records.len()).flat_map(others).collect()
}

/// A sentence on who is best. `None` unless one contestant leads all the others in shared games.
pub fn verdict(records: &[Results]) -> Option<String> {
    let pairs = pairs(records);
    let leads = |one: usize| pairs.iter().filter(move |pair| pair.0 == one);
    let best = (0..records.len())
        .find(|&one| records.len() > 1 && leads(one).count() == records.len() - 1)?;
    let name = |one: usize| records[one].contestant.name.as_str();
    if leads(best).any(|pair| pair.2.order().is_none()) {
        return Some("There are too few games to tell who is best.".to_owned());
    }
    let close = leads(best).filter(|pair| pair.2.order() == Some(Ordering::Equal));
    let close = Vec::from_iter(close.map(|pair| name(pair.1)));
    Some(match close.is_empty() {
        true => format!("{} is best, beyond noise.", name(best)),
        false => format!(
            "No player is clearly best: {} leads, but is within noise of {}.",
            name(best),
            close.join(" and of ")
        ),
    })
}
