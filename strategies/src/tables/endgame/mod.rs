//! The searcher that answers from the tables where it can.

mod query;
mod table_set;

use std::sync::{Arc, OnceLock};

use pilot2048_core::{Board, Decision, Limits, Position, Registry, Result, Searcher, Spec};
use serde::{Deserialize, Serialize};

use self::table_set::{OpenTable, TableSet};
use crate::{
    cells,
    search::moves,
    symmetry::Symmetry,
    tables::{FIVE, Layout, Packed},
};

/// It changes when the same tables give other moves, so that a bench does not mix their games.
const REVISION: &str = "endgame:2";

/// A table counts any shift of the walls as failure, and the search may live through one. So a
/// table is heeded only up to some chance of failure: a low one if its goal is easy anyway.
const fn failure_limit(goal: u8) -> f32 {
    match goal {
        ..8 => 0.05,
        8 | 9 => 0.9,
        _ => 0.999,
    }
}

pub fn register(registry: &mut Registry) {
    registry.searchers.add(
        "Endgame",
        "Answers from the endgame tables where they apply; `pilot2048 tables build` makes them. \
         searcher: the one that plays everywhere else.",
        |options: Options, context| {
            let inner = context.searcher(&options.searcher)?;
            let table_set = context.shared::<OnceLock<Arc<TableSet>>>();
            let open = || {
                Arc::new(TableSet::open(
                    super::folder(),
                    context.config().four_chance(),
                ))
            };
            let table_set = Arc::clone(table_set.get_or_init(open));
            Ok(Box::new(Endgame { table_set, inner }))
        },
    );
}

#[derive(Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename = "Endgame")]
struct Options {
    searcher: Spec,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            searcher: Spec::new("Expectimax(depth: 3)"),
        }
    }
}

struct Endgame {
    table_set: Arc<TableSet>,
    inner: Box<dyn Searcher>,
}

impl Endgame {
    fn look_up(&self, board: &Board) -> Option<Decision> {
        Symmetry::ALL.into_iter().find_map(|symmetry| {
            let view = symmetry.board(board);
            let wide = (self.table_set.wide().iter())
                .filter_map(|table| Some((table, table.formation.layout_of(&view)?)));
            let basic = (query::queries(&view).into_iter().flatten())
                .filter_map(|query| Some((self.table_set.table_for(query)?, query.layout)));
            (wide.chain(basic)).find_map(|(table, layout)| answer(table, layout, &view, symmetry))
        })
    }
}

/// What `table` says about the board that `symmetry` turned into `view`, if it is worth heeding.
fn answer(table: &OpenTable, layout: Layout, view: &Board, symmetry: Symmetry) -> Option<Decision> {
    let (formation, masked) = (&table.formation, layout.masked(view));
    let too_large = cells::mask_from(view, formation.goal + 1) & !layout.walls;
    if too_large != 0 || formation.reached_cell(&masked).is_some() {
        return None;
    }
    // Minus the chances of failure: small ones would all round to one chance of success.
    let mut safeties = [None; 4];
    for (direction, slide) in moves::legal(view) {
        // A small wall can merge with a free tile, which the masked board does not show.
        let stays = |cell: usize| slide.board.exponents()[cell] >= view.exponents()[cell];
        let failure = match masked.slide(direction) {
            Some(slide) if cells::bits(formation.still_walls() & FIVE.walls).all(stays) => {
                table.failure(Packed::new(&slide.board))?
            }
            _ => 1.0,
        };
        safeties[direction as usize] = Some(-failure);
    }
    let safeties = symmetry.undo(safeties);
    let best = moves::best(&safeties)?;
    let mut decision = Decision::new(best, safeties.map(|safety| Some(1.0 + safety?)));
    decision.goal = Some(1 << formation.goal);
    let is_heeded = -safeties[best as usize]? <= failure_limit(formation.goal);
    is_heeded.then_some(decision)
}

impl Searcher for Endgame {
    fn search(&mut self, position: &Position, limits: &Limits) -> Result<Option<Decision>> {
        match position.board().and_then(|board| self.look_up(&board)) {
            Some(decision) => Ok(Some(decision)),
            None => self.inner.search(position, limits),
        }
    }

    fn start_game(&mut self, seed: u64) {
        self.inner.start_game(seed);
    }

    fn loaded(&self) -> Vec<String> {
        let mut names = vec![REVISION.to_owned()];
        names.extend(self.table_set.contents());
        names.extend(self.inner.loaded());
        names
    }
}
