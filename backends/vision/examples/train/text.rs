//! Trains the network that reads a line of text, with connectionist temporal classification.

use std::ops::Range;

use pilot2048_core::Rect;
use pilot2048_vision::training::{
    Network,
    text::{BLANK, CLASSES, Greyscale, HEIGHT, ICON, STEP, Strip, class_of},
};
use tiny_skia::Pixmap;

use crate::{
    generator::{
        fonts::Fonts,
        paint::{Colour, fill, fill_box, fill_rect, rect, rounded, stroke},
        pen::{Pen, draw_icon},
        random::Random,
        scene::photograph,
        words::{LABELS, LOOK_ALIKES, OTHERS, SENTENCES, in_any_case},
    },
    learn::Learner,
};

const BATCH: usize = 32;
/// Ink is stored in steps of one over this.
const LEVELS: f32 = 90.0;

struct Sample {
    ink: Vec<i8>,
    /// Each character's class, and the steps that may name it. Knowing them speeds learning up.
    characters: Vec<(usize, Range<usize>)>,
}

/// Goes on from the weights of `start`.
pub fn train(
    start: Network,
    rng: &mut Random,
    fonts: &Fonts,
    lines: usize,
    epochs: usize,
) -> Network {
    let samples: Vec<_> = (0..lines).filter_map(|_| draw(rng, fonts)).collect();
    eprintln!("{} lines", samples.len());
    let mut learner = Learner::new(start, epochs * (samples.len() / BATCH));
    let mut order: Vec<_> = samples.iter().collect();
    for epoch in 1..=epochs {
        (1..order.len()).for_each(|index| order.swap(index, rng.below(index + 1)));
        let mut loss = 0.0;
        for batch in order.chunks_exact(BATCH) {
            // The lines are laid end to end, with a blank step after each.
            let mut ink = Vec::new();
            for sample in batch {
                let gain = rng.between(0.8, 1.2) / LEVELS;
                ink.extend(sample.ink.iter().map(|&level| gain * f32::from(level)));
                ink.extend([0.0; STEP * HEIGHT]);
            }
            learner.step::<CLASSES>(&ink, |mut answers| {
                for sample in batch {
                    let steps = sample.ink.len() / (STEP * HEIGHT);
                    let line = answers.split_off_mut(..=steps).unwrap();
                    line[steps] = [0.0; CLASSES];
                    loss += judge(&mut line[..steps], &sample.characters);
                }
            });
        }
        eprintln!("epoch {epoch}: loss {:.4}", loss / samples.len() as f64);
    }
    learner.network
}

/// Turns a line's chances into the slopes of its loss, and returns the loss.
///
/// The states are the characters with a blank before, between and after them.
fn judge(chances: &mut [[f32; CLASSES]], characters: &[(usize, Range<usize>)]) -> f64 {
    let (steps, states) = (chances.len(), 2 * characters.len() + 1);
    let class = |state: usize| {
        if state % 2 == 1 {
            characters[state / 2].0
        } else {
            BLANK
        }
    };
    let chance = |step: usize, state: usize| {
        let is_allowed = state.is_multiple_of(2) || characters[state / 2].1.contains(&step);
        if is_allowed {
            f64::from(chances[step][class(state)])
        } else {
            0.0
        }
    };
    let sources = |state: usize| {
        let may_skip = state >= 2 && class(state) != class(state - 2);
        state.saturating_sub(1 + usize::from(may_skip))..state + 1
    };
    // The chance of all ways to a state, and of all ways on from it.
    let (mut before, mut after) = (vec![0.0; steps * states], vec![0.0; steps * states]);
    (0..2).for_each(|state| before[state] = chance(0, state));
    for step in 1..steps {
        for state in 0..states {
            let earlier: f64 = before[(step - 1) * states..][sources(state)].iter().sum();
            before[step * states + state] = earlier * chance(step, state);
        }
    }
    after[steps * states - 2..].fill(1.0);
    for step in (1..steps).rev() {
        for state in 0..states {
            let onward = after[step * states + state] * chance(step, state);
            sources(state).for_each(|source| after[(step - 1) * states + source] += onward);
        }
    }
    let total: f64 = before[steps * states - 2..].iter().sum();
    // The letters may be too narrow to get a step each.
    if total < 1e-250 {
        chances.fill([0.0; CLASSES]);
        return 0.0;
    }
    for (step, slopes) in chances.iter_mut().enumerate() {
        for state in 0..states {
            let at = step * states + state;
            slopes[class(state)] -= (before[at] * after[at] / total) as f32;
        }
        // Slopes too small to matter would become slow subnormals.
        *slopes = slopes.map(|slope| {
            if slope.abs() < 1e-7 {
                0.0
            } else {
                slope / BATCH as f32
            }
        });
    }
    -total.ln()
}

