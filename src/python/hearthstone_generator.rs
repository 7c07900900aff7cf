//! One version of the generator, for one Hearthstone problem.

use pyo3::prelude::*;

use super::hearthstone_values::Commands;
use super::interrupt::detached;
use crate::error::{Poll, Result};
use crate::generator1::hearthstone::{self as version1, Ending, Mix, Request};
use crate::generator2::hearthstone as version2;
use crate::hearthstone::situations::Situations;
use crate::hearthstone::{Command, Player, Spec};
use crate::random::Random;

#[pyclass(frozen, module = "cardsim._core")]
pub struct HearthstoneGenerator {
    spec: Spec,
    version: u8,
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
    fn new(spec: Spec, version: u8) -> Self {
        let aims = if version == 1 { version1::aims(&spec) } else { version2::aims(&spec) };
        Self { spec, version, aims }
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
        let size = match self.version {
            1 => version1::batch_size(&self.spec, slots),
            _ => version2::batch_size(&self.spec, slot, slots),
        };
        let candidate = |attempt| {
            let random = &mut Random::new(seed).branch(slot as u64).branch(attempt);
            commands(py, |poll| match self.version {
                1 => version1::candidate(&self.spec, slot, slots, random, poll),
                _ => version2::candidate(&self.spec, &self.aims, slot, slots, random, poll),
            })
        };
        (batch * size as u64..).take(size.min(most.unwrap_or(size))).map(candidate).collect()
    }

    fn stress_input(&self, py: Python<'_>, seed: u64, index: u64) -> PyResult<Commands> {
        let random = &mut Random::new(seed).branch(index);
        commands(py, |poll| match self.version {
            1 => version1::stress_input(&self.spec, index, random, poll),
            _ => version2::stress_input(&self.spec, &self.aims, index, random, poll),
        })
    }

    fn sample(&self, py: Python<'_>) -> PyResult<Commands> {
        commands(py, |poll| version2::sample(&self.spec, poll))
    }

    fn slowest(&self, py: Python<'_>, seed: u64) -> PyResult<Commands> {
        commands(py, |poll| version2::slowest(&self.spec, &mut Random::new(seed), poll))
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
        let generate = if self.version == 1 { version1::generate } else { version2::generate };
        commands(py, |poll| generate(&self.spec, &request, &mut Random::new(seed), poll))
    }
}
