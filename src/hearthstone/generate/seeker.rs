//! Seeking situations: free play proposes each command, and a better one may take its place.
//!
//! A command is worth the situations that it adds to the game, less those that it spoils. A
//! situation counts only while its witnesses can still show a slip, so it is spoilt when one of
//! them is killed with damage to spare.

use std::collections::HashMap;

use super::draft::{Policy, Request};
use super::free_play::{FreePlay, measured_minion, sharpness};
use crate::error::Result;
use crate::hearthstone::situations::{Checklist, Id, NAMED_POSITIONS, Situations, Tracer};
use crate::hearthstone::{Command, Game, Minion, Spec};
use crate::random::Random;

/// Seeking is slow, so a long game seeks only in this many last commands, and in
/// `SOUGHT_A_PLACE` more for each place in a row.
const SOUGHT: usize = 1000;
const SOUGHT_A_PLACE: usize = 10;
/// How many other attacks and summons are weighed against each proposal.
const ATTACKS_WEIGHED: usize = 6;
const SUMMONS_WEIGHED: usize = 1;
/// How many attacks are drawn to replace one whose attacker must wait.
const REPLACEMENTS: usize = 6;
/// One game in this many opens with duels between lone minions, which a long row seldom sees.
const DUEL_ODDS: usize = 3;
const COMMANDS_OF_DUELS: usize = 40;
/// One game in this many refills its rows at once, since a long row is otherwise seldom full.
const REFILL_ODDS: usize = 3;

pub struct Seeker<'a> {
    spec: &'a Spec,
    proposer: FreePlay<'a>,
    /// Follows the game, unless there is nothing to seek.
    tracer: Option<Tracer>,
    checklist: Checklist<'a>,
    /// The ticked situations that each minion is a witness of.
    witnessed: HashMap<Id, Vec<usize>>,
    played: usize,
    /// The number of commands played when duels end, and when seeking starts.
    duels_until: usize,
    seeks_from: usize,
    refills: bool,
}

impl Policy for Seeker<'_> {
    fn choose(&mut self, game: &Game, random: &mut Random) -> Command {
        let proposed = self.proposer.choose(game, random);
        let proposed = self.made_legal(proposed, game, random);
        if self.played < self.duels_until && !game.own_and_enemy().0.row.is_empty() {
            let duel = self.allows_attack(game, 1, 1) && !random.one_in(4);
            return if duel { Command::attack(1, 1) } else { Command::End };
        }
        if self.played < self.seeks_from {
            return proposed;
        }
        let refill = self.refills && !matches!(proposed, Command::Summon { .. });
        let proposed = refill.then(|| self.any_summon(game, random)).flatten().unwrap_or(proposed);
        let mut best = (self.worth(proposed), proposed);
        for index in 0..ATTACKS_WEIGHED + SUMMONS_WEIGHED {
            // A summon that adds nothing would only break the proposer's habits.
            let (other, to_beat) = match index < ATTACKS_WEIGHED {
                true => (self.any_attack(game, random), best.0),
                false => (self.any_summon(game, random), best.0.max(0)),
            };
            let weighed = other.map(|other| (self.worth(other), other));
            best = weighed.filter(|&(worth, _)| worth > to_beat).unwrap_or(best);
        }
        best.1
    }

    fn choose_last(&mut self, game: &Game, random: &mut Random) -> Command {
        let proposed = self.proposer.choose_last(game, random);
        self.made_legal(proposed, game, random)
    }

    fn note(&mut self, command: Command) -> Result<()> {
        self.played += 1;
        let Some(tracer) = &mut self.tracer else { return Ok(()) };
        let made = tracer.play(command)?;
        if self.played <= self.seeks_from {
            return Ok(());
        }
        for spoilt in made.silenced().filter_map(|id| self.witnessed.remove(&id)) {
            self.checklist.untick(&spoilt);
        }
        self.checklist.tick(&made, |situation| {
            made.witnesses().for_each(|id| self.witnessed.entry(id).or_default().push(situation));
        });
        Ok(())
    }
}

