//! The ways in which people misread the rules, and how games come out for a program that does so.

use std::collections::{HashSet, VecDeque};

use super::rules::alternate;
use super::{Card, Deal, Player, Rules, RunOut, Spec, Verdict};

/// A game that neither ends nor repeats within so many rounds says nothing.
const MOST_ROUNDS: u64 = 100_000;

/// Whose card of a pair, or whose stack, is picked up first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum First {
    Winner,
    Loser,
    Always(Player),
}

/// How a table with ties is picked up.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    NewestPair,
    OldestPair,
    DecidingPair,
    Stacks,
    TurnedStacks,
}

/// What of a position is remembered, to see whether it comes back.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Memory {
    Hand(Player),
    EitherHand,
    Sizes,
    TopCards,
    Unordered,
    JoinedHands,
}

/// One change to the game or to its result.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Misreading {
    PicksUp(First, Layout),
    Sorts {
        highest_first: bool,
    },
    WonCardsGoOnTop,
    /// The winner keeps only their own cards, or only the loser's.
    KeepsOnly {
        own: bool,
    },
    TiedCardsLeave,
    FaceDownCardsLeave,
    TiedCardsGoBack,
    TieGoesTo(Player),
    FaceDown(usize),
    LowestWins,
    /// These cards rank in this order, lowest first, in the places that they have among all.
    Ranks(&'static [Card]),
    NoUpset,
    UpsetOnlyFor(Player),
    LowestBeatsAll,
    RunsOut(RunOut),
    /// In a tie, a player with fewer cards than those to lay, plus this, has run out.
    NeedsMore(i64),
    ShortPlayerWins,
    HandsAreReversed,
    /// The result in place of A's win, B's win, a draw and an endless game.
    Verdicts([Verdict; 4]),
    AddsRounds(i64),
    CountsFlips,
    CountsCards,
    SkipsTiedRounds,
    Remembers(Memory),
    GivesUpAfter(u64),
    TableStaysForNextDeal,
    OnlyFirstDeal,
    /// The words of each line of the answer are in the opposite order.
    PrintsBackwards,
}

use Misreading::*;
use Player::{A, B};
use Verdict::{AWins, BWins, Draw, Endless};

