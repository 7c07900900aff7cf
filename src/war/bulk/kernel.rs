//! Plays a batch to each game's end, or to the proof that it has none.
//!
//! Several games take a step in turn, so that the CPU works on one while it waits for another.
//! A game that outlasts most is watched for a cycle by Brent's method: a position is marked, ever
//! more seldom, and each later one is compared with it. The steps of a watched game stop short
//! wherever the marked top cards show, so none jumps over the repeat, and the period is exact.

use super::Fate;
use super::batch::Numbered;
use super::hands::{Hands, OFFSETS, OVERHANG};
use super::lane::{Counts, Lane, Marker};
use super::path::{Vector, Work};
use super::step::{Stepper, places_before};
use crate::error::Result;
use crate::war::{Budget, Card, End, Round};

const LANES: usize = 16;
const PASSES_BETWEEN_POLLS: usize = 1024;

/// The most cards in a deal that leave two lanes room to play.
pub(super) const MOST_CARDS: usize = OFFSETS / 4 - 4 * OVERHANG;

/// How many lanes deals of this many cards get, and the bytes of each.
pub(super) fn lanes_for(cards: usize) -> (usize, usize) {
    let lanes = LANES.min(OFFSETS / (2 * cards + 4 * OVERHANG));
    // One cache line less than an even share keeps the lanes out of each other's cache sets.
    (lanes, OFFSETS / lanes - 64)
}

/// A lane, and what the kernel knows of the game in it.
#[derive(Default)]
struct Slot {
    lane: Lane,
    /// The game needs attention when its top cards reach this offset.
    review_at: usize,
    /// The marked position's window. It has no cards if there is no mark.
    marked_window: [Card; 16],
    /// Eight copies of A's marked top card, then eight of B's.
    marked_tops: [Card; 16],
    marker: Marker,
    /// The cards laid at which the mark is next moved.
    next_mark: u64,
    watched: bool,
    deal: usize,
}

pub(super) struct Kernel<'a> {
    deals: &'a Numbered<'a>,
    budget: Budget<'a>,
    hands: Hands,
    /// The cards that a game can lay between rewinds.
    room: usize,
    /// The cards laid at which a game is first marked. It falls while endless games are common.
    first_mark: u64,
    watched: usize,
    next_deal: usize,
    round: Round,
    fates: Vec<Option<Fate>>,
}

impl<'a> Kernel<'a> {
    pub fn new(deals: &'a Numbered, budget: Budget<'a>) -> Self {
        Self {
            deals,
            budget,
            hands: Hands::new(),
            room: lanes_for(deals.most_cards).1 - deals.most_cards - OVERHANG,
            first_mark: deals.most_cards.pow(2) as u64,
            watched: 0,
            next_deal: 0,
            round: Round::default(),
            fates: vec![None; deals.count()],
        }
    }

    /// Gives each game a step, and says whether that left a slot with no game.
    #[inline(always)]
    fn pass<V: Vector, const SPECIAL: bool, const WATCH: bool>(
        &mut self,
        stepper: Stepper,
        slots: &mut [Slot],
    ) -> Option<usize> {
        for (number, slot) in slots.iter_mut().enumerate() {
            let window = V::new(self.hands.window(slot.lane.cursor));
            let mut allowed = u8::MAX;
            if WATCH {
                if window.equals(V::new(slot.marked_window)).bits() == u16::MAX
                    && self.repeats(slot)
                {
                    if self.finish_endless(slot) {
                        continue;
                    }
                    return Some(number);
                }
                allowed = places_before(window, slot.marked_tops);
            }
            let due = slot.lane.cursor.top() >= slot.review_at;
            if (due
                || !stepper.step::<V, SPECIAL>(&mut self.hands, &mut slot.lane, window, allowed))
                && !self.attend(slot, due)
            {
                return Some(number);
            }
        }
        None
    }

    #[cold]
    fn repeats(&self, slot: &Slot) -> bool {
        slot.watched
            && slot.lane.rounds() > slot.marker.counts.rounds
            && self.hands.at(slot.lane.cursor) == slot.marker.position()
    }

