"""War for judges, which have no cardsim: plain Python 3.9, with the rules and ranges as data.

Nothing here runs inside cardsim. The names are those of `cardsim.war`, for setters' code.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from enum import Enum
from itertools import zip_longest
from typing import Any, NamedTuple, Union

from cardsim._contest.export.materials.stand_in import BaseProblem, Scanner, require

Hand = Union[str, Iterable[int]]

LETTERS = "23456789TJQKA"
PickUp = Enum("PickUp", "NATURAL LOSER_FIRST A_FIRST SORTED AS_PLAYED")
RunOut = Enum("RunOut", "LOSES DRAW SHORTENS LAST_CARD")
Dealing = Enum("Dealing", "HALVES ANY_SPLIT ANY_CARDS")
Verdict = Enum("Verdict", "A_WINS B_WINS DRAW ENDLESS")


class Player(Enum):
    A = 1
    B = 2

    def __str__(self) -> str:
        return self.name


class Rules(NamedTuple):
    face_down: int = 0
    pick_up: PickUp = PickUp.NATURAL
    run_out: RunOut = RunOut.LOSES
    upset: tuple[int, int] | None = None


UVA1145 = Rules()
CF546C = Rules(pick_up=PickUp.LOSER_FIRST)
DRUNKARD = Rules(pick_up=PickUp.A_FIRST, upset=(0, 9))
CODINGAME = Rules(face_down=3, pick_up=PickUp.A_FIRST, run_out=RunOut.DRAW)


class Deck(NamedTuple):
    ranks: int = 8
    suits: int = 4
    lowest: int = 2

    @property
    def size(self) -> int:
        return self.ranks * self.suits


class Outcome(NamedTuple):
    verdict: Verdict
    rounds: int

    @property
    def winner(self) -> Player | None:
        return {Verdict.A_WINS: Player.A, Verdict.B_WINS: Player.B}.get(self.verdict)


def picked_up(a: list[int], b: list[int], a_wins: bool, order: PickUp) -> list[int]:
    """The cards that A and B laid, in the order that they go under the winner's hand."""
    if order is PickUp.SORTED:
        return sorted(a + b, reverse=True)
    if order is PickUp.A_FIRST:
        return a + b
    first, second = a, b
    if order is not PickUp.AS_PLAYED:
        first, second = a[::-1], b[::-1]
        if a_wins != (order is PickUp.NATURAL):
            first, second = second, first
    return [card for pair in zip_longest(first, second) for card in pair if card is not None]


def last_flip(a: list[int], b: list[int], top: int, rules: Rules) -> tuple[int, int]:
    """The places of the two cards that decide a round. One is past a hand that runs out."""
    keeps_a_card = rules.run_out in (RunOut.SHORTENS, RunOut.LAST_CARD)
    end_a = min(len(a), len(b))
    end_b = end_a
    if rules.run_out is RunOut.LAST_CARD:
        end_a, end_b = len(a), len(b)
    x = top
    y = top
    while x < end_a and y < end_b and a[x] == b[y]:
        if x + 1 == end_a or y + 1 == end_b:
            return x + 1, y + 1
        x = min(x + rules.face_down + 1, end_a - keeps_a_card)
        y = min(y + rules.face_down + 1, end_b - keeps_a_card)
    return x, y


def run(a: list[int], b: list[int], rules: Rules, most: int = -1) -> Outcome:
    """Play on these hands until the game ends, a position comes back, or `most` rounds are over."""
    a_takes_own_first = picked_up([1], [0], True, rules.pick_up)[0] == 1
    b_takes_own_first = picked_up([0], [1], False, rules.pick_up)[0] == 1
    upset = rules.upset or ()
    verdict = None
    # Both hands start at `top`; cards before it have been laid, and are removed now and then.
    top = 0
    rounds = 0
    # Brent's method: a position is saved after 1, 2, 4, ... rounds, and a cycle comes back to one.
    saved_a = a[:]
    saved_b = b[:]
    while top < len(a) and top < len(b) and rounds != most:
        rounds += 1
        x = a[top]
        y = b[top]
        if x != y and x not in upset:  # Most rounds are of this kind, so it has a short cut.
            winner, is_a_first = (a, a_takes_own_first) if x > y else (b, not b_takes_own_first)
            winner.append(x if is_a_first else y)
            winner.append(y if is_a_first else x)
            top += 1
        else:
            x, y = last_flip(a, b, top, rules)
            if x == len(a) or y == len(b):
                del a[top:x], b[top:y]
                if len(a) == len(b) or rules.run_out is RunOut.DRAW:
                    verdict = Verdict.DRAW
                break
            a_wins = (a[x] > b[y]) != (a[x] in upset and b[y] in upset)
            table = picked_up(a[top : x + 1], b[top : y + 1], a_wins, rules.pick_up)
            (a if a_wins else b).extend(table)
            top = min(x, y) + 1
            del a[top : x + 1], b[top : y + 1]  # What one player laid beyond the other.
        is_alike = len(a) - top == len(saved_a) and a[-1] == saved_a[-1] and b[-1] == saved_b[-1]
        if is_alike and a[top:] == saved_a and b[top:] == saved_b:
            verdict = Verdict.ENDLESS
            break
        if rounds & (rounds - 1) == 0:
            saved_a = a[top:]
            saved_b = b[top:]
        if top > 100_000:
            del a[:top], b[:top]
            top = 0
    del a[:top], b[:top]
    return Outcome(verdict or (Verdict.A_WINS if a else Verdict.B_WINS), rounds)


