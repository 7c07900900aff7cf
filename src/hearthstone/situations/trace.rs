//! Following a game, to turn each command into a `Move`.

use super::moves::{Action, Earlier, Fighter, Id, Move, Shift, Strike, Summon};
use crate::error::Result;
use crate::hearthstone::{Command, Game, Player, Rules};

/// What is known of a minion on the board. Turns are counted from 0, over both players.
#[derive(Clone, Copy, Default)]
struct Record {
    id: Id,
    arrived: usize,
    /// The turn of its last attack, and how many it made in that turn.
    attacked: (usize, usize),
    spent: Option<usize>,
    defended: Option<usize>,
}

/// What has happened in the present turn.
#[derive(Default)]
struct Turn {
    number: usize,
    commands: usize,
    /// By index in the row, the last minion that used up its attacks there.
    spent: Vec<Option<Id>>,
    /// Likewise, the last that arrived there asleep.
    asleep: Vec<Option<Id>>,
    has_summon: bool,
}

/// A game, and as much of its past as situations ask about.
pub struct Tracer {
    pub(super) game: Game,
    rows: [Vec<Record>; 2],
    summons: usize,
    turn: Turn,
    /// The turn in which each player last lost a minion.
    last_loss: [Option<usize>; 2],
    /// For each row, the position and the minion that each player's last attack named in it.
    named: [[Option<(usize, Id)>; 2]; 2],
}

impl Tracer {
    /// The start of a game.
    pub fn new(rules: Rules) -> Self {
        Self {
            game: Game::new(rules),
            rows: Default::default(),
            summons: 0,
            turn: Turn::default(),
            last_loss: [None; 2],
            named: Default::default(),
        }
    }

    /// What a command would do. It must be legal.
    #[inline(always)]
    pub fn preview(&self, command: Command) -> Move {
        let player = self.game.turn();
        let (own, enemy) = self.game.own_and_enemy();
        let (action, witnesses) = match command {
            Command::Summon { position, minion } => {
                let (row, after_death) = (own.row.len(), self.last_loss[player as usize].is_some());
                let position = (position as usize).min(row + 1);
                (
                    Action::Summon(Summon { minion, position, row, after_death }),
                    [Some(self.summons), None],
                )
            }
            Command::Attack { attacker, defender: 0 } => {
                let attacker = self.fighter(player, attacker as usize, 0);
                let after_kill = self.last_loss[player.other() as usize] == Some(self.turn.number);
                let strike = Strike { attacker, enemy_row: enemy.row.len(), after_kill };
                (Action::Strike(strike, self.earlier(attacker.position)), [None; 2])
            }
            Command::Attack { attacker, defender } => {
                let (x, y) = (attacker as usize, defender as usize);
                let attacker = self.fighter(player, x, enemy.row[y - 1].attack);
                let defender = self.fighter(player.other(), y, own.row[x - 1].attack);
                let witnesses =
                    [self.heir(player, &attacker), self.heir(player.other(), &defender)];
                (Action::Fight(attacker, defender, self.earlier(x)), witnesses)
            }
            Command::End => (Action::End { commands_in_turn: self.turn.commands }, [None; 2]),
        };
        Move { player, action, witnesses }
    }

    /// Plays a command, and says what it did.
    #[inline(always)]
    pub fn play(&mut self, command: Command) -> Result<Move> {
        if let Command::Attack { attacker, defender } = command {
            self.game.check_attack(attacker, defender)?;
        }
        let made = self.preview(command);
        self.game.apply(command)?;
        self.turn.commands += 1;
        match &made.action {
            Action::Summon(summon) => self.note_summon(made.player, summon.position),
            Action::Strike(strike, _) => self.note_attacker(made.player, &strike.attacker),
            Action::Fight(attacker, defender, _) => {
                self.note_fight(made.player, attacker, defender)
            }
            Action::End { .. } => {
                self.turn = Turn { number: self.turn.number + 1, ..Turn::default() }
            }
        }
        Ok(made)
    }

