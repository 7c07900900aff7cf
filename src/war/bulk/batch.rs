//! Batches of deals, and how they become bit planes.

use super::lanes::{MAX_LANES, Word};
use crate::random::Random;
use crate::war::deck::place_among;
use crate::war::{Card, Deal, Deck};

/// The most deals in a batch: lanes seldom idle, and the columns stay in cache.
pub const BATCH: usize = 4096;

/// What decides the width of a lane and the number of planes.
#[derive(Clone, Copy, Debug)]
pub struct Shape {
    pub(super) lowest: Card,
    pub(super) highest: Card,
    /// The most cards in a deal.
    pub(super) cards: usize,
}

/// A word for each deal of a batch, then zeros. The fixed length saves the kernel its bounds checks.
pub(super) type Column<W> = Box<[W; BATCH + MAX_LANES]>;

pub(super) fn column<W: Word>(words: impl IntoIterator<Item = W>) -> Column<W> {
    let mut column = Vec::with_capacity(BATCH + MAX_LANES);
    column.extend(words);
    column.resize(BATCH + MAX_LANES, W::default());
    column.try_into().ok().expect("it has just been given that length")
}

/// Deals in columns. Bit `i` of plane `p` is bit `p` of card `i`, counted from the top of the
/// hand, with the lowest rank as 0.
pub struct Columns<W, const PLANES: usize> {
    pub(super) deals: usize,
    pub(super) shape: Shape,
    pub(super) hands: [[Column<W>; PLANES]; 2],
    pub(super) sizes: [Column<W>; 2],
}

impl<W: Word, const PLANES: usize> Columns<W, PLANES> {
    fn new(deals: usize, shape: Shape) -> Self {
        assert!(deals <= BATCH);
        let hands = [(); 2].map(|()| [(); PLANES].map(|()| column([])));
        Self { deals, shape, hands, sizes: [column([]), column([])] }
    }

    /// Some of the deals, in the order given.
    pub(super) fn chosen(&self, deals: &[usize]) -> Self {
        let pick = |words: &Column<W>| column(deals.iter().map(|&deal| words[deal]));
        let hands = self.hands.each_ref().map(|planes| planes.each_ref().map(pick));
        Self {
            deals: deals.len(),
            shape: self.shape,
            hands,
            sizes: self.sizes.each_ref().map(pick),
        }
    }
}

/// Some deals to play together.
pub trait Batch {
    /// How many.
    fn count(&self) -> usize;
    /// One of them.
    fn deal(&self, index: usize) -> Deal;
    /// Their extremes.
    fn shape(&self) -> Shape;
    /// All of them, in a width and a number of planes that fit their shape.
    fn columns<W: Word, const PLANES: usize>(&self, shape: Shape) -> Columns<W, PLANES>;
}

/// Deals given card by card.
#[derive(Clone, Debug, Default)]
pub struct DealList {
    cards: Vec<Card>,
    /// Where each deal starts, where B's hand does, and where it ends.
    bounds: Vec<[usize; 3]>,
}

impl DealList {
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
}

impl Batch for DealList {
    fn count(&self) -> usize {
        self.bounds.len()
    }

    fn deal(&self, index: usize) -> Deal {
        let [start, split, end] = self.bounds[index];
        [self.cards[start..split].to_vec(), self.cards[split..end].to_vec()]
    }

    #[inline(always)]
    fn shape(&self) -> Shape {
        let highest = self.cards.iter().fold(0, |highest, &card| card.max(highest));
        let lowest = self.cards.iter().fold(highest, |lowest, &card| card.min(lowest));
        let cards = self.bounds.iter().map(|[start, _, end]| end - start).max().unwrap_or(0);
        Shape { lowest, highest, cards }
    }

