//! What the judges' versions of War disagree on.

use std::hint::select_unpredictable;

use super::{Card, Player};
use crate::random::Random;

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
    /// A's first card, B's first, A's second, and so on.
    AsPlayed,
    /// Shuffled. Each round has a branch of this stream, which [`Rules::for_game`] sets.
    Random(Random),
}

/// What happens to a player who has no card to lay during a tie.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RunOut {
    /// That player loses; both at once is a draw.
    Loses,
    /// The game is a draw.
    Draw,
    /// Both lay only as many face-down cards as leave the shorter hand one to flip. A player who
    /// has no card at all loses; both at once is a draw.
    Shortens,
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
    /// The rules of Codeforces 546C.
    pub const CF546C: Self = Self { pick_up: PickUp::LoserFirst, ..Self::UVA1145 };
    /// The rules of CodinGame's War.
    pub const CODINGAME: Self =
        Self { face_down: 3, pick_up: PickUp::AFirst, run_out: RunOut::Draw, upset: None };
    /// The rules of Drunkard.
    pub const DRUNKARD: Self =
        Self { pick_up: PickUp::AFirst, upset: Some((0, 9)), ..Self::UVA1145 };

    /// Whether `card` beats `other`, which differs from it.
    #[inline(always)]
    pub fn beats(&self, card: Card, other: Card) -> bool {
        (card > other) != (self.upset == Some((card.min(other), card.max(other))))
    }

    /// Whether the table is shuffled. Then the hands alone do not decide how play goes on, so no
    /// game is proven endless and no round can be undone.
    #[inline(always)]
    pub fn is_random(&self) -> bool {
        matches!(self.pick_up, PickUp::Random(_))
    }

    /// Whether swapping the hands gives the same game, with the other winner.
    pub fn is_symmetric(&self) -> bool {
        matches!(self.pick_up, PickUp::Natural | PickUp::LoserFirst | PickUp::Sorted)
    }

    /// The rules with the shuffles of game `index` of `seed`, if they shuffle.
    pub fn for_game(self, seed: u64, index: u64) -> Self {
        // The cards of that game are dealt from the stream that this one branches off.
        let pick_up = PickUp::Random(Random::new(seed).branch(index).branch(0));
        if self.is_random() { Self { pick_up, ..self } } else { self }
    }

    /// The cards to lay face down after a tie, when the shorter hand has `left`.
    pub(super) fn face_down_with(&self, left: usize) -> usize {
        match self.run_out {
            RunOut::Shortens => self.face_down.min(left.saturating_sub(1)),
            RunOut::Loses | RunOut::Draw => self.face_down,
        }
    }

    /// The fewest cards that each player needs for a round with so many ties.
    pub fn fewest_cards_for(&self, ties: usize) -> usize {
        match ties {
            0 | 1 => ties,
            _ if self.run_out == RunOut::Shortens => self.cards_laid(ties - 2) + 1,
            _ => self.cards_laid(ties - 1),
        }
    }

    /// The cards that each player lays in a round that is decided after `ties` full ties.
    pub fn cards_laid(&self, ties: usize) -> usize {
        1 + ties * (self.face_down + 1)
    }
}

impl PickUp {
    /// Fills `pile` with both table stacks, each given in the order played.
    pub(super) fn gather(
        self,
        stacks: &[Vec<Card>; 2],
        winner: Player,
        round: u64,
        pile: &mut Vec<Card>,
    ) {
        let pairs_from = |first: Player| {
            let pairs = stacks[first as usize].iter().zip(&stacks[first.other() as usize]);
            pairs.map(|(&one, &other)| [one, other])
        };
        pile.clear();
        match self {
            Self::Natural => pile.extend(pairs_from(winner).rev().flatten()),
            Self::LoserFirst => pile.extend(pairs_from(winner.other()).rev().flatten()),
            Self::AsPlayed => pile.extend(pairs_from(Player::A).flatten()),
            Self::AFirst => pile.extend(stacks.iter().flatten()),
            Self::Sorted => {
                pile.extend(stacks.iter().flatten());
                pile.sort_unstable_by(|one, other| other.cmp(one));
            }
            Self::Random(stream) => {
                pile.extend(stacks.iter().flatten());
                stream.branch(round).shuffle(pile);
            }
        }
    }

    /// [`Self::gather`] for a table of two cards, with no branch on who won.
    #[inline(always)]
    pub(super) fn gather_pair(self, a: Card, b: Card, a_wins: bool, round: u64) -> [Card; 2] {
        let a_first = match self {
            Self::Natural => a_wins,
            Self::LoserFirst => !a_wins,
            Self::AFirst | Self::AsPlayed => true,
            Self::Sorted => a > b,
            Self::Random(stream) => !stream.branch(round).swaps_a_pair(),
        };
        let pair = u16::from_le_bytes([a, b]);
        select_unpredictable(a_first, pair, pair.swap_bytes()).to_le_bytes()
    }
}
