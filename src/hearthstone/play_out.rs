//! Random games from a position, in which every legal command is as likely as any other.
//!
//! Seeds depend on the one draw for each command, and on the order of `Game::legal_commands`.

use std::ops::Range;

use super::{Command, Game, Minion};
use crate::error::{Poll, Result};
use crate::random::Random;

const COMMANDS_BETWEEN_POLLS: u64 = 4096;

/// A numbered series of random games.
pub struct PlayOuts {
    /// Where each begins.
    pub start: Game,
    /// The valid minions that either player may summon, any number of times.
    pub minions: Vec<Minion>,
    /// Chooses the series.
    pub seed: u64,
    /// A game stops after this many commands, or when it has a winner.
    pub max_commands: u64,
}

/// What came of some play-outs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Totals {
    /// The games that each player won.
    pub wins: [u64; 2],
    /// The games that nobody had won when they stopped.
    pub unfinished: u64,
    /// The commands of all the games.
    pub commands: u64,
}

impl PlayOuts {
    /// Plays the games with these indices.
    pub fn totals(&self, indices: Range<u64>, poll: Poll) -> Result<Totals> {
        let mut totals = Totals::default();
        for index in indices {
            if index % 64 == 0 {
                poll()?;
            }
            match self.play(index, poll, |_| totals.commands += 1)?.winner() {
                Some(winner) => totals.wins[winner as usize] += 1,
                None => totals.unfinished += 1,
            }
        }
        Ok(totals)
    }

    /// Plays one game, and gives `keep` each command.
    pub fn play(&self, index: u64, poll: Poll, mut keep: impl FnMut(Command)) -> Result<Game> {
        let (mut game, mut random) = (self.start.clone(), Random::new(self.seed).branch(index));
        for number in 1..=self.max_commands {
            if game.winner().is_some() {
                break;
            }
            if number % COMMANDS_BETWEEN_POLLS == 0 {
                poll()?;
            }
            let command = self.any_command(&game, &mut random);
            game.apply(command)?;
            keep(command);
        }
        Ok(game)
    }

    /// One of `Game::legal_commands`, found by its place in that list without making the list.
    #[inline]
    fn any_command(&self, game: &Game, random: &mut Random) -> Command {
        let (positions, defenders) = (game.legal_summons(), game.legal_defenders());
        let summons = self.minions.len() * positions.len();
        let attacks = game.legal_attackers().count() * defenders.len();
        let drawn = random.below(summons + attacks + 1);
        let Some(attack) = drawn.checked_sub(summons) else {
            let minion = self.minions[drawn / positions.len()];
            return Command::summon(positions.start + drawn % positions.len(), minion);
        };
        match game.legal_attackers().nth(attack / defenders.len()) {
            Some(attacker) => Command::attack(attacker, defenders.start + attack % defenders.len()),
            None => Command::End,
        }
    }
}
