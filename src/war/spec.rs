//! What a problem's statement promises about its deals.

use super::game::check_sizes;
use super::{
    Budget, Card, Deal, Deck, MAX_HAND, Outcome, PlayedDeal, Player, Rules, card_name, play,
};
use crate::error::{Kind, Result, counted};

/// How the hands relate to the deck.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dealing {
    /// The whole deck, half to each player; A gets the odd card.
    Halves,
    /// The lowest two or more ranks of the deck, whole, split in any way.
    AnySplit,
    /// Any of the deck's ranks, any number of times.
    AnyCards,
}

/// The rules and ranges of a War problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spec {
    /// How the game is played.
    pub rules: Rules,
    /// The cards.
    pub deck: Deck,
    /// How they are dealt.
    pub dealing: Dealing,
    /// The most cards in a hand at the start.
    pub max_hand: usize,
    /// The most deals in one input.
    pub max_deals: usize,
    /// The most rounds of a game that ends.
    pub max_rounds: u64,
    /// Whether a deal may be endless.
    pub endless: bool,
}

impl Spec {
    /// Whether a deal can have two cards of one rank.
    pub fn has_ties(&self) -> bool {
        self.deck.suits > 1 || self.dealing == Dealing::AnyCards
    }

    /// The whole deck in halves, with no other limit.
    pub fn halves(deck: Deck, rules: Rules) -> Self {
        let (max_hand, max_deals, max_rounds) = (MAX_HAND, usize::MAX, u64::MAX);
        Self {
            rules,
            deck,
            dealing: Dealing::Halves,
            max_hand,
            max_deals,
            max_rounds,
            endless: true,
        }
    }

    /// The most ties that one round can have with the cards of one deck.
    pub fn deepest_tie(&self) -> usize {
        let each = (self.deck.size() / 2).min(self.max_hand);
        let pairs = self.deck.ranks * (self.deck.suits / 2);
        let full = each.div_ceil(self.rules.face_down + 1);
        (full + usize::from(self.rules.fewest_cards_for(full + 1) <= each)).min(pairs)
    }

    /// Whether some deal has enough equal cards for one tie to take all of both hands.
    pub fn both_can_run_out(&self) -> bool {
        let Deck { ranks, suits, .. } = self.deck;
        let with_ranks = |ranks: usize| {
            let (each, pairs) = (ranks * suits / 2, ranks * (suits / 2));
            self.allows_sizes([each; 2]) && self.rules.fewest_cards_for(pairs + 1) > each
        };
        self.dealing == Dealing::AnyCards || (2..=ranks).any(with_ranks)
    }

    /// A card's name in this deck: its number, unless the deck is of playing cards.
    pub fn card_name(&self, card: Card) -> String {
        if self.deck.lowest < 2 || self.deck.highest() > 14 {
            card.to_string()
        } else {
            card_name(card)
        }
    }

    /// Refuses hands that make no game, whatever the statement's ranges.
    pub fn check_playable(hands: [&[Card]; 2]) -> Result<()> {
        match Player::BOTH.into_iter().find(|&player| hands[player as usize].is_empty()) {
            Some(player) => {
                Err(Kind::Rule.because(format!("{player} has no cards; a hand has at least one")))
            }
            None => check_sizes(hands),
        }
    }

    /// Whether the statement allows hands of these sizes.
    #[inline]
    pub fn allows_sizes(&self, [a, b]: [usize; 2]) -> bool {
        let dealt = match self.dealing {
            Dealing::Halves => a == self.deck.half() && a + b == self.deck.size(),
            Dealing::AnySplit => {
                let ranks = (a + b) / self.deck.suits;
                ranks * self.deck.suits == a + b && (2..=self.deck.ranks).contains(&ranks)
            }
            Dealing::AnyCards => true,
        };
        dealt && a.min(b) > 0 && a.max(b) <= self.max_hand
    }

    /// Refuses hands that the statement does not allow.
    pub fn check_deal(&self, hands: [&[Card]; 2]) -> Result<()> {
        Self::check_playable(hands)?;
        let [a, b] = hands.map(<[Card]>::len);
        if !self.allows_sizes([a, b]) {
            let (found, allowed) = (counted(a, "card"), self.allowed_sizes(a.max(b)));
            return Err(Kind::Rule.because(format!("A has {found} and B has {b}; {allowed}")));
        }
        let mut deck = self.deck;
        if self.dealing == Dealing::AnySplit {
            deck.ranks = (a + b) / deck.suits;
        }
        let name = |card| self.card_name(card);
        let mut copies = [0; 256];
        for &card in hands.into_iter().flatten() {
            copies[usize::from(card)] += 1;
            let fault = if !(deck.lowest..=deck.highest()).contains(&card) {
                format!("the deck runs from {} to {}", name(deck.lowest), name(deck.highest()))
            } else if self.dealing != Dealing::AnyCards && copies[usize::from(card)] > deck.suits {
                format!("the deck has only {} of that rank", counted(deck.suits, "card"))
            } else {
                continue;
            };
            let times = hands.into_iter().flatten().filter(|&&other| other == card).count();
            let (card, times) = (name(card), counted(times, "time"));
            return Err(Kind::Rule.because(format!("card {card} is dealt {times}, but {fault}")));
        }
        Ok(())
    }

    /// Refuses a game that the statement promises not to contain.
    pub fn check_outcome(&self, outcome: &Outcome) -> Result<()> {
        let reason = match outcome.cycle() {
            Some(_) if !self.endless => "this deal is endless, but every game must end".to_string(),
            None if outcome.rounds > self.max_rounds => {
                format!(
                    "this game takes {} rounds; at most {} are allowed",
                    outcome.rounds, self.max_rounds
                )
            }
            _ => return Ok(()),
        };
        Err(Kind::Rule.because(reason))
    }

    /// Plays deal `number` of an input, and refuses it if it breaks a promise of the statement.
    pub fn check(&self, [a, b]: &Deal, number: usize, budget: Budget) -> Result<()> {
        if number > self.max_deals {
            let most = counted(self.max_deals, "deal");
            let reason = format!("this is deal {number}, but an input has at most {most}");
            return Err(Kind::Rule.because(reason));
        }
        self.check_deal([a, b])?;
        (budget.poll)()?;
        self.check_outcome(&play([a, b], &self.rules, budget)?)
    }

    /// The deal with its outcome, if the statement allows both and a budget of `cards` decides it.
    pub fn admit(&self, deal: Deal, cards: u64) -> Option<PlayedDeal> {
        self.check_deal([&deal[0], &deal[1]]).ok()?;
        let game = PlayedDeal::new(deal, &self.rules, Budget::of(cards)).ok()?;
        self.check_outcome(&game.outcome).is_ok().then_some(game)
    }

    fn allowed_sizes(&self, larger: usize) -> String {
        let Deck { ranks, suits, .. } = self.deck;
        if self.dealing == Dealing::Halves {
            format!("they must have {} and {}", self.deck.half(), self.deck.size() / 2)
        } else if larger > self.max_hand {
            format!("a hand has at most {}", self.max_hand)
        } else {
            format!("together they must hold 2 to {ranks} ranks of {} each", counted(suits, "card"))
        }
    }
}
