//! A queue of cards that is always one slice, so that positions compare at `memcmp` speed.

use super::Card;

/// Room past the bottom card, so that the cards seldom have to move to the front.
const SLACK: usize = 256;

#[derive(Debug)]
pub(super) struct Hand {
    slots: Vec<Card>,
    top: usize,
    end: usize,
}

impl Hand {
    /// A hand that may grow to `most` cards.
    pub fn new(cards: &[Card], most: usize) -> Self {
        let mut slots = Vec::with_capacity(2 * most + SLACK);
        slots.extend_from_slice(cards);
        slots.resize(2 * most + SLACK, 0);
        Self { slots, top: 0, end: cards.len() }
    }

    pub fn replace(&mut self, cards: &[Card]) {
        self.slots[..cards.len()].copy_from_slice(cards);
        (self.top, self.end) = (0, cards.len());
    }

    #[inline(always)]
    pub fn cards(&self) -> &[Card] {
        &self.slots[self.top..self.end]
    }

    pub fn cards_mut(&mut self) -> &mut [Card] {
        &mut self.slots[self.top..self.end]
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.end - self.top
    }

    /// The top card; a meaningless one if the hand is empty.
    #[inline(always)]
    pub fn peek(&self) -> Card {
        self.slots[self.top]
    }

    #[inline(always)]
    pub fn take(&mut self) -> Card {
        self.top += 1;
        self.slots[self.top - 1]
    }

    /// Writes the cards under the hand either way, since a branch on the winner is a coin toss.
    #[inline(always)]
    pub fn put_if(&mut self, cards: &[Card], keep: bool) {
        if self.end + cards.len() >= self.slots.len() {
            self.slots.copy_within(self.top..self.end, 0);
            (self.top, self.end) = (0, self.len());
        }
        self.slots[self.end..self.end + cards.len()].copy_from_slice(cards);
        self.end += cards.len() * usize::from(keep);
    }
}

impl Clone for Hand {
    fn clone(&self) -> Self {
        Self { slots: self.slots.clone(), ..*self }
    }

    fn clone_from(&mut self, source: &Self) {
        self.slots.resize(source.slots.len(), 0);
        self.replace(source.cards());
    }
}
