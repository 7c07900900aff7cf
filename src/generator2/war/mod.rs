//! Version 2 of War's test data: far longer games, few repeats, and a case that is worst for time.

mod aims;
mod effort;
mod generator;
mod input;
mod known;
mod long_games;
mod sample;

pub use aims::aims;
pub use effort::Effort;
pub use generator::Generator;
pub use long_games::LongGames;
pub use sample::sample;
