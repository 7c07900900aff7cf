"""Hearthstone mistakes in how minions enter and leave a row."""

from copy import copy

from .hearthstone import Hearthstone
from .solution import check_room


class AlwaysAppends(Hearthstone):
    """Ignores the position of a summon."""

    def insert(self, row, index, minion):
        row.append(minion)


class SummonOverwrites(Hearthstone):
    """Replaces the minion at the position."""

    def insert(self, row, index, minion):
        row[index : index + 1] = [minion]


class SecondInsertsOneTooFar(Hearthstone):
    """The second player's branch forgets that positions start at 1."""

    def insert(self, row, index, minion):
        row.insert(index + self.turn, minion)


class NewHeadGoesSecond(Hearthstone):
    """Its linked list can only insert after a minion."""

    def insert(self, row, index, minion):
        row.insert(max(index, 1), minion)


class BeforeLastAppends(Hearthstone):
    """Appends when P >= m, not when P > m."""

    def insert(self, row, index, minion):
        row.insert(len(row) if index + 1 >= len(row) else index, minion)


class ShiftSmears(Hearthstone):
    """Shifts right from the left end, which copies one minion over the rest."""

    def insert(self, row, index, minion):
        row[index:] = [minion, *(copy(row[index]) for _ in row[index:])]


class _AttacksStayPut:
    """For solutions with one array of attacks and another of healths."""

    def set_attacks(self, row, attacks):
        for minion, attack in zip(row, attacks, strict=False):
            minion.attack = attack


class SummonShiftsOnlyHealths(_AttacksStayPut, Hearthstone):
    """Makes room among the healths but not among the attacks."""

    def insert(self, row, index, minion):
        attacks = [other.attack for other in row] + [0]
        attacks[index] = minion.attack
        super().insert(row, index, minion)
        self.set_attacks(row, attacks)


class DeathShiftsOnlyHealths(_AttacksStayPut, Hearthstone):
    """Closes the gap among the healths but not among the attacks."""

    def remove(self, row, index):
        attacks = [minion.attack for minion in row]
        super().remove(row, index)
        self.set_attacks(row, attacks)


class HarmlessMinionIsEmptySlot(Hearthstone):
    """Takes attack 0 for the mark of a free slot when it prints."""

    def healths(self, side):
        return [minion.health for minion in self.rows[side] if minion.attack]


class FirstRowHoldsSix(Hearthstone):
    """Counts the first hero among the seven."""

    def insert(self, row, index, minion):
        if self.turn == 1 or len(row) < 6:
            super().insert(row, index, minion)


class SecondRowHoldsSix(Hearthstone):
    """Counts the second hero among the seven."""

    def insert(self, row, index, minion):
        if self.turn == 0 or len(row) < 6:
            super().insert(row, index, minion)


class ShiftMissesSeventhSlot(Hearthstone):
    """A minion pushed from position 6 to 7 is lost."""

    def insert(self, row, index, minion):
        super().insert(row, index, minion)
        if index < 6:
            del row[6:]


class SecondCannotSummonAtSeven(Hearthstone):
    """The second player's search for the position stops at 6."""

    def insert(self, row, index, minion):
        super().insert(row, min(index, 5) if self.turn else index, minion)


class FullShiftSkipsFront(Hearthstone):
    """Shifts at most five minions, so a summon at the front of six doubles the second."""

    def insert(self, row, index, minion):
        super().insert(row, index, minion)
        if index == 0 and len(row) == 7:
            row[1] = copy(row[2])


class BoardHoldsThirteen(Hearthstone):
    """Both rows share an array of 14 that is filled from index 1."""

    def insert(self, row, index, minion):
        super().insert(row, index, minion)
        check_room(sum(map(len, self.rows)), 13)


class SevenSummonsAGame(Hearthstone):
    """A death never frees a place in the row."""

    def __init__(self):
        super().__init__()
        self.summoned = [0, 0]

    def insert(self, row, index, minion):
        self.summoned[self.turn] += 1
        if self.summoned[self.turn] <= 7:
            super().insert(row, index, minion)


class PoolOf100Minions(Hearthstone):
    """Takes list nodes from an array, and never gives them back."""

    allocated = 0

    def insert(self, row, index, minion):
        self.allocated += 1
        check_room(self.allocated, 100)
        super().insert(row, index, minion)


