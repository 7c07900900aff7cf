//! The situations that a Hearthstone solution can get wrong, read from the rules' boundaries.
//!
//! Each kind stands for both players, and for every position that its name leaves open: `{x}` is
//! the player's own, `{y}` the enemy's, and `{n}` a row's size.

use super::moment::{Action, Fighter, Moment, Replay};
use crate::hearthstone::{Minion, Player, Side, Spec};

/// Whether the problem can have a kind, at the player's own position `x`.
type Possible = fn(&Spec, usize) -> bool;
type OfCommand = fn(&Moment, &Spec) -> bool;
type OfPlayer = fn(&View) -> bool;
type OfInput = fn(&Replay, &Spec) -> bool;

/// A kind of situation, and the test that finds it.
pub struct Kind<Test>(pub &'static str, pub Possible, pub Test);

/// Counters of one byte overflow past this.
const MANY: usize = 128;

const ALWAYS: Possible = |_, _| true;
const INSERTS: Possible = |spec, x| !spec.append_only && x < spec.rules.row_size;
const FIGHTS: Possible = |spec, _| spec.has_fights();
const SHIFTS: Possible = |spec, _| spec.has_fights() && INSERTS(spec, 1);
const DEATHS: Possible = |spec, _| spec.has_fights() && spec.deaths;
const TWINS: Possible = |spec, _| DEATHS(spec, 0) && spec.rules.row_size > 2;
const CHURN: Possible = |spec, _| DEATHS(spec, 0) && *spec.commands.end() >= 1000;
const UNSHIELDED: Possible = |spec, _| spec.has_fights() && !spec.rules.shielded;
const ONE_BLOW: Possible = |spec, _| spec.attacks && *spec.attack.end() >= spec.rules.hero_health;

fn summons(moment: &Moment, test: impl Fn(Minion, usize) -> bool) -> bool {
    matches!(moment.action, Action::Summon { minion, row, .. } if test(minion, row))
}

fn fights(moment: &Moment, test: impl Fn(Fighter, Fighter) -> bool) -> bool {
    matches!(moment.action, Action::Fight(attacker, defender) if test(attacker, defender))
}

fn attacks(moment: &Moment, test: impl Fn(Fighter) -> bool) -> bool {
    matches!(moment.action, Action::Fight(attacker, _) | Action::Strike { attacker, .. } if test(attacker))
}

/// What can happen in one command.
#[rustfmt::skip]
pub const DURING: &[Kind<OfCommand>] = &[
    Kind("summons at the right end, at {x}", ALWAYS, |m, _| summons(m, |_, row| m.positions[0] > row)),
    Kind("summons at {x}, moving others right", INSERTS, |m, _| summons(m, |_, row| m.positions[0] <= row)),
    Kind("fills the row by a summon at {x}", INSERTS,
        |m, spec| summons(m, |_, row| row + 1 == spec.rules.row_size)),
    Kind("summons at {x} after losing a minion", DEATHS,
        |m, _| matches!(m.action, Action::Summon { after_death: true, .. })),
    Kind("summons into a row that deaths have emptied", DEATHS,
        |m, _| matches!(m.action, Action::Summon { after_death: true, row: 0, .. })),
    Kind("summons with the least attack", ALWAYS, |m, spec| summons(m, |new, _| new.attack == *spec.attack.start())),
    Kind("summons with the greatest attack", ALWAYS, |m, spec| summons(m, |new, _| new.attack == *spec.attack.end())),
    Kind("summons with the least health", ALWAYS, |m, spec| summons(m, |new, _| new.health == *spec.health.start())),
    Kind("summons with the greatest health", ALWAYS, |m, spec| summons(m, |new, _| new.health == *spec.health.end())),
    Kind("summons with the greatest of both", ALWAYS,
        |m, spec| summons(m, |new, _| (new.attack, new.health) == (*spec.attack.end(), *spec.health.end()))),

    Kind("attacks minion {y} with minion {x}", FIGHTS, |m, _| fights(m, |_, _| true)),
    Kind("attacks with minion {x}, and both live", FIGHTS, |m, _| fights(m, |a, d| !a.dies() && !d.dies())),
    Kind("attacks minion {y}, and both live", FIGHTS, |m, _| fights(m, |a, d| !a.dies() && !d.dies())),
    Kind("attacks with minion {x}, and only it dies", DEATHS, |m, _| fights(m, |a, d| a.dies() && !d.dies())),
    Kind("attacks minion {y}, and only the attacker dies", DEATHS, |m, _| fights(m, |a, d| a.dies() && !d.dies())),
    Kind("attacks with minion {x}, and only the defender dies", DEATHS, |m, _| fights(m, |a, d| !a.dies() && d.dies())),
    Kind("attacks minion {y}, and only it dies", DEATHS, |m, _| fights(m, |a, d| !a.dies() && d.dies())),
    Kind("attacks with minion {x}, and both die", DEATHS, |m, _| fights(m, |a, d| a.dies() && d.dies())),
    Kind("attacks minion {y}, and both die", DEATHS, |m, _| fights(m, |a, d| a.dies() && d.dies())),
    Kind("attacks with minion {x}, which ends at 1", FIGHTS, |m, _| fights(m, |a, d| a.left == 1 && d.before.attack > 0)),
    Kind("attacks with minion {x}, which ends at 0", DEATHS, |m, _| fights(m, |a, _| a.left == 0)),
    Kind("attacks with minion {x}, which ends below 0", DEATHS, |m, _| fights(m, |a, _| a.left < 0)),
    Kind("attacks with a minion that ends at -1", DEATHS, |m, _| fights(m, |a, _| a.left == -1)),
    Kind("attacks a minion that ends at -1", DEATHS, |m, _| fights(m, |_, d| d.left == -1)),
    Kind("attacks minion {y}, which ends at 1", FIGHTS, |m, _| fights(m, |_, d| d.left == 1)),
    Kind("attacks minion {y}, which ends at 0", DEATHS, |m, _| fights(m, |_, d| d.left == 0)),
    Kind("attacks minion {y}, which ends below 0", DEATHS, |m, _| fights(m, |_, d| d.left < 0)),
    Kind("loses attacker {x} from a full row", DEATHS,
        |m, spec| fights(m, |a, _| a.dies() && a.row == spec.rules.row_size)),
    Kind("kills minion {y} of a full row", DEATHS,
        |m, spec| fights(m, |_, d| d.dies() && d.row == spec.rules.row_size)),
    Kind("loses attacker {x}, the rightmost", DEATHS, |m, _| fights(m, |a, _| a.dies() && a.row == m.positions[0])),
    Kind("kills minion {y}, the rightmost", DEATHS, |m, _| fights(m, |_, d| d.dies() && d.row == m.positions[1])),
    Kind("empties both rows in one fight", DEATHS,
        |m, _| fights(m, |a, d| a.dies() && d.dies() && a.row + d.row == 2)),
    Kind("loses an attacker that has an equal to its left", TWINS, |m, _| fights(m, |a, _| a.dies() && a.has_twin)),
    Kind("kills a minion that has an equal to its left", TWINS, |m, _| fights(m, |_, d| d.dies() && d.has_twin)),
    Kind("attacks an equal minion", FIGHTS, |m, _| fights(m, |a, d| a.before == d.before)),
    Kind("attacks a minion with the least attack", FIGHTS,
        |m, spec| fights(m, |_, d| d.before.attack == *spec.attack.start())),
    Kind("deals the greatest attack to the greatest health", DEATHS,
        |m, spec| fights(m, |a, d| (a.before.attack, d.before.health) == (*spec.attack.end(), *spec.health.end()))),
    Kind("takes the greatest attack on the greatest health", DEATHS,
        |m, spec| fights(m, |a, d| (d.before.attack, a.before.health) == (*spec.attack.end(), *spec.health.end()))),
    Kind("deals the greatest attack to the least health", DEATHS,
        |m, spec| fights(m, |a, d| (a.before.attack, d.before.health) == (*spec.attack.end(), *spec.health.start()))),
    Kind("attacks with a minion that has just arrived", FIGHTS, |m, _| attacks(m, |a| a.is_new)),
    Kind("attacks with a minion from an earlier turn", FIGHTS, |m, _| attacks(m, |a| !a.is_new)),
    Kind("attacks twice in a turn with one minion", FIGHTS, |m, _| attacks(m, |a| a.is_spent)),
    Kind("attacks from the same position again, after a summon has moved the attacker", SHIFTS,
        |m, _| fights(m, |a, _| a.took_the_place)),
    Kind("attacks the same position again, after a summon has moved the defender", SHIFTS,
        |m, _| fights(m, |a, d| d.took_the_place && !a.dies() && !d.dies())),

    Kind("attacks the hero with minion {x}", FIGHTS, |m, _| matches!(m.action, Action::Strike { .. })),
    Kind("attacks a hero that has no minions", FIGHTS, |m, _| matches!(m.action, Action::Strike { enemy_row: 0, .. })),
    Kind("attacks a hero that has a full row", UNSHIELDED,
        |m, spec| matches!(m.action, Action::Strike { enemy_row, .. } if enemy_row == spec.rules.row_size)),
    Kind("attacks the hero twice in a turn with one minion", FIGHTS,
        |m, _| matches!(m.action, Action::Strike { attacker, .. } if attacker.is_spent)),

    Kind("has an empty turn", ALWAYS, |m, _| matches!(m.action, Action::End { commands_in_turn: 0 })),
    Kind("has a turn of over 16 commands", |spec, _| spec.has_fights() && *spec.commands.end() > 64,
        |m, _| matches!(m.action, Action::End { commands_in_turn: 17.. })),
];

/// A finished input, as one player sees it.
pub struct View<'a> {
    pub spec: &'a Spec,
    pub replay: &'a Replay,
    pub player: Player,
}

