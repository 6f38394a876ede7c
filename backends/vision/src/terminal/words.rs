//! Finds the numbers and the marks for empty cells among a terminal's characters.

use std::ops::Range;

use pilot2048_core::{Frame, Point, Rect};

use super::punctuation;
use crate::{
    edges::{Edges, Region},
    glyphs::GlyphCache,
    network::Activations,
    order::{pair, sort},
    rgb::{Rgb, frame_of},
    text::{OcrLine, strip::Greyscale},
};

/// The step in colour that is a character's edge, and not the ringing of a JPEG.
pub(super) const INK_STEP: u8 = 32;
/// In pixels, with the edges: from a terminal's smallest font to a large one at 300%.
pub(super) const DIGIT_HEIGHTS: std::ops::RangeInclusive<u32> = 7..=80;
/// A picture with more is a photo or a texture, and would take too long.
const MOST_MARKS: usize = 40_000;
/// The widest gap within a number, in its heights. A space leaves more.
const LETTER_GAP: f32 = 0.7;
/// A broken number may be misread as a few letters, but not with so many.
const LEAST_LETTERS: usize = 4;
/// What compression leaves beside a mark, as a share of the mark's own contrast.
const STRONGEST_RINGING: f32 = 0.5;

/// The text in a picture.
#[derive(Default)]
pub(super) struct Page {
    /// The words, dots and single dashes, from the top down. Bars, lines and commas are left out.
    pub words: Vec<Rect>,
    /// The brackets that stand beside a word.
    pub brackets: Vec<Rect>,
}

pub(super) fn find(edges: &Edges) -> Page {
    let regions = edges.regions(|step| step > INK_STEP);
    let mut marks: Vec<_> = regions
        .filter_map(|region| as_mark(edges, region))
        .map(|mark| punctuation::without_comma(edges, mark))
        .collect();
    if marks.len() > MOST_MARKS {
        return Page::default();
    }
    sort(&mut marks, |mark| pair(mark.x, mark.y));
    let (marks, brackets) = punctuation::sort_out(&marks);
    // Each with whether it is a row of dashes.
    let (mut open, mut words) = (Vec::<(Rect, bool)>::new(), Vec::new());
    for (index, mark) in marks.into_iter().enumerate() {
        if index % 32 == 0 {
            let reach = |word: Rect| word.right() + 2 * word.height.max(12) as i32;
            words.extend(open.extract_if(.., |(word, _)| reach(*word) < mark.x));
        }
        // A faint digit comes in pieces, and the last may join all that came before.
        let (mut whole, mut is_line) = (mark, false);
        while let Some(place) = open.iter().rposition(|(word, _)| goes_on(*word, whole)) {
            let (word, was_line) = open.swap_remove(place);
            is_line = is_flat(word) && is_flat(whole) && (was_line || whole.x >= word.right());
            whole = word.union(whole);
        }
        open.push((whole, is_line));
    }
    let mut words: Vec<_> = (words.into_iter().chain(open))
        .filter(|&(word, is_line)| {
            !is_line && word.height > 1 && (word.height > 4 || word.width <= 7 * word.height.max(2))
        })
        .map(|(word, _)| word)
        .collect();
    sort(&mut words, |word| pair(word.y, word.x));
    Page { words, brackets }
}

fn as_mark(edges: &Edges, region: Region) -> Option<Rect> {
    let rect = edges.bounds_of(region);
    let is_frame = 10 * u64::from(region.area) < region.box_area();
    (rect.height <= *DIGIT_HEIGHTS.end() && !is_frame).then_some(rect)
}

fn is_flat(mark: Rect) -> bool {
    2 * mark.width >= 3 * mark.height && mark.height < *DIGIT_HEIGHTS.start()
}

