//! A Hearthstone problem: its format, its ranges, and its test data.

use std::sync::OnceLock;

use pyo3::exceptions::{PyIndexError, PyValueError};
use pyo3::prelude::*;

use super::convert::{Whole, member};
use super::hearthstone_game::HearthstoneGame;
use super::interrupt::{Raised, detached};
use super::scanner::Scanner;
use crate::formats::csp;
use crate::hearthstone::testdata::{self, Situations};
use crate::hearthstone::{Command, Ending, Game, Minion, Player, Request, Rules, Spec, generate};
use crate::random::Random;

/// A command as its numbers: three for a summon, two for an attack, none for an end.
fn numbers(command: Command) -> Vec<i64> {
    match command {
        Command::Summon { position, minion } => vec![position, minion.attack, minion.health],
        Command::Attack { attacker, defender } => vec![attacker, defender],
        Command::End => vec![],
    }
}

fn command(numbers: &[Whole]) -> PyResult<Command> {
    Ok(match *numbers {
        [position, attack, health] => Command::Summon {
            position: position.0,
            minion: Minion { attack: attack.0, health: health.0 },
        },
        [attacker, defender] => Command::Attack { attacker: attacker.0, defender: defender.0 },
        [] => Command::End,
        _ => return Err(PyValueError::new_err("a command has 0, 2 or 3 numbers")),
    })
}

/// Commands that stay in Rust until Python looks at one.
#[pyclass(frozen, eq, hash, module = "cardsim._core")]
#[derive(PartialEq, Hash)]
pub struct Commands(Vec<Command>);

#[pymethods]
impl Commands {
    #[new]
    fn new(commands: Vec<Vec<Whole>>) -> PyResult<Self> {
        commands.iter().map(|numbers| command(numbers)).collect::<PyResult<_>>().map(Self)
    }

    fn __len__(&self) -> usize {
        self.0.len()
    }

    fn numbers(&self, index: usize) -> PyResult<Vec<i64>> {
        self.0
            .get(index)
            .copied()
            .map(numbers)
            .ok_or_else(|| PyIndexError::new_err("no such command"))
    }

    fn text(&self) -> String {
        csp::write(&self.0)
    }
}

#[pyclass(frozen, module = "cardsim._core")]
pub struct HearthstoneProblem {
    spec: Spec,
    /// Made on first use, since `solve` has no need of them.
    situations: OnceLock<Situations>,
}

impl HearthstoneProblem {
    fn listed(&self) -> &Situations {
        self.situations.get_or_init(|| Situations::new(self.spec.clone()))
    }

    fn rules(&self, lenient: bool) -> Rules {
        Rules { lenient: lenient || self.spec.rules.lenient, ..self.spec.rules }
    }
}

#[pymethods]
impl HearthstoneProblem {
    #[new]
    fn new(spec: Spec) -> Self {
        Self { spec, situations: OnceLock::new() }
    }

    fn solve(&self, py: Python<'_>, data: &[u8], lenient: bool) -> PyResult<String> {
        detached(py, None, |poll| {
            csp::play(self.rules(lenient), data, poll, drop).map(|game| csp::answer(&game))
        })
    }

    fn validate(&self, py: Python<'_>, data: &[u8]) -> PyResult<()> {
        detached(py, None, |poll| csp::validate(&self.spec, data, poll))
    }

    fn parse(&self, py: Python<'_>, data: &[u8], lenient: bool) -> PyResult<Commands> {
        let mut commands = Vec::new();
        detached(py, None, |poll| {
            csp::play(self.rules(lenient), data, poll, |command| commands.push(command))
        })?;
        Ok(Commands(commands))
    }

    #[staticmethod]
    fn read_count(scanner: &mut Scanner) -> PyResult<usize> {
        let count = scanner.scan(csp::read_count)?;
        scanner.mark();
        Ok(count)
    }

    #[staticmethod]
    fn read_command(scanner: &mut Scanner, done: usize, count: usize) -> PyResult<Vec<i64>> {
        Ok(numbers(scanner.scan(|scanner| csp::read_command(scanner, done, count))?))
    }

    #[staticmethod]
    fn answer(game: &HearthstoneGame) -> String {
        csp::answer(&game.0)
    }

    /// Plays the command that a Python layout has just read, within the statement if `strictly`.
    fn play_read(
        &self,
        scanner: &mut Scanner,
        game: &mut HearthstoneGame,
        numbers: Vec<Whole>,
        strictly: bool,
    ) -> PyResult<()> {
        let (game, command): (&mut Game, _) = (&mut game.0, command(&numbers)?);
        scanner
            .check_item(if strictly { self.spec.apply(game, command) } else { game.apply(command) })
            .map(drop)
    }

    fn check_length(&self, scanner: &mut Scanner, commands: usize) -> PyResult<()> {
        scanner.check_item(self.spec.check_length(commands))
    }

    fn generate(
        &self,
        py: Python<'_>,
        length: usize,
        seed: u64,
        win: Option<(Bound<'_, PyAny>, bool)>,
        mix: [usize; 3],
        aimed: bool,
    ) -> PyResult<Commands> {
        let ending = match win {
            Some((winner, exact)) => {
                Ending::Win { winner: member(&winner, &Player::BOTH)?, health: exact.then_some(0) }
            }
            None => Ending::Unfinished,
        };
        let request = Request { length, ending, mix, aimed };
        detached(py, None, |poll| generate(&self.spec, &request, &mut Random::new(seed), poll))
            .map(Commands)
    }

    fn situations(&self) -> Vec<String> {
        self.listed().names().to_vec()
    }

    fn reached(&self, py: Python<'_>, commands: &Commands) -> PyResult<Vec<usize>> {
        detached(py, None, |_| self.listed().reached(&commands.0)).map(Vec::from_iter)
    }

    fn candidate(
        &self,
        py: Python<'_>,
        seed: u64,
        slot: usize,
        slots: usize,
        attempt: u64,
    ) -> PyResult<Commands> {
        let mut random = Random::new(seed).branch(slot as u64).branch(attempt);
        let length = testdata::case_length(&self.spec, slot, slots);
        detached(py, None, |poll| testdata::aimed_game(&self.spec, length, &mut random, poll))
            .map(Commands)
    }

    fn draw(&self, py: Python<'_>, seed: u64, index: u64) -> PyResult<Commands> {
        detached(py, None, |poll| testdata::stress_game(&self.spec, seed, index, poll))
            .map(Commands)
    }

    fn shrink(&self, commands: &Commands, fails: &Bound<'_, PyAny>) -> PyResult<Commands> {
        let raised = Raised::default();
        let ask = |commands: &[Command]| fails.call1((Commands(commands.to_vec()),))?.is_truthy();
        let shrunk = testdata::shrink(&self.spec, commands.0.clone(), |commands| {
            ask(commands).map_err(|exception| raised.hold(exception))
        });
        raised.release(shrunk).map(Commands)
    }
}
