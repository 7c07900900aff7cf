//! What the judges' versions of War disagree on.

use std::hint::select_unpredictable;

use super::{Card, Player};

/// The order in which the table goes under the winner's hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PickUp {
    /// From the top of each player's table stack in turn, the winner's first.
    Natural,
    /// The same, the loser's first.
    LoserFirst,
    /// All of A's cards in the order played, then all of B's.
    AFirst,
    /// Highest first.
    Sorted,
}

/// What happens to a player who has no card to lay during a tie.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RunOut {
    /// That player loses; both at once is a draw.
    Loses,
    /// The game is a draw.
    Draw,
}

/// One version of War.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    /// The cards that each player lays face down after a tie.
    pub face_down: usize,
    /// How the table is picked up.
    pub pick_up: PickUp,
    /// What running out in a tie means.
    pub run_out: RunOut,
    /// A low card, and the one high card that it beats.
    pub upset: Option<(Card, Card)>,
}

impl Rules {
    /// The rules of UVa 1145.
    pub const UVA1145: Self =
        Self { face_down: 0, pick_up: PickUp::Natural, run_out: RunOut::Loses, upset: None };

    /// Whether `card` beats `other`, which differs from it.
    #[inline(always)]
    pub fn beats(&self, card: Card, other: Card) -> bool {
        (card > other) != (self.upset == Some((card.min(other), card.max(other))))
    }

    /// The cards that each player lays in a round that is decided after `ties` ties.
    pub fn cards_laid(&self, ties: usize) -> usize {
        1 + ties * (self.face_down + 1)
    }
}

impl PickUp {
    /// Fills `pile` with both table stacks, each given in the order played.
    pub(super) fn gather(self, stacks: &[Vec<Card>; 2], winner: Player, pile: &mut Vec<Card>) {
        pile.clear();
        if let Some(first) = self.first_stack(winner) {
            let pairs = stacks[first as usize].iter().zip(&stacks[first.other() as usize]);
            pile.extend(pairs.rev().flat_map(|(&one, &other)| [one, other]));
        } else {
            stacks.iter().for_each(|stack| pile.extend_from_slice(stack));
            if self == Self::Sorted {
                pile.sort_unstable_by(|one, other| other.cmp(one));
            }
        }
    }

    /// [`Self::gather`] for a table of two cards, with no branch on who won.
    #[inline(always)]
    pub(super) fn gather_pair(self, a: Card, b: Card, a_wins: bool) -> [Card; 2] {
        let a_first = match self {
            Self::Natural => a_wins,
            Self::LoserFirst => !a_wins,
            Self::AFirst => true,
            Self::Sorted => a > b,
        };
        let pair = u16::from_le_bytes([a, b]);
        select_unpredictable(a_first, pair, pair.swap_bytes()).to_le_bytes()
    }

    /// Whose stack starts the pile, in the orders that alternate between the stacks.
    pub(super) fn first_stack(self, winner: Player) -> Option<Player> {
        match self {
            Self::Natural => Some(winner),
            Self::LoserFirst => Some(winner.other()),
            Self::AFirst | Self::Sorted => None,
        }
    }
}
