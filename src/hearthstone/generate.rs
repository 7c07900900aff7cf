//! Games of an exact length with a chosen ending, legal by construction.
//!
//! Free play never kills a hero. Near the end the generator keeps a plan that wins from the
//! current position, and takes only those free moves after which a plan still fits.

use super::finish::plan;
use super::policy::Policy;
use super::{Command, Game, Player, Spec};
use crate::error::{Kind, Poll, Result, counted};
use crate::random::Random;

const FIRST_RESERVE: usize = 8;
const ATTEMPTS: usize = 60;
const TRIES_A_MOVE: usize = 8;

/// How a generated game ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// Both heroes live.
    Unfinished,
    /// The last command kills a hero.
    Win {
        /// Who gives it.
        winner: Player,
        /// The health, 0 or less, at which the hero ends; `None` for any below 0.
        health: Option<i64>,
    },
}

/// The game that is wanted.
#[derive(Clone, Debug)]
pub struct Request {
    /// The number of commands.
    pub length: usize,
    /// How it ends.
    pub ending: Ending,
    /// The weights of summon, attack and end, among those that are legal.
    pub mix: [usize; 3],
    /// Whether to aim for narrow margins and for effects that last, which is slower.
    pub aimed: bool,
}

/// A game within `spec` that meets the request.
pub fn generate(
    spec: &Spec,
    request: &Request,
    random: &mut Random,
    poll: Poll,
) -> Result<Vec<Command>> {
    let Ending::Win { winner, health } = request.ending else {
        return Ok(Draft::played(spec, request, request.length, random, poll)?.commands);
    };
    let opening = plan(spec, &Game::new(spec.rules), winner, health, request.length);
    for attempt in (0..ATTEMPTS).take_while(|_| opening.is_some()) {
        // If free play left no way to win, start planning earlier; at the last, from the start.
        let reserve = FIRST_RESERVE.saturating_mul(1 << attempt.min(30)).min(request.length);
        let mut draft = Draft::played(spec, request, request.length - reserve, random, poll)?;
        let wary = reserve == request.length && attempt % 2 == 1;
        if draft.finish(request.length, (winner, health), wary, random, poll)? {
            return Ok(draft.commands);
        }
    }
    Err(Kind::NotFound.because(format!(
        "found no game of {} within these ranges in which {winner} takes the hero {}",
        counted(request.length, "command"),
        health.map_or("below 0".into(), |health| format!("to exactly {health}"))
    )))
}

struct Draft<'a> {
    spec: &'a Spec,
    policy: Policy<'a>,
    game: Game,
    commands: Vec<Command>,
}

impl<'a> Draft<'a> {
    fn played(
        spec: &'a Spec,
        request: &'a Request,
        length: usize,
        random: &mut Random,
        poll: Poll,
    ) -> Result<Self> {
        let (policy, commands) =
            (Policy::new(spec, request, random), Vec::with_capacity(request.length));
        let mut draft = Self { spec, policy, game: Game::new(spec.rules), commands };
        for index in 0..length {
            if index % 4096 == 0 {
                poll()?;
            }
            let next = if index + 1 == request.length { Policy::close } else { Policy::choose };
            let command = next(&mut draft.policy, &draft.game, random);
            draft.push(command)?;
        }
        Ok(draft)
    }

    #[inline]
    fn push(&mut self, command: Command) -> Result<()> {
        self.game.apply(command)?;
        self.commands.push(command);
        Ok(())
    }

    /// Tries to win with the very last of `length` commands. Empty turns can always use up an even
    /// number of spare commands, so a `wary` draft, once it has that, keeps it.
    fn finish(
        &mut self,
        length: usize,
        (winner, health): (Player, Option<i64>),
        wary: bool,
        random: &mut Random,
        poll: Poll,
    ) -> Result<bool> {
        let Some(mut steps) =
            plan(self.spec, &self.game, winner, health, length - self.commands.len())
        else {
            return Ok(false);
        };
        'moves: while self.commands.len() + steps.len() < length {
            poll()?;
            let left = length - self.commands.len() - 1;
            for _ in 0..TRIES_A_MOVE {
                let (command, mut after) =
                    (self.policy.choose(&self.game, random), self.game.clone());
                after.apply(command)?;
                let keep_even = wary && (left - steps.len()) % 2 == 1;
                let fitting = plan(self.spec, &after, winner, health, left);
                if let Some(fitting) =
                    fitting.filter(|plan| !keep_even || (left - plan.len()).is_multiple_of(2))
                {
                    self.push(command)?;
                    steps = fitting;
                    continue 'moves;
                }
            }
            if steps.len() < left {
                // Two empty turns change nothing.
                self.push(Command::End)?;
                self.push(Command::End)?;
            } else if steps.len() > 1 {
                self.push(steps.remove(0))?;
            } else {
                return Ok(false);
            }
        }
        steps.into_iter().try_for_each(|command| self.push(command))?;
        Ok(true)
    }
}
