//! Finds the numbers and the marks for empty cells among a terminal's characters.

use std::ops::{Range, RangeInclusive};

use pilot2048_core::{Frame, Rect};

use super::ink::{self, Mark};
use crate::{
    edges::Edges,
    order::{pair, quantile, sort},
};

/// The step in colour at the edge of a faint character.
const INK_STEP: u8 = 24;
/// In pixels: from a terminal's smallest font to a large one at 300%.
pub(super) const DIGIT_HEIGHTS: RangeInclusive<u32> = 6..=80;
/// A picture with more is a photo or a texture, and would take too long.
const MOST_MARKS: usize = 40_000;
/// The share of a digit's contrast that a dot or a dash has at least, and compression's specks not.
const FAINTEST_DOT: f32 = 0.3;
/// The share of a character's contrast that its ringing has at most, and how far that reaches.
const RINGING: f32 = 0.35;
const JPEG_BLOCK: u32 = 8;
/// The width of a digit in most fonts, in its height.
pub(super) const USUAL_WIDTH: f32 = 0.7;

/// The text in a picture.
pub(super) struct Page {
    /// The words, dots and single dashes, from the top down. Bars, brackets, lines and commas are
    /// left out.
    pub words: Vec<Mark>,
    /// The usual width of the characters of each height.
    widths: Vec<f32>,
}

/// The type of one board.
#[derive(Clone, Copy)]
pub(super) struct Font {
    /// Of a digit, in pixels.
    pub height: f32,
    pub width: f32,
    pub contrast: f32,
}

impl Font {
    /// Whether `word` is as tall as a digit.
    pub fn is_text(self, word: Rect) -> bool {
        (word.height as f32 - self.height).abs() <= 1.0 + self.height / 5.0
    }

    /// Whether `word` is lower than a digit, but too wide for a dot and too thick for a dash.
    pub fn is_blot(self, word: Rect) -> bool {
        self.is_placeholder(word)
            && word.width as f32 > 0.8 * self.width
            && word.height as f32 > 2.0 + 0.25 * self.height
    }

    /// Whether `word` is a dot or a dash.
    pub fn is_placeholder(self, word: Rect) -> bool {
        word.height as f32 <= 0.55 * self.height && word.width as f32 <= 1.5 * self.width + 1.0
    }
}

impl Page {
    pub fn of(frame: &Frame, edges: &Edges) -> Option<Self> {
        let regions = edges.regions(|step| step > INK_STEP).filter_map(|region| {
            let rect = edges.bounds_of(region);
            let is_frame = 10 * u64::from(region.area) < region.box_area();
            (rect.height <= *DIGIT_HEIGHTS.end() && !is_frame).then_some(rect)
        });
        let regions: Vec<_> = regions.collect();
        if regions.len() > MOST_MARKS {
            return None;
        }
        let mut marks = Vec::from_iter(
            regions
                .into_iter()
                .flat_map(|region| ink::characters(frame, region)),
        );
        sort(&mut marks, |mark| pair(mark.rect.x, mark.rect.y));
        // The hole in a large digit has an edge of its own.
        let is_hole = |mark: &Mark| {
            let [first, last] = [mark.rect.x - *DIGIT_HEIGHTS.end() as i32, mark.rect.x]
                .map(|x| marks.partition_point(|other| other.rect.x < x));
            marks[first..last]
                .iter()
                .any(|other| other.rect.union(mark.rect) == other.rect)
        };
        let marks = Vec::from_iter(marks.iter().filter(|mark| !is_hole(mark)).copied());
        let mut page = Self {
            words: Vec::new(),
            widths: usual_widths(&marks),
        };
        let characters = marks.iter().filter(|mark| !is_punctuation(**mark, &marks));
        page.words = page.join(characters.copied());
        sort(&mut page.words, |word| pair(word.rect.y, word.rect.x));
        Some(page)
    }

    /// The type of a board in which `word` is a number.
    pub fn font_of(&self, word: Mark) -> Font {
        Font {
            height: word.rect.height as f32,
            width: self.width(word.rect.height),
            contrast: word.contrast,
        }
    }

    fn width(&self, height: u32) -> f32 {
        let known = self.widths.get(height as usize).copied();
        known.unwrap_or(USUAL_WIDTH * height as f32)
    }

    /// The words whose middles lie in these `rows` of pixels and that may be written in `font`.
    pub fn within(&self, rows: Range<f32>, font: Font) -> impl Iterator<Item = Rect> + Clone {
        let [first, last] = [rows.start - font.height, rows.end]
            .map(|y| self.words.partition_point(|word| (word.rect.y as f32) < y));
        let is_wanted = move |Mark { rect, contrast }: &&Mark| {
            let (width, height) = (rect.width as f32, rect.height as f32);
            let is_speck =
                *contrast < FAINTEST_DOT * font.contrast || width.max(height) < font.height / 9.0;
            // Such as `+---+---+` or `====`.
            let is_rule = width > 3.0 * font.width;
            rows.contains(&middle(*rect))
                && height <= 1.5 * font.height
                && (height > 0.65 * font.height || !(is_speck || is_rule))
        };
        self.words[first..last]
            .iter()
            .filter(is_wanted)
            .map(|word| word.rect)
    }

