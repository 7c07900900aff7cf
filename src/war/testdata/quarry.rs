//! A source of valid deals that are aimed at the hard cases of one problem.

use std::cmp::Reverse;
use std::ops::ControlFlow::{Break, Continue};

use super::situation::deepest_named_tie;
use crate::error::{Kind, Poll, Result};
use crate::random::Random;
use crate::war::search::{Trail, known_trails, longest_ancestor, planted, random_deal};
use crate::war::{Budget, Card, Deal, Spec, Verdict};

/// No generated game lays more cards, so that a plain solution stays well within its time.
const MOST_WORK: u64 = 200_000;
const SAMPLING_WORK: u64 = 1_000_000;
const DEEPEST_COMEBACK: usize = 32;
const TRIES: usize = 10_000;

/// A problem's ranges, and the most extreme games known within them.
#[derive(Clone, Debug)]
pub struct Quarry {
    /// The ranges.
    pub spec: Spec,
    /// The longest wins for A and B, the latest draw, the latest cycle and the longest cycle.
    records: [Option<Trail>; 5],
    /// The records, and the known deals that are special under these rules.
    trails: Vec<Trail>,
    /// Deep ties that do not settle the game, so that the order of their cards comes to matter.
    comebacks: Vec<Trail>,
}

/// How an outcome scores for each of the records.
fn scores(trail: &Trail) -> [Option<u64>; 5] {
    let mut scores = [None; 5];
    scores[trail.outcome.verdict() as usize] = Some(trail.reach());
    scores[4] = trail.outcome.cycle().map(|(_, period)| period);
    scores
}

impl Quarry {
    /// Looks for the extremes, always with the same seed, so that they belong to the problem.
    pub fn new(spec: Spec, poll: Poll) -> Result<Self> {
        let mut quarry =
            Self { spec, records: Default::default(), trails: Vec::new(), comebacks: Vec::new() };
        let mut random = Random::new(0);
        let mut work = 0;
        while work < SAMPLING_WORK {
            poll()?;
            let deal = if random.one_in(4) {
                quarry.tied(&mut random)
            } else {
                Some(random_deal(&spec, &mut random))
            };
            let cards = deal.as_ref().map_or(0, |[a, b]| a.len() + b.len());
            let trail = deal.and_then(|deal| quarry.valid(deal));
            work +=
                64 + cards as u64 + trail.as_ref().map_or(0, |trail| trail.outcome.flips.min(4096));
            trail.inspect(|trail| quarry.note(trail));
        }
        for trail in quarry.records.clone().into_iter().take(4).flatten() {
            let longer = longest_ancestor(&trail, &spec.rules, 20_000, &mut random, || true);
            quarry.valid(longer).inspect(|trail| quarry.note(trail));
        }
        for ties in (1..=spec.deepest_tie()).take(DEEPEST_COMEBACK).chain(spec.huge_tie()) {
            poll()?;
            let found = quarry.comebacks_from(ties, &mut random);
            quarry.comebacks.extend(found);
        }
        let known = known_trails(&spec)
            .into_iter()
            .filter(|trail| spec.check_outcome(&trail.outcome).is_ok());
        quarry.trails = known.collect();
        quarry.trails.clone().iter().for_each(|trail| quarry.note(trail));
        quarry.trails.extend(quarry.records.clone().into_iter().flatten());
        if quarry.trails.is_empty() {
            return Err(Kind::NotFound.because("found no deal within the problem's ranges"));
        }
        Ok(quarry)
    }

    /// The farthest [`Trail::reach`] known for a verdict, if any deal has it.
    pub fn record(&self, verdict: Verdict) -> Option<u64> {
        self.records[verdict as usize].as_ref().map(Trail::reach)
    }

    /// The longest period known.
    pub fn longest_period(&self) -> Option<u64> {
        self.records[4].as_ref().and_then(|trail| scores(trail)[4])
    }

    /// The deals of one input, in which each kind of game follows each other. Draws have longer
    /// answers than wins, so an input of `mostly_draws` has about the longest output.
    fn deals(
        &self,
        count: usize,
        mostly_draws: bool,
        random: &mut Random,
        poll: Poll,
    ) -> Result<Vec<Deal>> {
        let mut deals: Vec<Deal> = Vec::with_capacity(count);
        let mostly_draws = mostly_draws && count > 1;
        while deals.len() < count {
            poll()?;
            if mostly_draws
                && !random.one_in(8)
                && let Some(draw) = self.draw(random)
            {
                deals.push(draw.deal);
                continue;
            }
            let again = deals.last().filter(|_| random.one_in(25)).cloned();
            deals.push(again.unwrap_or_else(|| self.aimed(random).deal));
        }
        Ok(deals)
    }

