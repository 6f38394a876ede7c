//! The digits and letters of a folder of fonts, as paths.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
};

use ab_glyph::{Font as _, FontRef, OutlineCurve};
use tiny_skia::{PathBuilder, Transform};

use super::random::Random;

/// Fonts in which these words show have no plain digits, or are too faint for a game.
const UNFIT: [&str; 18] = [
    "symbol",
    "ding",
    "marlett",
    "math",
    "initials",
    "keyboard",
    "_k.",
    "_i.",
    "hair",
    "thin",
    "outline",
    "swash",
    "extralight",
    "ultralight",
    "ocrbx",
    "ocrbe",
    "ocrbf",
    "deco",
];

/// The outline and advance of each character, scaled so that the digit 8 is one unit high.
pub struct Font(BTreeMap<char, (Option<tiny_skia::Path>, f32)>);

impl Font {
    fn load(path: &Path) -> Option<Self> {
        let bytes = fs::read(path).ok()?;
        let font = FontRef::try_from_slice(&bytes).ok()?;
        if ('0'..='9').any(|digit| font.glyph_id(digit).0 == 0) {
            return None;
        }
        let scale = 1.0 / font.outline(font.glyph_id('8'))?.bounds.height().abs();
        let character = |character| {
            let id = font.glyph_id(character);
            let path = font
                .outline(id)
                .filter(|_| id.0 != 0)
                .and_then(|outline| trace(&outline.curves));
            let path = path.and_then(|path| path.transform(Transform::from_scale(scale, -scale)));
            (character, (path, scale * font.h_advance_unscaled(id)))
        };
        Some(Self((' '..='~').chain(['·']).map(character).collect()))
    }

    fn has(&self, character: char) -> bool {
        self.0
            .get(&character)
            .is_some_and(|(path, _)| path.is_some())
    }

    /// From the origin of a character to that of the next.
    pub fn advance(&self, character: char) -> f32 {
        self.0.get(&character).map_or(0.0, |(_, advance)| *advance)
    }

    /// One line from the origin, with `spacing` added between its characters.
    pub fn line(&self, text: &str, spacing: f32) -> Option<tiny_skia::Path> {
        let (mut line, mut x) = (PathBuilder::new(), 0.0);
        for (path, advance) in text.chars().filter_map(|character| self.0.get(&character)) {
            if let Some(path) = path.clone() {
                line.push_path(&path.transform(Transform::from_translate(x, 0.0))?);
            }
            x += advance + spacing;
        }
        line.finish()
    }
}

fn trace(curves: &[OutlineCurve]) -> Option<tiny_skia::Path> {
    let mut path = PathBuilder::new();
    for curve in curves {
        let (OutlineCurve::Line(from, _)
        | OutlineCurve::Quad(from, ..)
        | OutlineCurve::Cubic(from, ..)) = curve;
        if path
            .last_point()
            .is_none_or(|last| (last.x, last.y) != (from.x, from.y))
        {
            path.close();
            path.move_to(from.x, from.y);
        }
        match curve {
            OutlineCurve::Line(_, to) => path.line_to(to.x, to.y),
            OutlineCurve::Quad(_, a, to) => path.quad_to(a.x, a.y, to.x, to.y),
            OutlineCurve::Cubic(_, a, b, to) => path.cubic_to(a.x, a.y, b.x, b.y, to.x, to.y),
        }
    }
    path.close();
    path.finish()
}

/// Fonts by the folder that holds them, which stands for their family.
pub struct Fonts(Vec<Vec<Font>>);

impl Fonts {
    /// The fonts in and below `folder`; `None` if there are none.
    pub fn load(folder: &Path) -> Option<Self> {
        let mut families = Vec::new();
        let mut waiting = vec![folder.to_owned()];
        while let Some(folder) = waiting.pop() {
            let mut paths: Vec<PathBuf> = fs::read_dir(folder)
                .ok()?
                .flatten()
                .map(|entry| entry.path())
                .collect();
            paths.retain(|path| !path.is_symlink());
            paths.sort();
            let is_fit = |path: &&PathBuf| {
                let name = path
                    .file_name()
                    .unwrap_or_default()
                    .to_string_lossy()
                    .to_lowercase();
                (name.ends_with(".ttf") || name.ends_with(".otf"))
                    && !UNFIT.iter().any(|word| name.contains(word))
            };
            let family: Vec<_> = paths
                .iter()
                .filter(is_fit)
                .filter_map(|path| Font::load(path))
                .collect();
            if !family.is_empty() {
                families.push(family);
            }
            waiting.extend(paths.into_iter().filter(|path| path.is_dir()));
        }
        (!families.is_empty()).then_some(Self(families))
    }

    /// A font that has letters too. Some cover only another script and the digits.
    pub fn pick_lettered(&self, rng: &mut Random) -> &Font {
        self.pick_such(rng, |font| {
            ('a'..='z').chain('A'..='Z').all(|letter| font.has(letter))
        })
    }

    /// An upright font of fixed width.
    pub fn pick_for_terminal(&self, rng: &mut Random) -> &Font {
        self.pick_such(rng, |font| {
            let is_upright = font
                .line("|", 0.0)
                .is_some_and(|bar| bar.bounds().width() < 0.24);
            is_upright && font.has('m') && font.advance('i') == font.advance('m')
        })
    }

    fn pick_such(&self, rng: &mut Random, is_fit: impl Fn(&Font) -> bool) -> &Font {
        let mut picks = (0..10_000).map(|_| self.pick(rng));
        picks
            .find(|font| is_fit(font))
            .expect("the folder has a fit font")
    }

    /// A font, with large families a little likelier than small ones.
    pub fn pick(&self, rng: &mut Random) -> &Font {
        loop {
            let family = rng.pick(&self.0);
            if rng.chance((family.len() as f32 / 16.0).sqrt()) {
                return rng.pick(family);
            }
        }
    }
}
