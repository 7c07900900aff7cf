//! Shrinking a failing game: fewer commands and minions, then lower numbers.

mod edits;
mod steps;

use std::collections::HashSet;

use self::edits::{aimed_at_the_end, edits, told_apart};
use self::steps::{Board, Id, Step, steps_of};
use crate::error::Result;
use crate::hearthstone::{Command, Minion, Player, Spec};
use crate::shrinking::drop_runs;

/// Passes that try something for each step or number wait until a game is this short.
const SHORT: usize = 60;

/// A game that stays longer than this is worth the edits that seldom work.
const STUBBORN: usize = 7;

struct Shrinker<'a, F> {
    spec: &'a Spec,
    best: Vec<Command>,
    tried: HashSet<Vec<Command>>,
    fails: F,
}

/// The simplest valid game found for which `fails` holds, as it does for the one given.
pub fn shrink(
    spec: &Spec,
    game: Vec<Command>,
    fails: impl FnMut(&[Command]) -> Result<bool>,
) -> Result<Vec<Command>> {
    let mut shrinker = Shrinker { spec, best: game, tried: HashSet::new(), fails };
    loop {
        let before = shrinker.best.len();
        shrinker.replace_opening()?;
        drop_runs(shrinker.steps()?, |steps| shrinker.offer(steps))?;
        if shrinker.best.len() == before && before <= SHORT {
            shrinker.rearrange()?;
        }
        if shrinker.best.len() == before {
            break;
        }
    }
    if shrinker.best.len() <= SHORT {
        shrinker.lower_numbers()?;
    }
    Ok(shrinker.best)
}

fn cost(game: &[Command]) -> (usize, i64) {
    let numbers = |command: &Command| match *command {
        Command::Summon { position, minion } => position + minion.attack + minion.health,
        Command::Attack { attacker, defender } => attacker + defender,
        Command::End => 0,
    };
    (game.len(), game.iter().map(numbers).sum())
}

impl<F: FnMut(&[Command]) -> Result<bool>> Shrinker<'_, F> {
    fn steps(&self) -> Result<Vec<Step>> {
        steps_of(self.spec.rules, &self.best)
    }

    /// Makes these steps the best game, if they are valid and simpler and still fail.
    fn offer(&mut self, steps: &[Step]) -> Result<bool> {
        let (_, game) = Board::after(self.spec.rules, steps);
        if game == self.best {
            return Ok(true);
        }
        let fresh = cost(&game) < cost(&self.best)
            && self.spec.allows(&game)
            && self.tried.insert(game.clone());
        let better = fresh && (self.fails)(&game)?;
        if better {
            self.best = game;
        }
        Ok(better)
    }

    /// Replaces as long a beginning as it can with summons that set up the same board.
    fn replace_opening(&mut self) -> Result<()> {
        let (game, steps) = (self.best.clone(), self.steps()?);
        let mut kept = 0;
        while kept < game.len() {
            let mut board = Board::new(self.spec.rules);
            for (id, &command) in game[..game.len() - kept].iter().enumerate() {
                board.play(command, id)?;
            }
            // Without the heroes' wounds and with them; and with either player setting up first.
            for (wounded, first) in [false, true]
                .into_iter()
                .flat_map(|wounded| Player::BOTH.map(|first| (wounded, first)))
            {
                let opening = self.opening(&board, wounded, first);
                if self.offer(&[&opening, &steps[game.len() - kept..]].concat())? {
                    return Ok(());
                }
            }
            kept += 1 + kept / 2;
        }
        Ok(())
    }

    fn opening(&self, board: &Board, wounded: bool, first: Player) -> Vec<Step> {
        let mut steps = Vec::new();
        for player in [first, first.other()] {
            let attack = self.spec.rules.hero_health - board.game.side(player.other()).hero;
            if wounded && attack > 0 {
                let (id, minion) = (Id::MAX, Minion { attack, health: *self.spec.health.start() });
                steps.push(Step::Summon { player, id, minion, right_of: Vec::new() });
                steps.push(Step::Attack { player, attacker: id, defender: None });
            }
            let ids = &board.rows[player as usize];
            for (index, &minion) in board.game.side(player).row.iter().enumerate() {
                steps.push(Step::Summon {
                    player,
                    id: ids[index],
                    minion,
                    right_of: ids[..index].to_vec(),
                });
            }
        }
        steps
    }

    /// Tries edits that shorten the game in ways that no removal of one run can.
    fn rearrange(&mut self) -> Result<()> {
        let length = self.best.len();
        let steps = self.steps()?;
        let mut all = edits(&steps);
        if length > STUBBORN {
            all.extend((1..length).filter_map(|kept| told_apart(self.spec.rules, &steps[..kept])));
            all.extend(
                (0..length).flat_map(|index| aimed_at_the_end(self.spec.rules, &steps, index)),
            );
        }
        for edit in all {
            if Board::after(self.spec.rules, &edit).1.len() < length && self.offer(&edit)? {
                break;
            }
        }
        Ok(())
    }

    /// Lowers attacks and healths: all at once, then those within 1 of each other, then each alone.
    fn lower_numbers(&mut self) -> Result<()> {
        let mut steps = self.steps()?;
        let mut least = steps.clone();
        numbers(&mut least).into_iter().for_each(|number| *number = (*number).min(1));
        if self.offer(&least)? {
            return Ok(());
        }
        for margin in [1, -1] {
            for index in 0..numbers(&mut steps).len() {
                let values: Vec<i64> =
                    numbers(&mut steps).into_iter().map(|number| *number).collect();
                let close =
                    |&at: &usize| at == index || (values[at] - values[index]).abs() <= margin;
                let group: Vec<_> = (0..values.len()).filter(close).collect();
                if group[0] == index && (margin < 0 || group.len() > 1) {
                    let most = group.iter().map(|&at| values[at] - 1).min().unwrap_or(0);
                    steps = self.lower(&steps, &group, most)?;
                }
            }
        }
        Ok(())
    }

    /// Takes as much as it can, up to `most`, off each number of a group.
    fn lower(&mut self, steps: &[Step], group: &[usize], most: i64) -> Result<Vec<Step>> {
        let lowered = |amount| {
            let mut steps = steps.to_vec();
            let mut numbers = numbers(&mut steps);
            group.iter().for_each(|&at| *numbers[at] -= amount);
            steps
        };
        // Most numbers go all the way or not at all, so both ends come before any bisection.
        let (mut works, mut fails) = (0, most + 1);
        while works + 1 < fails {
            let amount = if fails > most {
                most
            } else if works == 0 {
                1
            } else {
                (works + fails) / 2
            };
            if self.offer(&lowered(amount))? { works = amount } else { fails = amount }
        }
        Ok(lowered(works))
    }
}

fn numbers(steps: &mut [Step]) -> Vec<&mut i64> {
    let minions = steps.iter_mut().filter_map(|step| match step {
        Step::Summon { minion, .. } => Some(minion),
        _ => None,
    });
    minions.flat_map(|minion| [&mut minion.attack, &mut minion.health]).collect()
}
