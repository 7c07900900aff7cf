//! A game that is played one round at a time, and stops exactly where its outcome is settled.

use std::sync::Arc;

use super::{
    Budget, Card, DEFAULT_BUDGET, Deal, MAX_HAND, Outcome, Position, Round, Rules, play_within,
};
use crate::error::{Error, Kind, Poll, Result};

/// A deal, its rules, and how far it has been played.
///
/// To stop at the very first repeated position without remembering any, the game looks ahead:
/// whenever play passes its horizon, it decides the deal for twice as many rounds.
#[derive(Clone, Debug)]
pub struct Game {
    rules: Rules,
    deal: Arc<Deal>,
    position: Position,
    horizon: u64,
    fate: Option<Outcome>,
}

/// Refuses hands that are too long, or that have no card between them.
pub fn check_sizes(hands: [&[Card]; 2]) -> Result<()> {
    match hands[0].len().max(hands[1].len()) {
        0 => Err(Kind::Rule.because("both hands are empty; a game needs at least one card")),
        1..=MAX_HAND => Ok(()),
        cards => {
            Err(Kind::Limit.because(format!("a hand has {cards} cards; the limit is {MAX_HAND}")))
        }
    }
}

impl Game {
    /// A game at its start. One hand may be empty, and then it is over.
    pub fn new(deal: Deal, rules: Rules) -> Result<Self> {
        check_sizes([&deal[0], &deal[1]])?;
        let position = Position::new([&deal[0], &deal[1]]);
        let fate = position.is_over().then(|| position.final_outcome(&rules));
        Ok(Self { rules, deal: Arc::new(deal), position, horizon: 0, fate })
    }

    /// The rules.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The hands that the game started with.
    pub fn deal(&self) -> &Deal {
        &self.deal
    }

    /// The hands now.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The outcome, once play has reached it.
    pub fn outcome(&self) -> Option<Outcome> {
        self.fate.filter(|fate| fate.rounds == self.position.rounds())
    }

    /// Plays a round and describes it in `round`, unless the game has its outcome.
    pub fn step(&mut self, round: &mut Round, poll: Poll) -> Result<()> {
        if self.outcome().is_some() {
            return Err(Kind::Rule.because("the game is over, or proven endless; see its outcome"));
        }
        if self.position.rounds() == self.horizon {
            self.look_ahead(2 * self.horizon + 32, Budget { cards: u64::MAX, poll })?;
        }
        self.position.play_round(&self.rules, round);
        Ok(())
    }

    /// The game after up to `max_rounds` more rounds.
    pub fn run(mut self, max_rounds: u64, budget: Budget) -> Result<Self> {
        let wanted = self.position.rounds().saturating_add(max_rounds);
        let spent = self.position.work();
        let own_budget =
            |error: Error| if error.kind == Kind::Undecided { budget.undecided() } else { error };
        if wanted > self.horizon {
            // A run that must stop soon anyway is not charged for looking past its end.
            let cards = budget.cards.saturating_add(spent);
            let cards = if max_rounds <= budget.cards {
                cards.saturating_mul(8).max(DEFAULT_BUDGET)
            } else {
                cards
            };
            self.look_ahead(wanted.max(2 * self.horizon), Budget { cards, ..budget })
                .map_err(own_budget)?;
        }
        let last = self.fate.map_or(wanted, |fate| fate.rounds.min(wanted));
        let allowed = Budget { cards: budget.cards.saturating_add(spent), ..budget };
        let (position, mut scratch) = (&mut self.position, Round::default());
        let mut review_at = allowed.next_review(spent);
        while position.rounds() < last {
            position.skip_round(&self.rules, &mut scratch);
            if position.work() > review_at {
                review_at = allowed.review(position.work()).map_err(own_budget)?;
            }
        }
        Ok(self)
    }

    fn look_ahead(&mut self, horizon: u64, budget: Budget) -> Result<()> {
        if self.fate.is_none() {
            self.fate = play_within([&self.deal[0], &self.deal[1]], &self.rules, horizon, budget)?;
            self.horizon = self.fate.map_or(horizon, |fate| fate.rounds);
        }
        Ok(())
    }
}
