//! The tree of earlier positions that flow into a game.

use std::ops::ControlFlow::{self, Break, Continue};

use crate::random::Random;
use crate::war::undo::{last_rounds, without_pile};
use crate::war::{Card, Deal, PlayedDeal, Player, Position, Round, Rules};

/// The sorted pick-up gives a position very many predecessors, and a walk takes only so many.
const MAX_BRANCHES: usize = 64;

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
            let _ = last_rounds(rules, winner, hands, &mut stacks, |stacks| {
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

/// Visits the positions that join a game after `round` rounds, which is below the game's count.
/// Each comes with its distance from the game's end or cycle, which is at most `max_distance`.
pub(super) fn walk_back(
    game: &PlayedDeal,
    round: u64,
    max_distance: u64,
    (rules, random): (&Rules, &mut Random),
    mut visit: impl FnMut([&[Card]; 2], u64) -> ControlFlow<()>,
) {
    // Enter a cycle's first position from the cycle, or the walk would go round it for ever.
    let on_entry = game.outcome.cycle().is_some_and(|(start, _)| start == round);
    let round = if on_entry { game.outcome.rounds } else { round };
    let (mut position, mut scratch, mut before) =
        (Position::new(game.hands()), Round::default(), None);
    for played in 1..=round {
        before = (played == round).then(|| position.deal());
        position.skip_round(rules, &mut scratch);
    }
    let distance = game.distance().saturating_sub(round);
    let skip = before.as_ref().map(|[a, b]| [&a[..], &b[..]]);
    let levels = max_distance.saturating_sub(distance);
    walk(position.hands(), skip, levels, (rules, random), |hands, level| {
        visit(hands, distance + level)
    });
}

/// The longest game found among `positions` ancestors of a game's early positions, with hands
/// of the same sizes. When `go_on` says no, it returns the best so far.
pub fn longest_ancestor(
    game: &PlayedDeal,
    rules: &Rules,
    positions: u64,
    random: &mut Random,
    go_on: impl Fn() -> bool,
) -> Deal {
    let (mut best, mut best_distance) = (game.deal.clone(), game.distance());
    let mut visited = 0;
    for round in 0..game.distance() {
        // One huge tree must not take all the work from those after it.
        let last = visited + (positions - visited).div_ceil(2);
        visited += round / 4;
        walk_back(game, round, u64::MAX, (rules, random), |hands, distance| {
            if distance > best_distance && hands[0].len() == game.deal[0].len() {
                (best, best_distance) = (hands.map(<[Card]>::to_vec), distance);
            }
            visited += 1;
            if visited >= last || (visited % 4096 == 0 && !go_on()) {
                Break(())
            } else {
                Continue(())
            }
        });
        if visited >= positions || !go_on() {
            break;
        }
    }
    best
}
