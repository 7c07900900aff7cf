//! Playing batches on other cores while the caller prepares the next.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::thread::{self, Scope};
use std::time::Duration;

use super::{DealList, Failure, Simulator};
use crate::error::Kind;
use crate::war::{Budget, Outcome};

const BETWEEN_POLLS: Duration = Duration::from_millis(10);

type Played = Result<Vec<Outcome>, Failure>;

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
        let (Simulator { rules, path, budget: Budget { cards, .. } }, stop) =
            (*self.simulator, self.stop);
        let batch = std::sync::Arc::new(batch);
        let (own, own_sender) = (batch.clone(), sender.clone());
        let play = move || {
            let poll = || {
                if stop.load(Ordering::Relaxed) {
                    Err(Kind::Interrupted.because("stopped"))
                } else {
                    Ok(())
                }
            };
            sender
                .send(
                    Simulator { rules, path, budget: Budget { cards, poll: &poll } }
                        .outcomes(&*batch),
                )
                .ok()
        };
        if last || thread::Builder::new().spawn_scoped(self.scope, play).is_err() {
            own_sender.send(self.simulator.outcomes(&*own)).ok();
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
