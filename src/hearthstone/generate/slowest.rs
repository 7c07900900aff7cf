//! The game that costs a solution most: as many commands as allowed, on rows that are kept full.
//!
//! Summons and deaths at the left end move a whole array, and a defender at the right end is the
//! longest walk along a list.

use std::ops::RangeInclusive;

use super::draft::{Ending, Policy, Request};
use super::inputs::{random_request, won_if_possible};
use crate::error::{Poll, Result};
use crate::hearthstone::{Command, Game, Minion, Player, Spec};
use crate::random::Random;

/// A turn ends once the enemy's row has lost this part of its size, so that it can fill up again.
const PART_LOST: usize = 4;

/// A game of the greatest length, in which hardly any command is cheap.
pub fn slowest(spec: &Spec, random: &mut Random, poll: Poll) -> Result<Vec<Command>> {
    let length = *spec.commands.end() as usize;
    // A suite has few cases for its many endings, so this one takes one, by its kind of subtask.
    let winner = if spec.deaths { Player::First } else { Player::Second };
    // A shielded hero falls only after its row, which is to stay full.
    let ending = if spec.rules.shielded {
        Ending::Unfinished
    } else {
        Ending::Win { winner, health: Some(0) }
    };
    let request = Request { ending, ..random_request(spec, length, random) };
    // In a game too short to fill both rows, half of the commands are left for using them.
    let full = spec.rules.row_size.min(1 + length / if spec.has_fights() { 4 } else { 2 });
    won_if_possible(spec, request, |_, _| Churn { spec, full }, random, poll)
}

/// Fills the row up to `full`, and then fights.
struct Churn<'a> {
    spec: &'a Spec,
    full: usize,
}

impl Policy for Churn<'_> {
    fn choose(&mut self, game: &Game, random: &mut Random) -> Command {
        // Where nobody can attack, one place is kept free, so that the last command matters.
        let is_last_place = game.own_and_enemy().0.row.len() + 1 == self.full;
        if is_last_place && !self.spec.has_fights() {
            Command::End
        } else {
            self.choose_last(game, random)
        }
    }

    fn choose_last(&mut self, game: &Game, random: &mut Random) -> Command {
        let (Self { spec, full }, (own, enemy)) = (self, game.own_and_enemy());
        if own.row.len() < *full {
            Command::summon(
                if spec.append_only { own.row.len() + 1 } else { 1 },
                minion(spec, own.row.is_empty(), random),
            )
        } else if enemy.row.len() + full.div_ceil(PART_LOST) < *full {
            Command::End
        } else {
            fight(spec, game).unwrap_or(Command::End)
        }
    }
}

/// A minion with large numbers, or where none may die, one that can fight as often as possible.
/// The first is weak too, so that the plan that wins the game has no cause to kill it.
fn minion(spec: &Spec, is_first: bool, random: &mut Random) -> Minion {
    let mut large = |range: &RangeInclusive<i64>| {
        random.within(&((range.start() + range.end() + 1) / 2..=*range.end()))
    };
    let (attack, health) = (large(&spec.attack), large(&spec.health));
    let gentle = spec.has_fights() && (is_first || !spec.deaths);
    Minion { attack: if gentle { *spec.attack.start().max(&1) } else { attack }, health }
}

/// The leftmost attacker that can fight, against the rightmost defender that can. Where minions
/// die, the last of a long row is spared, and so outlives all the others.
fn fight(spec: &Spec, game: &Game) -> Option<Command> {
    let (own, enemy) = game.own_and_enemy();
    let spared = usize::from(spec.deaths && spec.rules.row_size > 2);
    let [attackers, defenders] =
        [&own.row, &enemy.row].map(|row| &row[..row.len().saturating_sub(spared)]);
    // Where none may die, all minions have the same attack.
    let can_fight =
        |minion: &Minion| spec.has_fights() && (spec.deaths || minion.health > minion.attack);
    let attacker = game.legal_attackers().find(|&x| attackers.get(x - 1).is_some_and(can_fight))?;
    Some(Command::attack(attacker, defenders.iter().rposition(can_fight)? + 1))
}
