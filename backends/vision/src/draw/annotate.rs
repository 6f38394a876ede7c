//! Draws a reading on its frame.

use pilot2048_core::{BoardView, Cell, Frame, Overlay, Point, Reading, Rect};

use super::canvas::{Canvas, text_width};
use crate::rgb::Rgb;

const KNOWN: Rgb = Rgb::hex(0x00753a);
const DOUBTFUL: Rgb = Rgb::hex(0xc4002b);
const MARK: Rgb = Rgb::hex(0x0050e0);
const WHITE: Rgb = Rgb::hex(0xffffff);

/// A copy of `frame` that shows what was read: the grid, the sample points, each cell's value
/// (green) or `?` (red), any overlay, and the reason for doubt or for no board.
pub fn annotate(frame: &Frame, reading: &Reading) -> Frame {
    let mut canvas = Canvas::of(frame);
    let (remark, board) = match reading {
        Reading::NoBoard(reason) => (format!("No board: {reason}"), None),
        Reading::Board(view) => {
            draw_view(&mut canvas, view);
            let overlay = view.overlay.map(|overlay| match overlay {
                Overlay::Won => "Overlay: won.",
                _ => "Overlay: game over.",
            });
            let doubt = view
                .doubt
                .as_ref()
                .map(|doubt| format!("In doubt: {doubt}"));
            let parts: Vec<_> = overlay.into_iter().chain(doubt.as_deref()).collect();
            (parts.join(" "), Some(view.rect))
        }
    };
    draw_remark(&mut canvas, frame.bounds(), board, &remark);
    canvas.into_frame()
}

fn draw_view(canvas: &mut Canvas, view: &BoardView) {
    let thickness = 1 + view.rect.width / 400;
    canvas.outline(view.rect, thickness, MARK);
    for cell in &view.cells {
        draw_cell(canvas, cell, thickness);
    }
    let samples = view.cells.iter().filter_map(|cell| cell.sample);
    for Point { x, y } in samples {
        let point = Rect::new(x, y, 1, 1);
        canvas.fill(point.grown(thickness + 1), WHITE, 1.0);
        canvas.fill(point.grown(thickness), MARK, 1.0);
    }
}

fn draw_cell(canvas: &mut Canvas, cell: &Cell, thickness: u32) {
    let value = |exponent: u8| 1u64 << exponent.min(63);
    let (label, colour) = match (cell.candidates.known(), cell.growing) {
        (Some(0), _) => ("0".to_owned(), KNOWN),
        (Some(exponent), _) => (value(exponent).to_string(), KNOWN),
        (None, Some(exponent)) => (format!("{}?", value(exponent)), DOUBTFUL),
        (None, None) => ("?".to_owned(), DOUBTFUL),
    };
    canvas.outline(cell.rect, thickness, colour);
    // In the lower right corner, where it leaves the game's own number in sight.
    let size = (0.2 * cell.rect.height as f32).clamp(9.0, 200.0);
    let width = (text_width(&label, size) + 0.5 * size) as u32;
    let height = (1.15 * size) as u32;
    let x = cell.rect.right().saturating_sub_unsigned(width);
    let y = cell.rect.bottom().saturating_sub_unsigned(height);
    let tag = Rect::new(x, y, width, height);
    canvas.fill(tag, colour, 1.0);
    canvas.write(tag, &label, size, WHITE);
}

/// Writes a banner along the top, or along the bottom if the board leaves more room there.
fn draw_remark(canvas: &mut Canvas, bounds: Rect, board: Option<Rect>, remark: &str) {
    let size = (bounds.width as f32 / 60.0).clamp(11.0, 120.0);
    let mut lines = Vec::<String>::new();
    for word in remark.split_whitespace() {
        match lines.last_mut() {
            Some(line)
                if text_width(&format!("{line} {word}"), size) + size < bounds.width as f32 =>
            {
                line.extend([" ", word]);
            }
            _ => lines.push(word.to_owned()),
        }
    }
    let line_height = (1.4 * size) as i32;
    let top = match board {
        Some(board) if bounds.bottom().saturating_sub(board.bottom()) > board.y => {
            bounds.bottom() - line_height * lines.len() as i32
        }
        _ => 0,
    };
    for (line, number) in lines.iter().zip(0..) {
        let y = top + number * line_height;
        let rect = Rect::new(0, y, bounds.width, line_height as u32);
        canvas.fill(rect, DOUBTFUL, 0.85);
        canvas.write(rect, line, size, WHITE);
    }
}
