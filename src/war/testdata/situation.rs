//! The situations that a War solution can get wrong.

use crate::error::counted;
use crate::war::{Card, Player, Spec};

/// Up to this many cards, positions that a careless key confuses are common enough to ask for.
pub const SMALL_DECK: usize = 16;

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
    Draw,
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
    WinsShortenedWar(Player),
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
            Self::Draw => "the game is a draw".into(),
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
            Self::WinsShortenedWar(player) => format!("{player} wins a shortened war"),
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
}
