//! Choosing the next command of free play, which never kills a hero.
//!
//! Only the last position is printed, and a blow with damage to spare hides any earlier slip in
//! its victim's health. So aimed play summons minions whose numbers are measured against an enemy's,
//! brings victims to 1 health, and then deals exactly 1: a slip either way changes who dies.

use std::iter::repeat_with;
use std::ops::RangeInclusive;

use super::draft::{Mix, Request};
use crate::hearthstone::{Command, Game, Minion, Spec};
use crate::random::Random;

/// Fights are told apart by positions up to this one.
const POSITIONS: usize = 8;
/// How many times likelier a summon is while a row is smaller than wanted.
const URGE_TO_SUMMON: usize = 12;
/// How many times likelier an attack is otherwise.
const URGE_TO_ATTACK: usize = 6;
/// The wanted size of a row changes about once in this many commands for each place in the row.
const COMMANDS_A_PLACE: usize = 4;
/// One aimed summon in this many repeats a minion of the row.
const TWIN_ODDS: usize = 12;
/// How many fights plain play draws in search of a legal one.
const PLAIN_TRIES: usize = 3;
/// What a fight loses in worth for each time, up to `REPEATS_COUNTED`, that its like has been seen.
const COST_OF_A_REPEAT: i64 = 2;
const REPEATS_COUNTED: u8 = 3;

/// Proposes commands. It knows nothing of the rules that make minions wait.
pub struct FreePlay<'a> {
    spec: &'a Spec,
    mix: Mix,
    /// Heroes are attacked about this seldom, so that their health lasts the game.
    hero_odds: usize,
    /// `None` in plain play, which is not aimed.
    style: Option<Style>,
}

/// Something that a game does all the time, so that what builds up slowly builds up.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Habit {
    None,
    SummonsAtTheLeft,
    SummonsAtTheRight,
    /// The leftmost minions never fight, and so outlive hundreds.
    SparesTheLeftmost,
    GreatestHealth,
}

/// What sets one aimed game apart from another.
struct Style {
    /// The row size that each player works towards for now.
    wanted_size: [usize; 2],
    /// The health below which each hero is not taken.
    floor: [i64; 2],
    /// Whether a blow that takes a hero just to that floor is dealt at once.
    drains: bool,
    habit: Habit,
    /// How many fights are weighed for each one chosen.
    fights_weighed: usize,
    /// How often each player has had each pair of positions with each pair of deaths.
    seen: [[[[u8; 4]; POSITIONS]; POSITIONS]; 2],
}

impl Style {
    fn new(spec: &Spec, random: &mut Random) -> Self {
        let unhurt = spec.rules.hero_health;
        Self {
            wanted_size: [(); 2].map(|()| random.below(spec.rules.row_size + 1)),
            floor: [(); 2].map(|()| {
                let any = random.within(&(1..=unhurt));
                random.weighted(&[(1, 3), (unhurt, 1), (any, 1)])
            }),
            drains: random.one_in(2),
            habit: random.weighted(&[
                (Habit::SummonsAtTheLeft, 1),
                (Habit::SummonsAtTheRight, 1),
                (Habit::SparesTheLeftmost, 1),
                (Habit::GreatestHealth, 1),
                (Habit::None, 6),
            ]),
            fights_weighed: random.weighted(&[(3, 1), (8, 1), (16, 2)]),
            seen: Default::default(),
        }
    }

    /// The mix, bent towards the row size that the player wants.
    #[inline]
    fn bend(&mut self, mix: Mix, game: &Game, random: &mut Random) -> Mix {
        let (wanted, full) = (&mut self.wanted_size[game.turn() as usize], game.rules().row_size);
        if random.one_in(COMMANDS_A_PLACE * full) {
            let any = random.below(full + 1);
            *wanted = random.weighted(&[(0, 1), (full, 3), (any, 1)]);
        }
        match game.own_and_enemy().0.row.len() < *wanted {
            true => Mix { summon: mix.summon * URGE_TO_SUMMON, ..mix },
            false => Mix { attack: mix.attack * URGE_TO_ATTACK, ..mix },
        }
    }
}

impl<'a> FreePlay<'a> {
    /// Free play for one game, with a random style if the game is aimed.
    pub fn new(spec: &'a Spec, request: &Request, random: &mut Random) -> Self {
        let style = request.aimed.then(|| Style::new(spec, random));
        Self { spec, mix: request.mix, hero_odds: 3 + request.length / 100, style }
    }

