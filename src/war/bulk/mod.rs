//! Many games at once, one in each vector lane.
//!
//! The lanes take games of up to 64 cards in up to 16 ranks. Any other game, and any that they
//! give up on, goes to the plain engine. Results do not depend on the path.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod batch;
mod games;
mod kernel;
mod lanes;
mod pipeline;
mod portable;
mod summary;

pub use batch::{BATCH, Batch, DealList, Shuffled};
pub use pipeline::with_pipeline;
pub use summary::{Summary, census, for_each_arranged, naming_deal, simulate};

use super::{Budget, End, Outcome, PickUp, Rules, RunOut, play};
use crate::error::Error;
use kernel::Finished;

/// A way to play a batch. One can be had only if this CPU can run it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Path(Instructions);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Instructions {
    #[cfg(target_arch = "x86_64")]
    Avx512,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    Portable,
    Plain,
}

impl Path {
    /// The paths that this CPU can run, fastest first.
    pub fn available() -> Vec<Self> {
        let paths = [
            #[cfg(target_arch = "x86_64")]
            (Instructions::Avx512, avx512::is_supported()),
            #[cfg(target_arch = "x86_64")]
            (Instructions::Avx2, avx2::is_supported()),
            (Instructions::Portable, true),
            (Instructions::Plain, true),
        ];
        paths.into_iter().filter_map(|(path, supported)| supported.then_some(Self(path))).collect()
    }

    /// Its name, in lower case.
    pub fn name(self) -> String {
        format!("{:?}", self.0).to_lowercase()
    }
}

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

impl Simulator<'_> {
    /// Gives `record` the index and outcome of each deal, in no particular order.
    pub fn play<B: Batch>(
        &self,
        batch: &B,
        mut record: impl FnMut(usize, Outcome),
    ) -> Result<(), Failure> {
        let shape = batch.shape();
        let mut left_over = Vec::new();
        let mut sort = |index, outcome| match outcome {
            Some(outcome) => record(index, outcome),
            None => left_over.push(index),
        };
        // A budget that a lane could exceed is left to the engine that enforces it.
        let in_lanes = self.path.0 != Instructions::Plain && self.budget.cards >= kernel::MOST_WORK;
        let in_lanes = in_lanes
            && !matches!(self.rules.pick_up, PickUp::AsPlayed | PickUp::Random(_))
            && self.rules.run_out != RunOut::Shortens;
        let (rules, stopped) = (&self.rules, |error| (0, error));
        match (shape.cards, shape.highest - shape.lowest) {
            (..=32, ..16) if in_lanes => match shape.highest - shape.lowest {
                ..4 => self.narrow::<B, 2>(batch),
                4..8 => self.narrow::<B, 3>(batch),
                _ => self.narrow::<B, 4>(batch),
            }
            .map_err(stopped)?
            .report(rules, sort),
            (..=64, ..16) if in_lanes => {
                self.wide::<B, 4>(batch).map_err(stopped)?.report(rules, sort)
            }
            _ => (0..batch.count()).for_each(|index| sort(index, None)),
        }
        left_over.sort_unstable();
        for index in left_over {
            let [a, b] = batch.deal(index);
            let outcome =
                (self.budget.poll)().and_then(|()| play([&a, &b], &self.rules, self.budget));
            record(index, outcome.map_err(|error| (index, error))?);
        }
        Ok(())
    }

    /// The outcomes, in the order of the deals.
    pub fn outcomes(&self, batch: &impl Batch) -> Result<Vec<Outcome>, Failure> {
        let unplayed = Outcome { end: End::Drawn, rounds: 0, flips: 0, deepest_tie: 0 };
        let mut outcomes = vec![unplayed; batch.count()];
        self.play(batch, |index, outcome| outcomes[index] = outcome)?;
        Ok(outcomes)
    }

    fn narrow<B: Batch, const PLANES: usize>(&self, batch: &B) -> Result<Finished<u32>, Error> {
        match self.path.0 {
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx512 => {
                avx512::play_narrow::<B, PLANES>(batch, &self.rules, self.budget.poll)
            }
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2 => {
                avx2::play_narrow::<B, PLANES>(batch, &self.rules, self.budget.poll)
            }
            _ => portable::play::<_, PLANES>(
                &batch.columns(batch.shape()),
                &self.rules,
                self.budget.poll,
            ),
        }
    }

    fn wide<B: Batch, const PLANES: usize>(&self, batch: &B) -> Result<Finished<u64>, Error> {
        match self.path.0 {
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx512 => {
                avx512::play_wide::<B, PLANES>(batch, &self.rules, self.budget.poll)
            }
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2 => {
                avx2::play_wide::<B, PLANES>(batch, &self.rules, self.budget.poll)
            }
            _ => portable::play::<_, PLANES>(
                &batch.columns(batch.shape()),
                &self.rules,
                self.budget.poll,
            ),
        }
    }
}
