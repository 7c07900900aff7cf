//! A source of valid deals that are aimed at the hard cases of one problem.

use std::cmp::Reverse;
use std::ops::ControlFlow::{Break, Continue};

use super::aims::{deepest_named_tie, huge_tie};
use super::ancestors::{longest_ancestor, walk_back};
use super::known::known_games;
use super::plant::{planted, random_deal};
use crate::error::{Kind, Poll, Result};
use crate::random::Random;
use crate::war::testdata::Records;
use crate::war::{Card, Deal, PickUp, PlayedDeal, Spec, Verdict};

/// No sampled game lays more cards, so that a plain solution stays well within its time.
const MOST_WORK: u64 = 200_000;
/// The cards laid, roughly, in the search for the records.
const SAMPLING_WORK: u64 = 1_000_000;
/// The earlier positions from which a record is tried for a longer game.
const ANCESTORS_A_RECORD: u64 = 20_000;
/// The most earlier positions that are looked at for a relative of a game.
const ANCESTORS_A_RELATIVE: usize = 60;
const DEEPEST_COMEBACK: usize = 32;
const COMEBACKS_A_DEPTH: usize = 6;
const TRIES_A_DEAL: usize = 10_000;
const TRIES_A_TIE: usize = 32;

/// A way to come by a deal. A relative of a game is a deal that joins it after some rounds.
#[derive(Clone, Copy)]
pub(super) enum Source {
    /// A random deal.
    Shuffle,
    /// A known deal or a record.
    Special,
    /// A relative of one of those.
    RelativeOfSpecial,
    /// One player wins round after round.
    OneSided,
    /// A tie as deep as the deck allows.
    DeepestTie,
    /// A relative of a game that goes on after a deep tie.
    RelativeOfComeback,
    /// A tie of a random depth.
    Tie,
}

/// How often each source is chosen.
const SOURCES: [(Source, usize); 8] = [
    (Source::Shuffle, 4),
    (Source::Special, 1),
    (Source::RelativeOfSpecial, 2),
    (Source::Shuffle, 1),
    (Source::OneSided, 1),
    (Source::DeepestTie, 1),
    (Source::RelativeOfComeback, 3),
    (Source::Tie, 7),
];

/// A problem's ranges, and the most extreme games that a quick search finds within them.
#[derive(Clone, Debug)]
pub struct Sampler {
    /// The ranges.
    pub spec: Spec,
    /// The extremes.
    pub records: Records,
    /// The known deals that the problem allows, and the records.
    pub(super) specials: Vec<PlayedDeal>,
    /// Deep ties that do not settle the game, so that the order of their cards comes to matter.
    comebacks: Vec<PlayedDeal>,
}

impl Sampler {
    /// Looks for the extremes, always with the same seed, so that they belong to the problem.
    pub fn new(spec: Spec, poll: Poll) -> Result<Self> {
        let (records, specials, comebacks) = Default::default();
        let mut sampler = Self { spec, records, specials, comebacks };
        let random = &mut Random::new(0);
        sampler.look_for_records(random, poll)?;
        for ties in (1..=spec.deepest_tie()).take(DEEPEST_COMEBACK).chain(huge_tie(&spec)) {
            poll()?;
            let found = sampler.comebacks_from(ties, random);
            sampler.comebacks.extend(found);
        }
        sampler.specials = known_games(&spec);
        sampler.specials.retain(|game| spec.check_outcome(&game.outcome).is_ok());
        sampler.specials.iter().for_each(|game| sampler.records.note(game));
        sampler.specials.extend(sampler.records.games().cloned());
        if sampler.specials.is_empty() {
            return Err(Kind::NotFound.because("found no deal within the problem's ranges"));
        }
        Ok(sampler)
    }

    /// One valid deal, from a randomly chosen source.
    pub fn aimed(&self, random: &mut Random) -> PlayedDeal {
        let attempt = |_| self.take_from(random.weighted(&SOURCES), random);
        (0..TRIES_A_DEAL).find_map(attempt).unwrap_or_else(|| self.specials[0].clone())
    }

