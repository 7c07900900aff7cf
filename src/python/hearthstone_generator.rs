//! The generator of one Hearthstone problem.

use pyo3::prelude::*;

use super::hearthstone_values::Commands;
use super::interrupt::detached;
use crate::error::{Poll, Result};
use crate::hearthstone::generate::{self, Ending, Mix, Request};
use crate::hearthstone::situations::Situations;
use crate::hearthstone::{Command, Player, Spec};
use crate::random::Random;

#[pyclass(frozen, module = "cardsim._core")]
pub struct HearthstoneGenerator {
    spec: Spec,
    aims: Situations,
}

fn commands(
    py: Python<'_>,
    make: impl FnOnce(Poll) -> Result<Vec<Command>> + Send,
) -> PyResult<Commands> {
    detached(py, None, make).map(Commands)
}

#[pymethods]
impl HearthstoneGenerator {
    #[new]
    fn new(spec: Spec) -> Self {
        Self { aims: generate::aims(&spec), spec }
    }

    fn aims(&self) -> Vec<String> {
        self.aims.names().to_vec()
    }

    #[pyo3(signature = (seed, slot, slots, batch, most = None))]
    fn candidates(
        &self,
        py: Python<'_>,
        seed: u64,
        slot: usize,
        slots: usize,
        batch: u64,
        most: Option<usize>,
    ) -> PyResult<Vec<Commands>> {
        let size = generate::batch_size(&self.spec, slot, slots);
        let candidate = |attempt| {
            let random = &mut Random::new(seed).branch(slot as u64).branch(attempt);
            commands(py, |poll| {
                generate::candidate(&self.spec, &self.aims, slot, slots, random, poll)
            })
        };
        (batch * size as u64..).take(size.min(most.unwrap_or(size))).map(candidate).collect()
    }

    fn stress_input(&self, py: Python<'_>, seed: u64, index: u64) -> PyResult<Commands> {
        let random = &mut Random::new(seed).branch(index);
        commands(py, |poll| generate::stress_input(&self.spec, &self.aims, index, random, poll))
    }

    fn sample(&self, py: Python<'_>) -> PyResult<Commands> {
        commands(py, |poll| generate::sample(&self.spec, poll))
    }

    fn slowest(&self, py: Python<'_>, seed: u64) -> PyResult<Commands> {
        commands(py, |poll| generate::slowest(&self.spec, &mut Random::new(seed), poll))
    }

    /// One game to order. `win` is the winner, and whether the hero ends at exactly 0.
    fn generate(
        &self,
        py: Python<'_>,
        length: usize,
        seed: u64,
        win: Option<(Player, bool)>,
        mix: [usize; 3],
        aimed: bool,
    ) -> PyResult<Commands> {
        let ending = win.map_or(Ending::Unfinished, |(winner, exact)| Ending::Win {
            winner,
            health: exact.then_some(0),
        });
        let [summon, attack, end] = mix;
        let request = Request { length, ending, mix: Mix { summon, attack, end }, aimed };
        commands(py, |poll| generate::to_order(&self.spec, &request, &mut Random::new(seed), poll))
    }
}
