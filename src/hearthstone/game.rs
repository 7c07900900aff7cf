//! The engine.

use std::ops::Range;

use super::{Activity, Command, Event, Fight, Minion, Player, Position, Rules, Side};
use crate::error::{Kind, Result, counted};

/// A valid position under some rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    rules: Rules,
    position: Position,
}

impl Game {
    /// The start of a game.
    pub fn new(rules: Rules) -> Self {
        let sides = Player::BOTH.map(|_| Side { hero: rules.hero_health, row: Vec::new() });
        let position =
            Position { sides, turn: Player::First, winner: None, activities: Default::default() };
        Self { rules, position }
    }

    /// Any position. Its winner may be left out unless both heroes are dead.
    pub fn from_position(rules: Rules, position: Position) -> Result<Self> {
        position.check_rows(&rules)?;
        position.check_activities(&rules)?;
        let winner = position.checked_winner(&rules)?;
        Ok(Self { rules, position: Position { winner, ..position } })
    }

    /// All the state.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The rules.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// A player's characters.
    #[inline]
    pub fn side(&self, player: Player) -> &Side {
        &self.position.sides[player as usize]
    }

    /// The characters of the player to move, and of the other.
    #[inline]
    pub fn own_and_enemy(&self) -> (&Side, &Side) {
        (self.side(self.turn()), self.side(self.turn().other()))
    }

    /// Who is to move.
    #[inline]
    pub fn turn(&self) -> Player {
        self.position.turn
    }

    /// The player whose opponent's hero died first.
    #[inline]
    pub fn winner(&self) -> Option<Player> {
        self.position.winner
    }

    /// Whether no more commands are allowed.
    #[inline]
    pub fn is_over(&self) -> bool {
        self.position.winner.is_some() && !self.rules.lenient
    }

    /// The positions at which a summon puts a minion; none if the row is full.
    #[inline]
    pub fn legal_summons(&self) -> Range<usize> {
        let size = self.side(self.turn()).row.len();
        if self.is_over() || size == self.rules.row_size { 0..0 } else { 1..size + 2 }
    }

    /// The positions of the minions that may attack.
    #[inline]
    pub fn legal_attackers(&self) -> impl Iterator<Item = usize> {
        let able = |&(position, minion): &(usize, &Minion)| {
            !self.is_over()
                && (minion.attack > 0 || self.rules.lenient)
                && !self.must_wait(position - 1)
        };
        (1..).zip(&self.side(self.turn()).row).filter(able).map(|(position, _)| position)
    }

    /// The positions that may be attacked, where 0 is the hero.
    #[inline]
    pub fn legal_defenders(&self) -> Range<usize> {
        usize::from(!self.hero_is_exposed())..self.own_and_enemy().1.row.len() + 1
    }

    /// Every legal (attacker, defender).
    pub fn legal_attacks(&self) -> impl Iterator<Item = (usize, usize)> {
        self.legal_attackers().flat_map(|x| self.legal_defenders().map(move |y| (x, y)))
    }

    /// Each of these valid minions at each legal position, then every attack, then the turn's end.
    pub fn legal_commands(&self, minions: &[Minion]) -> impl Iterator<Item = Command> {
        let summons = minions.iter().flat_map(|&minion| {
            self.legal_summons().map(move |position| Command::summon(position, minion))
        });
        let attacks = self.legal_attacks().map(|(x, y)| Command::attack(x, y));
        summons.chain(attacks).chain((!self.is_over()).then_some(Command::End))
    }

    /// Whether the own minion at an index is asleep, or has used up its attacks for this turn.
    #[inline]
    pub fn must_wait(&self, index: usize) -> bool {
        let Activity { attacks, asleep } = self.position.activities.get(index);
        asleep || Some(attacks) == self.rules.attacks_per_turn
    }

    /// Whether a command is an attack by a minion that must wait for a later turn.
    #[inline]
    pub fn is_too_soon(&self, command: Command) -> bool {
        matches!(command, Command::Attack { attacker: attacker @ 1.., .. } if self.must_wait(attacker as usize - 1))
    }

    /// Whether the player to move may attack the enemy hero.
    #[inline]
    pub fn hero_is_exposed(&self) -> bool {
        !self.rules.shielded || self.side(self.turn().other()).row.is_empty()
    }

    /// Plays a command. An illegal one changes nothing.
    #[inline(always)]
    pub fn apply(&mut self, command: Command) -> Result<Event> {
        if let Some(winner) = self.position.winner.filter(|_| self.is_over()) {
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
                self.position.turn = self.turn().other();
                self.position.activities.clear();
                Ok(Event::TurnEnded)
            }
        }
    }

    #[inline]
    fn summon(&mut self, position: i64, minion: Minion) -> Result<usize> {
        let player = self.turn();
        let row = &mut self.position.sides[player as usize].row;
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
        self.position.activities.insert(position - 1);
        if self.rules.summoning_sickness {
            self.position.activities.put_to_sleep(position - 1);
        }
        Ok(position)
    }

    #[inline]
    pub(super) fn check_attack(&self, attacker: i64, defender: i64) -> Result<()> {
        let (own, enemy) = self.own_and_enemy();
        let has = |player: Player| {
            format!("{player} has {}", counted(self.side(player).row.len(), "minion"))
        };
        let reason = if !(1..=own.row.len() as i64).contains(&attacker) {
            format!("attacker {attacker} does not exist, because {}", has(self.turn()))
        } else if !(0..=enemy.row.len() as i64).contains(&defender) {
            format!("defender {defender} does not exist, because {}", has(self.turn().other()))
        } else if own.row[attacker as usize - 1].attack == 0 && !self.rules.lenient {
            format!("attacker {attacker} has 0 attack, and only a minion with more may attack")
        } else if self.must_wait(attacker as usize - 1) {
            match self.position.activities.get(attacker as usize - 1).attacks {
                0 => format!("attacker {attacker} has summoning sickness: it arrived in this turn"),
                made => format!(
                    "attacker {attacker} has already made {} in this turn, which is the limit",
                    counted(made, "attack")
                ),
            }
        } else if defender == 0 && !self.hero_is_exposed() {
            format!("the hero is shielded, because {}", has(self.turn().other()))
        } else {
            return Ok(());
        };
        Err(Kind::Rule.because(reason))
    }

    #[inline]
    fn attack(&mut self, attacker: i64, defender: i64) -> Result<Fight> {
        self.check_attack(attacker, defender)?;
        let Position { sides: [first, second], turn, winner, activities } = &mut self.position;
        let (own, enemy) = if *turn == Player::First { (first, second) } else { (second, first) };
        let (attacker, defender) = (attacker as usize - 1, defender as usize);
        if self.rules.attacks_per_turn.is_some() {
            activities.add_attack(attacker);
        }
        let blow = own.row[attacker].attack;
        let Some(defender) = defender.checked_sub(1) else {
            enemy.hero = enemy.hero.saturating_sub(blow);
            *winner = winner.or((enemy.hero <= 0).then_some(*turn));
            return Ok(Fight {
                attacker: own.row[attacker],
                defender: Minion { attack: 0, health: enemy.hero },
            });
        };
        let answer = enemy.row[defender].attack;
        let fight = Fight {
            attacker: wound(&mut own.row, attacker, answer),
            defender: wound(&mut enemy.row, defender, blow),
        };
        if fight.attacker.is_dead() {
            activities.remove(attacker);
        }
        Ok(fight)
    }
}

#[inline]
fn wound(row: &mut Vec<Minion>, index: usize, damage: i64) -> Minion {
    row[index].health -= damage;
    if row[index].is_dead() { row.remove(index) } else { row[index] }
}
