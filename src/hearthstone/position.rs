//! All the state of a game, apart from its rules.

use std::fmt;
use std::iter::repeat_n;

use super::Rules;
use crate::error::{Kind, Result, counted};

/// The greatest attack or health.
pub const MAX_STAT: i64 = 1_000_000_000;

/// One of the two players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Player {
    /// Who moves first.
    First,
    /// The other.
    Second,
}

impl Player {
    /// Both, in order.
    pub const BOTH: [Self; 2] = [Self::First, Self::Second];

    /// The opponent.
    #[inline]
    pub fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }
}

impl fmt::Display for Player {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(["the first player", "the second player"][*self as usize])
    }
}

/// A minion's numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Minion {
    /// The damage that it deals.
    pub attack: i64,
    /// The damage that kills it.
    pub health: i64,
}

impl Minion {
    /// Whether its health is gone.
    #[inline]
    pub fn is_dead(&self) -> bool {
        self.health <= 0
    }

    /// Refuses numbers that no minion has.
    #[inline]
    pub fn check(&self) -> Result<()> {
        for (name, value, least) in [("attack", self.attack, 0), ("health", self.health, 1)] {
            if !(least..=MAX_STAT).contains(&value) {
                return Err(Kind::Rule
                    .because(format!("{name} is {value}, but must be in {least}..{MAX_STAT}")));
            }
        }
        Ok(())
    }
}

/// One player's characters.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Side {
    /// The hero's health.
    pub hero: i64,
    /// The minions, from the left.
    pub row: Vec<Minion>,
}

/// What a minion has done in this turn. Only what the rules ask about is recorded.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Activity {
    /// Its attacks, where they are limited.
    pub attacks: usize,
    /// Whether it has arrived, under summoning sickness.
    pub asleep: bool,
}

/// The activity of each minion in the row of the player to move.
///
/// Idle minions at the right end are left out. So equal states are equal lists, and under rules
/// that record nothing the list stays empty and costs nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Activities(Vec<Activity>);

impl Activities {
    /// The activity of the minion at an index.
    #[inline]
    pub fn get(&self, index: usize) -> Activity {
        self.0.get(index).copied().unwrap_or_default()
    }

    /// The position of each minion that has attacked, once for each attack.
    pub fn attacked(&self) -> Vec<usize> {
        self.by_position().flat_map(|(position, each)| repeat_n(position, each.attacks)).collect()
    }

    /// The position of each minion that is asleep.
    pub fn asleep(&self) -> Vec<usize> {
        self.by_position().filter(|(_, each)| each.asleep).map(|(position, _)| position).collect()
    }

    fn by_position(&self) -> impl Iterator<Item = (usize, &Activity)> {
        (1..).zip(&self.0)
    }

    /// Records an attack by the minion at an index.
    pub fn add_attack(&mut self, index: usize) {
        self.entry(index).attacks += 1;
    }

    /// Records that the minion at an index has just arrived.
    pub fn put_to_sleep(&mut self, index: usize) {
        self.entry(index).asleep = true;
    }

    #[inline]
    pub(super) fn insert(&mut self, index: usize) {
        if index < self.0.len() {
            self.0.insert(index, Activity::default());
        }
    }

    #[inline]
    pub(super) fn remove(&mut self, index: usize) {
        if index < self.0.len() {
            self.0.remove(index);
            while self.0.pop_if(|last| *last == Activity::default()).is_some() {}
        }
    }

    #[inline]
    pub(super) fn clear(&mut self) {
        self.0.clear();
    }

    fn entry(&mut self, index: usize) -> &mut Activity {
        self.0.resize(self.0.len().max(index + 1), Activity::default());
        &mut self.0[index]
    }
}

/// A snapshot of a game.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    /// The first player's characters, and the second's.
    pub sides: [Side; 2],
    /// Who is to move.
    pub turn: Player,
    /// The player whose opponent's hero died first.
    pub winner: Option<Player>,
    /// What the minions of the player to move have done in this turn.
    pub activities: Activities,
}

impl Position {
    /// Refuses a row that the rules do not allow.
    pub(super) fn check_rows(&self, rules: &Rules) -> Result<()> {
        for (player, side) in Player::BOTH.into_iter().zip(&self.sides) {
            if side.row.len() > rules.row_size {
                let (minions, most) = (side.row.len(), rules.row_size);
                return Err(Kind::Rule
                    .because(format!("{player} has {minions} minions, but a row holds {most}")));
            }
            for (minion, position) in side.row.iter().zip(1..) {
                minion.check().map_err(|error| {
                    error.kind.because(format!("{player}'s minion {position}: {}", error.reason))
                })?;
            }
        }
        Ok(())
    }

    /// Refuses an activity that the rules do not record, or do not allow.
    pub(super) fn check_activities(&self, rules: &Rules) -> Result<()> {
        for (position, &Activity { attacks, asleep }) in self.activities.by_position() {
            let fault = match rules.attacks_per_turn {
                _ if asleep && !rules.summoning_sickness => {
                    "is asleep, but the rules have no summoning sickness".into()
                }
                _ if asleep && attacks > 0 => "is asleep, so it cannot have attacked".into(),
                None if attacks > 0 => "has attacked, but the rules do not count attacks".into(),
                Some(most) if attacks > most => {
                    format!("has made {}, but the limit is {most}", counted(attacks, "attack"))
                }
                _ => continue,
            };
            return Err(Kind::Rule.because(format!("{}'s minion {position} {fault}", self.turn)));
        }
        Ok(())
    }

    /// The winner, which need not be named unless both heroes are dead.
    pub(super) fn checked_winner(&self, rules: &Rules) -> Result<Option<Player>> {
        let can_win = |player: &Player| self.sides[player.other() as usize].hero <= 0;
        let possible: Vec<_> = Player::BOTH.into_iter().filter(can_win).collect();
        let fault = match (&possible[..], self.winner) {
            ([_, _], _) if !rules.lenient => "both heroes are dead, which only lenient play allows",
            ([_, _], None) => "both heroes are dead, so the position must name the winner",
            (_, Some(named)) if !possible.contains(&named) => {
                "the position names a winner whose opponent is alive"
            }
            _ => return Ok(self.winner.or(possible.first().copied())),
        };
        Err(Kind::Rule.because(fault))
    }
}
