//! War: rules, exact play, bulk play, search and test data.

pub mod bulk;
mod cards;
mod deck;
mod fate;
mod game;
mod hand;
mod outcome;
mod position;
mod rules;
pub mod search;
mod spec;
pub mod testdata;

pub use cards::{Card, Deal, MAX_HAND, Player, card_name, parse_hand, read_letters};
pub use deck::Deck;
pub use fate::{Budget, DEFAULT_BUDGET, play, play_within};
pub use game::{Game, check_sizes};
pub use outcome::{End, Ending, Outcome, Verdict};
pub use position::{Position, Round};
pub use rules::{PickUp, Rules, RunOut};
pub use spec::{Dealing, Spec};