/// Labels, and more that are not: near misses, other words, random letters and numbers.
fn wording(rng: &mut Random) -> String {
    let letter =
        |rng: &mut Random| *rng.pick(b"aaabccddeeeefgghiiijkkllmnnooopqrrssttuuvwxyyz") as char;
    let mut text = rng.pick(&LABELS).0.to_owned();
    match rng.below(100) {
        0..27 => {}
        27..31 => text = (*rng.pick(&["OK", "OK", "OK", "OK", "No", "Yes"])).to_owned(),
        31..45 => {
            let place = rng.below(text.len());
            match rng.below(4) {
                0 => text.insert(place, letter(rng)),
                1 => text.push(letter(rng)),
                2 => drop(text.remove(place)),
                _ => text.replace_range(place..=place, &letter(rng).to_string()),
            }
        }
        45..57 => text = (*rng.pick(&LOOK_ALIKES)).to_owned(),
        57..64 => text = (*rng.pick(&OTHERS)).to_owned(),
        64..68 => {
            let words = rng.pick(&SENTENCES).split(' ').skip(rng.below(2));
            text = words.take(1 + rng.below(2)).collect::<Vec<_>>().join(" ");
        }
        68..82 => text = (0..=rng.below(7)).map(|_| letter(rng)).collect(),
        82..87 => {
            text = (0..=rng.below(4))
                .map(|_| (b'!' + rng.below(94) as u8) as char)
                .collect()
        }
        87..91 => text = (rng.scale_between(1.0, 1e5) as u32).to_string(),
        91..96 => text = (2 << rng.below(17)).to_string(),
        _ => {
            text = format!(
                "{}k",
                rng.pick(&[1, 2, 4, 8, 16, 32, 33, 64, 65, 66, 128, 131])
            )
        }
    }
    if rng.chance(0.16) {
        text.push(*rng.pick(b"!!!!????.,:") as char);
    }
    in_any_case(rng, text.trim())
}

