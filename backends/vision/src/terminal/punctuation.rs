//! Tells bars, brackets and commas from the marks that make up numbers.

use pilot2048_core::Rect;

use super::words::{DIGIT_HEIGHTS, INK_STEP};
use crate::edges::Edges;

/// The marks that are no punctuation, and the brackets. All are sorted by their left ends.
pub(super) fn sort_out(marks: &[Rect]) -> (Vec<Rect>, Vec<Rect>) {
    let (mut kept, mut brackets) = (Vec::new(), Vec::new());
    for &mark in marks {
        // A comma is low, but the digit before it is not.
        let reach = 3 * mark.height as i32;
        let [first, last] = [mark.x - reach, mark.right() + reach]
            .map(|x| marks.partition_point(|other| other.x < x));
        let beside = || marks[first..last].iter().copied();
        let is_narrow = 2 * mark.width <= mark.height;
        let hangs_from_digit =
            || mark.width <= mark.height && beside().any(|digit| is_comma(mark, digit));
        if is_narrow && beside().any(|digit| is_bracket(mark, digit)) {
            brackets.push(mark);
        } else if !is_bar(mark) && !hangs_from_digit() {
            kept.push(mark);
        }
    }
    (kept, brackets)
}

/// Takes off a comma that touches its digit, as in small type: a low end that hangs below the rest.
pub(super) fn without_comma(edges: &Edges, mark: Rect) -> Rect {
    let height = mark.height as i32;
    let is_ink = |x, y| edges.step_at(x, y) > INK_STEP;
    let trimmed = || {
        let is_tall = |&x: &i32| (mark.y..mark.y + height / 2).any(|y| is_ink(x, y));
        let end = 1 + (mark.x..mark.right()).rev().find(is_tall)?;
        (height / 5 + 1..=height * 2 / 3)
            .contains(&(mark.right() - end))
            .then_some(())?;
        let foot = 1
            + (mark.y..mark.bottom())
                .rev()
                .find(|&y| (mark.x..end).any(|x| is_ink(x, y)))?;
        (1 + height / 14..=height / 3)
            .contains(&(mark.bottom() - foot))
            .then(|| Rect::new(mark.x, mark.y, end.abs_diff(mark.x), foot.abs_diff(mark.y)))
    };
    let may_be_digit = DIGIT_HEIGHTS.contains(&mark.height) && 3 * mark.width > 2 * mark.height;
    may_be_digit.then(trimmed).flatten().unwrap_or(mark)
}

fn is_bar(mark: Rect) -> bool {
    mark.height >= *DIGIT_HEIGHTS.start() && 4 * mark.width < mark.height + 4
}

/// A bracket reaches below the line, which a 1 does not.
fn is_bracket(mark: Rect, digit: Rect) -> bool {
    let gap = (digit.x - mark.right()).max(mark.x - digit.right());
    mark.y <= digit.y
        && mark.bottom() - digit.bottom() >= (digit.height as i32 / 10).max(1)
        && (digit.height + 2..=digit.height * 5 / 3).contains(&mark.height)
        && (0..=2 * digit.height as i32).contains(&gap)
        && DIGIT_HEIGHTS.contains(&digit.height)
}

/// A comma hangs from the foot of the digit before it.
fn is_comma(mark: Rect, digit: Rect) -> bool {
    let height = digit.height as i32;
    (digit.y + 3 * height / 5..digit.bottom()).contains(&mark.y)
        && mark.bottom() > digit.bottom()
        && 3 * mark.height <= 2 * digit.height
        && (0..=height / 2).contains(&(mark.x - digit.right()))
        && DIGIT_HEIGHTS.contains(&digit.height)
}
