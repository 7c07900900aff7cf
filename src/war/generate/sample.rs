//! A sample that a person can follow by hand.

use super::Sampler;
use crate::error::{Poll, Result};
use crate::random::Random;
use crate::war::{Deal, PlayedDeal};

const DEALS_TRIED: usize = 2000;
/// Enough to show the rules at work. With a large deck no game is so short.
const BEST_ROUNDS: u64 = 3;
const BEST_FLIPS: u64 = 5;
/// What a game with no tie lacks, in the same measure as a flip too many.
const TIE_WORTH: u64 = 6;
const CARDS_A_FLIP: u64 = 4;
/// A further verdict is shown only if its game is at most this much harder to follow.
const MOST_HARDER: u64 = 24;

/// The game that is easiest to follow; if an input has room, one for each verdict.
pub fn sample(sampler: &Sampler, poll: Poll) -> Result<Vec<Deal>> {
    let (random, mut games) = (&mut Random::new(0), Vec::new());
    for _ in 0..DEALS_TRIED {
        poll()?;
        games.push(sampler.aimed(random));
    }
    // A winner comes first, since a draw shows nothing of how the table is picked up.
    games.sort_by_key(|game| (game.outcome.winner().is_none(), difficulty(game)));
    let (hardest, mut shown) = (difficulty(&games[0]) + MOST_HARDER, [false; 4]);
    games.retain(|game| {
        difficulty(game) <= hardest
            && !std::mem::replace(&mut shown[game.outcome.verdict() as usize], true)
    });
    Ok(games.into_iter().take(sampler.spec.max_deals).map(|game| game.deal).collect())
}

fn difficulty(PlayedDeal { deal: [a, b], outcome }: &PlayedDeal) -> u64 {
    outcome.flips.abs_diff(BEST_FLIPS)
        + outcome.rounds.abs_diff(BEST_ROUNDS)
        + if outcome.deepest_tie == 0 { TIE_WORTH } else { 0 }
        + (a.len() + b.len()) as u64 / CARDS_A_FLIP
}
