use distrs::{Normal, StudentsT};

/// A mean with the half-width of its 95% interval, which takes two samples.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub count: usize,
    pub mean: f64,
    pub ci95: Option<f64>,
}

impl Estimate {
    pub fn of(samples: impl Iterator<Item = f64> + Clone) -> Option<Self> {
        let count = Some(samples.clone().count()).filter(|&count| count > 0)?;
        let n = count as f64;
        let mean = samples.clone().sum::<f64>() / n;
        let squares: f64 = samples.map(|sample| (sample - mean).powi(2)).sum();
        let standard_error = (squares / (n - 1.0) / n).sqrt();
        let ci95 = (count > 1).then(|| StudentsT::ppf(0.975, n - 1.0) * standard_error);
        Some(Self { count, mean, ci95 })
    }

    pub fn excludes_zero(&self) -> bool {
        self.ci95.is_some_and(|ci95| self.mean.abs() > ci95)
    }
}

/// Wilson's 95% interval of a share, which stays honest near 0 and 1.
pub fn share_interval(share: f64, count: usize) -> [f64; 2] {
    let (n, z) = (count as f64, Normal::ppf(0.975, 0.0, 1.0));
    let spread = z * (share * (1.0 - share) / n + (z / n).powi(2) / 4.0).sqrt();
    let bound = |spread: f64| (share + z * z / (2.0 * n) + spread) / (1.0 + z * z / n);
    [-spread, spread].map(|spread| bound(spread).clamp(0.0, 1.0))
}

pub fn median(mut samples: Vec<u64>) -> Option<f64> {
    samples.sort_unstable();
    let upper = *samples.get(samples.len() / 2)?;
    Some(f64::midpoint(
        samples[(samples.len() - 1) / 2] as f64,
        upper as f64,
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_interval_is_students() {
        let estimate = Estimate::of([2.0, 4.0, 4.0, 4.0, 5.0, 5.0, 7.0, 9.0].into_iter()).unwrap();
        assert_eq!(estimate.mean, 5.0);
        // t(0.975, 7) = 2.364624, and the standard error is the root of 4/7.
        assert!((estimate.ci95.unwrap() - 1.787_488).abs() < 1e-4);
        assert!(estimate.excludes_zero());
        assert!(
            !Estimate::of([-1.0, 3.0].into_iter())
                .unwrap()
                .excludes_zero()
        );
    }

    #[test]
    fn a_shares_interval_is_wilsons() {
        for (share, count, known) in [(0.5, 100, [0.4038, 0.5962]), (1.0, 10, [0.7225, 1.0])] {
            let interval = share_interval(share, count);
            assert!((0..2).all(|end| (interval[end] - known[end]).abs() < 1e-4));
        }
    }

    #[test]
    fn too_few_samples_give_nothing_made_up() {
        assert_eq!(Estimate::of([].into_iter()), None);
        assert_eq!(Estimate::of([3.0].into_iter()).unwrap().ci95, None);
        assert_eq!(
            [vec![], vec![9, 1, 4], vec![9, 1, 4, 2]].map(median),
            [None, Some(4.0), Some(3.0)]
        );
    }
}
