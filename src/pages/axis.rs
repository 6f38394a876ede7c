//! A plot's axis, with ticks only at round values, and a label at each.

use std::ops::Range;

use pilot2048_analysis::wording::whole;
use plotters::coord::{
    ranged1d::{DefaultFormatting, KeyPointHint, Ranged},
    types::RangedCoordf64,
};

/// With more, the labels would touch.
const MOST_TICKS: usize = 6;
const MOST_UPRIGHT_TICKS: f64 = 6.0;
const ROUND_DIGITS: [f64; 3] = [1.0, 2.0, 5.0];

/// It runs from its first tick to its last.
pub struct Axis {
    pub title: &'static str,
    ticks: Vec<(f64, String)>,
}

impl Axis {
    /// For values given as powers of ten. Its ticks are 1, 2, 5, 10, or on a long axis 1, 10, 100.
    pub fn logarithmic(title: &'static str, powers: impl Iterator<Item = f64> + Clone) -> Self {
        let (low, high) = bounds(powers);
        let ticks = |digits: &[f64]| {
            let powers = low.floor() as i32..=high.ceil() as i32 + 1;
            let tick = |power: i32, digit: &f64| {
                let value = digit * 10f64.powi(power);
                let small = format!("{value:.0$}", power.unsigned_abs() as usize);
                let label = if power < 0 { small } else { whole(value) };
                (f64::from(power) + digit.log10(), label)
            };
            let all = powers.flat_map(|power| digits.iter().map(move |digit| tick(power, digit)));
            let all: Vec<_> = all.collect();
            let first = all.partition_point(|tick| tick.0 <= low).saturating_sub(1);
            let last = all.partition_point(|tick| tick.0 < high).max(first + 1);
            all[first..=last].to_vec()
        };
        let fine = Some(ticks(&ROUND_DIGITS)).filter(|fine| fine.len() <= MOST_TICKS);
        let ticks = fine.unwrap_or_else(|| ticks(&[1.0]));
        Self { title, ticks }
    }

    /// Its ticks are multiples of `step`, which is doubled until they fit.
    pub fn stepped(
        title: &'static str,
        values: impl Iterator<Item = f64> + Clone,
        mut step: f64,
        label: impl Fn(f64) -> String,
    ) -> Self {
        let (low, high) = bounds(values);
        while (high - low) / step > MOST_TICKS as f64 {
            step *= 2.0;
        }
        let first = (low / step).floor() as u32;
        let last = ((high / step).ceil() as u32).max(first + 1);
        let places = (first..=last).map(|count| f64::from(count) * step);
        let ticks = places.map(|at| (at, label(at))).collect();
        Self { title, ticks }
    }

    /// `highest` is 1 or more.
    pub fn from_zero(title: &'static str, highest: f64, label: impl Fn(f64) -> String) -> Self {
        let least = (highest / MOST_UPRIGHT_TICKS).max(1.0);
        let power = 10f64.powf(least.log10().floor());
        let digit = ROUND_DIGITS
            .into_iter()
            .find(|digit| digit * power >= least);
        let step = power * digit.unwrap_or(10.0);
        Self::stepped(title, [0.0, highest].into_iter(), step, label)
    }

    pub fn range(&self) -> Range<f64> {
        self.ticks[0].0..self.ticks[self.ticks.len() - 1].0
    }

    pub fn label(&self, at: f64) -> String {
        let tick = self.ticks.iter().find(|tick| tick.0 == at);
        tick.map_or(String::new(), |tick| tick.1.clone())
    }
}

fn bounds(values: impl Iterator<Item = f64> + Clone) -> (f64, f64) {
    let low = values.clone().reduce(f64::min).unwrap_or(0.0);
    (low, values.fold(low, f64::max))
}

impl Ranged for &Axis {
    type FormatOption = DefaultFormatting;
    type ValueType = f64;

    fn map(&self, value: &f64, pixels: (i32, i32)) -> i32 {
        RangedCoordf64::from(Axis::range(self)).map(value, pixels)
    }

    fn key_points<Hint: KeyPointHint>(&self, hint: Hint) -> Vec<f64> {
        let ticks = self.ticks.iter().map(|tick| tick.0);
        ticks
            .filter(|_| !hint.weight().allow_light_points())
            .collect()
    }

    fn range(&self) -> Range<f64> {
        Axis::range(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ticks_are_round_and_reach_just_past_the_values() {
        let labels =
            |axis: Axis| Vec::from_iter(axis.ticks.into_iter().map(|tick| tick.1)).join(" ");
        let logarithmic =
            |values: &[f64]| labels(Axis::logarithmic("", values.iter().map(|v| v.log10())));
        assert_eq!(
            logarithmic(&[3_000.0, 18_000.0]),
            "2,000 5,000 10,000 20,000"
        );
        assert_eq!(logarithmic(&[0.0005, 3.2]), "0.0001 0.001 0.01 0.1 1 10");
        assert_eq!(logarithmic(&[10.0]), "10 20");
        assert_eq!(logarithmic(&[]), "1 2");
        assert_eq!(
            labels(Axis::from_zero("", 93.3, whole)),
            "0 20 40 60 80 100"
        );
        let sums = Axis::stepped("", [16_384.0, 32_768.0].into_iter(), 512.0, whole);
        assert!(labels(sums).starts_with("16,384 20,480 "));
    }
}
