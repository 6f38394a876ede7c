//! Paints boards as the original game shows them.

use pilot2048_core::{Frame, Overlay, Position, Rect, Size};

use super::canvas::{Canvas, text_width};
use crate::{classic, grid::Grid, rgb::Rgb};

/// The original's board is this many CSS pixels wide.
const UNITS: f32 = 500.0;
/// The height in those pixels that an overlay's message and buttons need.
const OVERLAY_UNITS: f32 = 280.0;
/// In pixels: the shortest side of a board, and the pitch of its cells, that the estimators read.
const LEAST_SIDE: u32 = 140;
const LEAST_PITCH: u32 = 35;
/// As a share of the pitch.
const GAP: f32 = 0.12;

/// Paints boards as the original game shows them.
pub struct ClassicPainter {
    board_px: u32,
    size: Size,
    board: Rect,
    grid: Grid,
    empty_board: Canvas,
    /// By exponent, each drawn when it is first needed.
    tiles: [Option<Canvas>; Position::MAX_EXPONENT as usize + 1],
}

impl ClassicPainter {
    /// A painter of boards whose longer side has `board_px` pixels, on a margin of the page. That is
    /// at most 8000, and is raised until a cell has 35 and the shorter side about 140.
    pub fn new(board_px: u32) -> Self {
        Self::with_size(board_px, Size::STANDARD)
    }

    /// The same for a game that is not 4x4. Places are those of `size` until a board of another
    /// size is painted.
    pub fn with_size(board_px: u32, size: Size) -> Self {
        let [columns, rows] = [size.columns(), size.rows()].map(|cells| cells as u32);
        let (fewest, most) = (columns.min(rows), columns.max(rows));
        let side = board_px.clamp((LEAST_SIDE * most / fewest).max(LEAST_PITCH * most), 8000);
        let gap = (GAP * side as f32 / most as f32).round() as u32;
        let [width, height] = [columns, rows].map(|cells| (side - gap) * cells / most + gap);
        let margin = side / 12;
        let board = Rect::new(margin as i32, margin as i32, width, height);
        let grid = Grid::within(board, gap as f32, size);
        let mut empty_board = Canvas::new(width + 2 * margin, height + 2 * margin, classic::PAGE);
        empty_board.fill(board, classic::BOARD, 1.0);
        let mut painter = Self {
            board_px,
            size,
            board,
            grid,
            empty_board,
            tiles: Default::default(),
        };
        for cell in 0..size.cells() {
            painter
                .empty_board
                .fill(painter.cell(cell), classic::EMPTY, 1.0);
        }
        painter
    }

    /// A picture of `board`, under the message of a won or lost game if there is one.
    pub fn paint(&mut self, board: &Position, overlay: Option<Overlay>) -> Frame {
        if board.size() != self.size {
            *self = Self::with_size(self.board_px, board.size());
        }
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

    /// The pixels to one of the original's.
    fn scale(&self) -> f32 {
        (self.board.width as f32 / UNITS).min(self.board.height as f32 / OVERLAY_UNITS)
    }

    /// A box of the original's overlay, which lies in the middle of the board.
    fn scaled(&self, units: [f32; 4]) -> Rect {
        let [x, y, width, height] = units.map(|units| (units * self.scale()).round());
        let inset = |side: u32| ((side as f32 - UNITS * self.scale()) / 2.0).round();
        let x = self.board.x + (inset(self.board.width) + x) as i32;
        let y = self.board.y + (inset(self.board.height) + y) as i32;
        Rect::new(x, y, width as u32, height as u32)
    }

    fn draw_overlay(&self, canvas: &mut Canvas, overlay: Overlay) {
        let scale = self.scale();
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
