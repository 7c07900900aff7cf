//! The longest games of a deck: millions of deals are played, and the best extended backwards.
//!
//! The search counts work and never time, so it finds the same games on every machine.

use std::cmp::Reverse;
use std::ops::Range;
use std::thread;

use super::Effort;
use super::ancestors::longest_ancestor;
use super::known::known_long_games;
use super::plant::random_deal;
use crate::error::{Poll, Result};
use crate::random::Random;
use crate::war::bulk::{BATCH, Batch, DealList, Path, Shuffled, Simulator, for_each_arranged};
use crate::war::{Budget, Deal, Dealing, Outcome, PlayedDeal, Spec};

/// No generated game lays more cards.
pub(super) const MOST_WORK: u64 = 100_000_000;
/// An endless game must be proven so within this many cards.
const MOST_WORK_A_CYCLE: u64 = 200_000;
/// The games kept for each verdict.
const KEPT: usize = 512;
/// The deals that did not end which are played again, to see whether they are endless.
const UNENDED_TRIED: usize = 64;
const ANCESTORS_A_GAME: u64 = 50_000;
/// The cards laid, roughly, between two polls.
const WORK_A_TURN: u64 = 100_000_000;

/// A numbered sequence of deals.
#[derive(Clone, Copy)]
enum Source {
    /// Every deal of the deck in halves.
    Arranged,
    /// The deals that `simulate` plays with seed 0.
    Shuffled,
    /// Random deals with hands of other sizes, of no more cards than the deck has.
    Uneven,
}

/// What a run of deals has given.
#[derive(Default)]
struct Found {
    long: Vec<PlayedDeal>,
    unended: Vec<Deal>,
    work: u64,
}

/// The longest games found within a problem's ranges, and some endless ones.
#[derive(Clone, Debug, Default)]
pub struct LongGames {
    /// The games that end, by their verdict and longest first.
    ending: [Vec<PlayedDeal>; 3],
    endless: Vec<PlayedDeal>,
}

impl LongGames {
    /// The ranges that [`Self::search`] depends on; problems that share them can share a search.
    pub fn ranges_of(spec: &Spec) -> Spec {
        Spec { max_deals: 1, endless: true, ..*spec }
    }

    /// Searches, on as many threads as there are cores.
    pub fn search(spec: &Spec, effort: Effort, poll: Poll) -> Result<Self> {
        let (spec, mut games, mut unended) = (&Self::ranges_of(spec), Self::default(), Vec::new());
        for (source, count) in sources(spec, effort) {
            let (mut played, mut work) = (0, 0);
            while played < count && effort.allows(played, work) && !games.fill_the_limit(spec) {
                poll()?;
                // Turns start small, since nothing is known of the cost of a game.
                let affordable =
                    WORK_A_TURN.min(effort.usual_work / 4) / (work / played.max(1)).max(1);
                let end = count.min(played + affordable.clamp(1, 3 * played + 4));
                for found in games.play_in_parallel(spec, source, played..end) {
                    games.keep(found.long);
                    unended.extend(found.unended);
                    work += found.work;
                }
                unended.truncate(UNENDED_TRIED);
                played = end;
            }
        }
        let replayed = unended.into_iter().filter_map(|deal| spec.admit(deal, MOST_WORK_A_CYCLE));
        let (endless, ending): (_, Vec<_>) =
            replayed.partition(|game| game.outcome.cycle().is_some());
        games.endless = endless;
        games.keep(ending);
        games.extend_backwards(spec, effort.games_extended, poll)?;
        games.keep(known_long_games(spec, MOST_WORK));
        Ok(games)
    }

    /// The games that a problem with these ranges allows.
    pub fn within(&self, spec: &Spec) -> impl Iterator<Item = &PlayedDeal> {
        self.ending.iter().flatten().chain(if spec.endless { &self.endless[..] } else { &[] })
    }

    /// Whether there are plenty of games near the problem's limit on rounds, and one that meets it.
    fn fill_the_limit(&self, spec: &Spec) -> bool {
        self.ending.iter().any(|games| {
            let rounds = |rank: usize| games.get(rank).map_or(0, |game| game.outcome.rounds);
            rounds(0) == spec.max_rounds && rounds(KEPT - 1) >= spec.max_rounds / 10 * 9
        })
    }

    /// Each new record is only a little longer than the last, so a game that goes on for much
    /// longer is taken for endless. Proving that could cost far more.
    fn budget(&self, spec: &Spec) -> u64 {
        let records = self.ending.iter().filter_map(|games| games.first());
        let laid = |outcome: &Outcome| {
            outcome.flips + (outcome.flips - outcome.rounds + 1) * spec.rules.face_down as u64
        };
        let longest = records.map(|game| laid(&game.outcome)).max().unwrap_or(0);
        (2 * longest).max(2 * spec.deck.size().pow(2) as u64).min(MOST_WORK)
    }