class _SurvivesZero:
    """Tests with `< 0` where `is_lax` says so."""

    def is_dead(self, side, index):
        health = self.rows[side][index].health
        return health < 0 if self.is_lax(side) else health <= 0


class AttackerSurvivesZero(_SurvivesZero, Hearthstone):
    """An attacker with exactly 0 health stays."""

    def is_lax(self, side):
        return side == self.turn


class DefenderSurvivesZero(_SurvivesZero, Hearthstone):
    """A defender with exactly 0 health stays."""

    def is_lax(self, side):
        return side != self.turn


class SecondsAttackerSurvivesZero(_SurvivesZero, Hearthstone):
    """Of four copies of the test, only that for the second player's attacker is wrong."""

    def is_lax(self, side):
        return side == self.turn == 1


class FirstsDefenderSurvivesZero(_SurvivesZero, Hearthstone):
    """Of four copies of the test, only that for the first player's defender is wrong."""

    def is_lax(self, side):
        return side == 0 and self.turn == 1


class UnsignedHealth(Hearthstone):
    """Health wraps round, so a minion dies only at exactly 0."""

    def is_dead(self, side, index):
        return self.rows[side][index].health == 0


class MinionDiesAtOne(Hearthstone):
    """Writes `<= 1` for `< 1`."""

    def is_dead(self, side, index):
        return self.rows[side][index].health <= 1


class SeventhMinionNeverDies(Hearthstone):
    """The search for the dead stops at position 6."""

    def is_dead(self, side, index):
        return index < 6 and super().is_dead(side, index)


class SecondsSeventhAttackerNeverDies(Hearthstone):
    """Only the search for the second player's dead attacker stops at position 6."""

    def is_dead(self, side, index):
        return (self.turn, side, index) != (1, 1, 6) and super().is_dead(side, index)


class OnlyOneFighterDies(Hearthstone):
    """Tests the defender in an `else if`."""

    def clear_dead(self, attacker, defender):
        super().clear_dead(attacker if self.is_dead(*attacker) else defender)


class DoubleDeathSharesIndex(Hearthstone):
    """The branch for two deaths removes the attacker's position from both rows."""

    def clear_dead(self, attacker, defender):
        if self.is_dead(*attacker) and self.is_dead(*defender):
            for row in self.rows:
                self.remove(row, attacker[1])
        else:
            super().clear_dead(attacker, defender)


class DeadLeaveAtEndOfTurn(Hearthstone):
    """The dead keep their positions until the turn ends."""

    def remove(self, row, index):
        pass

    def end(self):
        self.rows = [[minion for minion in row if minion.health > 0] for row in self.rows]
        super().end()

    def healths(self, side):
        return [health for health in super().healths(side) if health > 0]


class LastMinionFillsGap(Hearthstone):
    """Removes by moving the last minion into the gap."""

    def remove(self, row, index):
        row[index] = row[-1]
        row.pop()


class FirstsRowClosesByOne(Hearthstone):
    """In the first player's row, only the next minion moves left; then the last is dropped."""

    def remove(self, row, index):
        if row is self.rows[0] and index + 1 < len(row):
            row[index] = copy(row[index + 1])
            index = -1
        super().remove(row, index)


class RemovesFirstOfSameAttack(Hearthstone):
    """Removes by value, and its minions are equal when their attacks are."""

    def remove(self, row, index):
        super().remove(row, [minion.attack for minion in row].index(row[index].attack))


class OnlyMinionNeverLeaves(Hearthstone):
    """Lowers the count only when the row has another minion."""

    def remove(self, row, index):
        if len(row) > 1:
            super().remove(row, index)


class StaleSeventhSlot(Hearthstone):
    """Closing up a full row leaves a copy of the last minion in slot 7."""

    def remove(self, row, index):
        super().remove(row, index)
        if len(row) == 6 and index < 6:
            row.append(copy(row[-1]))


class SecondsSeventhDoesNotMoveLeft(Hearthstone):
    """When the second player's sixth minion dies, the seventh is dropped in its place."""

    def remove(self, row, index):
        super().remove(row, -1 if row is self.rows[1] and index == 5 else index)


class TwinsShareHealth(Hearthstone):
    """Caches minions by their stats, so two equal summons are one object."""

    def __init__(self):
        super().__init__()
        self.cache = {}

    def insert(self, row, index, minion):
        key = self.turn, minion.attack, minion.health
        super().insert(row, index, self.cache.setdefault(key, minion))
