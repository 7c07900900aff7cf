//! The inputs of suites and stress runs, made of the sampler's deals and the long games.

use std::cmp::Reverse;

use super::input::{Input, Lot, MOSTLY_DRAWS, USUAL};
use super::long_games::MOST_WORK;
use super::{LongGames, Sampler};
use crate::error::{Poll, Result};
use crate::random::Random;
use crate::war::testdata::Records;
use crate::war::{Deal, PlayedDeal, Verdict};

/// The deals in one batch of candidates for a case.
const DEALS_A_BATCH: usize = 50;
/// A batch is smaller in proportion in a subtask with more cases than this.
const USUAL_SLOTS: usize = 20;
/// A subtask's scarce deals are shared out in at most so many lots.
const MOST_LOTS: usize = 32;
/// The slowest input turns to the next longest game after so many tries in a row with no new deal.
const TRIES_A_GAME: usize = 48;

/// Makes the inputs of one problem.
#[derive(Clone, Debug)]
pub struct Generator {
    /// The source of aimed deals.
    pub sampler: Sampler,
    /// The extremes of both searches.
    pub records: Records,
    /// The games that hold them, slowest first.
    pub(super) champions: Vec<PlayedDeal>,
    /// The games that end, longest first.
    pub(super) long: Vec<PlayedDeal>,
    pub(super) endless: Vec<PlayedDeal>,
}

impl Generator {
    /// Joins what the two searches have found.
    pub fn new(sampler: Sampler, found: &LongGames) -> Self {
        let mut games: Vec<_> =
            sampler.specials.iter().chain(found.within(&sampler.spec)).collect();
        games.sort_by_key(|game| Reverse(game.outcome.rounds));
        let mut records = Records::default();
        games.iter().for_each(|game| records.note(game));
        let mut champions: Vec<_> = records.games().cloned().collect();
        champions.sort_by_key(|game| Reverse(game.outcome.flips));
        champions.dedup_by(|one, other| one.deal == other.deal);
        let (long, endless) = games.into_iter().cloned().partition(ends);
        Self { sampler, records, champions, long, endless }
    }

    /// One batch of candidates for case `slot` of a subtask's `slots`, or its first `most`.
    pub fn candidates(
        &self,
        seed: u64,
        (slot, slots): (usize, usize),
        batch: u64,
        most: Option<usize>,
        poll: Poll,
    ) -> Result<Vec<Vec<Deal>>> {
        let wanted = (DEALS_A_BATCH * USUAL_SLOTS / slots.max(USUAL_SLOTS)).max(1);
        let mut inputs = Vec::new();
        let mut dealt = 0;
        while dealt < wanted && Some(inputs.len()) != most {
            poll()?;
            let attempt = batch * DEALS_A_BATCH as u64 + inputs.len() as u64;
            let deals = self.candidate(seed, (slot, slots), attempt, poll)?;
            dealt += deals.len();
            inputs.push(deals);
        }
        Ok(inputs)
    }

    /// Candidate `attempt` for case `slot` of a subtask's `slots`. The last but one reaches the
    /// limit on deals, as the last is left to [`Self::slowest`].
    fn candidate(
        &self,
        seed: u64,
        (slot, slots): (usize, usize),
        attempt: u64,
        poll: Poll,
    ) -> Result<Vec<Deal>> {
        let (most, is_last) = (self.sampler.spec.max_deals, slot + 2 == slots);
        // The planner itself keeps inputs of one deal from repeating.
        let lots = if most > 1 { slots.saturating_sub(1).clamp(1, MOST_LOTS) } else { 1 };
        let random = Random::new(seed).branch(slot as u64).branch(attempt);
        let mut input = Input::new(self, Lot { number: slot % lots, lots }, random);
        input.taken.extend(self.champions.iter().take(most).map(|game| game.deal.clone()));
        if is_last && let Some(longest) = self.long.first() {
            // This does nothing if the slowest input has room for it.
            input.push(longest.deal.clone());
        }
        let count = case_size(most, slot, slots);
        input.add_extremes(count);
        let can_draw = self.records.distance(Verdict::Draw).is_some();
        let mostly_draws = is_last && slot > 0 && most > 1 && can_draw;
        input.fill(count, if mostly_draws { MOSTLY_DRAWS } else { USUAL }, poll)
    }

    /// The most deals allowed, all different and about as slow as any known. Once they are more
    /// work than any time limit is meant for, the rest are of the usual kinds.
    pub fn slowest(&self, seed: u64, poll: Poll) -> Result<Vec<Deal>> {
        let most = self.sampler.spec.max_deals;
        let mut input = Input::new(self, Lot::ALL, Random::new(seed));
        for game in self.champions.iter().take(most) {
            input.push(game.deal.clone());
        }
        let mut slow: Vec<_> = self.long.iter().chain(&self.endless).collect();
        slow.sort_by_key(|game| Reverse(game.outcome.flips));
        let mut work = 0;
        for game in slow {
            let mut misses = 0;
            while misses < TRIES_A_GAME && input.deals.len() < most && work < MOST_WORK {
                poll()?;
                let relative = self.relative(game, &mut input.random);
                match relative.map(|it| (it.outcome.flips, input.push(it.deal))) {
                    Some((flips, true)) => (work, misses) = (work + flips, 0),
                    _ => misses += 1,
                }
            }
        }
        input.fill(most, USUAL, poll)
    }

    /// Input `index` of a stress run.
    pub fn stress_input(&self, seed: u64, index: u64, poll: Poll) -> Result<Vec<Deal>> {
        let mut input = Input::new(self, Lot::ALL, Random::new(seed).branch(index));
        let count = stress_size(self.sampler.spec.max_deals, index, &mut input.random);
        input.fill(count, USUAL, poll)
    }

    /// Tries for a valid deal that joins a game in its first quarter, or anywhere if it is endless.
    /// Without one, it gives the game itself.
    pub(super) fn relative(&self, game: &PlayedDeal, random: &mut Random) -> Option<PlayedDeal> {
        let latest = if ends(game) { game.outcome.rounds / 4 } else { game.outcome.rounds };
        // Early rounds come more often, as they make the longer games.
        let latest = latest >> random.below(4);
        let round = random.below(latest as usize) as u64;
        match self.sampler.relative(game, round, random) {
            Some(deal) => self.sampler.spec.admit(deal, MOST_WORK),
            None => Some(game.clone()),
        }
    }
}

/// How many deals case `slot` of `slots` has. The last two both have the `most` allowed.
fn case_size(most: usize, slot: usize, slots: usize) -> usize {
    let (most, slot, last) = (most as u128, slot as u128, slots.saturating_sub(2) as u128);
    let size = if last == 0 { most } else { 1 + slot + most * slot.pow(3) / last.pow(3) };
    size.min(most) as usize
}

/// How many deals input `index` of a stress run has. Every sixteenth has the `most` allowed.
fn stress_size(most: usize, index: u64, random: &mut Random) -> usize {
    if index % 16 == 15 { most } else { 1 + random.below(most.min(8 << (index % 5))) }
}

fn ends(game: &PlayedDeal) -> bool {
    game.outcome.cycle().is_none()
}
