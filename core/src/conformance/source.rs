use super::{Check, Report, require, run};
use crate::{Error, Frame, Limits, Rect, Result, ScreenSource, SourceKind};

/// Two pictures are compared at this many points across and down.
const POINTS: u32 = 32;
/// How far a colour channel may differ between two pictures of one scene, as in compressed video.
const COLOUR_TOLERANCE: u8 = 16;
/// The share of points that may differ more, since edges move when a picture is scaled.
const EDGE_SHARE: f32 = 0.05;

/// Checks that a source takes pictures, and knows where on the screen they are. What it shows must
/// hold still meanwhile. Of [saved pictures](SourceKind::Stills) it takes only the first.
pub fn check_source(source: &mut dyn ScreenSource) -> Report {
    let count = if source.kind() == SourceKind::Stills {
        1
    } else {
        4
    };
    let checks: [Check<&mut dyn ScreenSource>; 4] = [
        ("takes a picture", |it| {
            it.connect(&Limits::default())?;
            capture(*it, None).map(drop)
        }),
        ("shows a region in its place", |it| shows_region(*it, 0.3)),
        ("clips a region to the screen", |it| shows_region(*it, 0.7)),
        ("answers about the focus", |it| {
            let frame = capture(*it, None)?;
            it.focus(Some(frame.to_screen(frame.bounds())))?;
            it.focus(None)?;
            it.window().map(drop)
        }),
    ];
    run(source, &checks[..count])
}

pub(super) fn capture(source: &mut dyn ScreenSource, region: Option<Rect>) -> Result<Frame> {
    (source.capture(region)?).ok_or_else(|| Error::failed("the source gave no picture"))
}

/// Asks for half of the screen's width and height, from the fraction `start` of each.
fn shows_region(source: &mut dyn ScreenSource, start: f32) -> Result<()> {
    let whole = capture(source, None)?;
    let screen = whole.to_screen(whole.bounds());
    let corner = screen.point_at(start, start);
    let region = Rect::new(corner.x, corner.y, screen.width / 2, screen.height / 2);
    let part = capture(source, Some(region))?;
    let shown = part.to_screen(part.bounds());
    let wanted = region.intersection(screen).unwrap_or_default();
    // Rounding between pixels and screen units may cost one.
    require!(
        shown.grown(1).intersection(wanted) == Some(wanted),
        "it was asked for {region:?}, and gave {shown:?}"
    );
    let pairs = colours(&whole, wanted).zip(colours(&part, wanted));
    let differs =
        |(a, b): &([u8; 3], [u8; 3])| (0..3).any(|at| a[at].abs_diff(b[at]) > COLOUR_TOLERANCE);
    require!(
        pairs.filter(differs).count() as f32 <= EDGE_SHARE * (POINTS * POINTS) as f32,
        "its picture of {region:?} differs from that part of the whole; check the origin and the \
         scale in `Frame::placed`"
    );
    Ok(())
}

/// The colours at a grid of points over `area` of the screen.
fn colours(frame: &Frame, area: Rect) -> impl Iterator<Item = [u8; 3]> {
    let pixels = frame.to_pixels(area);
    let fraction = |step: u32| (step as f32 + 0.5) / POINTS as f32;
    (0..POINTS * POINTS).map(move |index| {
        let point = pixels.point_at(fraction(index % POINTS), fraction(index / POINTS));
        frame.pixel(point.x, point.y)
    })
}
