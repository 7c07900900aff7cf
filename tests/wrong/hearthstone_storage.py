"""Hearthstone mistakes that come from a data structure or a narrow type."""

from .hearthstone import Hearthstone, Minion
from .solution import check_room, signed


class FullRowPullsInSecondHero(Hearthstone):
    """Closing up the first row reads slot 8, the second hero, who stays as a seventh minion."""

    def remove(self, row, index):
        super().remove(row, index)
        if row is self.rows[0] and len(row) == 6:
            row.append(Minion(0, self.heroes[1]))


class TailNotMovedBack(Hearthstone):
    """When the last of several minions dies, an append still hangs the new one on its node."""

    stale = ()

    def remove(self, row, index):
        if 0 < index == len(row) - 1:
            self.stale += (row[index - 1],)
        super().remove(row, index)

    def insert(self, row, index, minion):
        if not (0 < index == len(row) and row[-1] in self.stale):
            super().insert(row, index, minion)


class SummonLeavesBackLink(Hearthstone):
    """The right neighbour still points past a new minion, so its death unlinks them both."""

    def insert(self, row, index, minion):
        minion.previous = row[index - 1] if index else None
        super().insert(row, index, minion)

    def remove(self, row, index):
        previous = row[index].previous
        start = row.index(previous) + 1 if previous else 0
        del row[start : index + 1]
        if start < len(row):
            row[start].previous = previous


class DeathLeavesBackLink(Hearthstone):
    """The right neighbour still points to a dead minion, so it cannot be unlinked in its turn."""

    stale = ()

    def insert(self, row, index, minion):
        self.stale = tuple(other for other in self.stale if other not in row[index : index + 1])
        super().insert(row, index, minion)

    def remove(self, row, index):
        if row[index] not in self.stale:
            self.stale += tuple(row[index + 1 : index + 2])
            super().remove(row, index)


class SweepSkipsAfterErase(Hearthstone):
    """Erases while it walks one list of both rows, so it misses the second of two neighbours."""

    def clear_dead(self, *places):
        first, second = sorted(places)
        neighbours = first[1] == len(self.rows[0]) - 1 and second[1] == 0
        super().clear_dead(*([first] if neighbours and self.is_dead(*first) else places))


class SkipsOneGraveAtATime(Hearthstone):
    """Leaves the dead in place, and steps over them with `if` for `while` to find a defender."""

    def __init__(self):
        super().__init__()
        self.slots = [[], []]

    def insert(self, row, index, minion):
        slots = self.slots[self.turn]
        slots.insert(slots.index(row[index]) if index < len(row) else len(slots), minion)
        super().insert(row, index, minion)

    def attack(self, x, y):
        slots, at = self.slots[1 - self.turn], -1
        for _ in range(y):
            at += 1 if slots[at + 1].health > 0 else 2
        if y and slots[at].health <= 0:
            self.fight(self.rows[self.turn][x - 1], slots[at])
            self.clear_dead((self.turn, x - 1))
        else:
            super().attack(x, y and self.rows[1 - self.turn].index(slots[at]) + 1)


class SummonComesBeforeSweep(Hearthstone):
    """Sweeps the dead before all but a summon, whose position therefore counts them."""

    def clear_dead(self, *places):
        pass

    def sweep(self):
        self.rows = [[minion for minion in row if minion.health > 0] for row in self.rows]

    def attack(self, x, y):
        self.sweep()
        super().attack(x, y)

    def end(self):
        self.sweep()
        super().end()

    def healths(self, side):
        self.sweep()
        return super().healths(side)


class FrontDeathsUseUpArray(Hearthstone):
    """Removes a front minion by moving the row's start along an array of 32."""

    def __init__(self):
        super().__init__()
        self.starts = [0, 0]

    def remove(self, row, index):
        self.starts[row is self.rows[1]] += index == 0
        super().remove(row, index)

    def insert(self, row, index, minion):
        super().insert(row, index, minion)
        check_room(self.starts[self.turn] + len(row), 32)


class MidpointKeysRunOut(Hearthstone):
    """Sorts a row by integer keys, 1024 apart at first, and gives a newcomer the midpoint."""

    def insert(self, row, index, minion):
        left = row[index - 1].key if index else 0
        minion.key = (left + row[index].key) // 2 if index < len(row) else left + 1024
        row.append(minion)
        row.sort(key=lambda other: other.key)


class MinionIdInOneByte(Hearthstone):
    """Rows hold indices into a pool as bytes, so the 257th minion replaces the first."""

    def __init__(self):
        super().__init__()
        self.pool = {}
        self.summoned = 0

    def insert(self, row, index, minion):
        slot = self.pool.setdefault(self.summoned % 256, minion)
        slot.attack, slot.health = minion.attack, minion.health
        self.summoned += 1
        super().insert(row, index, slot)


class AttackerFoundByValue(Hearthstone):
    """Writes the attacker back at `row.index(attacker)`, which may be an equal minion's place."""

    def attack(self, x, y):
        stats = [(minion.attack, minion.health) for minion in self.rows[self.turn]]
        super().attack(stats.index(stats[x - 1]) + 1, y)


class HeroDamageInSignedByte(Hearthstone):
    """Adds up the damage to a hero in a `char`, which overflows at 128."""

    def hit_hero(self, side, attacker):
        self.heroes[side] = 30 - signed(30 - self.heroes[side] + attacker.attack, 8)


class TurnCountInSignedByte(Hearthstone):
    """Tests `turns % 2 == 1` in C, on a `char` that goes negative after 127 turns."""

    turns = 0

    def end(self):
        self.turns = signed(self.turns + 1, 8)
        self.turn = max(self.turns, 0) % 2


class MinusOneMarksNoHero(Hearthstone):
    """Its look-up returns -1 for a missing character, so a hero at -1 is never seen to die."""

    def has_lost(self, side):
        return self.heroes[side] != -1 and super().has_lost(side)


class CounterDamageNotReset(Hearthstone):
    """Only a minion sets the damage dealt back, so a hero deals that of the last defender."""

    counter = 0

    def fight(self, attacker, defender):
        self.counter = defender.attack
        super().fight(attacker, defender)

    def attack(self, x, y):
        super().attack(x, y)
        if y == 0:
            self.rows[self.turn][x - 1].health -= self.counter
            self.clear_dead((self.turn, x - 1))


class DefenderCachedAcrossSummon(Hearthstone):
    """Remembers each side's last defender by position; a death clears that, a summon does not."""

    def __init__(self):
        super().__init__()
        self.cache = {}

    def attack(self, x, y):
        row = self.rows[1 - self.turn]
        if y:
            position, defender = self.cache.get(self.turn, (0, None))
            if position != y:
                defender = row[y - 1]
            self.cache[self.turn] = y, defender
            y = row.index(defender) + 1
        super().attack(x, y)

    def remove(self, row, index):
        self.cache.clear()
        super().remove(row, index)


class LineOf15Characters(Hearthstone):
    """Reads into 16 bytes, one too few for a summon with two numbers of three digits."""

    def commands(self, text):
        return [" ".join(command)[:15].split() for command in super().commands(text)]


class RowLineOf24Bytes(Hearthstone):
    """Allows three bytes for each of a row's eight numbers, which is too few for several 100s."""

    def describe(self, side):
        hero, row = super().describe(side)
        check_room(len(row) + 1, 24)
        return [hero, row]


class StripsEmptySlotsAsText(Hearthstone):
    """Drops a row's empty slots with `rstrip(" 0")`, which also eats the last health's zeros."""

    def describe(self, side):
        hero, row = super().describe(side)
        return [hero, row.rstrip(" 0") or "0"]
