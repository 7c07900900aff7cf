//! A seed's random deals, many at a time. They are the deals of [`Deck::shuffled`].
#![allow(clippy::needless_range_loop)]

use std::cell::Cell;

use super::batch::Shape;
use super::path::{Shuffle, Work};
use super::{BATCH, Batch, DealList, Path};
use crate::random::Random;
use crate::war::deck::place_among;
use crate::war::{Card, Deal, Deck, Rules};

/// The deals that are shuffled side by side.
const GROUP: usize = 128;
/// A place, and the one below it, must fit in a byte.
const MOST_CARDS: usize = 255;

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
        let (mut cards, mut run, mut next) = (Vec::new(), DealList::default(), 0);
        while next < self.count {
            run.clear();
            next = self.fill(next, path, &mut run);
            cards.extend_from_slice(&run.cards);
        }
        cards
    }
}

impl Batch for Shuffled {
    fn count(&self) -> usize {
        self.count
    }

    fn deal(&self, index: usize) -> Deal {
        self.deck.shuffled(self.seed, self.start + index as u64)
    }

    fn shape(&self) -> Shape {
        self.deck.into()
    }

    fn fill(&self, from: usize, path: Path, run: &mut DealList) -> usize {
        let (size, half) = (self.deck.size(), self.deck.half());
        if path == Path::PLAIN || size > MOST_CARDS {
            run.cards.extend(self.deal(from).concat());
        } else {
            let start = self.start + from as u64;
            path.run_wide(Group { deck: self.deck, seed: self.seed, start, cards: &mut run.cards });
            run.cards.truncate(size * GROUP.min(self.count - from));
        }
        run.list_equal_deals(0, from, [half, size - half]);
        from + run.count()
    }

    fn rules(&self, rules: Rules, index: usize) -> Rules {
        rules.for_game(self.seed, self.start + index as u64)
    }
}

/// The work of putting [`GROUP`] deals into `cards`, end to end.
struct Group<'a> {
    deck: Deck,
    seed: u64,
    start: u64,
    cards: &'a mut Vec<Card>,
}

impl Work for Group<'_> {
    /// Instead of inserting cards, this follows where each one ends up: a card moves down by one
    /// whenever a later one goes in at or above it. The compiler vectorises that across the deals.
    #[inline(always)]
    fn run<S: Shuffle>(self) {
        let (deck, cards) = (self.deck, self.cards);
        let inserted = &deck.cards()[deck.suits..];
        let mut places = insertions(deck, self.seed, self.start);
        for card in 0..inserted.len() {
            let (own, later) = places[card..inserted.len()].split_first_mut().expect("it has one");
            // The place below the card. Top bits are flipped, as x86 compares only signed bytes.
            let mut below = [0; GROUP];
            for deal in 0..GROUP {
                below[deal] = (own[deal] + 1) as i8 ^ i8::MIN;
            }
            for later in &*later {
                below = moved_down(below, *later);
            }
            for deal in 0..GROUP {
                own[deal] = (below[deal] ^ i8::MIN) as u8 - 1;
            }
        }
        // The lowest rank has the places that no other takes. With the padding, any byte is a place.
        cards.resize(GROUP * deck.size() + 256, deck.lowest);
        let cards = Cell::from_mut(&mut cards[..]).as_slice_of_cells();
        for first in (0..GROUP).step_by(8) {
            let rows: [&[Cell<Card>; 256]; 8] = std::array::from_fn(|deal| {
                cards[(first + deal) * deck.size()..].first_chunk().expect("it is padded")
            });
            for (places, &card) in places.iter().zip(inserted) {
                for (row, &place) in rows.iter().zip(&places[first..first + 8]) {
                    row[usize::from(place)].set(card);
                }
            }
        }
    }
}

#[inline(always)]
fn moved_down(mut below: [i8; GROUP], later: [u8; GROUP]) -> [i8; GROUP] {
    for deal in 0..GROUP {
        below[deal] += i8::from((later[deal] as i8 ^ i8::MIN) < below[deal]);
    }
    below
}

/// For each card above the lowest rank, and each deal, the place at which the card goes in.
#[inline(always)]
fn insertions(deck: Deck, seed: u64, start: u64) -> Vec<[u8; GROUP]> {
    // Eight deals' places gather in a word, a byte at a time, which is cheaper than narrowing them.
    let mut streams = [[Random::new(seed); GROUP / 8]; 8];
    for (byte, streams) in (0..).zip(&mut streams) {
        for (word, stream) in (0..).zip(streams) {
            *stream = stream.branch(start.wrapping_add(8 * word + byte));
        }
    }
    let mut places = vec![[0; GROUP]; (deck.size() - deck.suits).next_multiple_of(2)];
    for (count, pair) in (deck.suits..).step_by(2).zip(places.as_chunks_mut::<2>().0) {
        let mut words = [[0u64; GROUP / 8]; 2];
        for streams in &mut streams {
            for (word, stream) in streams.iter_mut().enumerate() {
                let bits = stream.word();
                words[0][word] = words[0][word] << 8 | u64::from(place_among(count, bits as u32));
                words[1][word] =
                    words[1][word] << 8 | u64::from(place_among(count + 1, (bits >> 32) as u32));
            }
        }
        for (places, words) in pair.iter_mut().zip(words) {
            for (eight, word) in places.as_chunks_mut().0.iter_mut().zip(words) {
                *eight = word.to_be_bytes();
            }
        }
    }
    places
}
