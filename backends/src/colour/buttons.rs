//! Finds the buttons of the original game's overlays.

use pilot2048_core::{BoardView, Frame, Overlay, Point, Rect};

use super::locate::runs;
use crate::{classic, rgb::Rgb};

/// Sets the view's buttons, but only if they are just those that its overlay has.
pub(super) fn find_buttons(frame: &Frame, view: &mut BoardView) {
    match (view.overlay, buttons(frame, view.rect).as_slice()) {
        (Some(Overlay::Won), &[left, right]) => {
            (view.keep_going, view.try_again) = (Some(left), Some(right));
        }
        (Some(Overlay::Over), &[only]) => view.try_again = Some(only),
        _ => {}
    }
}

/// The middle of each button in reading order.
fn buttons(frame: &Frame, board: Rect) -> Vec<Point> {
    let is_button = |x, y| Rgb::at(frame, Point::new(x, y)).distance(classic::BUTTON) < 14.0;
    let (width, height) = (board.width as i32, board.height as i32);
    let mut found = Vec::<Rect>::new();
    // A label breaks up the rows through it, but not the padding above it or beside it.
    for y in (board.y + height * 2 / 5..board.bottom()).step_by(1 + height as usize / 100) {
        for run in runs((board.x..board.right()).map(|x| is_button(x, y)), board.x) {
            let beside_label = run.start + width / 50;
            let is_known = |button: &Rect| button.contains(Point::new(beside_label, y));
            if run.len() < width as usize / 8 || found.iter().any(is_known) {
                continue;
            }
            let above = (board.y..y)
                .rev()
                .take_while(|&y| is_button(beside_label, y))
                .count();
            let below = (y..board.bottom())
                .take_while(|&y| is_button(beside_label, y))
                .count();
            if above + below >= height as usize / 20 {
                let (length, depth) = (run.len() as u32, (above + below) as u32);
                found.push(Rect::new(run.start, y - above as i32, length, depth));
            }
        }
    }
    let mut middles: Vec<_> = found
        .iter()
        .map(|button| button.point_at(0.5, 0.5))
        .collect();
    if let [first, second] = middles[..]
        && (first.y - second.y).abs() < height / 20
    {
        middles.sort_by_key(|middle| middle.x);
    }
    middles
}
