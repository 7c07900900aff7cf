//! One step of every game in play: up to eight flips of each, with no branch on any card.
//!
//! Each stage is a loop of its own over all the lanes, so that the compiler can vectorise it.
#![allow(clippy::needless_range_loop)]

use super::hands::Cursor;
use super::lanes::{LANES, Lanes, STEPS, each_lane};
use super::path::{Shuffle, Work};
use super::table::{Bytes, Table, WINDOW};
use crate::war::{Card, PickUp};

/// When most lanes are idle, they are stepped in groups of this many, and idle groups are skipped.
const GROUP: usize = 8;

/// What keeps a step from playing all of its window.
pub(super) trait Limit {
    /// Has the bytes set of the places that a lane may play, given A's and B's windows.
    fn allowed(&self, lane: usize, cursor: Cursor, windows: [u64; 2]) -> u64;
}

impl Lanes {
    /// Steps every game, and gives the lanes whose games are then over, stuck, or due for a pause.
    #[inline(always)]
    pub fn advance<L: Limit>(&mut self, limit: Option<&L>) -> impl Iterator<Item = usize> + use<L> {
        self.path.run(Steps { lanes: self, limit });
        each_lane(self.waiting)
    }
}

/// The work of [`STEPS`] steps. It notes in [`Lanes::moved`] what the last of them did.
struct Steps<'a, L> {
    lanes: &'a mut Lanes,
    limit: Option<&'a L>,
}

impl<L: Limit> Work for Steps<'_, L> {
    #[inline(always)]
    fn run<S: Shuffle>(self) {
        let groups = self.lanes.busy.to_le_bytes();
        let is_crowded = groups.iter().filter(|&&busy| busy != 0).count() > groups.len() / 2;
        for _ in 0..STEPS {
            if is_crowded {
                step::<S, LANES>(self.lanes, 0, self.limit);
                continue;
            }
            for group in 0..LANES / GROUP {
                if groups[group] != 0 {
                    step::<S, GROUP>(self.lanes, group * GROUP, self.limit);
                }
            }
        }
        self.lanes.note_waiting();
    }
}

/// Steps `N` lanes from the `first`.
#[inline(always)]
fn step<S: Shuffle, const N: usize>(lanes: &mut Lanes, first: usize, limit: Option<&impl Limit>) {
    let [mut a, mut b] = [[[0; WINDOW]; N]; 2];
    for lane in 0..N {
        [a[lane], b[lane]] = lanes.hands.windows(lanes.cursors[first + lane]);
    }
    let mut winners = bytewise(&a, &b, winner);
    if let Some((low, high)) = lanes.rules.upset {
        let upsets = bytewise(&a, &b, |a, b| 3 * u8::from((a.min(b) == low) & (a.max(b) == high)));
        winners = bytewise(&winners, &upsets, |winner, upset| winner ^ upset);
    }
    if let Some(limit) = limit {
        for lane in 0..N {
            let windows = [u64::from_le_bytes(a[lane]), u64::from_le_bytes(b[lane])];
            let allowed = limit.allowed(first + lane, lanes.cursors[first + lane], windows);
            winners[lane] = (u64::from_le_bytes(winners[lane]) & allowed).to_le_bytes();
        }
    }
    if lanes.rules.pick_up == PickUp::Sorted {
        [a, b] = sorted(&a, &b);
    } else if lanes.rules.is_random() {
        lanes.swap_pairs(first, &winners, [&mut a, &mut b]);
    }
    let (table, numbers) = (lanes.table, Table::numbers(&winners));
    let hands = &mut *lanes.hands;
    for lane in 0..N {
        let (entry, cursor) = (table.entry(numbers[lane]), lanes.cursors[first + lane]);
        let mut cards = [0; 2 * WINDOW];
        cards[..WINDOW].copy_from_slice(&a[lane]);
        cards[WINDOW..].copy_from_slice(&b[lane]);
        let taken = [S::shuffle(cards, &entry.taken[0]), S::shuffle(cards, &entry.taken[1])];
        lanes.moved[first + lane] = entry.progress;
        hands.put_under(cursor, 0, taken[0]);
        hands.put_under(cursor, 1, taken[1]);
    }
    for lane in 0..N {
        lanes.cursors[first + lane] += lanes.moved[first + lane].cursor();
        lanes.tie_depths[first + lane] |= lanes.moved[first + lane].tie_depths();
    }
    if lanes.rules.is_random() {
        lanes.shuffle_ties(first, &winners);
    }
    if lanes.counts_ties {
        note_deep_ties::<N>(lanes, first);
    }
}

#[inline(always)]
fn note_deep_ties<const N: usize>(lanes: &mut Lanes, first: usize) {
    let mut deep = 0;
    for lane in first..first + N {
        deep |= u64::from(lanes.moved[lane].tie_depths() > 3) << lane;
    }
    for lane in each_lane(deep) {
        for ties in each_lane(lanes.moved[lane].tie_depths() & !3) {
            lanes.deep_ties[lane].add(ties as u64, 1);
        }
    }
}

/// 1 if A's card is the higher, 2 if B's is, and 0 if they are equal or one is missing.
#[inline(always)]
fn winner(a: Card, b: Card) -> u8 {
    let (low, high) = (a.min(b), a.max(b));
    if low.min(high - low) == 0 { 0 } else { 2 - u8::from(high == a) }
}

/// Rearranges each round of one or two flips so that, read in the order laid, its cards fall.
#[inline(always)]
fn sorted<const N: usize>(a: &Bytes<N>, b: &Bytes<N>) -> [Bytes<N>; 2] {
    let tied = bytewise(a, b, |a, b| if a == b { u8::MAX } else { 0 });
    [sorted_row(&bytewise(a, b, u8::max), &tied), sorted_row(&bytewise(a, b, u8::min), &tied)]
}

/// A tied card changes places with the one after it, if that is higher.
#[inline(always)]
fn sorted_row<const N: usize>(cards: &Bytes<N>, tied: &Bytes<N>) -> Bytes<N> {
    let mut after_tie = *cards;
    for lane in 0..N {
        let next = u64::from_le_bytes(cards[lane]) >> 8;
        after_tie[lane] = (next & u64::from_le_bytes(tied[lane])).to_le_bytes();
    }
    let mut row = bytewise(&after_tie, cards, u8::saturating_sub);
    for lane in 0..N {
        // Each byte of the result is a card, so nothing carries from one to the next.
        let rise = u64::from_le_bytes(row[lane]);
        row[lane] = (u64::from_le_bytes(cards[lane]) + rise - (rise << 8)).to_le_bytes();
    }
    row
}

#[inline(always)]
fn bytewise<const N: usize>(
    one: &Bytes<N>,
    other: &Bytes<N>,
    combine: impl Fn(u8, u8) -> u8,
) -> Bytes<N> {
    let mut result = [[0; WINDOW]; N];
    let (bytes, one, other) = (result.as_flattened_mut(), one.as_flattened(), other.as_flattened());
    for place in 0..WINDOW * N {
        bytes[place] = combine(one[place], other[place]);
    }
    result
}
