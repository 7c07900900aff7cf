//! Spelling out the patterns as the situations of one problem, and finding those in a game.

mod finished;
mod moves;
mod patterns;
mod trace;

pub use self::moves::{Id, Move};
pub use self::trace::Tracer;

use self::finished::{Finished, View};
use self::moves::Action;
use self::patterns::{PATTERNS, Pattern, Test};
use super::{Command, Player, Spec};
use crate::error::Result;

/// In a longer row, situations name these first positions, and the last.
pub const NAMED_POSITIONS: usize = 7;

/// Positions are told apart as 0, each named one, the last, and any other.
const CLASSES: usize = NAMED_POSITIONS + 3;
/// A place is a player and the classes of two positions.
const PLACES: usize = 2 * CLASSES * CLASSES;
/// A summon, a fight, a strike or an end.
const ACTIONS: usize = 4;

/// A set of patterns, one bit for each.
type Bits = u128;
const _: () = assert!(PATTERNS.len() <= Bits::BITS as usize);

/// Some situations of one problem, numbered from 0.
pub struct Situations {
    spec: Spec,
    names: Vec<String>,
    /// Each pattern's test, and the situation that it stands for in each place.
    tests: Vec<(&'static Test, [Option<u16>; PLACES])>,
}

impl Situations {
    /// All that the problem can have.
    pub fn all(spec: &Spec) -> Self {
        Self::of_patterns(spec, PATTERNS.iter().map(|pattern| pattern.0))
    }

    /// Those of the patterns with these names, in this order.
    pub fn of_patterns<'a>(spec: &Spec, names: impl IntoIterator<Item = &'a str>) -> Self {
        let mut all = Self { spec: spec.clone(), names: Vec::new(), tests: Vec::new() };
        for name in names {
            let pattern = PATTERNS.iter().find(|pattern| pattern.0 == name);
            all.add(pattern.expect("each aim names a pattern"));
        }
        all
    }

    /// The situations in words.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// The situations that a game reaches with an effect on its answer, in rising order.
    pub fn reached(&self, commands: &[Command]) -> Result<Vec<usize>> {
        let mut list = Checklist::new(self);
        let input = &Finished::play(&self.spec, commands, |made| list.tick(made, drop))?;
        for view in Player::BOTH.map(|player| View { input, player }) {
            let place = self.place(view.player, view.own().row.len(), 0);
            for (test, situations) in &self.tests {
                let Some(situation) = situations[place] else { continue };
                list.ticked[usize::from(situation)] |= match test {
                    Test::AtEnd(test) => test(&view),
                    Test::Input(test) => test(input),
                    _ => false,
                };
            }
        }
        Ok((0..self.names.len()).filter(|&situation| list.ticked[situation]).collect())
    }

    #[inline]
    fn class(&self, position: usize) -> usize {
        match position {
            0..=NAMED_POSITIONS => position,
            _ if position == self.spec.rules.row_size => NAMED_POSITIONS + 1,
            _ => NAMED_POSITIONS + 2,
        }
    }

    #[inline]
    fn place(&self, player: Player, x: usize, y: usize) -> usize {
        place_of_classes(player, self.class(x), self.class(y))
    }

    fn add(&mut self, Pattern(name, possible, test): &'static Pattern) {
        let full = self.spec.rules.row_size;
        // What can fill a blank in the name; just `None` if the name lacks that blank.
        let fillings = |blank: &str, least: usize| -> Vec<Option<usize>> {
            let named = (least..=full).filter(|&at| at <= NAMED_POSITIONS || at == full);
            if name.contains(blank) { named.map(Some).collect() } else { vec![None] }
        };
        let xs = if name.contains("{n}") { fillings("{n}", 0) } else { fillings("{x}", 1) };
        let of_a_player = !matches!(test, Test::Input(_));
        let mut situations = [None; PLACES];
        for &player in &Player::BOTH[..1 + usize::from(of_a_player)] {
            for &x in xs.iter().filter(|x| possible(&self.spec, x.unwrap_or(0))) {
                for y in fillings("{y}", 1) {
                    let classes = |at: Option<usize>| {
                        at.map_or(0..=CLASSES - 1, |at| self.class(at)..=self.class(at))
                    };
                    for (x, y) in classes(x).flat_map(|x| classes(y).map(move |y| (x, y))) {
                        situations[place_of_classes(player, x, y)] = Some(self.names.len() as u16);
                    }
                    let [x, y] = [x, y].map(|at| at.unwrap_or(0).to_string());
                    let name = name.replace("{n}", &x).replace("{x}", &x).replace("{y}", &y);
                    self.names.push(if of_a_player { format!("{player} {name}") } else { name });
                }
            }
        }
        self.tests.push((test, situations));
    }
}

#[inline]
fn place_of_classes(player: Player, x: usize, y: usize) -> usize {
    (player as usize * CLASSES + x) * CLASSES + y
}

/// The situations that the moves of one game have reached so far.
pub struct Checklist<'a> {
    situations: &'a Situations,
    ticked: Vec<bool>,
    /// For each action and place, the patterns that are still worth testing. After a few hundred
    /// moves hardly any are left, which makes a long game cheap.
    open: Vec<Bits>,
}

impl<'a> Checklist<'a> {
    /// A list with nothing ticked.
    pub fn new(situations: &'a Situations) -> Self {
        let ticked = vec![false; situations.names.len()];
        let mut list = Self { situations, ticked, open: vec![0; ACTIONS * PLACES] };
        list.untick(&[]);
        list
    }

    /// How many situations this move would add.
    pub fn count_new(&mut self, made: &Move) -> usize {
        let mut count = 0;
        self.for_each_new(made, |_, _| count += 1);
        count
    }

    /// Ticks what this move adds, and gives `added` each such situation.
    #[inline]
    pub fn tick(&mut self, made: &Move, mut added: impl FnMut(usize)) {
        self.for_each_new(made, |situation, ticked| {
            *ticked = true;
            added(situation);
        });
    }

    /// Takes back these ticks.
    pub fn untick(&mut self, situations: &[usize]) {
        situations.iter().for_each(|&situation| self.ticked[situation] = false);
        self.open.fill((0..self.situations.tests.len()).fold(0, |bits, index| bits | 1 << index));
    }

    #[inline]
    fn for_each_new(&mut self, made: &Move, mut visit: impl FnMut(usize, &mut bool)) {
        let (action, x, y) = match &made.action {
            Action::Summon(summon) => (0, summon.position, 0),
            Action::Fight(attacker, defender, _) => (1, attacker.position, defender.position),
            Action::Strike(strike, _) => (2, strike.attacker.position, 0),
            Action::End { .. } => (3, 0, 0),
        };
        let place = self.situations.place(made.player, x, y);
        let open = &mut self.open[action * PLACES + place];
        let mut untested = *open;
        while untested != 0 {
            let index = untested.trailing_zeros() as usize;
            untested &= untested - 1;
            let (test, situations) = &self.situations.tests[index];
            let wanted = situations[place].map(usize::from).filter(|&each| !self.ticked[each]);
            match wanted.and_then(|each| Some((each, test.passes(made, &self.situations.spec)?))) {
                Some((situation, true)) => visit(situation, &mut self.ticked[situation]),
                Some((_, false)) => {}
                None => *open &= !(1 << index),
            }
        }
    }
}
