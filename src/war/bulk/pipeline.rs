//! Playing batches on other cores while the caller prepares the next.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::thread::{self, Scope};
use std::time::Duration;

use super::{Batch, DealList, Failure, Fate, Simulator};
use crate::error::Kind;
use crate::war::{Budget, Verdict};

const BETWEEN_POLLS: Duration = Duration::from_millis(10);

/// Each game's verdict, and its rounds if it ends.
type Played = Result<Vec<(Verdict, u64)>, Failure>;

fn play(simulator: &Simulator, batch: &DealList) -> Played {
    let mut games = vec![(Verdict::Endless, 0); batch.count()];
    simulator.fates(
        batch,
        #[inline(always)]
        |index, fate| {
            if let Fate::Ends(outcome) = fate {
                games[index] = (outcome.verdict(), outcome.rounds);
            }
        },
    )?;
    Ok(games)
}

/// Batches in play, each with a label of the caller's. They come back in the order given.
pub struct Pipeline<'scope, 'env, Label> {
    simulator: &'scope Simulator<'scope>,
    scope: &'scope Scope<'scope, 'env>,
    stop: &'env AtomicBool,
    pending: VecDeque<(Label, Receiver<Played>)>,
}

/// Lends `work` a pipeline, whose threads have all ended when this returns.
pub fn with_pipeline<Label, T>(
    simulator: &Simulator,
    work: impl FnOnce(&mut Pipeline<Label>) -> T,
) -> T {
    let stop = AtomicBool::new(false);
    thread::scope(|scope| {
        let result =
            work(&mut Pipeline { simulator, scope, stop: &stop, pending: VecDeque::new() });
        stop.store(true, Ordering::Relaxed);
        result
    })
}

impl<Label> Pipeline<'_, '_, Label> {
    /// Starts a batch. The `last` is played on this thread, which has nothing else to do.
    pub fn give(&mut self, batch: DealList, label: Label, last: bool) {
        let (sender, receiver) = channel();
        self.pending.push_back((label, receiver));
        let (Simulator { rules, path, budget: Budget { cards, .. }, max_rounds, .. }, stop) =
            (*self.simulator, self.stop);
        let batch = std::sync::Arc::new(batch);
        let (own, own_sender) = (batch.clone(), sender.clone());
        let work = move || {
            let poll = || {
                if stop.load(Ordering::Relaxed) {
                    Err(Kind::Interrupted.because("stopped"))
                } else {
                    Ok(())
                }
            };
            let budget = Budget { cards, poll: &poll };
            sender
                .send(play(&Simulator { rules, path, budget, max_rounds, ties: None }, &batch))
                .ok()
        };
        if last || thread::Builder::new().spawn_scoped(self.scope, work).is_err() {
            own_sender.send(play(self.simulator, &own)).ok();
        }
    }

    /// Waits for the oldest batch, if more than `keep` are in play.
    pub fn take_beyond(&mut self, keep: usize) -> Option<(Label, Played)> {
        if self.pending.len() <= keep {
            return None;
        }
        let (label, receiver) = self.pending.pop_front()?;
        loop {
            if let Err(error) = (self.simulator.budget.poll)() {
                return Some((label, Err((0, error))));
            }
            match receiver.recv_timeout(BETWEEN_POLLS) {
                Err(RecvTimeoutError::Timeout) => {}
                played => return Some((label, played.expect("a thread sends before it ends"))),
            }
        }
    }
}