    /// Joins characters, which come from left to right, into words.
    fn join(&self, characters: impl Iterator<Item = Mark>) -> Vec<Mark> {
        // Each with whether it is a row of dashes.
        let (mut open, mut words) = (Vec::<(Mark, bool)>::new(), Vec::new());
        for (index, mark) in characters.enumerate() {
            if index % 32 == 0 {
                let reach = |word: Rect| word.right() + 2 * word.height.max(16) as i32;
                words.extend(open.extract_if(.., |(word, _)| reach(word.rect) < mark.rect.x));
            }
            // A faint digit comes in pieces, and the last may join all that came before.
            let (mut whole, mut is_line) = (mark, false);
            while let Some(place) = open
                .iter()
                .rposition(|(word, _)| self.goes_on(word.rect, whole.rect))
            {
                let (word, was_line) = open.swap_remove(place);
                is_line = is_flat(word.rect)
                    && is_flat(whole.rect)
                    && (was_line || whole.rect.x >= word.rect.right());
                whole = word.union(whole);
            }
            open.push((whole, is_line));
        }
        let words = words.into_iter().chain(open);
        words
            .filter(|(_, is_line)| !is_line)
            .map(|(word, _)| word)
            .collect()
    }

    fn goes_on(&self, word: Rect, mark: Rect) -> bool {
        let shared = word.bottom().min(mark.bottom()) - word.y.max(mark.y);
        let (low, high) = (word.height.min(mark.height), word.height.max(mark.height));
        let reach = if is_flat(word) && is_flat(mark) {
            1.2 * mark.width.min(16) as f32
        } else if 2 * low < high {
            // A piece of a faint digit lies close to the rest. A speck further off must not widen it.
            1.0 + self.width(high) / 8.0
        } else {
            // A space leaves more than a character's width.
            0.95 * self.width(high)
        };
        let gap = (mark.x - word.right()).max(word.x - mark.right());
        // The upper and lower part of a faint digit.
        let is_stacked = shared >= -1
            && gap < 0
            && !is_flat(word)
            && !is_flat(mark)
            && mark.width.max(word.width) <= 2 * high;
        is_stacked || (5 * shared >= 3 * low as i32 && gap as f32 <= reach)
    }
}

/// The height of the middle of a word.
pub(super) fn middle(word: Rect) -> f32 {
    word.y as f32 + word.height as f32 / 2.0
}

fn usual_widths(marks: &[Mark]) -> Vec<f32> {
    let mut by_height = vec![Vec::new(); *DIGIT_HEIGHTS.end() as usize + 3];
    for Rect { width, height, .. } in marks.iter().map(|mark| mark.rect) {
        if (0.4..1.4).contains(&(width as f32 / height as f32)) {
            // Round digits are a pixel taller than the others.
            for near in by_height.iter_mut().skip(height as usize - 1).take(3) {
                near.push(width as f32);
            }
        }
    }
    let usual = |(height, mut widths): (usize, Vec<f32>)| match widths.is_empty() {
        true => USUAL_WIDTH * height as f32,
        false => quantile(&mut widths, 0.5),
    };
    by_height.into_iter().enumerate().map(usual).collect()
}

fn is_flat(mark: Rect) -> bool {
    2 * mark.width >= 3 * mark.height && mark.height < *DIGIT_HEIGHTS.start()
}

/// Whether `mark` is a bar, a bracket, a comma, or a speck that compression has left beside
/// a character. `marks` are sorted by their left ends.
fn is_punctuation(
    Mark {
        rect: mark,
        contrast,
    }: Mark,
    marks: &[Mark],
) -> bool {
    let reach = 6 * mark.height as i32 + 32;
    let [first, last] = [mark.x - reach, mark.right() + reach]
        .map(|x| marks.partition_point(|other| other.rect.x < x));
    let digits = (marks[first..last].iter().map(|other| other.rect)).filter(|other| {
        *other != mark
            && DIGIT_HEIGHTS.contains(&other.height)
            && other.y < mark.bottom()
            && mark.y < other.bottom()
            && 3 * other.width > other.height
    });
    let gap = |digit: Rect| (digit.x - mark.right()).max(mark.x - digit.right());
    // A bar or a bracket is taller than the digits, which a 1 is not.
    let towers_over = |digit: Rect| {
        mark.height >= digit.height + (digit.height / 8).max(2)
            && 2 * mark.height <= 5 * digit.height
            && mark.y <= digit.y
            && mark.bottom() > digit.bottom()
            && gap(digit) >= 0
            && digits
                .clone()
                .any(|other| 7 * mark.width <= 6 * other.width)
    };
    let is_digit_with = |digit: Rect| {
        mark.height.abs_diff(digit.height) <= 1 && gap(digit) < digit.height as i32 * 2 / 3
    };
    let hangs_from = |digit: Rect| {
        let height = digit.height as i32;
        mark.y >= digit.y + 3 * height / 5
            && mark.width <= mark.height + 1
            && (0..=(3 * height / 4).max(digit.width.min(digit.height * 5 / 4) as i32))
                .contains(&(mark.x - digit.right()))
    };
    let is_tall = mark.height >= *DIGIT_HEIGHTS.start();
    let is_alone = || !digits.clone().any(is_digit_with);
    let outshines = |other: &Mark| {
        contrast < RINGING * other.contrast
            && other.rect.grown(JPEG_BLOCK).intersection(mark).is_some()
    };
    (!is_tall && mark.width < *DIGIT_HEIGHTS.start() && marks[first..last].iter().any(outshines))
        || (is_tall && 4 * mark.width <= mark.height && is_alone())
        || (is_tall
            && 5 * mark.width <= 3 * mark.height
            && digits
                .clone()
                .min_by_key(|&digit| gap(digit))
                .is_some_and(towers_over)
            && digits
                .clone()
                .filter(|digit| digit.height + 1 >= mark.height && 2 * digit.width > digit.height)
                .count()
                < 2
            && is_alone())
        || digits.clone().any(hangs_from)
}