impl View<'_> {
    pub fn own(&self) -> &Side {
        self.replay.end.side(self.player)
    }

    fn enemy(&self) -> &Side {
        self.replay.end.side(self.player.other())
    }

    fn won(&self) -> bool {
        self.replay.end.winner() == Some(self.player)
    }

    fn unfinished(&self) -> bool {
        self.replay.end.winner().is_none()
    }

    fn gave_last(&self, test: impl Fn(&Moment) -> bool) -> bool {
        self.replay.moments.last().is_some_and(|last| last.player == self.player && test(last))
    }

    /// Whether 32 of the player's summons in a row pass a test of their position and row's size.
    fn summons_in_a_run(&self, test: impl Fn(usize, usize) -> bool) -> bool {
        let own = self
            .replay
            .moments
            .iter()
            .filter(|m| m.player == self.player && summons(m, |_, _| true));
        let passed: Vec<_> = own.map(|m| summons(m, |_, row| test(m.positions[0], row))).collect();
        passed.split(|&passed| !passed).any(|run| run.len() >= 32)
    }

    fn gave_many(&self, test: impl Fn(&Action) -> bool) -> bool {
        self.replay.moments.iter().filter(|m| m.player == self.player && test(&m.action)).count()
            >= MANY
    }
}

/// What can be true of a player when the input ends.
#[rustfmt::skip]
pub const AT_END: &[Kind<OfPlayer>] = &[
    Kind("wins, with the hero at exactly 0", FIGHTS, |v| v.won() && v.enemy().hero == 0),
    Kind("wins, with the hero at -1", FIGHTS, |v| v.won() && v.enemy().hero == -1),
    Kind("wins, with the hero as low as it can go", FIGHTS, |v| v.won() && v.enemy().hero == 1 - v.spec.attack.end()),
    Kind("wins with one blow on an unhurt hero", ONE_BLOW, |v| v.won() && v.gave_last(
        |m| attacks(m, |a| v.enemy().hero + a.before.attack == v.spec.rules.hero_health))),
    Kind("wins with 1 health left", FIGHTS, |v| v.won() && v.own().hero == 1),
    Kind("wins against a row that still has minions", UNSHIELDED, |v| v.won() && !v.enemy().row.is_empty()),
    Kind("has 1 health left in an unfinished game", FIGHTS, |v| v.unfinished() && v.own().hero == 1),
    Kind("is ahead in an unfinished game", FIGHTS, |v| v.unfinished() && v.own().hero > v.enemy().hero),
    Kind("ends with a row of {n}", ALWAYS, |_| true),
    Kind("ends with a full row, all of the greatest health", ALWAYS,
        |v| v.own().row.iter().filter(|minion| minion.health == *v.spec.health.end()).count() == v.spec.rules.row_size),
    Kind("ends with a minion of the least health", ALWAYS,
        |v| v.own().row.iter().any(|minion| minion.health == *v.spec.health.start())),
    Kind("ends with a minion of the least attack", ALWAYS,
        |v| v.own().row.iter().any(|minion| minion.attack == *v.spec.attack.start())),
    Kind("ends with neighbours of equal health", |spec, _| spec.rules.row_size > 1,
        |v| v.own().row.windows(2).any(|pair| pair[0].health == pair[1].health)),
    Kind("gives the last command: a summon", ALWAYS, |v| v.gave_last(|m| summons(m, |_, _| true))),
    Kind("gives the last command: an end", ALWAYS, |v| v.gave_last(|m| matches!(m.action, Action::End { .. }))),
    Kind("gives the last command: a fight in which both die", DEATHS,
        |v| v.gave_last(|m| fights(m, |a, d| a.dies() && d.dies()))),
    Kind("keeps a minion through 256 later summons", CHURN, |v| v.replay.outlived[v.player as usize] >= 2 * MANY),
    Kind("summons 32 times running at the left end", |spec, x| CHURN(spec, x) && !spec.append_only,
        |v| v.summons_in_a_run(|position, _| position == 1)),
    Kind("summons 32 times running at the right end", CHURN, |v| v.summons_in_a_run(|position, row| position > row)),
    Kind("summons 128 minions or more", CHURN,
        |v| v.gave_many(|action| matches!(action, Action::Summon { .. }))),
    Kind("ends 128 turns or more", |spec, _| *spec.commands.end() >= 1000,
        |v| v.gave_many(|action| matches!(action, Action::End { .. }))),
];

/// What can be true of the input as a whole.
#[rustfmt::skip]
pub const WHOLE: &[Kind<OfInput>] = &[
    Kind("the fewest commands allowed", ALWAYS, |game, spec| game.moments.len() as i64 == *spec.commands.start()),
    Kind("the most commands allowed, and the last one matters", ALWAYS, |game, spec| {
        let is_end = |m: &Moment| matches!(m.action, Action::End { .. });
        game.moments.len() as i64 == *spec.commands.end() && !game.moments.last().is_some_and(is_end)
    }),
    Kind("a single command, which matters", |spec, _| spec.commands.contains(&1),
        |game, _| matches!(&game.moments[..], [only] if summons(only, |_, _| true))),
    Kind("the first command is an end, and the rows end unequal", ALWAYS, |game, _| {
        let [first, second] = Player::BOTH.map(|player| game.end.side(player).row.len());
        let opens = |m: &Moment| m.player == Player::Second && summons(m, |_, _| true);
        first != second && game.moments.get(1).is_some_and(opens)
    }),
];
