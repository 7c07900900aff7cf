//! Playing a deal to its verdict. Brent's method proves a game endless in constant memory.

use super::{Card, End, Outcome, Position, Round, Rules};
use crate::error::{Error, Kind, Poll, Result, uninterrupted};

/// A few seconds' work.
pub const DEFAULT_BUDGET: u64 = 250_000_000;

const FIRST_WINDOW: u64 = 16;
const WORK_BETWEEN_POLLS: u64 = 1 << 18;

/// How long one game may take.
#[derive(Clone, Copy)]
pub struct Budget<'a> {
    /// The most cards that a player may lay before the game is called undecided.
    pub cards: u64,
    /// Lets the caller interrupt.
    pub poll: Poll<'a>,
}

impl Budget<'static> {
    /// A budget that nobody interrupts.
    pub fn of(cards: u64) -> Self {
        Self { cards, poll: &uninterrupted }
    }
}

impl Budget<'_> {
    /// Refuses `work` beyond the budget; otherwise polls, and says when to ask again.
    #[cold]
    pub(super) fn review(&self, work: u64) -> Result<u64> {
        if work > self.cards {
            return Err(self.undecided());
        }
        (self.poll)()?;
        Ok(self.next_review(work))
    }

    pub(super) fn undecided(&self) -> Error {
        Kind::Undecided.because(format!(
            "undecided: the game is neither over nor proven endless after {} cards from each \
                 player; raise the budget with budget= or --budget",
            self.cards
        ))
    }

    pub(super) fn next_review(&self, work: u64) -> u64 {
        work.saturating_add(WORK_BETWEEN_POLLS).min(self.cards)
    }
}

/// The exact outcome of a deal.
pub fn play(hands: [&[Card]; 2], rules: &Rules, budget: Budget) -> Result<Outcome> {
    let outcome = play_within(hands, rules, u64::MAX, budget)?;
    Ok(outcome.expect("the budget runs out before 2^64 rounds"))
}

/// The outcome of a deal that ends or first repeats a position within `max_rounds`.
pub fn play_within(
    hands: [&[Card]; 2],
    rules: &Rules,
    max_rounds: u64,
    budget: Budget,
) -> Result<Option<Outcome>> {
    // Brent's method notices a repeat before three times the rounds that it took to happen.
    let last_round = max_rounds.saturating_add(FIRST_WINDOW).saturating_mul(3);
    let mut position = Position::new(hands);
    let mut marker = position.clone();
    let (mut marked_at, mut window) = (0, FIRST_WINDOW);
    let mut scratch = Round::default();
    let mut review_at = budget.next_review(0);
    let outcome = loop {
        if position.is_over() {
            break position.final_outcome(rules);
        }
        if position.work() > review_at {
            review_at = budget.review(position.work())?;
        }
        position.skip_round(rules, &mut scratch);
        if position.repeats(&marker) && !rules.is_random() {
            break locate_cycle(hands, rules, position.rounds() - marked_at, budget)?;
        }
        if position.rounds() == marked_at + window {
            if position.rounds() > last_round {
                return Ok(None);
            }
            marker.copy_hands(&position);
            (marked_at, window) = (position.rounds(), (2 * window).min(last_round));
        }
    };
    if position.work() > budget.cards {
        return Err(budget.undecided());
    }
    Ok((outcome.rounds <= max_rounds).then_some(outcome))
}

/// Plays two copies `period` rounds apart: they first meet where the cycle starts.
fn locate_cycle(
    hands: [&[Card]; 2],
    rules: &Rules,
    period: u64,
    budget: Budget,
) -> Result<Outcome> {
    let (mut ahead, mut behind) = (Position::new(hands), Position::new(hands));
    let mut scratch = Round::default();
    let budget = Budget { cards: u64::MAX, ..budget };
    let mut review_at = budget.next_review(0);
    while ahead.rounds() < period || !ahead.repeats(&behind) {
        if ahead.work() > review_at {
            review_at = budget.review(ahead.work())?;
        }
        if ahead.rounds() >= period {
            behind.skip_round(rules, &mut scratch);
        }
        ahead.skip_round(rules, &mut scratch);
    }
    Ok(ahead.outcome(End::Cycle { start: behind.rounds(), period }))
}