def play(a: Hand, b: Hand, rules: Rules = UVA1145) -> Outcome:
    return run(cards(a), cards(b), rules)


def final_hands(a: Hand, b: Hand, rules: Rules = UVA1145) -> tuple[tuple[int, ...], ...]:
    hands = cards(a), cards(b)
    require(run(*hands, rules).verdict is not Verdict.ENDLESS, "the game never ends")
    return tuple(map(tuple, hands))


def hands_after(
    a: Hand, b: Hand, rounds: int, rules: Rules = UVA1145
) -> tuple[tuple[int, ...], ...]:
    hands = cards(a), cards(b)
    verdict, played = run(*hands, rules, rounds)
    if verdict is Verdict.ENDLESS:
        last_saved = 2 ** (played - 1).bit_length() // 2
        run(*hands, rules, (rounds - played) % (played - last_saved))
    return tuple(map(tuple, hands))


def letters(hand: Iterable[int]) -> str:
    return "".join(LETTERS[card - 2] for card in hand)


def cards(hand: Hand) -> list[int]:
    if not isinstance(hand, str):
        return list(hand)
    require(set(hand) <= set(LETTERS), "a card is unknown")
    return [LETTERS.index(letter) + 2 for letter in hand]


class War(BaseProblem):
    rules: Rules
    deck: Deck
    dealing: Dealing
    max_hand: int
    max_deals: int
    max_rounds: int | None
    endless: bool

    def _play(self: Any, scanner: Scanner) -> str:
        outcomes: list[Outcome] = []
        for a, b in self.read(scanner):
            require(len(outcomes) < self.max_deals, "there are too many deals")
            outcomes.append(self._outcome(cards(a), cards(b)))
        require(outcomes, "there is no deal")
        return str(self.answer(outcomes))

    def _outcome(self, a: list[int], b: list[int]) -> Outcome:
        ranks, suits, lowest = self.deck
        require(a and b and max(len(a), len(b)) <= self.max_hand, "a hand's size is out of range")
        dealt = Counter(a + b)
        require(lowest <= min(dealt) and max(dealt) < lowest + ranks, "a card is not in the deck")
        if self.dealing is Dealing.HALVES:
            require(len(dealt) == ranks and 0 <= len(a) - len(b) <= 1, "the hands are not halves")
        if self.dealing is not Dealing.ANY_CARDS:
            is_lowest_ranks = len(dealt) >= 2 and max(dealt) == lowest + len(dealt) - 1
            require(is_lowest_ranks and {*dealt.values()} == {suits}, "the cards are not a deck")
        outcome = play(a, b, self.rules)
        if outcome.verdict is Verdict.ENDLESS:
            require(self.endless, "the game never ends")
        elif self.max_rounds is not None:
            require(outcome.rounds <= self.max_rounds, "the game is too long")
        return outcome


class Uva1145(War):
    def read(self, scanner: Scanner) -> Iterator[list[str]]:
        while not scanner.at_end():
            deal = []
            for _ in "AB":
                deal.append(scanner.word("a hand"))
                scanner.end_line()
            yield deal

    def answer(self, outcomes: Sequence[Outcome]) -> str:
        lines = dict(zip(Verdict, ["A wins\n", "B wins\n", "draw game\n", "play forever\n"]))
        return "".join(lines[outcome.verdict] for outcome in outcomes)


class Cf546C(War):
    def read(self, scanner: Scanner) -> Iterator[list[list[int]]]:
        total = scanner.integer("the number of cards", 2)
        scanner.end_line()
        deal = []
        for _ in "AB":
            size = scanner.integer("the size of a hand", 1)
            deal.append([scanner.integer("a card") for _ in range(size)])
            scanner.end_line()
        require(total == sum(map(len, deal)), "the hands do not add up to the number of cards")
        yield deal

    def answer(self, outcomes: Sequence[Outcome]) -> str:
        return "".join(
            f"{each.rounds} {each.winner.value}\n" if each.winner else "-1\n" for each in outcomes
        )


class Drunkard(War):
    def read(self, scanner: Scanner) -> Iterator[list[list[int]]]:
        deal: list[list[int]] = [[], []]
        for hand in deal:
            while not scanner.at_line_end():
                hand.append(scanner.integer("a card"))
            scanner.end_line()
        yield deal

    def answer(self, outcomes: Sequence[Outcome]) -> str:
        names = {Player.A: "first", Player.B: "second"}
        return "".join(
            f"{names[each.winner]} {each.rounds}\n"
            if each.winner and each.rounds <= 10**6
            else "botva\n"
            for each in outcomes
        )


class CodingameWar(War):
    def read(self, scanner: Scanner) -> Iterator[list[list[int]]]:
        names = [letter.replace("T", "10") for letter in LETTERS]
        ranks = {name + suit: rank for rank, name in enumerate(names, 2) for suit in "DHCS"}
        deal: list[list[int]] = [[], []]
        for hand in deal:
            size = scanner.integer("the size of a hand", 1)
            scanner.end_line()
            for _ in range(size):
                hand.append(ranks[scanner.choice("a card", ranks)])
                scanner.end_line()
        yield deal

    def answer(self, outcomes: Sequence[Outcome]) -> str:
        return "".join(
            f"{each.winner.value} {each.rounds}\n" if each.winner else "PAT\n" for each in outcomes
        )