    /// A command to come next.
    #[inline]
    pub fn choose(&mut self, game: &Game, random: &mut Random) -> Command {
        let size = game.own_and_enemy().0.row.len();
        let mix = self.style.as_mut().map_or(self.mix, |style| style.bend(self.mix, game, random));
        let summons = if size == self.spec.rules.row_size { 0 } else { mix.summon };
        let attacks = if size == 0 || !self.spec.attacks { 0 } else { mix.attack };
        let mut drawn = random.below(attacks + summons + mix.end);
        if drawn < attacks {
            if let Some(attack) = self.strike(game, random).or_else(|| self.fight(game, random)) {
                return attack;
            }
            drawn = attacks + random.below(summons + mix.end);
        }
        if drawn < attacks + summons { self.summon(game, random) } else { Command::End }
    }

    /// A solution that clears away the dead only later is caught by a last fight that kills both.
    pub fn choose_last(&mut self, game: &Game, random: &mut Random) -> Command {
        let (own, enemy) = game.own_and_enemy();
        let kills = |one: &Minion, other: &Minion| one.attack >= other.health;
        let trade = (1..).zip(&own.row).find_map(|(attacker, one)| {
            let (defender, _) =
                (1..).zip(&enemy.row).find(|(_, other)| kills(one, other) && kills(other, one))?;
            Some(Command::Attack { attacker, defender })
        });
        let wanted =
            self.style.is_some() && self.spec.attacks && self.spec.deaths && random.one_in(2);
        trade.filter(|_| wanted).unwrap_or_else(|| self.choose(game, random))
    }

    /// The damage that the enemy hero may still take in this game.
    #[inline]
    pub fn spare_health(&self, game: &Game) -> i64 {
        let enemy = game.turn().other();
        game.side(enemy).hero - self.style.as_ref().map_or(1, |style| style.floor[enemy as usize])
    }

    #[inline]
    fn summon(&self, game: &Game, random: &mut Random) -> Command {
        let (own, enemy) = game.own_and_enemy();
        let (size, habit) = (own.row.len(), self.style.as_ref().map(|style| style.habit));
        let left_of_it = match habit {
            _ if self.spec.append_only => size,
            Some(Habit::SummonsAtTheLeft) => 0,
            Some(Habit::SummonsAtTheRight) => size,
            Some(Habit::SparesTheLeftmost) => size - random.below(size),
            _ => random.below(size + 1),
        };
        let mut minion = Minion {
            attack: random.within(&self.spec.attack),
            health: random.within(&self.spec.health),
        };
        if habit.is_some() && size > 0 && random.one_in(TWIN_ODDS) {
            minion = *random.pick(&own.row);
            minion.health = clamp(minion.health, &self.spec.health);
        } else if habit.is_some() {
            let foe = if enemy.row.is_empty() { minion } else { *random.pick(&enemy.row) };
            minion = measured_minion(self.spec, minion, foe, self.spare_health(game), random);
            if habit == Some(Habit::GreatestHealth) {
                minion.health = *self.spec.health.end();
            }
        }
        Command::summon(left_of_it + 1, minion)
    }

    /// Now and then, an attack on the hero.
    #[inline]
    fn strike(&self, game: &Game, random: &mut Random) -> Option<Command> {
        let ((own, enemy), spare) = (game.own_and_enemy(), self.spare_health(game));
        if !game.hero_is_exposed() {
            return None;
        }
        if spare > 0
            && self.style.as_ref().is_some_and(|style| style.drains)
            && let Some(x) = own.row.iter().position(|minion| minion.attack == spare)
        {
            return Some(Command::attack(x + 1, 0));
        }
        let x = (enemy.row.is_empty() || random.one_in(self.hero_odds))
            .then(|| random.below(own.row.len()))?;
        (1..=spare).contains(&own.row[x].attack).then_some(Command::attack(x + 1, 0))
    }

