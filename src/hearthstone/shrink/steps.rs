//! A game as steps that name minions rather than positions, so that it stays legal when cut.

use std::iter::repeat_n;

use crate::error::Result;
use crate::hearthstone::{Command, Event, Game, Minion, Player, Rules};

/// A minion is known by the index of its summon in the original commands.
pub type Id = usize;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step {
    Summon { player: Player, id: Id, minion: Minion, right_of: Vec<Id> },
    Attack { player: Player, attacker: Id, defender: Option<Id> },
    End,
}

/// A game together with the identity of each minion in its rows.
pub struct Board {
    pub game: Game,
    pub rows: [Vec<Id>; 2],
}

impl Board {
    pub fn new(rules: Rules) -> Self {
        Self { game: Game::new(rules), rows: Default::default() }
    }

    /// Plays the legal game closest to the steps: positions are repaired, turns are ended where
    /// the other player acts next or an attacker must wait, and impossible steps are left out.
    pub fn after(rules: Rules, steps: &[Step]) -> (Self, Vec<Command>) {
        let (mut board, mut commands) = (Self::new(rules), Vec::new());
        for step in steps {
            let Some((player, command, id)) = board.command(step) else { continue };
            let ends = match player {
                Some(player) if player != board.game.turn() => 1,
                _ if board.game.is_too_soon(command) => 2,
                _ => 0,
            };
            let played = repeat_n(Command::End, ends).chain([command]);
            commands.extend(played.filter(|&command| board.play(command, id).is_ok()));
        }
        (board, commands)
    }

    /// Plays a command, giving `id` to any minion that it summons, and returns its step.
    pub fn play(&mut self, command: Command, id: Id) -> Result<Step> {
        let player = self.game.turn();
        let (own, enemy) = (player as usize, player.other() as usize);
        Ok(match (self.game.apply(command)?, command) {
            (Event::Summoned(position), Command::Summon { minion, .. }) => {
                self.rows[own].insert(position - 1, id);
                Step::Summon {
                    player,
                    id,
                    minion,
                    right_of: self.rows[own][..position - 1].to_vec(),
                }
            }
            (Event::Fought(fight), Command::Attack { attacker, defender }) => {
                let mut fighter = |side: usize, position: i64, after: Minion| {
                    let index = (position as usize).checked_sub(1)?;
                    Some(if after.is_dead() {
                        self.rows[side].remove(index)
                    } else {
                        self.rows[side][index]
                    })
                };
                let attacker = fighter(own, attacker, fight.attacker).unwrap_or_default();
                Step::Attack {
                    player,
                    attacker,
                    defender: fighter(enemy, defender, fight.defender),
                }
            }
            _ => Step::End,
        })
    }

    /// The command for a step, if its minions are on the board.
    fn command(&self, step: &Step) -> Option<(Option<Player>, Command, Id)> {
        let position = |player: Player, id: Id| {
            Some(self.rows[player as usize].iter().position(|&other| other == id)? as i64 + 1)
        };
        Some(match *step {
            Step::Summon { player, id, minion, ref right_of } => {
                let neighbour = right_of.iter().filter_map(|&id| position(player, id)).max();
                (Some(player), Command::Summon { position: neighbour.unwrap_or(0) + 1, minion }, id)
            }
            Step::Attack { player, attacker, defender } => {
                let defender = defender.map_or(Some(0), |id| position(player.other(), id))?;
                (
                    Some(player),
                    Command::Attack { attacker: position(player, attacker)?, defender },
                    0,
                )
            }
            Step::End => (None, Command::End, 0),
        })
    }
}

/// The steps of a legal game.
pub fn steps_of(rules: Rules, commands: &[Command]) -> Result<Vec<Step>> {
    let mut board = Board::new(rules);
    commands.iter().enumerate().map(|(id, &command)| board.play(command, id)).collect()
}
