//! Reads the buttons of a dialog.

mod neighbours;
mod outline;
mod topic;
mod vocabulary;

use std::cmp::Reverse;

use pilot2048_core::{Button, ButtonRole, Frame, Rect};

pub use self::topic::topic_of;
use crate::{
    network::Activations,
    text::{
        OcrLine,
        lines::{self, Line},
        marks,
        strip::{Greyscale, Strip},
    },
};

/// The chance that a label's words must have, on average over several looks.
const CERTAIN: f32 = 0.85;
/// The same for a long label. Each letter adds doubt, but few other words are a letter away.
const CERTAIN_IF_LONG: f32 = 0.6;
/// The characters from which a label is long. "Confirm" is too close to "Conform".
const LONG: usize = 8;
/// In pixels. Lower text cannot be read with certainty.
const LEAST_HEIGHT: u32 = 7;
/// The widths of the shortest and the longest label, in their heights.
const WIDTHS: std::ops::RangeInclusive<f32> = 1.0..=28.0;
/// The width of an ordinary font's letters, in the line's heights. Wider ones are squeezed to it.
const LETTER_WIDTH: f32 = 0.85;
/// The squeeze with which a line is tried again, if its letters may be too wide to be read.
const TRIAL_SQUEEZE: f32 = 0.65;
/// Enough for the widest typewriter fonts. More would blur the letters together.
const TIGHTEST_SQUEEZE: f32 = 0.55;
/// In levels of brightness. Fainter words are disabled, or lie behind an overlay.
const LEAST_CONTRAST: f32 = 28.0;
/// Bounds the time that a page full of text or noise takes.
const MOST_LINES: usize = 1500;

/// A line that says one of the vocabulary's labels.
#[derive(Debug)]
struct Label {
    line: Line,
    words: &'static str,
    role: ButtonRole,
    contrast: f32,
    /// The box around it.
    outline: Option<Rect>,
}

/// The buttons in `area`: first those in a box, and otherwise from the top down.
pub(crate) fn read(frame: &Frame, area: Rect) -> Vec<Button> {
    let Some(area) = area.intersection(frame.bounds()) else {
        return Vec::new();
    };
    let grey = &Greyscale::of(frame, area);
    let slices = marks::slices(grey);
    let mut lines = lines::find(&slices);
    lines.sort_by_key(|line| Reverse(line.sightings));

    let activations = &mut Activations::default();
    let legible = lines.iter().filter(|line| may_be_label(grey, line));
    let labels: Vec<_> = (legible.take(MOST_LINES))
        .filter_map(|&line| Label::read(grey, line, activations))
        .collect();

    // One text gives several lines, and any of them may show that it is a paragraph's.
    let in_paragraphs: Vec<_> = (labels.iter())
        .filter(|label| neighbours::is_in_paragraph(grey, &lines, &labels, label))
        .collect();
    let is_in_paragraph = |label: &Label| {
        in_paragraphs.iter().any(|other| {
            other.words == label.words
                && other.outline.is_some() >= label.outline.is_some()
                && other.line.rect.intersection(label.line.rect).is_some()
        })
    };
    let mut alone = Vec::<&Label>::new();
    for label in &labels {
        let rect = label.line.rect;
        if !alone
            .iter()
            .any(|other| other.line.rect.intersection(rect).is_some())
            && !is_cut_off(grey, label)
            && !is_in_paragraph(label)
            && label.is_whole_with(grey, &neighbours::beside(grey, &slices, label), activations)
        {
            alone.push(label);
        }
    }
    alone.sort_by_key(|label| {
        (
            label.outline.is_none(),
            label.line.rect.y,
            label.line.rect.x,
        )
    });
    let text: Vec<Line> = (lines.iter().copied())
        .filter(|line| is_legible(grey, line) && line.rect.width > 2 * line.rect.height)
        .collect();
    let button = |label: &Label| {
        let mut rect = label.line.rect;
        (rect.x, rect.y) = (rect.x + area.x, rect.y + area.y);
        let mut button = Button::new(label.role, label.words, rect);
        if vocabulary::depends_on_topic(label.words, label.role) {
            let text = topic::text_around(grey, &text, label, activations);
            button.topic = topic_of(&text);
            if label.words == "Close" && topic::takes_closing_for_consent(&text) {
                button.role = ButtonRole::Consent;
            }
        }
        button
    };
    alone.into_iter().map(button).collect()
}

