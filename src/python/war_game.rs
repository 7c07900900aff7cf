//! One game of War.

use std::cell::Cell;

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use super::interrupt::{Raised, detached};
use super::war_values::{Hands, cards, round_object};
use crate::war::{Budget, Game, Outcome, Round, Rules};

thread_local! {
    /// The latest round, kept for its buffers.
    static SCRATCH: Cell<Round> = Cell::default();
}

/// The base of `cardsim.war.Game`, with the methods that must not pay for a Python call.
///
/// Another thread may take over whenever a Python object is made, so no borrow lasts until then.
#[pyclass(subclass, module = "cardsim._core")]
pub struct WarGame {
    game: Game,
    /// The rules, as the object that the game was given.
    rules: Py<PyAny>,
    /// The seed and the index that decide a random pick-up.
    shuffles: (u64, u64),
}

#[pymethods]
impl WarGame {
    #[new]
    #[pyo3(signature = (*args, **_kwargs))]
    fn new(args: &Bound<'_, PyTuple>, _kwargs: Option<&Bound<'_, PyDict>>) -> PyResult<Self> {
        let game = Game::new([vec![0], vec![]], Rules::UVA1145)?;
        Ok(Self { game, rules: args.py().None(), shuffles: (0, 0) })
    }

    /// Play one round and return it.
    ///
    /// Raises `RuleError` if the game already has its outcome.
    fn step<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        let (py, raised) = (slf.py(), Raised::default());
        let poll = || py.check_signals().map_err(|exception| raised.hold(exception));
        let mut round = SCRATCH.take();
        let number = {
            let game = &mut slf.try_borrow_mut()?.game;
            game.step(&mut round, &poll).map(|()| game.position().rounds())
        };
        let object = round_object(py, raised.release(number)?, &round);
        SCRATCH.set(round);
        object
    }

    /// The rules.
    #[getter]
    fn rules(&self, py: Python<'_>) -> Py<PyAny> {
        self.rules.clone_ref(py)
    }

    /// A's hand and B's, top card first, each followed by any won pile. They are hashable.
    #[getter]
    fn hands(slf: PyRef<'_, Self>) -> Hands {
        Hands(slf.game.position().deal())
    }

    /// The cards at the end of each of `hands` that are its won pile, under `PickUp.WON_PILE`.
    #[getter]
    fn won_piles(slf: PyRef<'_, Self>) -> Hands {
        Hands(slf.game.position().won_piles())
    }

    /// The hands that the game started with.
    #[getter]
    fn deal(slf: PyRef<'_, Self>) -> Hands {
        Hands(slf.game.deal().clone())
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

    /// None while in play. An endless game has it from its first repeated position.
    #[getter]
    fn outcome(slf: PyRef<'_, Self>) -> Option<Outcome> {
        slf.game.outcome()
    }

    /// Whether the game has its outcome.
    #[getter]
    fn is_over(&self) -> bool {
        self.game.outcome().is_some()
    }

    /// The seed and the index, if the rules have a use for them.
    #[getter]
    fn _shuffles(slf: PyRef<'_, Self>) -> Option<(u64, u64)> {
        slf.game.rules().is_random().then_some(slf.shuffles)
    }

    /// The rounds and the hands of one and the same moment.
    fn _progress(slf: PyRef<'_, Self>) -> (u64, Hands) {
        (slf.rounds(), Hands(slf.game.position().deal()))
    }

    fn _start(
        &mut self,
        deal: Hands,
        rules: Bound<'_, PyAny>,
        shuffles: (u64, u64),
    ) -> PyResult<()> {
        self.game = Game::new(deal.0, rules.extract::<Rules>()?.for_game(shuffles.0, shuffles.1))?;
        (self.rules, self.shuffles) = (rules.unbind(), shuffles);
        Ok(())
    }

    fn _assign(&mut self, py: Python<'_>, other: &Self) {
        (self.game, self.rules, self.shuffles) =
            (other.game.clone(), other.rules(py), other.shuffles);
    }

    /// Plays on a copy, so that other threads meanwhile see the game as it was.
    fn _run(slf: &Bound<'_, Self>, max_rounds: u64, cards: u64) -> PyResult<()> {
        loop {
            let game = slf.try_borrow()?.game.clone();
            let start = game.position().rounds();
            let game =
                detached(slf.py(), None, |poll| game.run(max_rounds, Budget { cards, poll }))?;
            // If another thread has played meanwhile, this run starts again from where it stopped.
            let mut this = slf.try_borrow_mut()?;
            if this.rounds() == start {
                this.game = game;
                return Ok(());
            }
        }
    }
}

#[pyfunction]
pub fn play(
    py: Python<'_>,
    deal: Hands,
    rules: Rules,
    shuffles: (u64, u64),
    budget: u64,
) -> PyResult<Outcome> {
    let ([a, b], rules) = (&deal.0, rules.for_game(shuffles.0, shuffles.1));
    crate::war::check_sizes([a, b])?;
    detached(py, None, |poll| crate::war::play([a, b], &rules, Budget { cards: budget, poll }))
}

#[pyfunction]
pub fn hand<'py>(py: Python<'py>, hand: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyTuple>> {
    PyTuple::new(py, cards(hand, "")?)
}

#[pyfunction]
pub fn deal(hands: Hands) -> Hands {
    hands
}
