//! Undoing a round. The bottom of the winner's hand is the table, so it tells what was laid.

use std::ops::ControlFlow::{self, Break, Continue};

use crate::error::{Kind, Result};
use crate::war::game::check_sizes;
use crate::war::{Card, Deal, PickUp, Player, Rules, RunOut};

/// The sorted pick-up forgets the order of the table, so it can have very many predecessors.
const MAX_PREDECESSOR_CARDS: usize = 1 << 24;

/// Receives what A and B laid, in the order played.
type Visit<'a> = dyn FnMut(&[Vec<Card>; 2]) -> ControlFlow<()> + 'a;

/// Every position from which one complete round leads to `hands`.
pub fn predecessors(hands: [&[Card]; 2], rules: &Rules) -> Result<Vec<Deal>> {
    check_sizes(hands)?;
    let most = MAX_PREDECESSOR_CARDS / (hands[0].len() + hands[1].len());
    let mut found = Vec::new();
    for winner in Player::BOTH {
        let flow = last_rounds(rules, winner, hands, &mut Default::default(), |stacks| {
            let [a, b] = without_pile(hands, winner, stacks);
            found.push([[&stacks[0], a].concat(), [&stacks[1], b].concat()]);
            if found.len() > most { Break(()) } else { Continue(()) }
        });
        if flow.is_break() {
            return Err(Kind::Limit.because(format!("the position has over {most} predecessors")));
        }
    }
    Ok(found)
}

/// The hands without the table that `winner` has just picked up.
pub fn without_pile<'a>(
    mut hands: [&'a [Card]; 2],
    winner: Player,
    stacks: &[Vec<Card>; 2],
) -> [&'a [Card]; 2] {
    let hand = hands[winner as usize];
    hands[winner as usize] = &hand[..hand.len() - 2 * stacks[0].len()];
    hands
}

/// Visits every round that `winner` can have won to end up with `hands`, under rules that do not
/// shuffle. Seeded searches rely on the order.
#[inline]
pub fn last_rounds(
    rules: &Rules,
    winner: Player,
    hands: [&[Card]; 2],
    stacks: &mut [Vec<Card>; 2],
    mut visit: impl FnMut(&[Vec<Card>; 2]) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let wins = |pair: [Card; 2]| {
        pair[0] != pair[1] && rules.beats(pair[winner as usize], pair[winner.other() as usize])
    };
    let (hand, step) = (hands[winner as usize], rules.face_down + 1);
    // A war is cut short only where it takes the last card of one of the players.
    let ends_in_flip = |laid: usize| {
        let emptied = || hands[winner.other() as usize].is_empty() || 2 * laid == hand.len();
        step == 1
            || (laid - 1).is_multiple_of(step)
            || (rules.run_out == RunOut::Shortens && emptied())
    };
    stacks.iter_mut().for_each(Vec::clear);
    if let PickUp::Natural | PickUp::LoserFirst = rules.pick_up {
        let first = if rules.pick_up == PickUp::Natural { winner } else { winner.other() };
        // From the bottom up, the hand reads as the table was laid.
        for (index, pair) in hand.rchunks_exact(2).enumerate() {
            stacks[first as usize].push(pair[0]);
            stacks[first.other() as usize].push(pair[1]);
            if pair[0] != pair[1] && ends_in_flip(index + 1) {
                if wins([stacks[0][index], stacks[1][index]]) {
                    visit(stacks)?;
                }
                if index.is_multiple_of(step) {
                    break;
                }
            }
        }
        return Continue(());
    }
    for laid in (1..=hand.len() / 2).filter(|&laid| ends_in_flip(laid)) {
        let pile = &hand[hand.len() - 2 * laid..];
        if rules.pick_up == PickUp::Sorted {
            if !pile.is_sorted_by(|one, other| one >= other) {
                break;
            }
            let mut left: Vec<_> =
                pile.chunk_by(PartialEq::eq).map(|run| (run[0], run.len())).collect();
            stacks.iter_mut().for_each(|stack| stack.resize(laid, 0));
            unsort(&mut left, stacks, step, &wins, &mut visit)?;
            continue;
        }
        let pair = |at: usize| match rules.pick_up {
            PickUp::AsPlayed => [pile[2 * at], pile[2 * at + 1]],
            _ => [pile[at], pile[laid + at]],
        };
        if wins(pair(laid - 1)) && (0..laid - 1).step_by(step).map(pair).all(|[a, b]| a == b) {
            *stacks = [0, 1].map(|player| (0..laid).map(|at| pair(at)[player]).collect());
            visit(stacks)?;
        }
    }
    Continue(())
}

/// Lays out the cards `left`, as (rank, copies), in every way that makes a won round.
fn unsort(
    left: &mut [(Card, usize)],
    stacks: &mut [Vec<Card>; 2],
    step: usize,
    wins: &dyn Fn([Card; 2]) -> bool,
    visit: &mut Visit,
) -> ControlFlow<()> {
    let last = stacks[0].len() - 1;
    // Ties before face-down cards, which fit anywhere: then no choice leads to a dead end.
    let ties = (0..last).step_by(step).map(|at| (at, 0..2));
    let hidden = (0..last).filter(|at| at % step != 0).flat_map(|at| [(at, 0..1), (at, 1..2)]);
    let slots: Vec<_> = ties.chain(hidden).collect();
    for (a, b) in (0..left.len().pow(2))
        .map(|pair| (pair / left.len(), pair % left.len()))
        .collect::<Vec<_>>()
    {
        if wins([left[a].0, left[b].0]) {
            (stacks[0][last], stacks[1][last]) = (left[a].0, left[b].0);
            (left[a].1, left[b].1) = (left[a].1 - 1, left[b].1 - 1);
            if left.iter().map(|(_, copies)| copies / 2).sum::<usize>() >= last.div_ceil(step) {
                fill(left, &slots, stacks, visit)?;
            }
            (left[a].1, left[b].1) = (left[a].1 + 1, left[b].1 + 1);
        }
    }
    Continue(())
}

/// Tries every rank in each slot: a place in the stacks of one or both players.
fn fill(
    left: &mut [(Card, usize)],
    slots: &[(usize, std::ops::Range<usize>)],
    stacks: &mut [Vec<Card>; 2],
    visit: &mut Visit,
) -> ControlFlow<()> {
    // The index in `left` that each filled slot uses. A loop, since there may be many slots.
    let (mut chosen, mut from) = (Vec::new(), 0);
    loop {
        if let Some((at, players)) = slots.get(chosen.len()) {
            if let Some(rank) = (from..left.len()).find(|&rank| left[rank].1 >= players.len()) {
                left[rank].1 -= players.len();
                players.clone().for_each(|player| stacks[player][*at] = left[rank].0);
                chosen.push(rank);
                from = 0;
                continue;
            }
        } else {
            visit(stacks)?;
        }
        let Some(rank) = chosen.pop() else { return Continue(()) };
        left[rank].1 += slots[chosen.len()].1.len();
        from = rank + 1;
    }
}
