//! Test data for a War problem: aimed deals, the situations they reach, and shrinking.

mod quarry;
mod shrink;
mod situation;
mod survey;

pub use quarry::Quarry;
pub use shrink::shrink;
pub use situation::Situation;
pub use survey::survey;
