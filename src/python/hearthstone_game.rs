//! One game of Hearthstone.

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use super::convert::{Whole, member};
use super::registered::Registered;
use crate::hearthstone::{Command, Event, Game, Minion, Player, Rules, Side};

static PLAYERS: Registered = Registered::new();
static TURNS_ENDED: Registered = Registered::new();
static SUMMONED: Registered = Registered::new();
static FOUGHT: Registered = Registered::new();

#[pyfunction]
pub fn register_hearthstone(
    players: Bound<'_, PyAny>,
    turns_ended: Bound<'_, PyAny>,
    summoned: Bound<'_, PyAny>,
    fought: Bound<'_, PyAny>,
) {
    PLAYERS.set(players);
    TURNS_ENDED.set(turns_ended);
    SUMMONED.set(summoned);
    FOUGHT.set(fought);
}

/// A hero's health, and each minion's attack and health.
type Numbers<T> = (T, Vec<(T, T)>);

/// The base of `cardsim.hearthstone.Game`, with the methods that must not pay for a Python call.
#[pyclass(subclass, module = "cardsim._core")]
pub struct HearthstoneGame(pub Game);

#[pymethods]
impl HearthstoneGame {
    #[new]
    #[pyo3(signature = (*_args, **_kwargs))]
    fn new(_args: &Bound<'_, PyTuple>, _kwargs: Option<&Bound<'_, PyDict>>) -> Self {
        Self(Game::new(Rules::OFFICIAL))
    }

    /// Put a minion at `position`, counted from 1; those there and beyond move right.
    ///
    /// An illegal command raises `RuleError` and changes nothing.
    fn summon<'py>(
        &mut self,
        py: Python<'py>,
        position: Whole,
        attack: Whole,
        health: Whole,
    ) -> PyResult<Bound<'py, PyAny>> {
        self.apply(
            py,
            Command::Summon {
                position: position.0,
                minion: Minion { attack: attack.0, health: health.0 },
            },
        )
    }

    /// Let own minion `attacker` fight enemy minion `defender`, or the hero for 0.
    ///
    /// An illegal command raises `RuleError` and changes nothing.
    fn attack<'py>(
        &mut self,
        py: Python<'py>,
        attacker: Whole,
        defender: Whole,
    ) -> PyResult<Bound<'py, PyAny>> {
        self.apply(py, Command::Attack { attacker: attacker.0, defender: defender.0 })
    }

    /// Pass the turn.
    fn end_turn<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.apply(py, Command::End)
    }

    /// Return every legal (attacker, defender).
    fn legal_attacks(&self) -> Vec<(i64, i64)> {
        self.0.legal_attacks()
    }

    /// Return every position at which a minion can enter.
    fn legal_summons(&self) -> Vec<i64> {
        self.0.legal_summons()
    }

    /// The player to move.
    #[getter]
    fn turn<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        PLAYERS.item(py, self.0.turn() as usize)
    }

    /// The player whose opponent's hero died first; None while both live.
    #[getter]
    fn winner<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        self.0.winner().map(|winner| PLAYERS.item(py, winner as usize)).transpose()
    }

    fn _start(
        &mut self,
        rules: Rules,
        sides: [Numbers<Whole>; 2],
        turn: &Bound<'_, PyAny>,
        winner: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<()> {
        let minion =
            |(attack, health): (Whole, Whole)| Minion { attack: attack.0, health: health.0 };
        let sides = sides
            .map(|(hero, row)| Side { hero: hero.0, row: row.into_iter().map(minion).collect() });
        let winner = winner.map(|winner| member(winner, &Player::BOTH)).transpose()?;
        self.0 = Game::from_position(rules, sides, member(turn, &Player::BOTH)?, winner)?;
        Ok(())
    }

    fn _assign(&mut self, other: &Self) {
        self.0.clone_from(&other.0);
    }

    fn _sides(&self) -> [Numbers<i64>; 2] {
        let numbers = |side: &Side| {
            (side.hero, side.row.iter().map(|minion| (minion.attack, minion.health)).collect())
        };
        Player::BOTH.map(|player| numbers(self.0.side(player)))
    }
}

impl HearthstoneGame {
    #[inline(always)]
    fn apply<'py>(&mut self, py: Python<'py>, command: Command) -> PyResult<Bound<'py, PyAny>> {
        let turn = self.0.turn() as usize;
        match (self.0.apply(command)?, command) {
            (Event::Summoned(position), Command::Summon { minion, .. }) => SUMMONED
                .build(py, (PLAYERS.item(py, turn)?, position, minion.attack, minion.health)),
            (Event::Fought(fight), Command::Attack { attacker, defender }) => {
                let (dealt, taken) = (fight.attacker.attack, fight.defender.attack);
                // Lenient play can hit a hero that is dead already.
                let defender_died = fight.defender.is_dead() && fight.defender.health + dealt > 0;
                let (player, winner) = (PLAYERS.item(py, turn)?, self.winner(py)?);
                FOUGHT.build(
                    py,
                    (
                        player,
                        attacker,
                        defender,
                        dealt,
                        taken,
                        fight.attacker.is_dead(),
                        defender_died,
                        winner,
                    ),
                )
            }
            _ => TURNS_ENDED.item(py, turn),
        }
    }
}
