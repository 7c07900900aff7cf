//! Hearthstone as CCF CSP 201609-3 has it: rules, play, generated games, situations and shrinking.

mod command;
mod game;
pub mod generate;
mod history;
#[cfg(feature = "python")]
pub(crate) mod misreadings;
mod play_out;
mod position;
mod rules;
mod shrink;
pub mod situations;
mod spec;

pub use command::{Command, Event, Fight};
pub use game::Game;
pub use history::History;
pub use play_out::{PlayOuts, Totals};
pub use position::{Activities, Activity, MAX_STAT, Minion, Player, Position, Side};
pub use rules::{MAX_ATTACKS, MAX_ROW, Rules};
pub use shrink::shrink;
pub use spec::{MAX_COMMANDS, Spec};
