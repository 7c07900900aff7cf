//! The rules on bit planes: a game in each lane, and no branch on any card.
//!
//! A hand is a few planes with its top card in bit 0, so laying a card is a shift right, and
//! picking up the table is a shift left and an or.
//!
//! All this is inlined into a function that has the vector instructions enabled. Closures would
//! not inherit them, which is why there are loops where iterators would read better.
#![allow(clippy::needless_range_loop)]

use super::lanes::Lanes;
use crate::war::{Card, PickUp, Rules};

#[derive(Clone, Copy)]
pub struct Games<L, const PLANES: usize> {
    pub hands: [[L; PLANES]; 2],
    pub sizes: [L; 2],
    /// The cards on the table, in the order in which they would be picked up.
    table: [L; PLANES],
    /// How many they are.
    pub laid: L,
    /// The face-down cards still to lay before the next flip.
    face_down: L,
    /// The most cards left on the table by a step that decided nothing.
    pub most_laid: L,
    /// Rounds that somebody won.
    pub rounds: L,
    pub flips: L,
    /// The cards that each player has laid.
    pub steps: L,
}

impl<L: Lanes, const PLANES: usize> Games<L, PLANES> {
    #[inline(always)]
    pub fn empty() -> Self {
        let zero = L::splat(0);
        let (hands, sizes, table) = ([[zero; PLANES]; 2], [zero; 2], [zero; PLANES]);
        Self {
            hands,
            sizes,
            table,
            laid: zero,
            face_down: zero,
            most_laid: zero,
            rounds: zero,
            flips: zero,
            steps: zero,
        }
    }

    #[inline(always)]
    pub fn over(&self) -> L {
        ((self.sizes[0] - L::splat(1)) | (self.sizes[1] - L::splat(1))).negative()
    }

    /// Where both games are between rounds with the same hands.
    #[inline(always)]
    pub fn repeats(&self, other: &Self) -> L {
        let mut differing = self.laid;
        for player in 0..2 {
            differing = differing | (self.sizes[player] ^ other.sizes[player]);
            for bit in 0..PLANES {
                differing = differing | (self.hands[player][bit] ^ other.hands[player][bit]);
            }
        }
        differing.is_zero()
    }

    /// Takes over the games of `source` in some lanes.
    #[inline(always)]
    pub fn copy(&mut self, lanes: L, source: &Self) {
        for player in 0..2 {
            self.sizes[player] = lanes.select(source.sizes[player], self.sizes[player]);
            for bit in 0..PLANES {
                self.hands[player][bit] =
                    lanes.select(source.hands[player][bit], self.hands[player][bit]);
            }
        }
        for bit in 0..PLANES {
            self.table[bit] = lanes.select(source.table[bit], self.table[bit]);
        }
        self.laid = lanes.select(source.laid, self.laid);
        self.face_down = lanes.select(source.face_down, self.face_down);
        self.most_laid = lanes.select(source.most_laid, self.most_laid);
        self.rounds = lanes.select(source.rounds, self.rounds);
        self.flips = lanes.select(source.flips, self.flips);
        self.steps = lanes.select(source.steps, self.steps);
    }

    /// Each player lays a card. Outside the `playing` lanes cards turn to junk, but no count moves.
    #[inline(always)]
    pub fn step(&mut self, playing: L, rules: &Rules) {
        let one = L::splat(1);
        let (unequal, a_wins) = self.compare(rules);
        let mut shown = playing;
        if rules.face_down > 0 {
            shown = playing & self.face_down.is_zero();
            let after_flip = L::splat(rules.face_down as u64) & unequal.not();
            self.face_down = shown.select(after_flip, self.face_down - one);
        }
        let decided = shown & unequal;
        let takes = [decided & a_wins, decided & a_wins.not()];
        self.lay(decided, a_wins, rules);

        // A mask is -1 where it is set.
        let (sizes, laid) =
            ([self.sizes[0] + playing, self.sizes[1] + playing], self.laid - playing - playing);
        let bottom = a_wins.select(sizes[0], sizes[1]);
        for bit in 0..PLANES {
            let pile = self.table[bit].up_each(bottom);
            for player in 0..2 {
                self.hands[player][bit] = self.hands[player][bit].down(1) | (pile & takes[player]);
            }
            self.table[bit] = self.table[bit] & decided.not();
        }
        self.sizes = [sizes[0] + (laid & takes[0]), sizes[1] + (laid & takes[1])];
        self.laid = laid & decided.not();
        self.most_laid = self.most_laid.max(self.laid);
        self.rounds = self.rounds - decided;
        self.flips = self.flips - shown;
        self.steps = self.steps - playing;
    }

