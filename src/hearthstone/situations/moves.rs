//! One command, with all that a situation may ask about it.

use crate::hearthstone::{Minion, Player};

/// A minion is known by the number of summons before its own.
pub type Id = usize;

/// A minion in an attack.
#[derive(Clone, Copy)]
pub(super) struct Fighter {
    pub id: Id,
    pub before: Minion,
    /// Its health afterwards.
    pub left: i64,
    pub position: usize,
    /// The size of its row before.
    pub row: usize,
    /// The turns, of either player, that have ended since it arrived.
    pub age: usize,
    /// Its attacks earlier in this turn.
    pub attacks_made: usize,
    /// Whether it used up its attacks in its player's last turn.
    pub was_spent: bool,
    /// Whether it was attacked in the last turn.
    pub was_attacked: bool,
    /// Whether it dies with an equal minion to its left, and a different one between them.
    pub dies_beside_twin: bool,
    /// Whether the last attack by this player named its position too, and since then nobody has
    /// died and a summon has moved the minion of that attack away.
    pub took_the_place: bool,
}

impl Fighter {
    pub fn dies(&self) -> bool {
        self.left <= 0
    }
}

/// What has moved a minion from its position.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shift {
    Summon,
    Death,
}

/// What came before an attack in its turn.
#[derive(Clone, Copy, Default)]
pub(super) struct Earlier {
    /// Whether a minion has arrived.
    pub summon: bool,
    /// Whether a minion has used up its attacks.
    pub spent: bool,
    /// If a minion used up its attacks at the attacker's position, what has moved it away.
    pub spent_here: Option<Shift>,
    /// Likewise, if a minion arrived asleep there.
    pub asleep_here: Option<Shift>,
}

#[derive(Clone, Copy)]
pub(super) struct Summon {
    pub minion: Minion,
    pub position: usize,
    /// The size of the row before.
    pub row: usize,
    /// Whether the player has ever lost a minion.
    pub after_death: bool,
}

/// An attack on a hero.
#[derive(Clone, Copy)]
pub(super) struct Strike {
    pub attacker: Fighter,
    pub enemy_row: usize,
    /// Whether the enemy has lost a minion in this turn.
    pub after_kill: bool,
}

#[derive(Clone, Copy)]
pub(super) enum Action {
    Summon(Summon),
    Fight(Fighter, Fighter, Earlier),
    Strike(Strike, Earlier),
    End { commands_in_turn: usize },
}

/// One command, with its circumstances and its effects.
#[derive(Clone, Copy)]
pub struct Move {
    pub(super) player: Player,
    pub(super) action: Action,
    pub(super) witnesses: [Option<Id>; 2],
}

impl Move {
    /// The minions in which a solution's slip at this command would show.
    pub fn witnesses(&self) -> impl Iterator<Item = Id> {
        self.witnesses.into_iter().flatten()
    }

    /// The minions that die here in a way that hides any earlier slip in their health.
    pub fn silenced(&self) -> impl Iterator<Item = Id> {
        let hidden = |fighter: &Fighter| {
            hides_slips(fighter.before.health, fighter.left).then_some(fighter.id)
        };
        let ids = match &self.action {
            Action::Fight(attacker, defender, _) => [hidden(attacker), hidden(defender)],
            _ => [None; 2],
        };
        ids.into_iter().flatten()
    }
}

/// Whether a blow that takes a minion from `health` to `left` hides an earlier slip in its health.
/// Every death does, except one of 1 damage at 1 health.
#[inline]
pub(super) fn hides_slips(health: i64, left: i64) -> bool {
    left <= 0 && (health, left) != (1, 0)
}