const TABLE: &[(Misreading, &str)] = &[
    (Sorts { highest_first: true }, "the table is picked up from the highest card to the lowest"),
    (Sorts { highest_first: false }, "the table is picked up from the lowest card to the highest"),
    (WonCardsGoOnTop, "won cards go on top of the hand"),
    (KeepsOnly { own: true }, "the loser's cards leave the game"),
    (KeepsOnly { own: false }, "the winner's own cards leave the game"),
    (TiedCardsLeave, "the cards of a tie leave the game"),
    (FaceDownCardsLeave, "face-down cards leave the game"),
    (TiedCardsGoBack, "tied cards go back under their owners' hands"),
    (TieGoesTo(A), "the first player wins a tie"),
    (TieGoesTo(B), "the second player wins a tie"),
    (FaceDown(0), "no card is laid face down after a tie"),
    (FaceDown(1), "one card is laid face down after a tie"),
    (FaceDown(2), "two cards are laid face down after a tie"),
    (FaceDown(3), "three cards are laid face down after a tie"),
    (FaceDown(4), "four cards are laid face down after a tie"),
    (LowestWins, "the lower card wins"),
    (Ranks(&[14, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13]), "the ace is the lowest card"),
    (Ranks(&[14, 11, 13, 12, 10]), "cards rank as their letters do in the alphabet"),
    (Ranks(&[10, 2, 3, 4, 5, 6, 7, 8, 9, 14, 11, 13, 12]), "cards are compared as text"),
    (Ranks(&[10, 1, 2, 3, 4, 5, 6, 7, 8, 9]), "10 is the lowest card"),
    (Ranks(&[10, 2, 3, 4, 5, 6, 7, 8, 9]), "10 ranks below 2, as it does in text"),
    (Ranks(&[10, 9]), "9 beats 10"),
    (Ranks(&[11, 10]), "10 beats the jack"),
    (Ranks(&[12, 11]), "the jack beats the queen"),
    (Ranks(&[13, 12]), "the queen beats the king"),
    (Ranks(&[14, 13]), "the king beats the ace"),
    (Ranks(&[11, 12, 13, 10]), "10 beats the jack, the queen and the king"),
    (NoUpset, "the lowest card does not beat the highest"),
    (UpsetOnlyFor(A), "the lowest card beats the highest only for the first player"),
    (UpsetOnlyFor(B), "the lowest card beats the highest only for the second player"),
    (LowestBeatsAll, "the lowest card beats every card"),
    (RunsOut(RunOut::Loses), "a player who runs out of cards in a tie loses"),
    (RunsOut(RunOut::Draw), "the game is a draw when one player runs out of cards in a tie"),
    (RunsOut(RunOut::Shortens), "both lay fewer cards face down when one is short in a tie"),
    (RunsOut(RunOut::LastCard), "only the player who is short in a tie lays fewer cards"),
    (NeedsMore(1), "a player with just enough cards for a tie has run out"),
    (NeedsMore(-1), "a player whose last card is laid face down loses"),
    (ShortPlayerWins, "a player who runs out of cards in a tie wins"),
    (HandsAreReversed, "each hand is written with its top card last"),
    (Verdicts([BWins, AWins, Draw, Endless]), "the player who loses has won"),
    (Verdicts([AWins, BWins, AWins, Endless]), "the first player wins a draw"),
    (Verdicts([AWins, BWins, BWins, Endless]), "the second player wins a draw"),
    (Verdicts([AWins, BWins, Endless, Endless]), "a drawn game never ends"),
    (Verdicts([AWins, BWins, Draw, Draw]), "a game that never ends is a draw"),
    (Verdicts([AWins, BWins, Endless, Draw]), "draws and endless games have each other's answers"),
    (AddsRounds(1), "each game has one round more than it does"),
    (AddsRounds(-1), "each game has one round fewer than it does"),
    (CountsFlips, "each flip in a tie is a round of its own"),
    (CountsCards, "each card that is laid in a tie is a round of its own"),
    (SkipsTiedRounds, "a round with a tie is not counted"),
    (Remembers(Memory::Hand(A)), "a game is endless once the first player's hand comes back"),
    (Remembers(Memory::Hand(B)), "a game is endless once the second player's hand comes back"),
    (Remembers(Memory::EitherHand), "a game is endless once each hand has been seen before"),
    (Remembers(Memory::Sizes), "a game is endless once the sizes of the hands come back"),
    (Remembers(Memory::TopCards), "a game is endless once the two top cards come back"),
    (Remembers(Memory::Unordered), "a game is endless once the hands come back in any order"),
    (Remembers(Memory::JoinedHands), "positions are equal if their hands, put end to end, are"),
    (TableStaysForNextDeal, "cards that are left on the table stay there for the next deal"),
    (OnlyFirstDeal, "the input has only one deal"),
    (PrintsBackwards, "the two parts of the answer come in the other order"),
];

/// Each misreading, with the end of the sentence "Your program acts as if ...".
///
/// Where no cards can tie, the layouts are all one, so the sentences leave them out.
pub fn misreadings(spec: &Spec) -> Vec<(Misreading, String)> {
    let has_ties = spec.has_ties();
    let firsts = [
        (First::Winner, "the winner's"),
        (First::Loser, "the loser's"),
        (First::Always(A), "the first player's"),
        (First::Always(B), "the second player's"),
    ];
    let layouts = [
        (Layout::NewestPair, "pair by pair from the newest"),
        (Layout::OldestPair, "pair by pair from the oldest"),
        (Layout::DecidingPair, "from the deciding pair, and then from the oldest pair on"),
        (Layout::Stacks, "stack by stack, each in the order laid"),
        (Layout::TurnedStacks, "stack by stack, each from its top"),
    ];
    let mut all = Vec::new();
    for (layout, how) in layouts.into_iter().take(if has_ties { layouts.len() } else { 1 }) {
        for (first, whose) in firsts {
            let sentence = match has_ties {
                true => format!("the table is picked up {how}, with {whose} first"),
                false => format!("{whose} card goes under the hand first"),
            };
            all.push((PicksUp(first, layout), sentence));
        }
    }
    // A sentence must name only cards that the deck has.
    let has = |card: Card| {
        let least = if card > 10 { 2 } else { 0 };
        spec.deck.lowest >= least && (spec.deck.lowest..=spec.deck.highest()).contains(&card)
    };
    let applies = |each: &&(Misreading, &str)| match each.0 {
        Ranks(&[first, .., last]) => has(first) && has(last),
        _ => true,
    };
    all.extend(TABLE.iter().filter(applies).map(|&(how, sentence)| (how, sentence.into())));
    for rounds in [10, 100, 1000].into_iter().flat_map(|ten| [1, 2, 3, 5].map(|times| times * ten))
    {
        let sentence = format!("a game that lasts over about {rounds} rounds never ends");
        all.push((GivesUpAfter(rounds), sentence));
    }
    all
}

