//! The versions of the game.

/// The greatest row size.
pub const MAX_ROW: usize = 1000;
/// The greatest limit on a minion's attacks in a turn.
pub const MAX_ATTACKS: usize = 1000;

/// One version of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    /// What each hero starts with.
    pub hero_health: i64,
    /// The most minions in a row.
    pub row_size: usize,
    /// Whether a hero can be attacked only when it has no minions.
    pub shielded: bool,
    /// Whether a summon past the right end appends, a minion with no attack may fight, and play
    /// goes on after a hero's death.
    pub lenient: bool,
    /// How often one minion may attack in a turn, if there is a limit.
    pub attacks_per_turn: Option<usize>,
    /// Whether a minion may not attack in the turn in which it arrives.
    pub summoning_sickness: bool,
}

impl Rules {
    /// The statement's.
    pub const OFFICIAL: Self = Self {
        hero_health: 30,
        row_size: 7,
        shielded: false,
        lenient: false,
        attacks_per_turn: None,
        summoning_sickness: false,
    };

    /// Whether a minion can have to wait for a later turn before it attacks.
    pub fn make_minions_wait(&self) -> bool {
        self.attacks_per_turn.is_some() || self.summoning_sickness
    }
}
