//! Undoing a round. The bottom of the winner's hand is the table, so it tells what was laid.

use std::ops::ControlFlow::{self, Break, Continue};

use crate::error::{Kind, Result};
use crate::random::Random;
use crate::war::game::check_sizes;
use crate::war::{Card, Deal, PickUp, Player, Rules};

/// The sorted pick-up forgets the order of the table, so it can have very many predecessors.
const MAX_PREDECESSOR_CARDS: usize = 1 << 24;
/// A walk takes only so many of them.
const MAX_BRANCHES: usize = 64;

/// Receives what A and B laid, in the order played.
type Visit<'a> = dyn FnMut(&[Vec<Card>; 2]) -> ControlFlow<()> + 'a;

/// Every position from which one complete round leads to `hands`.
pub fn predecessors(hands: [&[Card]; 2], rules: &Rules) -> Result<Vec<Deal>> {
    check_sizes(hands)?;
    let most = MAX_PREDECESSOR_CARDS / (hands[0].len() + hands[1].len());
    let mut found = Vec::new();
    for winner in Player::BOTH {
        let flow =
            last_rounds(rules, winner, hands[winner as usize], &mut Default::default(), |stacks| {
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

/// Visits `root` and its ancestors depth first, in random order, each with its distance from the
/// root. Leaves out the predecessor `skip`, and any beyond `max_level`.
pub(super) fn walk(
    root: [&[Card]; 2],
    skip: Option<[&[Card]; 2]>,
    max_level: u64,
    (rules, random): (&Rules, &mut Random),
    mut visit: impl FnMut([&[Card]; 2], u64) -> ControlFlow<()>,
) {
    // The positions still to visit lie end to end in `cards`.
    let mut cards = root.concat();
    let mut pending = vec![(root[0].len(), 0)];
    let (mut current, mut stacks) = (cards.clone(), Default::default());
    while let Some((split, level)) = pending.pop() {
        let start = cards.len() - current.len();
        current.copy_from_slice(&cards[start..]);
        cards.truncate(start);
        let hands = [&current[..split], &current[split..]];
        if level == 1 && Some(hands) == skip {
            continue;
        }
        if visit(hands, level).is_break() {
            return;
        }
        if level == max_level {
            continue;
        }
        let first = *random.pick(&Player::BOTH);
        for winner in [first, first.other()] {
            let most = pending.len() + MAX_BRANCHES;
            let _ = last_rounds(rules, winner, hands[winner as usize], &mut stacks, |stacks| {
                let [a, b] = without_pile(hands, winner, stacks);
                for part in [&stacks[0], a, &stacks[1], b] {
                    cards.extend_from_slice(part);
                }
                pending.push((stacks[0].len() + a.len(), level + 1));
                if pending.len() < most { Continue(()) } else { Break(()) }
            });
        }
    }
}

fn without_pile<'a>(
    mut hands: [&'a [Card]; 2],
    winner: Player,
    stacks: &[Vec<Card>; 2],
) -> [&'a [Card]; 2] {
    let hand = hands[winner as usize];
    hands[winner as usize] = &hand[..hand.len() - 2 * stacks[0].len()];
    hands
}

/// Visits every round that `winner` can have won to end up with the bottom of `hand`.
#[inline]
fn last_rounds(
    rules: &Rules,
    winner: Player,
    hand: &[Card],
    stacks: &mut [Vec<Card>; 2],
    mut visit: impl FnMut(&[Vec<Card>; 2]) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let wins = |pair: [Card; 2]| {
        pair[0] != pair[1] && rules.beats(pair[winner as usize], pair[winner.other() as usize])
    };
    let step = rules.face_down + 1;
    stacks.iter_mut().for_each(Vec::clear);
    if let Some(first) = rules.pick_up.first_stack(winner) {
        // From the bottom up, the hand reads as the table was laid.
        for (index, pair) in hand.rchunks_exact(2).enumerate() {
            stacks[first as usize].push(pair[0]);
            stacks[first.other() as usize].push(pair[1]);
            if pair[0] != pair[1] && (step == 1 || index % step == 0) {
                return if wins([stacks[0][index], stacks[1][index]]) {
                    visit(stacks)
                } else {
                    Continue(())
                };
            }
        }
        return Continue(());
    }
    for laid in (1..=hand.len() / 2).step_by(step) {
        let pile = &hand[hand.len() - 2 * laid..];
        if rules.pick_up == PickUp::AFirst {
            let (a, b) = pile.split_at(laid);
            if wins([a[laid - 1], b[laid - 1]])
                && (0..laid - 1).step_by(step).all(|at| a[at] == b[at])
            {
                stacks[0] = a.to_vec();
                stacks[1] = b.to_vec();
                visit(stacks)?;
            }
        } else if pile.is_sorted_by(|one, other| one >= other) {
            let mut left: Vec<_> =
                pile.chunk_by(PartialEq::eq).map(|run| (run[0], run.len())).collect();
            stacks.iter_mut().for_each(|stack| stack.resize(laid, 0));
            unsort(&mut left, stacks, step, &wins, &mut visit)?;
        } else {
            break;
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
            if left.iter().map(|(_, copies)| copies / 2).sum::<usize>() >= last / step {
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
