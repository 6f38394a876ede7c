//! Whole pictures: a game among other things, as a screenshot would hold it.

use image::{DynamicImage, GrayImage, Luma, RgbaImage, codecs::jpeg::JpegEncoder, imageops};
use pilot2048_core::Frame;
use tiny_skia::{PathBuilder, Pixmap, Rect};

use super::{
    fonts::{Font, Fonts},
    paint::{Colour, fill, fill_box, fill_rect, placed, rect, stroke},
    random::Random,
    theme::Theme,
};

const WORDS: [&str; 16] = [
    "SCORE",
    "Best",
    "New Game",
    "Undo",
    "2048",
    "128",
    "Menu",
    "OK",
    "You win!",
    "Game over",
    "Try again",
    "Join the tiles",
    "12:45",
    "4",
    "Mon",
    "Settings",
];

/// What a cell shows: nothing, or a label on the tile of an exponent.
pub type Content = Option<(u8, String)>;

pub fn tile(exponent: u8) -> Content {
    (exponent > 0).then(|| (exponent, (1u32 << exponent).to_string()))
}

/// A label that is no 2048 tile, though often close to one.
pub fn foreign_label(rng: &mut Random) -> String {
    loop {
        let mut label = (2u32 << rng.below(17)).to_string();
        let (place, digit) = (rng.below(label.len()), rng.below(10).to_string());
        match rng.below(12) {
            0 | 1 => label = (1 + rng.below(9)).to_string(),
            2 | 3 => label = (10 + rng.below(90)).to_string(),
            4 => label = (3u32 << rng.below(14)).to_string(),
            5 => label.replace_range(place..=place, &digit),
            6 => label = label.split_off(place),
            7 => label.truncate(place.max(1)),
            8 => label = format!("{}{}", 2 << rng.below(7), rng.pick(&["k", "K", "M", "%"])),
            9 => label = rng.pick(&WORDS).chars().take(2 + rng.below(5)).collect(),
            _ => {
                label = (0..=rng.below(2))
                    .map(|_| *rng.pick(b"ACEFHKMNPRTUVWXYacdefhkmnprstuvwxy#%&*+=?@<>/") as char)
                    .collect()
            }
        }
        if !label
            .parse::<u32>()
            .is_ok_and(|value| value == 0 || (value > 1 && value.is_power_of_two()))
        {
            return label;
        }
    }
}

pub struct Scene {
    pub canvas: Pixmap,
    /// Row by row.
    pub cells: Vec<Rect>,
}