    #[inline(always)]
    fn columns<W: Word, const PLANES: usize>(&self, shape: Shape) -> Columns<W, PLANES> {
        const ONES: u64 = 0x0101_0101_0101_0101;
        // Moves the lowest bit of each byte to the top byte.
        const GATHER: u64 = 0x0102_0408_1020_4080;
        let mut ranks: Vec<Card> = Vec::with_capacity(self.cards.len() + 64);
        ranks.extend(self.cards.iter().map(|card| card - shape.lowest));
        ranks.resize(self.cards.len() + 64, 0);
        let words = shape.cards.div_ceil(8);
        let first = |count: usize| ((1u128 << (count & 127)) - 1) as u64;
        let mut columns = Columns::new(self.count(), shape);
        for (index, &[start, split, end]) in self.bounds.iter().enumerate() {
            let mut planes = [0; PLANES];
            for (word, eight) in ranks[start..].as_chunks().0[..words].iter().enumerate() {
                for (bit, plane) in planes.iter_mut().enumerate() {
                    let bits = (u64::from_le_bytes(*eight) >> bit) & ONES;
                    *plane |= (bits.wrapping_mul(GATHER) >> 56) << (8 * word);
                }
            }
            for (player, (from, size)) in
                [(0, split - start), (split - start, end - split)].into_iter().enumerate()
            {
                columns.sizes[player][index] = W::of(size as u64);
                for (column, plane) in columns.hands[player].iter_mut().zip(planes) {
                    column[index] = W::of(plane.wrapping_shr(from as u32) & first(size));
                }
            }
        }
        columns
    }
}

/// A run of a seed's random deals: [`Deck::shuffled`], done on planes and side by side.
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
}

impl Batch for Shuffled {
    fn count(&self) -> usize {
        self.count
    }

    fn deal(&self, index: usize) -> Deal {
        self.deck.shuffled(self.seed, self.start + index as u64)
    }

    fn shape(&self) -> Shape {
        Shape { lowest: self.deck.lowest, highest: self.deck.highest(), cards: self.deck.size() }
    }

    #[inline(always)]
    fn columns<W: Word, const PLANES: usize>(&self, shape: Shape) -> Columns<W, PLANES> {
        const GROUP: usize = 128;
        let (deck, seeded) = (self.deck, Random::new(self.seed));
        let mut columns = Columns::new(self.count, shape);
        for first in (0..self.count).step_by(GROUP) {
            let mut streams = [seeded; GROUP];
            for (lane, stream) in streams.iter_mut().enumerate() {
                *stream = seeded.branch(self.start.wrapping_add((first + lane) as u64));
            }
            let mut planes = [[W::default(); GROUP]; PLANES];
            let mut draws = [[0; GROUP]; 2];
            for count in deck.suits..deck.size() {
                let half = (count - deck.suits) % 2;
                if half == 0 {
                    for (lane, stream) in streams.iter_mut().enumerate() {
                        let word = stream.word();
                        (draws[0][lane], draws[1][lane]) = (word as u32, (word >> 32) as u32);
                    }
                }
                let rank = count / deck.suits;
                for (lane, &draw) in draws[half].iter().enumerate() {
                    let slot = W::of(1).shifted(W::of(place_among(count, draw).into()));
                    for (bit, plane) in planes.iter_mut().enumerate() {
                        // Adding the cards from the slot on to themselves moves them up by one.
                        let opened = plane[lane].plus(plane[lane] & W::of(0).minus(slot));
                        plane[lane] =
                            opened | (slot & W::of(((rank >> bit & 1) as u64).wrapping_neg()));
                    }
                }
            }
            let deals = first..self.count.min(first + GROUP);
            for (bit, plane) in planes.iter().enumerate() {
                for (word, &cards) in columns.hands[0][bit][deals.clone()].iter_mut().zip(plane) {
                    *word = cards & W::of((1 << deck.half()) - 1);
                }
                for (word, &cards) in columns.hands[1][bit][deals.clone()].iter_mut().zip(plane) {
                    *word = cards >> deck.half() as u32;
                }
            }
        }
        columns.sizes[0][..self.count].fill(W::of(deck.half() as u64));
        columns.sizes[1][..self.count].fill(W::of(deck.size() as u64 / 2));
        columns
    }
}
