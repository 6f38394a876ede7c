//! Finds lines of text in a picture, and reads them (OCR).

pub(crate) mod alphabet;
pub(crate) mod lines;
pub(crate) mod marks;
pub(crate) mod strip;

use std::sync::LazyLock;

use pilot2048_core::Rect;

use self::{
    alphabet::{ALPHABET, ARCHITECTURE, BLANK, CLASSES, class_of},
    strip::{Greyscale, Strip},
};
use crate::network::{Activations, Network};

static NETWORK: LazyLock<Network> = LazyLock::new(|| {
    Network::from_bytes(&ARCHITECTURE, include_bytes!("../../assets/text.weights"))
        .expect("the embedded weights fit the layers")
});

/// The chance of each character at each step along a line.
pub(crate) struct OcrLine(Vec<[f32; CLASSES]>);

impl OcrLine {
    /// Of the text in `rect`, which `is_light` on dark or the reverse.
    pub fn read(
        grey: &Greyscale,
        rect: Rect,
        is_light: bool,
        activations: &mut Activations,
    ) -> Self {
        Self::of(&Strip::cut(grey, rect, is_light), activations)
    }

    pub fn of(strip: &Strip, activations: &mut Activations) -> Self {
        Self(NETWORK.classify(&strip.ink, activations))
    }

    /// The likeliest character of each step, in lower case and with no spaces.
    pub fn likeliest(&self) -> String {
        let best = |chances: &[f32; CLASSES]| {
            (0..CLASSES).max_by(|&a, &b| chances[a].total_cmp(&chances[b]))
        };
        let mut classes: Vec<_> = self.0.iter().filter_map(best).collect();
        classes.dedup();
        classes.retain(|&class| class != BLANK);
        classes.into_iter().map(|class| ALPHABET[class]).collect()
    }

    /// The chance that the line says `text`, summed over all ways to place its characters.
    pub fn chance_of(&self, text: &str) -> f32 {
        let characters = text
            .chars()
            .flat_map(|character| [class_of(character), BLANK]);
        let states: Vec<_> = [BLANK].into_iter().chain(characters).collect();
        let mut reached = vec![0.0; states.len()];
        reached[0] = 1.0;
        for chances in &self.0 {
            for (state, &class) in states.iter().enumerate().rev() {
                // The blank between two characters is needed only if they are the same.
                let may_skip = state >= 2 && class != states[state - 2];
                let sources = state.saturating_sub(1 + usize::from(may_skip))..=state;
                reached[state] = chances[class] * reached[sources].iter().sum::<f32>();
            }
        }
        reached.iter().rev().take(2).sum()
    }
}

#[test]
fn sums_every_way_to_place_the_characters() {
    let mut step = [0.0; CLASSES];
    (step[BLANK], step[class_of('a')]) = (0.25, 0.75);
    let line = OcrLine(vec![step; 3]);
    assert_eq!(line.likeliest(), "a");
    let (none, two) = (0.25 * 0.25 * 0.25, 0.75 * 0.25 * 0.75);
    assert_eq!(
        ["", "a", "aa"].map(|text| line.chance_of(text)),
        [none, 1.0 - none - two, two]
    );
}
