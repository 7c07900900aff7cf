//! The games of suites and stress runs: how long each is, and how it ends.

use super::draft::{Ending, Mix, Policy, Request, draft};
use super::seeker::Seeker;
use super::slowest::slowest;
use super::winning::plan;
use crate::error::{Poll, Result};
use crate::hearthstone::situations::Situations;
use crate::hearthstone::{Command, Game, Player, Spec};
use crate::random::Random;

/// The commands kept for winning, beyond those that a win from the start takes, at each attempt.
const RESERVES: [usize; 4] = [8, 32, 128, 512];
/// The commands in one batch of candidates for a case, unless a single game is longer.
const COMMANDS_A_BATCH: usize = 20_000;
const MOST_GAMES_A_BATCH: usize = 80;
/// A batch is smaller in proportion in a subtask with more cases than this.
const USUAL_SLOTS: usize = 8;
/// Each of a subtask's first cases may be this much longer than the one before.
const FIRST_STEPS: usize = 12;
/// Where nobody can attack, this many commands for each place in a row are enough to fill both.
const COMMANDS_TO_FILL: usize = 8;
/// One short game in this many has no attacks and only the greatest health, for the longest answer.
const PEACE_ODDS: usize = 12;

/// How many candidates for case `slot` of a subtask's `slots` make one batch.
pub fn batch_size(spec: &Spec, slot: usize, slots: usize) -> usize {
    let games = (COMMANDS_A_BATCH / longest(spec, slot, slots).max(1)).min(MOST_GAMES_A_BATCH);
    (games * USUAL_SLOTS / slots.max(USUAL_SLOTS)).max(1)
}

/// A game that could be case `slot` of a subtask's `slots`.
pub fn candidate(
    spec: &Spec,
    aims: &Situations,
    slot: usize,
    slots: usize,
    random: &mut Random,
    poll: Poll,
) -> Result<Vec<Command>> {
    let (least, most) = (*spec.commands.start() as usize, longest(spec, slot, slots));
    // Some games are far shorter, so that the shortest inputs and the smallest rows are on offer.
    let is_short = random.one_in(2) && (slot < first_full_slot(slots) || !spec.has_fights());
    let length =
        if is_short { least + (random.below(most - least + 1) >> random.below(5)) } else { most };
    if is_short && random.one_in(PEACE_ODDS) {
        let greatest = *spec.health.end();
        let peace = Spec { attacks: false, health: greatest..=greatest, ..spec.clone() };
        return aimed_game(&peace, aims, length, random, poll);
    }
    aimed_game(spec, aims, length, random, poll)
}

/// Input `index` of a stress run.
pub fn stress_input(
    spec: &Spec,
    aims: &Situations,
    index: u64,
    random: &mut Random,
    poll: Poll,
) -> Result<Vec<Command>> {
    // No other game has so many minions, which a solution may lack the room for.
    if index % 64 == 47 {
        return slowest(spec, random, poll);
    }
    aimed_game(spec, aims, stress_length(spec, index, random), random, poll)
}

/// Short games come first and most often in a stress run, since they shrink best.
fn stress_length(spec: &Spec, index: u64, random: &mut Random) -> usize {
    let (least, most) = (*spec.commands.start(), *spec.commands.end());
    match index % 16 {
        15 => most as usize,
        turn => random.within(&(least..=most.min(least + (4 << (turn / 2))))) as usize,
    }
}

/// An order for an aimed game with a random ending, and a random length of turns.
pub(super) fn random_request(spec: &Spec, length: usize, random: &mut Random) -> Request {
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

/// From this case on, a subtask's games have the greatest length. The very last is the slowest.
fn first_full_slot(slots: usize) -> usize {
    2 * slots.saturating_sub(1) / 3
}

/// The greatest length of a case. It grows as the cube of `slot`, so that most cases are short.
fn longest(spec: &Spec, slot: usize, slots: usize) -> usize {
    let (least, most) = (*spec.commands.start() as usize, *spec.commands.end() as usize);
    // Once the rows are full such a game is all ends, and the slowest case has enough of those.
    // The last slot keeps its length, for a subtask that differs from a narrower one in no other way.
    let enough = least + FIRST_STEPS + COMMANDS_TO_FILL * spec.rules.row_size;
    let most = if spec.has_fights() || slot + 1 == slots { most } else { most.min(enough) };
    let full = first_full_slot(slots);
    if slot >= full {
        return most;
    }
    let grown = (most - least) as u128 * (slot as u128).pow(3) / (full as u128).pow(3);
    most.min(least + FIRST_STEPS * (slot + 1) + grown as usize)
}

fn aimed_game(
    spec: &Spec,
    aims: &Situations,
    length: usize,
    random: &mut Random,
    poll: Poll,
) -> Result<Vec<Command>> {
    let request = random_request(spec, length, random);
    won_if_possible(
        spec,
        request,
        |request, random| Seeker::new(spec, request, aims, random),
        random,
        poll,
    )
}

/// A game that ends as requested, or else unfinished. Its cost is in proportion to its length.
pub(super) fn won_if_possible<P: Policy>(
    spec: &Spec,
    mut request: Request,
    new_policy: impl Fn(&Request, &mut Random) -> P,
    random: &mut Random,
    poll: Poll,
) -> Result<Vec<Command>> {
    loop {
        let shortest = match request.ending {
            Ending::Win { winner, health } => {
                plan(spec, &Game::new(spec.rules), winner, health, request.length)
            }
            Ending::Unfinished => None,
        };
        let reserves = RESERVES.map(|reserve| reserve + shortest.as_ref().map_or(0, Vec::len));
        let policy = |random: &mut Random| new_policy(&request, random);
        match draft(spec, &request, reserves.into_iter(), policy, random, poll)? {
            Some(game) => return Ok(game),
            // An unfinished game is always found.
            None => request.ending = Ending::Unfinished,
        }
    }
}
