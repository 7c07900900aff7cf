//! Shuffling a won pile. Stored seeds rely on every step of it.
//!
//! The shuffle is a series of draws: each takes the k-th lowest of the cards that are left, where k
//! depends only on their number and on when the card will be laid. So bulk play can keep a count of
//! each rank in place of an order, and draw a card only when it needs one.

use super::Card;
use crate::random::Random;

/// Decides one player's draws in one game.
#[derive(Clone, Copy)]
pub(super) struct Keys(pub [u32; 2]);

impl Keys {
    pub fn new(game: Random, player: usize) -> Self {
        let word = game.branch(player as u64).word();
        Self([word as u32, (word >> 32) as u32])
    }

    /// A number below `left`, for the card that is laid when the game's work is `laid`. The hash is
    /// C. Wellons's lowbias32, since vectors multiply 32 bits far faster than 64.
    #[inline(always)]
    pub fn draw(self, laid: u32, left: u32) -> u32 {
        let word = self.0[0].wrapping_add(laid);
        let word = (word ^ (word >> 16)).wrapping_mul(0x7feb_352d) ^ self.0[1];
        let word = (word ^ (word >> 15)).wrapping_mul(0x846c_a68b);
        ((u64::from(word) * u64::from(left)) >> 32) as u32
    }

    /// Shuffles cards of which the first is laid when the game's work is `laid`.
    pub fn shuffle(self, cards: &mut [Card], laid: u64) {
        cards.sort_unstable();
        let mut ranks: Vec<_> =
            cards.chunk_by(PartialEq::eq).map(|run| (run[0], run.len() as u32)).collect();
        let size = cards.len() as u32;
        for (place, card) in (0..).zip(cards) {
            let mut lower = self.draw((laid as u32).wrapping_add(place), size - place);
            let mut rank = 0;
            while lower >= ranks[rank].1 {
                lower -= ranks[rank].1;
                rank += 1;
            }
            *card = ranks[rank].0;
            ranks[rank].1 -= 1;
        }
    }
}
