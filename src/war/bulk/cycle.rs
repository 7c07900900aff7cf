//! Finds where a cycle of known period starts.
//!
//! Two copies of the game, one period apart, first meet there, and stay together from then on. So
//! they go on in long strides until they have met, and then take the last stride again in shorter
//! ones.

use super::hands::Cursor;
use super::kernel::ADVANCES_BETWEEN_POLLS;
use super::lanes::{Bookmark, LANES, Lanes};
use super::step::Limit;
use super::{Batch, Simulator};
use crate::error::Result;
use crate::war::{End, Outcome};

/// The rounds of the longest stride, for each card of a deal.
const FIRST_STRIDE: u64 = 8;
/// How many of the shorter strides make up one that is taken again.
const PARTS: u64 = 6;

/// An endless game of a batch.
#[derive(Clone, Copy, Default)]
pub(super) struct Endless {
    pub index: usize,
    pub period: u64,
}

/// For each lane, the count of rounds in its cursor at which it is to stop.
struct Stops([u64; LANES]);

impl Limit for Stops {
    /// Each round takes a card, so as many places as there are rounds left cannot be too many.
    #[inline(always)]
    fn allowed(&self, lane: usize, cursor: Cursor, _: [u64; 2]) -> u64 {
        let left = self.0[lane] - cursor.rounds();
        if left < 8 { !(u64::MAX << (8 * left)) } else { u64::MAX }
    }
}

/// The search in two neighbouring lanes, of which the second is ahead.
#[derive(Default)]
struct Search {
    game: Endless,
    /// The rounds that the copy behind is to reach, and the stride that takes it there.
    goal: u64,
    stride: u64,
    /// Where the copies were before that stride.
    before: [Bookmark; 2],
}

impl Search {
    fn rounds_left(&self, lanes: &Lanes, lane: usize) -> u64 {
        self.goal + (lane % 2) as u64 * self.game.period - lanes.counts(lane).rounds
    }

    /// Plans the next stride of copies that have reached their goals, unless they first meet here.
    fn go_on(&mut self, lanes: &mut Lanes, pair: [usize; 2]) -> Option<Outcome> {
        if lanes.position(pair[0]) != lanes.position(pair[1]) {
            pair.into_iter().zip(&mut self.before).for_each(|(lane, mark)| lanes.save(lane, mark));
        } else if self.goal == 0 || self.stride == 1 {
            let end = End::Cycle { start: self.goal, period: self.game.period };
            return Some(lanes.counts(pair[1]).outcome(end));
        } else {
            pair.into_iter().zip(&self.before).for_each(|(lane, mark)| lanes.restore(lane, mark));
            (self.goal, self.stride) = (self.goal - self.stride, self.stride.div_ceil(PARTS));
        }
        self.goal += self.stride;
        None
    }
}

/// Gives `record` the index and outcome of each of the games.
pub(super) fn locate(
    simulator: &Simulator,
    lanes: &mut Lanes,
    batch: &dyn Batch,
    mut games: Vec<Endless>,
    mut record: impl FnMut(usize, Outcome),
) -> Result<()> {
    let (mut searches, mut stops) = (<[Search; LANES / 2]>::default(), Stops([0; LANES]));
    let mut start = |lanes: &mut Lanes, search: &mut Search, pair: [usize; 2]| {
        let Some(game) = games.pop() else {
            pair.into_iter().for_each(|lane| lanes.close(lane));
            return false;
        };
        let deal = batch.deal(game.index);
        let mut cards = deal.concat();
        lanes.shape.renumber(&mut cards);
        pair.into_iter().for_each(|lane| lanes.start(lane, &cards, deal.each_ref().map(Vec::len)));
        (search.game, search.goal) = (game, 0);
        search.stride = (FIRST_STRIDE * lanes.shape.cards as u64).min(2 * game.period);
        true
    };
    for (number, search) in searches.iter_mut().enumerate().take(lanes.count / 2) {
        if start(lanes, search, [2 * number, 2 * number + 1]) {
            stops.0[2 * number + 1] = search.game.period;
        }
    }
    let mut advances = 0;
    while lanes.any_busy() {
        if advances % ADVANCES_BETWEEN_POLLS == 0 {
            (simulator.budget.poll)()?;
        }
        advances += 1;
        // Both lanes of a pair may wait, but its next stride is planned only once.
        let mut replanned = None;
        for lane in lanes.advance(Some(&stops)) {
            let (search, pair) = (&mut searches[lane / 2], [lane & !1, lane | 1]);
            let has_arrived = |lane: usize| lanes.cursors[lane].rounds() == stops.0[lane];
            if replanned == Some(pair) {
                continue;
            } else if pair.into_iter().all(has_arrived) {
                replanned = Some(pair);
                if let Some(outcome) = search.go_on(lanes, pair) {
                    record(search.game.index, outcome);
                    if !start(lanes, search, pair) {
                        continue;
                    }
                }
            } else if has_arrived(lane) {
                continue;
            } else if lanes.is_stuck(lane) {
                lanes.play_round(lane);
            }
            for lane in pair {
                if lanes.is_due(lane) {
                    lanes.rewind(lane);
                }
                stops.0[lane] = lanes.cursors[lane].rounds() + search.rounds_left(lanes, lane);
            }
        }
    }
    Ok(())
}
