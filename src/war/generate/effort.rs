//! How hard to look for long games. Work is counted in cards dealt and flipped, never in time.

use crate::war::{Dealing, Deck, Rules, Spec};

/// The problems whose longest games are known already, so that no suite has to look for them.
const SETTLED: [(Deck, Rules, Dealing); 4] = [
    (Deck::PIQUET, Rules::UVA1145, Dealing::Halves),
    (Deck::ONE_TO_TEN, Rules::CF546C, Dealing::AnySplit),
    (Deck::DIGITS, Rules::DRUNKARD, Dealing::Halves),
    (Deck::FRENCH, Rules::CODINGAME, Dealing::AnyCards),
];

/// When a search stops.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Effort {
    /// It plays so many deals unless that takes more than `most_work`,
    pub(super) least_deals: u64,
    /// and goes on to so many unless that takes more than `usual_work`.
    pub(super) most_deals: u64,
    pub(super) usual_work: u64,
    most_work: u64,
    /// The longest games from which it then undoes rounds.
    pub(super) games_extended: usize,
}

impl Effort {
    /// A fraction of a second.
    pub const QUICK: Self = Self {
        least_deals: 0,
        most_deals: 100_000,
        usual_work: 30_000_000,
        most_work: 30_000_000,
        games_extended: 0,
    };
    /// Some seconds, and up to about a minute for a deck of hundreds of cards.
    const FULL: Self = Self {
        least_deals: 2_000_000,
        most_deals: 16_000_000,
        usual_work: 4_000_000_000,
        most_work: 20_000_000_000,
        games_extended: 32,
    };

    /// The effort for a problem's suites.
    pub fn for_suite(spec: &Spec) -> Self {
        let (size, half) = (spec.deck.size(), spec.deck.half());
        let largest_hand = if spec.dealing == Dealing::AnySplit { size - 1 } else { half };
        let is_whole = spec.max_rounds == u64::MAX && spec.max_hand >= largest_hand;
        if is_whole && SETTLED.contains(&(spec.deck, spec.rules, spec.dealing)) {
            Self::QUICK
        } else if spec.max_rounds < half.pow(2) as u64 {
            // Ordinary games reach so low a limit, and more deals could not pass it.
            Self {
                usual_work: Self::QUICK.usual_work,
                most_work: Self::FULL.usual_work,
                ..Self::FULL
            }
        } else {
            Self::FULL
        }
    }

    pub(super) fn allows(&self, deals: u64, work: u64) -> bool {
        work < if deals < self.least_deals { self.most_work } else { self.usual_work }
    }
}