    /// Where the top cards differ, and where, if they do, A's wins.
    #[inline(always)]
    fn compare(&self, rules: &Rules) -> (L, L) {
        let (mut unequal, mut a_wins) = (L::splat(0), self.hands[0][0]);
        for bit in 0..PLANES {
            // The highest plane in which the cards differ has the last word.
            let differing = self.hands[0][bit] ^ self.hands[1][bit];
            a_wins = differing.select(self.hands[0][bit], a_wins);
            unequal = unequal | differing;
        }
        if let Some((low, high)) = rules.upset {
            a_wins = a_wins
                ^ ((self.shows(0, low) & self.shows(1, high))
                    | (self.shows(0, high) & self.shows(1, low)));
        }
        (unequal.odd(), a_wins.odd())
    }

    /// Has bit 0 set where the player's top card is `rank`.
    #[inline(always)]
    fn shows(&self, player: usize, rank: Card) -> L {
        let mut same = L::splat(1);
        for bit in 0..PLANES {
            same = same & (self.hands[player][bit] ^ L::splat(u64::from(!rank >> bit & 1)));
        }
        same
    }

    /// Puts both top cards on the table.
    #[inline(always)]
    fn lay(&mut self, decided: L, a_wins: L, rules: &Rules) {
        let one = L::splat(1);
        match rules.pick_up {
            PickUp::AFirst => {
                self.insert(0, one.up_each(self.laid.down(1)));
                self.insert(1, one.up_each(self.laid + one));
            }
            PickUp::Sorted => {
                self.insert(0, self.higher_on_table(0) + one);
                self.insert(1, self.higher_on_table(1) + one);
            }
            _ => {
                let b_first = if rules.pick_up == PickUp::Natural { a_wins.not() } else { a_wins };
                for bit in 0..PLANES {
                    let (a, b, table) = (self.hands[0][bit], self.hands[1][bit], self.table[bit]);
                    self.table[bit] = if rules.face_down == 0 {
                        // Tied pairs read the same both ways, so each pair goes down in its final order.
                        let differing = (a ^ b) & one;
                        let second = (b & one) ^ (differing & b_first);
                        table.up(2) | second.up(1) | (second ^ differing)
                    } else {
                        let table = table.up(2) | (b & one).up(1) | (a & one);
                        let swapping =
                            ((table ^ table.down(1)) & L::splat(u64::MAX / 3)) & decided & b_first;
                        table ^ swapping ^ swapping.up(1)
                    };
                }
            }
        }
    }

    /// Inserts the player's top card into the table, at the one bit that `slot` has.
    #[inline(always)]
    fn insert(&mut self, player: usize, slot: L) {
        for bit in 0..PLANES {
            // Adding the cards from the slot on to themselves moves them up by one.
            let opened = self.table[bit] + (self.table[bit] & (L::splat(0) - slot));
            self.table[bit] = opened | (slot & self.top_everywhere(player, bit));
        }
    }

    /// Has a bit for each card on the table that is higher than the player's top card.
    #[inline(always)]
    fn higher_on_table(&self, player: usize) -> L {
        let mut higher = L::splat(0);
        for bit in 0..PLANES {
            higher = higher
                ^ ((higher ^ self.table[bit])
                    & (self.table[bit] ^ self.top_everywhere(player, bit)));
        }
        higher
    }

    #[inline(always)]
    fn top_everywhere(&self, player: usize, bit: usize) -> L {
        self.hands[player][bit].odd()
    }
}
