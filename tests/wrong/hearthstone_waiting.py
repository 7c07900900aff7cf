"""Mistakes in `attacks_per_turn` and `summoning_sickness`.

Valid inputs obey both rules, so a solution that knows neither is right. These enforce a rule, and
ignore an attack that is in fact legal.
"""

from .hearthstone import Hearthstone


class Waiting(Hearthstone):
    """The right solution. `made` and `asleep` run beside the rows."""

    def __init__(self, rules):
        super().__init__()
        self.limit = rules.attacks_per_turn or float("inf")
        self.sickness = rules.summoning_sickness
        self.made, self.asleep = [[], []], [[], []]

    def insert(self, row, index, minion):
        super().insert(row, index, minion)
        self.enter(self.made[self.turn], index, 0)
        self.enter(self.asleep[self.turn], index, self.sickness)

    def remove(self, row, index):
        side = int(row is self.rows[1])
        super().remove(row, index)
        self.leave(self.made[side], index)
        self.leave(self.asleep[side], index)

    def enter(self, marks, index, mark):
        marks.insert(index, mark)

    def leave(self, marks, index):
        del marks[index]

    def attack(self, x, y):
        if self.may_attack(x - 1, y):
            self.count(x - 1, y)
            super().attack(x, y)

    def may_attack(self, index, y):
        return self.made[self.turn][index] < self.limit and not self.asleep[self.turn][index]

    def count(self, index, y):
        self.made[self.turn][index] += 1

    def end(self):
        self.rest(self.made[self.turn])
        self.rest(self.asleep[self.turn])
        super().end()

    def rest(self, marks):
        marks[:] = [0] * len(marks)


# Each of these is made in the marks of either rule.


class MarksStayPutOnASummon:
    """Moves the minions right, but not their marks."""

    def enter(self, marks, index, mark):
        marks.append(0)
        marks[index] = marks[index] or mark


class MarksStayPutOnADeath:
    """Closes the row, but not its marks."""

    def leave(self, marks, index):
        marks.pop()


class MarksNeverCleared:
    """Forgets the marks at the end of a turn."""

    def rest(self, marks):
        pass


class LastPlaceNeverCleared:
    """Clears six marks of seven."""

    def rest(self, marks):
        marks[:6] = [0] * len(marks[:6])


class OnlyFirstPlayerCleared:
    """Always clears the same side."""

    def rest(self, marks):
        if self.turn == 0:
            super().rest(marks)


class LimitForThePlayer:
    """Counts the attacks of the whole row."""

    def may_attack(self, index, y):
        return sum(self.made[self.turn]) < self.limit and super().may_attack(index, y)


class LimitOneTooLow:
    """Counts the attack before it tests the limit."""

    def may_attack(self, index, y):
        return self.made[self.turn][index] + 1 < self.limit and super().may_attack(index, y)


class DefendingCounts:
    """Counts a fight against both minions."""

    def count(self, index, y):
        super().count(index, y)
        if y:
            self.made[1 - self.turn][y - 1] += 1


class AttackOnHeroCountsForTheRow:
    """Takes an attack on the hero for one by every minion."""

    def count(self, index, y):
        for each in [index] if y else range(len(self.made[self.turn])):
            super().count(each, y)


class SummonPutsTheRowToSleep:
    """Keeps one flag for the player."""

    def may_attack(self, index, y):
        return not any(self.asleep[self.turn]) and super().may_attack(index, y)


class SleepsTwoTurns:
    """Counts down from 2, in its player's turns only."""

    def insert(self, row, index, minion):
        super().insert(row, index, minion)
        self.asleep[self.turn][index] = 2

    def rest(self, marks):
        marks[:] = [max(0, mark - 1) * (marks is self.asleep[self.turn]) for mark in marks]


class _WakesAtItsOwnTurn:
    def end(self):
        self.rest(self.made[self.turn])
        Hearthstone.end(self)
        self.rest(self.asleep[self.turn])


class SleeperDoesNotHitBack(_WakesAtItsOwnTurn):
    """Takes a minion that cannot attack for one that deals no damage."""

    def fight(self, attacker, defender):
        if self.asleep[1 - self.turn][self.rows[1 - self.turn].index(defender)]:
            defender.health -= attacker.attack
        else:
            super().fight(attacker, defender)


class SleeperCannotBeAttacked(_WakesAtItsOwnTurn):
    """Tests both fighters for sleep."""

    def may_attack(self, index, y):
        return not (y and self.asleep[1 - self.turn][y - 1]) and super().may_attack(index, y)


_EITHER = [
    MarksStayPutOnASummon,
    MarksStayPutOnADeath,
    MarksNeverCleared,
    LastPlaceNeverCleared,
    OnlyFirstPlayerCleared,
]
_OF_THE_LIMIT = [LimitForThePlayer, LimitOneTooLow, DefendingCounts, AttackOnHeroCountsForTheRow]
_OF_SICKNESS = [
    SummonPutsTheRowToSleep,
    SleepsTwoTurns,
    SleeperDoesNotHitBack,
    SleeperCannotBeAttacked,
]


def mistakes(rules):
    """The wrong solutions under these rules, by name."""
    made = _EITHER + _OF_THE_LIMIT * bool(rules.attacks_per_turn)
    made += _OF_SICKNESS * rules.summoning_sickness
    kinds = {mistake.__name__: type("Wrong", (mistake, Waiting), {}) for mistake in made}
    return {name: lambda text, kind=kind: kind(rules).run(text) for name, kind in kinds.items()}
