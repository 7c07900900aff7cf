//! Finds where a cycle of known period starts.
//!
//! Two copies of the game, one period apart, first meet there, and stay together from then on. So
//! they go on in long strides until they have met, and then take the last stride again in shorter
//! ones.

use super::batch::Numbered;
use super::hands::{Hands, OVERHANG};
use super::kernel::lanes_for;
use super::lane::{Counts, Lane, Marker};
use super::path::{Vector, Work};
use super::step::Stepper;
use crate::error::{Poll, Result};
use crate::war::{End, Outcome, Round};

const LONGEST_STRIDE: u64 = 512;

pub(super) struct CycleFinder<'a> {
    deals: &'a Numbered<'a>,
    poll: Poll<'a>,
    stepper: Stepper,
    hands: Hands,
    /// The copy that is behind, and the one that is ahead.
    lanes: [Lane; 2],
    /// Where they were before the last stride.
    markers: [Marker; 2],
    room: usize,
    round: Round,
}

/// The work of finding the outcome of one deal.
pub(super) struct Locate<'a, 'b> {
    pub finder: &'a mut CycleFinder<'b>,
    pub deal: usize,
    pub period: u64,
}

impl<'a> CycleFinder<'a> {
    pub fn new(deals: &'a Numbered, poll: Poll<'a>) -> Self {
        let (_, bytes) = lanes_for(deals.most_cards);
        Self {
            deals,
            poll,
            stepper: Stepper::new(&deals.rules),
            hands: Hands::new(),
            lanes: [Lane::new(0), Lane::new(bytes)],
            markers: Default::default(),
            room: bytes - deals.most_cards - OVERHANG,
            round: Round::default(),
        }
    }

    fn have_met(&self) -> bool {
        self.hands.at(self.lanes[0].cursor) == self.hands.at(self.lanes[1].cursor)
    }

    /// Plays each copy until it has completed exactly this many rounds.
    #[inline(always)]
    fn play_until<V: Vector>(&mut self, rounds: [u64; 2]) -> Result<()> {
        let rules = &self.deals.rules;
        while self.lanes.each_ref().map(Lane::rounds) != rounds {
            for (lane, goal) in self.lanes.iter_mut().zip(rounds) {
                if lane.cursor.top() >= lane.offset_after(self.room) {
                    lane.rewind(&mut self.hands, rules);
                    (self.poll)()?;
                }
                // Each round takes a card, so this many cards cannot go past the goal.
                let allowed = ((1u16 << (goal - lane.rounds()).min(8)) - 1) as u8;
                let window = V::new(self.hands.window(lane.cursor));
                if allowed != 0
                    && !self.stepper.step::<V, true>(&mut self.hands, lane, window, allowed)
                {
                    lane.play_round(&mut self.hands, rules, &mut self.round);
                }
            }
        }
        Ok(())
    }
}

impl Work for Locate<'_, '_> {
    type Output = Result<Outcome>;

    #[inline(always)]
    fn run<V: Vector>(self) -> Result<Outcome> {
        let Self { finder, deal, period } = self;
        let (rules, deal) = (&finder.deals.rules, finder.deals.get(deal).expect("it was played"));
        for lane in &mut finder.lanes {
            lane.load(&mut finder.hands, deal, Counts::default());
        }
        finder.play_until::<V>([0, period])?;
        let mut stride = if finder.deals.most_cards > 16 { LONGEST_STRIDE } else { 8 };
        while !finder.have_met() {
            for (marker, lane) in finder.markers.iter_mut().zip(&finder.lanes) {
                marker.set(finder.hands.at(lane.cursor), lane.counts(rules));
            }
            let goal = finder.lanes[0].rounds() + stride;
            finder.play_until::<V>([goal, goal + period])?;
            if stride > 1 && finder.have_met() {
                for (marker, lane) in finder.markers.iter().zip(&mut finder.lanes) {
                    lane.load(&mut finder.hands, marker.position(), marker.counts);
                }
                stride /= 8;
            }
        }
        let start = finder.lanes[0].rounds();
        Ok(finder.lanes[1].counts(rules).outcome(End::Cycle { start, period }))
    }
}