impl<'a> Seeker<'a> {
    /// The policy for one game. With no `aims` it only keeps free play within the rules.
    pub fn new(
        spec: &'a Spec,
        request: &Request,
        aims: &'a Situations,
        random: &mut Random,
    ) -> Self {
        let seeks = spec.has_fights() && !aims.names().is_empty();
        let sought = if seeks { SOUGHT + SOUGHT_A_PLACE * spec.rules.row_size } else { 0 };
        let duels = seeks && spec.deaths && random.one_in(DUEL_ODDS);
        Self {
            spec,
            proposer: FreePlay::new(spec, request, random),
            tracer: seeks.then(|| Tracer::new(spec.rules)),
            checklist: Checklist::new(aims),
            witnessed: HashMap::new(),
            played: 0,
            refills: spec.rules.row_size > NAMED_POSITIONS && random.one_in(REFILL_ODDS),
            duels_until: if duels { COMMANDS_OF_DUELS.min(request.length / 4) } else { 0 },
            seeks_from: request.length.saturating_sub(sought),
        }
    }

    fn worth(&mut self, command: Command) -> i64 {
        let Some(tracer) = &mut self.tracer else { return 0 };
        let made = tracer.preview(command);
        let spoilt: usize =
            made.silenced().filter_map(|id| self.witnessed.get(&id)).map(Vec::len).sum();
        self.checklist.count_new(&made) as i64 - spoilt as i64
    }

    /// The proposal, unless its attacker must wait. Then a sharp fight, or else the turn's end.
    fn made_legal(&self, proposed: Command, game: &Game, random: &mut Random) -> Command {
        if !game.is_too_soon(proposed) {
            return proposed;
        }
        let (own, enemy) = game.own_and_enemy();
        let pairs = (0..REPLACEMENTS)
            .map(|_| (1 + random.below(own.row.len()), 1 + random.below(enemy.row.len())));
        pairs
            .filter(|&(x, y)| self.allows_attack(game, x, y))
            .max_by_key(|&(x, y)| sharpness(own.row[x - 1], enemy.row[y - 1]))
            .map_or(Command::End, |(x, y)| Command::attack(x, y))
    }

    fn allows_attack(&self, game: &Game, x: usize, y: usize) -> bool {
        let (own, enemy) = game.own_and_enemy();
        let able =
            |minion: &&Minion| self.spec.attacks && minion.attack > 0 && !game.must_wait(x - 1);
        own.row.get(x - 1).filter(able).is_some_and(|attacker| match y {
            0 => game.hero_is_exposed() && attacker.attack <= self.proposer.spare_health(game),
            _ => enemy.row.get(y - 1).is_some_and(|defender| {
                self.spec.deaths
                    || (attacker.health > defender.attack && defender.health > attacker.attack)
            }),
        })
    }

    fn any_attack(&self, game: &Game, random: &mut Random) -> Option<Command> {
        let (own, enemy) = game.own_and_enemy();
        let x = telling_position(own.row.len(), random);
        let y = if random.one_in(NAMED_POSITIONS + 2) {
            0
        } else {
            telling_position(enemy.row.len(), random)
        };
        self.allows_attack(game, x, y).then_some(Command::attack(x, y))
    }

    fn any_summon(&self, game: &Game, random: &mut Random) -> Option<Command> {
        let (right_end, enemy) = (game.legal_summons().next_back()?, game.own_and_enemy().1);
        let position =
            if self.spec.append_only { right_end } else { telling_position(right_end, random) };
        let plain = Minion {
            attack: random.within(&self.spec.attack),
            health: random.within(&self.spec.health),
        };
        let foe = *enemy.row.get(telling_position(enemy.row.len(), random) - 1).unwrap_or(&plain);
        let minion =
            measured_minion(self.spec, plain, foe, self.proposer.spare_health(game), random);
        Some(Command::summon(position, minion))
    }
}

/// One of the first positions, which situations name, or the `last`. It is 1 if `last` is 0.
fn telling_position(last: usize, random: &mut Random) -> usize {
    let drawn = 1 + random.below(last.min(NAMED_POSITIONS + 1));
    if drawn > NAMED_POSITIONS { last } else { drawn }
}