impl Scene {
    /// A board with so many `columns`, tightly cropped or on a page and a desktop.
    pub fn draw<'a>(
        rng: &mut Random,
        theme: &Theme,
        contents: &[Content],
        columns: usize,
        clutter: Option<&Fonts>,
        mut font: impl FnMut(&mut Random) -> &'a Font,
    ) -> Self {
        let counts = [columns, contents.len() / columns];
        let [width, height] = theme.size(counts);
        let mut margin = || {
            if clutter.is_some() {
                rng.between(30.0, 400.0)
            } else {
                // Cut at its very edge, a board that is not square may be the part of a square one.
                rng.between(0.0, 8.0) + if counts[0] == counts[1] { 0.0 } else { 4.0 }
            }
            .round()
        };
        let (corner, rest) = ([margin(), margin()], [margin(), margin()]);
        let size = [corner[0] + width + rest[0], corner[1] + height + rest[1]];
        let mut canvas = Pixmap::new(size[0].ceil() as u32, size[1].ceil() as u32).unwrap();
        let whole = rect(0.0, 0.0, size[0] + 1.0, size[1] + 1.0);
        fill_rect(&mut canvas, whole, &theme.page.paint(1.0));
        if let Some(fonts) = clutter {
            let board = rect(corner[0], corner[1], width, height);
            draw_surroundings(&mut canvas, rng, fonts, theme, board);
        }

        theme.draw_board(&mut canvas, corner, counts);
        let cells: Vec<_> = (0..contents.len())
            .map(|cell| theme.cell(corner, cell % columns, cell / columns))
            .collect();
        for (&cell, _) in cells
            .iter()
            .zip(contents)
            .filter(|(_, content)| content.is_none())
        {
            theme.draw_empty(&mut canvas, cell, font(rng));
        }
        for (&cell, content) in cells.iter().zip(contents) {
            if let Some((exponent, label)) = content {
                theme.draw_tile(&mut canvas, cell, font(rng), *exponent, label);
            }
        }
        Self { canvas, cells }
    }

    /// Lays a window with some text over `area`.
    pub fn cover(&mut self, rng: &mut Random, fonts: &Fonts, area: Rect) {
        draw_panel(&mut self.canvas, rng, fonts, area);
    }

    /// Lays a small picture on a cell.
    pub fn blot(&mut self, rng: &mut Random, cell: usize) {
        let cell = self.cells[cell];
        for _ in 0..3 + rng.below(5) {
            let [x, y, width, height] = [(0.15, 0.5), (0.15, 0.5), (0.15, 0.4), (0.15, 0.4)]
                .map(|(low, high)| rng.between(low, high) * cell.height());
            let shape = rect(cell.x() + x, cell.y() + y, width, height);
            let (radius, colour) = (rng.between(0.0, width), Colour::random(rng));
            fill_box(&mut self.canvas, shape, radius, &colour.paint(1.0));
        }
    }

    /// Lays the mouse pointer on the middle of a cell.
    pub fn point_at(&mut self, rng: &mut Random, cell: usize) {
        let (cell, mut arrow) = (self.cells[cell], PathBuilder::new());
        let size = rng.between(0.2, 0.45) * cell.height();
        let x = cell.x() + cell.width() / 2.0 + rng.between(-0.5, 0.0) * size;
        let y = cell.y() + cell.height() / 2.0 + rng.between(-0.7, -0.3) * size;
        arrow.move_to(x, y);
        for (right, down) in [
            (0.0, 0.85),
            (0.2, 0.68),
            (0.35, 1.0),
            (0.48, 0.94),
            (0.34, 0.62),
            (0.6, 0.6),
        ] {
            arrow.line_to(x + right * size, y + down * size);
        }
        arrow.close();
        let (arrow, shade) = (arrow.finish().unwrap(), rng.below(2) as f32);
        let [rim, face] = [1.0 - shade, shade].map(|shade| Colour([shade; 3]).paint(1.0));
        stroke(&mut self.canvas, &arrow, &rim, size / 9.0, 0.0);
        fill(&mut self.canvas, &arrow, &face, [0.0; 2]);
    }

    /// Lets a texture show through everything, as wood, paper or a photo behind glass would.
    pub fn mottle(&mut self, rng: &mut Random) {
        let (width, height) = (self.canvas.width(), self.canvas.height());
        let [columns, rows] =
            [width, height].map(|side| 2 + (side as f32 / rng.scale_between(1.5, 30.0)) as u32);
        let coarse = GrayImage::from_fn(columns, rows, |_, _| Luma([rng.below(256) as u8]));
        let texture = imageops::resize(&coarse, width, height, imageops::Triangle);
        let depth = rng.scale_between(0.03, 0.16);
        for (pixel, &level) in self
            .canvas
            .data_mut()
            .chunks_exact_mut(4)
            .zip(texture.iter())
        {
            for channel in &mut pixel[..3] {
                *channel = (f32::from(*channel) + depth * (f32::from(level) - 128.0)) as u8;
            }
        }
    }

    pub fn photograph(&self, rng: &mut Random) -> Frame {
        photograph(&self.canvas, rng, 0.5 + self.cells[0].height() / 150.0)
    }
}

/// The picture after what screens, scaling and compression may do to it.
pub fn photograph(canvas: &Pixmap, rng: &mut Random, most_blur: f32) -> Frame {
    let (width, height) = (canvas.width(), canvas.height());
    let mut picture = RgbaImage::from_raw(width, height, canvas.data().to_vec()).unwrap();
    if rng.chance(0.15) {
        fringe(&mut picture);
    }
    if rng.chance(0.15) {
        picture = imageops::blur(&picture, rng.between(0.4, most_blur));
    }
    if rng.chance(0.04) {
        let noise = rng.between(1.0, 7.0);
        picture
            .iter_mut()
            .for_each(|level| *level = (f32::from(*level) + rng.between(-noise, noise)) as u8);
    }
    if rng.chance(0.3) {
        if rng.chance(0.7) {
            halve_hue_resolution(&mut picture);
        }
        let mut jpeg = Vec::new();
        JpegEncoder::new_with_quality(&mut jpeg, rng.between(45.0, 95.0) as u8)
            .encode_image(&DynamicImage::from(picture).into_rgb8())
            .unwrap();
        picture = image::load_from_memory(&jpeg).unwrap().into_rgba8();
    }
    Frame::from_rgba(width, height, picture.into_raw()).unwrap()
}

