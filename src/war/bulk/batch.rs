//! Batches of deals.

use std::borrow::Cow;

use super::Path;
use super::kernel::MOST_CARDS;
use crate::war::{Card, Deal, Rules};

/// The most deals in a batch: lanes seldom idle, and the cards stay in cache.
pub const BATCH: usize = 4096;

/// Some deals to play together.
pub trait Batch {
    /// How many.
    fn count(&self) -> usize;
    /// One of them.
    fn deal(&self, index: usize) -> Deal;
    /// All of them.
    fn list(&self, path: Path) -> Cow<'_, DealList>;
    /// The rules for one of them. They differ from game to game only if they shuffle the table.
    fn rules(&self, rules: Rules, _index: usize) -> Rules {
        rules
    }
}

/// Deals given card by card.
#[derive(Clone, Debug, Default)]
pub struct DealList {
    cards: Vec<Card>,
    /// Where each deal starts, where B's hand does, and where it ends.
    bounds: Vec<[usize; 3]>,
}

impl DealList {
    /// The deals that lie end to end in `cards`, each with hands of these sizes.
    pub fn of_equal_deals(cards: Vec<Card>, [a, b]: [usize; 2]) -> Self {
        let starts = (0..cards.len() / (a + b)).map(|deal| deal * (a + b));
        Self { bounds: starts.map(|start| [start, start + a, start + a + b]).collect(), cards }
    }

    /// Adds a deal.
    #[inline]
    pub fn push(&mut self, [a, b]: [&[Card]; 2]) {
        let start = self.cards.len();
        self.cards.extend_from_slice(a);
        self.cards.extend_from_slice(b);
        self.bounds.push([start, start + a.len(), self.cards.len()]);
    }

    /// Adds a deal whose first `split` cards are A's.
    #[inline]
    pub fn push_split(&mut self, cards: &[Card], split: usize) {
        let start = self.cards.len();
        self.cards.extend_from_slice(cards);
        self.bounds.push([start, start + split, self.cards.len()]);
    }

    /// Whether it is time to play these and start another batch.
    #[inline]
    pub fn is_full(&self) -> bool {
        self.bounds.len() >= BATCH || self.cards.len() >= 64 * BATCH
    }

    /// Takes the deals out, and leaves room for as many again.
    pub fn take(&mut self) -> Self {
        let (cards, bounds) =
            (Vec::with_capacity(self.cards.len()), Vec::with_capacity(self.bounds.len()));
        std::mem::replace(self, Self { cards, bounds })
    }

    /// Removes every deal.
    pub fn clear(&mut self) {
        self.cards.clear();
        self.bounds.clear();
    }

    pub(super) fn hands(&self, index: usize) -> [&[Card]; 2] {
        let [start, split, end] = self.bounds[index];
        [&self.cards[start..split], &self.cards[split..end]]
    }

    /// The deals as the kernel plays them, if it can.
    pub(super) fn numbered(&self, rules: &Rules) -> Option<Numbered<'_>> {
        let highest = self.cards.iter().fold(0, |highest, &card| card.max(highest));
        let lowest = self.cards.iter().fold(highest, |lowest, &card| card.min(lowest));
        let most_cards = self.bounds.iter().map(|[start, _, end]| end - start).max()?;
        if highest - lowest == Card::MAX || most_cards > MOST_CARDS || rules.is_random() {
            return None;
        }
        let number = |card: Card| card - lowest + 1;
        let upset = rules.upset.filter(|&(low, high)| lowest <= low && high <= highest);
        Some(Numbered {
            cards: self.cards.iter().map(|&card| number(card)).collect(),
            bounds: &self.bounds,
            most_cards,
            rules: Rules { upset: upset.map(|(low, high)| (number(low), number(high))), ..*rules },
        })
    }
}

impl Batch for DealList {
    fn count(&self) -> usize {
        self.bounds.len()
    }

    fn deal(&self, index: usize) -> Deal {
        self.hands(index).map(<[Card]>::to_vec)
    }

    fn list(&self, _: Path) -> Cow<'_, DealList> {
        Cow::Borrowed(self)
    }
}

/// Given deals, played as games `start`, `start + 1` and so on of a seed.
pub struct Seeded<'a> {
    /// The deals.
    pub deals: &'a DealList,
    /// Names the shuffles of a random pick-up.
    pub seed: u64,
    /// The index of the first.
    pub start: u64,
}

impl Batch for Seeded<'_> {
    fn count(&self) -> usize {
        self.deals.count()
    }

    fn deal(&self, index: usize) -> Deal {
        self.deals.deal(index)
    }

    fn list(&self, path: Path) -> Cow<'_, DealList> {
        self.deals.list(path)
    }

    fn rules(&self, rules: Rules, index: usize) -> Rules {
        rules.for_game(self.seed, self.start + index as u64)
    }
}

/// Deals and their rules, with the lowest card renumbered to 1. The kernel uses 0 for no card.
pub(super) struct Numbered<'a> {
    cards: Vec<Card>,
    bounds: &'a [[usize; 3]],
    pub most_cards: usize,
    pub rules: Rules,
}

impl Numbered<'_> {
    pub fn count(&self) -> usize {
        self.bounds.len()
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> Option<[&[Card]; 2]> {
        let &[start, split, end] = self.bounds.get(index)?;
        Some([&self.cards[start..split], &self.cards[split..end]])
    }
}
