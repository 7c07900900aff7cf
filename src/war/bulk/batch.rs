//! Batches of deals.

use super::Path;
use super::hands::CHUNK;
use crate::war::{Card, Deal, Deck, Rules};

/// Enough deals to repay setting up the kernel, or handing them to another thread.
pub const BATCH: usize = 8192;

/// The kernel takes deals in runs of about this many cards, which stay in the fastest cache.
pub(super) const RUN: usize = 4096;

/// Some deals to play together.
pub trait Batch {
    /// How many.
    fn count(&self) -> usize;
    /// One of them.
    fn deal(&self, index: usize) -> Deal;
    /// Their extremes.
    fn shape(&self) -> Shape;
    /// Adds a run of deals from index `from` to an empty list, and returns the index to go on from.
    fn fill(&self, from: usize, path: Path, run: &mut DealList) -> usize;
    /// The rules for one of them. They differ from game to game only if they shuffle.
    fn rules(&self, rules: Rules, _index: usize) -> Rules {
        rules
    }
}

/// The lowest and highest card of a batch, and the most cards in one of its deals.
#[derive(Clone, Copy, Debug)]
pub struct Shape {
    pub(super) lowest: Card,
    pub(super) highest: Card,
    pub(super) cards: usize,
}

impl Shape {
    /// Numbers the cards from 1, and pads them so that a kernel can copy whole chunks.
    pub(super) fn renumber(self, cards: &mut Vec<Card>) {
        cards.iter_mut().for_each(|card| *card = *card - self.lowest + 1);
        cards.extend([0; CHUNK]);
    }

    /// The rules for such cards.
    pub(super) fn renumbered(self, rules: &Rules) -> Rules {
        let number = |card: Card| card - self.lowest + 1;
        let upset = rules.upset.filter(|&(low, high)| self.lowest <= low && high <= self.highest);
        Rules { upset: upset.map(|(low, high)| (number(low), number(high))), ..*rules }
    }
}

impl From<Deck> for Shape {
    fn from(deck: Deck) -> Self {
        Self { lowest: deck.lowest, highest: deck.highest(), cards: deck.size() }
    }
}

/// A deal's index in its batch, and where its cards are in a list.
#[derive(Clone, Copy, Debug)]
pub(super) struct Listed {
    pub index: usize,
    pub start: usize,
    pub sizes: [u32; 2],
}

impl Listed {
    #[inline(always)]
    pub fn sizes(self) -> [usize; 2] {
        self.sizes.map(|size| size as usize)
    }

    fn end(self) -> usize {
        self.start + self.sizes()[0] + self.sizes()[1]
    }
}

/// Deals given card by card.
#[derive(Clone, Debug, Default)]
pub struct DealList {
    pub(super) cards: Vec<Card>,
    pub(super) deals: Vec<Listed>,
}

impl DealList {
    /// The deals that lie end to end in `cards`, each with hands of these sizes.
    pub fn of_equal_deals(cards: Vec<Card>, sizes: [usize; 2]) -> Self {
        let mut list = Self { cards, deals: Vec::new() };
        list.list_equal_deals(0, 0, sizes);
        list
    }

    /// Lists the deals in the cards from offset `start` on, under the indices from `first` on.
    #[inline(always)]
    pub(super) fn list_equal_deals(&mut self, start: usize, first: usize, sizes: [usize; 2]) {
        let (size, sizes) = (sizes[0] + sizes[1], sizes.map(|size| size as u32));
        let listed = |deal| Listed { index: first + deal, start: start + deal * size, sizes };
        self.deals.extend((0..(self.cards.len() - start) / size).map(listed));
    }

    /// Adds a deal.
    #[inline]
    pub fn push(&mut self, hands: [&[Card]; 2]) {
        let sizes = hands.map(|hand| hand.len() as u32);
        self.deals.push(Listed { index: self.deals.len(), start: self.cards.len(), sizes });
        hands.into_iter().for_each(|hand| self.cards.extend_from_slice(hand));
    }

    /// Whether it is time to play these and start another batch.
    #[inline]
    pub fn is_full(&self) -> bool {
        self.deals.len() >= BATCH || self.cards.len() >= 64 * BATCH
    }

    /// Takes the deals out, and leaves room for as many again.
    pub fn take(&mut self) -> Self {
        let (cards, deals) =
            (Vec::with_capacity(self.cards.len()), Vec::with_capacity(self.deals.len()));
        std::mem::replace(self, Self { cards, deals })
    }

    /// Removes every deal.
    pub fn clear(&mut self) {
        self.cards.clear();
        self.deals.clear();
    }

    pub(super) fn hands(&self, deal: Listed) -> [&[Card]; 2] {
        self.cards[deal.start..deal.end()].split_at(deal.sizes()[0]).into()
    }
}

impl Batch for DealList {
    fn count(&self) -> usize {
        self.deals.len()
    }

    fn deal(&self, index: usize) -> Deal {
        self.hands(self.deals[index]).map(<[Card]>::to_vec)
    }

    fn shape(&self) -> Shape {
        let highest = self.cards.iter().fold(0, |highest, &card| card.max(highest));
        let lowest = self.cards.iter().fold(highest, |lowest, &card| card.min(lowest));
        let cards = self.deals.iter().map(|deal| deal.end() - deal.start).max().unwrap_or(0);
        Shape { lowest, highest, cards }
    }

    fn fill(&self, from: usize, _: Path, run: &mut DealList) -> usize {
        let start = self.deals[from].start;
        let to = self.deals.partition_point(|deal| deal.start < start + RUN);
        run.cards.extend_from_slice(&self.cards[start..self.deals[to - 1].end()]);
        let moved = |deal: &Listed| Listed { start: deal.start - start, ..*deal };
        run.deals.extend(self.deals[from..to].iter().map(moved));
        to
    }
}

/// Given deals, played as games `start`, `start + 1` and so on of a seed.
pub struct Seeded {
    /// The deals.
    pub deals: DealList,
    /// Names the shuffles of a random pick-up.
    pub seed: u64,
    /// The index of the first.
    pub start: u64,
}

impl Batch for Seeded {
    fn count(&self) -> usize {
        self.deals.count()
    }

    fn deal(&self, index: usize) -> Deal {
        self.deals.deal(index)
    }

    fn shape(&self) -> Shape {
        self.deals.shape()
    }

    fn fill(&self, from: usize, path: Path, run: &mut DealList) -> usize {
        self.deals.fill(from, path, run)
    }

    fn rules(&self, rules: Rules, index: usize) -> Rules {
        rules.for_game(self.seed, self.start + index as u64)
    }
}
