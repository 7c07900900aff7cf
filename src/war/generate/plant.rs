//! Random deals, and deals with a tie of a chosen depth built into them.

use std::iter::successors;
use std::ops::ControlFlow::{Break, Continue};

use super::ancestors::walk;
use crate::random::Random;
use crate::war::{Card, Deal, Dealing, Deck, Rules, Spec};

/// The most rounds that are undone from a planted position, and the most positions looked at.
const ROUNDS_UNDONE: u64 = 32;
const POSITIONS_VISITED: usize = 48;
/// The most cards by which a planted position's split differs from a deal's.
const MOST_SHIFT: usize = 3;

/// A random deal in the manner of `spec`, which may yet break its limit on hands.
pub fn random_deal(spec: &Spec, random: &mut Random) -> Deal {
    let mut cards = match spec.dealing {
        Dealing::AnySplit if random.one_in(2) => {
            Deck { ranks: 2 + random.below(spec.deck.ranks - 1), ..spec.deck }.cards()
        }
        _ => spec.deck.cards(),
    };
    random.shuffle(&mut cards);
    let split = match spec.dealing {
        Dealing::Halves => spec.deck.half(),
        Dealing::AnySplit => 1 + random.below(cards.len() - 1),
        Dealing::AnyCards => return any_cards(spec, cards, random),
    };
    let b = cards.split_off(split);
    [cards, b]
}

/// Mostly cards from one pack, and now and then a hand of the least or the greatest size.
fn any_cards(spec: &Spec, mut pack: Vec<Card>, random: &mut Random) -> Deal {
    let half = spec.deck.half().min(spec.max_hand);
    // Each table is of (choice, weight).
    let sizes = match random.weighted(&[(Some(spec.max_hand), 1), (Some(half), 75), (None, 124)]) {
        Some(both) => [both; 2],
        None => [(); 2].map(|()| {
            let extreme = random.weighted(&[(Some(spec.max_hand), 1), (Some(1), 3), (None, 12)]);
            extreme.unwrap_or_else(|| 1 + random.below(half))
        }),
    };
    while pack.len() < sizes[0] + sizes[1] {
        pack.push(*random.pick(&pack[..spec.deck.size()]));
    }
    [pack[..sizes[0]].to_vec(), pack[sizes[0]..sizes[0] + sizes[1]].to_vec()]
}

/// Tries for a deal that `spec` allows, in which one player wins some rounds and then `ties` ties
/// follow. With `to_the_end`, the other player's cards end during or just after those ties.
pub fn planted(spec: &Spec, ties: usize, to_the_end: bool, random: &mut Random) -> Option<Deal> {
    let rules = &spec.rules;
    let deal = random_deal(spec, random);
    let mut cards = deal.concat();
    // Some ties cannot start from equal hands, so shift a few cards and undo rounds afterwards.
    let shift = if random.one_in(2) { random.below(2 * MOST_SHIFT + 1) } else { MOST_SHIFT };
    let split = (deal[0].len() + shift)
        .checked_sub(MOST_SHIFT)
        .filter(|&split| 0 < split && split < cards.len())?;
    let leader = random.below(2);
    let shorter = split.min(cards.len() - split);
    let room = shorter.checked_sub(rules.fewest_cards_for(ties))?;
    let lead = if to_the_end {
        room.saturating_sub(random.below(rules.face_down + 2))
    } else {
        random.below(room)
    };
    arrange(&mut cards, split, (leader, lead), ties, rules, random)?;

    let (mut chosen, mut allowed, mut visited) = (None, 0, 0);
    walk(
        [&cards[..split], &cards[split..]],
        None,
        ROUNDS_UNDONE,
        (rules, &mut random.branch(0)),
        |hands, _| {
            if spec.allows_sizes(hands.map(<[Card]>::len)) {
                allowed += 1;
                if random.one_in(allowed) {
                    chosen = Some(hands.map(<[Card]>::to_vec));
                }
            }
            visited += 1;
            if visited < POSITIONS_VISITED { Continue(()) } else { Break(()) }
        },
    );
    chosen
}

/// Swaps cards until `leader` wins the first `lead` rounds and `ties` ties follow.
fn arrange(
    cards: &mut [Card],
    split: usize,
    (leader, lead): (usize, usize),
    ties: usize,
    rules: &Rules,
    random: &mut Random,
) -> Option<()> {
    let mut fixed = vec![false; cards.len()];
    let sizes = [split, cards.len() - split];
    let next_flip = |at: &[usize; 2]| {
        let face_down = rules.face_down_with([0, 1].map(|p| sizes[p].saturating_sub(at[p] + 1)));
        Some([0, 1].map(|player| at[player] + face_down[player] + 1))
    };
    let tied = successors(Some([lead; 2]), next_flip).take(ties).map(|at| (at, true));
    for ([at, other_at], tie) in tied.chain((0..lead).map(|at| ([at; 2], false))) {
        let pair = [at, split + other_at];
        fixed[at] = true;
        let from = random.below(cards.len());
        let partner = (from..cards.len())
            .chain(0..from)
            .find(|&other| !fixed[other] && (cards[other] == cards[at]) == tie)?;
        cards.swap(pair[1], partner);
        fixed[pair[1]] = true;
        if !tie && rules.beats(cards[pair[1 - leader]], cards[pair[leader]]) {
            cards.swap(pair[0], pair[1]);
        }
    }
    Some(())
}
