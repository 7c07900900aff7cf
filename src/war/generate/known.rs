//! Hard deals that take long to find. They are inputs only: their outcomes are always computed.

use crate::war::{Budget, DEFAULT_BUDGET, Deal, PlayedDeal, Rules, Spec, parse_hand};

const PIQUET: &[[&str; 2]] = &[
    // C. Courbet, legrosbuffle/bataille_cpp: the longest published game, and two endless ones.
    ["JJ7TQ7A9QJ9KA88A", "KAKQ79TKJ7T98QT8"],
    ["KAKKTQ78A8J97QTJ", "97JA789JQAQ9T8KT"],
    ["QKQ78T7KTTJQA9J9", "KJT87AK979AQA8J8"],
    // Delahaye and Mathieu, cristal-smac/bataille: a position on a cycle.
    ["AJJ7Q8QQK8KKT8TT", "A7AAQJJ7K997T998"],
    // Found by undoing rounds: from Courbet's longest game, from two of the cycles above, and from
    // equal hands that were varied until the draw came late.
    ["7AT7Q78897Q9AJ98", "TAQQK89KKTKJJJTA"],
    ["Q878K9T7Q78T897A", "AT9JAKJJKQJAQ9TK"],
    ["JJKATKA9QQAQK7TK", "88Q89T78J7T9J79A"],
    ["KAQAQJK8QJJT7K78", "9T9QT9778ATJA98K"],
    ["Q8A9KJKTTAQKQ789", "JKTT7A89Q877AJ9J"],
    ["8JAQKQ97JKJJAT99", "79T88KA8T7QQ7AKT"],
    ["KT98QAAJJQATQ88K", "J797JTT897Q79KAK"],
    ["QKKAAT7JJTQJAQKT", "79KQ987JT889789A"],
];

/// From playing every deal: cf546c's longest game and latest cycle, and drunkard's longest wins.
const NUMBERED: &[[&[u8]; 2]] = &[
    [&[9], &[3, 8, 5, 6, 4, 10, 1, 7, 2]],
    [&[9], &[4, 6, 3, 8, 5, 10, 1, 7, 2]],
    [&[1, 5, 2, 0, 6], &[8, 9, 7, 3, 4]],
    [&[0, 2, 3, 5, 6], &[4, 1, 9, 7, 8]],
];

/// The longest win for A, win for B and draw that a full search finds with one deck under
/// CodinGame's rules.
const CODINGAME: [[&str; 2]; 3] = [
    ["A5287T2Q32456J4627KQ3K98K", "5AJ8KTJ7T4J936783TA6Q9"],
    ["6T238TJ47T7J666A22345959QK", "7455Q3898A2QA83QKT94AKKJJ7"],
    ["QAJ6A2KQ5396KQ278957T7T892", "4T43AQ544672KJ5TK9683A38JJ"],
];

/// The known deals that `spec` allows, from both sides of the table.
pub fn known_games(spec: &Spec) -> Vec<PlayedDeal> {
    let lettered =
        PIQUET.iter().map(|hands| hands.map(|hand| parse_hand(hand).expect("known cards")));
    let numbered = NUMBERED.iter().map(|hands| hands.map(<[u8]>::to_vec));
    lettered
        .chain(numbered)
        .flat_map(|[a, b]: Deal| [[a.clone(), b.clone()], [b, a]])
        .filter(|[a, b]| spec.check_deal([a, b]).is_ok())
        .filter_map(|deal| PlayedDeal::new(deal, &spec.rules, Budget::of(DEFAULT_BUDGET)).ok())
        .collect()
}

/// The known results of a full search that `spec` allows, and that lay at most so many cards.
pub fn known_long_games(spec: &Spec, most_work: u64) -> impl Iterator<Item = PlayedDeal> {
    let deals = CODINGAME.map(|hands| hands.map(|hand| parse_hand(hand).expect("known cards")));
    let under_these_rules = deals.into_iter().filter(|_| spec.rules == Rules::CODINGAME);
    under_these_rules.filter_map(move |deal| spec.admit(deal, most_work))
}
