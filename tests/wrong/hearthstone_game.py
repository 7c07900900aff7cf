"""Hearthstone mistakes in reading, turns, damage, heroes and printing."""

from itertools import dropwhile

from .hearthstone import Hearthstone


class NeedsACommand(Hearthstone):
    """Reads a first command before it looks at the count."""

    def commands(self, text):
        first, *rest = super().commands(text)
        return [first, *rest]


class Holds999Commands(Hearthstone):
    """Fills an array of 1000 from index 1."""

    def commands(self, text):
        return super().commands(text)[:999]


class CommandCountInOneByte(Hearthstone):
    """Keeps the count modulo 256."""

    def commands(self, text):
        commands = super().commands(text)
        return commands[: len(commands) % 256]


class UnfinishedTurnDropped(Hearthstone):
    """Plays a turn only when it reads that turn's `end`."""

    def commands(self, text):
        commands = super().commands(text)
        while commands and commands[-1] != ["end"]:
            commands.pop()
        return commands


class EmptyTurnSkipped(Hearthstone):
    """Takes two `end`s in a row for one."""

    def commands(self, text):
        commands = super().commands(text)
        return [c for i, c in enumerate(commands) if i == 0 or not c == commands[i - 1] == ["end"]]


class OpeningEndSkipped(Hearthstone):
    """Takes whoever acts first for the first player."""

    def commands(self, text):
        return dropwhile(lambda command: command == ["end"], super().commands(text))


class TwoDigitAttack(Hearthstone):
    """Reads an attack of 100 as 10."""

    def summon(self, position, attack, health):
        super().summon(position, int(str(attack)[:2]), health)


class TwoDigitHealth(Hearthstone):
    """Reads a health of 100 as 10."""

    def summon(self, position, attack, health):
        super().summon(position, attack, int(str(health)[:2]))


class AttackEndsTurn(Hearthstone):
    """Passes the turn after an attack."""

    def attack(self, x, y):
        super().attack(x, y)
        self.end()


class EveryAttackIsSeconds(Hearthstone):
    """Writes `=` for `==` in the test of whose attack it is."""

    def attack(self, x, y):
        self.turn = 1
        super().attack(x, y)


class _Tires:
    """Ignores attacks by the minions in `tired`, who rest when the turn ends."""

    tired = ()

    def attack(self, x, y):
        if self.rows[self.turn][x - 1] not in self.tired:
            super().attack(x, y)

    def end(self):
        super().end()
        self.tired = ()


class SummoningSickness(_Tires, Hearthstone):
    """A minion cannot attack on the turn it arrives, as in the video game."""

    def insert(self, row, index, minion):
        super().insert(row, index, minion)
        self.tired += (minion,)


class OneFightATurn(_Tires, Hearthstone):
    """A minion that has fought cannot attack again in that turn."""

    def fight(self, attacker, defender):
        super().fight(attacker, defender)
        self.tired += (attacker,)


class DefenderNeverHitsBack(Hearthstone):
    """Only the defender takes damage."""

    def fight(self, attacker, defender):
        defender.health -= attacker.attack


class DeadDefenderDealsNoDamage(Hearthstone):
    """The defender hits back only if it survives."""

    def fight(self, attacker, defender):
        defender.health -= attacker.attack
        if defender.health > 0:
            attacker.health -= defender.attack


class DeadAttackerDealsNoDamage(Hearthstone):
    """Removes the attacker before it deals its damage."""

    def fight(self, attacker, defender):
        attacker.health -= defender.attack
        if attacker.health > 0:
            defender.health -= attacker.attack


class HarmlessDefenderSkipsFight(Hearthstone):
    """Demands an attack above 0 of both fighters."""

    def fight(self, attacker, defender):
        if defender.attack:
            super().fight(attacker, defender)


class ExcessDamageHitsHero(Hearthstone):
    """Damage beyond the defender's health goes on to its hero."""

    def fight(self, attacker, defender):
        super().fight(attacker, defender)
        self.heroes[1 - self.turn] += min(defender.health, 0)