    fn play_in_parallel(&self, spec: &Spec, source: Source, deals: Range<u64>) -> Vec<Found> {
        let cores = thread::available_parallelism().map_or(1, usize::from);
        let share = (deals.end - deals.start).div_ceil(cores as u64);
        let play = |start: u64| self.play(spec, source, start..deals.end.min(start + share));
        thread::scope(|scope| {
            let starts = deals.clone().step_by(share as usize);
            let spawn = |start| thread::Builder::new().spawn_scoped(scope, move || play(start));
            let workers: Vec<_> = starts.clone().map(spawn).collect();
            let results = workers.into_iter().zip(starts).map(|(worker, start)| match worker {
                Ok(worker) => worker.join().expect("play does not panic"),
                Err(_) => play(start),
            });
            results.collect()
        })
    }

    fn play(&self, spec: &Spec, source: Source, deals: Range<u64>) -> Found {
        let (deck, mut found) = (spec.deck, Found::default());
        let (start, count) = (deals.start, deals.end - deals.start);
        let played = match source {
            Source::Arranged => {
                for_each_arranged(deck, start, count, |batch, _| self.sift(spec, batch, &mut found))
            }
            Source::Shuffled => Shuffled { deck, seed: 0, start, count: count as usize }
                .batches()
                .try_for_each(|batch| self.sift(spec, &batch, &mut found)),
            Source::Uneven => deals.clone().step_by(BATCH).try_for_each(|first| {
                let mut batch = DealList::default();
                for index in first..deals.end.min(first + BATCH as u64) {
                    let [a, b] = random_deal(spec, &mut Random::new(0).branch(index));
                    if a.len() + b.len() <= deck.size() {
                        batch.push([&a, &b]);
                    }
                }
                self.sift(spec, &batch, &mut found)
            }),
        };
        played.expect("the deals exist, and nothing interrupts");
        found
    }

    /// Plays a batch, and adds to `found` what is worth keeping, in the order of the deals.
    fn sift(&self, spec: &Spec, batch: &impl Batch, found: &mut Found) -> Result<()> {
        let budget = Budget::of(self.budget(spec));
        let mut outcomes = vec![None; batch.count()];
        let simulator = Simulator::new(spec.rules, Path::fastest(), budget);
        simulator.endings(batch, |index, outcome| outcomes[index] = Some(outcome))?;
        for (index, outcome) in outcomes.into_iter().enumerate() {
            found.work += spec.deck.size() as u64 + outcome.map_or(budget.cards, |it| it.flips);
            let Some(outcome) = outcome else {
                if found.unended.len() < UNENDED_TRIED {
                    found.unended.push(batch.deal(index));
                }
                continue;
            };
            let last = self.ending[outcome.verdict() as usize].get(KEPT - 1);
            if outcome.rounds <= spec.max_rounds
                && last.is_none_or(|last| outcome.rounds > last.outcome.rounds)
            {
                let deal = batch.deal(index);
                if spec.allows_sizes([deal[0].len(), deal[1].len()]) {
                    found.long.push(PlayedDeal { deal, outcome });
                }
            }
        }
        Ok(())
    }

    /// Of games that are equally long, those that came first stay.
    fn keep(&mut self, games: impl IntoIterator<Item = PlayedDeal>) {
        for game in games {
            let kept = &mut self.ending[game.outcome.verdict() as usize];
            let place = kept.partition_point(|other| other.outcome.rounds >= game.outcome.rounds);
            let mut as_long =
                kept[..place].iter().rev().take_while(|it| it.distance() == game.distance());
            if place < KEPT && as_long.all(|other| other.deal != game.deal) {
                kept.insert(place, game);
                kept.truncate(KEPT);
            }
        }
    }

    fn extend_backwards(&mut self, spec: &Spec, count: usize, poll: Poll) -> Result<()> {
        let mut best: Vec<_> = self.ending.iter().flatten().cloned().collect();
        best.sort_by_key(|game| Reverse(game.outcome.rounds));
        let random = &mut Random::new(0);
        for game in best.iter().take(count) {
            poll()?;
            let [a, b] = longest_ancestor(game, &spec.rules, ANCESTORS_A_GAME, random, || true);
            // Under some rules the same deal from the other side of the table is as long.
            let games =
                [[a.clone(), b.clone()], [b, a]].map(|deal| spec.admit(deal, self.budget(spec)));
            self.keep(games.into_iter().flatten().filter(|game| game.outcome.cycle().is_none()));
        }
        Ok(())
    }
}

/// Where to look, and at how many deals at most.
fn sources(spec: &Spec, effort: Effort) -> Vec<(Source, u64)> {
    let mut sources = Vec::new();
    if spec.allows_sizes([spec.deck.half(), spec.deck.size() / 2]) {
        let all = spec.deck.deals().filter(|&deals| deals <= effort.most_deals);
        sources
            .push(all.map_or((Source::Shuffled, effort.most_deals), |all| (Source::Arranged, all)));
    }
    if spec.dealing != Dealing::Halves {
        sources.push((Source::Uneven, effort.least_deals));
    }
    sources
}
