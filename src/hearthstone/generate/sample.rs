//! A game that a person can follow by hand, and that shows each kind of command.

use std::iter::repeat_n;
use std::ops::RangeInclusive;

use super::{Ending, Mix, Request, to_order};
use crate::error::{Poll, Result};
use crate::hearthstone::{Command, Event, Game, Spec};
use crate::random::Random;

const LENGTH: usize = 10;
/// A minion's numbers are at most this far above the least allowed.
const SPREAD: i64 = 7;
const DRAFTS: u64 = 1000;

/// The most instructive of some short games with small numbers. If the problem wants more
/// commands than that, empty turns follow.
pub fn sample(spec: &Spec, poll: Poll) -> Result<Vec<Command>> {
    let low =
        |range: &RangeInclusive<i64>| *range.start()..=*range.end().min(&(range.start() + SPREAD));
    let small = Spec { attack: low(&spec.attack), health: low(&spec.health), ..spec.clone() };
    let length = LENGTH.min(*spec.commands.end() as usize);
    let mix = Mix { summon: 3, attack: 4, end: 2 };
    let request = Request { length, ending: Ending::Unfinished, mix, aimed: false };
    let mut best = (0, Vec::new());
    for index in 0..DRAFTS {
        let commands = to_order(&small, &request, &mut Random::new(index), poll)?;
        let lessons = lessons(spec, &commands)?;
        if index == 0 || lessons > best.0 {
            best = (lessons, commands);
        }
    }
    best.1.extend(repeat_n(Command::End, (*spec.commands.start() as usize).saturating_sub(length)));
    Ok(best.1)
}

/// How many of the things that a reader should see happen in a game.
fn lessons(spec: &Spec, commands: &[Command]) -> Result<usize> {
    let mut game = Game::new(spec.rules);
    let [mut insertion, mut strike, mut trade_of_blows, mut death, mut end] = [false; 5];
    for &command in commands {
        match (game.apply(command)?, command) {
            (Event::Summoned(position), _) => {
                insertion |= position < game.own_and_enemy().0.row.len()
            }
            (_, Command::Attack { defender: 0, .. }) => strike = true,
            (Event::Fought(fight), _) if fight.attacker.is_dead() || fight.defender.is_dead() => {
                death = true
            }
            (Event::Fought(fight), _) => trade_of_blows |= fight.defender.attack > 0,
            (Event::TurnEnded, _) => end = true,
        }
    }
    let rows = game.position().sides.each_ref().map(|side| &side.row);
    let both_have_minions = rows.iter().all(|row| !row.is_empty());
    let order_shows =
        rows.iter().any(|row| row.windows(2).any(|pair| pair[0].health != pair[1].health));
    let no_idle_end = !commands.windows(2).any(|pair| pair == [Command::End; 2])
        && [commands.first(), commands.last()].iter().all(|&each| each != Some(&Command::End));
    let seen = [
        insertion,
        strike,
        trade_of_blows,
        death,
        end,
        both_have_minions,
        order_shows,
        no_idle_end,
    ];
    Ok(seen.into_iter().filter(|&seen| seen).count())
}
