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
    hands[winner as usize] = &hand[..hand.len() - stacks[0].len() - stacks[1].len()];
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
    let (hand, step) = (hands[winner as usize], rules.face_down + 1);
    // A war is cut short only where it takes the last card of one of the players.
    let ends_in_flip = |laid: usize| {
        let emptied = || hands[winner.other() as usize].is_empty() || 2 * laid == hand.len();
        step == 1
            || (laid - 1).is_multiple_of(step)
            || (rules.run_out == RunOut::Shortens && emptied())
    };
    if rules.run_out == RunOut::LastCard {
        for laid in cut_short(step, winner, hands) {
            laid_out(rules, winner, hand, laid, stacks, &mut visit)?;
        }
    }
    stacks.iter_mut().for_each(Vec::clear);
    if let PickUp::Natural | PickUp::LoserFirst = rules.pick_up {
        let first = if rules.pick_up == PickUp::Natural { winner } else { winner.other() };
        // From the bottom up, the hand reads as the table was laid.
        for (index, pair) in hand.rchunks_exact(2).enumerate() {
            stacks[first as usize].push(pair[0]);
            stacks[first.other() as usize].push(pair[1]);
            if pair[0] != pair[1] && ends_in_flip(index + 1) {
                if wins(rules, winner, [stacks[0][index], stacks[1][index]]) {
                    visit(stacks)?;
                }
                if index.is_multiple_of(step) {
                    break;
                }
            }
        }
        return Continue(());
    }
    let most = match rules.pick_up {
        PickUp::Sorted => {
            hand.chunk_by(|one, other| one >= other).next_back().map_or(0, <[_]>::len)
        }
        _ => hand.len(),
    };
    for laid in (1..=most / 2).filter(|&laid| ends_in_flip(laid)) {
        laid_out(rules, winner, hand, [laid; 2], stacks, &mut visit)?;
    }
    Continue(())
}

fn wins(rules: &Rules, winner: Player, pair: [Card; 2]) -> bool {
    pair[0] != pair[1] && rules.beats(pair[winner as usize], pair[winner.other() as usize])
}

/// How many cards A and B can have laid in a round in which a player was short under
/// [`RunOut::LastCard`]. That player laid every card that they had.
fn cut_short(step: usize, winner: Player, hands: [&[Card]; 2]) -> impl Iterator<Item = [usize; 2]> {
    let won = hands[winner as usize].len();
    let least = if hands[winner.other() as usize].is_empty() { 1 } else { step };
    let after_tie = move |tied: usize, losers: usize| {
        let winners = won.checked_sub(2 * tied + losers)?.min(step);
        let mut laid = [tied + losers; 2];
        laid[winner as usize] = tied + winners;
        (1..step).contains(&winners.min(losers)).then_some(laid)
    };
    let last_ties = (1..=won / 2).step_by(step);
    last_ties.flat_map(move |tied| (least..=step).filter_map(move |losers| after_tie(tied, losers)))
}

/// Visits the rounds in which A and B laid so many cards, which are now at the bottom of `hand`.
#[inline]
fn laid_out(
    rules: &Rules,
    winner: Player,
    hand: &[Card],
    laid: [usize; 2],
    stacks: &mut [Vec<Card>; 2],
    visit: &mut Visit,
) -> ControlFlow<()> {
    let (pile, step) = (&hand[hand.len() - laid[0] - laid[1]..], rules.face_down + 1);
    if rules.pick_up == PickUp::Sorted {
        if !pile.iter().rev().is_sorted() {
            return Continue(());
        }
        let mut left: Vec<_> =
            pile.chunk_by(PartialEq::eq).map(|run| (run[0], run.len())).collect();
        stacks.iter_mut().zip(laid).for_each(|(stack, laid)| stack.resize(laid, 0));
        return unsort(&mut left, stacks, step, &|pair| wins(rules, winner, pair), visit);
    }
    let card = |player: usize, at: usize| {
        let (turn, first) = match rules.pick_up {
            PickUp::Natural => (laid[player] - 1 - at, winner),
            PickUp::LoserFirst => (laid[player] - 1 - at, winner.other()),
            PickUp::AsPlayed => (at, Player::A),
            _ => return pile[player * laid[0] + at],
        };
        pile[turn + laid[1 - player].min(turn + usize::from(player != first as usize))]
    };
    let mut ties = (0..laid[0].min(laid[1]) - 1).step_by(step);
    if wins(rules, winner, [card(0, laid[0] - 1), card(1, laid[1] - 1)])
        && ties.all(|at| card(0, at) == card(1, at))
    {
        *stacks = [0, 1].map(|player| (0..laid[player]).map(|at| card(player, at)).collect());
        visit(stacks)?;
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
    let last = stacks.each_ref().map(|stack| stack.len() - 1);
    let tied = last[0].min(last[1]);
    // Ties before face-down cards, which fit anywhere: then no choice leads to a dead end.
    let ties = (0..tied).step_by(step).map(|at| (at, 0..2));
    let hidden = (0..last[0].max(last[1]))
        .filter(|at| at % step != 0)
        .flat_map(|at| [(at, 0..1), (at, 1..2)])
        .filter(|(at, players)| *at < last[players.start]);
    let slots: Vec<_> = ties.chain(hidden).collect();
    for (a, b) in (0..left.len().pow(2))
        .map(|pair| (pair / left.len(), pair % left.len()))
        .collect::<Vec<_>>()
    {
        if wins([left[a].0, left[b].0]) {
            (stacks[0][last[0]], stacks[1][last[1]]) = (left[a].0, left[b].0);
            (left[a].1, left[b].1) = (left[a].1 - 1, left[b].1 - 1);
            if left.iter().map(|(_, copies)| copies / 2).sum::<usize>() >= tied.div_ceil(step) {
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
