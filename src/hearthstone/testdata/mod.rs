//! Test data for a Hearthstone problem: aimed games, the situations they reach, and shrinking.

mod aim;
mod edits;
mod kinds;
mod moment;
mod shrink;
mod situations;
mod story;

pub use aim::{aimed_game, case_length, stress_game};
pub use shrink::shrink;
pub use situations::Situations;
