//! Every deal of a deck, in dictionary order.
//!
//! Under rules that treat the players alike, a deal and its mirror, with the hands swapped, are the
//! same game with the other winner. Where a census has both, it plays only the earlier.

use std::cmp::Ordering::{self, Equal, Greater, Less};
use std::ops::Range;

use super::batch::{RUN, Shape};
use super::summary::{Summary, naming_deal};
use super::{BATCH, Batch, DealList, Path, Simulator};
use crate::error::{Kind, Result};
use crate::war::deck::next_arrangement;
use crate::war::{Card, Deal, Deck};

/// Plays the deals numbered `part` of a census of those numbered `whole`. The summaries of parts
/// that make up the whole add up to its summary, but one part may count deals of another.
pub fn census(
    simulator: &Simulator,
    deck: Deck,
    whole: Range<u64>,
    part: Range<u64>,
) -> Result<Summary> {
    if part.is_empty() {
        return Ok(Summary::new());
    }
    let ends = [arrangement(deck, whole.start)?, arrangement(deck, whole.end - 1)?];
    let play =
        |wanted| Summary::of(simulator, &Arranged { deck, part: &part, ends: &ends, wanted });
    let played = if simulator.rules.is_symmetric() && deck.size().is_multiple_of(2) {
        match (play(Some(Role::Earlier)), play(Some(Role::Alone))) {
            (Ok(earlier), Ok(alone)) => Ok(earlier.with_mirrors().plus(alone)),
            (Err(one), Err(other)) => Err(if one.0 < other.0 { one } else { other }),
            (Err(failure), _) | (_, Err(failure)) => Err(failure),
        }
    } else {
        play(None)
    };
    Ok(played.map_err(|failure| naming_deal(failure, part.start))?.counted_from(part.start))
}

/// Gives `visit` `count` deals from number `start` in batches, each with the number of its first.
pub fn for_each_arranged(
    deck: Deck,
    start: u64,
    count: u64,
    mut visit: impl FnMut(&DealList, u64) -> Result<()>,
) -> Result<()> {
    let mut cards = arrangement(deck, start)?;
    for first in (start..start + count).step_by(BATCH) {
        let mut batch = DealList::default();
        for _ in (first..start + count).take(BATCH) {
            batch.push(cards.split_at(deck.half()).into());
            next_arrangement(&mut cards);
        }
        visit(&batch, first)?;
    }
    Ok(())
}

fn arrangement(deck: Deck, number: u64) -> Result<Vec<Card>> {
    let missing = || Kind::Limit.because(format!("the deck has no deal number {number}"));
    deck.arrangement(number).ok_or_else(missing)
}

/// How a deal stands to its mirror.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Earlier,
    Later,
    /// The mirror is the deal itself, or is not in the census.
    Alone,
}

/// A part of a census. Its runs hold only the deals in the wanted role, if one is given.
struct Arranged<'a> {
    deck: Deck,
    part: &'a Range<u64>,
    /// The first and last deal of the whole census.
    ends: &'a [Vec<Card>; 2],
    wanted: Option<Role>,
}

impl Arranged<'_> {
    /// The role of a deal, and how many of its first cards decide that.
    fn role(&self, cards: &[Card]) -> (Role, usize) {
        let (a, b) = cards.split_at(self.deck.half());
        let compare_mirror = |other: &[Card]| -> (Ordering, usize) {
            let mut orders =
                b.iter().chain(a).zip(other).map(|(one, other)| one.cmp(other)).zip(1..);
            let (order, read) = orders.find(|(order, _)| order.is_ne()).unwrap_or((Equal, b.len()));
            (order, a.len() + read.min(b.len()))
        };
        let (order, read) = compare_mirror(cards);
        let (role, end) = match order {
            Equal => return (Role::Alone, read),
            Less => (Role::Later, &self.ends[0]),
            Greater => (Role::Earlier, &self.ends[1]),
        };
        let (to_end, also_read) = compare_mirror(end);
        (if to_end == order { Role::Alone } else { role }, read.max(also_read))
    }

    fn cards(&self, index: usize) -> Vec<Card> {
        self.deck.arrangement(self.part.start + index as u64).expect("the census has this deal")
    }
}

impl Batch for Arranged<'_> {
    fn count(&self) -> usize {
        (self.part.end - self.part.start) as usize
    }

    fn deal(&self, index: usize) -> Deal {
        self.deck.split(&self.cards(index))
    }

    fn shape(&self) -> Shape {
        self.deck.into()
    }

    /// The deals that share the cards which decide a role come in a block, taken or skipped whole.
    fn fill(&self, mut index: usize, _: Path, run: &mut DealList) -> usize {
        let (mut cards, half) = (self.cards(index), self.deck.half());
        while index < self.count() && run.cards.len() < 2 * RUN {
            let (role, shared) = self.wanted.map_or((None, 0), |_| {
                let (role, shared) = self.role(&cards);
                (Some(role), shared)
            });
            let block = orders_from(&cards[shared..]).min((self.count() - index) as u64) as usize;
            if role == self.wanted {
                let (start, taken) = (run.cards.len(), block.min(RUN / cards.len() + 1));
                for _ in 0..taken {
                    run.cards.extend_from_slice(&cards);
                    next_arrangement(&mut cards);
                }
                run.list_equal_deals(start, index, [half, cards.len() - half]);
                index += taken;
            } else {
                cards[shared..].sort_unstable_by(|one, other| other.cmp(one));
                next_arrangement(&mut cards);
                index += block;
            }
        }
        index
    }
}

/// The orders of these cards that do not come before this one in dictionary order.
fn orders_from(cards: &[Card]) -> u64 {
    let (mut orders, mut later) = (1, 0);
    for (first, &card) in cards.iter().enumerate().rev() {
        let rest = &cards[first..];
        let alike = rest.iter().filter(|&&other| other == card).count() as u128;
        let higher = rest.iter().filter(|&&other| other > card).count() as u128;
        later += orders * higher / alike;
        orders = orders * rest.len() as u128 / alike;
    }
    later as u64 + 1
}
