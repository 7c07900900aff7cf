//! The situations that a suite aims at. Their order breaks ties in the choice of cases.

use std::collections::HashSet;

use crate::war::testdata::{Close, Records, SMALL_DECK, Situation};
use crate::war::{Dealing, Player, Spec, Verdict};

/// Round counts past which solutions are known to give up.
const MILESTONES: [u64; 6] = [100, 255, 500, 1000, 2000, 10_000];
/// Rounds before a draw or a cycle that count as late.
const DELAYS: [u64; 4] = [1, 10, 50, 100];

/// The deepest tie that is a situation of its own.
pub(super) fn deepest_named_tie(spec: &Spec) -> usize {
    if spec.max_deals > 1 { spec.deepest_tie() } else { spec.deepest_tie().min(3) }
}

/// A depth near the greatest, if hands may be so large that it takes more than two decks.
pub(super) fn huge_tie(spec: &Spec) -> Option<usize> {
    let possible = spec.dealing == Dealing::AnyCards && spec.max_hand > 2 * spec.deck.size();
    Some(spec.max_hand * 9 / 10 / (spec.rules.face_down + 1)).filter(|&ties| possible && ties > 0)
}

/// The situations of a problem. Lengths, draws and cycles go only as far as the `records` of a
/// quick search, but a verdict that only the `full` search has found is a situation too.
/// A problem with one deal an input gets fewer, as a suite has so few games.
pub fn aims(spec: &Spec, records: &Records, full: &Records) -> Vec<Situation> {
    let (deck, many, deepest) = (spec.deck, spec.max_deals > 1, spec.deepest_tie());
    let (draw, cycle) = (records.distance(Verdict::Draw), records.distance(Verdict::Endless));
    let reached =
        |record: Option<u64>| DELAYS.into_iter().filter(move |&delay| record >= Some(delay + 1));

    let closes = closes(spec, cycle.is_some());
    let mut all: Vec<_> = closes.iter().copied().map(Situation::Closes).collect();

    for (player, verdict) in [(Player::A, Verdict::AWins), (Player::B, Verdict::BWins)] {
        all.extend(aims_of(player, spec, records.distance(verdict)));
    }
    if deepest > 0 {
        all.push(Situation::OpensWithTie);
        all.extend((deck.lowest..=deck.highest()).map(Situation::TieOf));
    }
    if cycle.is_some() && deck.size() <= SMALL_DECK {
        all.extend([
            Situation::HandReturns(Player::A),
            Situation::HandReturns(Player::B),
            Situation::OrderReturns,
        ]);
    }
    all.extend(draw.map(|_| Situation::DrawAtOnce));
    all.extend(reached(draw).map(Situation::DrawAfter));
    all.extend(
        cycle
            .iter()
            .flat_map(|_| [Situation::OnCycle, Situation::LatestCycle, Situation::LongestCycle]),
    );
    all.extend(reached(cycle).map(Situation::CycleAfter));
    if spec.dealing == Dealing::AnySplit {
        all.extend([2 * deck.suits, deck.size()].map(Situation::Cards));
    }
    if many {
        all.extend(draw.map(|_| Situation::MostlyDraws));
        all.extend([
            Situation::Deals(1),
            Situation::Deals(spec.max_deals),
            Situation::SameDealAgain,
        ]);
        all.extend(
            closes
                .iter()
                .flat_map(|&first| closes.iter().map(move |&next| Situation::Follows(first, next))),
        );
    }
    let mut seen = HashSet::new();
    all.retain(|&situation| seen.insert(situation));

    let is_rare = |verdict| records.distance(verdict).is_none() && full.distance(verdict).is_some();
    all.extend(is_rare(Verdict::Draw).then_some(Situation::Draw));
    all.extend(is_rare(Verdict::Endless).then_some(Situation::Closes(Close::Endless)));
    if shortens(spec) && deepest > 0 {
        all.extend(Player::BOTH.map(Situation::WinsShortenedWar));
    }
    all
}

/// Whether a player who is short of cards lays fewer face down.
fn shortens(spec: &Spec) -> bool {
    spec.rules.keeps_a_card() && spec.rules.face_down > 0
}

/// The ways in which a game can close.
fn closes(spec: &Spec, endless: bool) -> Vec<Close> {
    let (deck, deepest) = (spec.deck, spec.deepest_tie());
    let mut closes = Player::BOTH.map(Close::TakesAll).to_vec();
    if deepest > 0 {
        closes.extend(Player::BOTH.map(Close::RunsOut));
    }
    if deepest > 0
        && (spec.dealing == Dealing::AnyCards
            || spec.rules.cards_laid(deepest) * 2 > deck.size() && deck.size() % 2 == 0)
        && (!shortens(spec) || spec.both_can_run_out())
    {
        closes.push(Close::BothRunOut);
    }
    closes.extend(endless.then_some(Close::Endless));
    closes
}

/// The situations that are about one player, whose `longest` known win has so many rounds.
fn aims_of(player: Player, spec: &Spec, longest: Option<u64>) -> Vec<Situation> {
    let (deck, mut all) = (spec.deck, Vec::new());
    all.extend([
        Situation::WinsEveryRound(player),
        Situation::WinsFromOneCard(player),
        Situation::LongestWin(player),
    ]);
    let passed = MILESTONES.into_iter().filter(|&rounds| longest > Some(rounds));
    all.extend(passed.map(|rounds| Situation::WinsAfter(player, rounds)));
    all.extend(
        (deck.lowest..=deck.highest()).skip(1).map(|rank| Situation::BeatsNextLower(player, rank)),
    );
    all.push(Situation::ExtremesMeet(player));
    all.push(Situation::DownTo(player, deck.lowest));
    all.extend(huge_tie(spec).map(|_| Situation::WinsHugeTie(player)));
    all.extend(spec.rules.upset.map(|_| Situation::Upset(player)));
    all.extend(ties_of(player, spec));
    if spec.dealing != Dealing::Halves {
        let most = if spec.dealing == Dealing::AnySplit { deck.size() - 1 } else { spec.max_hand };
        all.extend([1, most.min(spec.max_hand)].map(|cards| Situation::StartsWith(player, cards)));
    }
    all
}

fn ties_of(player: Player, spec: &Spec) -> Vec<Situation> {
    let (rules, size, many) = (&spec.rules, spec.deck.size(), spec.max_deals > 1);

    let mut all = Vec::new();
    for depth in 1..=deepest_named_tie(spec) {
        // Past the tie there must be two unequal cards to show, and a card to play on with.
        if 2 * rules.cards_laid(depth) + 2 <= size {
            all.push(Situation::WinsTie(player, depth));
            all.extend((depth <= 2).then_some(Situation::WinsTieWithLastCard(player, depth)));
            // With a single card left, the loser of the tie cannot recover.
            let recoverable = many && 2 * rules.cards_laid(depth) + 4 <= size;
            all.extend(recoverable.then_some(Situation::WinsTieButLoses(player, depth)));
        }
        if (many || depth <= 2) && 2 * rules.cards_laid(depth - 1) < size {
            all.push(Situation::RunsOutInTie(player, depth));
        }
    }
    // In a shortened war, whoever has a card left after a tie plays on.
    if rules.face_down > 0 && !shortens(spec) && !all.is_empty() {
        all.extend([0, rules.face_down].map(|cards| Situation::RunsOutHolding(player, cards)));
    }
    all
}
