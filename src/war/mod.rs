//! War: rules, exact play, bulk play, undoing rounds, and making and measuring test data.

pub mod bulk;
mod cards;
mod deck;
mod fate;
mod game;
pub mod generate;
mod hand;
#[cfg(feature = "python")]
pub(crate) mod misreadings;
mod outcome;
mod played;
mod position;
mod rules;
mod spec;
pub mod testdata;
pub mod undo;
mod won_pile;

pub use cards::{Card, Deal, MAX_HAND, Player, card_name, parse_hand, read_letters};
pub use deck::Deck;
pub use fate::{Budget, DEFAULT_BUDGET, play, play_within};
pub use game::{Game, check_sizes};
pub use outcome::{End, Ending, Outcome, Verdict};
pub use played::PlayedDeal;
pub use position::{Position, Round};
pub use rules::{PickUp, Rules, RunOut};
pub use spec::{Dealing, Spec};
