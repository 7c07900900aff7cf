//! Finding rare deals, mostly by undoing rounds from positions that are known to be special.

mod find;
mod known;
mod plant;
mod trail;
mod undo;

pub use find::{DEFAULT_PATIENCE, Wish, find};
pub(super) use known::known_trails;
pub(super) use plant::{planted, random_deal};
pub use trail::{Trail, longest_ancestor};
pub use undo::predecessors;
