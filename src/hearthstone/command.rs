//! What a player can do, and what comes of it.

use super::Minion;

/// A command as given: the game checks its numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Command {
    /// A minion enters the row; those at `position` and beyond move right.
    Summon {
        /// Counted from 1 on the left.
        position: i64,
        /// Its attack and health.
        minion: Minion,
    },
    /// A minion fights an enemy.
    Attack {
        /// The position of the player's minion.
        attacker: i64,
        /// The position of the enemy minion, or 0 for the hero.
        defender: i64,
    },
    /// The turn passes.
    End,
}

impl Command {
    /// A summon at a position counted from 1.
    #[inline]
    pub fn summon(position: usize, minion: Minion) -> Self {
        Self::Summon { position: position as i64, minion }
    }

    /// An attack between positions counted from 1, where defender 0 is the hero.
    #[inline]
    pub fn attack(attacker: usize, defender: usize) -> Self {
        Self::Attack { attacker: attacker as i64, defender: defender as i64 }
    }
}

/// Both characters after an attack. A hero is a minion with no attack here.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fight {
    /// Dead if its health is 0 or less.
    pub attacker: Minion,
    /// Likewise.
    pub defender: Minion,
}

/// What a command did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// A minion entered at this position, which lenient play may have changed.
    Summoned(usize),
    /// Two characters fought.
    Fought(Fight),
    /// The turn passed.
    TurnEnded,
}
