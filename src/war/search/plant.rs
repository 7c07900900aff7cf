//! Random deals, and deals with a tie of a chosen depth built into them.

use std::ops::ControlFlow::{Break, Continue};

use super::undo::walk;
use crate::random::Random;
use crate::war::{Card, Deal, Dealing, Deck, Rules, Spec};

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
    let sizes = match random.below(200) {
        0 => [spec.max_hand; 2],
        1..=75 => [half; 2],
        _ => [(); 2].map(|()| match random.below(16) {
            0 => spec.max_hand,
            1..=3 => 1,
            _ => 1 + random.below(half),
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
    let shift = if random.one_in(2) { random.below(7) } else { 3 };
    let split =
        (deal[0].len() + shift).checked_sub(3).filter(|&split| 0 < split && split < cards.len())?;
    let leader = random.below(2);
    let shorter = split.min(cards.len() - split);
    let up_to_last_tie = ties.checked_sub(1).map_or(0, |earlier| rules.cards_laid(earlier));
    let room = shorter.checked_sub(up_to_last_tie)?;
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
        32,
        (rules, &mut random.branch(0)),
        |hands, _| {
            if spec.allows_sizes(hands.map(<[Card]>::len)) {
                allowed += 1;
                if random.one_in(allowed) {
                    chosen = Some(hands.map(<[Card]>::to_vec));
                }
            }
            visited += 1;
            if visited < 48 { Continue(()) } else { Break(()) }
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
    let tied = (0..ties).map(|tie| (lead + tie * (rules.face_down + 1), true));
    for (at, tie) in tied.chain((0..lead).map(|at| (at, false))) {
        let pair = [at, split + at];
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
