//! The ways in which people misread the rules, and what a program that does so prints.

use super::{Command, Minion, Rules};

/// One change to the game or to its output.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Misreading {
    /// The health below which an attacker and a defender die, where the rules say 1.
    DiesBelow(i64, i64),
    /// When both fighters die, only the attacker leaves, or only the defender.
    OneLeaves {
        attacker: bool,
    },
    DeadLeaveGaps,
    DeadLeaveAtTurnsEnd {
        are_printed: bool,
    },
    LastFillsGap,
    LastLeaves,
    AttackStaysOnDeath,
    HeroLivesAtZero,
    HeroStopsAtZero,
    HeroHealth(i64),
    HeroStrikesBack,
    OwnHeroIsHit,
    HeroTakesOne,
    NoBlowBack,
    KilledDefenderIsHarmless,
    KilledAttackerIsHarmless,
    NeighbourStrikesBack,
    DamageIsHealth,
    DamageIsOwnAttack,
    FightersSwapped,
    /// What is added to the attacker's position, and to that of a defending minion.
    FightersShifted(i64, i64),
    StatsSwapped,
    /// A summon goes so far to the right of its place, within the row.
    SummonShifted(i64),
    SummonBeforeHero,
    SummonFromRight,
    SummonReplaces,
    SummonSendsToEnd,
    SummonCopiesNeighbour,
    AttackStaysOnSummon,
    RowIsShorter {
        drops_last: bool,
    },
    TurnNeverPasses,
    TurnPassesOnce,
    TurnPassesAfter {
        summons: bool,
        ends: bool,
    },
    EmptyTurnIsSkipped,
    SecondStarts,
    OneAttackATurn,
    NewMinionsWait,
    HeroIsShielded,
    LastCommandIsLost,
    /// What is printed for a win of the first player, of the second, and of nobody.
    Results([i64; 3]),
    HealthierWins,
    PrintsAttack,
    PrintsBackwards,
    PrintsSorted,
    PrintsNoCount,
    PrintsNoEmptyRow,
    CountsHero,
    CountsSummons,
    PrintsSecondFirst,
    PrintsMoverFirst,
}

use Misreading::*;

const NEVER: i64 = i64::MIN;
const FAR: i64 = 1 << 32;

