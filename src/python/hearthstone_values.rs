//! Hearthstone's values on their way between Rust and Python.

use pyo3::exceptions::{PyIndexError, PyTypeError};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyString, PyTuple};

use super::convert::{Whole, from_attributes, member, range};
use super::registered::Registered;
use crate::formats::csp;
use crate::hearthstone::{Activities, Command, Event, Minion, Player, Position, Rules, Side, Spec};

static PLAYERS: Registered = Registered::new();
static MINION: Registered = Registered::new();
static SIDE: Registered = Registered::new();
static POSITION: Registered = Registered::new();
static SUMMON: Registered = Registered::new();
static ATTACK: Registered = Registered::new();
static END_TURN: Registered = Registered::new();
static SUMMONED: Registered = Registered::new();
static FOUGHT: Registered = Registered::new();
static TURNS_ENDED: Registered = Registered::new();

/// Takes the players, the classes of a position's parts and of events, and each player's `TurnEnded`.
#[pyfunction]
pub fn register_hearthstone(
    players: Bound<'_, PyAny>,
    minion: Bound<'_, PyAny>,
    side: Bound<'_, PyAny>,
    position: Bound<'_, PyAny>,
    summoned: Bound<'_, PyAny>,
    fought: Bound<'_, PyAny>,
    turns_ended: Bound<'_, PyAny>,
) {
    PLAYERS.set(players);
    MINION.set(minion);
    SIDE.set(side);
    POSITION.set(position);
    SUMMONED.set(summoned);
    FOUGHT.set(fought);
    TURNS_ENDED.set(turns_ended);
}

#[pyfunction]
pub fn register_commands(
    summon: Bound<'_, PyAny>,
    attack: Bound<'_, PyAny>,
    end_turn: Bound<'_, PyAny>,
) {
    SUMMON.set(summon);
    ATTACK.set(attack);
    END_TURN.set(end_turn);
}

from_attributes!(Rules {
    hero_health,
    row_size,
    shielded,
    lenient,
    attacks_per_turn,
    summoning_sickness
});
from_attributes!(Spec {
    rules,
    commands: range,
    attack: range,
    health: range,
    append_only,
    attacks,
    deaths
});

/// Implements `IntoPyObject` for a type whose Python class is a registered one.
macro_rules! into_python {
    ($type:ty, |$value:ident, $py:ident| $body:expr) => {
        impl<'py> IntoPyObject<'py> for $type {
            type Target = PyAny;
            type Output = Bound<'py, PyAny>;
            type Error = PyErr;

            #[inline]
            fn into_pyobject(self, $py: Python<'py>) -> PyResult<Self::Output> {
                let $value = self;
                $body
            }
        }
    };
}

into_python!(Player, |player, py| PLAYERS.item(py, player as usize));
into_python!(Minion, |minion, py| MINION.build(py, (minion.attack, minion.health)));
into_python!(&Side, |side, py| SIDE.build_unchecked(py, |fields| {
    fields.set_item(intern!(py, "hero"), side.hero)?;
    fields.set_item(intern!(py, "minions"), PyTuple::new(py, side.row.iter().copied())?)
}));
into_python!(Command, |command, py| match command {
    Command::Summon { position, minion } => SUMMON.build_unchecked(py, |fields| {
        fields.set_item(intern!(py, "position"), position)?;
        fields.set_item(intern!(py, "attack"), minion.attack)?;
        fields.set_item(intern!(py, "health"), minion.health)
    }),
    Command::Attack { attacker, defender } => ATTACK.build_unchecked(py, |fields| {
        fields.set_item(intern!(py, "attacker"), attacker)?;
        fields.set_item(intern!(py, "defender"), defender)
    }),
    Command::End => END_TURN.build_unchecked(py, |_| Ok(())),
});
// The sides take longest to make, so Python asks the snapshot for them only when they are read.
into_python!(Position, |position, py| POSITION.build_unchecked(py, |fields| {
    fields.set_item(intern!(py, "turn"), position.turn)?;
    fields.set_item(intern!(py, "winner"), position.winner)?;
    if position.activities != Activities::default() {
        fields
            .set_item(intern!(py, "attacked"), PyTuple::new(py, position.activities.attacked())?)?;
        fields.set_item(intern!(py, "asleep"), PyTuple::new(py, position.activities.asleep())?)?;
    }
    fields.set_item(intern!(py, "_snapshot"), Snapshot(position))
}));

impl FromPyObject<'_, '_> for Player {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        member(&object, &Self::BOTH)
    }
}

