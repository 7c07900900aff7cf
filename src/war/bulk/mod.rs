//! Many games at once, up to eight flips of each in one step.
//!
//! Both players' top cards advance together, so the next flips are known before any is played. A
//! step compares eight cards of each hand at once. Who wins each flip picks an entry of a table,
//! which is built from the rules, and a byte shuffle by that entry gives the cards that go under
//! each hand. What a step cannot decide goes to the plain engine. Results do not depend on the path.

mod batch;
mod census;
mod cycle;
mod dealer;
mod dealing;
mod hands;
mod kernel;
mod lanes;
mod marks;
mod path;
mod pipeline;
mod shuffles;
mod step;
mod summary;
mod table;
mod ties;
mod won_piles;

pub use batch::{BATCH, Batch, DealList, Seeded, Shape};
pub use census::{census, for_each_arranged};
pub use dealing::Shuffled;
pub use path::Path;
pub use pipeline::with_pipeline;
pub use summary::{Histogram, Summary, naming_deal, simulate};
pub use ties::Ties;

use std::cell::RefCell;

use super::{Budget, Card, Outcome, Rules, play_within};
use crate::error::{Error, Kind};
use cycle::Endless;
use dealer::Dealer;
use lanes::Lanes;
use won_piles::WonPiles;

/// Fewer deals than this do not repay setting up the kernel.
const FEWEST_DEALS: usize = 4;

/// Everything that bulk play needs besides the deals.
#[derive(Clone, Copy)]
pub struct Simulator<'a> {
    /// How the games are played.
    pub rules: Rules,
    /// On which instructions.
    pub path: Path,
    /// For each game.
    pub budget: Budget<'a>,
    /// A game that has neither ended nor repeated a position after so many rounds is unfinished.
    pub max_rounds: u64,
    /// Counts the ties of the games that end, if they are wanted.
    pub ties: Option<&'a RefCell<Ties>>,
}

/// An error, and the index of the deal that caused it.
pub type Failure = (usize, Error);

/// What becomes of a game that outlasts the budget.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Undecided {
    Fails,
    IsSkipped,
}

/// An outcome without the start of a cycle, which takes as long again to find.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    /// The game ends.
    Ends(Outcome),
    /// It does not.
    Endless {
        /// The rounds of its cycle.
        period: u64,
    },
    /// It outlasts [`Simulator::max_rounds`].
    Unfinished,
}

impl From<Option<Outcome>> for Fate {
    fn from(outcome: Option<Outcome>) -> Self {
        let Some(outcome) = outcome else { return Self::Unfinished };
        outcome.cycle().map_or(Self::Ends(outcome), |(_, period)| Self::Endless { period })
    }
}

impl<'a> Simulator<'a> {
    /// A simulator with no limit on rounds.
    pub fn new(rules: Rules, path: Path, budget: Budget<'a>) -> Self {
        Self { rules, path, budget, max_rounds: u64::MAX, ties: None }
    }

    /// Gives `record` the index and fate of each deal, in no particular order. A failure is that
    /// of the first deal that fails.
    pub fn fates(
        &self,
        batch: &dyn Batch,
        mut record: impl FnMut(usize, Fate),
    ) -> Result<(), Failure> {
        // Whether a position repeats in time depends on where the cycle starts.
        match (self.max_rounds == u64::MAX).then(|| self.lanes_for(batch)).flatten() {
            Some(mut lanes) => kernel::play(self, &mut lanes, batch, Undecided::Fails, record),
            None => self.each_outcome(batch, |index, outcome| record(index, outcome.into())),
        }
    }

    /// The outcomes, in the order of the deals. An unfinished game has none.
    pub fn outcomes(&self, batch: &dyn Batch) -> Result<Vec<Option<Outcome>>, Failure> {
        let mut outcomes = vec![None; batch.count()];
        self.each_outcome(batch, |index, outcome| outcomes[index] = outcome)?;
        Ok(outcomes)
    }

