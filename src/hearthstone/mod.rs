//! Hearthstone as CCF CSP 201609-3 has it: rules, play, generation and test data.

mod command;
mod finish;
mod game;
mod generate;
mod policy;
mod spec;
pub mod testdata;

pub use command::{Command, Event, Fight};
pub use game::{Game, MAX_ROW, MAX_STAT, Minion, Player, Rules, Side};
pub use generate::{Ending, Request, generate};
pub use spec::{MAX_COMMANDS, Spec};
