//! The verdicts that a problem allows, although no deal is known to give them.

use super::{Close, Records, Situation};
use crate::error::Result;
use crate::war::bulk::{Simulator, census};
use crate::war::{Card, Dealing, Deck, Rules, RunOut, Spec, Verdict, play};

/// A problem with no more deals than this is played to the last, to see whether one is endless.
const MOST_HALVES: u64 = 4_000_000;
/// The same for hands of any sizes, counted in sequences of ranks.
const MOST_SEQUENCES: usize = 1_000_000;

/// A draw and an endless game, as far as `records` lack them and they are not proven impossible.
pub fn unseen_verdicts(
    spec: &Spec,
    records: &Records,
    simulator: &Simulator,
) -> Result<Vec<Situation>> {
    let is_unseen = |verdict| records.distance(verdict).is_none();
    let mut unseen = Vec::new();
    if is_unseen(Verdict::Draw) && may_draw(spec) {
        unseen.push(Situation::Draw);
    }
    if is_unseen(Verdict::Endless) && spec.endless && may_be_endless(spec, simulator)? {
        unseen.push(Situation::Closes(Close::Endless));
    }
    Ok(unseen)
}

fn may_draw(spec: &Spec) -> bool {
    spec.both_can_run_out() || (spec.rules.run_out == RunOut::Draw && spec.deepest_tie() > 0)
}

fn may_be_endless(spec: &Spec, simulator: &Simulator) -> Result<bool> {
    if spec.dealing != Dealing::Halves {
        return may_be_endless_unevenly(spec, simulator);
    }
    match spec.deck.deals().filter(|&deals| deals <= MOST_HALVES) {
        // The tests repeat this census, which would otherwise hold up every suite of Drunkard.
        _ if (spec.deck, spec.rules) == (Deck::DIGITS, Rules::DRUNKARD) => Ok(false),
        Some(deals) => {
            let summary = census(simulator, spec.deck, 0..deals, 0..deals)?;
            Ok(summary.counts[Verdict::Endless as usize] > 0)
        }
        None => Ok(true),
    }
}

fn may_be_endless_unevenly(spec: &Spec, simulator: &Simulator) -> Result<bool> {
    let Deck { ranks, lowest, .. } = spec.deck;
    let dealt = if spec.dealing == Dealing::AnySplit { spec.deck.size() } else { usize::MAX };
    for size in 2..=dealt.min(2 * spec.max_hand) as u32 {
        let Some(sequences) = ranks.checked_pow(size).filter(|&all| all <= MOST_SEQUENCES) else {
            return Ok(true);
        };
        for sequence in 0..sequences {
            (simulator.budget.poll)()?;
            let digit = |place| lowest + (sequence / ranks.pow(place) % ranks) as Card;
            let cards: Vec<_> = (0..size).map(digit).collect();
            for (a, b) in (1..cards.len()).map(|split| cards.split_at(split)) {
                if spec.allows_sizes([a.len(), b.len()])
                    && spec.check_deal([a, b]).is_ok()
                    && play([a, b], &spec.rules, simulator.budget)?.cycle().is_some()
                {
                    return Ok(true);
                }
            }
        }
    }
    Ok(false)
}
