//! One step of one game: up to eight flips, with no branch on any card.

use std::array::from_fn;

use super::hands::Hands;
use super::lane::Lane;
use super::path::{NOTHING, Vector};
use super::table::Table;
use crate::war::{Card, PickUp, Rules};

/// The rules, in the form that a step uses.
#[derive(Clone, Copy)]
pub(super) struct Stepper {
    table: &'static Table,
    upset: Option<(Card, Card)>,
    sorts: bool,
}

impl Stepper {
    pub fn new(rules: &Rules) -> Self {
        Self { table: Table::of(rules), upset: rules.upset, sorts: rules.pick_up == PickUp::Sorted }
    }

    /// Whether the rules ask more about a card than whether it is the higher.
    pub fn is_special(&self) -> bool {
        self.upset.is_some() | self.sorts
    }

    /// Plays the rounds that are decided by the cards in `window`, and says whether there was one.
    /// `allowed` has a bit for each place that may be played. `SPECIAL` may be false only if
    /// [`Self::is_special`] is.
    #[inline(always)]
    pub fn step<V: Vector, const SPECIAL: bool>(
        &self,
        hands: &mut Hands,
        lane: &mut Lane,
        window: V,
        allowed: u8,
    ) -> bool {
        let (mut cards, opposite) = (window, swapped(window));
        // A card wins if it exceeds the one opposite, and that one is there.
        let mut wins = !cards.minus(opposite).min(opposite).equals(V::new([0; 16])).bits();
        if SPECIAL {
            if let Some((low, high)) = self.upset {
                let is_low = cards.min(opposite).equals(V::new([low; 16]));
                wins ^= is_low.min(cards.max(opposite).equals(V::new([high; 16]))).bits();
            }
            if self.sorts {
                cards = sorted(cards);
            }
        }
        let entry = self.table.entry(wins & u16::from_le_bytes([allowed; 2]));
        let cursor = lane.cursor;
        hands.put_under(cursor, 0, cards.shuffle(entry.taken[0]).bytes());
        hands.put_under(cursor, 1, cards.shuffle(entry.taken[1]).bytes());
        lane.cursor += entry.advance;
        lane.tie_depths |= entry.tie_depths;
        entry.tie_depths != 0
    }
}

/// The places of `window` that come before the next one, after the first, that shows `tops`.
#[inline(always)]
pub(super) fn places_before<V: Vector>(window: V, tops: [Card; 16]) -> u8 {
    let [a, b] = window.equals(V::new(tops)).bits().to_le_bytes();
    let showing = a & b & !1;
    showing.wrapping_sub(1) & !showing
}

/// B's eight cards, then A's.
#[inline(always)]
fn swapped<V: Vector>(window: V) -> V {
    window.shuffle(from_fn(|place| place as u8 ^ 8))
}

/// Rearranges each round of one or two flips so that, read in the order laid, its cards fall.
#[inline(always)]
fn sorted<V: Vector>(window: V) -> V {
    let next = from_fn(|place| if place % 8 == 7 { NOTHING } else { place as u8 + 1 });
    let previous = from_fn(|place| if place % 8 == 0 { NOTHING } else { place as u8 - 1 });
    let side_of_a = V::new(from_fn(|place| if place < 8 { u8::MAX } else { 0 }));
    let opposite = swapped(window);
    let pairs = window.max(opposite).min(window.min(opposite).max(side_of_a));
    // A tied card and the card after it change places if the later one is higher.
    let is_tied = window.equals(opposite);
    let rises = pairs.shuffle(next).minus(pairs).min(is_tied);
    pairs.max(pairs.shuffle(next).min(is_tied)).minus(rises.shuffle(previous))
}
