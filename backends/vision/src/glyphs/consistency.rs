//! Checks the cells of one board against each other.

use super::{CERTAIN, Content, PLAUSIBLE, SAME_COLOUR, SURE, classes::OTHER, count, only};
use crate::{grid::Grid, order::quantile};

/// The distance within which two cells differ only by compression.
pub(crate) const SAME_PAINT: f32 = 4.0;
/// In a cell's heights. A larger mark could hide a tile.
const LARGEST_POINTER: f32 = 0.4;
/// In a cell's sides. A new tile that is still growing lies nearer to the middle.
const OFF_MIDDLE: f32 = 0.07;

/// Accepts numbers that are set to the right of wide cells, as in text games, if all of them are.
pub(crate) fn allow_right_alignment(grid: &Grid, contents: &mut [Content]) {
    if grid.x.pitch <= 1.3 * grid.y.pitch {
        return;
    }
    let numbers = contents.iter().filter(|content| content.likeliest().0 > 0);
    let ends = numbers.filter_map(|content| Some(content.glyph.as_ref()?.right));
    let (first, last) = ends.fold((1.0f32, 0.0f32), |(first, last), end| {
        (first.min(end), last.max(end))
    });
    for content in contents {
        content.is_aligned_right = first > 0.6 && last - first < 0.07;
    }
}

/// Uses that equal tiles of one board look alike, and that its empty cells do.
pub(crate) fn reconcile(contents: &mut [Content]) {
    for index in 0..contents.len() {
        if contents[index].exponent().is_none() {
            let twins: Vec<_> = contents
                .iter()
                .filter(|other| other.looks_like(&contents[index], 0.93))
                .collect();
            let mean = |class: usize| {
                twins.iter().map(|twin| twin.chances[class]).sum::<f32>() / twins.len() as f32
            };
            if twins.len() > 1 {
                contents[index].chances = std::array::from_fn(mean);
            }
        }
    }
    for index in 0..contents.len() {
        if is_under_pointer(&contents[index], contents) {
            contents[index].glyph = None;
            contents[index].chances = only(0, 1.0);
        }
    }
    // Among clear tiles an odd glyph is an odd font, and only has to be told from the other 16.
    let in_doubt = count(contents, |content| content.exponent().is_none());
    if count(contents, Content::is_foreign) == 0
        && count(contents, Content::is_tile) >= in_doubt.max(2)
    {
        for content in contents.iter_mut() {
            let (class, chance) = content.likeliest();
            if (1..OTHER).contains(&class)
                && (0.6..SURE).contains(&chance)
                && chance >= CERTAIN * (1.0 - content.chances[OTHER])
            {
                content.chances[class] = SURE;
            }
        }
    }
    let suspects: Vec<_> = contents
        .iter()
        .map(|content| is_contradicted(content, contents))
        .collect();
    let empties = contents.iter().filter(|content| content.is_empty());
    let empties_differ = !are_linked(empties.collect(), |one, other| {
        // Behind glass, a cell's colour changes with that of its surround, but only so far.
        let distance = one.colour.distance(other.colour);
        let relative = (one.colour - one.surround).distance(other.colour - other.surround);
        (1.5 * relative).clamp(distance / 3.0, distance)
    });
    for (content, is_suspect) in contents.iter_mut().zip(suspects) {
        content.is_suspect = is_suspect || (empties_differ && content.is_empty());
    }
}

/// Whether it is an empty cell with a pointer or a touch marker on it: a small mark that is no
/// number, on the colour that the blank cells have and no tile has.
fn is_under_pointer(content: &Content, board: &[Content]) -> bool {
    let Some(glyph) = &content.glyph else {
        return false;
    };
    let blanks = board.iter().filter(|other| other.glyph.is_none());
    let mut tiles = board.iter().filter(|other| other.is_tile()).peekable();
    !content.is_torn
        && content.chances[1..OTHER].iter().sum::<f32>() < PLAUSIBLE
        && glyph.bounds.width.max(glyph.bounds.height) as f32
            <= LARGEST_POINTER * content.cell.height as f32
        && glyph.offset.iter().any(|offset| offset.abs() > OFF_MIDDLE)
        && blanks
            .filter(|blank| blank.colour.distance(content.colour) < SAME_PAINT)
            .count()
            >= 2
        && tiles.peek().is_some()
        && tiles.all(|tile| tile.colour.distance(content.colour) > SAME_COLOUR)
}

fn is_contradicted(content: &Content, board: &[Content]) -> bool {
    // Where empty cells have a dot, a blank one is a tile whose number is too faint.
    let is_blank = (content.glyph.as_ref()).is_none_or(|glyph| glyph.contrast < 14.0);
    if content.is_empty() && is_blank {
        let is_dot = |other: &Content| other.likeliest().0 == 0 && other.is_marked();
        return board
            .iter()
            .any(|other| is_dot(other) && other.colour.distance(content.colour) > SAME_COLOUR);
    }
    let (Some(exponent), Some(glyph)) = (content.exponent(), &content.glyph) else {
        return false;
    };
    // A new tile that is still growing is too small to trust.
    let tiles = board.iter().filter(|other| other.is_tile());
    let mut heights: Vec<_> = tiles
        .filter_map(|tile| Some(tile.glyph.as_ref()?.height))
        .collect();
    if (1..=3).contains(&exponent) && glyph.height < 0.5 * quantile(&mut heights, 0.5) {
        return true;
    }
    board
        .iter()
        .any(|other| match (other.exponent(), &other.glyph) {
            // Where empty cells are blank, a mark is something else.
            (Some(0), None) => exponent == 0 && content.is_marked(),

            (Some(same), Some(_)) if same == exponent => {
                exponent > 0
                    && !content.is_certain()
                    && content.colour.distance(other.colour) > 2.0 * SAME_COLOUR
            }
            (Some(_), Some(_)) => !content.is_certain() && content.looks_like(other, 0.97),
            _ => false,
        })
}

/// Whether small steps in colour lead from each item to every other, as across a gradient.
pub(crate) fn are_linked<T: Copy>(mut items: Vec<T>, step: impl Fn(T, T) -> f32) -> bool {
    let mut reached: Vec<_> = items.pop().into_iter().collect();
    while let Some(from) = reached.pop() {
        reached.extend(items.extract_if(.., |&mut item| step(from, item) < 1.25 * SAME_COLOUR));
    }
    items.is_empty()
}
