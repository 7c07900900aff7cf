//! Where the kernel keeps the hands of the games in play.
//!
//! All of A's hands are in one buffer and all of B's in another. Both players lay their cards
//! together, so a game's two hands start at the same offset. Offsets have 16 bits and the buffers
//! are longer than that, so the compiler itself can see that no access leaves them.
//!
//! Cards are numbered from 1 here. A hand of under eight cards is followed by zeros, so that a step
//! sees where it ends without being told its size.

use std::ops::AddAssign;

use crate::war::Card;

/// The offsets that 16 bits can hold.
pub(super) const OFFSETS: usize = 1 << 16;
/// Deals are copied in pieces of this many cards.
pub(super) const CHUNK: usize = 32;

/// The offsets of a game's top cards and of the end of each hand, and a count of rounds. They share
/// a word, so that one addition moves them all.
#[derive(Clone, Copy, Default)]
pub(super) struct Cursor(pub u64);

impl Cursor {
    #[inline(always)]
    pub fn new(top: usize, ends: [usize; 2], rounds: usize) -> Self {
        let fields = [top, ends[0], ends[1], rounds];
        Self(fields.into_iter().rev().fold(0, |word, field| word << 16 | field as u64))
    }

    #[inline(always)]
    pub fn top(self) -> usize {
        usize::from(self.0 as u16)
    }

    #[inline(always)]
    pub fn ends(self) -> [usize; 2] {
        [usize::from((self.0 >> 16) as u16), usize::from((self.0 >> 32) as u16)]
    }

    #[inline(always)]
    pub fn rounds(self) -> u64 {
        self.0 >> 48
    }

    #[inline(always)]
    pub fn sizes(self) -> [usize; 2] {
        self.ends().map(|end| end - self.top())
    }
}

impl AddAssign for Cursor {
    #[inline(always)]
    fn add_assign(&mut self, advance: Self) {
        self.0 += advance.0;
    }
}

/// The extra half page keeps a game's two hands out of the same cache set.
type Buffer = [Card; OFFSETS + 2048];

pub(super) struct Hands([Buffer; 2]);

impl Hands {
    pub fn new() -> Box<Self> {
        Box::new(Self([[0; size_of::<Buffer>()]; 2]))
    }

    #[inline(always)]
    pub fn at(&self, cursor: Cursor) -> [&[Card]; 2] {
        let [a, b] = cursor.ends();
        [&self.0[0][cursor.top()..a], &self.0[1][cursor.top()..b]]
    }

    /// The next eight cards of each hand.
    #[inline(always)]
    pub fn windows(&self, cursor: Cursor) -> [[Card; 8]; 2] {
        let window = |buffer: &Buffer| *buffer[cursor.top()..].first_chunk().expect("it is longer");
        [window(&self.0[0]), window(&self.0[1])]
    }

    /// Writes some cards, and then zeros, under a player's hand.
    #[inline(always)]
    pub fn put_under(&mut self, cursor: Cursor, player: usize, cards: [Card; 16]) {
        self.0[player][cursor.ends()[player]..][..16].copy_from_slice(&cards);
    }

    /// So many cards at the bottom of a player's hand.
    #[inline(always)]
    pub fn bottom(&mut self, cursor: Cursor, player: usize, cards: usize) -> &mut [Card] {
        let end = cursor.ends()[player];
        &mut self.0[player][end - cards..end]
    }

    /// Writes both hands at the offset `top`.
    pub fn place(&mut self, top: usize, hands: [&[Card]; 2]) -> Cursor {
        for (buffer, hand) in self.0.iter_mut().zip(hands) {
            buffer[top..][..hand.len()].copy_from_slice(hand);
        }
        self.close(top, hands.map(<[Card]>::len))
    }

    /// [`Self::place`] for hands that lie end to end in `cards`, with a chunk to spare after them.
    #[inline(always)]
    pub fn place_padded(&mut self, top: usize, cards: &[Card], sizes: [usize; 2]) -> Cursor {
        for (player, start) in [0, sizes[0]].into_iter().enumerate() {
            let mut copy = |done: usize| {
                let chunk: [Card; CHUNK] = *cards[start + done..].first_chunk().expect("padded");
                self.0[player][top + done..][..CHUNK].copy_from_slice(&chunk);
            };
            copy(0);
            (1..sizes[player].div_ceil(CHUNK)).for_each(|chunk| copy(chunk * CHUNK));
        }
        self.close(top, sizes)
    }

    /// Writes the zeros under hands of these sizes.
    #[inline(always)]
    fn close(&mut self, top: usize, sizes: [usize; 2]) -> Cursor {
        let cursor = Cursor::new(top, sizes.map(|size| top + size), 0);
        (0..2).for_each(|player| self.put_under(cursor, player, [0; 16]));
        cursor
    }

    /// Moves both hands back to the offset `top`.
    pub fn rewind(&mut self, from: Cursor, top: usize) -> Cursor {
        for (buffer, end) in self.0.iter_mut().zip(from.ends()) {
            buffer.copy_within(from.top()..end, top);
        }
        self.close(top, from.sizes())
    }
}
