//! The part of shrinking that knows no game: taking runs of items out of a list.

use crate::error::Result;

/// Offers `accept` the list without ever shorter runs of items, and goes on from each list that
/// it takes. Returns the last one taken.
pub fn drop_runs<T: Clone>(
    mut items: Vec<T>,
    mut accept: impl FnMut(&[T]) -> Result<bool>,
) -> Result<Vec<T>> {
    let mut run = items.len();
    while run > 0 {
        // From the back, since a shorter beginning is the likeliest to stay valid.
        let mut end = items.len();
        while end > 0 {
            let start = end.saturating_sub(run);
            let rest = [&items[..start], &items[end..]].concat();
            if accept(&rest)? {
                items = rest;
            }
            end = start;
        }
        run = if run > 2 { run.div_ceil(2) } else { run - 1 };
    }
    Ok(items)
}
