//! A lane: the room for one game in the kernel's buffers, and the counts of that game.

use super::hands::{Cursor, Hands};
use crate::war::{Card, Deal, End, Outcome, Position, Round, Rules};

/// The play so far.
#[derive(Clone, Copy, Default)]
pub(super) struct Counts {
    /// The cards that each player has laid, which is the measure of work.
    pub laid: u64,
    pub rounds: u64,
    flips: u64,
    deepest_tie: u64,
}

impl Counts {
    #[inline(always)]
    pub fn outcome(self, end: End) -> Outcome {
        Outcome { end, rounds: self.rounds, flips: self.flips, deepest_tie: self.deepest_tie }
    }
}

#[derive(Default)]
pub(super) struct Lane {
    pub cursor: Cursor,
    /// Bit `n` is set if a step has played a round with `n` ties.
    pub tie_depths: u8,
    /// The offset at which the lane's room starts.
    base: usize,
    /// The counts when the top cards were last at `base`. The cursor has those since.
    settled: Counts,
}

impl Lane {
    pub fn new(base: usize) -> Self {
        Self { base, ..Self::default() }
    }

    /// Takes up a game in this position, with these counts.
    #[inline(always)]
    pub fn load(&mut self, hands: &mut Hands, position: [&[Card]; 2], counts: Counts) {
        (self.cursor, self.tie_depths) = (hands.place(self.base, position), 0);
        self.settled = counts;
    }

    /// The offset of the top cards once the players have laid `cards` since the last rewind.
    #[inline(always)]
    pub fn offset_after(&self, cards: usize) -> usize {
        self.base + cards
    }

    #[inline(always)]
    pub fn rounds(&self) -> u64 {
        self.settled.rounds + self.cursor.rounds()
    }

    #[inline(always)]
    pub fn counts(&self, rules: &Rules) -> Counts {
        let (laid, rounds) = ((self.cursor.top() - self.base) as u64, self.cursor.rounds());
        let in_ties = laid - rounds;
        let ties =
            if rules.face_down == 0 { in_ties } else { in_ties / (rules.face_down as u64 + 1) };
        Counts {
            laid: self.settled.laid + laid,
            rounds: self.rounds(),
            flips: self.settled.flips + rounds + ties,
            deepest_tie: self.settled.deepest_tie.max((self.tie_depths | 1).ilog2().into()),
        }
    }

    /// Moves the hands back to the start of the lane's room.
    pub fn rewind(&mut self, hands: &mut Hands, rules: &Rules) -> Counts {
        self.settled = self.counts(rules);
        self.cursor = hands.rewind(self.cursor, self.base);
        self.settled
    }

    /// Has the plain engine play a round that a step cannot: a long tie, or one with too few cards.
    /// Returns the outcome if that ends the game, and the new counts.
    pub fn play_round(
        &mut self,
        hands: &mut Hands,
        rules: &Rules,
        round: &mut Round,
    ) -> (Option<End>, Counts) {
        let mut position = Position::new(hands.at(self.cursor));
        position.play_round(rules, round);
        let before = self.counts(rules);
        let counts = Counts {
            laid: before.laid + position.work(),
            rounds: before.rounds + 1,
            flips: before.flips + position.flips(),
            deepest_tie: before.deepest_tie.max(round.ties),
        };
        if position.is_over() {
            return (Some(position.final_outcome(rules).end), counts);
        }
        self.load(hands, position.hands(), counts);
        (None, counts)
    }
}

/// A copy of a game's position, to compare it with later or to go back to.
#[derive(Default)]
pub(super) struct Marker {
    position: Deal,
    pub counts: Counts,
}

impl Marker {
    pub fn set(&mut self, position: [&[Card]; 2], counts: Counts) {
        for (copy, hand) in self.position.iter_mut().zip(position) {
            hand.clone_into(copy);
        }
        self.counts = counts;
    }

    pub fn position(&self) -> [&[Card]; 2] {
        [&self.position[0], &self.position[1]]
    }
}
