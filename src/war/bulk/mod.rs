//! Many games at once, up to eight flips of each in one step.
//!
//! Both players' top cards advance together, so the next flips are known before any is played. A
//! step compares eight cards of each hand at once. Who wins each flip picks an entry of a table,
//! which is built from the rules, and a byte shuffle by that entry gives the cards that go under
//! each hand. What a step cannot decide goes to the plain engine. Results do not depend on the path.

mod batch;
mod cycle;
mod dealing;
mod hands;
mod kernel;
mod lane;
#[cfg(target_arch = "aarch64")]
mod neon;
mod path;
mod pipeline;
mod portable;
mod step;
mod summary;
mod table;
#[cfg(target_arch = "x86_64")]
mod x86;

pub use batch::{BATCH, Batch, DealList, Seeded};
pub use dealing::Shuffled;
pub use path::Path;
pub use pipeline::with_pipeline;
pub use summary::{Summary, census, for_each_arranged, naming_deal, simulate};

use super::{Budget, Outcome, Rules, play};
use crate::error::Error;
use batch::Numbered;
use cycle::{CycleFinder, Locate};
use kernel::Kernel;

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
}

/// An error, and the index of the deal that caused it.
pub type Failure = (usize, Error);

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
}

impl From<Outcome> for Fate {
    fn from(outcome: Outcome) -> Self {
        outcome.cycle().map_or(Self::Ends(outcome), |(_, period)| Self::Endless { period })
    }
}

impl Simulator<'_> {
    /// Gives `record` the index and fate of each deal, in order.
    pub fn fates(
        &self,
        batch: &impl Batch,
        mut record: impl FnMut(usize, Fate),
    ) -> Result<(), Failure> {
        let deals = batch.list(self.path);
        let fates = self.in_kernel(self.numbered(&deals).as_ref(), deals.count())?;
        for (index, fate) in fates.into_iter().enumerate() {
            match fate {
                Some(fate) => record(index, fate),
                None => record(index, self.plainly(batch, &deals, index)?.into()),
            }
        }
        Ok(())
    }

    /// The outcomes, in the order of the deals.
    pub fn outcomes(&self, batch: &impl Batch) -> Result<Vec<Outcome>, Failure> {
        let deals = batch.list(self.path);
        let numbered = self.numbered(&deals);
        let mut finder = None;
        let fates = self.in_kernel(numbered.as_ref(), deals.count())?;
        let outcome = |(deal, fate)| match (fate, &numbered) {
            (Some(Fate::Ends(outcome)), _) => Ok(outcome),
            (Some(Fate::Endless { period }), Some(numbered)) => {
                let finder =
                    finder.get_or_insert_with(|| CycleFinder::new(numbered, self.budget.poll));
                self.path.run(Locate { finder, deal, period }).map_err(|error| (deal, error))
            }
            _ => self.plainly(batch, &deals, deal),
        };
        fates.into_iter().enumerate().map(outcome).collect()
    }

    fn numbered<'a>(&self, deals: &'a DealList) -> Option<Numbered<'a>> {
        let in_kernel = self.path != Path::PLAIN && deals.count() >= FEWEST_DEALS;
        in_kernel.then(|| deals.numbered(&self.rules))?
    }

    /// The fate of each deal that the kernel decides.
    fn in_kernel(
        &self,
        deals: Option<&Numbered>,
        count: usize,
    ) -> Result<Vec<Option<Fate>>, Failure> {
        let Some(deals) = deals else { return Ok(vec![None; count]) };
        self.path.run(Kernel::new(deals, self.budget)).map_err(|error| (0, error))
    }

    fn plainly(
        &self,
        batch: &impl Batch,
        deals: &DealList,
        index: usize,
    ) -> Result<Outcome, Failure> {
        (self.budget.poll)()
            .and_then(|()| play(deals.hands(index), &batch.rules(self.rules, index), self.budget))
            .map_err(|error| (index, error))
    }
}
