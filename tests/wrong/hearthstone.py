"""CCF CSP 201609-3: the right solution. Sides are 0 and 1, and indices count from 0."""

from .solution import Solution


class Minion:
    def __init__(self, attack, health):
        self.attack, self.health = attack, health


class Hearthstone(Solution):
    def __init__(self):
        self.heroes = [30, 30]
        self.rows = [[], []]
        self.turn = 0

    def run(self, text):
        for name, *numbers in self.commands(text):
            getattr(self, name)(*map(int, numbers))
        lines = [self.winner(), *self.describe(0), *self.describe(1)]
        return "".join(f"{line}\n" for line in lines)

    def commands(self, text):
        count, *lines = text.splitlines()
        return [line.split() for line in lines[: int(count)]]

    def summon(self, position, attack, health):
        self.insert(self.rows[self.turn], position - 1, Minion(attack, health))

    def attack(self, x, y):
        own, enemy = self.turn, 1 - self.turn
        attacker = self.rows[own][x - 1]
        if y == 0:
            self.hit_hero(enemy, attacker)
        else:
            self.fight(attacker, self.rows[enemy][y - 1])
            self.clear_dead((own, x - 1), (enemy, y - 1))

    def end(self):
        self.turn = 1 - self.turn

    def insert(self, row, index, minion):
        row.insert(index, minion)

    def hit_hero(self, side, attacker):
        self.heroes[side] -= attacker.attack

    def fight(self, attacker, defender):
        attacker.health -= defender.attack
        defender.health -= attacker.attack

    def clear_dead(self, *places):
        for side, index in places:
            if self.is_dead(side, index):
                self.remove(self.rows[side], index)

    def is_dead(self, side, index):
        return self.rows[side][index].health <= 0

    def remove(self, row, index):
        del row[index]

    def has_lost(self, side):
        return self.heroes[side] <= 0

    def winner(self):
        return 1 if self.has_lost(1) else -1 if self.has_lost(0) else 0

    def describe(self, side):
        healths = self.healths(side)
        return [self.heroes[side], " ".join(map(str, [len(healths), *healths]))]

    def healths(self, side):
        return [minion.health for minion in self.rows[side]]
