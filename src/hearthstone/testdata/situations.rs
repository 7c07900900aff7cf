//! Spelling out the kinds of situation for one problem, and finding them in a game.

use std::collections::{BTreeSet, HashMap};

use super::kinds::{AT_END, DURING, Kind, View, WHOLE};
use super::moment::Replay;
use crate::error::Result;
use crate::hearthstone::{Command, Player, Spec};

/// In a longer row, the positions named are these first ones and the last.
const NAMED_POSITIONS: usize = 7;

/// A kind's number, the player, and the numbers that fill the kind's name.
type Key = (usize, Player, [usize; 2]);

/// Every situation of one problem.
pub struct Situations {
    spec: Spec,
    names: Vec<String>,
    indices: HashMap<Key, usize>,
    /// Which of the two numbers each kind uses.
    uses: Vec<[bool; 2]>,
}

impl Situations {
    /// Lists them.
    pub fn new(spec: Spec) -> Self {
        let mut all = Self { spec, names: Vec::new(), indices: HashMap::new(), uses: Vec::new() };
        DURING.iter().for_each(|kind| all.add(kind, &Player::BOTH));
        AT_END.iter().for_each(|kind| all.add(kind, &Player::BOTH));
        WHOLE.iter().for_each(|kind| all.add(kind, &[Player::First]));
        all
    }

    /// The situations in words.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// The indices of the situations that a game reaches with an effect on its answer.
    pub fn reached(&self, commands: &[Command]) -> Result<BTreeSet<usize>> {
        let (spec, replay) = (&self.spec, &Replay::new(&self.spec, commands)?);
        let mut found = BTreeSet::new();
        let mut note = |kind: usize, player, numbers: [usize; 2]| {
            let used = [0, 1].map(|which| numbers[which] * usize::from(self.uses[kind][which]));
            found.extend(self.indices.get(&(kind, player, used)));
        };
        for moment in replay.lasting() {
            let kinds = DURING.iter().enumerate().filter(|(_, kind)| kind.2(moment, spec));
            kinds.for_each(|(kind, _)| note(kind, moment.player, moment.positions));
        }
        for view in Player::BOTH.map(|player| View { spec, replay, player }) {
            let kinds = (DURING.len()..).zip(AT_END).filter(|(_, kind)| kind.2(&view));
            kinds.for_each(|(kind, _)| note(kind, view.player, [view.own().row.len(), 0]));
        }
        let kinds =
            (DURING.len() + AT_END.len()..).zip(WHOLE).filter(|(_, kind)| kind.2(replay, spec));
        kinds.for_each(|(kind, _)| note(kind, Player::First, [0, 0]));
        Ok(found)
    }

    fn add<Test>(&mut self, &Kind(name, possible, _): &Kind<Test>, players: &[Player]) {
        let (kind, full) = (self.uses.len(), self.spec.rules.row_size);
        let uses = [name.contains("{x}") || name.contains("{n}"), name.contains("{y}")];
        let values = |used: bool, least: usize| -> Vec<usize> {
            if used {
                (least..=full).filter(|&at| at <= NAMED_POSITIONS || at == full).collect()
            } else {
                vec![0]
            }
        };
        for &player in players {
            for x in values(uses[0], usize::from(!name.contains("{n}"))) {
                for y in values(uses[1], 1).into_iter().filter(|_| possible(&self.spec, x)) {
                    let name = name
                        .replace("{n}", "{x}")
                        .replace("{x}", &x.to_string())
                        .replace("{y}", &y.to_string());
                    self.indices.insert((kind, player, [x, y]), self.names.len());
                    self.names.push(if players.len() > 1 {
                        format!("{player} {name}")
                    } else {
                        name
                    });
                }
            }
        }
        self.uses.push(uses);
    }
}