    /// Tries for a valid deal from one source.
    pub(super) fn take_from(&self, source: Source, random: &mut Random) -> Option<PlayedDeal> {
        let deal = match source {
            Source::Shuffle => random_deal(&self.spec, random),
            Source::Special => return Some(random.pick(&self.specials).clone()),
            Source::RelativeOfSpecial => {
                let game = random.pick(&self.specials);
                let latest = game.outcome.rounds >> random.below(4);
                self.relative(game, random.below(latest as usize) as u64, random)?
            }
            Source::OneSided => planted(&self.spec, 0, true, random)?,
            Source::DeepestTie => planted(&self.spec, self.spec.deepest_tie(), true, random)?,
            Source::RelativeOfComeback if !self.comebacks.is_empty() => {
                self.relative(random.pick(&self.comebacks), 0, random)?
            }
            Source::RelativeOfComeback | Source::Tie => self.tied(random)?,
        };
        self.valid(deal)
    }

    /// Tries for a deal that ends in a draw.
    pub(super) fn drawn(&self, random: &mut Random) -> Option<PlayedDeal> {
        let ties = self.spec.deepest_tie();
        let mut tries =
            (0..TRIES_A_TIE).filter_map(|_| self.valid(planted(&self.spec, ties, true, random)?));
        tries.find(|game| game.outcome.verdict() == Verdict::Draw)
    }

    /// Tries for a deal that joins a game after `round` rounds of it.
    pub(super) fn relative(
        &self,
        game: &PlayedDeal,
        round: u64,
        random: &mut Random,
    ) -> Option<Deal> {
        let (mut last, mut left) = (None, 1 + random.below(ANCESTORS_A_RELATIVE));
        walk_back(game, round, u64::MAX, (&self.spec.rules, random), |hands, _| {
            if self.spec.allows_sizes(hands.map(<[Card]>::len)) {
                last = Some(hands.map(<[Card]>::to_vec));
            }
            left -= 1;
            if left > 0 { Continue(()) } else { Break(()) }
        });
        last
    }

    fn valid(&self, deal: Deal) -> Option<PlayedDeal> {
        // When cards are picked up as played, most deals of a large deck outlast any budget.
        let cards = match self.spec.rules.pick_up {
            PickUp::AsPlayed => MOST_WORK.min(2 * self.spec.deck.size().max(32).pow(2) as u64),
            _ => MOST_WORK,
        };
        self.spec.admit(deal, cards)
    }

    fn look_for_records(&mut self, random: &mut Random, poll: Poll) -> Result<()> {
        let mut work = 0;
        while work < SAMPLING_WORK {
            poll()?;
            let deal = match random.weighted(&[(Source::Tie, 1), (Source::Shuffle, 3)]) {
                Source::Tie => self.tied(random),
                _ => Some(random_deal(&self.spec, random)),
            };
            let cards = deal.as_ref().map_or(0, |[a, b]| a.len() + b.len());
            let game = deal.and_then(|deal| self.valid(deal));
            work += 64 + cards as u64 + game.as_ref().map_or(0, |it| it.outcome.flips.min(4096));
            game.inspect(|game| self.records.note(game));
        }
        for game in self.records.clone().farthest() {
            let rules = &self.spec.rules;
            let longer = longest_ancestor(game, rules, ANCESTORS_A_RECORD, random, || true);
            self.valid(longer).inspect(|game| self.records.note(game));
        }
        Ok(())
    }

    /// Tries for a deal with a tie. One in four may be of any depth, and two in three come where a
    /// player's cards end.
    fn tied(&self, random: &mut Random) -> Option<Deal> {
        let deepest =
            if random.one_in(4) { self.spec.deepest_tie() } else { deepest_named_tie(&self.spec) };
        let (ties, to_the_end) = (1 + random.below(deepest), !random.one_in(3));
        (0..TRIES_A_TIE).find_map(|_| planted(&self.spec, ties, to_the_end, random))
    }

    /// The games that go on longest after a planted tie, from both sides of the table.
    fn comebacks_from(&self, ties: usize, random: &mut Random) -> Vec<PlayedDeal> {
        let tries = (2000 * ties / self.spec.deck.size()).clamp(8, 20_000);
        // After a huge tie, play that went on would seldom end.
        let to_the_end = ties > self.spec.deepest_tie();
        let planted =
            (0..tries).filter_map(|_| self.valid(planted(&self.spec, ties, to_the_end, random)?));
        let mut deep: Vec<_> =
            planted.filter(|game| game.outcome.deepest_tie >= ties as u64).collect();
        deep.retain(|game| game.outcome.winner().is_some());
        deep.sort_by_key(|game| Reverse(game.outcome.rounds));
        let deals = deep
            .into_iter()
            .take(COMEBACKS_A_DEPTH)
            .flat_map(|PlayedDeal { deal: [a, b], .. }| [[a.clone(), b.clone()], [b, a]]);
        deals.filter_map(|deal| self.valid(deal)).collect()
    }
}
