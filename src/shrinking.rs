//! The part of shrinking that knows no game: taking runs of items out of a list.

use crate::error::Result;

/// A long list from which none of this many runs can go is long for a reason, such as a count
/// that overflows. Shorter runs would cost thousands of tries and gain little.
const MOST_RUNS: usize = 24;
const LONG: usize = 150;

/// Offers `accept` the list without ever shorter runs of items, and goes on from each list that
/// it takes. Returns the last one taken.
pub fn drop_runs<T: Clone>(
    mut items: Vec<T>,
    mut accept: impl FnMut(&[T]) -> Result<bool>,
) -> Result<Vec<T>> {
    let mut run = items.len();
    while run > 0 {
        // From the back, since a shorter beginning is the likeliest to stay valid.
        let (before, mut end) = (items.len(), items.len());
        while end > 0 {
            let start = end.saturating_sub(run);
            let rest = [&items[..start], &items[end..]].concat();
            if accept(&rest)? {
                items = rest;
            }
            end = start;
        }
        if items.len() > LONG && items.len() == before && before / run >= MOST_RUNS {
            break;
        }
        run = if run > 2 { run.div_ceil(2) } else { run - 1 };
    }
    Ok(items)
}