struct Game<'a> {
    how: Misreading,
    rules: Rules,
    hands: [VecDeque<Card>; 2],
    stacks: &'a mut [Vec<Card>; 2],
    rounds: u64,
    flips: u64,
    laid: u64,
    tied_rounds: u64,
}

impl Misreading {
    /// The verdict and the rounds of each deal, or `None` if it leaves one of them open.
    pub fn results(self, rules: &Rules, deals: &[Deal]) -> Option<Vec<(Verdict, u64)>> {
        let rules = match self {
            FaceDown(face_down) => Rules { face_down, ..*rules },
            RunsOut(run_out) => Rules { run_out, ..*rules },
            NoUpset => Rules { upset: None, ..*rules },
            _ => *rules,
        };
        let mut stacks = [Vec::new(), Vec::new()];
        let result = |deal: &Deal| {
            let mut hands = deal.clone();
            if self == HandsAreReversed {
                hands.iter_mut().for_each(|hand| hand.reverse());
            }
            if self != TableStaysForNextDeal {
                stacks = Default::default();
            }
            let (hands, stacks) = (hands.map(VecDeque::from), &mut stacks);
            Game { how: self, rules, hands, stacks, rounds: 0, flips: 0, laid: 0, tied_rounds: 0 }
                .result()
        };
        deals.iter().take(if self == OnlyFirstDeal { 1 } else { deals.len() }).map(result).collect()
    }
}

