//! Scenes of the classic game, and the estimators to try on them.

mod both;
mod colour_sample;
mod digits;
mod sizes;

use pilot2048_core::{
    BoardView, Config, Frame, Pipeline, Point, Reading, Rect, Registry, Result, Size, Slot,
    StateEstimator,
};

use crate::{
    draw::ClassicPainter,
    grid::Grid,
    rgb::{self, Rgb},
};

type Estimator = Box<dyn StateEstimator>;

fn configured(ron: &str) -> Result<Estimator> {
    let (mut registry, mut config) = (Registry::default(), Config::default());
    super::register(&mut registry);
    config.set(&registry, Slot::Estimator, ron)?;
    Pipeline::new(&registry, config).estimator()
}

fn colour_sample() -> Estimator {
    configured("ColourSample").unwrap()
}

fn digits() -> Estimator {
    configured("Digits").unwrap()
}

/// `Digits` on the classic look in negative, which leaves only its geometry to go by.
fn inverted() -> Estimator {
    struct Inverted(Estimator);
    impl StateEstimator for Inverted {
        fn estimate(&self, frame: &Frame, hint: Option<Rect>) -> Result<Reading> {
            self.0.estimate(&negative(frame), hint)
        }
    }
    Box::new(Inverted(digits()))
}

fn frame_of(width: u32, height: u32, colour: impl Fn(Point) -> Rgb) -> Frame {
    rgb::frame_of(width, height, |at| colour(at).bytes()).unwrap()
}

/// `frame` with each first colour of `swaps` replaced by the second.
fn recoloured(frame: &Frame, swaps: &[(Rgb, Rgb)]) -> Frame {
    edited(frame, |_, colour| {
        let swap = swaps.iter().find(|swap| swap.0.distance(colour) < 1.0);
        swap.map_or(colour, |swap| swap.1)
    })
}

fn negative(frame: &Frame) -> Frame {
    edited(frame, |_, colour| Rgb::hex(0xffffff) - colour)
}

/// `frame` with `area` painted over.
fn covered(frame: &Frame, area: Rect, paint: Rgb) -> Frame {
    edited(
        frame,
        |at, colour| if area.contains(at) { paint } else { colour },
    )
}

/// `frame` with the colours that `change` gives.
fn edited(frame: &Frame, change: impl Fn(Point, Rgb) -> Rgb) -> Frame {
    frame_of(frame.width(), frame.height(), |point| {
        change(point, Rgb::at(frame, point))
    })
}

fn paint(side: u32, board: &str) -> Frame {
    ClassicPainter::new(side).paint(&board.parse().unwrap(), None)
}

/// Where [`paint`] puts the cells.
fn painted_grid(side: u32) -> Grid {
    let margin = side as i32 / 12;
    let board = Rect::new(margin, margin, side, side);
    Grid::within(board, (0.03 * side as f32).round(), Size::STANDARD)
}

fn view(estimator: &Estimator, frame: &Frame, hint: Option<Rect>) -> BoardView {
    match estimator.estimate(frame, hint).unwrap() {
        Reading::Board(view) => *view,
        Reading::NoBoard(reason) => panic!("{reason}"),
    }
}
