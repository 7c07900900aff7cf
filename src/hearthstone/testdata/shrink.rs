//! Shrinking a failing game: fewer commands and minions, then lower numbers.

use std::collections::HashSet;

use super::story::{Id, Stage, Step, commands, story};
use crate::error::Result;
use crate::hearthstone::{Command, Minion, Player, Spec};
use crate::shrinking::drop_runs;

/// Passes that try something for each step or number wait until a game is this short.
const SHORT: usize = 60;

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
        let before = cost(&shrinker.best);
        shrinker.restage()?;
        drop_runs(shrinker.steps()?, |steps| shrinker.offer(steps))?;
        if shrinker.best.len() <= SHORT && cost(&shrinker.best) == before {
            shrinker.rearrange()?;
            shrinker.lower_numbers()?;
        }
        if cost(&shrinker.best) == before {
            return Ok(shrinker.best);
        }
    }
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
        story(self.spec.rules, &self.best)
    }

    /// Makes these steps the best game, if they are valid and simpler and still fail.
    fn offer(&mut self, steps: &[Step]) -> Result<bool> {
        let game = commands(self.spec.rules, steps);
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
    fn restage(&mut self) -> Result<()> {
        let (game, steps) = (self.best.clone(), self.steps()?);
        let mut kept = 0;
        while kept < game.len() {
            let mut stage = Stage::new(self.spec.rules);
            for (id, &command) in game[..game.len() - kept].iter().enumerate() {
                stage.tell(command, id)?;
            }
            // Without the heroes' wounds and with them; and with either player setting up first.
            for (wounded, first) in [false, true]
                .into_iter()
                .flat_map(|wounded| Player::BOTH.map(|first| (wounded, first)))
            {
                let opening = self.opening(&stage, wounded, first);
                if self.offer(&[&opening, &steps[game.len() - kept..]].concat())? {
                    return Ok(());
                }
            }
            kept += 1 + kept / 2;
        }
        Ok(())
    }

    fn opening(&self, stage: &Stage, wounded: bool, first: Player) -> Vec<Step> {
        let mut steps = Vec::new();
        for player in [first, first.other()] {
            let attack = self.spec.rules.hero_health - stage.game.side(player.other()).hero;
            if wounded && attack > 0 {
                let (id, minion) = (Id::MAX, Minion { attack, health: *self.spec.health.start() });
                steps.push(Step::Summon { player, id, minion, right_of: Vec::new() });
                steps.push(Step::Attack { player, attacker: id, defender: None });
            }
            let ids = &stage.rows[player as usize];
            for (index, &minion) in stage.game.side(player).row.iter().enumerate() {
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

    /// Tries the edits that no removal of one run can make.
    fn rearrange(&mut self) -> Result<()> {
        let steps = self.steps()?;
        let acts: Vec<_> = steps.iter().filter(|&step| *step != Step::End).cloned().collect();
        let mut edits = vec![acts.clone(), mirrored(&acts), mirrored(&steps)];
        for first in Player::BOTH {
            let mut grouped = acts.clone();
            grouped.sort_by_key(|step| match step {
                Step::Summon { player, .. } => usize::from(*player != first),
                _ => 2,
            });
            edits.extend([mirrored(&grouped), grouped]);
        }
        for index in 0..steps.len() {
            edits.extend(folded(&steps, index));
            for other in (0..index).filter(|_| steps.len() <= SHORT / 4) {
                let rest = steps.iter().enumerate().filter(|&(at, _)| at != index && at != other);
                edits.push(rest.map(|(_, step)| step.clone()).collect());
            }
        }
        let before = cost(&self.best);
        for edit in edits {
            if self.offer(&edit)? && cost(&self.best) < before {
                break;
            }
        }
        Ok(())
    }

    /// Lowers all the attacks and healths of one value together, then each alone.
    fn lower_numbers(&mut self) -> Result<()> {
        let mut steps = self.steps()?;
        for together in [true, false] {
            for index in 0..numbers(&mut steps).len() {
                loop {
                    let value = *numbers(&mut steps)[index];
                    let mut lowered = false;
                    for lower in [0, 1, 2, value / 2, value - 10, value - 1]
                        .into_iter()
                        .filter(|lower| (0..value).contains(lower))
                    {
                        let mut changed = steps.clone();
                        for (at, number) in numbers(&mut changed).into_iter().enumerate() {
                            if at == index || (together && *number == value) {
                                *number = lower;
                            }
                        }
                        if self.offer(&changed)? {
                            (steps, lowered) = (changed, true);
                            break;
                        }
                    }
                    if !lowered {
                        break;
                    }
                }
            }
        }
        Ok(())
    }
}

fn numbers(steps: &mut [Step]) -> Vec<&mut i64> {
    let minions = steps.iter_mut().filter_map(|step| match step {
        Step::Summon { minion, .. } => Some(minion),
        _ => None,
    });
    minions.flat_map(|minion| [&mut minion.attack, &mut minion.health]).collect()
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
