"""Hearthstone mistakes in one copy of code that is written out for each player or case."""

from copy import copy

from .hearthstone import Hearthstone, Minion


class SecondsFullTestReadsFirstsRow(Hearthstone):
    """The second player cannot summon while the first has seven minions."""

    def insert(self, row, index, minion):
        if len(self.rows[0]) < 7:
            super().insert(row, index, minion)


class SecondsDoubleDeathKeepsDefender(Hearthstone):
    """Only the second player's branch tests the defender in an `else if`."""

    def clear_dead(self, attacker, defender):
        skipped = self.turn == 1 and self.is_dead(*attacker)
        super().clear_dead(*([attacker] if skipped else [attacker, defender]))


class FirstsDoubleDeathSwapsPositions(Hearthstone):
    """The first player's branch for two deaths removes each position from the other row."""

    def clear_dead(self, attacker, defender):
        if self.turn == 0 and self.is_dead(*attacker) and self.is_dead(*defender):
            self.remove(self.rows[0], defender[1])
            self.remove(self.rows[1], attacker[1])
        else:
            super().clear_dead(attacker, defender)


class SecondsDoubleDeathNeedsOverkill(Hearthstone):
    """The second player's test for two deaths has `< 0` twice, so two zeros remove only one."""

    def clear_dead(self, *places):
        zeros = all(self.rows[side][index].health == 0 for side, index in places)
        super().clear_dead(*(places[:1] if self.turn and zeros else places))


class FirstsSeventhDefenderNeverDies(Hearthstone):
    """Only the search for the first player's dead defender stops at position 6."""

    def is_dead(self, side, index):
        return (self.turn, side, index) != (1, 0, 6) and super().is_dead(side, index)


class SecondsSeventhCannotHitHero(Hearthstone):
    """The second player's branch for a hero checks the attacker with `< 7`."""

    def attack(self, x, y):
        if (self.turn, x, y) != (1, 7, 0):
            super().attack(x, y)


class FirstsSeventhAttackNotShifted(Hearthstone):
    """The first player's loop over attacks stops early, so a minion pushed to 7 has attack 0."""

    def insert(self, row, index, minion):
        super().insert(row, index, minion)
        if self.turn == 0 and index < 6 and len(row) == 7:
            row[6] = Minion(0, row[6].health)


class SecondsSixthKeepsOldAttack(Hearthstone):
    """When the second player's full row closes up, the seventh's attack is not moved left."""

    def remove(self, row, index):
        if row is self.rows[1] and index < 6 and len(row) == 7:
            row[6].attack = row[5].attack
        super().remove(row, index)


class SecondsDeadAttackerShiftsByFirstsCount(Hearthstone):
    """The loop that closes up after the second player's attacker runs to the first's count."""

    def remove(self, row, index):
        if self.turn == 1 and row is self.rows[1]:
            for i in range(index, min(len(self.rows[0]), len(row) - 1)):
                row[i] = copy(row[i + 1])
            index = -1
        super().remove(row, index)


class FirstsFullRowLosesLastForFront(Hearthstone):
    """The first player's removal shifts at most five, so a front death among seven drops one."""

    def remove(self, row, index):
        if row is self.rows[0] and index == 0 and len(row) == 7:
            row[6] = copy(row[5])
        super().remove(row, index)


class SecondsHarmlessMinionNotShifted(Hearthstone):
    """The second player's summon takes attack 0 for a free slot, and overwrites that minion."""

    def insert(self, row, index, minion):
        if self.turn == 1 and index < len(row) and row[index].attack == 0:
            self.remove(row, index)
        super().insert(row, index, minion)


class SecondsFullRowPrintsSix(Hearthstone):
    """The loop that prints the second row stops before slot 7."""

    def describe(self, side):
        hero, row = super().describe(side)
        return [hero, " ".join(row.split()[:7]) if side else row]