/// One line, cut out much as the reader would cut it.
fn draw(rng: &mut Random, fonts: &Fonts) -> Option<Sample> {
    let (text, font, size) = (
        wording(rng),
        fonts.pick_lettered(rng),
        rng.scale_between(7.5, 22.0),
    );
    let mut pen = Pen::random(rng, font, size);
    // Few of the fonts are condensed or extended.
    pen.widening *= rng.sometimes(0.35, -0.3, 0.55).exp();
    let (width, margin) = (pen.width(&text), 1.2 * size);
    let icon_room = if rng.chance(0.06) { 2.0 * size } else { 0.0 };
    let whole = rect(0.0, 0.0, width + 2.0 * (margin + icon_room), 2.6 * size);
    let mut canvas = Pixmap::new(whole.width() as u32, whole.height() as u32)?;
    let at = [
        margin + icon_room,
        (1.7 * size).round() + rng.sometimes(0.3, -0.5, 0.5),
    ];
    let paper = Colour([rng.between(0.0, 1.0); 3]);
    let ink = paper.shifted(rng.between(0.15, 0.5) * rng.pick(&[-1.0, 1.0]));
    let bounds = pen.trace(&text, at)?.bounds();
    draw_background(&mut canvas, rng, fonts, bounds, [paper, ink]);
    pen.write(&mut canvas, &text, at, ink)?;

    let middle =
        |index: usize| at[0] + (pen.width(&text[..index]) + pen.width(&text[..=index])) / 2.0;
    let mut characters: Vec<_> = (text.char_indices())
        .filter(|&(_, character)| character != ' ')
        .map(|(index, character)| (class_of(character), middle(index)))
        .collect();
    // The finder may miss a closing mark, and may or may not take an underline or icon in.
    let mut found = match text.strip_suffix(['!', '.', ',', ':']) {
        Some(words) if rng.chance(0.6) => pen.trace(words, at)?.bounds(),
        _ => bounds,
    };
    if rng.chance(0.12) {
        let line = pen.underline(&mut canvas, rng, &text, at, ink);
        if rng.chance(0.4) {
            found = rect(
                found.x(),
                found.y(),
                found.width(),
                found.bottom().max(line.bottom()) - found.y(),
            );
        }
    }
    if icon_room > 0.0 {
        let (side, gap) = (rng.between(0.9, 1.6) * size, rng.between(0.3, 0.9) * size);
        let is_first = rng.chance(0.75);
        let x = if is_first {
            bounds.left() - gap - side
        } else {
            bounds.right() + gap
        };
        let square = rect(x, at[1] - (size + side) / 2.0, side, side);
        draw_icon(&mut canvas, rng, square, ink);
        let place = if is_first { 0 } else { characters.len() };
        characters.insert(place, (class_of(ICON), x + side / 2.0));
        let tall = if rng.chance(0.5) { square } else { found };
        found = tiny_skia::Rect::from_ltrb(
            found.left().min(x),
            found.top().min(tall.top()),
            found.right().max(square.right()),
            found.bottom().max(tall.bottom()),
        )?;
    }

    let frame = photograph(&canvas, rng, 0.4 + size / 40.0);
    let mut edge = |at: f32, outwards: f32| {
        (at + outwards * (rng.between(-0.4, 0.7) + rng.sometimes(0.15, -0.08, 0.15) * size)).round()
            as i32
    };
    let (left, top) = (edge(found.left(), -1.0), edge(found.top(), -1.0));
    let (right, bottom) = (edge(found.right(), 1.0), edge(found.bottom(), 1.0));
    if bottom - top < 5 || right <= left {
        return None;
    }
    let found = Rect::new(left, top, (right - left) as u32, (bottom - top) as u32);
    let grey = Greyscale::of(&frame, frame.bounds());
    let strip = Strip::cut(&grey, found, ink.luma() > paper.luma());
    let steps = |(class, x)| {
        let step = strip.step_at(x);
        (class, (step - 0.9) as usize..(step + 1.9) as usize)
    };
    Some(Sample {
        characters: characters.into_iter().map(steps).collect(),
        ink: strip
            .ink
            .iter()
            .map(|level| (level * LEVELS).round() as i8)
            .collect(),
    })
}

/// Paper, at times with a gradient, with tiles that show through it, or with a button's edge.
fn draw_background(
    canvas: &mut Pixmap,
    rng: &mut Random,
    fonts: &Fonts,
    text: tiny_skia::Rect,
    [paper, ink]: [Colour; 2],
) {
    let whole = rect(0.0, 0.0, canvas.width() as f32, canvas.height() as f32);
    let size = whole.height() / 2.6;
    let shade = paper.mix(ink, rng.sometimes(0.2, -0.5, 0.4));
    fill_rect(canvas, whole, &paper.fading_to(shade, whole, 0.0));
    if rng.chance(0.2) {
        for _ in 0..=rng.below(3) {
            let (x, y) = (
                rng.between(-size, whole.width()),
                rng.between(-2.0, 2.0) * size,
            );
            let tile = rect(x, y, rng.scale_between(0.4, 6.0) * size, 4.0 * size);
            let paint = paper.mix(ink, rng.between(-0.5, 0.35)).paint(1.0);
            fill_box(canvas, tile, 0.2 * size, &paint);
        }
        let (font, height) = (fonts.pick(rng), rng.between(1.2, 3.5) * size);
        let at = [
            rng.between(-size, text.right()),
            rng.between(0.3, 1.4) * height + size,
        ];
        if let Some(number) =
            Pen::random(rng, font, height).trace(&(2 << rng.below(11)).to_string(), at)
        {
            fill(
                canvas,
                &number,
                &paper.mix(ink, rng.between(-0.5, 0.45)).paint(1.0),
                [0.0; 2],
            );
        }
    }
    if rng.chance(0.25) {
        let padding = [rng.between(0.25, 1.0), rng.between(0.2, 0.8)].map(|share| share * size);
        let outline = rounded(
            text.outset(padding[0], padding[1]).unwrap(),
            rng.sometimes(0.5, 0.1, 0.5) * size,
        );
        let paint = paper.mix(ink, rng.between(-1.0, 1.3)).paint(1.0);
        stroke(
            canvas,
            &outline,
            &paint,
            rng.between(1.0, 1.0 + 0.1 * size),
            rng.sometimes(0.1, 1.0, 1.5),
        );
    }
}
