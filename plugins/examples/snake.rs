//! A heuristic that lines the tiles up by size, along a snake that starts in a corner.
//!
//! To write your own, change `evaluate`. Higher values are better, and no value may be below the
//! one that `semantics` gives for a lost game.

use std::array;

use pilot2048_plugins::{Board, Heuristic, Semantics, Stage, export_heuristic};

const CORNERS: [&str; 4] = ["top-left", "top-right", "bottom-left", "bottom-right"];

pub(crate) struct Snake {
    weights: [f32; 16],
}

impl Snake {
    /// `corner`: where the largest tile belongs. `decay`: each cell's weight against the one before.
    pub(crate) fn from_options(options: &str) -> Result<Self, String> {
        let (mut corner, mut decay) = (0, 0.5f32);
        for option in options.split([' ', ',']).filter(|word| !word.is_empty()) {
            match option.split_once('=') {
                Some(("corner", name)) => {
                    let known = CORNERS.iter().position(|&known| known == name);
                    corner = known.ok_or(format!("corner must be one of {CORNERS:?}"))?;
                }
                Some(("decay", number)) => {
                    let valid = number.parse().ok().filter(|&d| d > 0.0 && d < 1.0);
                    decay = valid.ok_or("decay must lie between 0 and 1")?;
                }
                _ => return Err(format!("unknown option `{option}`; use corner= and decay=")),
            }
        }
        let mirrored = |index: usize, flip: bool| if flip { 3 - index } else { index };
        let weights = array::from_fn(|cell| {
            let row = mirrored(cell / 4, corner >= 2);
            let column = mirrored(cell % 4, corner % 2 == 1);
            let place_on_snake = 4 * row + mirrored(column, row % 2 == 1);
            (0..place_on_snake).map(|_| decay).product()
        });
        Ok(Self { weights })
    }
}

impl Heuristic for Snake {
    fn semantics(&self) -> Semantics {
        Semantics::new(Stage::BeforeMove, 0.0)
    }

    fn evaluate(&self, board: &Board) -> f32 {
        let tiles = board
            .exponents()
            .map(|exponent| ((1u32 << exponent) & !1) as f32);
        tiles
            .iter()
            .zip(self.weights)
            .map(|(tile, weight)| tile * weight)
            .sum()
    }
}

export_heuristic!("snake", Snake::from_options);
