//! One game of Hearthstone.

use std::mem;
use std::sync::{Mutex, PoisonError};

use pyo3::exceptions::PyValueError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use super::convert::Whole;
use super::hearthstone_values::{Commands, Snapshot, event};
use super::interrupt::detached;
use crate::hearthstone::{Command, Game, History, Minion, PlayOuts, Player, Position, Rules};

struct State {
    game: Game,
    history: History,
    /// The object that the game's rules were read from.
    rules: Py<PyAny>,
}

/// The base of `cardsim.hearthstone.Game`, with the methods that must not pay for a Python call.
#[pyclass(frozen, subclass, module = "cardsim._core")]
pub struct HearthstoneGame(Mutex<State>);

#[pymethods]
impl HearthstoneGame {
    #[new]
    #[pyo3(signature = (*_args, **_kwargs))]
    fn new(_args: &Bound<'_, PyTuple>, _kwargs: Option<&Bound<'_, PyDict>>) -> Self {
        let (game, history) = (Game::new(Rules::OFFICIAL), History::default());
        Self(Mutex::new(State { game, history, rules: _args.py().None() }))
    }

    /// Put a minion at `position`, counted from 1; those there and beyond move right.
    ///
    /// An illegal command raises `RuleError` and changes nothing.
    fn summon<'py>(
        &self,
        py: Python<'py>,
        position: Whole,
        attack: Whole,
        health: Whole,
    ) -> PyResult<Bound<'py, PyAny>> {
        let minion = Minion { attack: attack.0, health: health.0 };
        self.apply(py, Command::Summon { position: position.0, minion })
    }

    /// Let own minion `attacker` fight enemy minion `defender`, or the hero for 0.
    ///
    /// An illegal command raises `RuleError` and changes nothing.
    fn attack<'py>(
        &self,
        py: Python<'py>,
        attacker: Whole,
        defender: Whole,
    ) -> PyResult<Bound<'py, PyAny>> {
        self.apply(py, Command::Attack { attacker: attacker.0, defender: defender.0 })
    }

    /// Pass the turn.
    fn end_turn<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.apply(py, Command::End)
    }

    /// Play a command that is given as a value or as its line of input, and return what happened.
    fn step<'py>(
        this: &Bound<'py, Self>,
        command: &Bound<'py, PyAny>,
    ) -> PyResult<Bound<'py, PyAny>> {
        // By name, since a subclass may override the methods.
        let py = this.py();
        match command.extract()? {
            Command::Summon { position, minion } => {
                this.call_method1(intern!(py, "summon"), (position, minion.attack, minion.health))
            }
            Command::Attack { attacker, defender } => {
                this.call_method1(intern!(py, "attack"), (attacker, defender))
            }
            Command::End => this.call_method0(intern!(py, "end_turn")),
        }
    }

    /// Return every legal (attacker, defender).
    fn legal_attacks(&self) -> Vec<(usize, usize)> {
        self.with(|state| state.game.legal_attacks().collect())
    }

    /// Return every position at which a minion can enter.
    fn legal_summons(&self) -> Vec<usize> {
        self.with(|state| state.game.legal_summons().collect())
    }

    /// Return every legal command, as values for `step`.
    ///
    /// First comes each (attack, health) of `summons` at each position, then the attacks, and last
    /// the end of the turn. A game that is over has none.
    #[pyo3(signature = (summons = None))]
    fn legal_commands(&self, summons: Option<&Bound<'_, PyAny>>) -> PyResult<Vec<Command>> {
        let minions = summons.map(valid_minions).transpose()?.unwrap_or_default();
        Ok(self.with(|state| state.game.legal_commands(&minions).collect()))
    }

    /// The rules.
    #[getter]
    fn rules(&self, py: Python<'_>) -> Py<PyAny> {
        self.with(|state| state.rules.clone_ref(py))
    }

    /// All the state, as an immutable and hashable value.
    #[getter]
    fn position(&self) -> Position {
        self.with(|state| state.game.position().clone())
    }

    /// The player to move.
    #[getter]
    fn turn(&self) -> Player {
        self.with(|state| state.game.turn())
    }

    /// The player whose opponent's hero died first; None while both live.
    #[getter]
    fn winner(&self) -> Option<Player> {
        self.with(|state| state.game.winner())
    }

    /// Whether no more commands are allowed. Under `lenient` rules that is never so.
    #[getter]
    fn is_over(&self) -> bool {
        self.with(|state| state.game.is_over())
    }

    fn _history(&self) -> Commands {
        Commands(self.with(|state| state.history.commands()))
    }

    fn _start(
        &self,
        rules: Bound<'_, PyAny>,
        snapshot: Option<&Snapshot>,
        played: Vec<Command>,
    ) -> PyResult<()> {
        let game = match snapshot {
            Some(snapshot) => Game::from_position(rules.extract()?, snapshot.0.clone())?,
            None => Game::new(rules.extract()?),
        };
        let mut history = History::default();
        played.into_iter().for_each(|command| history.push(command));
        self.replace(State { game, history, rules: rules.unbind() });
        Ok(())
    }

    fn _assign(&self, py: Python<'_>, other: &Self) {
        self.replace(other.with(|state| State {
            game: state.game.clone(),
            history: state.history.clone(),
            rules: state.rules.clone_ref(py),
        }));
    }

    fn _play_outs(
        &self,
        summons: &Bound<'_, PyAny>,
        seed: u64,
        max_commands: u64,
    ) -> PyResult<HearthstonePlayOuts> {
        let (minions, start) = (valid_minions(summons)?, self.with(|state| state.game.clone()));
        let has_minions = Player::BOTH.iter().any(|&player| !start.side(player).row.is_empty());
        if minions.is_empty() && !has_minions && start.winner().is_none() {
            return Err(PyValueError::new_err(
                "with no minions and no summons, the players can only end their turns; \
                 pass the (attack, health) of some minions, such as summons=[(3, 2), (1, 5)]",
            ));
        }
        Ok(HearthstonePlayOuts(PlayOuts { start, minions, seed, max_commands }))
    }
}

