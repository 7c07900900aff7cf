//! The engine.

use std::fmt;

use super::{Command, Event, Fight};
use crate::error::{Error, Kind, Result, counted};

/// The greatest attack or health.
pub const MAX_STAT: i64 = 1_000_000_000;
/// The greatest row size.
pub const MAX_ROW: usize = 1000;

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
}

impl Rules {
    /// The statement's.
    pub const OFFICIAL: Self =
        Self { hero_health: 30, row_size: 7, shielded: false, lenient: false };
}

/// One of the two players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Player {
    /// Who moves first.
    First,
    /// The other.
    Second,
}

impl Player {
    /// Both, in order.
    pub const BOTH: [Self; 2] = [Self::First, Self::Second];

    /// The opponent.
    #[inline]
    pub fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }
}

impl fmt::Display for Player {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(["the first player", "the second player"][*self as usize])
    }
}

/// A minion's numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Minion {
    /// The damage that it deals.
    pub attack: i64,
    /// The damage that kills it.
    pub health: i64,
}

impl Minion {
    /// Whether its health is gone.
    #[inline]
    pub fn is_dead(&self) -> bool {
        self.health <= 0
    }

    #[inline]
    fn check(&self) -> Result<()> {
        for (name, value, least) in [("attack", self.attack, 0), ("health", self.health, 1)] {
            if !(least..=MAX_STAT).contains(&value) {
                return Err(Kind::Rule
                    .because(format!("{name} is {value}, but must be in {least}..{MAX_STAT}")));
            }
        }
        Ok(())
    }
}

/// One player's characters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Side {
    /// The hero's health.
    pub hero: i64,
    /// The minions, from the left.
    pub row: Vec<Minion>,
}

/// A valid position under some rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    rules: Rules,
    sides: [Side; 2],
    turn: Player,
    winner: Option<Player>,
}

impl Game {
    /// The start of a game.
    pub fn new(rules: Rules) -> Self {
        let side = || Side { hero: rules.hero_health, row: Vec::new() };
        Self { rules, sides: [side(), side()], turn: Player::First, winner: None }
    }

    /// Any position. `winner` may be left out unless both heroes are dead.
    pub fn from_position(
        rules: Rules,
        sides: [Side; 2],
        turn: Player,
        winner: Option<Player>,
    ) -> Result<Self> {
        for (player, side) in Player::BOTH.into_iter().zip(&sides) {
            if side.row.len() > rules.row_size {
                let (minions, most) = (side.row.len(), rules.row_size);
                return Err(Kind::Rule
                    .because(format!("{player} has {minions} minions, but a row holds {most}")));
            }
            for (minion, position) in side.row.iter().zip(1..) {
                let placed = |error: Error| {
                    error.kind.because(format!("{player}'s minion {position}: {}", error.reason))
                };
                minion.check().map_err(placed)?;
            }
        }
        let can_win = |player: &Player| sides[player.other() as usize].hero <= 0;
        let possible: Vec<_> = Player::BOTH.into_iter().filter(can_win).collect();
        let fault = match (&possible[..], winner) {
            ([_, _], _) if !rules.lenient => "both heroes are dead, which only lenient play allows",
            ([_, _], None) => "both heroes are dead, so the position must name the winner",
            (_, Some(named)) if !possible.contains(&named) => {
                "the position names a winner whose opponent is alive"
            }
            _ => {
                return Ok(Self {
                    rules,
                    sides,
                    turn,
                    winner: winner.or(possible.first().copied()),
                });
            }
        };
        Err(Kind::Rule.because(fault))
    }

    /// The rules.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// A player's characters.
    #[inline]
    pub fn side(&self, player: Player) -> &Side {
        &self.sides[player as usize]
    }

    /// The characters of the player to move, and of the other.
    #[inline]
    pub fn own_and_enemy(&self) -> (&Side, &Side) {
        (self.side(self.turn), self.side(self.turn.other()))
    }

    /// Who is to move.
    #[inline]
    pub fn turn(&self) -> Player {
        self.turn
    }

    /// The player whose opponent's hero died first.
    #[inline]
    pub fn winner(&self) -> Option<Player> {
        self.winner
    }

    /// Whether no more commands are allowed.
    #[inline]
    pub fn is_over(&self) -> bool {
        self.winner.is_some() && !self.rules.lenient
    }

