//! Tells what the text around a button is about.

use pilot2048_core::{Rect, Topic};

use super::{Label, outline::EDGE_STEP};
use crate::{
    network::Activations,
    text::{OcrLine, lines::Line, strip::Greyscale},
};

/// Phrases are written as lines are read: in lower case, and with no spaces or punctuation.
const RESULTS: &str = "youwin youwon youvewon youhavewon youlose youlost youvelost youhavelost \
    gameover gameisover gamewon gameended congrat victory defeat winner welldone youmadeit \
    youdidit youreached youvereached youhavereached youscored nomoves nomoremoves outofmoves \
    finalscore highscore yourscore newrecord";
const OFFERS: &str = "cookie privacy consent terms agree accept allow charge payment paynow \
    creditcard debitcard savedcard yourcard purchase buy price billed dollar amonth permonth \
    ayear peryear subscri premium freetrial upgrade removeads adfree watchanad install download \
    notification newsletter signup email donat prize gift claim offer delete";

/// How far from a label its message may reach, in its heights. Small print stands below it.
const REACH_ABOVE: u32 = 20;
const REACH_BELOW: u32 = 6;
/// Sideways it reaches as far as the background stays the same, within these bounds.
const REACH_BESIDE: [u32; 2] = [6, 40];
/// Bounds the time that a page full of text takes.
const MOST_LINES: usize = 150;

/// What `text` is about. An offer counts even if it opens with a result.
pub fn topic_of(text: &str) -> Topic {
    let letters = text
        .to_lowercase()
        .replace(|c: char| !c.is_alphanumeric() && c != '\n', "");
    let has_any = |phrases: &str| phrases.split(' ').any(|phrase| letters.contains(phrase));
    if has_any(OFFERS) || text.contains(['$', '€', '£']) {
        Topic::Offer
    } else if has_any(RESULTS) {
        Topic::GameResult
    } else {
        Topic::Unknown
    }
}

/// Whether a message that is read as `text` counts being closed as consent.
pub(super) fn takes_closing_for_consent(text: &str) -> bool {
    let text = text.replace('\n', "");
    ["byclosing", "bydismissing", "ifyouclose"]
        .iter()
        .any(|phrase| text.contains(phrase))
}

/// Reads those of `lines` that belong to the label's message.
pub(super) fn text_around(
    grey: &Greyscale,
    lines: &[Line],
    label: &Label,
    activations: &mut Activations,
) -> String {
    let area = message_area(grey, label);
    let near = (lines.iter()).filter(|line| line.rect.intersection(area).is_some());
    let read_line =
        |line: &Line| OcrLine::read(grey, line.rect, line.is_light, activations).likeliest();
    let text: Vec<String> = near.take(MOST_LINES).map(read_line).collect();
    text.join("\n")
}

fn message_area(grey: &Greyscale, label: &Label) -> Rect {
    let (words, height) = (label.line.rect, label.line.rect.height);
    let y = label.outline.unwrap_or(words).y - 3 - height as i32 / 4;
    let middle = words.point_at(0.5, 0.5).x;
    let [least, most] = REACH_BESIDE.map(|heights| (heights * height + words.width / 2) as i32);
    let reach = |way: i32| {
        let shade = |step: i32| grey.at(middle + way * step, y);
        let is_edge = |&step: &i32| shade(step).abs_diff(shade(0)) >= 2 * EDGE_STEP;
        (0..most).find(is_edge).unwrap_or(most).max(least)
    };
    let (left, right) = (reach(-1), reach(1));
    let top = words.y - (REACH_ABOVE * height) as i32;
    let depth = (REACH_ABOVE + 1 + REACH_BELOW) * height;
    Rect::new(middle - left, top, (left + right) as u32, depth)
}

#[test]
fn an_offer_outweighs_a_result() {
    for (text, topic) in [
        ("You've won!", Topic::GameResult),
        ("GAME OVER", Topic::GameResult),
        ("You win! Go on for $2?", Topic::Offer),
        ("Congratulations! Your card will be charged.", Topic::Offer),
        ("Join the numbers and get to the 2048 tile!", Topic::Unknown),
    ] {
        assert_eq!(topic_of(text), topic, "{text}");
    }
}
