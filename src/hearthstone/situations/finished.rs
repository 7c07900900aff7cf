//! A whole input, with all that a situation may ask about it.

use super::moves::{Action, Move};
use super::trace::Tracer;
use crate::error::Result;
use crate::hearthstone::{Command, Player, Side, Spec};

/// Summons one after another, all at the same end of a row.
#[derive(Clone, Copy, Default)]
pub struct Run {
    present: usize,
    pub longest: usize,
}

impl Run {
    fn add(&mut self, goes_on: bool) {
        self.present = if goes_on { self.present + 1 } else { 0 };
        self.longest = self.longest.max(self.present);
    }
}

/// What one player has done in the whole game.
#[derive(Clone, Copy, Default)]
pub struct Counts {
    pub summons: usize,
    pub ends: usize,
    pub at_the_left: Run,
    pub at_the_right: Run,
}

pub struct Finished<'a> {
    pub spec: &'a Spec,
    pub commands: &'a [Command],
    pub tracer: Tracer,
    pub last: Option<Move>,
    counts: [Counts; 2],
    /// By id, whether a minion died in a way that hides any earlier slip in its health.
    silenced: Vec<bool>,
}

impl<'a> Finished<'a> {
    pub fn new(spec: &'a Spec, commands: &'a [Command]) -> Result<Self> {
        let (mut tracer, mut last) = (Tracer::new(spec.rules), None);
        let (mut counts, mut silenced) = ([Counts::default(); 2], vec![false; commands.len()]);
        for (number, &command) in (1..).zip(commands) {
            let made = tracer.play(command)?;
            let counts = &mut counts[made.player as usize];
            match made.action {
                Action::Summon(summon) => {
                    counts.summons += 1;
                    counts.at_the_left.add(summon.position == 1);
                    counts.at_the_right.add(summon.position > summon.row);
                }
                Action::End { .. } => counts.ends += 1,
                _ => made.silenced().for_each(|id| silenced[id] = true),
            }
            if number == commands.len() {
                last = Some(made);
            }
        }
        Ok(Self { spec, commands, tracer, last, counts, silenced })
    }

    /// Gives `visit` the moves at which a solution's slip would change the answer.
    pub fn for_each_lasting(&self, mut visit: impl FnMut(&Move)) -> Result<()> {
        let closing_ends =
            self.commands.iter().rev().take_while(|&&command| command == Command::End).count();
        let mut tracer = Tracer::new(self.spec.rules);
        for &command in &self.commands[..self.commands.len() - closing_ends] {
            let made = tracer.play(command)?;
            if !made.witnesses().any(|id| self.silenced[id]) {
                visit(&made);
            }
        }
        Ok(())
    }

    pub fn side(&self, player: Player) -> &Side {
        self.tracer.game.side(player)
    }

    pub fn winner(&self) -> Option<Player> {
        self.tracer.game.winner()
    }
}

/// A whole input, as one player sees it.
pub struct View<'a> {
    pub input: &'a Finished<'a>,
    pub player: Player,
}

impl View<'_> {
    pub fn spec(&self) -> &Spec {
        self.input.spec
    }

    pub fn own(&self) -> &Side {
        self.input.side(self.player)
    }

    pub fn enemy(&self) -> &Side {
        self.input.side(self.player.other())
    }

    pub fn won(&self) -> bool {
        self.input.winner() == Some(self.player)
    }

    pub fn unfinished(&self) -> bool {
        self.input.winner().is_none()
    }

    pub fn counts(&self) -> &Counts {
        &self.input.counts[self.player as usize]
    }

    /// The input's last command, if this player gave it.
    pub fn last(&self) -> Option<Action> {
        self.input.last.filter(|last| last.player == self.player).map(|last| last.action)
    }
}
