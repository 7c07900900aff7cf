//! Putting one input together, deal by deal, with as few repeats as the deck allows.

use std::collections::HashSet;

use super::Generator;
use super::sampler::Source as Aimed;
use crate::error::{Poll, Result};
use crate::random::Random;
use crate::war::testdata::SMALL_DECK;
use crate::war::{Deal, Dealing, PlayedDeal};

/// The draws from one source for a deal that is new and of the right lot.
const TRIES_A_SOURCE: usize = 12;
/// When so many sources in a row give no such deal, the lot is taken to be used up.
const TRIES_A_DEAL: usize = 32;
/// The deals of which the largest is taken.
const TRIES_FOR_SIZE: usize = 24;
/// One in this many small inputs gets a given kind of extreme deal.
const EXTREME_ODDS: usize = 12;
/// One deal in this many comes twice in a row, which shows state that a solution has left over.
const REPEAT_ODDS: usize = 25;

#[derive(Clone, Copy)]
pub(super) enum Source {
    /// One of the sampler's.
    Aimed(Aimed),
    Record,
    Long,
    Endless,
    Largest,
    Draw,
}

/// How often each source is chosen.
pub(super) const USUAL: &[(Source, usize)] = &[
    (Source::Aimed(Aimed::Shuffle), 9),
    (Source::Aimed(Aimed::Special), 1),
    (Source::Aimed(Aimed::RelativeOfSpecial), 3),
    (Source::Aimed(Aimed::OneSided), 2),
    (Source::Aimed(Aimed::DeepestTie), 2),
    (Source::Aimed(Aimed::RelativeOfComeback), 6),
    (Source::Aimed(Aimed::Tie), 13),
    (Source::Record, 1),
    (Source::Long, 2),
    (Source::Endless, 1),
];
/// Draws have longer answers than wins, so an input of these has about the longest output.
pub(super) const MOSTLY_DRAWS: &[(Source, usize)] =
    &[(Source::Draw, 6), (Source::Aimed(Aimed::Tie), 1), (Source::Aimed(Aimed::Shuffle), 1)];

/// The scarce deals that one case may use: every deal belongs to one of the lots. Cases are made
/// apart from each other, so this is what keeps such a deal from coming in all of them.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Lot {
    pub number: usize,
    pub lots: usize,
}

impl Lot {
    pub const ALL: Self = Self { number: 0, lots: 1 };

    fn has(self, [a, b]: &Deal) -> bool {
        let start = Random::new(a.len() as u64);
        let mut hash = a.iter().chain(b).fold(start, |hash, &card| hash.branch(card.into()));
        hash.below(self.lots) == self.number
    }
}

/// An input in the making.
pub(super) struct Input<'a> {
    generator: &'a Generator,
    lot: Lot,
    pub random: Random,
    pub deals: Vec<Deal>,
    /// The deals that it has, and any that are kept for another case.
    pub taken: HashSet<Deal>,
}

impl<'a> Input<'a> {
    pub fn new(generator: &'a Generator, lot: Lot, random: Random) -> Self {
        Self { generator, lot, random, deals: Vec::new(), taken: HashSet::new() }
    }

    /// Adds a deal unless it is taken, and says whether it did.
    pub fn push(&mut self, deal: Deal) -> bool {
        let is_new = self.taken.insert(deal.clone());
        self.deals.extend(is_new.then_some(deal));
        is_new
    }

    /// Adds the kinds of deal that narrower subtasks forbid. An input with little room gets
    /// each only now and then.
    pub fn add_extremes(&mut self, count: usize) {
        let mut sources = vec![Source::Long];
        sources.extend((!self.generator.endless.is_empty()).then_some(Source::Endless));
        let sizes_vary = self.generator.sampler.spec.dealing != Dealing::Halves;
        sources.extend(sizes_vary.then_some(Source::Largest));
        let has_room = count > 2 * sources.len();
        for source in sources {
            if self.deals.len() < count && (has_room || self.random.one_in(EXTREME_ODDS)) {
                (0..TRIES_A_DEAL).any(|_| self.add_from(source));
            }
        }
    }

    /// The input, filled up to `count` deals and shuffled.
    pub fn fill(
        mut self,
        count: usize,
        sources: &[(Source, usize)],
        poll: Poll,
    ) -> Result<Vec<Deal>> {
        let room = (count - self.deals.len()).min(count / 2);
        let repeats = (0..room).filter(|_| self.random.one_in(REPEAT_ODDS)).count();
        while self.deals.len() + repeats < count {
            poll()?;
            let added = (0..TRIES_A_DEAL).any(|_| {
                let source = self.random.weighted(sources);
                self.add_from(source)
            });
            if !added {
                self.make_room();
            }
        }
        self.random.shuffle(&mut self.deals);
        let with_repeat = |(place, deal)| vec![deal; if place < repeats { 2 } else { 1 }];
        let mut runs: Vec<_> = self.deals.into_iter().enumerate().map(with_repeat).collect();
        self.random.shuffle(&mut runs);
        Ok(runs.concat())
    }

    /// When a small deck has nothing new, first all lots are open, and then all deals again.
    fn make_room(&mut self) {
        if self.lot != Lot::ALL {
            self.lot = Lot::ALL;
        } else {
            self.taken.clear();
            self.push(self.generator.sampler.aimed(&mut Random::new(self.deals.len() as u64)).deal);
        }
    }

    fn add_from(&mut self, source: Source) -> bool {
        let is_scarce = matches!(
            source,
            Source::Aimed(Aimed::Special | Aimed::RelativeOfSpecial | Aimed::RelativeOfComeback)
                | Source::Record
                | Source::Long
                | Source::Endless
        );
        for _ in 0..TRIES_A_SOURCE {
            let Some(PlayedDeal { deal, .. }) = self.take_from(source) else { return false };
            let is_plentiful = !is_scarce && deal[0].len() + deal[1].len() > SMALL_DECK;
            if (is_plentiful || self.lot.has(&deal)) && self.push(deal) {
                return true;
            }
        }
        false
    }

    /// Tries for a valid deal.
    fn take_from(&mut self, source: Source) -> Option<PlayedDeal> {
        let (generator, sampler, random) =
            (self.generator, &self.generator.sampler, &mut self.random);
        let mut related = |games: &[PlayedDeal]| {
            generator.relative(games.get(random.below(games.len()))?, random)
        };
        match source {
            Source::Aimed(source) => sampler.take_from(source, random),
            Source::Record => Some(random.pick(&generator.champions).clone()),
            Source::Long => related(&generator.long),
            Source::Endless => related(&generator.endless),
            Source::Largest => {
                (0..TRIES_FOR_SIZE).map(|_| sampler.aimed(random)).max_by_key(|game| {
                    let [a, b] = game.hands().map(<[_]>::len);
                    (a + b, a.max(b))
                })
            }
            Source::Draw => sampler.drawn(random),
        }
    }
}