/// Moves red and blue apart by a third of a pixel, as subpixel antialiasing does.
fn fringe(picture: &mut RgbaImage) {
    let original = picture.clone();
    for (x, y, pixel) in picture.enumerate_pixels_mut() {
        for (channel, beside) in [
            (0, x.saturating_sub(1)),
            (2, (x + 1).min(original.width() - 1)),
        ] {
            pixel[channel] = ((2 * u16::from(pixel[channel])
                + u16::from(original[(beside, y)][channel]))
                / 3) as u8;
        }
    }
}

/// Gives each two by two pixels one hue, as most JPEG encoders do.
fn halve_hue_resolution(picture: &mut RgbaImage) {
    let (width, height) = picture.dimensions();
    for (x, y) in (0..height / 2).flat_map(|y| (0..width / 2).map(move |x| (2 * x, 2 * y))) {
        let block = [(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)];
        let [a, b, c, d] =
            block.map(|at| Colour([0, 1, 2].map(|channel| f32::from(picture[at][channel]))));
        let mean = a.mix(b, 0.5).mix(c.mix(d, 0.5), 0.5);
        for (at, colour) in block.into_iter().zip([a, b, c, d]) {
            let levels = mean
                .0
                .map(|level| (level + colour.luma() - mean.luma() + 0.5) as u8);
            picture[at].0[..3].copy_from_slice(&levels);
        }
    }
}

fn draw_surroundings(
    canvas: &mut Pixmap,
    rng: &mut Random,
    fonts: &Fonts,
    theme: &Theme,
    board: Rect,
) {
    let (width, height) = (canvas.width() as f32, canvas.height() as f32);
    if rng.chance(0.6) {
        let whole = rect(0.0, 0.0, width, height);
        let wallpaper = Colour::random(rng).fading_to(Colour::random(rng), whole, 0.7);
        fill_rect(canvas, whole, &wallpaper);
        for _ in 0..rng.below(25) {
            let [x, y] = [width, height].map(|length| rng.between(-30.0, length));
            let panel = rect(
                x,
                y,
                rng.scale_between(24.0, 500.0),
                rng.scale_between(24.0, 300.0),
            );
            draw_panel(canvas, rng, fonts, panel);
        }
        let page = board
            .outset(rng.between(4.0, 150.0), rng.between(20.0, 200.0))
            .unwrap();
        fill_rect(canvas, page, &theme.page.paint(1.0));
    }
    // Score boxes and buttons, at times in line with the columns.
    let [across, down] = theme.pitch;
    let (depth, clearance) = (rng.between(0.3, 0.9) * down, rng.between(0.08, 0.6) * down);
    let step = if rng.chance(0.4) {
        across
    } else {
        rng.between(0.8, 1.6) * across
    };
    for place in 1..=rng.below(4) {
        let panel = rect(
            board.right() - place as f32 * step,
            board.y() - clearance - depth,
            0.88 * step,
            depth,
        );
        draw_panel(canvas, rng, fonts, panel);
    }
}

fn draw_panel(canvas: &mut Pixmap, rng: &mut Random, fonts: &Fonts, panel: Rect) {
    let colour = Colour::random(rng);
    let radius = rng.sometimes(0.6, 2.0, 12.0);
    fill_box(canvas, panel, radius, &colour.paint(1.0));
    let (font, size) = (fonts.pick(rng), rng.between(8.0, 20.0));
    for row in 1..=((panel.height() / (2.0 * size)) as usize).min(rng.below(12)) {
        let place = placed(size, panel.x() + 6.0, panel.y() + 1.8 * size * row as f32);
        if let Some(line) = font
            .line(rng.pick(&WORDS).to_owned(), 0.0)
            .and_then(|line| line.transform(place))
            && line.bounds().right() < panel.right()
        {
            fill(canvas, &line, &colour.shifted(0.45).paint(1.0), [0.0; 2]);
        }
    }
}
