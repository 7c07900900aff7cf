"""Mistakes in the rule that a hero can be attacked only when it has no minions.

Valid inputs obey the rule, so these show by ignoring an attack on a hero whose shield has fallen.
"""

from .hearthstone import Hearthstone


class _Counted:
    """Counts each side's minions apart from its row, and ignores attacks on a hero with any."""

    def __init__(self):
        super().__init__()
        self.guards = [0, 0]

    def insert(self, row, index, minion):
        super().insert(row, index, minion)
        self.guards[self.turn] += 1

    def clear_dead(self, *places):
        for side in self.losers(*(self.rows[side][index] for side, index in places)):
            self.guards[side] -= 1
        super().clear_dead(*places)

    def losers(self, attacker, defender):
        sides = [(self.turn, attacker), (1 - self.turn, defender)]
        return [side for side, minion in sides if minion.health <= 0]

    def hit_hero(self, side, attacker):
        if not self.guards[side]:
            super().hit_hero(side, attacker)


class ShieldNeverFalls(_Counted, Hearthstone):
    """Counts minions as they arrive, and never as they die."""

    def losers(self, attacker, defender):
        return []


class DeadAttackerStillShields(_Counted, Hearthstone):
    """Counts only the deaths of defenders."""

    def losers(self, attacker, defender):
        return [side for side in super().losers(attacker, defender) if side != self.turn]


class DeadDefenderStillShields(_Counted, Hearthstone):
    """Counts only the deaths of attackers."""

    def losers(self, attacker, defender):
        return [side for side in super().losers(attacker, defender) if side == self.turn]


class ShieldCountsOneDeathOfTwo(_Counted, Hearthstone):
    """Writes `else if` between the two deaths of a fight."""

    def losers(self, attacker, defender):
        return super().losers(attacker, defender)[:1]


class MinionAtZeroStillShields(_Counted, Hearthstone):
    """Counts a death only below 0."""

    def losers(self, attacker, defender):
        sides = [(self.turn, attacker), (1 - self.turn, defender)]
        return [side for side, minion in sides if minion.health < 0]


class ShieldReadAtStartOfTurn(Hearthstone):
    """Looks at the enemy's row once a turn, so a shield falls a turn late."""

    shielded = False

    def end(self):
        super().end()
        self.shielded = bool(self.rows[1 - self.turn])

    def hit_hero(self, side, attacker):
        if not self.shielded:
            super().hit_hero(side, attacker)


class ShieldFallsOnlyToTheEnemy(Hearthstone):
    """Lowers a shield only in the enemy's turn, and so misses a last minion that dies attacking."""

    def __init__(self):
        super().__init__()
        self.shielded = [False, False]

    def insert(self, row, index, minion):
        super().insert(row, index, minion)
        self.shielded[self.turn] = True

    def clear_dead(self, *places):
        super().clear_dead(*places)
        self.shielded[1 - self.turn] = bool(self.rows[1 - self.turn])

    def hit_hero(self, side, attacker):
        if not self.shielded[side]:
            super().hit_hero(side, attacker)
