//! Paints boards as the original game shows them.

use pilot2048_core::{Board, Frame, Overlay, Position, Rect};

use super::canvas::{Canvas, text_width};
use crate::{classic, grid::Grid, rgb::Rgb};

/// The original's board is this many CSS pixels wide.
const UNITS: f32 = 500.0;

/// Paints boards as the original game shows them.
pub struct ClassicPainter {
    board: Rect,
    grid: Grid,
    empty_board: Canvas,
    /// By exponent, each drawn when it is first needed.
    tiles: [Option<Canvas>; Board::MAX_EXPONENT as usize + 1],
}

impl ClassicPainter {
    /// A painter of boards `board_px` wide, kept within 140 to 8000, on a margin of the page.
    pub fn new(board_px: u32) -> Self {
        let side = board_px.clamp(140, 8000);
        let margin = side / 12;
        let board = Rect::new(margin as i32, margin as i32, side, side);
        let grid = Grid::within(board, (0.03 * side as f32).round());
        let mut empty_board = Canvas::new(side + 2 * margin, side + 2 * margin, classic::PAGE);
        empty_board.fill(board, classic::BOARD, 1.0);
        let mut painter = Self {
            board,
            grid,
            empty_board,
            tiles: Default::default(),
        };
        for cell in 0..16 {
            painter
                .empty_board
                .fill(painter.cell(cell), classic::EMPTY, 1.0);
        }
        painter
    }

    /// A picture of `board`, under the message of a won or lost game if there is one.
    pub fn paint(&mut self, board: &Position, overlay: Option<Overlay>) -> Frame {
        let mut canvas = self.empty_board.clone();
        for (cell, &exponent) in board.exponents().iter().enumerate() {
            if exponent > 0 {
                let rect = self.cell(cell);
                let tile = self.tiles[usize::from(exponent)]
                    .get_or_insert_with(|| draw_tile(exponent, rect.width));
                canvas.paste(tile, rect.x as usize, rect.y as usize);
            }
        }
        if let Some(overlay) = overlay {
            self.draw_overlay(&mut canvas, overlay);
        }
        canvas.into_frame()
    }

    /// The "Keep going" button of the winning overlay.
    pub fn keep_going(&self) -> Rect {
        self.scaled([124.0, 341.0, 130.0, 40.0])
    }

    /// The "Try again" button of `overlay`.
    pub fn try_again(&self, overlay: Overlay) -> Rect {
        let left = if overlay == Overlay::Won {
            267.0
        } else {
            195.0
        };
        self.scaled([left, 341.0, 118.0, 40.0])
    }

    /// Where a cell is painted. All cells have one size, so that one sprite serves them all.
    pub fn cell(&self, cell: usize) -> Rect {
        let (corner, side) = (self.grid.cell(cell), self.grid.x.cell().round() as u32);
        Rect::new(corner.x, corner.y, side, side)
    }

    fn scaled(&self, units: [f32; 4]) -> Rect {
        let [x, y, width, height] =
            units.map(|units| (units * self.board.width as f32 / UNITS).round());
        let (x, y) = (self.board.x + x as i32, self.board.y + y as i32);
        Rect::new(x, y, width as u32, height as u32)
    }

    fn draw_overlay(&self, canvas: &mut Canvas, overlay: Overlay) {
        let scale = self.board.width as f32 / UNITS;
        canvas.fill(
            self.board,
            classic::overlay_colour(overlay),
            classic::OVERLAY_OPACITY,
        );
        let mut buttons = vec![(self.try_again(overlay), "Try again")];
        let (message, ink) = if overlay == Overlay::Won {
            buttons.push((self.keep_going(), "Keep going"));
            ("You win!", classic::LIGHT_TEXT)
        } else {
            ("Game over!", classic::DARK_TEXT)
        };
        let banner = self.scaled([0.0, 222.0, UNITS, 60.0]);
        canvas.write(banner, message, 60.0 * scale, ink);
        for (rect, label) in buttons {
            canvas.fill(rect, classic::BUTTON, 1.0);
            canvas.write(rect, label, 18.0 * scale, classic::LIGHT_TEXT);
        }
    }
}

fn draw_tile(exponent: u8, side: u32) -> Canvas {
    let colour = classic::TILES.get(usize::from(exponent) - 1);
    let colour = colour.map_or(classic::LARGER, |&code| Rgb::hex(code));
    let mut tile = Canvas::new(side, side, colour);
    let number = (1u32 << exponent).to_string();
    let size = match exponent {
        ..=6 => 0.51,
        7..=9 => 0.42,
        _ => 0.33f32.min(0.88 / text_width(&number, 1.0)),
    };
    let ink = if exponent <= 2 {
        classic::DARK_TEXT
    } else {
        classic::LIGHT_TEXT
    };
    let place = Rect::new(0, 0, side, side);
    tile.write(place, &number, size * side as f32, ink);
    tile
}
