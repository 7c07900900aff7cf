//! A whole input, with all that a situation may ask about it.

use super::moves::{Action, Move, hides_slips};
use super::trace::Tracer;
use crate::error::Result;
use crate::hearthstone::{Command, Event, Fight, Game, Player, Rules, Side, Spec};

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

impl Counts {
    #[inline]
    fn add(&mut self, action: &Action) {
        self.ends += usize::from(matches!(action, Action::End { .. }));
        if let Action::Summon(summon) = action {
            self.summons += 1;
            self.at_the_left.add(summon.position == 1);
            self.at_the_right.add(summon.position > summon.row);
        }
    }
}

/// By id, whether a minion dies in a way that hides any earlier slip in its health.
fn silenced(rules: Rules, commands: &[Command]) -> Result<Vec<bool>> {
    let (mut game, mut rows, mut silenced) =
        (Game::new(rules), [Vec::new(), Vec::new()], Vec::new());
    for &command in commands {
        let (own, enemy) = (game.turn() as usize, game.turn().other() as usize);
        match (game.apply(command)?, command) {
            (Event::Summoned(position), _) => {
                rows[own].insert(position - 1, silenced.len());
                silenced.push(false);
            }
            (
                Event::Fought(Fight { attacker: a, defender: d }),
                Command::Attack { attacker, defender: defender @ 1.. },
            ) => {
                for (side, position, after, damage) in
                    [(own, attacker, a, d.attack), (enemy, defender, d, a.attack)]
                {
                    if after.is_dead() {
                        let id = rows[side].remove(position as usize - 1);
                        silenced[id] = hides_slips(after.health + damage, after.health);
                    }
                }
            }
            _ => {}
        }
    }
    Ok(silenced)
}

pub struct Finished<'a> {
    pub spec: &'a Spec,
    pub commands: &'a [Command],
    pub tracer: Tracer,
    pub last: Option<Move>,
    counts: [Counts; 2],
}

impl<'a> Finished<'a> {
    /// Plays an input, and gives `visit` the moves at which a slip would change the answer.
    pub fn play(
        spec: &'a Spec,
        commands: &'a [Command],
        mut visit: impl FnMut(&Move),
    ) -> Result<Self> {
        let silenced = silenced(spec.rules, commands)?;
        let last_to_matter = commands.iter().rposition(|&command| command != Command::End);
        let (mut tracer, mut last, mut counts) =
            (Tracer::new(spec.rules), None, [Counts::default(); 2]);
        for (index, &command) in commands.iter().enumerate() {
            let made = tracer.play(command)?;
            counts[made.player as usize].add(&made.action);
            if Some(index) <= last_to_matter && !made.witnesses().any(|id| silenced[id]) {
                visit(&made);
            }
            if index + 1 == commands.len() {
                last = Some(made);
            }
        }
        Ok(Self { spec, commands, tracer, last, counts })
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
