//! The situations that a War solution can get wrong.

use super::Quarry;
use crate::error::counted;
use crate::war::{Card, Dealing, Player, Spec, Verdict};

/// Round counts past which solutions are known to give up.
pub(super) const MILESTONES: [u64; 6] = [100, 255, 500, 1000, 2000, 10_000];
/// Rounds before a draw or a cycle that count as late.
pub(super) const DELAYS: [u64; 4] = [1, 10, 50, 100];

/// Up to this many cards, positions that a careless key confuses are common enough to ask for.
pub(super) const SMALL_DECK: usize = 16;

/// How a game closes, which decides the state that a solution has left over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Close {
    TakesAll(Player),
    RunsOut(Player),
    BothRunOut,
    Endless,
}

/// One situation. [`Situation::name`] says what each means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Situation {
    Closes(Close),
    WinsEveryRound(Player),
    WinsFromOneCard(Player),
    WinsAfter(Player, u64),
    LongestWin(Player),
    DrawAtOnce,
    DrawAfter(u64),
    OnCycle,
    HandReturns(Player),
    OrderReturns,
    CycleAfter(u64),
    LatestCycle,
    LongestCycle,
    BeatsNextLower(Player, Card),
    ExtremesMeet(Player),
    Upset(Player),
    TieOf(Card),
    OpensWithTie,
    WinsTie(Player, usize),
    WinsTieButLoses(Player, usize),
    WinsTieWithLastCard(Player, usize),
    WinsHugeTie(Player),
    DownTo(Player, Card),
    RunsOutInTie(Player, usize),
    RunsOutHolding(Player, usize),
    StartsWith(Player, usize),
    Cards(usize),
    Deals(usize),
    Follows(Close, Close),
    SameDealAgain,
    MostlyDraws,
}

/// The deepest tie that is a situation of its own.
pub(super) fn deepest_named_tie(spec: &Spec) -> usize {
    if spec.max_deals > 1 { spec.deepest_tie() } else { spec.deepest_tie().min(3) }
}

impl Close {
    fn name(self) -> String {
        match self {
            Self::TakesAll(player) => format!("{player} takes every card"),
            Self::RunsOut(player) => format!("{player} runs out in a tie"),
            Self::BothRunOut => "both run out in a tie".into(),
            Self::Endless => "the game is endless".into(),
        }
    }
}

impl Situation {
    /// The situation in words.
    pub fn name(self, spec: &Spec) -> String {
        let card = |rank| spec.card_name(rank);
        match self {
            Self::Closes(close) => close.name(),
            Self::WinsEveryRound(player) => format!("{player} wins every round"),
            Self::WinsFromOneCard(player) => format!("{player} is down to one card, and wins"),
            Self::WinsAfter(player, rounds) => {
                format!("{player} wins after more than {rounds} rounds")
            }
            Self::LongestWin(player) => format!("{player} wins the longest game known"),
            Self::DrawAtOnce => "a draw in the first round".into(),
            Self::DrawAfter(rounds) => {
                format!("a draw after {} or more", counted(rounds as usize, "round"))
            }
            Self::HandReturns(player) => format!("{player}'s hand comes back in a game that ends"),
            Self::OrderReturns => {
                "both hands joined come back, split otherwise, in a game that ends".into()
            }
            Self::OnCycle => "an endless deal is on its cycle".into(),
            Self::CycleAfter(rounds) => {
                format!("a cycle starts after {} or more", counted(rounds as usize, "round"))
            }
            Self::LatestCycle => "a cycle starts as late as any known".into(),
            Self::LongestCycle => "a cycle is as long as any known".into(),
            Self::BeatsNextLower(player, rank) => {
                format!("{player} shows {} against {}", card(rank), card(rank - 1))
            }
            Self::ExtremesMeet(player) => {
                format!("{player} shows the highest rank against the lowest")
            }
            Self::Upset(player) => {
                format!("{player} wins a round with the low card that beats a high one")
            }
            Self::TieOf(rank) => format!("a tie of rank {}", card(rank)),
            Self::OpensWithTie => "the first flip is a tie".into(),
            Self::WinsTie(player, depth) => format!("{player} wins a tie of depth {depth}"),
            Self::WinsTieButLoses(player, depth) => {
                format!("{player} wins a tie of depth {depth}, but loses the game")
            }
            Self::WinsTieWithLastCard(player, depth) => {
                format!("{player} wins a tie of depth {depth} with the last card in hand")
            }
            Self::WinsHugeTie(player) => {
                format!("{player} wins a tie of more cards than two decks have")
            }
            Self::DownTo(player, rank) => format!("{player} is down to a single {}", card(rank)),
            Self::MostlyDraws => "the input has the most deals allowed, and most are draws".into(),
            Self::RunsOutInTie(player, depth) => {
                format!("{player} runs out in a tie of depth {depth}")
            }
            Self::RunsOutHolding(player, cards) => {
                format!("{player} has {} after a tie, too few", counted(cards, "card"))
            }
            Self::StartsWith(player, cards) => {
                format!("{player} starts with {}", counted(cards, "card"))
            }
            Self::Cards(cards) => format!("the deal has {}", counted(cards, "card")),
            Self::Deals(deals) => format!("the input has {}", counted(deals, "deal")),
            Self::Follows(first, next) => {
                format!("{}, and in the next deal {}", first.name(), next.name())
            }
            Self::SameDealAgain => "a deal that has a winner comes twice in one input".into(),
        }
    }

