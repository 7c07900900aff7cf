//! Counting rounds by their ties.
//!
//! A game's flips and rounds give its ties in all. So a kernel notes only the rare rounds that have
//! several, and the ties that are left over were each the only one of their round.

use crate::war::{Card, Outcome, Position, Round, Rules};

/// Rounds by the number of their ties.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Ties(Vec<u64>);

impl Ties {
    /// The numbers of ties that occur, lowest first, each with its rounds.
    pub fn iter(&self) -> impl Iterator<Item = (u64, u64)> {
        (0..).zip(self.0.iter().copied()).skip(1).filter(|&(_, rounds)| rounds > 0)
    }

    pub(super) fn add(&mut self, ties: u64, rounds: u64) {
        let ties = ties as usize;
        if self.0.len() <= ties {
            self.0.resize(ties + 1, 0);
        }
        self.0[ties] += rounds;
    }

    pub(super) fn clear(&mut self) {
        self.0.clear();
    }

    /// Adds a game that has ended, given at least those of its rounds that had several ties.
    pub(super) fn add_game(&mut self, outcome: &Outcome, noted: &Self) {
        let mut single = outcome.flips - outcome.complete_rounds();
        for (ties, rounds) in noted.iter() {
            self.add(ties, rounds);
            single -= ties * rounds;
        }
        self.add(1, single);
    }

    /// Adds a game that is known to end, by playing it.
    pub(super) fn add_played(&mut self, hands: [&[Card]; 2], rules: &Rules) {
        let (mut position, mut round) = (Position::new(hands), Round::default());
        while !position.is_over() {
            position.play_round(rules, &mut round);
            self.add(round.ties, 1);
        }
    }
}
