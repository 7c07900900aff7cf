//! The most extreme games that a search has come across.

use crate::war::{Outcome, PlayedDeal, Verdict};

/// The longest wins for A and B, the latest draw, the latest cycle and the longest cycle.
#[derive(Clone, Debug, Default)]
pub struct Records {
    /// One for each verdict.
    farthest: [Option<PlayedDeal>; 4],
    longest_cycle: Option<PlayedDeal>,
}

impl Records {
    /// Keeps the game if it beats a record.
    pub fn note(&mut self, game: &PlayedDeal) {
        let verdict = game.outcome.verdict();
        if Some(game.distance()) > self.distance(verdict) {
            self.farthest[verdict as usize] = Some(game.clone());
        }
        if period(&game.outcome) > self.longest_period() {
            self.longest_cycle = Some(game.clone());
        }
    }

    /// The greatest [`Outcome::distance`] known for a verdict, if any known deal has that verdict.
    pub fn distance(&self, verdict: Verdict) -> Option<u64> {
        self.farthest[verdict as usize].as_ref().map(PlayedDeal::distance)
    }

    /// The longest period known.
    pub fn longest_period(&self) -> Option<u64> {
        self.longest_cycle.as_ref().and_then(|game| period(&game.outcome))
    }

    /// The game with the greatest distance for each verdict.
    pub fn farthest(&self) -> impl Iterator<Item = &PlayedDeal> {
        self.farthest.iter().flatten()
    }

    /// The games that hold the records.
    pub fn games(&self) -> impl Iterator<Item = &PlayedDeal> {
        self.farthest().chain(&self.longest_cycle)
    }
}

fn period(outcome: &Outcome) -> Option<u64> {
    outcome.cycle().map(|(_, period)| period)
}
