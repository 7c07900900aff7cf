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
