//! Reads one word of a text game.

use pilot2048_core::{Candidates, Frame, Rect};

use super::{
    ink::paper_around,
    words::{Font, USUAL_WIDTH},
};
use crate::{
    glyphs::{GlyphCache, large_tiles, on_tile},
    network::Activations,
    text::{OcrLine, strip::Greyscale},
};

/// A broken number may be misread as a few letters, but is then mostly digits.
const LEAST_LETTERS: usize = 2;
/// A word is read at the usual width first, and if that leaves a doubt at these shares of it.
const WIDTHS: [f32; 3] = [1.0, 1.2, 0.8];

/// The tile or zero that a word certainly is, or else any.
pub(super) fn read(frame: &Frame, word: Rect, font: Font, cache: &mut GlyphCache) -> Candidates {
    let stretch = (USUAL_WIDTH * font.height / font.width).clamp(0.55, 1.4);
    for share in WIDTHS {
        let Some(tile) = on_tile(
            frame,
            word,
            paper_around(frame, word.grown(1)),
            share * stretch,
        ) else {
            break;
        };
        let content = cache.read(&tile, [tile.bounds()]).remove(0);
        if content.candidates() == large_tiles() {
            return large_tiles();
        }
        // Further tries are further chances of a mistake, so both networks must then agree.
        let certain = content.certain_exponent().filter(|_| share == WIDTHS[0]);
        if let Some(exponent) = certain.or_else(|| cache.confirm_by_ocr(&tile, &content)) {
            return Candidates::exactly(exponent);
        }
    }
    Candidates::ANY
}

/// Whether a word is made of letters, as "Score" is, and so no cell.
pub(super) fn is_prose(frame: &Frame, word: Rect, font: Font) -> bool {
    let area = word.grown(word.height).intersection(frame.bounds());
    area.filter(|_| word.width as f32 >= 2.6 * font.width)
        .is_some_and(|area| {
            let grey = Greyscale::of(frame, area);
            let word = Rect::new(word.x - area.x, word.y - area.y, word.width, word.height);
            let [(paper, lightest), (_, darkest)] =
                [true, false].map(|is_light| grey.paper_and_ink(word, is_light));
            let is_light = lightest - paper > paper - darkest;
            let text =
                OcrLine::read(&grey, word, is_light, &mut Activations::default()).likeliest();
            let [letters, digits] = [char::is_ascii_alphabetic, char::is_ascii_digit]
                .map(|kind| text.chars().filter(kind).count());
            letters >= LEAST_LETTERS && letters > 2 * digits
        })
}
