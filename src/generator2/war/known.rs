//! Long games that take this version too long to find for every suite.

use crate::war::{PlayedDeal, Rules, Spec, parse_hand};

/// The longest win for A, win for B and draw that a full search finds with one deck under
/// CodinGame's rules.
const CODINGAME: [[&str; 2]; 3] = [
    ["A5287T2Q32456J4627KQ3K98K", "5AJ8KTJ7T4J936783TA6Q9"],
    ["6T238TJ47T7J666A22345959QK", "7455Q3898A2QA83QKT94AKKJJ7"],
    ["QAJ6A2KQ5396KQ278957T7T892", "4T43AQ544672KJ5TK9683A38JJ"],
];

/// Those that `spec` allows, and that lay at most so many cards.
pub fn known_games(spec: &Spec, most_work: u64) -> impl Iterator<Item = PlayedDeal> {
    let deals = CODINGAME.map(|hands| hands.map(|hand| parse_hand(hand).expect("known cards")));
    let under_these_rules = deals.into_iter().filter(|_| spec.rules == Rules::CODINGAME);
    under_these_rules.filter_map(move |deal| spec.admit(deal, most_work))
}