class SecondSwapsFighters(Hearthstone):
    """Reads X as the first player's minion and Y as the second's, whoever attacks."""

    def attack(self, x, y):
        super().attack(*((y, x) if self.turn and y else (x, y)))


class DamagesOwnHero(Hearthstone):
    """An attack on a hero hits the attacker's."""

    def hit_hero(self, side, attacker):
        super().hit_hero(self.turn, attacker)


class SecondHitsHeroWithFirstMinion(Hearthstone):
    """The second player's attack on a hero always uses position 1."""

    def attack(self, x, y):
        super().attack(1 if self.turn and y == 0 else x, y)


class MinionsShieldHero(Hearthstone):
    """Ignores an attack on a hero who has minions."""

    def hit_hero(self, side, attacker):
        if not self.rows[side]:
            super().hit_hero(side, attacker)


class HeroAttackHitsFirstMinion(Hearthstone):
    """Starts its walk along the enemy's row at the first minion, if there is one."""

    def attack(self, x, y):
        super().attack(x, max(y, 1) if self.rows[1 - self.turn] else y)


class HeroDamageDoesNotAddUp(Hearthstone):
    """Subtracts each hit from 30."""

    def hit_hero(self, side, attacker):
        self.heroes[side] = 30 - attacker.attack


class FirstHeroStopsAtZero(Hearthstone):
    """Never lets the first hero's health go negative."""

    def hit_hero(self, side, attacker):
        super().hit_hero(side, attacker)
        self.heroes[0] = max(self.heroes[0], 0)


class SecondHeroStopsAtZero(Hearthstone):
    """Never lets the second hero's health go negative."""

    def hit_hero(self, side, attacker):
        super().hit_hero(side, attacker)
        self.heroes[1] = max(self.heroes[1], 0)


class FirstHeroSurvivesZero(Hearthstone):
    """Tests the first hero with `< 0`."""

    def has_lost(self, side):
        return self.heroes[0] < 0 if side == 0 else super().has_lost(side)


class SecondHeroSurvivesZero(Hearthstone):
    """Tests the second hero with `< 0`."""

    def has_lost(self, side):
        return self.heroes[1] < 0 if side == 1 else super().has_lost(side)


class HeroDiesOnlyAtZero(Hearthstone):
    """Tests heroes with `== 0`."""

    def has_lost(self, side):
        return self.heroes[side] == 0


class HeroDiesAtOne(Hearthstone):
    """Writes `<= 1` for `< 1`."""

    def has_lost(self, side):
        return self.heroes[side] <= 1


class WinnerReversed(Hearthstone):
    """Names the player whose hero died."""

    def winner(self):
        return -super().winner()


class SecondWinPrintsTwo(Hearthstone):
    """Prints the winner's number."""

    def winner(self):
        return super().winner() % 3


class HealthierHeroWins(Hearthstone):
    """Decides an unfinished game by the heroes' health."""

    def has_lost(self, side):
        return self.heroes[side] < self.heroes[1 - side]


class LosersRowCleared(Hearthstone):
    """Prints no minions for a dead hero."""

    def healths(self, side):
        return [] if self.has_lost(side) else super().healths(side)


class PlayerToMovePrintedFirst(Hearthstone):
    """Swaps the sides at each `end`, and never swaps them back."""

    def describe(self, side):
        return super().describe(side ^ self.turn)


class NoSpacesBetweenHealths(Hearthstone):
    """Runs the healths together."""

    def describe(self, side):
        healths = self.healths(side)
        return [self.heroes[side], f"{len(healths)} {''.join(map(str, healths))}"]


class EmptyRowNotPrinted(Hearthstone):
    """Leaves out the line for a side with no minions."""

    def describe(self, side):
        lines = super().describe(side)
        return lines if self.rows[side] else lines[:1]
