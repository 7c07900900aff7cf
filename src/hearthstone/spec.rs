//! What a problem's statement promises about its commands.

use std::ops::RangeInclusive;

use super::{Command, Event, Game, Rules};
use crate::error::{Kind, Result};

/// The most commands in one game that is read or generated.
pub const MAX_COMMANDS: i64 = 20_000_000;

/// The rules and ranges of a Hearthstone problem, or of one of its subtasks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Spec {
    /// How the game is played.
    pub rules: Rules,
    /// The number of commands.
    pub commands: RangeInclusive<i64>,
    /// A new minion's attack.
    pub attack: RangeInclusive<i64>,
    /// A new minion's health.
    pub health: RangeInclusive<i64>,
    /// Whether every summon is at the right end.
    pub append_only: bool,
    /// Whether anyone attacks.
    pub attacks: bool,
    /// Whether minions die.
    pub deaths: bool,
}

/// Refuses a `value` outside its `range`.
fn check_range(name: &str, value: i64, range: &RangeInclusive<i64>) -> Result<()> {
    if range.contains(&value) {
        return Ok(());
    }
    Err(Kind::Rule.because(format!(
        "{name} is {value}, but must be in {}..{}",
        range.start(),
        range.end()
    )))
}

impl Spec {
    /// Refuses a number of commands that the statement does not allow.
    pub fn check_length(&self, commands: usize) -> Result<()> {
        check_range("the number of commands", commands as i64, &self.commands)
    }

    /// Plays a command that the statement allows. After an error the game is of no more use.
    pub fn apply(&self, game: &mut Game, command: Command) -> Result<Event> {
        if let Command::Summon { minion, .. } = command {
            check_range("attack", minion.attack, &self.attack)?;
            check_range("health", minion.health, &self.health)?;
        }
        let event = game.apply(command)?;
        let fault = match (event, command) {
            (Event::Summoned(position), _)
                if self.append_only && position < game.own_and_enemy().0.row.len() =>
            {
                "every summon must be at the right end"
            }
            (Event::Fought(_), _) if !self.attacks => "nobody may attack",
            (Event::Fought(fight), Command::Attack { defender: 1.., .. })
                if !self.deaths && (fight.attacker.is_dead() || fight.defender.is_dead()) =>
            {
                "no minion may die"
            }
            _ => return Ok(event),
        };
        Err(Kind::Rule.because(fault))
    }

    /// Whether the statement allows this whole game.
    pub fn allows(&self, commands: &[Command]) -> bool {
        let mut game = Game::new(self.rules);
        self.check_length(commands.len()).is_ok()
            && commands.iter().all(|&command| self.apply(&mut game, command).is_ok())
    }

    /// Whether any minion can ever attack.
    pub fn has_fights(&self) -> bool {
        self.attacks && *self.attack.end() > 0
    }
}
