//! A special game, and the tree of earlier positions that flow into it.

use std::ops::ControlFlow::{self, Break, Continue};

use super::undo::walk;
use crate::error::Result;
use crate::random::Random;
use crate::war::{Budget, Card, Deal, Outcome, Position, Round, Rules, play};

/// A position and its outcome. Whatever leads to one of its later positions ends the same way.
#[derive(Clone, Debug)]
pub struct Trail {
    /// Where it starts.
    pub deal: Deal,
    /// How it ends.
    pub outcome: Outcome,
}

impl Trail {
    /// Plays the deal.
    pub fn new(deal: Deal, rules: &Rules, budget: Budget) -> Result<Self> {
        let outcome = play([&deal[0], &deal[1]], rules, budget)?;
        Ok(Self { deal, outcome })
    }

    /// Both hands.
    pub fn hands(&self) -> [&[Card]; 2] {
        [&self.deal[0], &self.deal[1]]
    }

    /// The rounds until it ends or enters its cycle.
    pub fn reach(&self) -> u64 {
        self.outcome.cycle().map_or(self.outcome.rounds, |(start, _)| start)
    }

    /// Visits the positions, up to a reach of `max_reach`, that join the trail after `round`
    /// rounds, which is below the trail's count. Each comes with its reach.
    pub fn walk_back(
        &self,
        round: u64,
        max_reach: u64,
        (rules, random): (&Rules, &mut Random),
        mut visit: impl FnMut([&[Card]; 2], u64) -> ControlFlow<()>,
    ) {
        // Enter a cycle's first position from the cycle, or the walk would go round it for ever.
        let on_entry = self.outcome.cycle().is_some_and(|(start, _)| start == round);
        let round = if on_entry { self.outcome.rounds } else { round };
        let (mut position, mut scratch, mut before) =
            (Position::new(self.hands()), Round::default(), None);
        for played in 1..=round {
            before = (played == round).then(|| position.deal());
            position.skip_round(rules, &mut scratch);
        }
        let reach = self.reach().saturating_sub(round);
        let skip = before.as_ref().map(|[a, b]| [&a[..], &b[..]]);
        let levels = max_reach.saturating_sub(reach);
        walk(position.hands(), skip, levels, (rules, random), |hands, level| {
            visit(hands, reach + level)
        });
    }
}

/// The longest game found among `positions` ancestors of the trail's early positions, with hands
/// of the trail's sizes. When `go_on` says no, it returns the best so far.
pub fn longest_ancestor(
    trail: &Trail,
    rules: &Rules,
    positions: u64,
    random: &mut Random,
    go_on: impl Fn() -> bool,
) -> Deal {
    let (mut best, mut best_reach) = (trail.deal.clone(), trail.reach());
    let mut visited = 0;
    for round in 0..trail.reach() {
        // One huge tree must not take all the work from those after it.
        let last = visited + (positions - visited).div_ceil(2);
        visited += round / 4;
        trail.walk_back(round, u64::MAX, (rules, random), |hands, reach| {
            if reach > best_reach && hands[0].len() == trail.deal[0].len() {
                (best, best_reach) = (hands.map(<[Card]>::to_vec), reach);
            }
            visited += 1;
            if visited >= last || (visited % 4096 == 0 && !go_on()) {
                Break(())
            } else {
                Continue(())
            }
        });
        if visited >= positions || !go_on() {
            break;
        }
    }
    best
}