/// Each misreading, with the end of the sentence "Your program acts as if ...".
pub const MISREADINGS: &[(Misreading, &str)] = &[
    (DiesBelow(0, 0), "a minion with exactly 0 health stays alive"),
    (DiesBelow(0, 1), "an attacker with exactly 0 health stays alive"),
    (DiesBelow(1, 0), "a defender with exactly 0 health stays alive"),
    (DiesBelow(NEVER, NEVER), "dead minions stay in the row"),
    (DiesBelow(NEVER, 1), "an attacker that dies stays in the row"),
    (DiesBelow(1, NEVER), "a defender that dies stays in the row"),
    (DiesBelow(2, 2), "a minion dies at 1 health"),
    (OneLeaves { attacker: true }, "only the attacker leaves when both minions die"),
    (OneLeaves { attacker: false }, "only the defender leaves when both minions die"),
    (DeadLeaveGaps, "a dead minion keeps its position, so the row does not close up"),
    (DeadLeaveAtTurnsEnd { are_printed: true }, "dead minions leave only when the turn ends"),
    (DeadLeaveAtTurnsEnd { are_printed: false }, "dead minions leave only when the turn ends"),
    (LastFillsGap, "the rightmost minion takes the place of one that dies"),
    (LastLeaves, "the rightmost minion leaves in place of the one that dies"),
    (AttackStaysOnDeath, "a death moves the other minions' health, but not their attack"),
    (HeroLivesAtZero, "a hero with exactly 0 health stays alive"),
    (HeroStopsAtZero, "a hero's health cannot fall below 0"),
    (HeroHealth(20), "heroes start with 20 health"),
    (HeroHealth(100), "heroes start with 100 health"),
    (HeroStrikesBack, "a minion that attacks the hero takes its own damage too"),
    (OwnHeroIsHit, "an attack on the hero hits the attacker's own hero"),
    (HeroTakesOne, "every attack on a hero deals 1 damage"),
    (NoBlowBack, "an attacker takes no damage"),
    (KilledDefenderIsHarmless, "a defender that is killed does not strike back"),
    (KilledAttackerIsHarmless, "an attacker that is killed deals no damage"),
    (NeighbourStrikesBack, "the minion that takes a dead defender's place strikes back for it"),
    (DamageIsHealth, "minions deal damage equal to their health"),
    (DamageIsOwnAttack, "each minion in a fight loses its own attack, not the other's"),
    (FightersSwapped, "a fight of minions names the defender first"),
    (FightersShifted(1, 0), "attackers are numbered from 0"),
    (FightersShifted(0, 1), "defending minions are numbered from 0"),
    (FightersShifted(1, 1), "minions in a fight are numbered from 0"),
    (StatsSwapped, "a summon gives the health before the attack"),
    (SummonShifted(FAR), "every summon is at the right end"),
    (SummonShifted(-FAR), "every summon is at the left end"),
    (SummonShifted(1), "a new minion enters one place too far right"),
    (SummonShifted(-1), "a new minion enters one place too far left"),
    (SummonBeforeHero, "a new minion enters one place too far left, even before the hero"),
    (SummonFromRight, "a summon's position is counted from the right"),
    (SummonReplaces, "a new minion replaces the one at its position"),
    (SummonSendsToEnd, "the minion at a summon's position moves to the right end"),
    (SummonCopiesNeighbour, "the minion at a summon's position is copied over all to its right"),
    (AttackStaysOnSummon, "a summon moves the other minions' health, but not their attack"),
    (RowIsShorter { drops_last: false }, "a row holds one minion fewer than it does"),
    (RowIsShorter { drops_last: true }, "a row holds one minion fewer than it does"),
    (TurnNeverPasses, "the turn never passes"),
    (TurnPassesOnce, "the turn never comes back to the first player"),
    (TurnPassesAfter { summons: true, ends: true }, "the turn passes after every command"),
    (TurnPassesAfter { summons: true, ends: false }, "the turn passes after each move, not at end"),
    (TurnPassesAfter { summons: false, ends: true }, "an attack ends the turn"),
    (EmptyTurnIsSkipped, "an empty turn does not pass to the other player"),
    (SecondStarts, "the second player moves first"),
    (OneAttackATurn, "a minion attacks only once a turn"),
    (NewMinionsWait, "a minion cannot attack in the turn in which it arrives"),
    (HeroIsShielded, "a hero with minions cannot be attacked"),
    (LastCommandIsLost, "the last command were not there"),
    (Results([-1, 1, 0]), "1 stands for the second player's win, and -1 for the first's"),
    (Results([1, 2, 0]), "2 stands for the second player's win"),
    (Results([1, 1, 0]), "1 stands for either player's win"),
    (Results([1, 0, 0]), "the second player never wins"),
    (Results([0, -1, 0]), "the first player never wins"),
    (Results([0, 0, 0]), "nobody ever wins"),
    (HealthierWins, "the healthier hero wins a game that is not over"),
    (PrintsAttack, "the output lists the minions' attack, not their health"),
    (PrintsBackwards, "the output lists the minions from the right"),
    (PrintsSorted, "the output lists the minions in order of health"),
    (PrintsNoCount, "the output has no count before the minions"),
    (PrintsNoEmptyRow, "the output has no 0 for an empty row"),
    (CountsHero, "the hero counts as a minion"),
    (CountsSummons, "dead minions are counted too"),
    (PrintsSecondFirst, "the output starts with the second player"),
    (PrintsMoverFirst, "the output starts with the player to move"),
];

/// A hero or a minion, and whether it has arrived or attacked in this turn.
#[derive(Clone, Copy)]
struct Character {
    attack: i64,
    health: i64,
    is_new: bool,
    has_attacked: bool,
}

/// A game as such a program keeps it: each row starts with its hero.
struct Game {
    how: Misreading,
    row_size: usize,
    rows: [Vec<Character>; 2],
    summoned: [usize; 2],
    turn: usize,
}

