//! The look of one game.

use std::array;

use tiny_skia::{Path, Pixmap, Rect};

use super::{
    fonts::Font,
    lettering::Lettering,
    paint::{Colour, fill, fill_box, fill_rect, glow, rect, rounded, stroke},
    random::Random,
};

#[derive(Clone, Copy, PartialEq)]
enum EmptyCell {
    Filled,
    Outlined { dash: f32 },
    Invisible,
    Stud { size: f32 },
    Marked(&'static str),
}

/// Lengths are shares of a cell's height, and 0 turns an effect off.
pub struct Theme {
    /// From one cell to the next in pixels, across and down.
    pub pitch: [f32; 2],
    /// In pixels.
    pub gap: f32,
    /// In pixels.
    pub border: f32,
    pub page: Colour,
    board: [Colour; 2],
    empty: Colour,
    empty_cell: EmptyCell,
    /// The fill and the ink, by exponent.
    tiles: [(Colour, Colour); 18],
    radius: f32,
    gradient: f32,
    lean: f32,
    gloss: f32,
    rim: f32,
    rim_step: f32,
    lip: f32,
    halo: f32,
    halo_colour: Option<Colour>,
    ruling: f32,
    has_captions: bool,
    text: Lettering,
}

impl Theme {
    /// `faintest` is the least difference in brightness between a number and its tile.
    pub fn random(rng: &mut Random, pitch: f32, faintest: f32) -> Self {
        let is_terminal = pitch > 40.0 && rng.chance(0.08);
        let mut ornament = |chance, low, high| {
            if is_terminal {
                0.0
            } else {
                rng.sometimes(chance, low, high)
            }
        };
        let gap = (ornament(0.95, 0.015, 0.17) * pitch).ceil();
        let radius = if gap == 0.0 {
            0.0
        } else {
            ornament(0.75, 0.02, 0.2).max(ornament(0.1, 0.3, 0.7).min(0.5))
        };
        let (gradient, gloss) = (ornament(0.25, -0.25, 0.25), ornament(0.06, 0.05, 0.25));
        let (rim, lip) = (
            ornament(0.3, 0.01, 0.06),
            ornament(0.12, 0.02, 0.07).min(gap / pitch),
        );
        let (halo, ruling) = (
            ornament(0.3, 0.03, 0.2).min(1.5 * gap / pitch),
            ornament(0.04, 0.08, 0.3),
        );
        let aspect = if is_terminal {
            rng.between(1.0, 1.7)
        } else {
            1.0 + rng.sometimes(0.15, -0.2, 0.4)
        };

        let page = Colour::random(rng);
        let sign = *rng.pick(&[-1.0, 1.0]);
        let empty_cell = match rng.below(20) {
            _ if is_terminal => EmptyCell::Marked(rng.pick(&["·", "·", ".", "-", "0"]).to_owned()),
            0 | 1 if gap > 0.0 => EmptyCell::Invisible,
            2 | 3 if gap > 0.0 => EmptyCell::Outlined {
                dash: rng.sometimes(0.25, 0.03, 0.08),
            },
            4 if gap > 0.0 && rng.chance(0.6) => EmptyCell::Stud {
                size: rng.between(0.06, 0.26),
            },
            _ => EmptyCell::Filled,
        };
        let is_on_page =
            !matches!(empty_cell, EmptyCell::Invisible | EmptyCell::Stud { .. }) && rng.chance(0.2);
        let board = if is_on_page {
            page
        } else {
            apart(rng, page, 0.06)
        };
        let empty = board.shifted(sign * rng.scale_between(0.035, 0.4));
        let text = Lettering::random(rng, is_terminal, radius);
        Self {
            pitch: [(aspect * pitch).round(), pitch],
            gap,
            border: if rng.chance(0.7) {
                gap
            } else {
                rng.between(0.0, 0.2) * pitch
            },
            page,
            board: [
                board,
                board.shifted(if is_on_page {
                    0.0
                } else {
                    rng.sometimes(0.15, -0.12, 0.12)
                }),
            ],
            empty,
            empty_cell,
            tiles: tile_colours(
                rng,
                if gap == 0.0 { empty } else { board },
                faintest + gradient.abs() / 2.0 + gloss,
            ),
            radius,
            gradient,
            lean: rng.sometimes(0.5, 0.5, 1.0),
            gloss,
            rim,
            rim_step: rng.between(0.1, 0.6) * rng.pick(&[-1.0, 1.0]),
            lip,
            halo,
            halo_colour: *rng.pick(&[
                None,
                Some(Colour::BLACK),
                Some(Colour::BLACK),
                Some(Colour::WHITE),
            ]),
            ruling,
            has_captions: text.height < 0.33 && pitch > 60.0 && !is_terminal && rng.chance(0.1),
            text,
        }
    }

    pub fn draws_empty_cells(&self) -> bool {
        self.empty_cell != EmptyCell::Invisible
    }

    /// The pixels that a board of so many columns and rows takes, across and down.
    pub fn size(&self, cells: [usize; 2]) -> [f32; 2] {
        [0, 1].map(|axis| cells[axis] as f32 * self.pitch[axis] - self.gap + 2.0 * self.border)
    }

    pub fn cell(&self, [x, y]: [f32; 2], column: usize, row: usize) -> Rect {
        let [across, down] = self.pitch;
        let left = x + self.border + column as f32 * across;
        let top = y + self.border + row as f32 * down;
        let [right, bottom] = [left + across, top + down].map(|end| (end - self.gap).round());
        let (left, top) = (left.round(), top.round());
        rect(left, top, right - left, bottom - top)
    }

