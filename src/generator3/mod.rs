//! Generator 3, for a setter's own game. Frozen: seeds depend on all of it.
//!
//! It steers the setter's `generate` through its draws, traces what `read` and `answer` do with
//! each input, breeds from the inputs that reach something rare, and chooses those that reach the
//! most. These are swarm testing (Groce and others, 2012), coverage-guided fuzzing, and the
//! champions of PerfFuzz (Lemieux and others, 2018).

mod choice;
mod habits;
mod search;
mod steering;
mod trace;

pub use habits::Part;
pub use search::Search;
pub use steering::Steering;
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
