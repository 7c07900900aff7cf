//! The game that costs a solution most: as many commands as allowed, on rows that are kept full.
//!
//! Summons and deaths at the left end move a whole array, and a defender at the right end is the
//! longest walk along a list.

use std::ops::RangeInclusive;

use crate::error::{Poll, Result};
use crate::hearthstone::{Command, Game, Minion, Spec};
use crate::random::Random;

/// A turn ends once the enemy's row has lost this part of its size, so that it can fill up again.
const PART_LOST: usize = 4;

/// A game of the greatest length, in which hardly any command is cheap.
pub fn slowest(spec: &Spec, random: &mut Random, poll: Poll) -> Result<Vec<Command>> {
    let (length, mut game) = (*spec.commands.end() as usize, Game::new(spec.rules));
    // In a game too short to fill both rows, half of the commands are left for using them.
    let full =
        spec.rules.row_size.min(if spec.has_fights() { length / 4 + 1 } else { length / 2 + 1 });
    let mut commands = Vec::with_capacity(length);
    for index in 0..length {
        if index % 4096 == 0 {
            poll()?;
        }
        let (own, enemy) = game.own_and_enemy();
        let command = if own.row.len() < full {
            Command::summon(
                if spec.append_only { own.row.len() + 1 } else { 1 },
                minion(spec, random),
            )
        } else if enemy.row.len() + full.div_ceil(PART_LOST) < full || enemy.row.is_empty() {
            Command::End
        } else {
            fight(spec, &game).unwrap_or(Command::End)
        };
        game.apply(command)?;
        commands.push(command);
    }
    Ok(commands)
}

/// A minion with large numbers, or where none may die, one that can fight as often as possible.
fn minion(spec: &Spec, random: &mut Random) -> Minion {
    let mut large = |range: &RangeInclusive<i64>| {
        random.within(&((range.start() + range.end() + 1) / 2..=*range.end()))
    };
    let (attack, health) = (large(&spec.attack), large(&spec.health));
    let gentle = spec.has_fights() && !spec.deaths;
    Minion { attack: if gentle { *spec.attack.start().max(&1) } else { attack }, health }
}

/// The leftmost attacker that can fight, against the rightmost defender that can.
fn fight(spec: &Spec, game: &Game) -> Option<Command> {
    let (own, enemy) = game.own_and_enemy();
    // Where none may die, all minions have the same attack.
    let can_fight = |minion: &Minion| spec.deaths || minion.health > minion.attack;
    let attacker =
        game.legal_attackers().find(|&x| spec.has_fights() && can_fight(&own.row[x - 1]))?;
    Some(Command::attack(attacker, enemy.row.iter().rposition(can_fight)? + 1))
}
