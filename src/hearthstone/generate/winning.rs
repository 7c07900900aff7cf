//! A short way to win from a position.

use crate::hearthstone::{Command, Game, Minion, Player, Spec};

/// At most `most` commands after which `winner` has taken the hero to `health`, or else below 0.
/// The plan is greedy, so it may miss a way that exists.
pub fn plan(
    spec: &Spec,
    game: &Game,
    winner: Player,
    health: Option<i64>,
    most: usize,
) -> Option<Vec<Command>> {
    let (mut game, mut steps) = (game.clone(), Vec::new());
    while game.winner().is_none() {
        if steps.len() == most || !spec.has_fights() {
            return None;
        }
        let step = if game.turn() != winner {
            Command::End
        } else if game.hero_is_exposed() {
            strike_hero(spec, &game, health).or_else(|| make_room(spec, &game))?
        } else {
            clear_row(spec, &game)?
        };
        let step = if game.is_too_soon(step) { Command::End } else { step };
        spec.apply(&mut game, step).ok()?;
        steps.push(step);
    }
    Some(steps)
}

/// The position and attack of the strongest own minion whose attack `suits`.
fn strongest(game: &Game, suits: impl Fn(i64) -> bool) -> Option<(i64, i64)> {
    let attacks = (1..).zip(game.own_and_enemy().0.row.iter().map(|minion| minion.attack));
    attacks.filter(|&(_, attack)| attack > 0 && suits(attack)).max_by_key(|&(_, attack)| attack)
}

fn summon(spec: &Spec, game: &Game, attack: i64) -> Option<Command> {
    let size = game.own_and_enemy().0.row.len();
    let minion = Minion { attack, health: *spec.health.end() };
    let legal = size < spec.rules.row_size && attack > 0 && spec.attack.contains(&attack);
    legal.then_some(Command::Summon { position: size as i64 + 1, minion })
}

fn strike_hero(spec: &Spec, game: &Game, health: Option<i64>) -> Option<Command> {
    let hero = game.own_and_enemy().1.hero;
    let (exact, damage) = (health.is_some(), hero - health.unwrap_or(0));
    let (least, most) = (*spec.attack.start().max(&1), *spec.attack.end());
    let kills = |attack| if exact { attack == damage } else { attack > hero };
    // For an exact kill, what a blow leaves must be a sum of attacks within the range.
    let is_sum = |rest: i64| (rest + most - 1) / most * least <= rest;
    let leaves_a_way = |attack| attack < hero && (!exact || is_sum(damage - attack));
    let hit = |(attacker, _)| Command::Attack { attacker, defender: 0 };
    if let Some(killer) = strongest(game, kills) {
        return Some(hit(killer));
    }
    let best = if exact { damage.min(most) } else { most };
    if kills(best) {
        return summon(spec, game, best).or_else(|| strongest(game, leaves_a_way).map(hit));
    }
    let blows = (damage + most - 1) / most;
    let wanted = [most, damage - (blows - 1) * least, hero - 1]
        .into_iter()
        .find(|&attack| attack <= most && leaves_a_way(attack))?;
    let present = strongest(game, leaves_a_way);
    present
        .filter(|&(_, attack)| attack >= wanted)
        .map(hit)
        .or_else(|| summon(spec, game, wanted))
        .or(present.map(hit))
}

/// Throws a minion from a full row at the strongest enemy.
fn make_room(spec: &Spec, game: &Game) -> Option<Command> {
    let (own, enemy) = game.own_and_enemy();
    let (attacker, _) = strongest(game, |_| own.row.len() == spec.rules.row_size)?;
    let (defender, _) = (1..).zip(&enemy.row).max_by_key(|(_, minion)| minion.attack)?;
    Some(Command::Attack { attacker, defender })
}

/// Works on the leftmost of the minions that shield the hero.
fn clear_row(spec: &Spec, game: &Game) -> Option<Command> {
    let enough = game.own_and_enemy().1.row[0].health.min(*spec.attack.end());
    let hit = |(attacker, _)| Command::Attack { attacker, defender: 1 };
    let strong = strongest(game, |attack| attack >= enough).map(hit);
    strong
        .or_else(|| summon(spec, game, *spec.attack.end()))
        .or_else(|| strongest(game, |_| true).map(hit))
}
