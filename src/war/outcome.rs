//! How a game came out.

use super::{Player, Rules, RunOut};

/// Who won, if anyone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Verdict {
    /// A won.
    AWins,
    /// B won.
    BWins,
    /// The game ended with no winner.
    Draw,
    /// The game never ends.
    Endless,
}

/// Why the game stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The winner took every card.
    AllCards,
    /// Someone ran out of cards in a tie.
    RanOut,
    /// A position came back.
    Cycle,
}

/// Who won and why, in a form that cannot contradict itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum End {
    /// A player won.
    Won {
        /// Who did.
        winner: Player,
        /// Whether the other ran out in a tie, rather than lost every card.
        in_tie: bool,
    },
    /// Someone ran out in a tie, and nobody won.
    Drawn,
    /// The position after `start` rounds comes back every `period` rounds.
    Cycle {
        /// Rounds played before the first position that repeats.
        start: u64,
        /// Rounds until it does.
        period: u64,
    },
}

/// A game's result. An endless game is counted up to its first repeated position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// Who won and why.
    pub end: End,
    /// Rounds played, a last unfinished one included.
    pub rounds: u64,
    /// Pairs of cards shown.
    pub flips: u64,
    /// The most ties in one round.
    pub deepest_tie: u64,
}

impl End {
    /// The end of a game in which at least one player has no cards `left`.
    #[inline(always)]
    pub(super) fn of(rules: &Rules, left: [usize; 2], in_tie: bool) -> Self {
        let drawn = (left[0] == left[1]) | (in_tie & (rules.run_out == RunOut::Draw));
        if drawn {
            Self::Drawn
        } else {
            Self::Won { winner: Player::BOTH[usize::from(left[0] == 0)], in_tie }
        }
    }
}

impl Outcome {
    /// The winner, if there is one.
    #[inline(always)]
    pub fn winner(&self) -> Option<Player> {
        match self.end {
            End::Won { winner, .. } => Some(winner),
            _ => None,
        }
    }

    /// Who won, if anyone.
    #[inline(always)]
    pub fn verdict(&self) -> Verdict {
        match self.end {
            End::Won { winner, .. } => [Verdict::AWins, Verdict::BWins][winner as usize],
            End::Drawn => Verdict::Draw,
            End::Cycle { .. } => Verdict::Endless,
        }
    }

    /// Why the game stopped.
    pub fn ending(&self) -> Ending {
        match self.end {
            End::Won { in_tie: false, .. } => Ending::AllCards,
            End::Won { in_tie: true, .. } | End::Drawn => Ending::RanOut,
            End::Cycle { .. } => Ending::Cycle,
        }
    }

    /// The start and period of an endless game's cycle.
    #[inline(always)]
    pub fn cycle(&self) -> Option<(u64, u64)> {
        match self.end {
            End::Cycle { start, period } => Some((start, period)),
            _ => None,
        }
    }

    /// The rounds until the game ends or enters its cycle.
    pub fn distance(&self) -> u64 {
        self.cycle().map_or(self.rounds, |(start, _)| start)
    }

    /// The rounds that somebody won.
    pub fn complete_rounds(&self) -> u64 {
        self.rounds - u64::from(self.ending() == Ending::RanOut)
    }
}
