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
/// The most that a step moves on, and then writes beyond the bottom of a hand.
pub(super) const OVERHANG: usize = 32;

/// The offsets of a game's top cards and of the end of each hand, and a count of rounds. They share
/// a word, so that one addition moves them all.
#[derive(Clone, Copy, Default)]
pub(super) struct Cursor(u64);

impl Cursor {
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

pub(super) struct Hands(Box<[Buffer; 2]>);

impl Hands {
    pub fn new() -> Self {
        Self(vec![[0; size_of::<Buffer>()]; 2].try_into().expect("it has two buffers"))
    }

    #[inline(always)]
    pub fn at(&self, cursor: Cursor) -> [&[Card]; 2] {
        [0, 1].map(|player| &self.0[player][cursor.top()..cursor.ends()[player]])
    }

    /// A's next eight cards, then B's.
    #[inline(always)]
    pub fn window(&self, cursor: Cursor) -> [Card; 16] {
        let mut window = [0; 16];
        window[..8].copy_from_slice(&self.0[0][cursor.top()..][..8]);
        window[8..].copy_from_slice(&self.0[1][cursor.top()..][..8]);
        window
    }

    /// Writes some cards, and then zeros, under a player's hand.
    #[inline(always)]
    pub fn put_under(&mut self, cursor: Cursor, player: usize, cards: [Card; 16]) {
        self.0[player][cursor.ends()[player]..][..16].copy_from_slice(&cards);
    }

    /// Writes both hands at the offset `top`.
    #[inline(always)]
    pub fn place(&mut self, top: usize, hands: [&[Card]; 2]) -> Cursor {
        let cursor = Cursor::new(top, hands.map(|hand| top + hand.len()), 0);
        for (player, hand) in hands.into_iter().enumerate() {
            self.0[player][top..][..hand.len()].copy_from_slice(hand);
            self.put_under(cursor, player, [0; 16]);
        }
        cursor
    }

    /// Moves both hands back to the offset `top`.
    pub fn rewind(&mut self, from: Cursor, top: usize) -> Cursor {
        for (buffer, end) in self.0.iter_mut().zip(from.ends()) {
            buffer.copy_within(from.top()..end + 8, top);
        }
        Cursor::new(top, from.sizes().map(|size| top + size), 0)
    }
}
