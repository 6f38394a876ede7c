//! Dialogs over a game, and the grading of the buttons that are read in them.

use pilot2048_core::{ButtonRole, Frame, Point, StateEstimator};
use tiny_skia::{Pixmap, Rect};

use super::{
    fonts::Fonts,
    paint::{Colour, fill, rect, rounded, stroke},
    pen::{Pen, draw_icon},
    random::Random,
    scene::{Scene, photograph, tile},
    theme::Theme,
    words::{CASES, LABELS, LOOK_ALIKES, OTHERS, SENTENCES, in_case},
};

const HEADINGS: [&str; 6] = [
    "You win!",
    "Game over!",
    "Congratulations!",
    "You lose",
    "2048",
    "Victory",
];

/// A picture with one to three buttons, of which the first is the one to find.
pub struct Dialog {
    pub frame: Frame,
    pub buttons: Vec<(&'static str, ButtonRole, Rect)>,
}

#[derive(Debug, Default)]
pub struct Grade {
    /// The wanted button was read, in its place and with its role.
    pub found: usize,
    pub missed: usize,
    /// Dialogs in which anything else was taken for a button, or a button for another.
    pub wrong: usize,
}

/// Calls `on_miss` with the seed of each dialog that is not read rightly, and with the fault.
pub fn grade(
    estimator: &dyn StateEstimator,
    fonts: &Fonts,
    seeds: impl Iterator<Item = u64>,
    mut on_miss: impl FnMut(u64, &Frame, String),
) -> Grade {
    let mut grade = Grade::default();
    for seed in seeds {
        let Dialog { frame, buttons } = Dialog::draw(fonts, seed);
        let read = estimator.buttons(&frame, frame.bounds());
        let place = |button: &pilot2048_core::Button| {
            let Point { x, y } = button.middle();
            let middle = rect(x as f32, y as f32, 1.0, 1.0);
            buttons.iter().position(|(_, role, area)| {
                *role == button.role && area.intersect(&middle).is_some()
            })
        };
        if let Some(wrong) = read.iter().find(|button| place(button).is_none()) {
            grade.wrong += 1;
            on_miss(seed, &frame, format!("WRONG: {wrong:?}"));
        } else if read.iter().any(|button| place(button) == Some(0)) {
            grade.found += 1;
        } else {
            grade.missed += 1;
            on_miss(
                seed,
                &frame,
                format!("missed {:?} in {:?}", buttons[0].0, buttons[0].2),
            );
        }
    }
    grade
}

/// How the buttons of one dialog look. Lengths are shares of the pen's size.
struct Style<'a> {
    pen: Pen<'a>,
    case: usize,
    /// `None` for words that stand on the dialog itself.
    face: Option<Colour>,
    has_rim: bool,
    padding: [f32; 2],
    radius: f32,
    gradient: f32,
    has_mnemonics: bool,
    has_icons: bool,
}