    pub fn draw_board(&self, canvas: &mut Pixmap, corner: [f32; 2], cells: [usize; 2]) {
        let [width, height] = self.size(cells);
        let board = rect(corner[0], corner[1], width, height);
        let paint = self.board[0].fading_to(self.board[1], board, self.lean);
        let radius = self.radius.min(0.15) * self.pitch[1];
        fill_box(canvas, board, radius, &paint);
        if self.ruling > 0.0 {
            let step = (self.ruling * self.pitch[1]).max(5.0) as usize;
            let paint = self.board[0].shifted(0.5).paint(0.08);
            for at in (0..width as usize).step_by(step) {
                let line = rect(board.x().round() + at as f32, board.y(), 1.0, height);
                fill_rect(canvas, line, &paint);
            }
            for at in (0..height as usize).step_by(step) {
                let line = rect(board.x(), board.y().round() + at as f32, width, 1.0);
                fill_rect(canvas, line, &paint);
            }
        }
    }

    pub fn draw_empty(&self, canvas: &mut Pixmap, cell: Rect, font: &Font) {
        let (side, shape) = (cell.height(), rounded(cell, self.radius * cell.height()));
        match self.empty_cell {
            EmptyCell::Invisible => {}
            EmptyCell::Stud { size } => {
                let across = (cell.width() - size * side) / 2.0;
                let stud = cell
                    .inset(across, (1.0 - size) * side / 2.0)
                    .unwrap_or(cell);
                fill_box(canvas, stud, side, &self.empty.paint(1.0));
            }
            EmptyCell::Outlined { dash } => {
                let paint = self.board[0].shifted(self.rim_step).paint(1.0);
                let outline = self.inset(cell, 0.01 * side);
                stroke(
                    canvas,
                    &outline,
                    &paint,
                    (0.02 * side).max(1.0),
                    dash * side,
                );
            }
            EmptyCell::Filled | EmptyCell::Marked(_) => {
                let opacity = if self.ruling > 0.0 { 0.6 } else { 1.0 };
                fill(canvas, &shape, &self.empty.paint(opacity), [0.0; 2]);
            }
        }
        if let EmptyCell::Marked(mark) = self.empty_cell {
            self.text
                .draw(canvas, cell, font, mark, self.empty.shifted(0.45));
        }
    }

    /// A tile in the colours of `exponent` that says `label`.
    pub fn draw_tile(
        &self,
        canvas: &mut Pixmap,
        cell: Rect,
        font: &Font,
        exponent: u8,
        label: &str,
    ) {
        let (colour, ink) = self.tiles[usize::from(exponent)];
        let (side, shape) = (cell.height(), self.inset(cell, 0.0));
        if self.halo > 0.0 {
            let halo = self.halo_colour.unwrap_or(colour);
            glow(canvas, &shape, halo, 0.45, self.halo * side);
        }
        if self.lip > 0.0 {
            let paint = colour.mix(Colour::BLACK, 0.3).paint(1.0);
            fill(canvas, &shape, &paint, [0.0, self.lip * side]);
        }
        let ends = [Colour::WHITE, Colour::BLACK].map(|end| colour.mix(end, self.gradient.abs()));
        let [from, to] = if self.gradient > 0.0 {
            ends
        } else {
            [ends[1], ends[0]]
        };
        let paint = from.fading_to(to, cell, self.lean);
        fill(canvas, &shape, &paint, [0.0; 2]);
        if self.gloss > 0.0 {
            let upper = rect(cell.x(), cell.y(), cell.width(), side / 2.0);
            let paint = Colour::WHITE.paint(self.gloss);
            fill_box(canvas, upper, self.radius * side, &paint);
        }
        if self.rim > 0.0 {
            let (width, paint) = (
                (self.rim * side).max(1.0),
                colour.shifted(self.rim_step).paint(1.0),
            );
            stroke(canvas, &self.inset(cell, width / 2.0), &paint, width, 0.0);
        }
        self.text.draw(canvas, cell, font, label, ink);
        if self.has_captions {
            let strip = rect(cell.x(), cell.y() + 0.72 * side, cell.width(), 0.2 * side);
            self.text.draw(canvas, strip, font, "points", ink);
        }
    }

    fn inset(&self, cell: Rect, by: f32) -> Path {
        rounded(
            cell.inset(by, by).unwrap_or(cell),
            self.radius * cell.height(),
        )
    }
}

/// A random colour whose brightness is at least `distance` from that of `other`.
fn apart(rng: &mut Random, other: Colour, distance: f32) -> Colour {
    loop {
        let colour = Colour::random(rng);
        if (colour.luma() - other.luma()).abs() >= distance.min(0.45) {
            return colour;
        }
    }
}

fn tile_colours(rng: &mut Random, behind: Colour, faintest: f32) -> [(Colour, Colour); 18] {
    let (first, last) = (apart(rng, behind, 0.08), apart(rng, behind, 0.08));
    let (scheme, usual_ink) = (
        rng.below(10),
        *rng.pick(&[Colour::WHITE, Colour::WHITE, Colour::BLACK, first]),
    );
    let has_coloured_ink = rng.chance(0.25);
    array::from_fn(|exponent| {
        let ramp = first.mix(last, (exponent as f32 / 11.0).min(1.0));
        let fill = match scheme {
            0 => first,
            1..=3 if (ramp.luma() - behind.luma()).abs() > 0.05 => ramp,
            _ => apart(rng, behind, 0.05),
        };
        let is_legible = !has_coloured_ink && (usual_ink.luma() - fill.luma()).abs() >= faintest;
        (
            fill,
            if is_legible {
                usual_ink
            } else {
                apart(rng, fill, faintest)
            },
        )
    })
}
