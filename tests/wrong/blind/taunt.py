"""Hearthstone with taunts and healing: a right solution and twenty mistaken ones."""

from dataclasses import dataclass


@dataclass
class Minion:
    attack: int
    health: int
    full: int
    taunt: bool


class Right:
    """Plays the commands in order and prints the final board."""

    def __init__(self):
        self.heroes = [30, 30]
        self.rows = [[], []]
        self.me = 0

    @classmethod
    def solve(cls, text) -> str:
        game = cls()
        for name, *numbers in game.read(text):
            getattr(game, name)(*map(int, numbers))
        return game.report()

    @property
    def mine(self):
        return self.rows[self.me]

    @property
    def theirs(self):
        return self.rows[1 - self.me]

    def read(self, text):
        return [line.split() for line in text.strip().splitlines()[1:] if line.strip()]

    def summon(self, position, attack, health):
        self.place(position, Minion(attack, health, health, False))

    def taunt(self, position, attack, health):
        self.place(position, Minion(attack, health, health, True))

    def place(self, position, minion):
        self.mine.insert(position - 1, minion)

    def end(self):
        self.me = 1 - self.me

    def heal(self, target, amount):
        if target == 0:
            self.heal_hero(amount)
        else:
            minion = self.mine[target - 1]
            minion.health = min(self.ceiling(target), minion.health + amount)

    def heal_hero(self, amount):
        self.heroes[self.me] = min(30, self.heroes[self.me] + amount)

    def ceiling(self, position):
        return self.mine[position - 1].full

    def attack(self, source, target):
        attacker = self.mine[source - 1]
        if target == 0:
            self.hit_hero(attacker.attack)
        else:
            self.fight(attacker, self.theirs[target - 1])
            self.bury(self.me)
            self.bury(1 - self.me)

    def hit_hero(self, damage):
        self.heroes[1 - self.me] -= damage

    def fight(self, attacker, defender):
        attacker.health -= defender.attack
        defender.health -= attacker.attack

    def bury(self, side):
        self.rows[side] = [minion for minion in self.rows[side] if minion.health > 0]

    def hero_dead(self, side):
        return self.heroes[side] <= 0

    def healths(self, side):
        return [minion.health for minion in self.rows[side]]

    def report(self):
        lines = [1 if self.hero_dead(1) else -1 if self.hero_dead(0) else 0]
        for side in (0, 1):
            healths = self.healths(side)
            lines += [self.heroes[side], " ".join(map(str, [len(healths), *healths]))]
        return "".join(f"{line}\n" for line in lines)


class TauntJoinsAtRightEnd(Right):
    """Appends a taunt minion, whatever position was asked for."""

    def taunt(self, position, attack, health):
        super().taunt(len(self.mine) + 1, attack, health)


class FirstTauntTakesEveryBlow(Right):
    """Redirects each attack to the leftmost taunt minion, even if another one was named."""

    def attack(self, source, target):
        guards = [i for i, minion in enumerate(self.theirs, 1) if minion.taunt]
        super().attack(source, guards[0] if guards else target)


class TauntFlagOutlivesTaunts(Right):
    """Refuses attacks on a hero once that side has had a taunt minion, alive or not."""

    def __init__(self):
        super().__init__()
        self.guarded = set()

    def taunt(self, position, attack, health):
        self.guarded.add(self.me)
        super().taunt(position, attack, health)

    def hit_hero(self, damage):
        if 1 - self.me not in self.guarded:
            super().hit_hero(damage)


class HeroHealsPastThirty(Right):
    """Limits the healing of minions but not of heroes."""

    def heal_hero(self, amount):
        self.heroes[self.me] += amount


class HealsFirstHeroOnly(Right):
    """Gives all hero healing to the first player."""

    def heal_hero(self, amount):
        self.heroes[0] = min(30, self.heroes[0] + amount)


class MinionsHealToThirtyAtMost(Right):
    """Lets the hero's limit of 30 also stop the healing of a bigger minion."""

    def ceiling(self, position):
        minion = self.mine[position - 1]
        return max(minion.health, min(30, minion.full))


class OverhealIsRefused(Right):
    """Skips a minion's heal that would overshoot, instead of giving part of it."""

    def heal(self, target, amount):
        if target == 0 or self.mine[target - 1].health + amount <= self.ceiling(target):
            super().heal(target, amount)


class CeilingsStayAfterDeath(Right):
    """Keeps starting healths in a second array that is not closed up after a death."""

    def __init__(self):
        super().__init__()
        self.ceilings = [[], []]

    def place(self, position, minion):
        self.ceilings[self.me].insert(position - 1, minion.full)
        super().place(position, minion)

    def ceiling(self, position):
        return self.ceilings[self.me][position - 1]


class HealUndoesLastBlowOnly(Right):
    """Takes a minion's health before its latest fight for the health it started with."""

    def fight(self, attacker, defender):
        attacker.full, defender.full = attacker.health, defender.health
        super().fight(attacker, defender)


class HeroHealthStopsAtZero(Right):
    """Never lets a hero's health go negative."""

    def hit_hero(self, damage):
        super().hit_hero(min(damage, self.heroes[1 - self.me]))


class ExactLethalIsNoWin(Right):
    """Names a winner only if a hero's health has gone negative."""

    def hero_dead(self, side):
        return self.heroes[side] < 0


class SlainDefenderDoesNotHitBack(Right):
    """Lets the defender strike only if it survives the blow."""

    def fight(self, attacker, defender):
        defender.health -= attacker.attack
        if defender.health > 0:
            attacker.health -= defender.attack


class OneDeathPerFight(Right):
    """Checks the two deaths with else-if, so the defender stays when both fall."""

    def attack(self, source, target):
        self.buried = False
        super().attack(source, target)

    def bury(self, side):
        if not self.buried:
            self.buried = any(minion.health <= 0 for minion in self.rows[side])
            super().bury(side)


class HeroTakesOneOfSevenSlots(Right):
    """Stores the hero and the minions in one array of seven."""

    def place(self, position, minion):
        if len(self.mine) == 6:
            raise IndexError("no slot for a seventh minion")
        super().place(position, minion)


class ClosingFullRowReadsPastEnd(Right):
    """Copies from the slot after the last when closing a gap, which a full row lacks."""

    def bury(self, side):
        before = len(self.rows[side])
        super().bury(side)
        if before == 7 and len(self.rows[side]) < 7:
            raise IndexError("slot 8")


class MinionPoolNeverFreed(Right):
    """Allocates minions from a pool of 256 and never gives a dead one back."""

    used = 0

    def place(self, position, minion):
        self.used += 1
        if self.used > 256:
            raise IndexError("the pool is used up")
        super().place(position, minion)


class ZeroAttackMeansEmptySlot(Right):
    """Takes a minion without attack for an empty slot when printing."""

    def healths(self, side):
        return [minion.health for minion in self.rows[side] if minion.attack]


class ZeroCommandsEndsInput(Right):
    """Treats a count of 0 as an end marker and prints nothing."""

    @classmethod
    def solve(cls, text) -> str:
        return super().solve(text) if int(text.split()[0]) else ""


class CommandArrayOneShort(Right):
    """Stores commands from index 1 in an array of 1000."""

    def read(self, text):
        commands = super().read(text)
        if len(commands) >= 1000:
            raise IndexError("command 1000")
        return commands


class ReportsMoverFirst(Right):
    """Swaps the boards at each turn and forgets to swap back for an unfinished game."""

    def report(self):
        if self.me == 1 and min(self.heroes) > 0:
            self.heroes.reverse()
            self.rows.reverse()
        return super().report()
