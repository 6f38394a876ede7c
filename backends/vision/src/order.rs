//! Sorting and quantiles.

/// A stable sort. It sorts the keys and then moves the items, so all callers share one compiled
/// sorting routine, where `sort_by_key` would give each a large copy of its own.
pub(crate) fn sort<T>(items: &mut [T], key: impl FnMut(&T) -> i64) {
    items.sort_by_cached_key(key);
}

/// The value that `share` of `values` lie below, or 0 if there are none. Reorders `values`.
pub(crate) fn quantile(values: &mut [f32], share: f32) -> f32 {
    match values.len() {
        0 => 0.0,
        count => {
            let rank = ((count as f32 * share) as usize).min(count - 1);
            *values.select_nth_unstable_by(rank, f32::total_cmp).1
        }
    }
}

/// A key that orders by `first`, and then by `second`.
pub(crate) fn pair(first: i32, second: i32) -> i64 {
    (i64::from(first) << 32) + i64::from(second)
}

/// A key for a float that is not negative, whose bits then have its order.
pub(crate) fn float(value: f32) -> i64 {
    value.to_bits().into()
}