    /// The sharpest and least familiar of some random fights; in plain play, the first legal one.
    #[inline]
    fn fight(&mut self, game: &Game, random: &mut Random) -> Option<Command> {
        let ((own, enemy), player) = (game.own_and_enemy(), game.turn() as usize);
        if enemy.row.is_empty() {
            return None;
        }
        let deaths = |x: usize, y: usize| {
            2 * usize::from(own.row[x].health <= enemy.row[y].attack)
                + usize::from(enemy.row[y].health <= own.row[x].attack)
        };
        let is_legal =
            |x: usize, y: usize| (own.row[x].attack > 0) & (self.spec.deaths | (deaths(x, y) == 0));
        let pairs = repeat_with(|| (random.below(own.row.len()), random.below(enemy.row.len())));
        let Some(style) = &mut self.style else {
            let (x, y) = pairs.take(PLAIN_TRIES).find(|&(x, y)| is_legal(x, y))?;
            return Some(Command::attack(x + 1, y + 1));
        };
        // Most of a long game's time goes here, so a fight is ranked by one number and no branch:
        // by its worth, then by how far right it is. A fight that is ruled out has rank 0.
        let rank = |(x, y): (usize, usize)| {
            let repeats =
                style.seen[player][x % POSITIONS][y % POSITIONS][deaths(x, y)].min(REPEATS_COUNTED);
            let worth = sharpness(own.row[x], enemy.row[y]) - COST_OF_A_REPEAT * i64::from(repeats);
            let is_spared = (style.habit == Habit::SparesTheLeftmost) & (x.min(y) == 0);
            let digits = [(worth + i64::from(i8::MAX)) as u64, (x + y) as u64, x as u64, y as u64];
            digits.into_iter().fold(0, |rank, digit| rank << u16::BITS | digit)
                * u64::from(is_legal(x, y) & !is_spared)
        };
        let best = pairs.take(style.fights_weighed).map(rank).max().filter(|&rank| rank > 0)?;
        let (x, y) = (usize::from((best >> u16::BITS) as u16), usize::from(best as u16));
        let seen = &mut style.seen[player][x % POSITIONS][y % POSITIONS][deaths(x, y)];
        *seen = seen.saturating_add(1);
        Some(Command::attack(x + 1, y + 1))
    }
}

/// A minion whose numbers exactly meet those of `foe`, the hero's `spare` health, or the ends of
/// the ranges. Where they do not, they are those of `plain`.
#[inline]
pub fn measured_minion(
    spec: &Spec,
    plain: Minion,
    foe: Minion,
    spare: i64,
    random: &mut Random,
) -> Minion {
    let weak = plain.attack / 8 + 1;
    let leaves_foe_at_1 = if foe.health > 1 { foe.health - 1 } else { plain.attack };
    let drains_hero_or = |otherwise| if spare > 0 { spare } else { otherwise };
    let attack = random.weighted(&[
        (1, 8),
        (leaves_foe_at_1, 6),
        (foe.health, 2),
        (drains_hero_or(plain.attack), 1),
        (*spec.attack.start(), 1),
        (*spec.attack.end(), 1),
        (weak, 2),
        (drains_hero_or(weak), 1),
        (plain.attack, 2),
    ]);
    let foe_leaves = |left| if spec.deaths { foe.attack + left } else { plain.health };
    let health = random.weighted(&[
        (foe_leaves(1), 11),
        (foe_leaves(0), 2),
        (*spec.health.start(), 3),
        (*spec.health.end(), 2),
        (plain.health, 6),
    ]);
    Minion { attack: clamp(attack, &spec.attack), health: clamp(health, &spec.health) }
}

/// How well a fight keeps or shows an earlier slip in either minion's health.
#[inline]
pub fn sharpness(attacker: Minion, defender: Minion) -> i64 {
    const DIES_OF_1_AT_1: i64 = 5;
    const LEFT_AT_1: i64 = 4;
    const LIVES: i64 = 1;
    const OVERKILLED: i64 = -3;
    let of_blow = |health: i64, damage: i64| {
        let left = health - damage;
        let is_left_at_1 = (left == 1) & (damage > 0);
        DIES_OF_1_AT_1 * i64::from((health == 1) & (left == 0))
            + LEFT_AT_1 * i64::from(is_left_at_1)
            + LIVES * i64::from((left > 0) & !is_left_at_1)
            + OVERKILLED * i64::from(left < 0)
    };
    of_blow(attacker.health, defender.attack) + of_blow(defender.health, attacker.attack)
}

fn clamp(value: i64, range: &RangeInclusive<i64>) -> i64 {
    value.clamp(*range.start(), *range.end())
}
