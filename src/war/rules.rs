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
    /// On a second pile, which is shuffled by this stream to become the hand when that runs out.
    WonPile(Random),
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
    /// The same, but only the player who is short lays fewer.
    LastCard,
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

    /// Whether won cards are shuffled. Then the hands alone do not decide how play goes on, so no
    /// game is proven endless and no round can be undone.
    #[inline(always)]
    pub fn is_random(&self) -> bool {
        matches!(self.pick_up, PickUp::Random(_) | PickUp::WonPile(_))
    }

    /// Whether won cards wait on a second pile.
    #[inline(always)]
    pub fn has_won_pile(&self) -> bool {
        matches!(self.pick_up, PickUp::WonPile(_))
    }

    /// Whether a player who is short in a tie lays fewer face down, and keeps a card to flip.
    pub fn keeps_a_card(&self) -> bool {
        matches!(self.run_out, RunOut::Shortens | RunOut::LastCard)
    }

    /// Whether swapping the hands gives the same game, with the other winner.
    pub fn is_symmetric(&self) -> bool {
        matches!(self.pick_up, PickUp::Natural | PickUp::LoserFirst | PickUp::Sorted)
    }

    /// The rules with the shuffles of game `index` of `seed`, if they shuffle.
    pub fn for_game(mut self, seed: u64, index: u64) -> Self {
        if let PickUp::Random(stream) | PickUp::WonPile(stream) = &mut self.pick_up {
            // The cards of that game are dealt from the stream that this one branches off.
            *stream = Random::new(seed).branch(index).branch(0);
        }
        self
    }

    /// The cards that each player lays face down after a tie, when they have so many `left`.
    pub(super) fn face_down_with(&self, left: [usize; 2]) -> [usize; 2] {
        let most = match self.run_out {
            RunOut::Loses | RunOut::Draw => return [self.face_down; 2],
            RunOut::Shortens => [left[0].min(left[1]); 2],
            RunOut::LastCard => left,
        };
        most.map(|most| self.face_down.min(most.saturating_sub(1)))
    }

    /// The fewest cards that each player needs for a round with so many ties.
    pub fn fewest_cards_for(&self, ties: usize) -> usize {
        match ties {
            0 | 1 => ties,
            _ if self.keeps_a_card() => self.cards_laid(ties - 2) + 1,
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
        let newest = |player: Player| stacks[player as usize].iter().rev();
        pile.clear();
        match self {
            Self::Natural => alternate(newest(winner), newest(winner.other()), pile),
            Self::LoserFirst => alternate(newest(winner.other()), newest(winner), pile),
            Self::AsPlayed => alternate(stacks[0].iter(), stacks[1].iter(), pile),
            Self::AFirst | Self::WonPile(_) => pile.extend(stacks.iter().flatten()),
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
            Self::AFirst | Self::AsPlayed | Self::WonPile(_) => true,
            Self::Sorted => a > b,
            Self::Random(stream) => !stream.branch(round).swaps_a_pair(),
        };
        let pair = u16::from_le_bytes([a, b]);
        select_unpredictable(a_first, pair, pair.swap_bytes()).to_le_bytes()
    }
}

/// Adds a card of each stack in turn, and then the rest of the longer.
pub(super) fn alternate<'a>(
    one: impl Iterator<Item = &'a Card>,
    mut other: impl Iterator<Item = &'a Card>,
    pile: &mut Vec<Card>,
) {
    for &card in one {
        pile.push(card);
        pile.extend(other.next());
    }
    pile.extend(other);
}
