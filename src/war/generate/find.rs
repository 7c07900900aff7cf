//! Deals with a wanted outcome: sampled, planted, or reached backwards from a special game.

use std::collections::HashSet;
use std::ops::ControlFlow::{Break, Continue};
use std::ops::RangeInclusive;

use super::ancestors::walk_back;
use super::known::known_games;
use super::plant::planted;
use crate::error::{Kind, Result, counted};
use crate::random::Random;
use crate::war::bulk::{Batch, Shuffled, Simulator, for_each_arranged};
use crate::war::{Card, Deal, Deck, Ending, Outcome, PlayedDeal, RunOut, Spec, Verdict};

/// The work, in cards laid, after which a search that finds nothing new gives up: a second or two.
pub const DEFAULT_PATIENCE: u64 = 100_000_000;

/// A deck with no more deals than this is searched to the end before giving up.
const SMALL_DECK: u64 = 4_000_000;
/// The random deals between two turns of planting and walking, for a deck of up to 16 cards.
const DEALS_A_TURN: usize = 4096;
const DEALS_A_WALK: usize = 64;
const PLANTS_A_WALK: usize = 4;
const GAMES_KEPT: usize = 16;
const POSITIONS_A_WALK: u64 = 2000;
/// Few, so that the deals found do not all come from one corner of one tree.
const TRIES_A_WALK: usize = 8;

/// What a deal's outcome must be.
#[derive(Clone, Debug)]
pub struct Wish {
    /// Who wins, if it matters.
    pub verdict: Option<Verdict>,
    /// Why, if it matters.
    pub ending: Option<Ending>,
    /// The rounds.
    pub rounds: RangeInclusive<u64>,
    /// The deepest tie.
    pub tie_depth: RangeInclusive<u64>,
    /// If given, the game is endless and its cycle starts here.
    pub cycle_start: Option<RangeInclusive<u64>>,
}

impl Wish {
    fn allows(&self, verdict: Verdict, ending: Ending) -> bool {
        self.verdict.is_none_or(|wanted| wanted == verdict)
            && self.ending.is_none_or(|wanted| wanted == ending)
            && (self.cycle_start.is_none() || ending == Ending::Cycle)
    }

    fn is_met_by(&self, outcome: &Outcome) -> bool {
        self.allows(outcome.verdict(), outcome.ending())
            && self.rounds.contains(&outcome.rounds)
            && self.tie_depth.contains(&outcome.deepest_tie)
            && self
                .cycle_start
                .iter()
                .zip(outcome.cycle())
                .all(|(range, (start, _))| range.contains(&start))
    }

    /// The least and greatest [`Outcome::distance`] of a wanted deal that ends as `outcome` does.
    fn distance(&self, outcome: &Outcome) -> (u64, u64) {
        let period = outcome.cycle().map_or(0, |(_, period)| period);
        let (least, most) =
            self.cycle_start.clone().map_or((0, u64::MAX), RangeInclusive::into_inner);
        (
            least.max(self.rounds.start().saturating_sub(period)),
            most.min(self.rounds.end().saturating_sub(period)),
        )
    }

    /// Refuses at once what the deck and rules plainly exclude.
    fn check(&self, spec: &Spec) -> Result<()> {
        let deepest = spec.deepest_tie() as u64;
        if *self.tie_depth.start() > deepest {
            return Err(Kind::NotFound.because(format!(
                "no tie with this deck and these rules is deeper than {deepest}"
            )));
        }
        let ties = deepest > 0 && *self.tie_depth.end() > 0;
        let win =
            |ending| self.allows(Verdict::AWins, ending) || self.allows(Verdict::BWins, ending);
        let possible = win(Ending::AllCards)
            || self.allows(Verdict::Endless, Ending::Cycle)
            || (ties && self.allows(Verdict::Draw, Ending::RanOut))
            || (ties && spec.rules.run_out != RunOut::Draw && win(Ending::RanOut));
        let reason = "no game with this deck and these rules can be all that is asked at once";
        if possible { Ok(()) } else { Err(Kind::NotFound.because(reason)) }
    }
}

struct Search<'a> {
    wish: &'a Wish,
    spec: Spec,
    simulator: &'a Simulator<'a>,
    random: Random,
    count: usize,
    found: Vec<Deal>,
    seen: HashSet<Deal>,
    /// The longest games seen that end in the wanted way.
    games: Vec<PlayedDeal>,
    /// The latest such game, which brings variety.
    latest: Option<PlayedDeal>,
    /// Work since the last new deal. It never counts time, so a seed always gives the same deals.
    idle: u64,
}

/// `count` distinct deals of the whole deck that meet the wish.
pub fn find(
    wish: &Wish,
    count: usize,
    deck: Deck,
    simulator: &Simulator,
    seed: u64,
    patience: u64,
) -> Result<Vec<Deal>> {
    let spec = Spec::halves(deck, simulator.rules);
    wish.check(&spec)?;
    let all_deals = deck.deals().filter(|&deals| deals <= SMALL_DECK);
    let patience = all_deals.map_or(patience, |deals| patience.min(deals));
    let (found, seen, games, latest) = Default::default();
    let mut search = Search {
        wish,
        spec,
        simulator,
        random: Random::new(seed),
        count,
        found,
        seen,
        games,
        latest,
        idle: 0,
    };
    known_games(&spec).into_iter().for_each(|game| search.keep(game));
    while search.found.len() < count && search.idle <= patience {
        let count = (DEALS_A_TURN * 256 / deck.size().pow(2)).clamp(1, DEALS_A_TURN);
        let seed = search.random.word();
        for batch in (Shuffled { deck, seed, start: 0, count }).batches() {
            search.try_batch(&batch)?;
        }
        for _ in 0..count.div_ceil(DEALS_A_WALK) {
            search.try_planting()?;
            search.try_walking()?;
        }
    }
    if let Some(deals) = all_deals.filter(|_| search.found.len() < count) {
        for_each_arranged(deck, 0, deals, |batch, _| search.try_batch(batch))?;
    }
    let found = search.found.len();
    match all_deals {
        _ if found == count => Ok(search.found),
        Some(deals) => Err(Kind::NotFound.because(format!(
            "of all {deals} deals of this deck, {found} meet the request, which was for {count}"
        ))),
        None => Err(Kind::NotFound.because(format!(
            "the search found {} of the {count} wanted; there may be no more, or a larger budget= may find them",
            counted(found, "deal")
        ))),
    }
}

