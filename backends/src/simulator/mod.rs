//! A game that needs no screen: the source paints it, and the input plays it.

mod page;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use pilot2048_core::{
    Action, Error, Focus, Frame, Game, InputSink, NoOptions, Position, Rect, Registry, Result,
    ScreenSource, Size, Slot, SourceKind,
};
use serde::{Deserialize, Serialize};

use self::page::Page;

const NAME: &str = "Simulator";
const BOARD_PIXELS: u32 = 400;

#[derive(Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Options {
    seed: u64,
    board: Option<String>,
    size: Option<Size>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            seed: 7,
            board: None,
            size: None,
        }
    }
}

pub(crate) fn register(registry: &mut Registry) {
    registry.sources.add(
        NAME,
        "Paints a seeded game in the classic look. board: a typed board to start from. size: \
         such as \"3x4\", in place of the config's.",
        |options: Options, context| {
            let start = options
                .board
                .map(|text| text.parse::<Position>())
                .transpose();
            let start = start.map_err(|error| context.refuse(format!("`board`: {error}")))?;
            let four_chance = context.config().four_chance();
            let game = match (start, options.size) {
                (Some(board), Some(size)) if board.size() != size => {
                    let conflict = format!("`board` is {}, but `size` is {size}", board.size());
                    return Err(context.refuse(conflict));
                }
                (Some(board), _) => Game::from_board(board, options.seed, 0, four_chance),
                (None, size) => {
                    let size = size.unwrap_or(context.config().size());
                    Game::new(size, options.seed, 0, four_chance)
                }
            };
            let shared = context.shared::<Shared>();
            *shared.lock() = Some(Page::new(game, options.seed, four_chance, BOARD_PIXELS));
            Ok(Box::new(Simulator(shared)))
        },
    );
    registry.inputs.add(
        NAME,
        "Plays the game that the Simulator source paints.",
        |_: NoOptions, context| {
            if context.config().spec(Slot::Source)?.name() != NAME {
                return Err(context.refuse("this input needs `source: Simulator`"));
            }
            Ok(Box::new(Simulator(context.shared())))
        },
    );
}

#[derive(Default)]
struct Shared(Mutex<Option<Page>>);

impl Shared {
    fn lock(&self) -> MutexGuard<'_, Option<Page>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

struct Simulator(Arc<Shared>);

impl ScreenSource for Simulator {
    fn capture(&mut self, _: Option<Rect>) -> Result<Option<Frame>> {
        Ok(self.0.lock().as_mut().map(Page::paint))
    }

    fn kind(&self) -> SourceKind {
        SourceKind::Simulation
    }

    fn focus(&mut self, _: Option<Rect>) -> Result<Focus> {
        Ok(Focus::OnBoard)
    }
}

impl InputSink for Simulator {
    fn send(&mut self, action: Action) -> Result<()> {
        let mut page = self.0.lock();
        let unbuilt = || Error::failed("the Simulator source was not built");
        page.as_mut().ok_or_else(unbuilt)?.act(action);
        Ok(())
    }

    fn supports(&self, action: Action) -> bool {
        !matches!(action, Action::KeepGoing | Action::Dismiss)
    }
}