impl Dialog {
    /// A window or a see-through overlay over a game, with a heading, a sentence that holds a label's
    /// words, and a row or column of buttons, of which one or two only resemble labels.
    pub fn draw(fonts: &Fonts, seed: u64) -> Self {
        let rng = &mut Random::new(seed);
        let scale = *rng.pick(&[1.0, 1.0, 1.0, 1.25, 1.5, 2.0]);
        let (font, size) = (
            fonts.pick_lettered(rng),
            scale * rng.scale_between(9.0, 18.0),
        );
        let pitch = (scale * rng.between(70.0, 125.0)).round();
        let theme = Theme::random(rng, pitch, 0.16);
        let contents = [(); 16].map(|()| tile(rng.below(12) as u8));
        let game = Scene::draw(rng, &theme, &contents, 4, None, |_| font).canvas;
        let style = Style::random(rng, font, size);

        let mut labels = Vec::new();
        for _ in 0..=rng.below(3) {
            let &(label, role) = rng.pick(&LABELS);
            if labels.iter().all(|&(_, other)| other != Some(role)) {
                labels.push((label, Some(role)));
            }
        }
        let wanted = labels[0].0;
        for others in [&LOOK_ALIKES[..], &OTHERS]
            .into_iter()
            .take(1 + rng.below(2))
        {
            labels.insert(rng.below(labels.len() + 1), (*rng.pick(others), None));
        }
        let mut texts: Vec<_> = labels
            .iter()
            .map(|(label, _)| in_case(style.case, label))
            .collect();
        if rng.chance(0.08) {
            let ways_on = texts
                .iter_mut()
                .zip(&labels)
                .filter(|(_, label)| label.1.is_some());
            ways_on.for_each(|(text, _)| text.push('!'));
        }
        let gap = size
            * if style.face.is_some() {
                rng.between(0.4, 2.0)
            } else {
                rng.between(1.2, 3.0)
            };
        let sizes: Vec<_> = texts.iter().map(|text| style.measure(text)).collect();
        let row_width = sizes.iter().map(|size| size[0] + gap).sum::<f32>() - gap;
        let is_column = rng.chance(0.15) || row_width > 1.3 * game.width() as f32;
        let block = match is_column {
            true => [
                sizes.iter().map(|size| size[0]).fold(0.0, f32::max),
                sizes.len() as f32 * (sizes[0][1] + gap) - gap,
            ],
            false => [row_width, sizes[0][1]],
        };

        let mut prose = style.pen;
        prose.size *= 1.0 + rng.sometimes(0.5, -0.1, 0.3);
        let sentence = *rng.pick(&SENTENCES);
        let breaks: Vec<_> = sentence.match_indices(' ').map(|(at, _)| at).collect();
        let rows = match rng.chance(0.4) {
            true => <[_; 2]>::from(sentence.split_at(*rng.pick(&breaks)))
                .map(str::trim)
                .to_vec(),
            false => vec![sentence],
        };
        let (mut headline, heading) = (style.pen, *rng.pick(&HEADINGS));
        headline.size *= rng.between(1.2, 2.6);
        let leading = rng.between(1.55, 2.05) * prose.size;
        let widths = rows.iter().map(|row| prose.width(row));
        let width = widths.fold(block[0].max(headline.width(heading)), f32::max) + 4.0 * size;
        let height = 2.0 * headline.size + rows.len() as f32 * leading + block[1] + 6.0 * size;

        let whole = [(width, game.width()), (height, game.height())]
            .map(|(dialog, game)| dialog.max(game as f32) + 40.0);
        let mut canvas = Pixmap::new(whole[0] as u32, whole[1] as u32).unwrap();
        let everything = rounded(rect(0.0, 0.0, whole[0], whole[1]), 0.0);
        fill(&mut canvas, &everything, &theme.page.paint(1.0), [0.0; 2]);
        let [x, y] = [
            whole[0] - game.width() as f32,
            whole[1] - game.height() as f32,
        ]
        .map(|room| room as i32 / 2);
        canvas.draw_pixmap(
            x,
            y,
            game.as_ref(),
            &Default::default(),
            Default::default(),
            None,
        );

        let mut paper = Colour::random(rng);
        let panel = rect(
            (whole[0] - width) / 2.0,
            (whole[1] - height) / 2.0,
            width,
            height,
        );
        if rng.chance(0.35) {
            // Nobody could read words on an overlay of middling brightness over all colours.
            paper = paper.mix(
                if paper.luma() > 0.5 {
                    Colour::WHITE
                } else {
                    Colour::BLACK
                },
                0.7,
            );
            let least = if style.face.is_some() { 0.5 } else { 0.7 };
            fill(
                &mut canvas,
                &everything,
                &paper.paint(rng.between(least, 0.9)),
                [0.0; 2],
            );
        } else {
            fill(
                &mut canvas,
                &everything,
                &Colour::BLACK.paint(rng.sometimes(0.4, 0.2, 0.6)),
                [0.0; 2],
            );
            let shape = rounded(panel, rng.sometimes(0.6, 0.2, 1.2) * size);
            fill(&mut canvas, &shape, &paper.paint(1.0), [0.0; 2]);
            stroke(
                &mut canvas,
                &shape,
                &paper.shifted(-0.3).paint(rng.sometimes(0.5, 0.5, 1.0)),
                scale,
                0.0,
            );
        }

        let ink = ink_on(rng, paper, 0.7);
        let centred = |width: f32| (whole[0] - width) / 2.0;
        let mut y = (panel.y() + size + headline.size).round();
        headline.write(
            &mut canvas,
            heading,
            [centred(headline.width(heading)), y],
            ink,
        );
        y += headline.size;
        for row in rows {
            y = (y + leading).round();
            prose.write(&mut canvas, row, [centred(prose.width(row)), y], ink);
        }
        let (mut x, mut y) = (centred(block[0]), y + rng.between(2.2, 3.2) * size);
        let mut buttons = Vec::new();
        for ((text, (label, role)), [width, height]) in texts.iter().zip(labels).zip(sizes) {
            let area = rect(
                x.round(),
                y.round(),
                if is_column { block[0] } else { width }.round(),
                height.round(),
            );
            style.draw(&mut canvas, rng, text, area, ink);
            buttons.extend(role.map(|role| (label, role, area)));
            *if is_column { &mut y } else { &mut x } +=
                gap + if is_column { height } else { width };
        }
        buttons.sort_by_key(|button| button.0 != wanted);
        Self {
            frame: photograph(&canvas, rng, 0.4 + size / 50.0),
            buttons,
        }
    }
}

