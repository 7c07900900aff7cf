//! Hands a batch's deals to a kernel, takes their fates, and plays the games that it gives up.

use super::batch::{Listed, Shape};
use super::{Batch, DealList, Failure, Fate, Simulator, Ties, Undecided};
use crate::war::{Card, Outcome};

pub(super) struct Dealer<'a, R> {
    pub simulator: &'a Simulator<'a>,
    pub batch: &'a dyn Batch,
    /// Takes the index and fate of each deal.
    pub record: R,
    /// The cards laid after which a kernel gives a game up.
    pub patience: u64,
    pub failure: Option<Failure>,
    undecided: Undecided,
    shape: Shape,
    /// The latest run of deals, how many of them have started, and where the next run begins.
    run: DealList,
    started: usize,
    next_run: usize,
}

impl<'a, R: FnMut(usize, Fate)> Dealer<'a, R> {
    pub fn new(
        simulator: &'a Simulator<'a>,
        batch: &'a dyn Batch,
        shape: Shape,
        undecided: Undecided,
        record: R,
    ) -> Self {
        Self {
            simulator,
            batch,
            record,
            patience: patience(simulator.budget.cards, undecided),
            failure: None,
            undecided,
            shape,
            run: DealList::default(),
            started: 0,
            next_run: 0,
        }
    }

    /// The next deal, and renumbered cards that start with its hands.
    #[inline(always)]
    pub fn deal(&mut self) -> Option<(Listed, &[Card])> {
        if self.started == self.run.count() && !self.take_run() {
            return None;
        }
        let deal = self.run.deals[self.started];
        self.started += 1;
        Some((deal, &self.run.cards[deal.start..]))
    }

    /// Records a game that has ended after so many cards were `laid`.
    #[inline(always)]
    pub fn ended(&mut self, index: usize, outcome: Outcome, laid: u64, deep_ties: &Ties) {
        if laid > self.simulator.budget.cards {
            return self.play_plainly(index);
        }
        if outcome.rounds > self.simulator.max_rounds {
            return (self.record)(index, Fate::Unfinished);
        }
        if let Some(ties) = self.simulator.ties {
            ties.borrow_mut().add_game(&outcome, deep_ties);
        }
        (self.record)(index, Fate::Ends(outcome));
    }

    /// Whether a kernel should give up a game in which so many cards have been `laid`.
    pub fn is_tired_of(&self, index: usize, laid: u64) -> bool {
        laid > self.patience || self.is_moot(index)
    }

    /// Lets the plain engine say whether the budget is enough. If not, only the games of earlier
    /// deals go on, since one of them may fail too.
    #[cold]
    pub fn play_plainly(&mut self, index: usize) {
        if self.is_moot(index) || self.undecided == Undecided::IsSkipped {
            return;
        }
        let [a, b] = self.batch.deal(index);
        match self.simulator.plainly(self.batch, index, [&a, &b]) {
            Ok(outcome) => (self.record)(index, outcome.into()),
            Err(failure) => {
                self.failure = Some(failure);
                (self.started, self.next_run) = (self.run.count(), self.batch.count());
            }
        }
    }

    fn is_moot(&self, index: usize) -> bool {
        self.failure.as_ref().is_some_and(|&(failed, _)| failed < index)
    }

    #[inline(never)]
    fn take_run(&mut self) -> bool {
        self.run.clear();
        while self.run.count() == 0 && self.next_run < self.batch.count() {
            self.next_run = self.batch.fill(self.next_run, self.simulator.path, &mut self.run);
        }
        self.shape.renumber(&mut self.run.cards);
        self.started = 0;
        self.run.count() > 0
    }
}

/// Where many games outlast a large budget, the error would wait until every lane had spent it. So
/// a game that has spent a good part goes to the plain engine, which plays one at a time.
fn patience(budget: u64, undecided: Undecided) -> u64 {
    match undecided {
        Undecided::Fails => (budget / 16).max(1 << 20).min(budget),
        Undecided::IsSkipped => budget.min(u64::MAX - 1),
    }
}
