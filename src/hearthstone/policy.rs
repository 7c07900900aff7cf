//! Choosing the next command of free play, which never kills a hero.
//!
//! Only the last position is printed, and a blow with damage to spare hides any earlier slip in
//! its victim's health. So aimed play summons minions to measure, brings victims to 1 health, and
//! then deals exactly 1: a slip either way changes who dies, and that lasts.

use std::ops::RangeInclusive;

use super::{Command, Game, Minion, Request, Spec};
use crate::random::Random;

/// Fights are told apart by positions up to this one.
const POSITIONS: usize = 8;

pub struct Policy<'a> {
    spec: &'a Spec,
    request: &'a Request,
    /// Heroes are attacked about this seldom, so that their health lasts the game.
    hero_odds: usize,
    aim: Option<Aim>,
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

/// The character of one aimed game.
struct Aim {
    /// The row size that each player works towards for now.
    crowd: [usize; 2],
    /// The health below which each hero is not taken.
    floor: [i64; 2],
    /// Whether a blow that takes a hero just to that floor is dealt at once.
    drains: bool,
    habit: Habit,
    /// How many fights are weighed for each one chosen.
    care: usize,
    /// How often each player has had each pair of positions with each pair of deaths.
    seen: [[[[u8; 4]; POSITIONS]; POSITIONS]; 2],
}

impl<'a> Policy<'a> {
    pub fn new(spec: &'a Spec, request: &'a Request, random: &mut Random) -> Self {
        let full = spec.rules.hero_health;
        let aim = request.aimed.then(|| Aim {
            crowd: [(); 2].map(|()| random.below(spec.rules.row_size + 1)),
            floor: [(); 2]
                .map(|()| [1, 1, 1, full, 1 + random.below(full as usize) as i64][random.below(5)]),
            drains: random.one_in(2),
            habit: match random.below(10) {
                0 => Habit::SummonsAtTheLeft,
                1 => Habit::SummonsAtTheRight,
                2 => Habit::SparesTheLeftmost,
                3 => Habit::GreatestHealth,
                _ => Habit::None,
            },
            care: *random.pick(&[3, 8, 16, 16]),
            seen: Default::default(),
        });
        Self { spec, request, hero_odds: 3 + request.length / 100, aim }
    }

    #[inline]
    pub fn choose(&mut self, game: &Game, random: &mut Random) -> Command {
        let size = game.own_and_enemy().0.row.len();
        let [mut summons, mut attacks, ends] = self.request.mix;
        if let Some(aim) = &mut self.aim {
            let (crowd, full) = (&mut aim.crowd[game.turn() as usize], self.spec.rules.row_size);
            if random.one_in(4 * full) {
                *crowd = [0, full, full, full, random.below(full + 1)][random.below(5)];
            }
            (summons, attacks) =
                if size < *crowd { (summons * 12, attacks) } else { (summons, attacks * 6) };
        }
        if size == self.spec.rules.row_size {
            summons = 0;
        }
        if size == 0 || !self.spec.attacks {
            attacks = 0;
        }
        let mut draw = random.below(summons + attacks + ends);
        if draw < attacks {
            if let Some(attack) = self.attack(game, random) {
                return attack;
            }
            draw = attacks + random.below(summons + ends);
        }
        if draw < attacks + summons { self.summon(game, random) } else { Command::End }
    }

    /// The last command of an unfinished game. A solution that clears away the dead only later
    /// is caught by a last fight that kills both.
    pub fn close(&mut self, game: &Game, random: &mut Random) -> Command {
        let (own, enemy) = game.own_and_enemy();
        let kills = |one: &Minion, other: &Minion| one.attack >= other.health;
        let trade = (1..).zip(&own.row).find_map(|(attacker, one)| {
            let (defender, _) =
                (1..).zip(&enemy.row).find(|(_, other)| kills(one, other) && kills(other, one))?;
            Some(Command::Attack { attacker, defender })
        });
        let wanted =
            self.aim.is_some() && self.spec.attacks && self.spec.deaths && random.one_in(2);
        trade.filter(|_| wanted).unwrap_or_else(|| self.choose(game, random))
    }

    #[inline]
    fn summon(&self, game: &Game, random: &mut Random) -> Command {
        let size = game.own_and_enemy().0.row.len();
        let left_of_it = match self.aim.as_ref().map_or(Habit::None, |aim| aim.habit) {
            _ if self.spec.append_only => size,
            Habit::SummonsAtTheLeft => 0,
            Habit::SummonsAtTheRight => size,
            Habit::SparesTheLeftmost => size - random.below(size),
            Habit::None | Habit::GreatestHealth => random.below(size + 1),
        };
        let plain = Minion {
            attack: random.within(&self.spec.attack),
            health: random.within(&self.spec.health),
        };
        let minion = self.aim.as_ref().map_or(plain, |aim| self.measured(aim, game, plain, random));
        Command::Summon { position: left_of_it as i64 + 1, minion }
    }

