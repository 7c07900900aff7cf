//! Watching games for a cycle.
//!
//! A game that outlasts most is watched for a cycle by Brent's method: a position is marked, ever
//! more seldom, and each later one is compared with it. The steps of a watched game stop short
//! wherever the marked top cards show, so none jumps over the repeat, and the period is exact.

use super::hands::Cursor;
use super::lanes::LANES;
use super::step::Limit;
use super::table::EACH_BYTE;

/// What a step needs to know of the marked positions.
pub(super) struct Marks {
    /// A's window and B's, or zeros where a game has no mark.
    windows: [[u64; LANES]; 2],
    /// Eight copies of each player's top card.
    tops: [[u64; LANES]; 2],
}

impl Marks {
    pub fn new() -> Self {
        Self { windows: [[0; LANES]; 2], tops: [[0; LANES]; 2] }
    }

    pub fn set(&mut self, lane: usize, windows: [[u8; 8]; 2]) {
        for (player, window) in windows.into_iter().enumerate() {
            self.windows[player][lane] = u64::from_le_bytes(window);
            self.tops[player][lane] = u64::from_le_bytes([window[0]; 8]);
        }
    }
}

impl Limit for Marks {
    #[inline(always)]
    fn allowed(&self, lane: usize, cursor: Cursor, [a, b]: [u64; 2]) -> u64 {
        // A game at the start of its lane has just been compared with its mark in full.
        let may_repeat =
            (a == self.windows[0][lane]) & (b == self.windows[1][lane]) & (cursor.rounds() != 0);
        // The lowest bit of `showing` is in the first byte, after the top one, where both match.
        let unlike = (a ^ self.tops[0][lane]) | (b ^ self.tops[1][lane]) | 1;
        let showing = (unlike.wrapping_sub(EACH_BYTE) & !unlike) >> 7 & EACH_BYTE;
        if may_repeat { 0 } else { showing.wrapping_sub(1) & !showing }
    }
}

/// When to set marks, in cards laid. It learns from the games so far, and changes no result.
pub(super) struct Pace {
    pub first_mark: u64,
    /// A mark stays for at least this long, so that the usual cycles can come round to it.
    pub longest_lap: u64,
    /// The most that either may be. Few games that end last longer than the square of their cards.
    most: u64,
}

impl Pace {
    pub fn new(cards: usize, max_rounds: u64) -> Self {
        // An eighth more leaves room for ties, so that the first mark is past the most rounds.
        let most = (cards.pow(2) as u64).min(max_rounds.saturating_add(max_rounds / 8 + 1));
        Self { first_mark: most, longest_lap: 0, most }
    }

    pub fn mark_later(&mut self) {
        self.first_mark = (self.first_mark + self.first_mark / 16 + 1).min(self.most);
    }

    /// Aims to set the first mark when most endless games have just entered their cycles.
    pub fn note_cycle(&mut self, marked_at: u64, lap: u64) {
        self.longest_lap = self.longest_lap.max(lap + 1).min(self.most);
        if marked_at < 2 * self.first_mark {
            self.first_mark -= self.first_mark / 32;
        } else {
            self.mark_later();
        }
    }
}
