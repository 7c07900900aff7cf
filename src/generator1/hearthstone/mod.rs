//! Version 1's Hearthstone games: to order, for suites, and for stress runs.

mod aims;
mod draft;
mod free_play;
mod winning;

pub use self::aims::AIMS;
pub use self::draft::{Ending, Mix, Policy, Request, draft, not_found};
pub use self::free_play::{FreePlay, measured_minion, sharpness};
pub use self::winning::plan;

use crate::error::{Kind, Poll, Result};
use crate::hearthstone::situations::Situations;
use crate::hearthstone::{Command, Player, Spec};
use crate::random::Random;

/// The last cases of a suite all have the greatest length, for their many fights.
const LONGEST_CASES: usize = 4;
/// The commands in one batch of candidates for a whole suite, were every case of the greatest length.
const COMMANDS_A_BATCH: usize = 40 * 20 * 1000;
/// The commands kept for winning at the first attempt. Each further attempt keeps twice as many.
const FIRST_RESERVE: usize = 8;
const ATTEMPTS: usize = 60;

/// The situations that version 1 aims at.
pub fn aims(spec: &Spec) -> Situations {
    Situations::of_patterns(spec, AIMS.iter().copied())
}

/// A game within `spec` that meets the request.
pub fn generate(
    spec: &Spec,
    request: &Request,
    random: &mut Random,
    poll: Poll,
) -> Result<Vec<Command>> {
    let policy = |random: &mut Random| FreePlay::new(spec, request, random);
    draft(spec, request, reserves(), policy, random, poll)?.ok_or_else(|| not_found(request))
}

/// For each attempt at a game with a winner, how many commands are kept for winning.
pub fn reserves() -> impl Iterator<Item = usize> {
    (0..ATTEMPTS).map(|attempt| FIRST_RESERVE.saturating_mul(1 << attempt.min(30)))
}

/// How many candidates for each of a suite's `slots` cases make one batch.
pub fn batch_size(spec: &Spec, slots: usize) -> usize {
    (COMMANDS_A_BATCH / (slots.max(20).saturating_mul((*spec.commands.end() as usize).max(1000))))
        .max(1)
}

/// A game that could be case `slot` of `slots`.
pub fn candidate(
    spec: &Spec,
    slot: usize,
    slots: usize,
    random: &mut Random,
    poll: Poll,
) -> Result<Vec<Command>> {
    aimed_game(spec, case_length(spec, slot, slots), random, poll)
}

/// Input `index` of a stress run.
pub fn stress_input(
    spec: &Spec,
    index: u64,
    random: &mut Random,
    poll: Poll,
) -> Result<Vec<Command>> {
    aimed_game(spec, stress_length(spec, index, random), random, poll)
}

/// Short games come first and most often in a stress run, since they shrink best.
pub fn stress_length(spec: &Spec, index: u64, random: &mut Random) -> usize {
    let (least, most) = (*spec.commands.start(), *spec.commands.end());
    match index % 16 {
        15 => most as usize,
        turn => random.within(&(least..=most.min(least + (4 << (turn / 2))))) as usize,
    }
}

/// An order for an aimed game with a random ending, and a random length of turns.
pub fn random_request(spec: &Spec, length: usize, random: &mut Random) -> Request {
    let lowest = (1 - spec.attack.end()).min(0);
    let ending = match random.one_in(2) {
        true => Ending::Win {
            winner: *random.pick(&Player::BOTH),
            health: *random.pick(&[Some(0), Some(-1), Some(lowest), None]),
        },
        false => Ending::Unfinished,
    };
    let mix = Mix { summon: 2, attack: 2, end: *random.pick(&[1, 2, 3, 3, 6, 12]) };
    Request { length, ending, mix, aimed: true }
}

fn aimed_game(spec: &Spec, length: usize, random: &mut Random, poll: Poll) -> Result<Vec<Command>> {
    let request = random_request(spec, length, random);
    match generate(spec, &request, random, poll) {
        Err(error) if error.kind == Kind::NotFound => {
            generate(spec, &Request { ending: Ending::Unfinished, ..request }, random, poll)
        }
        result => result,
    }
}

/// The length of case `slot` of `slots`: the two least, then growing to the greatest.
fn case_length(spec: &Spec, slot: usize, slots: usize) -> usize {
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
