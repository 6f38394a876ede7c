//! The formation and the corner that a board shows.

use pilot2048_core::Board;

use super::{formation::Formation, network::NETWORK};
use crate::symmetry::Symmetry;

/// A habit is left out if it fits less than this share as well as the best one.
const LEAST_FIT: f64 = 0.05;

/// A way to keep the tiles, which a player follows for a whole game.
#[derive(Clone, Copy, Debug)]
pub struct Habit {
    pub formation: Formation,
    /// It turns the player's boards upright.
    pub symmetry: Symmetry,
}

/// The habits that may have led to `board`, each with its chance. The likeliest comes first.
pub fn likely(board: &Board) -> Vec<(Habit, f64)> {
    let of_image = |symmetry: Symmetry| {
        let fits = NETWORK.fits(&symmetry.board(board));
        Formation::ALL.map(|formation| {
            (
                Habit {
                    formation,
                    symmetry,
                },
                fits[formation as usize].into(),
            )
        })
    };
    let mut habits: Vec<(Habit, f64)> = Symmetry::ALL.into_iter().flat_map(of_image).collect();
    habits.sort_by(|one, other| other.1.total_cmp(&one.1));
    let best = habits[0].1;
    habits.retain(|&(_, fit)| fit >= LEAST_FIT * best);
    let total: f64 = habits.iter().map(|(_, fit)| fit).sum();
    for (_, fit) in &mut habits {
        *fit /= total;
    }
    habits
}
