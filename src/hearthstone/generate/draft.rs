//! Games of an exact length with a chosen ending, legal by construction.
//!
//! Free play never kills a hero. Near the end the generator keeps a plan that wins from the
//! current position, and takes only those free moves after which a plan still fits.

use super::winning::plan;
use crate::error::{Error, Kind, Poll, Result, counted};
use crate::hearthstone::{Command, Game, Player, Spec};
use crate::random::Random;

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

/// The weights of the commands, among those that are legal.
#[derive(Clone, Copy, Debug)]
pub struct Mix {
    /// The weight of a summon.
    pub summon: usize,
    /// The weight of an attack.
    pub attack: usize,
    /// The weight of the turn's end.
    pub end: usize,
}

/// The game that is wanted.
#[derive(Clone, Debug)]
pub struct Request {
    /// The number of commands.
    pub length: usize,
    /// How it ends.
    pub ending: Ending,
    /// How often each command comes.
    pub mix: Mix,
    /// Whether to aim for narrow margins and for effects that last, which is slower.
    pub aimed: bool,
}

/// A way to choose commands that the problem allows, and that kill no hero.
pub trait Policy {
    /// A command to come next. It may be turned down.
    fn choose(&mut self, game: &Game, random: &mut Random) -> Command;

    /// The last command of an unfinished game.
    fn choose_last(&mut self, game: &Game, random: &mut Random) -> Command;

    /// Hears of each command that is played.
    fn note(&mut self, _command: Command) -> Result<()> {
        Ok(())
    }
}

/// A game that meets the request, if one is found. A game with a winner gets one attempt for each
/// of the `reserves`, which is the number of commands left when planning starts.
pub fn draft<P: Policy>(
    spec: &Spec,
    request: &Request,
    reserves: impl Iterator<Item = usize>,
    new_policy: impl Fn(&mut Random) -> P,
    random: &mut Random,
    poll: Poll,
) -> Result<Option<Vec<Command>>> {
    let played = |length, random: &mut Random| {
        Draft::played(spec, request, length, new_policy(random), random, poll)
    };
    let Ending::Win { winner, health } = request.ending else {
        return Ok(Some(played(request.length, random)?.commands));
    };
    if plan(spec, &Game::new(spec.rules), winner, health, request.length).is_none() {
        return Ok(None);
    }
    for (attempt, reserve) in reserves.enumerate() {
        let mut draft = played(request.length.saturating_sub(reserve), random)?;
        let wary = reserve >= request.length && attempt % 2 == 1;
        if draft.finish(request.length, (winner, health), wary, random, poll)? {
            return Ok(Some(draft.commands));
        }
    }
    Ok(None)
}

/// The error for a request that no draft has met.
pub fn not_found(request: &Request) -> Error {
    let ending = match request.ending {
        Ending::Win { winner, health: Some(health) } => {
            format!("{winner} takes the hero to exactly {health}")
        }
        Ending::Win { winner, health: None } => format!("{winner} takes the hero below 0"),
        Ending::Unfinished => "nobody wins".into(),
    };
    let length = counted(request.length, "command");
    Kind::NotFound
        .because(format!("found no game of {length} within these ranges in which {ending}"))
}

struct Draft<'a, P> {
    spec: &'a Spec,
    policy: P,
    game: Game,
    commands: Vec<Command>,
}

impl<'a, P: Policy> Draft<'a, P> {
    fn played(
        spec: &'a Spec,
        request: &Request,
        length: usize,
        policy: P,
        random: &mut Random,
        poll: Poll,
    ) -> Result<Self> {
        let commands = Vec::with_capacity(request.length);
        let mut draft = Self { spec, policy, game: Game::new(spec.rules), commands };
        for index in 0..length {
            if index % 4096 == 0 {
                poll()?;
            }
            let next = if index + 1 == request.length { P::choose_last } else { P::choose };
            let command = next(&mut draft.policy, &draft.game, random);
            draft.push(command)?;
        }
        Ok(draft)
    }

    #[inline]
    fn push(&mut self, command: Command) -> Result<()> {
        self.game.apply(command)?;
        self.commands.push(command);
        self.policy.note(command)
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
                // Two empty turns leave the plan as good as it was.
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
