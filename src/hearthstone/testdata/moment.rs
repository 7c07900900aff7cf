//! One command of a game, with everything that a situation may ask about it.

use crate::error::Result;
use crate::hearthstone::{Command, Event, Game, Minion, Player, Spec};

/// A minion in a fight.
#[derive(Clone, Copy)]
pub struct Fighter {
    pub before: Minion,
    /// Its health afterwards.
    pub left: i64,
    /// The size of its row before.
    pub row: usize,
    /// Whether an equal minion stood to its left, with a different one between them.
    pub has_twin: bool,
    /// Whether it arrived in this turn.
    pub is_new: bool,
    /// Whether it has attacked in this turn before.
    pub is_spent: bool,
    /// Whether the last attack by this player named its position too, and since then nobody has
    /// died and a summon has moved the minion of that attack away.
    pub took_the_place: bool,
}

impl Fighter {
    pub fn dies(&self) -> bool {
        self.left <= 0
    }
}

#[derive(Clone, Copy)]
pub enum Action {
    Summon { minion: Minion, row: usize, after_death: bool },
    Fight(Fighter, Fighter),
    Strike { attacker: Fighter, enemy_row: usize },
    End { commands_in_turn: usize },
}

pub struct Moment {
    pub player: Player,
    /// The position summoned to or attacked from, and the one attacked; 0 where there is none.
    pub positions: [usize; 2],
    pub action: Action,
    /// The minions in which a slip here would show.
    witnesses: Vec<usize>,
}

/// A whole game, replayed.
pub struct Replay {
    pub moments: Vec<Moment>,
    pub end: Game,
    /// For each player, the most summons by either that came after one of their surviving minions.
    pub outlived: [usize; 2],
    /// For each minion, whether a slip in its health would change the answer: it lives to the end,
    /// or it dies of 1 damage at 1 health.
    telling: Vec<bool>,
}

impl Replay {
    pub fn new(spec: &Spec, commands: &[Command]) -> Result<Self> {
        let mut replay = Self {
            moments: Vec::new(),
            end: Game::new(spec.rules),
            outlived: [0; 2],
            telling: Vec::new(),
        };
        let mut rows = [Vec::new(), Vec::new()];
        let (mut turn_start, mut first_new, mut spent) = (0, 0, Vec::new());
        let mut lost_one = [false; 2];
        // For each row, the position and the minion that each player's last attack named in it.
        let mut named = [[None; 2]; 2];
        for (index, &command) in commands.iter().enumerate() {
            let player = replay.end.turn();
            let (own, enemy) = (player as usize, player.other() as usize);
            let fighter = |side: Player, at: i64| {
                let (row, index) =
                    (&replay.end.side(side).row, usize::try_from(at).ok()?.checked_sub(1)?);
                let (before, id) = (*row.get(index)?, rows[side as usize][index]);
                let has_twin = row[..index]
                    .iter()
                    .skip_while(|&&other| other != before)
                    .any(|&other| other != before);
                let (is_new, is_spent) = (id >= first_new, spent.contains(&id));
                let took_the_place =
                    named[side as usize][own].is_some_and(|(was, other)| was == at && other != id);
                Some(Fighter {
                    took_the_place,
                    before,
                    left: before.health,
                    row: row.len(),
                    has_twin,
                    is_new,
                    is_spent,
                })
            };
            let (fighters, mut positions) = match command {
                Command::Attack { attacker, defender } => (
                    [fighter(player, attacker), fighter(player.other(), defender)],
                    [attacker as usize, defender as usize],
                ),
                _ => ([None; 2], [0; 2]),
            };
            for (side, position) in
                [own, enemy].into_iter().zip(positions).filter(|&(_, at)| at > 0)
            {
                named[side][own] = rows[side].get(position - 1).map(|&id| (position as i64, id));
            }
            let mut witnesses = Vec::new();
            let action = match (replay.end.apply(command)?, command, fighters) {
                (Event::Summoned(position), Command::Summon { minion, .. }, _) => {
                    positions[0] = position;
                    witnesses.push(replay.telling.len());
                    rows[own].insert(position - 1, replay.telling.len());
                    replay.telling.push(true);
                    Action::Summon { minion, row: rows[own].len() - 1, after_death: lost_one[own] }
                }
                (Event::Fought(fight), _, [Some(attacker), Some(defender)]) => {
                    spent.push(rows[own][positions[0] - 1]);
                    let pair = [
                        Fighter { left: fight.attacker.health, ..attacker },
                        Fighter { left: fight.defender.health, ..defender },
                    ];
                    for ((side, position), fighter) in
                        [own, enemy].into_iter().zip(positions).zip(pair)
                    {
                        if fighter.dies() {
                            let id = rows[side].remove(position - 1);
                            replay.telling[id] = (fighter.before.health, fighter.left) == (1, 0);
                            (lost_one[side], named) = (true, [[None; 2]; 2]);
                        }
                        // The survivor, or whoever closed the gap.
                        witnesses.extend(rows[side].get(position - 1));
                    }
                    Action::Fight(pair[0], pair[1])
                }
                (_, _, [Some(attacker), None]) => {
                    spent.push(rows[own][positions[0] - 1]);
                    Action::Strike { attacker, enemy_row: rows[enemy].len() }
                }
                _ => {
                    let commands_in_turn = index - turn_start;
                    (turn_start, first_new) = (index + 1, replay.telling.len());
                    spent.clear();
                    Action::End { commands_in_turn }
                }
            };
            spent.sort_unstable();
            spent.dedup();
            replay.moments.push(Moment { player, positions, action, witnesses });
        }
        replay.outlived =
            rows.map(|row| row.iter().min().map_or(0, |id| replay.telling.len() - 1 - id));
        Ok(replay)
    }

    /// The moments at which a slip would change the answer.
    pub fn lasting(&self) -> impl Iterator<Item = &Moment> {
        let last_move =
            self.moments.iter().rposition(|moment| !matches!(moment.action, Action::End { .. }));
        let before = self.moments[..last_move.map_or(0, |index| index + 1)].iter();
        before.filter(|moment| moment.witnesses.iter().all(|&id| self.telling[id]))
    }
}
