//! Finds the message and the buttons of the original game's overlays.

use pilot2048_core::{BoardView, Button, ButtonRole, Frame, Overlay, Point, Rect};

use super::{background::Background, locate::runs, palette::Palette};
use crate::{
    classic,
    grid::{Grid, Side},
    rgb::Rgb,
};

/// The places that are looked at along a gap, from one cell to the next.
const PROBES: i32 = 33;
/// Of all the gaps' probes, a pointer hides fewer, and the smallest message or button more.
const LEAST_HIDDEN: usize = 8;
/// How far from its own colour a tile may be where it swells over a gap.
const SWOLLEN_TILE_ERROR: f32 = 14.0;

/// Whether words or buttons lie across the gaps of a tinted board. Without them the tint is no
/// overlay, but a night light or a page that dims itself.
pub(super) fn has_message(
    frame: &Frame,
    grid: &Grid,
    background: &Background,
    palette: &Palette,
) -> bool {
    let Some(tint) = background.tint else {
        return false;
    };
    let probes = [Side::LEFT, Side::TOP].into_iter().flat_map(|side| {
        let (normal, along) = (side.normal(grid), side.along(grid));
        (1..normal.cells).flat_map(move |gap| {
            (0..PROBES * (along.cells - 1)).map(move |step| {
                let way = along.pitch * step as f32 / PROBES as f32;
                side.pixel(normal.line(gap), along.at(0, 0.5) + way)
            })
        })
    });
    let hidden = probes.map(|point| Rgb::at(frame, point)).filter(|&colour| {
        !background.matches(colour)
            && palette.tile_error(tint.remove_from(colour)) > SWOLLEN_TILE_ERROR
    });
    hidden.count() >= LEAST_HIDDEN
}

/// The buttons of the view's overlay, but only if they are just those that it should have.
pub(super) fn buttons(frame: &Frame, view: &BoardView) -> Vec<Button> {
    let keep_going = |rect| Button::new(ButtonRole::KeepGoing, "Keep going", rect);
    let try_again = |rect| Button::new(ButtonRole::Restart, "Try again", rect);
    match (view.overlay, button_boxes(frame, view.rect).as_slice()) {
        (Some(Overlay::Won), &[left, right]) => vec![keep_going(left), try_again(right)],
        (Some(Overlay::Over), &[only]) => vec![try_again(only)],
        _ => Vec::new(),
    }
}

/// The boxes in the buttons' colour, in reading order.
fn button_boxes(frame: &Frame, board: Rect) -> Vec<Rect> {
    let is_button = |x, y| Rgb::at(frame, Point::new(x, y)).distance(classic::BUTTON) < 14.0;
    let (side, height) = (board.width.min(board.height) as i32, board.height as i32);
    let mut found = Vec::<Rect>::new();
    // A label breaks up the rows through it, but not the padding above it or beside it.
    for y in (board.y + height * 2 / 5..board.bottom()).step_by(1 + side as usize / 100) {
        for run in runs((board.x..board.right()).map(|x| is_button(x, y)), board.x) {
            let beside_label = run.start + side / 50;
            let is_known = |button: &Rect| button.contains(Point::new(beside_label, y));
            if run.len() < side as usize / 8 || found.iter().any(is_known) {
                continue;
            }
            let is_side = |&y: &i32| is_button(beside_label, y);
            let above = (board.y..y).rev().take_while(is_side).count();
            let below = (y..board.bottom()).take_while(is_side).count();
            if above + below >= side as usize / 20 {
                let (length, depth) = (run.len() as u32, (above + below) as u32);
                found.push(Rect::new(run.start, y - above as i32, length, depth));
            }
        }
    }
    if let [first, second] = found[..]
        && (first.middle().y - second.middle().y).abs() < side / 20
        && first.x > second.x
    {
        found.swap(0, 1);
    }
    found
}