fn is_legible(grey: &Greyscale, line: &Line) -> bool {
    line.sightings > 1
        && line.rect.height >= LEAST_HEIGHT
        && neighbours::contrast(grey, line.rect, line.is_light) >= LEAST_CONTRAST
}

fn may_be_label(grey: &Greyscale, line: &Line) -> bool {
    WIDTHS.contains(&(line.rect.width as f32 / line.rect.height as f32)) && is_legible(grey, line)
}

/// Whether the rest of a sentence could lie beyond the edge of the picture.
fn is_cut_off(grey: &Greyscale, label: &Label) -> bool {
    let rect = label.line.rect;
    let room = rect.x.min(grey.bounds().right() - rect.right());
    room < rect.height as i32 / 2
}

impl Label {
    fn read(grey: &Greyscale, line: Line, activations: &mut Activations) -> Option<Self> {
        let first = OcrLine::read(grey, line.rect, line.is_light, activations);
        let text = first.likeliest();
        let (words, role) = vocabulary::look_up(&text).or_else(|| {
            (squeeze(line.rect, text.chars().count()) < 1.0).then_some(())?;
            let strip = Strip::squeezed(grey, line.rect, line.is_light, TRIAL_SQUEEZE);
            vocabulary::look_up(&OcrLine::of(&strip, activations).likeliest())
        })?;
        is_certain(grey, line, words, activations).then(|| Self {
            line,
            words,
            role,
            contrast: neighbours::contrast(grey, line.rect, line.is_light),
            outline: outline::around(grey, line.rect),
        })
    }

    /// Whether the marks beside it add no more than an icon or an exclamation mark.
    fn is_whole_with(
        &self,
        grey: &Greyscale,
        marks: &[Rect],
        activations: &mut Activations,
    ) -> bool {
        let own = self.line.rect;
        let all = marks.iter().copied().fold(own, Rect::union);
        let rect = Rect::new(all.x, own.y, all.width, own.height);
        marks.is_empty()
            || (self.outline.is_some() || all.width <= own.width + own.height * 2 / 3)
                // An icon may be taller than the words.
                && [rect, all].into_iter().any(|rect| {
                    is_certain(grey, Line { rect, ..self.line }, self.words, activations)
                })
    }
}

/// The share of its width at which a line of so many `letters` has those of an ordinary font.
fn squeeze(line: Rect, letters: usize) -> f32 {
    (LETTER_WIDTH * (letters as u32 * line.height) as f32 / line.width as f32).max(TIGHTEST_SQUEEZE)
}

/// Whether a line says `words`. A look-alike seldom passes in several slightly different cuts.
fn is_certain(grey: &Greyscale, line: Line, words: &str, activations: &mut Activations) -> bool {
    let Rect {
        x,
        y,
        width,
        height,
    } = line.rect;
    let nudge = 1 + height / 16;
    let cuts = [
        line.rect,
        Rect::new(x - nudge as i32, y, width + nudge, height),
        Rect::new(x, y, width + 2 * nudge, height + nudge / 2),
    ];
    let spellings = vocabulary::spellings(words);
    let least = if words.len() >= LONG {
        CERTAIN_IF_LONG
    } else {
        CERTAIN
    };
    let mut passes = |share: f32| {
        let chances = cuts.map(|cut| {
            let spelling = OcrLine::of(
                &Strip::squeezed(grey, cut, line.is_light, share),
                activations,
            );
            let chances = spellings.iter().map(|text| spelling.chance_of(text));
            chances.sum::<f32>()
        });
        chances.iter().sum::<f32>() >= least * cuts.len() as f32
    };
    let share = squeeze(line.rect, words.len());
    passes(1.0) || (share < 1.0 && passes(share))
}
