//! War's seeded searches: deals with a wanted outcome, and the inputs of suites and stress runs.

mod aims;
mod ancestors;
mod effort;
mod find;
mod generator;
mod input;
mod known;
mod long_games;
mod plant;
mod sample;
mod sampler;

pub use aims::aims;
pub use ancestors::longest_ancestor;
pub use effort::Effort;
pub use find::{DEFAULT_PATIENCE, Wish, find};
pub use generator::Generator;
pub use long_games::LongGames;
pub use sample::sample;
pub use sampler::Sampler;
