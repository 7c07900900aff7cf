//! Counting the outcomes of a range of deals, in constant memory.

use std::collections::BTreeMap;

use super::{Batch, DealList, Failure, Fate, Shuffled, Simulator};
use crate::error::{Error, Kind, Result};
use crate::war::deck::next_arrangement;
use crate::war::{Deck, Verdict};

/// Lengths below this are counted in an array, and the rare others in a map.
const COMMON_LENGTHS: usize = 4096;

/// What a range of deals came to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Summary {
    /// Games by [`crate::war::Verdict`].
    pub counts: [u64; 4],
    /// Endless games by period.
    pub periods: BTreeMap<u64, u64>,
    /// The index and rounds of the longest game that ends; the first, if several tie.
    pub longest: Option<(u64, u64)>,
    common_lengths: Vec<u64>,
    rare_lengths: BTreeMap<u64, u64>,
}

impl Summary {
    fn new() -> Self {
        Self {
            counts: [0; 4],
            periods: BTreeMap::new(),
            longest: None,
            common_lengths: vec![0; COMMON_LENGTHS],
            rare_lengths: BTreeMap::new(),
        }
    }

    /// Games that end, by rounds.
    pub fn lengths(&self) -> BTreeMap<u64, u64> {
        let common = (0..).zip(self.common_lengths.iter().copied()).filter(|&(_, games)| games > 0);
        common.chain(self.rare_lengths.clone()).collect()
    }

    fn add_batch(&mut self, simulator: &Simulator, batch: &impl Batch, start: u64) -> Result<()> {
        let played = simulator.fates(batch, |index, fate| self.add(start + index as u64, fate));
        played.map_err(|failure| naming_deal(failure, start))
    }

    #[inline(always)]
    fn add(&mut self, index: u64, fate: Fate) {
        let outcome = match fate {
            Fate::Ends(outcome) => outcome,
            Fate::Endless { period } => {
                self.counts[Verdict::Endless as usize] += 1;
                return *self.periods.entry(period).or_default() += 1;
            }
        };
        self.counts[outcome.verdict() as usize] += 1;
        let rounds = outcome.rounds;
        match self.common_lengths.get_mut(rounds as usize) {
            Some(games) => *games += 1,
            None => *self.rare_lengths.entry(rounds).or_default() += 1,
        }
        if self
            .longest
            .is_none_or(|(first, most)| rounds > most || (rounds == most && index < first))
        {
            self.longest = Some((index, rounds));
        }
    }
}

/// Puts the index of the deal in the error of a batch whose first deal has index `start`.
pub fn naming_deal((index, error): Failure, start: u64) -> Error {
    error.kind.because(format!("deal {}: {}", start + index as u64, error.reason))
}

/// Plays a run of a seed's random deals.
pub fn simulate(simulator: &Simulator, deals: Shuffled) -> Result<Summary> {
    let mut summary = Summary::new();
    deals.batches().try_for_each(|batch| summary.add_batch(simulator, &batch, batch.start))?;
    Ok(summary)
}

/// Plays `count` deals of a deck in dictionary order, from number `start`.
pub fn census(simulator: &Simulator, deck: Deck, start: u64, count: u64) -> Result<Summary> {
    let mut summary = Summary::new();
    for_each_arranged(deck, start, count, |batch, first| {
        summary.add_batch(simulator, batch, first)
    })?;
    Ok(summary)
}

/// Gives `visit` those deals in batches, each with the index of its first.
pub fn for_each_arranged(
    deck: Deck,
    start: u64,
    count: u64,
    mut visit: impl FnMut(&DealList, u64) -> Result<()>,
) -> Result<()> {
    let missing = || Kind::Limit.because(format!("the deck has no deal number {start}"));
    let mut cards = deck.arrangement(start).ok_or_else(missing)?;
    let (mut batch, mut done) = (DealList::default(), 0);
    while done < count {
        batch.clear();
        while !batch.is_full() && done + (batch.count() as u64) < count {
            batch.push_split(&cards, deck.half());
            next_arrangement(&mut cards);
        }
        visit(&batch, start + done)?;
        done += batch.count() as u64;
    }
    Ok(())
}