impl FromPyObject<'_, '_> for Minion {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let items =
            object.try_iter().into_iter().flatten().take(3).collect::<PyResult<Vec<_>>>()?;
        let [attack, health] = &items[..] else {
            return Err(wrong_type("minions must be (attack, health) pairs", &object));
        };
        Ok(Self { attack: attack.extract::<Whole>()?.0, health: health.extract::<Whole>()?.0 })
    }
}

impl FromPyObject<'_, '_> for Side {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        Ok(Self {
            hero: object.getattr("hero")?.extract()?,
            row: object.getattr("minions")?.extract()?,
        })
    }
}

impl FromPyObject<'_, '_> for Command {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let py = object.py();
        let number = |name| object.getattr(name)?.extract().map(|Whole(number)| number);
        if object.is_instance(SUMMON.get(py)?)? {
            let position = number(intern!(py, "position"))?;
            let (attack, health) = (number(intern!(py, "attack"))?, number(intern!(py, "health"))?);
            Ok(Self::Summon { position, minion: Minion { attack, health } })
        } else if object.is_instance(ATTACK.get(py)?)? {
            Ok(Self::Attack {
                attacker: number(intern!(py, "attacker"))?,
                defender: number(intern!(py, "defender"))?,
            })
        } else if object.is_instance(END_TURN.get(py)?)? {
            Ok(Self::End)
        } else if let Ok(line) = object.cast::<PyString>() {
            Ok(csp::read_line(&line.to_string_lossy())?)
        } else {
            Err(wrong_type("a command must be a Summon, Attack, EndTurn or line of input", &object))
        }
    }
}

fn wrong_type(wanted: &str, found: &Bound<'_, PyAny>) -> PyErr {
    let found = found.repr().map_or_else(|_| "that".into(), |text| text.to_string());
    PyTypeError::new_err(format!("{wanted}, not {found:.60}"))
}

/// What `player`'s command did, as Python reports it. `winner` is the one after the command.
#[inline(always)]
pub fn event<'py>(
    py: Python<'py>,
    player: Player,
    command: Command,
    event: Event,
    winner: Option<Player>,
) -> PyResult<Bound<'py, PyAny>> {
    match (event, command) {
        (Event::Summoned(position), Command::Summon { minion, .. }) => {
            SUMMONED.build(py, (player, position, minion.attack, minion.health))
        }
        (Event::Fought(fight), Command::Attack { attacker, defender }) => {
            let (dealt, taken) = (fight.attacker.attack, fight.defender.attack);
            let attacker_died = fight.attacker.is_dead();
            // Lenient play can hit a hero that is dead already.
            let defender_died = fight.defender.is_dead() && fight.defender.health + dealt > 0;
            FOUGHT.build(
                py,
                (player, attacker, defender, dealt, taken, attacker_died, defender_died, winner),
            )
        }
        _ => TURNS_ENDED.item(py, player as usize),
    }
}

/// The content of a `Position`, which compares and hashes without making any Python object.
#[pyclass(frozen, eq, hash, module = "cardsim._core")]
#[derive(PartialEq, Hash)]
pub struct Snapshot(pub Position);

#[pymethods]
impl Snapshot {
    #[new]
    fn new(position: &Bound<'_, PyAny>) -> PyResult<Self> {
        let mut activities = Activities::default();
        for at in position.getattr("attacked")?.extract::<Vec<usize>>()? {
            activities.add_attack(at - 1);
        }
        for at in position.getattr("asleep")?.extract::<Vec<usize>>()? {
            activities.put_to_sleep(at - 1);
        }
        Ok(Self(Position {
            sides: [position.getattr("first")?.extract()?, position.getattr("second")?.extract()?],
            turn: position.getattr("turn")?.extract()?,
            winner: position.getattr("winner")?.extract()?,
            activities,
        }))
    }

    #[getter]
    fn first(&self) -> &Side {
        &self.0.sides[0]
    }

    #[getter]
    fn second(&self) -> &Side {
        &self.0.sides[1]
    }
}

/// Commands that stay in Rust until Python looks at one.
#[pyclass(frozen, eq, hash, module = "cardsim._core")]
#[derive(PartialEq, Hash)]
pub struct Commands(pub Vec<Command>);

#[pymethods]
impl Commands {
    #[new]
    fn new(commands: &Bound<'_, PyAny>) -> PyResult<Self> {
        commands.try_iter()?.map(|command| command?.extract()).collect::<PyResult<_>>().map(Self)
    }

    fn __len__(&self) -> usize {
        self.0.len()
    }

    fn __getitem__(&self, index: usize) -> PyResult<Command> {
        self.0.get(index).copied().ok_or_else(|| PyIndexError::new_err("no such command"))
    }

    fn text(&self) -> String {
        csp::write(&self.0)
    }
}