impl Game<'_> {
    fn result(mut self) -> Option<(Verdict, u64)> {
        let verdict = self.play()?;
        let rounds = match self.how {
            AddsRounds(more) => self.rounds.saturating_add_signed(more),
            CountsFlips => self.flips,
            CountsCards => self.laid,
            SkipsTiedRounds => self.rounds - self.tied_rounds,
            _ => self.rounds,
        };
        match self.how {
            Verdicts(verdicts) => Some((verdicts[verdict as usize], rounds)),
            GivesUpAfter(most) if rounds > most + 1 => Some((Endless, rounds)),
            // Near the limit, programs differ in what they count.
            GivesUpAfter(most) if self.flips + 1 >= most && verdict != Endless => None,
            _ => Some((verdict, rounds)),
        }
    }

    /// Brent's method finds a true cycle, so only a misreading has to remember positions.
    fn play(&mut self) -> Option<Verdict> {
        let (mut mark, mut seen) = (self.hands.clone(), HashSet::new());
        while self.hands.iter().all(|hand| !hand.is_empty()) {
            if self.seems_to_repeat(&mut seen) {
                return Some(Endless);
            }
            if let Some(verdict) = self.round() {
                return Some(verdict);
            }
            if self.hands == mark {
                return Some(Endless);
            }
            if self.rounds.is_power_of_two() {
                mark.clone_from(&self.hands);
            }
            let remembered = seen.len() * (self.hands[0].len() + self.hands[1].len());
            if self.rounds > MOST_ROUNDS || remembered as u64 > 10 * MOST_ROUNDS {
                return None;
            }
        }
        Some(by_sizes(self.sizes()))
    }

    fn seems_to_repeat(&self, seen: &mut HashSet<(Player, Vec<Card>)>) -> bool {
        let Remembers(memory) = self.how else { return false };
        let [mut a, b] = self.hands.clone().map(Vec::from);
        let key = match memory {
            Memory::Hand(A) => a,
            Memory::Hand(B) => b,
            Memory::EitherHand => return !seen.insert((A, a)) & !seen.insert((B, b)),
            Memory::Sizes => vec![0; a.len()],
            Memory::TopCards => vec![a[0], b[0]],
            Memory::Unordered => {
                a.sort_unstable();
                a
            }
            Memory::JoinedHands => [a, b].concat(),
        };
        !seen.insert((A, key))
    }

    fn sizes(&self) -> [usize; 2] {
        self.hands.each_ref().map(VecDeque::len)
    }

    /// Lays a card from each hand. Neither may be empty.
    fn lay(&mut self) -> [Card; 2] {
        self.laid += 1;
        [0, 1].map(|player| {
            self.stacks[player].extend(self.hands[player].pop_front());
            self.stacks[player][self.stacks[player].len() - 1]
        })
    }

    /// Plays a round, and returns the verdict if a player runs out in it.
    fn round(&mut self) -> Option<Verdict> {
        self.rounds += 1;
        for ties in 0.. {
            let shown = self.lay();
            self.flips += 1;
            if let Some(winner) = self.winner(shown) {
                self.tied_rounds += u64::from(ties > 0);
                self.pick_up(winner);
                break;
            }
            if self.how == TiedCardsGoBack {
                self.hands
                    .iter_mut()
                    .zip(&mut *self.stacks)
                    .for_each(|(h, s)| h.extend(s.drain(..)));
                break;
            }
            let [a, b] = self.sizes();
            let face_down = self.rules.face_down_with([a, b]);
            let more = if let NeedsMore(more) = self.how { more } else { 0 };
            if (a as i64 - face_down[0] as i64).min(b as i64 - face_down[1] as i64) <= more {
                return Some(self.ran_out(a, b));
            }
            self.laid += face_down[0].max(face_down[1]) as u64;
            for (player, cards) in face_down.into_iter().enumerate() {
                let laid = self.hands[player].drain(..cards);
                if self.how != FaceDownCardsLeave {
                    self.stacks[player].extend(laid);
                }
            }
            if self.how == TiedCardsLeave {
                *self.stacks = Default::default();
            }
            if self.sizes().contains(&0) {
                break;
            }
        }
        None
    }

    fn ran_out(&self, a: usize, b: usize) -> Verdict {
        match self.how {
            ShortPlayerWins => by_sizes([b, a]),
            _ if self.rules.run_out == RunOut::Draw => Draw,
            _ => by_sizes([a, b]),
        }
    }

    fn winner(&self, [a, b]: [Card; 2]) -> Option<Player> {
        let lowest = self.rules.upset.map(|(low, _)| low);
        let a_wins = match self.how {
            TieGoesTo(player) if a == b => player == A,
            _ if a == b => return None,
            LowestWins => !self.rules.beats(a, b),
            Ranks(order) => rank(order, a) > rank(order, b),
            UpsetOnlyFor(player) if (a < b) != (player == A) => a > b,
            LowestBeatsAll if lowest == Some(a.min(b)) => a < b,
            _ => self.rules.beats(a, b),
        };
        Some(if a_wins { A } else { B })
    }

    fn pick_up(&mut self, winner: Player) {
        let mut pile = Vec::new();
        self.rules.pick_up.gather(self.stacks, winner, 0, &mut pile);
        match self.how {
            PicksUp(first, layout) => pile = layout.gathered(self.stacks, first.of(winner)),
            Sorts { highest_first: true } => pile.sort_unstable_by(|one, other| other.cmp(one)),
            Sorts { highest_first: false } => pile.sort_unstable(),
            KeepsOnly { own } => pile.clone_from(&self.stacks[winner as usize ^ usize::from(!own)]),
            _ => {}
        }
        let hand = &mut self.hands[winner as usize];
        hand.extend(&pile);
        if self.how == WonCardsGoOnTop {
            hand.rotate_right(pile.len());
        }
        self.stacks.iter_mut().for_each(Vec::clear);
    }
}

impl First {
    fn of(self, winner: Player) -> Player {
        match self {
            Self::Winner => winner,
            Self::Loser => winner.other(),
            Self::Always(player) => player,
        }
    }
}

impl Layout {
    fn gathered(self, stacks: &[Vec<Card>; 2], first: Player) -> Vec<Card> {
        let [mut one, mut other] = [first, first.other()].map(|p| stacks[p as usize].clone());
        for stack in [&mut one, &mut other] {
            match self {
                Self::NewestPair | Self::TurnedStacks => stack.reverse(),
                Self::DecidingPair => stack.rotate_right(1),
                Self::OldestPair | Self::Stacks => {}
            }
        }
        let mut pile = Vec::new();
        match self {
            Self::Stacks | Self::TurnedStacks => pile = [one, other].concat(),
            _ => alternate(one.iter(), other.iter(), &mut pile),
        }
        pile
    }
}

/// The player with more cards wins.
fn by_sizes([a, b]: [usize; 2]) -> Verdict {
    [BWins, Draw, AWins][(a.cmp(&b) as i8 + 1) as usize]
}

fn rank(order: &[Card], card: Card) -> Card {
    let lowest = order.iter().min().copied().unwrap_or(0);
    order.iter().position(|&each| each == card).map_or(card, |place| lowest + place as Card)
}
