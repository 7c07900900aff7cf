//! The search for the inputs of a setter's own game.
//!
//! It steers the setter's `generate` through its draws, traces what `read` and `answer` do with
//! each input, breeds from the inputs that reach something rare, and chooses those that reach the
//! most. These are swarm testing (Groce and others, 2012), coverage-guided fuzzing, and the
//! champions of PerfFuzz (Lemieux and others, 2018).
//!
//! Inputs of megabytes are too slow to search among. Their habits are found on a smaller scale,
//! and then *enlarged*: used again at full size.

mod answers;
mod breeding;
mod choice;
mod cover;
mod draws;
mod enlarging;
mod habits;
mod limits;
mod packing;
mod replay;
mod search;
mod shapes;
mod trace;
mod wishes;

pub use draws::{Draws, Steering};
pub use habits::Part;
pub use replay::Replay;
pub use search::Search;
pub use trace::{Seen, Trace};

use crate::random::Random;

/// One number that stands for several.
fn key(numbers: &[u64]) -> u64 {
    numbers.iter().fold(Random::resumed(1), |stream, &number| stream.branch(number)).state()
}

/// One number that stands for a text (FNV-1a).
pub fn text_key(text: &str) -> u64 {
    let step = |key: u64, byte| (key ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    text.bytes().fold(0xcbf2_9ce4_8422_2325, step)
}
