//! War's seeded searches, and version 1 of its test data.

mod aims;
mod ancestors;
mod find;
mod known;
mod plant;
mod sampler;

pub use aims::aims;
pub use ancestors::{longest_ancestor, walk_back};
pub use find::{DEFAULT_PATIENCE, Wish, find};
pub use plant::{planted, random_deal};
pub use sampler::{Sampler, Source};

const DEALS_A_BATCH: usize = 50;

/// The deals at which a batch of candidates ends, for one of this many cases.
pub fn batch_deals(slots: usize) -> usize {
    (DEALS_A_BATCH * 20 / slots.max(20)).max(1)
}

/// The number of a batch's first candidate.
pub fn first_attempt(batch: u64) -> u64 {
    batch * DEALS_A_BATCH as u64
}