impl Misreading {
    /// The output for some commands, or `None` if one of them is not legal under it.
    pub fn output(self, rules: &Rules, commands: &[Command]) -> Option<String> {
        let health = if let HeroHealth(health) = self { health } else { rules.hero_health };
        let hero = Character { attack: 0, health, is_new: false, has_attacked: false };
        let mut game = Game {
            how: self,
            row_size: rules.row_size,
            rows: [vec![hero], vec![hero]],
            summoned: [0; 2],
            turn: usize::from(self == SecondStarts),
        };
        let played = commands.len().saturating_sub(usize::from(self == LastCommandIsLost));
        let mut last = Command::End;
        for &command in &commands[..played] {
            if game.rows.iter().any(|row| row[0].health <= 0) {
                return None;
            }
            match command {
                Command::Summon { position, minion } => game.summon(position, minion)?,
                Command::Attack { attacker, defender } => game.attack(attacker, defender)?,
                Command::End => game.end_turn(),
            }
            game.turn ^= usize::from(game.passes(command, last));
            last = command;
        }
        Some(game.output())
    }
}

impl Game {
    fn passes(&self, command: Command, last: Command) -> bool {
        match (self.how, command) {
            (TurnPassesAfter { summons, .. }, Command::Summon { .. }) => summons,
            (TurnPassesAfter { .. }, Command::Attack { .. }) => true,
            (TurnPassesAfter { ends, .. }, Command::End) => ends,
            (TurnNeverPasses, _) => false,
            (TurnPassesOnce, Command::End) => self.turn == 0,
            (EmptyTurnIsSkipped, Command::End) => last != Command::End,
            _ => command == Command::End,
        }
    }

    fn end_turn(&mut self) {
        for row in &mut self.rows {
            row.iter_mut().for_each(|each| (each.is_new, each.has_attacked) = (false, false));
            if matches!(self.how, DeadLeaveAtTurnsEnd { .. }) {
                row.retain(|each| each.health > 0);
            }
        }
    }

    fn summon(&mut self, position: i64, Minion { attack, health }: Minion) -> Option<()> {
        let (how, row) = (self.how, &mut self.rows[self.turn]);
        let end = row.len() as i64;
        if position > end || row.len() > self.row_size {
            return None;
        }
        let (attack, health) =
            if how == StatsSwapped { (health, attack) } else { (attack, health) };
        let new = Character { attack, health, is_new: true, has_attacked: false };
        let place = match how {
            SummonShifted(by) => (position + by).clamp(1, end),
            SummonBeforeHero => position - 1,
            SummonFromRight => end + 1 - position,
            _ => position,
        } as usize;
        let (before, is_last) = (row.clone(), row.len() == self.row_size);
        self.summoned[self.turn] += 1;
        row.insert(place, new);
        match (how, before.get(place)) {
            (SummonReplaces, Some(_)) => _ = row.remove(place + 1),
            (SummonSendsToEnd, Some(_)) => row[place + 1..].rotate_left(1),
            (SummonCopiesNeighbour, Some(&neighbour)) => row[place + 1..].fill(neighbour),
            (AttackStaysOnSummon, Some(_)) => {
                let attacks = before[place + 1..].iter().map(|each| each.attack);
                // The last place holds whatever was there, so a fight with it says nothing.
                let attacks = attacks.chain([NEVER]);
                row[place + 1..].iter_mut().zip(attacks).for_each(|(it, old)| it.attack = old);
            }
            (RowIsShorter { drops_last: true }, _) if is_last => _ = row.pop(),
            (RowIsShorter { drops_last: false }, _) if is_last => *row = before,
            _ => {}
        }
        Some(())
    }

