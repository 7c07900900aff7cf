//! Decks, and the two ways to number their deals: by seed, and in order.

use super::{Card, Deal};
use crate::random::Random;

/// Every rank from `lowest` up, `suits` times each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Deck {
    /// How many ranks.
    pub ranks: usize,
    /// How many cards of each rank.
    pub suits: usize,
    /// The lowest rank.
    pub lowest: Card,
}

impl Deck {
    /// The 32 cards from 7 to the ace.
    pub const PIQUET: Self = Self { ranks: 8, suits: 4, lowest: 7 };
    /// The 52 cards from 2 to the ace.
    pub const FRENCH: Self = Self { ranks: 13, suits: 4, lowest: 2 };
    /// The cards of Codeforces 546C.
    pub const ONE_TO_TEN: Self = Self { ranks: 10, suits: 1, lowest: 1 };
    /// The cards of Drunkard.
    pub const DIGITS: Self = Self { ranks: 10, suits: 1, lowest: 0 };

    /// How many cards.
    pub fn size(&self) -> usize {
        self.ranks * self.suits
    }

    /// How many cards A is dealt: the first half, rounded up.
    pub fn half(&self) -> usize {
        self.size().div_ceil(2)
    }

    /// The highest rank.
    pub fn highest(&self) -> Card {
        self.lowest + (self.ranks - 1) as Card
    }

    /// The cards, lowest first.
    pub fn cards(&self) -> Vec<Card> {
        (self.lowest..=self.highest()).flat_map(|rank| vec![rank; self.suits]).collect()
    }

    /// Gives A the first half of `cards`, and B the rest.
    pub fn split(&self, cards: &[Card]) -> Deal {
        [cards[..self.half()].to_vec(), cards[self.half()..].to_vec()]
    }

    /// Random deal number `index` of `seed`. Each card in turn, lowest first, is inserted at a
    /// random place among those before it, which vector lanes can do as well.
    pub fn shuffled(&self, seed: u64, index: u64) -> Deal {
        let mut random = Random::new(seed).branch(index);
        let mut cards = Vec::with_capacity(self.size());
        cards.resize(self.suits, self.lowest);
        let mut word = 0;
        for rank in (self.lowest..=self.highest()).skip(1) {
            for _ in 0..self.suits {
                let count = cards.len();
                word =
                    if (count - self.suits).is_multiple_of(2) { random.word() } else { word >> 32 };
                cards.insert(place_among(count, word as u32) as usize, rank);
            }
        }
        self.split(&cards)
    }

    /// How many distinct deals there are, if that fits in 64 bits.
    pub fn deals(&self) -> Option<u64> {
        (0..self.size()).try_fold(1, |deals: u64, card| {
            let more = u128::from(deals) * (card as u128 + 1) / (card % self.suits + 1) as u128;
            u64::try_from(more).ok()
        })
    }

    /// The order of the cards that is number `index` in dictionary order, if there is one.
    pub fn arrangement(&self, index: u64) -> Option<Vec<Card>> {
        let mut deals = u128::from(self.deals().filter(|&deals| index < deals)?);
        let mut index = u128::from(index);
        let mut left = vec![self.suits as u128; self.ranks];
        let mut cards = Vec::with_capacity(self.size());
        for remaining in (1..=self.size() as u128).rev() {
            for (rank, copies) in left.iter_mut().enumerate() {
                let starting_so = deals * *copies / remaining;
                if index < starting_so {
                    cards.push(self.lowest + rank as Card);
                    (deals, *copies) = (starting_so, *copies - 1);
                    break;
                }
                index -= starting_so;
            }
        }
        Some(cards)
    }
}

/// One of the `count + 1` places among `count` cards. The bias is under `count + 1` in 2^32.
#[inline(always)]
pub(super) fn place_among(count: usize, bits: u32) -> u32 {
    ((u64::from(bits) * u64::from(count as u32 + 1)) >> 32) as u32
}

/// Steps to the next order of the cards in dictionary order; the last stays as it is.
#[inline]
pub(super) fn next_arrangement(cards: &mut [Card]) {
    if let Some(pivot) = cards.windows(2).rposition(|pair| pair[0] < pair[1]) {
        let (head, tail) = cards.split_at_mut(pivot + 1);
        tail.reverse();
        let next = tail.iter().filter(|&&card| card <= head[pivot]).count();
        std::mem::swap(&mut head[pivot], &mut tail[next]);
    }
}
