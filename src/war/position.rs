//! The plain engine: two hands, and the round that changes them.

use super::hand::Hand;
use super::won_pile::Keys;
use super::{Card, Deal, End, Outcome, PickUp, Player, Rules};

/// What happened in one round.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Round {
    /// What A and B laid, in order, face-down cards included.
    pub stacks: [Vec<Card>; 2],
    /// The flips that showed equal cards.
    pub ties: u64,
    /// Who took the table; nobody if a player ran out.
    pub winner: Option<Player>,
    /// The table, in the order that it went under the winner's hand.
    pub taken: Vec<Card>,
}

/// Both hands between rounds, and the counts of the play so far.
#[derive(Clone, Debug)]
pub struct Position {
    hands: [Hand; 2],
    /// How many cards at the bottom of each hand are its won pile.
    won: [usize; 2],
    rounds: u64,
    flips: u64,
    deepest_tie: u64,
    hidden: u64,
    ran_out: bool,
}

impl Position {
    /// The start of a game.
    pub fn new([a, b]: [&[Card]; 2]) -> Self {
        let hands = [a, b].map(|cards| Hand::new(cards, a.len() + b.len()));
        Self { hands, won: [0; 2], rounds: 0, flips: 0, deepest_tie: 0, hidden: 0, ran_out: false }
    }

    /// Takes up another game after some rounds, with no more cards than the first, in the same
    /// memory. Its other counts start from 0.
    pub(super) fn restart(&mut self, hands: [&[Card]; 2], rounds: u64) {
        self.hands.iter_mut().zip(hands).for_each(|(hand, cards)| hand.replace(cards));
        (self.rounds, self.flips, self.deepest_tie) = (rounds, 0, 0);
        (self.won, self.hidden, self.ran_out) = ([0; 2], 0, false);
    }

    /// Both hands, top first, each followed by its won pile.
    #[inline(always)]
    pub fn hands(&self) -> [&[Card]; 2] {
        [self.hands[0].cards(), self.hands[1].cards()]
    }

    /// A copy of both hands.
    pub fn deal(&self) -> Deal {
        self.hands().map(<[Card]>::to_vec)
    }

    /// A copy of both won piles. They are empty unless the rules have them.
    pub fn won_piles(&self) -> Deal {
        let hands = self.hands();
        [0, 1].map(|player| hands[player][hands[player].len() - self.won[player]..].to_vec())
    }

    /// Rounds played.
    #[inline(always)]
    pub fn rounds(&self) -> u64 {
        self.rounds
    }

    /// Pairs of cards shown.
    pub fn flips(&self) -> u64 {
        self.flips
    }

    /// The times that cards were laid, by both players or by one, which is the measure of work.
    #[inline(always)]
    pub fn work(&self) -> u64 {
        self.flips + self.hidden
    }

    /// Whether a player has no cards.
    #[inline(always)]
    pub fn is_over(&self) -> bool {
        (self.hands[0].len() == 0) | (self.hands[1].len() == 0)
    }

    /// Plays a round of a game that is not over, and describes it in `round`.
    pub fn play_round(&mut self, rules: &Rules, round: &mut Round) {
        round.stacks.iter_mut().for_each(Vec::clear);
        round.taken.clear();
        (round.ties, round.winner) = (0, None);
        let mut face_down = [0; 2];
        while round.winner.is_none() && !self.is_over() {
            if face_down != [0; 2] {
                for (player, cards) in face_down.iter_mut().enumerate() {
                    if *cards > 0 {
                        self.lay(rules, player, round);
                        *cards -= 1;
                    }
                }
                self.hidden += 1;
                continue;
            }
            let (a, b) = (self.lay(rules, 0, round), self.lay(rules, 1, round));
            self.flips += 1;
            if a == b {
                round.ties += 1;
                face_down = rules.face_down_with(self.hands.each_ref().map(Hand::len));
            } else {
                round.winner = Some(Player::BOTH[usize::from(rules.beats(b, a))]);
            }
        }
        if let Some(winner) = round.winner {
            rules.pick_up.gather(&round.stacks, winner, self.rounds, &mut round.taken);
            self.hands[winner as usize].put_if(&round.taken, true);
            if rules.has_won_pile() {
                self.won[winner as usize] += round.taken.len();
            }
        }
        self.ran_out = round.winner.is_none();
        self.rounds += 1;
        self.deepest_tie = self.deepest_tie.max(round.ties);
    }

    #[inline(always)]
    fn lay(&mut self, rules: &Rules, player: usize, round: &mut Round) -> Card {
        if let PickUp::WonPile(stream) = rules.pick_up
            && self.won[player] == self.hands[player].len()
        {
            let laid = self.work();
            Keys::new(stream, player).shuffle(self.hands[player].cards_mut(), laid);
            self.won[player] = 0;
        }
        let card = self.hands[player].take();
        round.stacks[player].push(card);
        card
    }

    /// [`Self::play_round`] for callers that need no description, with a short cut for no tie.
    #[inline(always)]
    pub fn skip_round(&mut self, rules: &Rules, scratch: &mut Round) {
        let (a, b) = (self.hands[0].peek(), self.hands[1].peek());
        if a == b || rules.has_won_pile() {
            return self.play_round(rules, scratch);
        }
        let a_wins = rules.beats(a, b);
        let pair = rules.pick_up.gather_pair(a, b, a_wins, self.rounds);
        for (hand, wins) in self.hands.iter_mut().zip([a_wins, !a_wins]) {
            hand.take();
            hand.put_if(&pair, wins);
        }
        self.flips += 1;
        self.rounds += 1;
    }

    /// Whether two positions of one game have the same hands.
    #[inline(always)]
    pub(super) fn repeats(&self, other: &Self) -> bool {
        let ([a, b], [other_a, other_b]) = (&self.hands, &other.hands);
        // One well-predicted branch rules out nearly every pair.
        let alike = (a.len() == other_a.len())
            & (a.peek() == other_a.peek())
            & (b.peek() == other_b.peek());
        alike && self.hands() == other.hands()
    }

    /// Takes the hands of another position, and keeps the counts.
    pub(super) fn copy_hands(&mut self, source: &Self) {
        self.hands[0].clone_from(&source.hands[0]);
        self.hands[1].clone_from(&source.hands[1]);
    }

    /// The outcome of a game that is over.
    pub(super) fn final_outcome(&self, rules: &Rules) -> Outcome {
        self.outcome(End::of(rules, self.hands().map(<[Card]>::len), self.ran_out))
    }

    pub(super) fn outcome(&self, end: End) -> Outcome {
        Outcome { end, rounds: self.rounds, flips: self.flips, deepest_tie: self.deepest_tie }
    }
}