    /// How many summons, by either player, came after that of this player's oldest minion.
    pub(super) fn outlived(&self, player: Player) -> usize {
        self.rows[player as usize]
            .iter()
            .map(|record| self.summons - 1 - record.id)
            .max()
            .unwrap_or(0)
    }

    #[inline(always)]
    fn fighter(&self, owner: Player, position: usize, damage: i64) -> Fighter {
        let (row, now) = (&self.game.side(owner).row, self.turn.number);
        let (before, record) = (row[position - 1], &self.rows[owner as usize][position - 1]);
        let mut from_twin = row[..position - 1].iter().skip_while(|&&other| other != before);
        let named = self.named[owner as usize][self.game.turn() as usize];
        Fighter {
            id: record.id,
            before,
            left: before.health - damage,
            position,
            row: row.len(),
            age: now - record.arrived,
            attacks_made: if record.attacked.0 == now { record.attacked.1 } else { 0 },
            was_spent: record.spent.is_some_and(|turn| turn + 2 == now),
            was_attacked: record.defended.is_some_and(|turn| turn + 1 == now),
            dies_beside_twin: before.health <= damage && from_twin.any(|&other| other != before),
            took_the_place: named.is_some_and(|(at, id)| at == position && id != record.id),
        }
    }

    /// Who stands at a fighter's position afterwards: itself, or the minion that closes the gap.
    #[inline(always)]
    fn heir(&self, owner: Player, fighter: &Fighter) -> Option<Id> {
        let index = fighter.position - 1 + usize::from(fighter.dies());
        self.rows[owner as usize].get(index).map(|record| record.id)
    }

    #[inline(always)]
    fn earlier(&self, position: usize) -> Earlier {
        let shift = |marks: &[Option<Id>]| {
            let id = (*marks.get(position - 1)?)?;
            let right = &self.rows[self.game.turn() as usize][position..];
            Some(if right.iter().any(|record| record.id == id) {
                Shift::Summon
            } else {
                Shift::Death
            })
        };
        Earlier {
            summon: self.turn.has_summon,
            spent: !self.turn.spent.is_empty(),
            spent_here: shift(&self.turn.spent),
            asleep_here: shift(&self.turn.asleep),
        }
    }

    #[inline(always)]
    fn note_summon(&mut self, player: Player, position: usize) {
        let record = Record { id: self.summons, arrived: self.turn.number, ..Record::default() };
        self.rows[player as usize].insert(position - 1, record);
        self.summons += 1;
        self.turn.has_summon = true;
        if self.game.rules().summoning_sickness {
            mark(&mut self.turn.asleep, position, record.id);
        }
    }

    #[inline(always)]
    fn note_attacker(&mut self, player: Player, attacker: &Fighter) {
        let record = &mut self.rows[player as usize][attacker.position - 1];
        record.attacked = (self.turn.number, attacker.attacks_made + 1);
        if Some(record.attacked.1) == self.game.rules().attacks_per_turn {
            record.spent = Some(self.turn.number);
            mark(&mut self.turn.spent, attacker.position, attacker.id);
        }
        self.named[player as usize][player as usize] = Some((attacker.position, attacker.id));
    }

    #[inline(always)]
    fn note_fight(&mut self, player: Player, attacker: &Fighter, defender: &Fighter) {
        let (own, enemy) = (player as usize, player.other() as usize);
        self.note_attacker(player, attacker);
        self.rows[enemy][defender.position - 1].defended = Some(self.turn.number);
        self.named[enemy][own] = Some((defender.position, defender.id));
        for (side, fighter) in [(own, attacker), (enemy, defender)] {
            if fighter.dies() {
                self.rows[side].remove(fighter.position - 1);
                self.last_loss[side] = Some(self.turn.number);
                self.named = Default::default();
            }
        }
    }
}

fn mark(marks: &mut Vec<Option<Id>>, position: usize, id: Id) {
    marks.resize(marks.len().max(position), None);
    marks[position - 1] = Some(id);
}
