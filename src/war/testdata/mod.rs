//! What test data for War is measured by: the situations that deals reach. Also shrinking.

mod records;
mod shrink;
mod situation;
mod survey;
mod verdicts;

pub use records::Records;
pub use shrink::shrink;
pub use situation::{Close, SMALL_DECK, Situation};
pub use survey::survey;
pub use verdicts::unseen_verdicts;
