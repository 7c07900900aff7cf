//! The situations that a Hearthstone solution can get wrong, read from the rules' boundaries.
//!
//! A pattern stands for both players, and for every position that its name leaves open: `{x}` is
//! the player's own, `{y}` the enemy's, and `{n}` a row's size. The generator lists its aims by these
//! names.

use self::Test::{AtEnd, Attack, EndOfTurn, Fight, Input, Strike, Summon};
use super::finished::{Finished, View};
use super::moves::{self, Action, Earlier, Fighter, Move, Shift};
use crate::hearthstone::{Command, Player, Spec};

/// A name, whether a problem can have the situation, and the test that finds it.
pub struct Pattern(pub &'static str, pub Possible, pub Test);

/// The number is the player's own position, `{x}`.
type Possible = fn(&Spec, usize) -> bool;

pub enum Test {
    Summon(fn(&moves::Summon, &Spec) -> bool),
    /// Of the attacker and the defender.
    Fight(fn(&Fighter, &Fighter, &Spec) -> bool),
    Strike(fn(&moves::Strike, &Spec) -> bool),
    /// Of the attacker, in a fight or a strike.
    Attack(fn(&Fighter, &Earlier, &Spec) -> bool),
    /// Of the number of commands in the turn.
    EndOfTurn(fn(usize) -> bool),
    /// Of one player, when the input ends.
    AtEnd(fn(&View) -> bool),
    Input(fn(&Finished) -> bool),
}

impl Test {
    /// Whether a move passes, or `None` if the test is not about such moves.
    #[inline]
    pub fn passes(&self, made: &Move, spec: &Spec) -> Option<bool> {
        Some(match (self, &made.action) {
            (Summon(test), Action::Summon(summon)) => test(summon, spec),
            (Fight(test), Action::Fight(attacker, defender, _)) => test(attacker, defender, spec),
            (Strike(test), Action::Strike(strike, _)) => test(strike, spec),
            (Attack(test), Action::Fight(attacker, _, earlier)) => test(attacker, earlier, spec),
            (Attack(test), Action::Strike(strike, earlier)) => {
                test(&strike.attacker, earlier, spec)
            }
            (EndOfTurn(test), Action::End { commands_in_turn }) => test(*commands_in_turn),
            _ => return None,
        })
    }
}

/// Counters of one byte overflow past this.
const MANY: usize = 128;

const ALWAYS: Possible = |_, _| true;
const INSERTS: Possible = |spec, x| !spec.append_only && x < spec.rules.row_size;
const FIGHTS: Possible = |spec, _| spec.has_fights();
const SHIFTS: Possible = |spec, _| spec.has_fights() && INSERTS(spec, 1);
const DEATHS: Possible = |spec, _| spec.has_fights() && spec.deaths;
const TWINS: Possible = |spec, _| DEATHS(spec, 0) && spec.rules.row_size > 2;
const CHURN: Possible = |spec, _| DEATHS(spec, 0) && *spec.commands.end() >= 1000;
const SHIELD_FALLS: Possible = |spec, _| DEATHS(spec, 0) && spec.rules.shielded;
const UNSHIELDED: Possible = |spec, _| spec.has_fights() && !spec.rules.shielded;
const ONE_BLOW: Possible = |spec, _| spec.attacks && *spec.attack.end() >= spec.rules.hero_health;
const LIMITED: Possible = |spec, _| spec.has_fights() && spec.rules.attacks_per_turn.is_some();
const REPEATS: Possible = |spec, _| spec.has_fights() && spec.rules.attacks_per_turn != Some(1);
const SICKNESS: Possible = |spec, _| spec.has_fights() && spec.rules.summoning_sickness;
const LONG_TURNS: Possible = |spec, _| {
    let enough = spec.rules.attacks_per_turn.is_none_or(|most| most * spec.rules.row_size > 16);
    spec.has_fights() && *spec.commands.end() > 64 && enough
};
/// A win takes at least a summon and enough of the greatest blows.
const WINS: Possible = |spec, _| {
    spec.has_fights()
        && (spec.rules.hero_health - 1) / spec.attack.end() + 2 <= *spec.commands.end()
};

#[rustfmt::skip]
pub const PATTERNS: &[Pattern] = &[
    Pattern("wins", WINS, AtEnd(|v| v.won())),
    Pattern("nobody has won when the input ends", ALWAYS, Input(|input| input.winner().is_none())),

    Pattern("summons at the right end, at {x}", ALWAYS, Summon(|s, _| s.position > s.row)),
    Pattern("summons at {x}, moving others right", INSERTS, Summon(|s, _| s.position <= s.row)),
    Pattern("fills the row by a summon at {x}", INSERTS, Summon(|s, spec| s.row + 1 == spec.rules.row_size)),
    Pattern("summons at {x} after losing a minion", DEATHS, Summon(|s, _| s.after_death)),
    Pattern("summons into a row that deaths have emptied", DEATHS, Summon(|s, _| s.after_death && s.row == 0)),
    Pattern("summons with the least attack", ALWAYS, Summon(|s, spec| s.minion.attack == *spec.attack.start())),
    Pattern("summons with the greatest attack", ALWAYS, Summon(|s, spec| s.minion.attack == *spec.attack.end())),
    Pattern("summons with the least health", ALWAYS, Summon(|s, spec| s.minion.health == *spec.health.start())),
    Pattern("summons with the greatest health", ALWAYS, Summon(|s, spec| s.minion.health == *spec.health.end())),
    Pattern("summons with the greatest of both", ALWAYS,
        Summon(|s, spec| (s.minion.attack, s.minion.health) == (*spec.attack.end(), *spec.health.end()))),

    Pattern("attacks minion {y} with minion {x}", FIGHTS, Fight(|_, _, _| true)),
    Pattern("attacks with minion {x}, and both live", FIGHTS, Fight(|a, d, _| !a.dies() && !d.dies())),
    Pattern("attacks minion {y}, and both live", FIGHTS, Fight(|a, d, _| !a.dies() && !d.dies())),
    Pattern("attacks with minion {x}, and only it dies", DEATHS, Fight(|a, d, _| a.dies() && !d.dies())),
    Pattern("attacks minion {y}, and only the attacker dies", DEATHS, Fight(|a, d, _| a.dies() && !d.dies())),
    Pattern("attacks with minion {x}, and only the defender dies", DEATHS, Fight(|a, d, _| !a.dies() && d.dies())),
    Pattern("attacks minion {y}, and only it dies", DEATHS, Fight(|a, d, _| !a.dies() && d.dies())),
    Pattern("attacks with minion {x}, and both die", DEATHS, Fight(|a, d, _| a.dies() && d.dies())),
    Pattern("attacks minion {y}, and both die", DEATHS, Fight(|a, d, _| a.dies() && d.dies())),
    Pattern("attacks with minion {x}, which ends at 1", FIGHTS, Fight(|a, d, _| a.left == 1 && d.before.attack > 0)),
    Pattern("attacks with minion {x}, which ends at 0", DEATHS, Fight(|a, _, _| a.left == 0)),
    Pattern("attacks with minion {x}, which ends below 0", DEATHS, Fight(|a, _, _| a.left < 0)),
    Pattern("attacks with a minion that ends at -1", DEATHS, Fight(|a, _, _| a.left == -1)),
    Pattern("attacks a minion that ends at -1", DEATHS, Fight(|_, d, _| d.left == -1)),
    Pattern("attacks minion {y}, which ends at 1", FIGHTS, Fight(|_, d, _| d.left == 1)),
    Pattern("attacks minion {y}, which ends at 0", DEATHS, Fight(|_, d, _| d.left == 0)),
    Pattern("attacks minion {y}, which ends below 0", DEATHS, Fight(|_, d, _| d.left < 0)),
    Pattern("loses attacker {x} from a full row", DEATHS,
        Fight(|a, _, spec| a.dies() && a.row == spec.rules.row_size)),
    Pattern("kills minion {y} of a full row", DEATHS,
        Fight(|_, d, spec| d.dies() && d.row == spec.rules.row_size)),
    Pattern("loses attacker {x}, the rightmost", DEATHS, Fight(|a, _, _| a.dies() && a.row == a.position)),
    Pattern("kills minion {y}, the rightmost", DEATHS, Fight(|_, d, _| d.dies() && d.row == d.position)),
    Pattern("empties both rows in one fight", DEATHS,
        Fight(|a, d, _| a.dies() && d.dies() && a.row + d.row == 2)),
    Pattern("loses an attacker that has an equal to its left", TWINS, Fight(|a, _, _| a.dies_beside_twin)),
    Pattern("kills a minion that has an equal to its left", TWINS, Fight(|_, d, _| d.dies_beside_twin)),
    Pattern("attacks an equal minion", FIGHTS, Fight(|a, d, _| a.before == d.before)),
    Pattern("attacks a minion with the least attack", FIGHTS,
        Fight(|_, d, spec| d.before.attack == *spec.attack.start())),
    Pattern("deals the greatest attack to the greatest health", DEATHS,
        Fight(|a, d, spec| (a.before.attack, d.before.health) == (*spec.attack.end(), *spec.health.end()))),
    Pattern("takes the greatest attack on the greatest health", DEATHS,
        Fight(|a, d, spec| (d.before.attack, a.before.health) == (*spec.attack.end(), *spec.health.end()))),
    Pattern("deals the greatest attack to the least health", DEATHS,
        Fight(|a, d, spec| (a.before.attack, d.before.health) == (*spec.attack.end(), *spec.health.start()))),
    Pattern("attacks with a minion that has just arrived", |spec, _| FIGHTS(spec, 0) && !SICKNESS(spec, 0),
        Attack(|a, _, _| a.age == 0)),
    Pattern("attacks with a minion from an earlier turn", FIGHTS, Attack(|a, _, _| a.age > 0)),
    Pattern("attacks twice in a turn with one minion", REPEATS, Attack(|a, _, _| a.attacks_made > 0)),
    Pattern("attacks from the same position again, after a summon has moved the attacker", SHIFTS,
        Fight(|a, _, _| a.took_the_place)),
    Pattern("attacks the same position again, after a summon has moved the defender", SHIFTS,
        Fight(|a, d, _| d.took_the_place && !a.dies() && !d.dies())),

    Pattern("attacks the hero with minion {x}", FIGHTS, Strike(|_, _| true)),
    Pattern("attacks a hero that has no minions", FIGHTS, Strike(|s, _| s.enemy_row == 0)),
    Pattern("attacks a hero that has a full row", UNSHIELDED, Strike(|s, spec| s.enemy_row == spec.rules.row_size)),
    Pattern("attacks the hero twice in a turn with one minion", REPEATS, Strike(|s, _| s.attacker.attacks_made > 0)),
    Pattern("attacks a hero whose last minion has died in this turn", SHIELD_FALLS, Strike(|s, _| s.after_kill)),

    // Every valid input obeys the rules that make minions wait. What a solution can get wrong is to
    // hold back an attack that is legal, so these are the attacks that only just are.
    Pattern("makes the last attack that a minion has in a turn", LIMITED,
        Attack(|a, _, spec| Some(a.attacks_made + 1) == spec.rules.attacks_per_turn)),
    Pattern("attacks with a minion that used up its attacks in its last turn", LIMITED, Attack(|a, _, _| a.was_spent)),
    Pattern("attacks after another minion has used up its attacks", |spec, _| LIMITED(spec, 0) && spec.rules.row_size > 1,
        Attack(|_, earlier, _| earlier.spent)),
    Pattern("attacks from where a minion used up its attacks, after a summon has moved that one",
        |spec, _| LIMITED(spec, 0) && INSERTS(spec, 2), Attack(|_, earlier, _| earlier.spent_here == Some(Shift::Summon))),
    Pattern("attacks from where a minion used up its attacks, after a death",
        |spec, _| LIMITED(spec, 0) && TWINS(spec, 0), Attack(|_, earlier, _| earlier.spent_here == Some(Shift::Death))),
    Pattern("attacks with a minion that was attacked in the last turn", |spec, _| LIMITED(spec, 0) || SICKNESS(spec, 0),
        Attack(|a, _, _| a.was_attacked)),
    Pattern("attacks with minion {x} as soon as it has woken", SICKNESS, Attack(|a, _, _| a.age == 2)),
    Pattern("attacks while another minion is asleep", |spec, _| SICKNESS(spec, 0) && spec.rules.row_size > 1,
        Attack(|_, earlier, _| earlier.summon)),
    Pattern("attacks from where a minion arrived asleep, after a summon has moved that one",
        |spec, _| SICKNESS(spec, 0) && INSERTS(spec, 2), Attack(|_, earlier, _| earlier.asleep_here == Some(Shift::Summon))),
    Pattern("attacks from where a minion arrived asleep, after a death",
        |spec, _| SICKNESS(spec, 0) && INSERTS(spec, 2) && spec.deaths,
        Attack(|_, earlier, _| earlier.asleep_here == Some(Shift::Death))),
    Pattern("attacks a minion that arrived in the last turn, which hits back", SICKNESS,
        Fight(|_, d, _| d.age == 1 && d.before.attack > 0)),

    Pattern("has an empty turn", ALWAYS, EndOfTurn(|commands| commands == 0)),
    Pattern("has a turn of over 16 commands", LONG_TURNS, EndOfTurn(|commands| commands > 16)),

    Pattern("wins, with the hero at exactly 0", FIGHTS, AtEnd(|v| v.won() && v.enemy().hero == 0)),
    Pattern("wins, with the hero at -1", FIGHTS, AtEnd(|v| v.won() && v.enemy().hero == -1)),
    Pattern("wins, with the hero as low as it can go", FIGHTS, AtEnd(|v| v.won() && v.enemy().hero == 1 - v.spec().attack.end())),
    Pattern("wins with one blow on an unhurt hero", ONE_BLOW, AtEnd(|v| v.won() && matches!(v.last(),
        Some(Action::Strike(s, _)) if v.enemy().hero + s.attacker.before.attack == v.spec().rules.hero_health))),
    Pattern("wins with 1 health left", FIGHTS, AtEnd(|v| v.won() && v.own().hero == 1)),
    Pattern("wins against a row that still has minions", UNSHIELDED, AtEnd(|v| v.won() && !v.enemy().row.is_empty())),
    Pattern("has 1 health left in an unfinished game", FIGHTS, AtEnd(|v| v.unfinished() && v.own().hero == 1)),
    Pattern("is ahead in an unfinished game", FIGHTS, AtEnd(|v| v.unfinished() && v.own().hero > v.enemy().hero)),
    Pattern("ends with a row of {n}", ALWAYS, AtEnd(|_| true)),
    Pattern("ends with a full row, all of the greatest health", ALWAYS,
        AtEnd(|v| v.own().row.iter().filter(|minion| minion.health == *v.spec().health.end()).count() == v.spec().rules.row_size)),
    Pattern("ends with a minion of the least health", ALWAYS,
        AtEnd(|v| v.own().row.iter().any(|minion| minion.health == *v.spec().health.start()))),
    Pattern("ends with a minion of the least attack", ALWAYS,
        AtEnd(|v| v.own().row.iter().any(|minion| minion.attack == *v.spec().attack.start()))),
    Pattern("ends with neighbours of equal health", |spec, _| spec.rules.row_size > 1,
        AtEnd(|v| v.own().row.windows(2).any(|pair| pair[0].health == pair[1].health))),
    Pattern("gives the last command: a summon", ALWAYS, AtEnd(|v| matches!(v.last(), Some(Action::Summon(_))))),
    Pattern("gives the last command: an end", ALWAYS, AtEnd(|v| matches!(v.last(), Some(Action::End { .. })))),
    Pattern("gives the last command: a fight in which both die", DEATHS,
        AtEnd(|v| matches!(v.last(), Some(Action::Fight(a, d, _)) if a.dies() && d.dies()))),
    Pattern("keeps a minion through 256 later summons", CHURN, AtEnd(|v| v.input.tracer.outlived(v.player) >= 2 * MANY)),
    Pattern("summons 32 times running at the left end", |spec, x| CHURN(spec, x) && !spec.append_only,
        AtEnd(|v| v.counts().at_the_left.longest >= 32)),
    Pattern("summons 32 times running at the right end", CHURN, AtEnd(|v| v.counts().at_the_right.longest >= 32)),
    Pattern("summons 128 minions or more", CHURN, AtEnd(|v| v.counts().summons >= MANY)),
    Pattern("ends 128 turns or more", |spec, _| *spec.commands.end() >= 1000, AtEnd(|v| v.counts().ends >= MANY)),

    Pattern("the fewest commands allowed", ALWAYS, Input(|input| input.commands.len() as i64 == *input.spec.commands.start())),
    Pattern("the most commands allowed, and the last one matters", ALWAYS,
        Input(|input| input.commands.len() as i64 == *input.spec.commands.end() && input.commands.last() != Some(&Command::End))),
    Pattern("a single command, which matters", |spec, _| spec.commands.contains(&1),
        Input(|input| matches!(input.commands, [Command::Summon { .. }]))),
    Pattern("the first command is an end, and the rows end unequal", ALWAYS, Input(|input| {
        let [first, second] = Player::BOTH.map(|player| input.side(player).row.len());
        first != second && matches!(input.commands, [Command::End, Command::Summon { .. }, ..])
    })),
];
