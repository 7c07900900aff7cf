//! Which situations the deals of one input reach.
//!
//! What happens along the way counts only in a game that has a winner: a draw or an endless
//! game prints the same word however it got there.

use std::collections::HashSet;

use super::{Close, Records, SMALL_DECK, Situation};
use crate::error::Result;
use crate::war::{
    Budget, Card, Deal, Ending, Outcome, Player, Position, Round, Spec, Verdict, play,
};

/// Round counts past which solutions are known to give up.
const MILESTONES: [u64; 11] =
    [100, 255, 500, 1000, 2000, 4096, 5000, 10_000, 65_535, 100_000, 1_000_000];
/// Rounds before a draw or a cycle that count as late.
const DELAYS: [u64; 4] = [1, 10, 50, 100];

type Found = HashSet<Situation>;

/// The situations that an input reaches, whether or not any generator aims at them.
pub fn survey(
    spec: &Spec,
    records: &Records,
    deals: &[Deal],
    budget: Budget,
) -> Result<HashSet<Situation>> {
    let mut found = Found::from([Situation::Deals(deals.len())]);
    let (mut won, mut previous, mut draws) = (HashSet::new(), None, 0);
    for deal in deals {
        (budget.poll)()?;
        let outcome = play([&deal[0], &deal[1]], &spec.rules, budget)?;
        let close = match outcome.ending() {
            Ending::Cycle => Close::Endless,
            _ => survey_rounds(spec, deal, &outcome, &mut found),
        };
        found.insert(Situation::Closes(close));
        found.extend(previous.replace(close).map(|first| Situation::Follows(first, close)));
        found.insert(Situation::Cards(deal[0].len() + deal[1].len()));
        if outcome.winner().is_some() {
            if deal[0].len() + deal[1].len() <= SMALL_DECK {
                survey_near_repeats(spec, deal, &mut found);
            }
            found.extend(
                Player::BOTH
                    .map(|player| Situation::StartsWith(player, deal[player as usize].len())),
            );
            found.extend((!won.insert(deal)).then_some(Situation::SameDealAgain));
        }
        survey_length(records, &outcome, &mut found);
        draws += usize::from(outcome.verdict() == Verdict::Draw);
    }
    found.extend(
        (deals.len() == spec.max_deals && 2 * draws > deals.len())
            .then_some(Situation::MostlyDraws),
    );
    Ok(found)
}

fn survey_length(records: &Records, outcome: &Outcome, found: &mut Found) {
    let is_record = |distance| Some(distance) >= records.distance(outcome.verdict());
    let delays = |rounds| DELAYS.into_iter().filter(move |&delay| rounds >= delay);
    if let Some(winner) = outcome.winner() {
        let passed = MILESTONES.into_iter().filter(|&rounds| outcome.rounds > rounds);
        found.extend(passed.map(|rounds| Situation::WinsAfter(winner, rounds)));
        found.extend(is_record(outcome.rounds).then_some(Situation::LongestWin(winner)));
    } else if let Some((start, period)) = outcome.cycle() {
        found.extend((start == 0).then_some(Situation::OnCycle));
        found.extend(delays(start).map(Situation::CycleAfter));
        found.extend(is_record(start).then_some(Situation::LatestCycle));
        found.extend((Some(period) >= records.longest_period()).then_some(Situation::LongestCycle));
    } else {
        found.insert(Situation::Draw);
        found.extend((outcome.rounds == 1).then_some(Situation::DrawAtOnce));
        found.extend(delays(outcome.complete_rounds()).map(Situation::DrawAfter));
    }
}