    fn each_outcome(
        &self,
        batch: &dyn Batch,
        mut record: impl FnMut(usize, Option<Outcome>),
    ) -> Result<(), Failure> {
        let Some(lanes) = &mut self.lanes_for(batch) else {
            return self.without_lanes(batch, record);
        };
        let mut games = Vec::new();
        kernel::play(self, lanes, batch, Undecided::Fails, |index, fate| match fate {
            Fate::Ends(outcome) => record(index, Some(outcome)),
            Fate::Endless { period } => games.push(Endless { index, period }),
            Fate::Unfinished => record(index, None),
        })?;
        cycle::locate(self, lanes, batch, games, |index, outcome| {
            record(index, (outcome.rounds <= self.max_rounds).then_some(outcome))
        })
        .map_err(|error| (0, error))
    }

    /// Gives `record` the index and outcome of each game that ends within the budget, in no
    /// particular order. Only an interruption makes it fail.
    pub fn endings(
        &self,
        batch: &dyn Batch,
        mut record: impl FnMut(usize, Outcome),
    ) -> Result<(), Error> {
        let mut sift = |index, fate| {
            if let Fate::Ends(outcome) = fate {
                record(index, outcome);
            }
        };
        let played = match self.lanes_for(batch) {
            Some(mut lanes) => kernel::play(self, &mut lanes, batch, Undecided::IsSkipped, sift),
            None => self.one_by_one(batch, Undecided::IsSkipped, |index, outcome| {
                sift(index, outcome.into())
            }),
        };
        played.map_err(|(_, error)| error)
    }

    fn lanes_for(&self, batch: &dyn Batch) -> Option<Lanes> {
        let wanted = self.wants_kernel(batch) && !self.rules.has_won_pile();
        wanted.then(|| Lanes::new(batch.shape(), self))?
    }

    fn wants_kernel(&self, batch: &dyn Batch) -> bool {
        self.path != Path::PLAIN && batch.count() >= FEWEST_DEALS
    }

    /// Plays with the kernel for won piles if that can, or else one game at a time.
    fn without_lanes(
        &self,
        batch: &dyn Batch,
        mut record: impl FnMut(usize, Option<Outcome>),
    ) -> Result<(), Failure> {
        let wanted = self.wants_kernel(batch) && self.rules.has_won_pile();
        let Some(piles) = wanted.then(|| WonPiles::new(batch.shape(), self)).flatten() else {
            return self.one_by_one(batch, Undecided::Fails, record);
        };
        let shape = piles.shape;
        piles.play(Dealer::new(self, batch, shape, Undecided::Fails, |index, fate| match fate {
            Fate::Ends(outcome) => record(index, Some(outcome)),
            _ => record(index, None),
        }))
    }

    fn one_by_one(
        &self,
        batch: &dyn Batch,
        undecided: Undecided,
        mut record: impl FnMut(usize, Option<Outcome>),
    ) -> Result<(), Failure> {
        let (mut run, mut next) = (DealList::default(), 0);
        while next < batch.count() {
            run.clear();
            next = batch.fill(next, self.path, &mut run);
            for &deal in &run.deals {
                match self.plainly(batch, deal.index, run.hands(deal)) {
                    Err((_, error))
                        if error.kind == Kind::Undecided && undecided == Undecided::IsSkipped => {}
                    played => record(deal.index, played?),
                }
            }
        }
        Ok(())
    }

    fn plainly(
        &self,
        batch: &dyn Batch,
        index: usize,
        hands: [&[Card]; 2],
    ) -> Result<Option<Outcome>, Failure> {
        let rules = batch.rules(self.rules, index);
        let outcome = (self.budget.poll)()
            .and_then(|()| play_within(hands, &rules, self.max_rounds, self.budget))
            .map_err(|error| (index, error))?;
        if let (Some(ties), Fate::Ends(_)) = (self.ties, outcome.into()) {
            ties.borrow_mut().add_played(hands, &rules);
        }
        Ok(outcome)
    }
}