impl HearthstoneGame {
    /// `work` must run no Python code. So the lock is never held while Python changes threads, and
    /// each call sees the game between two commands.
    #[inline(always)]
    fn with<T>(&self, work: impl FnOnce(&mut State) -> T) -> T {
        work(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// The old state is dropped only after the lock is released, since dropping can run Python code.
    fn replace(&self, new: State) {
        drop(self.with(|state| mem::replace(state, new)));
    }

    #[inline(always)]
    fn apply<'py>(&self, py: Python<'py>, command: Command) -> PyResult<Bound<'py, PyAny>> {
        let (player, result, winner) = self.with(|State { game, history, .. }| {
            (game.turn(), game.apply(command).inspect(|_| history.push(command)), game.winner())
        });
        event(py, player, command, result?, winner)
    }
}

fn valid_minions(pairs: &Bound<'_, PyAny>) -> PyResult<Vec<Minion>> {
    let minions: Vec<Minion> =
        pairs.try_iter()?.map(|pair| pair?.extract()).collect::<PyResult<_>>()?;
    minions.iter().try_for_each(Minion::check)?;
    Ok(minions)
}

#[pyclass(frozen, module = "cardsim._core")]
pub struct HearthstonePlayOuts(PlayOuts);

#[pymethods]
impl HearthstonePlayOuts {
    /// Each player's wins, the unfinished games, and the commands played.
    fn totals(&self, py: Python<'_>, start: u64, end: u64) -> PyResult<(u64, u64, u64, u64)> {
        let totals = detached(py, None, |poll| self.0.totals(start..end, poll))?;
        Ok((totals.wins[0], totals.wins[1], totals.unfinished, totals.commands))
    }

    fn commands(&self, py: Python<'_>, index: u64) -> PyResult<Commands> {
        let mut commands = Vec::new();
        detached(py, None, |poll| self.0.play(index, poll, |command| commands.push(command)))?;
        Ok(Commands(commands))
    }
}
