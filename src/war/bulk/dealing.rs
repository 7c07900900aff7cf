//! A seed's random deals, many at a time. They are the deals of [`Deck::shuffled`].

use std::borrow::Cow;

use super::path::{Vector, Work};
use super::{BATCH, Batch, DealList, Path};
use crate::random::Random;
use crate::war::deck::place_among;
use crate::war::{Card, Deal, Deck, Rules};

/// The deals that are shuffled side by side.
const GROUP: usize = 128;
/// Places are signed bytes, which every instruction set can compare.
const MOST_CARDS: usize = 256;

/// A run of a seed's random deals.
#[derive(Clone, Copy, Debug)]
pub struct Shuffled {
    /// The cards.
    pub deck: Deck,
    /// Names the sequence of deals.
    pub seed: u64,
    /// The index of the first.
    pub start: u64,
    /// How many.
    pub count: usize,
}

impl Shuffled {
    /// The same deals, in runs of at most [`BATCH`].
    pub fn batches(self) -> impl Iterator<Item = Self> {
        (0..self.count).step_by(BATCH).map(move |done| Self {
            start: self.start + done as u64,
            count: BATCH.min(self.count - done),
            ..self
        })
    }

    /// The cards of every deal, end to end.
    pub fn cards(self, path: Path) -> Vec<Card> {
        if path == Path::PLAIN || self.deck.size() > MOST_CARDS {
            return (0..self.count).flat_map(|index| self.deal(index).concat()).collect();
        }
        path.run(self)
    }
}

impl Batch for Shuffled {
    fn count(&self) -> usize {
        self.count
    }

    fn deal(&self, index: usize) -> Deal {
        self.deck.shuffled(self.seed, self.start + index as u64)
    }

    fn list(&self, path: Path) -> Cow<'_, DealList> {
        let half = self.deck.half();
        Cow::Owned(DealList::of_equal_deals(self.cards(path), [half, self.deck.size() - half]))
    }

    fn rules(&self, rules: Rules, index: usize) -> Rules {
        rules.for_game(self.seed, self.start + index as u64)
    }
}

impl Work for Shuffled {
    type Output = Vec<Card>;

    /// Instead of inserting cards, this follows where each one ends up: a card moves down by one
    /// whenever a later one goes in at or above it. The compiler vectorises that across the deals.
    #[inline(always)]
    fn run<V: Vector>(self) -> Vec<Card> {
        let (deck, seeded) = (self.deck, Random::new(self.seed));
        // The lowest rank has the places that no other takes.
        let inserted = &deck.cards()[deck.suits..];
        let mut cards = vec![deck.lowest; self.count.next_multiple_of(GROUP) * deck.size() + 256];
        let mut places = vec![[0i8; GROUP]; inserted.len().next_multiple_of(2)];
        for first in (0..self.count).step_by(GROUP) {
            let mut streams = [seeded; GROUP];
            for (deal, stream) in streams.iter_mut().enumerate() {
                *stream = seeded.branch(self.start.wrapping_add((first + deal) as u64));
            }
            for (pair, [one, other]) in places.as_chunks_mut().0.iter_mut().enumerate() {
                let count = deck.suits + 2 * pair;
                let mut both = [0u16; GROUP];
                for (both, stream) in both.iter_mut().zip(&mut streams) {
                    let word = stream.word();
                    *both = (place_among(count, word as u32)
                        | place_among(count + 1, (word >> 32) as u32) << 8)
                        as u16;
                }
                for deal in 0..GROUP {
                    one[deal] = both[deal] as i8 ^ i8::MIN;
                    other[deal] = (both[deal] >> 8) as i8 ^ i8::MIN;
                }
            }
            for card in 0..inserted.len() {
                let mut place = places[card];
                for later in &places[card + 1..inserted.len()] {
                    for (place, later) in place.iter_mut().zip(later) {
                        *place = place.wrapping_add(i8::from(*later <= *place));
                    }
                }
                places[card] = place.map(|place| place ^ i8::MIN);
            }
            for deal in 0..GROUP {
                let row = &mut cards[(first + deal) * deck.size()..][..256];
                for (places, &card) in places.iter().zip(inserted) {
                    row[usize::from(places[deal] as u8)] = card;
                }
            }
        }
        cards.truncate(self.count * deck.size());
        cards
    }
}
