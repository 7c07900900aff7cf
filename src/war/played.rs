//! A deal together with its outcome.

use super::{Budget, Card, Deal, Outcome, Rules, play};
use crate::error::Result;

/// A deal and its outcome. Whatever leads to one of its later positions ends in the same way.
#[derive(Clone, Debug)]
pub struct PlayedDeal {
    /// Where it starts.
    pub deal: Deal,
    /// How it ends.
    pub outcome: Outcome,
}

impl PlayedDeal {
    /// Plays the deal.
    pub fn new(deal: Deal, rules: &Rules, budget: Budget) -> Result<Self> {
        let outcome = play([&deal[0], &deal[1]], rules, budget)?;
        Ok(Self { deal, outcome })
    }

    /// Both hands.
    pub fn hands(&self) -> [&[Card]; 2] {
        [&self.deal[0], &self.deal[1]]
    }

    /// See [`Outcome::distance`].
    pub fn distance(&self) -> u64 {
        self.outcome.distance()
    }
}