/// Replays a game that ends, and says how it closed.
fn survey_rounds(spec: &Spec, deal: &Deal, outcome: &Outcome, found: &mut Found) -> Close {
    let (mut position, mut round) = (Position::new([&deal[0], &deal[1]]), Round::default());
    let mut lost_a_round = false;
    let mut seen_pairs = [false; 256];
    while !position.is_over() {
        let sizes = position.hands().map(<[Card]>::len);
        position.play_round(&spec.rules, &mut round);
        let (Some(champion), Some(taker)) = (outcome.winner(), round.winner) else { continue };
        lost_a_round |= taker != champion;
        if sizes[champion as usize] == 1 {
            found.insert(Situation::WinsFromOneCard(champion));
        }
        for player in Player::BOTH.into_iter().filter(|&player| sizes[player as usize] == 1) {
            found.insert(Situation::DownTo(player, round.stacks[player as usize][0]));
        }
        let shown = round.stacks.each_ref().map(|stack| stack[stack.len() - 1]);
        // Most rounds repeat a pair already noted, and hashing would be most of the work.
        let seen = &mut seen_pairs[usize::from(shown[0] % 16) * 16 + usize::from(shown[1] % 16)];
        if !std::mem::replace(seen, true) || spec.deck.ranks > 16 {
            survey_flip(spec, shown, taker, found);
        }
        if round.ties > 0 {
            let depth = round.ties as usize;
            found.extend([Situation::TieOf(round.stacks[0][0]), Situation::WinsTie(taker, depth)]);
            found.extend((position.rounds() == 1).then_some(Situation::OpensWithTie));
            found.extend((taker != champion).then_some(Situation::WinsTieButLoses(taker, depth)));
            let shortened = round.taken.len() < 2 * spec.rules.cards_laid(depth);
            found.extend(shortened.then_some(Situation::WinsShortenedWar(taker)));
            let last_card = sizes[taker as usize] == round.stacks[taker as usize].len();
            found.extend(last_card.then_some(Situation::WinsTieWithLastCard(taker, depth)));
            found.extend(
                (round.taken.len() > 2 * spec.deck.size()).then_some(Situation::WinsHugeTie(taker)),
            );
        }
    }
    let loser = Player::BOTH[usize::from(position.hands()[1].is_empty())];
    if round.winner.is_some() {
        found.extend((!lost_a_round).then_some(Situation::WinsEveryRound(loser.other())));
        return Close::TakesAll(loser.other());
    }
    if position.hands().iter().all(|hand| hand.is_empty()) {
        return Close::BothRunOut;
    }
    let depth = round.ties as usize;
    let holding =
        round.stacks[loser as usize].len().saturating_sub(spec.rules.cards_laid(depth - 1));
    found
        .extend([Situation::RunsOutInTie(loser, depth), Situation::RunsOutHolding(loser, holding)]);
    Close::RunsOut(loser)
}

/// Finds what a solution would take for a cycle if its key left out a part of the position.
fn survey_near_repeats(spec: &Spec, deal: &Deal, found: &mut Found) {
    let (mut position, mut scratch) = (Position::new([&deal[0], &deal[1]]), Round::default());
    let mut seen = HashSet::new();
    while !position.is_over() {
        let [a, b] = position.deal();
        let joined = [&a[..], &b].concat();
        for key in [
            (Situation::HandReturns(Player::A), a),
            (Situation::HandReturns(Player::B), b),
            (Situation::OrderReturns, joined),
        ] {
            found.extend(seen.replace(key).map(|(situation, _)| situation));
        }
        position.skip_round(&spec.rules, &mut scratch);
    }
}

fn survey_flip(spec: &Spec, shown: [Card; 2], taker: Player, found: &mut Found) {
    let higher = Player::BOTH[usize::from(shown[1] > shown[0])];
    let (high, low) = (shown[higher as usize], shown[higher.other() as usize]);
    found.extend((high - low == 1).then_some(Situation::BeatsNextLower(higher, high)));
    let extremes = (low, high) == (spec.deck.lowest, spec.deck.highest());
    found.extend(extremes.then_some(Situation::ExtremesMeet(higher)));
    found.extend((taker != higher).then_some(Situation::Upset(taker)));
}