/// A colour that is legible on `paper`: at least `share` of the way to black or white.
fn ink_on(rng: &mut Random, paper: Colour, share: f32) -> Colour {
    let end = if paper.luma() > rng.between(0.45, 0.65) {
        Colour::BLACK
    } else {
        Colour::WHITE
    };
    paper
        .mix(end, rng.between(share, 1.0))
        .mix(Colour::random(rng), rng.sometimes(0.3, 0.0, 0.2))
}

impl<'a> Style<'a> {
    fn random(rng: &mut Random, font: &'a super::fonts::Font, size: f32) -> Self {
        let face = rng.chance(0.75).then(|| Colour::random(rng));
        Self {
            pen: Pen::random(rng, font, size),
            case: rng.below(CASES),
            face,
            has_rim: rng.chance(0.45),
            padding: [rng.between(0.7, 2.5), rng.between(0.55, 1.4)],
            radius: rng
                .sometimes(0.7, 0.1, 0.6)
                .max(rng.sometimes(0.15, 1.0, 2.0)),
            gradient: rng.sometimes(0.3, -0.15, 0.15),
            has_mnemonics: rng.chance(0.12),
            has_icons: face.is_some() && rng.chance(0.08),
        }
    }

    fn icon_room(&self) -> f32 {
        if self.has_icons {
            1.8 * self.pen.size
        } else {
            0.0
        }
    }

    fn measure(&self, text: &str) -> [f32; 2] {
        let [across, down] = self.padding.map(|share| 2.0 * share * self.pen.size);
        [
            self.pen.width(text) + self.icon_room() + across,
            self.pen.size + down,
        ]
    }

    fn draw(&self, canvas: &mut Pixmap, rng: &mut Random, text: &str, area: Rect, mut ink: Colour) {
        let size = self.pen.size;
        if let Some(face) = self.face {
            let face = if rng.chance(0.25) {
                Colour::random(rng)
            } else {
                face
            };
            let shape = rounded(area, self.radius * size);
            fill(
                canvas,
                &shape,
                &face.fading_to(face.shifted(self.gradient), area, 0.0),
                [0.0; 2],
            );
            if self.has_rim {
                stroke(
                    canvas,
                    &shape,
                    &face.shifted(-0.35).paint(1.0),
                    (size / 10.0).round(),
                    0.0,
                );
            }
            ink = ink_on(rng, face, 0.6);
        }
        let x = area.x() + (area.width() - self.pen.width(text) + self.icon_room()) / 2.0;
        let at = [x, (area.y() + (area.height() + size) / 2.0).round()];
        self.pen.write(canvas, text, at, ink);
        if self.has_mnemonics {
            self.pen.underline(canvas, rng, text, at, ink);
        }
        if self.has_icons {
            draw_icon(
                canvas,
                rng,
                rect(
                    x - self.icon_room(),
                    at[1] - 1.1 * size,
                    1.2 * size,
                    1.2 * size,
                ),
                ink,
            );
        }
    }
}