    fn attack(&mut self, attacker: i64, defender: i64) -> Option<()> {
        let how = self.how;
        let (x, y) = match how {
            FightersSwapped if defender > 0 => (defender, attacker),
            FightersShifted(x, y) => (attacker + x, defender + y * defender.min(1)),
            _ => (attacker, defender),
        };
        let (x, y) = (x as usize, y as usize);
        let [own, enemy] = self.rows.get_disjoint_mut([self.turn, 1 - self.turn]).ok()?;
        let (one, other) = (*own.get(x)?, *enemy.get(y)?);
        if one.attack == NEVER || other.attack == NEVER {
            return None;
        }
        own[x].has_attacked = true;
        let (kills, is_killed) = (one.attack >= other.health, other.attack >= one.health);
        let (dealt, taken) = match how {
            OneAttackATurn if one.has_attacked => return Some(()),
            NewMinionsWait if one.is_new => return Some(()),
            HeroIsShielded if y == 0 && enemy.len() > 1 => return Some(()),
            OwnHeroIsHit if y == 0 => {
                own[0].health -= one.attack;
                return Some(());
            }
            HeroStrikesBack if y == 0 => (one.attack, one.attack),
            HeroTakesOne if y == 0 => (1, 0),
            HeroStopsAtZero if y == 0 => (one.attack.min(other.health), 0),
            _ if y == 0 => (one.attack, other.attack),
            NoBlowBack => (one.attack, 0),
            KilledDefenderIsHarmless if kills => (one.attack, 0),
            KilledAttackerIsHarmless if is_killed => (0, other.attack),
            NeighbourStrikesBack if kills => (one.attack, enemy.get(y + 1)?.attack),
            DamageIsHealth => (one.health, other.health),
            DamageIsOwnAttack => (other.attack, one.attack),
            _ => (one.attack, other.attack),
        };
        own[x].health -= taken;
        enemy[y].health -= dealt;
        let least = if let DiesBelow(one, other) = how { [one, other] } else { [1; 2] };
        let mut leaves = [own[x].health < least[0], y > 0 && enemy[y].health < least[1]];
        if let (OneLeaves { attacker }, [true, true]) = (how, leaves) {
            leaves = [attacker, !attacker];
        }
        for ((row, place), _) in [(own, x), (enemy, y)].into_iter().zip(leaves).filter(|it| it.1) {
            leave(how, row, place);
        }
        Some(())
    }

    fn output(&self) -> String {
        let heroes = self.rows.each_ref().map(|row| row[0].health);
        let least = i64::from(self.how != HeroLivesAtZero);
        let loser = heroes.iter().position(|&health| health < least);
        let results = match self.how {
            Results(results) => results,
            HealthierWins => [1, -1, (heroes[0] - heroes[1]).signum()],
            _ => [1, -1, 0],
        };
        let first = match self.how {
            PrintsSecondFirst => 1,
            PrintsMoverFirst => self.turn,
            _ => 0,
        };
        let result = results[loser.map_or(2, |loser| 1 - loser)];
        format!("{result}\n{}{}", self.side(first), self.side(1 - first))
    }

    fn side(&self, player: usize) -> String {
        let (how, row) = (self.how, &self.rows[player]);
        let hides_dead = matches!(how, DeadLeaveGaps | DeadLeaveAtTurnsEnd { are_printed: false });
        let shown = row[1..].iter().filter(|each| each.health > 0 || !hides_dead);
        let mut numbers =
            Vec::from_iter(shown.map(|it| if how == PrintsAttack { it.attack } else { it.health }));
        match how {
            PrintsBackwards => numbers.reverse(),
            PrintsSorted => numbers.sort_unstable(),
            _ => {}
        }
        let count = match how {
            PrintsNoCount => None,
            PrintsNoEmptyRow if numbers.is_empty() => None,
            CountsHero => Some(row.len()),
            CountsSummons => Some(self.summoned[player]),
            _ => Some(numbers.len()),
        };
        let words = count.iter().map(usize::to_string).chain(numbers.iter().map(i64::to_string));
        format!("{}\n{}\n", row[0].health, Vec::from_iter(words).join(" "))
    }
}

/// Takes a dead minion out of its row.
fn leave(how: Misreading, row: &mut Vec<Character>, place: usize) {
    match how {
        DeadLeaveGaps | DeadLeaveAtTurnsEnd { .. } => {}
        LastFillsGap => _ = row.swap_remove(place),
        LastLeaves => _ = row.pop(),
        AttackStaysOnDeath => {
            (place + 1..row.len()).for_each(|at| row[at - 1].health = row[at].health);
            row.pop();
        }
        _ => _ = row.remove(place),
    }
}