fn goes_on(word: Rect, mark: Rect) -> bool {
    let shared = word.bottom().min(mark.bottom()) - word.y.max(mark.y);
    let (low, high) = (word.height.min(mark.height), word.height.max(mark.height));
    let reach = match is_flat(word) && is_flat(mark) {
        true => 1.6 * mark.width.min(12) as f32,
        false => LETTER_GAP * high as f32,
    };
    let gap = (mark.x - word.right()).max(word.x - mark.right());
    // The upper and lower part of a faint digit.
    let is_stacked = shared > 0
        && gap < 0
        && !is_flat(word)
        && !is_flat(mark)
        && mark.width.max(word.width) <= high;
    is_stacked || (5 * shared >= 3 * low as i32 && gap as f32 <= reach)
}

/// Whether a word is dithering or the ringing of a JPEG, beside digits of this height. A full stop is larger.
pub(super) fn is_speck(word: Rect, digit_height: u32) -> bool {
    word.height <= digit_height / 12 + u32::from(digit_height >= 14)
        && word.width <= digit_height / 5
}

/// Whether a word is a dot or a dash, beside digits of this height.
pub(super) fn is_placeholder(word: Rect, digit_height: u32) -> bool {
    2 * word.height <= digit_height + 1 && word.width <= digit_height + 1
}

/// Whether there is only paper above and below a dot or a dash. Else it is a piece of a faint digit.
pub(super) fn stands_alone(frame: &Frame, mark: Rect, digit_height: u32) -> bool {
    let paper = paper_around(frame, mark);
    let most_ink = |rows: Range<i32>| {
        let points = rows.flat_map(|y| (mark.x..mark.right()).map(move |x| Point::new(x, y)));
        points
            .map(|point| Rgb::at(frame, point).distance(paper))
            .fold(0.0, f32::max)
    };
    let reach = 2 * digit_height as i32 / 5;
    let beside = most_ink(mark.y - reach..mark.y - 1)
        .max(most_ink(mark.bottom() + 1..mark.bottom() + reach));
    beside < STRONGEST_RINGING * most_ink(mark.y..mark.bottom())
}

fn paper_around(frame: &Frame, word: Rect) -> Rgb {
    let rim = [0.0, 0.33, 0.67, 0.99].map(|across| [(across, 0.0), (across, 0.99)]);
    Rgb::median::<8>(std::array::from_fn(|index| {
        let (across, down) = rim[index / 2][index % 2];
        Rgb::at(frame, word.grown(1).point_at(across, down))
    }))
}

/// Whether a word is made of letters, as "Score" is, and so no cell.
pub(super) fn is_prose(frame: &Frame, word: Rect) -> bool {
    let area = word.grown(word.height).intersection(frame.bounds());
    area.filter(|_| word.width >= 2 * word.height)
        .is_some_and(|area| {
            let grey = Greyscale::of(frame, area);
            let word = Rect::new(word.x - area.x, word.y - area.y, word.width, word.height);
            let [(paper, lightest), (_, darkest)] =
                [true, false].map(|is_light| grey.paper_and_ink(word, is_light));
            let is_light = lightest - paper > paper - darkest;
            let text =
                OcrLine::read(&grey, word, is_light, &mut Activations::default()).likeliest();
            text.chars().filter(char::is_ascii_alphabetic).count() >= LEAST_LETTERS
                && !text.contains(|character: char| character.is_ascii_digit())
        })
}

/// The exponent that a word certainly stands for. It is read as if it stood alone on a tile, which
/// is what the network knows.
pub(super) fn read(frame: &Frame, word: Rect, cache: &mut GlyphCache) -> Option<u8> {
    let around = word.grown(1);
    let paper = paper_around(frame, word);
    let tile = word.grown(word.height + 2);
    let tile = frame_of(tile.width, tile.height, |at| {
        let (x, y) = (tile.x + at.x, tile.y + at.y);
        match around.contains(Point::new(x, y)) {
            true => frame.pixel(x, y),
            false => paper.bytes(),
        }
    })?;
    let content = cache.read(&tile, [tile.bounds()]).pop()?;
    content
        .certain_exponent()
        .or_else(|| cache.confirm_by_ocr(&tile, &content))
}