    /// The positions at which a summon puts a minion, if the row has room.
    pub fn legal_summons(&self) -> Vec<i64> {
        let size = self.side(self.turn).row.len();
        if self.is_over() || size == self.rules.row_size {
            Vec::new()
        } else {
            (1..=size as i64 + 1).collect()
        }
    }

    /// Every legal (attacker, defender).
    pub fn legal_attacks(&self) -> Vec<(i64, i64)> {
        let (own, enemy) = self.own_and_enemy();
        let pairs = (1..=own.row.len() as i64)
            .flat_map(|x| (0..=enemy.row.len() as i64).map(move |y| (x, y)));
        pairs.filter(|&(x, y)| !self.is_over() && self.check_attack(x, y).is_ok()).collect()
    }

    /// Whether the player to move may attack the enemy hero.
    #[inline]
    pub fn hero_is_exposed(&self) -> bool {
        !self.rules.shielded || self.side(self.turn.other()).row.is_empty()
    }

    /// Plays a command. An illegal one changes nothing.
    #[inline(always)]
    pub fn apply(&mut self, command: Command) -> Result<Event> {
        if let Some(winner) = self.winner.filter(|_| self.is_over()) {
            return Err(Kind::Rule.because(format!(
                "the game is over: {winner} has won, and only lenient play goes on"
            )));
        }
        match command {
            Command::Summon { position, minion } => {
                self.summon(position, minion).map(Event::Summoned)
            }
            Command::Attack { attacker, defender } => {
                self.attack(attacker, defender).map(Event::Fought)
            }
            Command::End => {
                self.turn = self.turn.other();
                Ok(Event::TurnEnded)
            }
        }
    }

    #[inline]
    fn summon(&mut self, position: i64, minion: Minion) -> Result<usize> {
        let (player, row) = (self.turn, &mut self.sides[self.turn as usize].row);
        let size = row.len();
        if size == self.rules.row_size {
            return Err(Kind::Rule
                .because(format!("{player}'s row is full: it holds {}", counted(size, "minion"))));
        }
        let last = size as i64 + 1;
        if position < 1 || (position > last && !self.rules.lenient) {
            return Err(Kind::Rule.because(format!(
                "position {position} is not in 1..{last}, because {player} has {}",
                counted(size, "minion")
            )));
        }
        minion.check()?;
        let position = position.min(last) as usize;
        row.insert(position - 1, minion);
        Ok(position)
    }

    #[inline]
    fn check_attack(&self, attacker: i64, defender: i64) -> Result<()> {
        let (own, enemy) = self.own_and_enemy();
        let has = |player: Player| {
            format!("{player} has {}", counted(self.side(player).row.len(), "minion"))
        };
        let reason = if !(1..=own.row.len() as i64).contains(&attacker) {
            format!("attacker {attacker} does not exist, because {}", has(self.turn))
        } else if !(0..=enemy.row.len() as i64).contains(&defender) {
            format!("defender {defender} does not exist, because {}", has(self.turn.other()))
        } else if own.row[attacker as usize - 1].attack == 0 && !self.rules.lenient {
            format!("attacker {attacker} has 0 attack, and only a minion with more may attack")
        } else if defender == 0 && !self.hero_is_exposed() {
            format!("the hero is shielded, because {}", has(self.turn.other()))
        } else {
            return Ok(());
        };
        Err(Kind::Rule.because(reason))
    }

    #[inline]
    fn attack(&mut self, attacker: i64, defender: i64) -> Result<Fight> {
        self.check_attack(attacker, defender)?;
        let [first, second] = &mut self.sides;
        let (own, enemy) =
            if self.turn == Player::First { (first, second) } else { (second, first) };
        let (attacker, defender) = (attacker as usize - 1, defender as usize);
        let blow = own.row[attacker].attack;
        let Some(defender) = defender.checked_sub(1) else {
            enemy.hero = enemy.hero.saturating_sub(blow);
            self.winner = self.winner.or((enemy.hero <= 0).then_some(self.turn));
            return Ok(Fight {
                attacker: own.row[attacker],
                defender: Minion { attack: 0, health: enemy.hero },
            });
        };
        let answer = enemy.row[defender].attack;
        Ok(Fight {
            attacker: wound(&mut own.row, attacker, answer),
            defender: wound(&mut enemy.row, defender, blow),
        })
    }
}

#[inline]
fn wound(row: &mut Vec<Minion>, index: usize, damage: i64) -> Minion {
    row[index].health -= damage;
    if row[index].is_dead() { row.remove(index) } else { row[index] }
}
