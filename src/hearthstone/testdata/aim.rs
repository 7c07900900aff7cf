//! Aimed games of varied character, for suites and stress runs.

use crate::error::{Kind, Poll, Result};
use crate::hearthstone::{Command, Ending, Player, Request, Spec, generate};
use crate::random::Random;

/// The last cases of a suite all have the greatest length, for their many fights.
const LONGEST_CASES: usize = 4;

/// A game of `length` commands with a random ending and mix.
pub fn aimed_game(
    spec: &Spec,
    length: usize,
    random: &mut Random,
    poll: Poll,
) -> Result<Vec<Command>> {
    let ending = match random.one_in(2) {
        true => Ending::Win {
            winner: *random.pick(&Player::BOTH),
            health: *random.pick(&[Some(0), Some(-1), Some((1 - spec.attack.end()).min(0)), None]),
        },
        false => Ending::Unfinished,
    };
    let mix = [2, 2, *random.pick(&[1, 2, 3, 3, 6, 12])];
    let request = Request { length, ending, mix, aimed: true };
    match generate(spec, &request, random, poll) {
        Err(error) if error.kind == Kind::NotFound => {
            generate(spec, &Request { ending: Ending::Unfinished, ..request }, random, poll)
        }
        result => result,
    }
}

/// The length of case `slot` of `slots`: the two least, then growing to the greatest.
pub fn case_length(spec: &Spec, slot: usize, slots: usize) -> usize {
    let (least, most) = (*spec.commands.start() as u128, *spec.commands.end() as u128);
    let top = (slots - (slots / 5).clamp(1, LONGEST_CASES)) as u128;
    let slot = slot as u128;
    let above = if slot >= top {
        most
    } else {
        ((most - least) * slot.pow(3) / top.pow(3)).max((8 * slot).saturating_sub(7))
    };
    (least + if slot == 1 && top > 1 { 1 } else { above }).min(most) as usize
}

/// Input `index` of a stress run. Short games come first and most often, since they shrink best.
pub fn stress_game(spec: &Spec, seed: u64, index: u64, poll: Poll) -> Result<Vec<Command>> {
    let random = &mut Random::new(seed).branch(index);
    let (least, most) = (*spec.commands.start(), *spec.commands.end());
    let length = match index % 16 {
        15 => most,
        turn => random.within(&(least..=most.min(least + (4 << (turn / 2))))),
    };
    aimed_game(spec, length as usize, random, poll)
}
