//! One game of War.

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use super::interrupt::{Raised, detached};
use super::registered::Registered;
use super::war_values::{Hands, cards, outcome_row, pair_of_tuples};
use crate::war::{Budget, Game, Round, Rules};

static PLAYERS: Registered = Registered::new();
static ROUND: Registered = Registered::new();

#[pyfunction]
pub fn register_war(players: Bound<'_, PyAny>, round: Bound<'_, PyAny>) {
    PLAYERS.set(players);
    ROUND.set(round);
}

/// The base of `cardsim.war.Game`, with the methods that must not pay for a Python call.
#[pyclass(subclass, module = "cardsim._core")]
pub struct WarGame {
    game: Game,
    round: Round,
}

#[pymethods]
impl WarGame {
    #[new]
    #[pyo3(signature = (*_args, **_kwargs))]
    fn new(_args: &Bound<'_, PyTuple>, _kwargs: Option<&Bound<'_, PyDict>>) -> PyResult<Self> {
        Ok(Self { game: Game::new([vec![0], vec![]], Rules::UVA1145)?, round: Round::default() })
    }

    /// Play one round and return it.
    ///
    /// Raises `RuleError` if the game already has its outcome.
    fn step<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let raised = Raised::default();
        let poll = || py.check_signals().map_err(|exception| raised.hold(exception));
        let stepped = self.game.step(&mut self.round, &poll);
        raised.release(stepped)?;
        let Round { stacks, ties, winner, taken } = &self.round;
        let winner = winner.map(|winner| PLAYERS.item(py, winner as usize)).transpose()?;
        let laid = pair_of_tuples(py, [&stacks[0], &stacks[1]])?;
        ROUND.build(
            py,
            (self.game.position().rounds(), laid, ties, winner, PyTuple::new(py, taken)?),
        )
    }

    /// A's hand and B's, top card first. This is the position, and it is hashable.
    #[getter]
    fn hands<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        pair_of_tuples(py, self.game.position().hands())
    }

    /// The hands that the game started with.
    #[getter]
    fn deal(&self) -> Hands {
        Hands(self.game.deal().clone())
    }

    /// The rounds played so far.
    #[getter]
    fn rounds(&self) -> u64 {
        self.game.position().rounds()
    }

    /// The flips so far.
    #[getter]
    fn flips(&self) -> u64 {
        self.game.position().flips()
    }

    fn _start(&mut self, deal: Hands, rules: Rules) -> PyResult<()> {
        self.game = Game::new(deal.0, rules)?;
        Ok(())
    }

    fn _assign(&mut self, other: &Self) {
        self.game = other.game.clone();
    }

    fn _outcome(&self) -> Option<[i64; 7]> {
        self.game.outcome().map(outcome_row)
    }

    fn _run(&mut self, py: Python<'_>, max_rounds: u64, cards: u64) -> PyResult<()> {
        detached(py, None, |poll| self.game.run(max_rounds, Budget { cards, poll }).map(drop))
    }
}

#[pyfunction]
pub fn play(py: Python<'_>, deal: Hands, rules: Rules, budget: u64) -> PyResult<[i64; 7]> {
    let [a, b] = &deal.0;
    crate::war::check_sizes([a, b])?;
    detached(py, None, |poll| crate::war::play([a, b], &rules, Budget { cards: budget, poll }))
        .map(outcome_row)
}

#[pyfunction]
pub fn hand<'py>(py: Python<'py>, hand: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyTuple>> {
    PyTuple::new(py, cards(hand, "")?)
}

#[pyfunction]
pub fn deal(hands: Hands) -> Hands {
    hands
}