impl Search<'_> {
    fn try_batch(&mut self, batch: &impl Batch) -> Result<()> {
        if self.found.len() == self.count {
            return Ok(());
        }
        let outcomes = self.simulator.outcomes(batch).map_err(|(_, error)| error)?;
        for (index, outcome) in outcomes.into_iter().enumerate() {
            let outcome = outcome.expect("the search sets no limit on rounds");
            // Bulk play is several times as fast on a game that ends as on an endless one.
            self.idle +=
                1 + if outcome.cycle().is_some() { 4 * outcome.flips } else { outcome.flips / 4 };
            if self.wish.is_met_by(&outcome) || self.is_worth_keeping(&outcome) {
                self.consider(PlayedDeal { deal: batch.deal(index), outcome });
            }
        }
        Ok(())
    }

    fn try_planting(&mut self) -> Result<()> {
        let deepest = (self.spec.deepest_tie() as u64).min(*self.wish.tie_depth.end());
        for _ in 0..PLANTS_A_WALK {
            let drawn =
                self.wish.verdict == Some(Verdict::Draw) && self.spec.rules.run_out != RunOut::Draw;
            let least = if drawn { deepest } else { *self.wish.tie_depth.start() };
            let ties = self.random.within(&(least as i64..=deepest as i64)) as usize;
            let to_the_end = self.random.one_in(2);
            self.idle += 8 * self.spec.deck.size() as u64;
            if let Some(deal) = planted(&self.spec, ties, to_the_end, &mut self.random) {
                self.try_deal(deal)?;
            }
        }
        Ok(())
    }

    fn try_walking(&mut self) -> Result<()> {
        if self.games.is_empty() {
            return Ok(());
        }
        let latest = self.latest.take().filter(|_| self.random.one_in(2));
        let game = latest.unwrap_or_else(|| self.random.pick(&self.games).clone());
        let (least, most) = self.wish.distance(&game.outcome);
        // Start a little short of a wanted distance; on a cycle, anywhere round it.
        let aim = self.random.within(
            &(least.min(most).min(game.distance()) as i64..=most.min(game.distance()) as i64),
        );
        let back = 1 << self.random.below(7);
        let round = game.distance() - aim as u64 + self.random.below(back) as u64;
        let round = round.min(game.outcome.rounds.saturating_sub(1));
        let (mut tries, mut farthest, mut visited) = (Vec::new(), (game.distance(), None), 0);
        let (spec, mut order) = (&self.spec, self.random.branch(0));
        walk_back(&game, round, most, (&spec.rules, &mut order), |hands, distance| {
            let deal = || hands.map(<[Card]>::to_vec);
            if spec.allows_sizes(hands.map(<[Card]>::len)) {
                if distance >= least {
                    tries.extend(Some(deal()).filter(|deal| !self.seen.contains(deal)));
                } else if distance > farthest.0 {
                    farthest = (distance, Some(deal()));
                }
            }
            visited += 1;
            if visited < POSITIONS_A_WALK && tries.len() < TRIES_A_WALK {
                Continue(())
            } else {
                Break(())
            }
        });
        self.idle += round + visited * spec.deck.size() as u64 / 8;
        tries.into_iter().chain(farthest.1).try_for_each(|deal| self.try_deal(deal))
    }

    fn try_deal(&mut self, deal: Deal) -> Result<()> {
        (self.simulator.budget.poll)()?;
        let game = PlayedDeal::new(deal, &self.spec.rules, self.simulator.budget)?;
        self.idle += game.outcome.flips + 32;
        self.consider(game);
        Ok(())
    }

    fn consider(&mut self, game: PlayedDeal) {
        if self.found.len() < self.count
            && self.wish.is_met_by(&game.outcome)
            && self.seen.insert(game.deal.clone())
        {
            self.found.push(game.deal.clone());
            self.idle = 0;
        }
        self.keep(game);
    }

    /// Whether a game ends in the wanted way, and is longer than some kept game.
    fn is_worth_keeping(&self, outcome: &Outcome) -> bool {
        self.wish.allows(outcome.verdict(), outcome.ending())
            && self
                .games
                .get(GAMES_KEPT - 1)
                .is_none_or(|last| outcome.distance() > last.distance())
    }

    fn keep(&mut self, game: PlayedDeal) {
        if self.wish.allows(game.outcome.verdict(), game.outcome.ending()) {
            self.latest = Some(game.clone());
        }
        if self.is_worth_keeping(&game.outcome)
            && self.games.iter().all(|kept| kept.deal != game.deal)
        {
            let place = self.games.partition_point(|kept| kept.distance() >= game.distance());
            self.games.insert(place, game);
            self.games.truncate(GAMES_KEPT);
        }
    }
}