    /// The situations of a problem. Lengths, draws and cycles go only as far as the deals known,
    /// and a problem with one deal an input gets fewer, as a suite has so few games.
    pub fn all(quarry: &Quarry) -> Vec<Self> {
        let spec = &quarry.spec;
        let (deck, many, deepest) = (spec.deck, spec.max_deals > 1, spec.deepest_tie());
        let (draw, cycle) = (quarry.record(Verdict::Draw), quarry.record(Verdict::Endless));
        let reached = |record: Option<u64>| {
            DELAYS.into_iter().filter(move |&delay| record >= Some(delay + 1))
        };

        let mut closes = Player::BOTH.map(Close::TakesAll).to_vec();
        if deepest > 0 {
            closes.extend(Player::BOTH.map(Close::RunsOut));
        }
        if deepest > 0
            && (spec.dealing == Dealing::AnyCards
                || spec.rules.cards_laid(deepest) * 2 > deck.size() && deck.size() % 2 == 0)
        {
            closes.push(Close::BothRunOut);
        }
        closes.extend(cycle.map(|_| Close::Endless));
        let mut all: Vec<_> = closes.iter().copied().map(Self::Closes).collect();

        for (player, verdict) in [(Player::A, Verdict::AWins), (Player::B, Verdict::BWins)] {
            let longest = quarry.record(verdict);
            all.extend([
                Self::WinsEveryRound(player),
                Self::WinsFromOneCard(player),
                Self::LongestWin(player),
            ]);
            let passed = MILESTONES.into_iter().filter(|&rounds| longest > Some(rounds));
            all.extend(passed.map(|rounds| Self::WinsAfter(player, rounds)));
            all.extend(
                (deck.lowest..=deck.highest())
                    .skip(1)
                    .map(|rank| Self::BeatsNextLower(player, rank)),
            );
            all.push(Self::ExtremesMeet(player));
            all.push(Self::DownTo(player, deck.lowest));
            all.extend(spec.huge_tie().map(|_| Self::WinsHugeTie(player)));
            all.extend(spec.rules.upset.map(|_| Self::Upset(player)));
            all.extend(Self::ties_of(player, spec));
            if spec.dealing != Dealing::Halves {
                let most =
                    if spec.dealing == Dealing::AnySplit { deck.size() - 1 } else { spec.max_hand };
                all.extend(
                    [1, most.min(spec.max_hand)].map(|cards| Self::StartsWith(player, cards)),
                );
            }
        }
        if deepest > 0 {
            all.push(Self::OpensWithTie);
            all.extend((deck.lowest..=deck.highest()).map(Self::TieOf));
        }
        if cycle.is_some() && deck.size() <= SMALL_DECK {
            all.extend([
                Self::HandReturns(Player::A),
                Self::HandReturns(Player::B),
                Self::OrderReturns,
            ]);
        }
        all.extend(draw.map(|_| Self::DrawAtOnce));
        all.extend(reached(draw).map(Self::DrawAfter));
        all.extend(
            cycle.iter().flat_map(|_| [Self::OnCycle, Self::LatestCycle, Self::LongestCycle]),
        );
        all.extend(reached(cycle).map(Self::CycleAfter));
        if spec.dealing == Dealing::AnySplit {
            all.extend([2 * deck.suits, deck.size()].map(Self::Cards));
        }
        if many {
            all.extend(draw.map(|_| Self::MostlyDraws));
            all.extend([Self::Deals(1), Self::Deals(spec.max_deals), Self::SameDealAgain]);
            all.extend(
                closes
                    .iter()
                    .flat_map(|&first| closes.iter().map(move |&next| Self::Follows(first, next))),
            );
        }
        let mut seen = std::collections::HashSet::new();
        all.retain(|&situation| seen.insert(situation));
        all
    }

    fn ties_of(player: Player, spec: &Spec) -> Vec<Self> {
        let (rules, size, many) = (&spec.rules, spec.deck.size(), spec.max_deals > 1);

        let mut all = Vec::new();
        for depth in 1..=deepest_named_tie(spec) {
            // Past the tie there must be two unequal cards to show, and a card to play on with.
            if 2 * rules.cards_laid(depth) + 2 <= size {
                all.push(Self::WinsTie(player, depth));
                all.extend((depth <= 2).then_some(Self::WinsTieWithLastCard(player, depth)));
                // With a single card left, the loser of the tie cannot recover.
                let recoverable = many && 2 * rules.cards_laid(depth) + 4 <= size;
                all.extend(recoverable.then_some(Self::WinsTieButLoses(player, depth)));
            }
            if (many || depth <= 2) && 2 * rules.cards_laid(depth - 1) < size {
                all.push(Self::RunsOutInTie(player, depth));
            }
        }
        if rules.face_down > 0 && !all.is_empty() {
            all.extend([0, rules.face_down].map(|cards| Self::RunsOutHolding(player, cards)));
        }
        all
    }
}
