//! Long games that take this version too long to find for every suite.

use super::long_games::MOST_WORK;
use crate::war::{PlayedDeal, Rules, Spec, parse_hand};

/// The longest win for A, win for B and draw of 52 cards under CodinGame's rules, from a full search.
const CODINGAME: [[&str; 2]; 0] = [];

/// Those that `spec` allows.
pub fn known_games(spec: &Spec) -> impl Iterator<Item = PlayedDeal> {
    let deals = CODINGAME.map(|hands| hands.map(|hand| parse_hand(hand).expect("known cards")));
    let under_these_rules = deals.into_iter().filter(|_| spec.rules == Rules::CODINGAME);
    under_these_rules.filter_map(|deal| spec.admit(deal, MOST_WORK))
}