    /// A minion whose numbers meet those on the board, or the ends of the ranges, exactly.
    fn measured(&self, aim: &Aim, game: &Game, plain: Minion, random: &mut Random) -> Minion {
        let (spec, (own, enemy)) = (self.spec, game.own_and_enemy());
        if !own.row.is_empty() && random.one_in(12) {
            let twin = *random.pick(&own.row);
            return Minion { health: clamp(twin.health, &spec.health), ..twin };
        }
        let foe = if enemy.row.is_empty() { plain } else { *random.pick(&enemy.row) };
        let spare = enemy.hero - aim.floor[game.turn().other() as usize];
        let attack = match random.below(24) {
            0..=7 => 1,
            8..=13 if foe.health > 1 => foe.health - 1,
            14 | 15 => foe.health,
            16 | 21 if spare > 0 => spare,
            17 => *spec.attack.start(),
            18 => *spec.attack.end(),
            19..=21 => plain.attack / 8 + 1,
            _ => plain.attack,
        };
        let health = match random.below(24) {
            _ if aim.habit == Habit::GreatestHealth => *spec.health.end(),
            0..=10 if spec.deaths => foe.attack + 1,
            11 | 12 if spec.deaths => foe.attack,
            13..=15 => *spec.health.start(),
            16 | 17 => *spec.health.end(),
            _ => plain.health,
        };
        Minion { attack: clamp(attack, &spec.attack), health: clamp(health, &spec.health) }
    }

    #[inline]
    fn attack(&mut self, game: &Game, random: &mut Random) -> Option<Command> {
        let (own, enemy) = game.own_and_enemy();
        let command = |x: usize, defender: usize| Command::Attack {
            attacker: x as i64 + 1,
            defender: defender as i64,
        };
        let floor = self.aim.as_ref().map_or(1, |aim| aim.floor[game.turn().other() as usize]);
        if game.hero_is_exposed()
            && enemy.hero > floor
            && self.aim.as_ref().is_some_and(|aim| aim.drains)
            && let Some(x) = own.row.iter().position(|minion| minion.attack == enemy.hero - floor)
        {
            return Some(command(x, 0));
        }
        if game.hero_is_exposed() && (enemy.row.is_empty() || random.one_in(self.hero_odds)) {
            let x = random.below(own.row.len());
            if (1..=enemy.hero - floor).contains(&own.row[x].attack) {
                return Some(command(x, 0));
            }
        }
        let mut best = None;
        for _ in
            (0..self.aim.as_ref().map_or(3, |aim| aim.care)).take_while(|_| !enemy.row.is_empty())
        {
            let (x, y) = (random.below(own.row.len()), random.below(enemy.row.len()));
            let (attacker, defender) = (own.row[x], enemy.row[y]);
            let deaths = 2 * usize::from(attacker.health <= defender.attack)
                + usize::from(defender.health <= attacker.attack);
            if attacker.attack == 0 || (deaths > 0 && !self.spec.deaths) {
                continue;
            }
            let Some(aim) = &self.aim else { return Some(command(x, y + 1)) };
            if aim.habit == Habit::SparesTheLeftmost && x.min(y) == 0 {
                continue;
            }
            let seen = aim.seen[game.turn() as usize][x % POSITIONS][y % POSITIONS][deaths];
            let worth = sharpness(attacker.health, defender.attack)
                + sharpness(defender.health, attacker.attack);
            best = best.max(Some((worth - 2 * i64::from(seen.min(3)), (x + y, x, y, deaths))));
        }
        let (_, (_, x, y, deaths)) = best?;
        let seen = &mut self.aim.as_mut()?.seen[game.turn() as usize][x % POSITIONS][y % POSITIONS]
            [deaths];
        *seen = seen.saturating_add(1);
        Some(command(x, y + 1))
    }
}

/// How well a blow keeps or shows an earlier slip in its victim's health.
fn sharpness(health: i64, damage: i64) -> i64 {
    match (health, health - damage) {
        (1, 0) => 5,
        (_, 1) if damage > 0 => 4,
        (_, 1..) => 1,
        (_, 0) => 0,
        _ => -3,
    }
}

fn clamp(value: i64, range: &RangeInclusive<i64>) -> i64 {
    value.clamp(*range.start(), *range.end())
}
