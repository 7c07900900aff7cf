//! Counting the outcomes of a range of deals, in constant memory.

use std::cell::RefCell;
use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::{Batch, Failure, Fate, Shuffled, Simulator, Ties};
use crate::error::{Error, Result};
use crate::war::Verdict;

/// Numbers of rounds below this are counted in an array, and the rare others in a map.
const COMMON_ROUNDS: usize = 4096;

/// Games by a number of rounds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Histogram {
    common: Vec<u64>,
    rare: BTreeMap<u64, u64>,
}

impl Histogram {
    fn new() -> Self {
        Self { common: vec![0; COMMON_ROUNDS], rare: BTreeMap::new() }
    }

    /// The numbers of rounds that occur, lowest first, each with its games.
    pub fn iter(&self) -> impl Iterator<Item = (u64, u64)> {
        let common = (0..).zip(self.common.iter().copied()).filter(|&(_, games)| games > 0);
        common.chain(self.rare.iter().map(|(&rounds, &games)| (rounds, games)))
    }

    #[inline(always)]
    fn add(&mut self, rounds: u64, games: u64) {
        match self.common.get_mut(rounds as usize) {
            Some(count) => *count += games,
            None => self.add_rare(rounds, games),
        }
    }

    #[cold]
    fn add_rare(&mut self, rounds: u64, games: u64) {
        *self.rare.entry(rounds).or_default() += games;
    }
}

/// What a range of deals came to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Summary {
    /// Games by [`Verdict`].
    pub counts: [u64; 4],
    /// Games that end, by rounds.
    pub lengths: Histogram,
    /// Endless games, by period.
    pub periods: Histogram,
    /// Games that outlast the most rounds.
    pub unfinished: u64,
    /// The index and rounds of the longest game that ends; the first, if several tie.
    pub longest: Option<(u64, u64)>,
    /// The ties of the games that end, if the simulator counts them.
    pub ties: Ties,
}

impl Summary {
    pub(super) fn new() -> Self {
        let (lengths, periods) = (Histogram::new(), Histogram::new());
        Self {
            counts: [0; 4],
            lengths,
            periods,
            unfinished: 0,
            longest: None,
            ties: Ties::default(),
        }
    }

    /// Plays a batch. The index of the longest game is its index in the batch.
    pub(super) fn of(
        simulator: &Simulator,
        batch: &dyn Batch,
    ) -> std::result::Result<Self, Failure> {
        let mut summary = Self::new();
        simulator.fates(
            batch,
            #[inline(always)]
            |index, fate| summary.add(index as u64, fate),
        )?;
        summary.ties = simulator.ties.map(RefCell::take).unwrap_or_default();
        Ok(summary)
    }

    /// The summary of a batch whose first deal has index `start`.
    pub(super) fn counted_from(self, start: u64) -> Self {
        Self { longest: self.longest.map(|(index, rounds)| (start + index, rounds)), ..self }
    }

    /// Also counts each game with the players swapped, as a deal that comes later.
    pub(super) fn with_mirrors(self) -> Self {
        let mut mirrors = self.clone();
        mirrors.counts.swap(Verdict::AWins as usize, Verdict::BWins as usize);
        self.plus(mirrors)
    }

    pub(super) fn plus(mut self, other: Self) -> Self {
        self.counts.iter_mut().zip(other.counts).for_each(|(count, more)| *count += more);
        other.lengths.iter().for_each(|(rounds, games)| self.lengths.add(rounds, games));
        other.periods.iter().for_each(|(period, games)| self.periods.add(period, games));
        other.ties.iter().for_each(|(ties, rounds)| self.ties.add(ties, rounds));
        self.unfinished += other.unfinished;
        other.longest.into_iter().for_each(|game| self.consider(game));
        self
    }

    #[inline(always)]
    fn add(&mut self, index: u64, fate: Fate) {
        match fate {
            Fate::Ends(outcome) => {
                self.counts[outcome.verdict() as usize] += 1;
                self.lengths.add(outcome.rounds, 1);
                self.consider((index, outcome.rounds));
            }
            Fate::Endless { period } => {
                self.counts[Verdict::Endless as usize] += 1;
                self.periods.add(period, 1);
            }
            Fate::Unfinished => self.unfinished += 1,
        }
    }

    #[inline(always)]
    fn consider(&mut self, game: (u64, u64)) {
        let rank = |(index, rounds)| (rounds, Reverse(index));
        if self.longest.is_none_or(|longest| rank(game) > rank(longest)) {
            self.longest = Some(game);
        }
    }
}

/// Puts the index of the deal in the error of a batch whose first deal has index `start`.
pub fn naming_deal((index, error): Failure, start: u64) -> Error {
    error.kind.because(format!("deal {}: {}", start + index as u64, error.reason))
}

/// Plays a run of a seed's random deals.
pub fn simulate(simulator: &Simulator, deals: Shuffled) -> Result<Summary> {
    let played = Summary::of(simulator, &deals);
    Ok(played.map_err(|failure| naming_deal(failure, deals.start))?.counted_from(deals.start))
}
