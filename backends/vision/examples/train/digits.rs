//! Trains the network of `Digits` on glyphs, cut from generated boards just as the estimator cuts them.

use pilot2048_core::Rect;
use pilot2048_vision::training::{
    Network,
    digits::{ARCHITECTURE, CLASSES, HEIGHT, OTHER, WIDTH, ink_of},
};

use crate::{
    generator::{
        fonts::Fonts,
        random::Random,
        scene::{Scene, foreign_label, tile},
        theme::Theme,
    },
    learn::Learner,
};

/// Ink is stored in steps of one over this.
const LEVELS: f32 = 80.0;

const BATCH: usize = 32;
/// Keeps the network from growing sure of glyphs that nobody could read.
const LABEL_SMOOTHING: f32 = 0.005;

pub fn train(rng: &mut Random, fonts: &Fonts, boards: usize, epochs: usize) -> Network {
    let samples: Vec<_> = (0..boards).flat_map(|_| of_one_board(rng, fonts)).collect();
    eprintln!("{} glyphs", samples.len());
    let mut learner = Learner::new(
        Learner::random_network(&ARCHITECTURE, rng),
        epochs * (samples.len() / BATCH),
    );
    let mut order: Vec<_> = samples.iter().collect();
    for epoch in 1..=epochs {
        (1..order.len()).for_each(|index| order.swap(index, rng.below(index + 1)));
        let mut loss = 0.0;
        for batch in order.chunks_exact(BATCH) {
            let mut inks = Vec::with_capacity(BATCH * WIDTH * HEIGHT);
            batch
                .iter()
                .for_each(|sample| sample.append_jittered(rng, &mut inks));
            learner.step::<CLASSES>(&inks, |answers| {
                for (chances, sample) in answers.iter_mut().zip(batch) {
                    loss -= chances[sample.class].max(1e-9).ln();
                    chances[sample.class] -= 1.0 - LABEL_SMOOTHING;
                    *chances = chances
                        .map(|excess| (excess - LABEL_SMOOTHING / CLASSES as f32) / BATCH as f32);
                }
            });
        }
        eprintln!("epoch {epoch}: loss {:.4}", loss / samples.len() as f32);
    }
    learner.network
}

struct Sample {
    ink: [i8; WIDTH * HEIGHT],
    class: usize,
}

impl Sample {
    /// Appends the ink, moved by up to a pixel and a little stronger or weaker.
    fn append_jittered(&self, rng: &mut Random, inks: &mut Vec<f32>) {
        let (right, down, gain) = (rng.below(3), rng.below(3), rng.between(0.85, 1.15) / LEVELS);
        for y in 0..HEIGHT {
            let row = &self.ink[(y + down).clamp(1, HEIGHT) * WIDTH - WIDTH..][..WIDTH];
            inks.extend((0..WIDTH).map(|x| gain * f32::from(row[(x + right).clamp(1, WIDTH) - 1])));
        }
    }
}

/// The glyphs of one board, each cell in another font.
fn of_one_board(rng: &mut Random, fonts: &Fonts) -> Vec<Sample> {
    let (pitch, faintest) = (rng.scale_between(30.0, 115.0), rng.scale_between(0.04, 0.3));
    let theme = Theme::random(rng, pitch, faintest);
    let mut classes = [(); 16].map(|()| match rng.below(100) {
        0..18 => 0,
        18..38 => OTHER,
        // One digit has the least to tell it by.
        38..52 => 1 + rng.below(3),
        _ => 1 + rng.below(17),
    });
    let contents = classes.map(|class| match class {
        OTHER if rng.chance(0.1) => Some((1, String::new())),
        OTHER => Some((1 + rng.below(17) as u8, foreign_label(rng))),
        exponent => tile(exponent as u8),
    });
    let mut scene = Scene::draw(rng, &theme, &contents, 4, None, |rng| fonts.pick(rng));
    for (cell, content) in contents.iter().enumerate() {
        if content.as_ref().is_some_and(|(_, label)| label.is_empty()) {
            scene.blot(rng, cell);
        } else if rng.chance(0.015) {
            scene.point_at(rng, cell);
            classes[cell] = OTHER;
        }
    }
    if faintest > 0.12 && rng.chance(0.25) {
        scene.mottle(rng);
    }
    let frame = scene.photograph(rng);

    let cut = |(cell, class): (&tiny_skia::Rect, usize)| {
        // The estimator knows a cell's edges only roughly.
        let inset = rng.between(-0.02, 0.05);
        let [left, top, right, bottom] =
            [(); 4].map(|()| (inset + rng.between(-0.02, 0.02)) * cell.height());
        let (width, height) = (cell.width() - left - right, cell.height() - top - bottom);
        let found = Rect::new(
            (cell.x() + left).round() as i32,
            (cell.y() + top).round() as i32,
            width as u32,
            height as u32,
        );
        let ink = ink_of(&frame, found)?.map(|level| (level * LEVELS).round() as i8);
        Some(Sample { ink, class })
    };
    scene.cells.iter().zip(classes).filter_map(cut).collect()
}
