//! Shrinking a failing input: first the fewest deals, then the shortest games.

use crate::error::Result;
use crate::random::Random;
use crate::shrinking::drop_runs;
use crate::war::{Budget, DEFAULT_BUDGET, Deal, PlayedDeal, Position, Round, Spec};

/// The most candidates of each kind that one pass offers, since each costs a run of the solution.
const TRIES: usize = 24;
/// An input that needs more deals than this fails because of their number, not their cards.
const FEW_DEALS: usize = 4;
/// A candidate that lays more cards than this is not worth offering.
const MOST_WORK: u64 = 200_000;

/// Makes a valid deal that owes nothing to the failing one.
type Fresh<'a> = &'a dyn Fn(&mut Random) -> PlayedDeal;

/// The simplest valid deals found for which `fails` holds, as it does for those given.
pub fn shrink(
    spec: &Spec,
    fresh: Fresh,
    deals: Vec<Deal>,
    mut fails: impl FnMut(&[Deal]) -> Result<bool>,
) -> Result<Vec<Deal>> {
    let mut deals = drop_runs(deals, |fewer| Ok(!fewer.is_empty() && fails(fewer)?))?;
    let mut random = Random::new(0);
    for index in (0..deals.len()).filter(|_| deals.len() <= FEW_DEALS).collect::<Vec<_>>() {
        'passes: loop {
            let game =
                PlayedDeal::new(deals[index].clone(), &spec.rules, Budget::of(DEFAULT_BUDGET))?;
            for simpler in candidates(spec, fresh, &game, &mut random) {
                // A deal that the input repeats may have to stay a repeat.
                let replace =
                    |deal: &Deal| if *deal == game.deal { &simpler.deal } else { deal }.clone();
                let changed: Vec<_> = deals.iter().map(replace).collect();
                if fails(&changed)? {
                    deals = changed;
                    continue 'passes;
                }
            }
            break;
        }
    }
    Ok(deals)
}

fn cost(game: &PlayedDeal) -> (u64, usize, u64) {
    (game.outcome.rounds, game.deal[0].len() + game.deal[1].len(), game.outcome.flips)
}

/// Simpler deals, simplest first: the game's own later positions, small edits, and fresh ones.
fn candidates(
    spec: &Spec,
    fresh: Fresh,
    game: &PlayedDeal,
    random: &mut Random,
) -> Vec<PlayedDeal> {
    let edits =
        (0..8 * TRIES).filter_map(|_| spec.admit(edited(&game.deal, random), MOST_WORK)).collect();
    let fresh = (0..8 * TRIES).map(|_| fresh(random)).collect();
    let mut all = Vec::new();
    for mut kind in [later_positions(spec, game), edits, fresh] {
        kind.retain(|other| cost(other) < cost(game));
        kind.sort_by_key(cost);
        kind.dedup_by(|one, other| one.deal == other.deal);
        let stride = kind.len().div_ceil(TRIES).max(1);
        all.extend(kind.into_iter().step_by(stride));
    }
    all.sort_by_key(cost);
    all
}

fn later_positions(spec: &Spec, game: &PlayedDeal) -> Vec<PlayedDeal> {
    let (mut position, mut scratch) = (Position::new(game.hands()), Round::default());
    let stride = game.distance().div_ceil(4096).max(1);
    let mut later = Vec::new();
    while position.rounds() < game.distance() {
        position.skip_round(&spec.rules, &mut scratch);
        if position.rounds() % stride == 0 && spec.allows_sizes(position.hands().map(<[_]>::len)) {
            later.push(position.deal());
        }
    }
    let stride = later.len().div_ceil(TRIES).max(1);
    later.into_iter().rev().step_by(stride).filter_map(|deal| spec.admit(deal, MOST_WORK)).collect()
}

/// The deal with two cards swapped, or with a run of cards or its highest card removed.
fn edited(deal: &Deal, random: &mut Random) -> Deal {
    let (mut cards, split) = (deal.concat(), deal[0].len());
    let (one, other) = (random.below(cards.len()), random.below(cards.len()));
    let run = one..one + 1 + (other >> random.below(8));
    let highest = cards.iter().copied().max();
    let mut keep = vec![true; cards.len()];
    match random.below(4) {
        0 => keep.iter_mut().enumerate().for_each(|(at, keep)| *keep = !run.contains(&at)),
        1 => keep.iter_mut().zip(&cards).for_each(|(keep, &card)| *keep = Some(card) != highest),
        _ => cards.swap(one, other),
    }
    [0..split, split..cards.len()]
        .map(|hand| hand.filter(|&at| keep[at]).map(|at| cards[at]).collect())
}