    /// The deals of case `slot` of `slots`: from one of them to the limit.
    pub fn case_deals(
        &self,
        slot: usize,
        slots: usize,
        random: &mut Random,
        poll: Poll,
    ) -> Result<Vec<Deal>> {
        // The last two cases both reach the limit.
        let (slot, last) = (slot as u128, slots.saturating_sub(2) as u128);
        let most = self.spec.max_deals as u128;
        let size = if last == 0 { most } else { 1 + slot + most * slot.pow(3) / last.pow(3) };
        self.deals(size.min(most) as usize, last > 0 && slot > last, random, poll)
    }

    /// The deals of input `index` of a stress run.
    pub fn stress_deals(&self, seed: u64, index: u64, poll: Poll) -> Result<Vec<Deal>> {
        let random = &mut Random::new(seed).branch(index);
        let most = self.spec.max_deals;
        let count =
            if index % 16 == 15 { most } else { 1 + random.below(most.min(8 << (index % 5))) };
        self.deals(count, index % 32 == 31, random, poll)
    }

    /// One valid deal, of a randomly chosen kind.
    pub fn aimed(&self, random: &mut Random) -> Trail {
        let attempt = |_| match random.below(20) {
            0..=3 | 7 => self.valid(random_deal(&self.spec, random)),
            4 => Some(random.pick(&self.trails).clone()),
            5 | 6 => {
                let trail = random.pick(&self.trails);
                let latest = trail.outcome.rounds >> random.below(4);
                self.valid(self.relative(trail, random.below(latest as usize) as u64, random)?)
            }
            8 => self.valid(planted(&self.spec, 0, true, random)?),
            9 => self.valid(planted(&self.spec, self.spec.deepest_tie(), true, random)?),
            10..=12 if !self.comebacks.is_empty() => {
                let comeback = random.pick(&self.comebacks);
                self.valid(self.relative(comeback, 0, random)?)
            }
            _ => self.valid(self.tied(random)?),
        };
        (0..TRIES).find_map(attempt).unwrap_or_else(|| self.trails[0].clone())
    }

    /// The deal with its outcome, if the problem allows both.
    pub(super) fn valid(&self, deal: Deal) -> Option<Trail> {
        self.spec.check_deal([&deal[0], &deal[1]]).ok()?;
        let trail = Trail::new(deal, &self.spec.rules, Budget::of(MOST_WORK)).ok()?;
        self.spec.check_outcome(&trail.outcome).is_ok().then_some(trail)
    }

    fn draw(&self, random: &mut Random) -> Option<Trail> {
        let ties = self.spec.deepest_tie();
        let mut tries =
            (0..32).filter_map(|_| self.valid(planted(&self.spec, ties, true, random)?));
        tries.find(|trail| trail.outcome.verdict() == Verdict::Draw)
    }

    fn tied(&self, random: &mut Random) -> Option<Deal> {
        let deepest =
            if random.one_in(4) { self.spec.deepest_tie() } else { deepest_named_tie(&self.spec) };
        let (ties, to_the_end) = (1 + random.below(deepest), !random.one_in(3));
        (0..32).find_map(|_| planted(&self.spec, ties, to_the_end, random))
    }

    /// The games that go on longest after a planted tie, from both sides of the table.
    fn comebacks_from(&self, ties: usize, random: &mut Random) -> Vec<Trail> {
        let tries = (2000 * ties / self.spec.deck.size()).clamp(8, 20_000);
        // After a huge tie, play that went on would seldom end.
        let to_the_end = ties > self.spec.deepest_tie();
        let planted =
            (0..tries).filter_map(|_| self.valid(planted(&self.spec, ties, to_the_end, random)?));
        let mut deep: Vec<_> =
            planted.filter(|trail| trail.outcome.deepest_tie >= ties as u64).collect();
        deep.retain(|trail| trail.outcome.winner().is_some());
        deep.sort_by_key(|trail| Reverse(trail.outcome.rounds));
        let deals = deep
            .into_iter()
            .take(6)
            .flat_map(|Trail { deal: [a, b], .. }| [[a.clone(), b.clone()], [b, a]]);
        deals.filter_map(|deal| self.valid(deal)).collect()
    }

    /// A deal that joins a trail after `round` rounds of it.
    fn relative(&self, trail: &Trail, round: u64, random: &mut Random) -> Option<Deal> {
        let (mut last, mut left) = (None, 1 + random.below(60));
        trail.walk_back(round, u64::MAX, (&self.spec.rules, random), |hands, _| {
            if self.spec.allows_sizes(hands.map(<[Card]>::len)) {
                last = Some(hands.map(<[Card]>::to_vec));
            }
            left -= 1;
            if left > 0 { Continue(()) } else { Break(()) }
        });
        last
    }

    fn note(&mut self, trail: &Trail) {
        for (index, score) in scores(trail).into_iter().enumerate() {
            if score > self.records[index].as_ref().and_then(|record| scores(record)[index]) {
                self.records[index] = Some(trail.clone());
            }
        }
    }
}