    #[inline(never)]
    fn finish_endless(&mut self, slot: &mut Slot) -> bool {
        let least = 2 * self.deals.most_cards as u64;
        self.first_mark = (self.first_mark - self.first_mark / 8).max(least);
        let (now, then) = (slot.lane.counts(&self.deals.rules), slot.marker.counts);
        let period = now.rounds - then.rounds;
        // The budget is for the plain engine, which may go this much further to see the repeat.
        let laps = (2 * now.rounds + 16).div_ceil(period);
        let fits =
            laps.saturating_mul(now.laid - then.laid) <= self.budget.cards.saturating_sub(now.laid);
        self.finish(slot, fits.then_some(Fate::Endless { period }))
    }

    /// Does what a step cannot, and says whether the slot still has a game.
    #[inline(never)]
    fn attend(&mut self, slot: &mut Slot, due: bool) -> bool {
        let (rules, sizes) = (&self.deals.rules, slot.lane.cursor.sizes());
        let (end, counts) = if sizes.contains(&0) {
            (Some(End::of(rules, sizes, false)), slot.lane.counts(rules))
        } else if due {
            (None, slot.lane.rewind(&mut self.hands, rules))
        } else {
            slot.lane.play_round(&mut self.hands, rules, &mut self.round)
        };
        if counts.laid > self.budget.cards {
            // The batch is going to fail, so the deals after this one do not matter.
            self.next_deal = self.deals.count();
            return self.finish(slot, None);
        }
        if let Some(end) = end {
            if slot.watched {
                self.first_mark += self.first_mark / 32 + 1;
            }
            return self.finish(slot, Some(Fate::Ends(counts.outcome(end))));
        }
        // After a round of the plain engine, the position has not been compared with the mark yet.
        if due && counts.laid >= slot.next_mark {
            self.mark(slot, counts);
        }
        self.plan_review(slot, counts.laid);
        true
    }

    fn mark(&mut self, slot: &mut Slot, counts: Counts) {
        slot.marker.set(self.hands.at(slot.lane.cursor), counts);
        slot.marked_window = self.hands.window(slot.lane.cursor);
        slot.marked_tops = std::array::from_fn(|place| slot.marked_window[place / 8 * 8]);
        slot.next_mark = 2 * counts.laid;
        self.watched += usize::from(!slot.watched);
        slot.watched = true;
    }

    #[inline(always)]
    fn plan_review(&self, slot: &mut Slot, laid: u64) {
        let cards = slot.next_mark.saturating_sub(laid).min(self.room as u64);
        slot.review_at = slot.lane.offset_after(cards as usize);
    }

    #[inline(always)]
    fn finish(&mut self, slot: &mut Slot, fate: Option<Fate>) -> bool {
        self.fates[slot.deal] = fate;
        self.watched -= usize::from(slot.watched);
        self.refill(slot)
    }

    /// Starts the next deal in the slot, if there is one.
    #[inline(always)]
    fn refill(&mut self, slot: &mut Slot) -> bool {
        let Some(deal) = self.deals.get(self.next_deal) else { return false };
        slot.lane.load(&mut self.hands, deal, Counts::default());
        (slot.deal, slot.next_mark, slot.watched) = (self.next_deal, self.first_mark, false);
        (slot.marked_window, slot.marked_tops) = ([0; 16], [0; 16]);
        self.plan_review(slot, 0);
        self.next_deal += 1;
        true
    }
}

impl Work for Kernel<'_> {
    /// Each deal's fate, or `None` where the plain engine must say whether the budget is enough.
    type Output = Result<Vec<Option<Fate>>>;

    #[inline(always)]
    fn run<V: Vector>(mut self) -> Self::Output {
        let (lanes, bytes) = lanes_for(self.deals.most_cards);
        let slot = |number| Slot { lane: Lane::new(number * bytes), ..Slot::default() };
        let mut slots: Vec<_> = (0..lanes).map(slot).collect();
        slots.retain_mut(|slot| self.refill(slot));
        let stepper = Stepper::new(&self.deals.rules);
        for passes in 0.. {
            if passes % PASSES_BETWEEN_POLLS == 0 {
                (self.budget.poll)()?;
            }
            let idle = match (stepper.is_special(), self.watched > 0) {
                (false, false) => self.pass::<V, false, false>(stepper, &mut slots),
                (false, true) => self.pass::<V, false, true>(stepper, &mut slots),
                (true, false) => self.pass::<V, true, false>(stepper, &mut slots),
                (true, true) => self.pass::<V, true, true>(stepper, &mut slots),
            };
            if let Some(number) = idle {
                slots.swap_remove(number);
            }
            if slots.is_empty() {
                break;
            }
        }
        Ok(self.fates)
    }
}
