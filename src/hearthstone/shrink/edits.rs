//! Ways to change a game that may make it shorter, beyond leaving out a run of steps.

use super::steps::{Board, Id, Step};
use crate::hearthstone::{Minion, Player, Rules};

/// Pairs of steps are left out only of games this short, as there are so many pairs.
const VERY_SHORT: usize = 20;

/// The edited games, the boldest first.
pub fn edits(steps: &[Step]) -> Vec<Vec<Step>> {
    // Without its ends, a game gets back just those that it needs.
    let acts: Vec<_> = steps.iter().filter(|&step| *step != Step::End).cloned().collect();
    let mut edits = vec![mirrored(&acts), acts.clone(), mirrored(steps)];
    for first in Player::BOTH {
        let mut grouped = acts.clone();
        grouped.sort_by_key(|step| match step {
            Step::Summon { player, .. } => usize::from(*player != first),
            _ => 2,
        });
        edits.extend([mirrored(&grouped), grouped]);
    }
    for index in 0..acts.len() {
        edits.extend(folded(&acts, index));
        edits.extend(merged(&acts, index));
        edits.extend(moved(&acts, index));
        edits.extend(turned_round(&acts, index));
    }
    for index in (0..steps.len()).filter(|_| steps.len() <= VERY_SHORT) {
        let without = |other: usize| {
            [&steps[..other], &steps[other + 1..index], &steps[index + 1..]].concat()
        };
        edits.extend((0..index).map(without));
    }
    edits
}

/// The steps with healths changed so that the survivors all differ. A misplaced minion then shows
/// at once, without the later fights that betrayed it.
pub fn told_apart(rules: Rules, steps: &[Step]) -> Option<Vec<Step>> {
    let (board, mut steps) = (Board::after(rules, steps).0, steps.to_vec());
    for player in Player::BOTH {
        let survivors = board.rows[player as usize].iter().zip(&board.game.side(player).row);
        for ((&id, minion), health) in survivors.zip(1..) {
            summoned(&mut steps, id)?.health += health - minion.health;
        }
    }
    Some(steps)
}

/// The steps without that at `index`, and with one side of the last attack moved to the right end
/// of its row, where a solution that has lost count of the row will crash.
pub fn aimed_at_the_end(rules: Rules, steps: &[Step], index: usize) -> Vec<Vec<Step>> {
    let rest = [&steps[..index], &steps[index + 1..]].concat();
    let Some((&Step::Attack { player, attacker, defender }, before)) = rest.split_last() else {
        return Vec::new();
    };
    let rows = Board::after(rules, before).0.rows;
    let last = |player: Player| rows[player as usize].last().copied();
    let attacks = [(last(player).unwrap_or(attacker), defender), (attacker, last(player.other()))];
    attacks
        .map(|(attacker, defender)| {
            [before, &[Step::Attack { player, attacker, defender }]].concat()
        })
        .to_vec()
}

fn actor(step: &Step) -> Option<Player> {
    match *step {
        Step::Summon { player, .. } | Step::Attack { player, .. } => Some(player),
        Step::End => None,
    }
}

/// The steps with the turn that starts at `index` joined to an earlier or a later turn.
fn moved(steps: &[Step], index: usize) -> Vec<Vec<Step>> {
    let same = |at: &usize| actor(&steps[*at]) == actor(&steps[index]);
    if index > 0 && same(&(index - 1)) {
        return Vec::new();
    }
    let end = (index..steps.len()).find(|at| !same(at)).unwrap_or(steps.len());
    let (before, turn, after) = (&steps[..index], &steps[index..end], &steps[end..]);
    let earlier = (0..=index).map(|at| [&before[..at], turn, &before[at..], after].concat());
    let later = (1..=after.len()).map(|at| [before, &after[..at], turn, &after[at..]].concat());
    earlier.chain(later).collect()
}

/// The steps with the fight at `index` started by its defender, which deals the same damage.
fn turned_round(steps: &[Step], index: usize) -> Option<Vec<Step>> {
    let Step::Attack { player, attacker, defender: Some(defender) } = steps[index] else {
        return None;
    };
    let turned =
        Step::Attack { player: player.other(), attacker: defender, defender: Some(attacker) };
    Some([&steps[..index], &[turned], &steps[index + 1..]].concat())
}

/// The steps without the summon at `index`: an earlier minion of that player, made as healthy as
/// the healthiest of all, has its fights.
fn merged(steps: &[Step], index: usize) -> Vec<Vec<Step>> {
    let Step::Summon { player: owner, id: gone, .. } = steps[index] else { return Vec::new() };
    let summons = steps.iter().filter_map(|step| match *step {
        Step::Summon { player, id, minion, .. } => Some((player, id, minion.health)),
        _ => None,
    });
    let healthiest = summons.clone().map(|(.., health)| health).max().unwrap_or(1);
    let heirs =
        summons.take_while(|&(_, id, _)| id != gone).filter(|&(player, ..)| player == owner);
    let inherit = |heir: Id| {
        let mut rest = [&steps[..index], &steps[index + 1..]].concat();
        let mut fought = false;
        for step in &mut rest {
            if let Step::Attack { attacker, defender, .. } = step {
                for id in [attacker].into_iter().chain(defender).filter(|id| **id == gone) {
                    (*id, fought) = (heir, true);
                }
            }
        }
        summoned(&mut rest, heir)?.health = healthiest;
        fought.then_some(rest)
    };
    heirs.filter_map(|(_, heir, _)| inherit(heir)).collect()
}

/// The same steps with the players exchanged.
fn mirrored(steps: &[Step]) -> Vec<Step> {
    let mut steps = steps.to_vec();
    for step in &mut steps {
        if let Step::Summon { player, .. } | Step::Attack { player, .. } = step {
            *player = player.other();
        }
    }
    steps
}

/// The steps without the attack at `index`, its damage made up for in the summons: the fighters
/// arrive wounded, or the last minion to hit the hero hits that much harder.
fn folded(steps: &[Step], index: usize) -> Option<Vec<Step>> {
    let Step::Attack { player, attacker, defender } = steps[index] else { return None };
    let mut rest = [&steps[..index], &steps[index + 1..]].concat();
    let blow = summoned(&mut rest, attacker)?.attack;
    if let Some(defender) = defender {
        summoned(&mut rest, attacker)?.health -= summoned(&mut rest, defender)?.attack;
        summoned(&mut rest, defender)?.health -= blow;
    } else {
        let last = rest.iter().rev().find_map(|step| match *step {
            Step::Attack { player: other, attacker, defender: None } if other == player => {
                Some(attacker)
            }
            _ => None,
        })?;
        summoned(&mut rest, last)?.attack += blow;
    }
    Some(rest)
}

fn summoned(steps: &mut [Step], wanted: Id) -> Option<&mut Minion> {
    steps.iter_mut().find_map(|step| match step {
        Step::Summon { id, minion, .. } if *id == wanted => Some(minion),
        _ => None,
    })
}
