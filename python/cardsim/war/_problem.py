"""A contest problem about War."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any

from cardsim import _core, _problem
from cardsim._arguments import counted, expect, whole
from cardsim._core import Scanner
from cardsim._definition.protocol import Definition, Option
from cardsim._errors import FormatError, InputError, RuleError
from cardsim._source import Source, opened
from cardsim.war._builtin import BUILT_IN
from cardsim.war._game import Game
from cardsim.war._generators import Generator1
from cardsim.war._rules import PIQUET, UVA1145, Dealing, Deck, Rules
from cardsim.war._values import (
    Deal,
    Ending,
    Hand,
    Outcome,
    Verdict,
    are_playing_cards,
    letters,
    outcome_of,
)

if TYPE_CHECKING:
    from cardsim._views.replay import Replay

_MAX_DEALS = 10**7
_LETTERED = ("uva1145", "codingame-war")


def _others(problem: Problem, data: bytes) -> str:
    deals = len(problem.parse(data))
    return f"That is deal 1 of {deals}; choose another with --deal." if deals > 1 else ""


@dataclass(frozen=True, kw_only=True)
class Problem(_problem.Problem):
    """A War problem. For a layout of your own, override `read`, `write` and `answer`.

    Attributes:
        max_hand: The most cards in a hand at the start.
        max_deals: The most deals in one input.
        max_rounds: The most rounds of a game that ends, if there is a limit.
        endless: Whether a deal may be endless.
        layout: The built-in problem whose input and output the methods not overridden follow.
    """

    rules: Rules = UVA1145
    deck: Deck = PIQUET
    dealing: Dealing = Dealing.HALVES
    max_hand: int = 1000
    max_deals: int = 1
    max_rounds: int | None = None
    endless: bool = True
    layout: str = "uva1145"

    _fixed = ("rules", "layout", "dealing")
    _options = (
        Option("cutoff", ("solve",), "War: call a game endless once N rounds are complete"),
        Option("budget", ("solve",), "War: call a game undecided after N cards a player"),
        Option("deal", ("replay",), "War: which deal of the input (default: 1)", remark=_others),
    )

    def __post_init__(self) -> None:
        for name, kind in [
            ("rules", Rules),
            ("deck", Deck),
            ("dealing", Dealing),
            ("endless", bool),
        ]:
            expect(name, getattr(self, name), kind)
        whole("the deck's ranks", self.deck.ranks, 2)
        least = (self.deck.size + 1) // 2 if self.dealing is Dealing.HALVES else 1
        whole("max_hand", self.max_hand, least, _core.MAX_HAND)
        whole("max_deals", self.max_deals, 1, _MAX_DEALS)
        whole("max_rounds", 1 if self.max_rounds is None else self.max_rounds, 1)
        if fault := self._misfit():
            raise ValueError(f"the layout of {self.layout} {fault}")
        super().__post_init__()

    def solve(
        self, text: Source, *, cutoff: int | None = None, budget: int = _core.DEFAULT_BUDGET
    ) -> str:
        """Return the judge's answer, forgiving the form of the input.

        Args:
            cutoff: Call a game endless once this many rounds are complete, as solutions do.
            budget: For each game, as in `war.play`.
        """
        cutoff = None if cutoff is None else whole("cutoff", cutoff, 1)
        budget = whole("budget", budget, 1)
        with opened(text) as data:
            if not _overrides(self, "read", "answer"):
                return self._native.solve(data, cutoff, budget)
            scanner = Scanner(data)
            rows = [
                self._native.play_read(scanner, deal, cutoff, budget) for deal in self._all(scanner)
            ]
            given_up = Outcome(Verdict.ENDLESS, Ending.CYCLE, cutoff or 0, 0, 0)
            return self.answer([outcome_of(row) if row else given_up for row in rows])

    def parse(self, text: Source) -> list[Deal]:
        """Return the deals of an input, forgiving its form."""
        with opened(text) as data:
            if _overrides(self, "read"):
                return list(self._all(Scanner(data)))
            return self._native.parse(data)

    def replay(self, text: Source, *, deal: int = 1) -> Replay:
        """Return the game of one deal of an input, counted from 1."""
        deals = self.parse(text)
        if whole("deal", deal, 1) > len(deals):
            raise ValueError(
                f"there is no deal {deal}: the input has {counted(len(deals), 'deal')}"
            )
        return Game(*deals[deal - 1], self.rules).replay()._read_from(text, f"deal {deal}")

    def read(self, scanner: Scanner) -> Iterator[tuple[Hand, Hand]]:
        """Yield each deal as soon as it has been read."""
        yield self._native.read(scanner)
        while self._native.has_many_deals and not scanner.at_end():
            yield self._native.read(scanner)

    def write(self, deals: Sequence[Deal]) -> str:
        """Return the input that holds these deals."""
        return self._native.write(list(deals))

    def answer(self, outcomes: Sequence[Outcome]) -> str:
        """Return the output for an input whose deals have these outcomes."""
        outcomes = list(outcomes)
        for each in outcomes:
            expect("an outcome", each, Outcome)
        return "".join(self._native.answer(each.verdict, each.rounds) for each in outcomes)

    def _define(self) -> _Definition:
        return _Definition(self)

    @cached_property
    def _native(self) -> _core.WarProblem:
        return _core.WarProblem(self, self.layout)

    def _misfit(self) -> str | None:
        """What the built-in layout cannot express about this problem, and the way out."""
        native, deck = self._native, self.deck
        if not _overrides(self, "read"):
            if self.max_deals > 1 and not native.has_many_deals:
                return "holds one deal; set max_deals=1, or override read and write"
            ends = (deck.lowest, deck.lowest + deck.ranks - 1)
            if self.layout in _LETTERED and not are_playing_cards(ends):
                return f"has letters for 2 to 14, not for {ends[0]} to {ends[1]}; set lowest="
            if self.layout not in _LETTERED and self.dealing is Dealing.ANY_CARDS:
                return "cannot repeat cards freely; override read and write"
        ties = deck.suits > 1 or self.dealing is Dealing.ANY_CARDS
        for verdict, possible in [(Verdict.DRAW, ties), (Verdict.ENDLESS, self.endless)]:
            try:
                if possible and not _overrides(self, "answer"):
                    native.answer(verdict, 1)
            except RuleError:
                return f"has no answer for {verdict!r}, which can happen here; override answer"
        return None

    def _allows(self, name: str, value: Any) -> bool:
        own = getattr(self, name)
        if name == "deck":
            fewer_ranks = self.dealing is not Dealing.HALVES and value.ranks <= own.ranks
            return bool(
                value == own or (fewer_ranks and value == Deck(value.ranks, own.suits, own.lowest))
            )
        return own is None or (value is not None and value <= own)

    def _all(self, scanner: Scanner, *, exact: bool = False) -> Iterable[Deal]:
        deals = 0
        for hands in self.read(scanner):
            deals += 1
            try:
                deal = _core.deal(hands)
            except InputError as error:
                scanner.fail(error.reason)
            for word, hand in zip(hands, deal, strict=True):
                if isinstance(word, str) and exact and word != letters(hand):
                    scanner.fail(f"expected {letters(hand)!r}, found {word!r}")
            yield deal
        scanner._end_input()
        if not deals:
            raise FormatError("the input has no deal")


@cache
def built_in(name: str) -> Problem:
    """The built-in problem of this name."""
    return Problem(name=name, **BUILT_IN[name])


def _overrides(problem: Problem, *methods: str) -> bool:
    """Whether a setter's subclass has its own version of any of these methods."""
    return any(getattr(type(problem), name) is not getattr(Problem, name) for name in methods)


class _Definition(Definition[list[Deal]]):
    generators = (1,)

    def __init__(self, problem: Problem) -> None:
        self._problem, self._native = problem, problem._native

    def parse(self, data: bytes) -> list[Deal]:
        return self._problem.parse(data)

    def check(self, data: bytes) -> None:
        if not _overrides(self._problem, "read", "answer"):
            return self._native.validate(data)
        scanner = Scanner(data, exact=True)
        for number, deal in enumerate(self._problem._all(scanner, exact=True), 1):
            self._native.check_read(scanner, deal, number)
        return None

    def write(self, value: list[Deal]) -> str:
        return self._problem.write(value)

    def size(self, value: list[Deal]) -> str:
        cards = "" if len(value) > 1 else f" of {counted(sum(map(len, value[0])), 'card')}"
        return counted(len(value), "deal") + cards

    def situations(self) -> list[str]:
        return self._names

    def reached(self, value: list[Deal]) -> list[str]:
        return [self._names[index] for index in self._native.reached(value)]

    @cached_property
    def _names(self) -> list[str]:
        return self._native.situations()

    def generator(self, version: int) -> Generator1:
        return Generator1(self._native)

    def shrink(self, value: list[Deal], fails: Callable[[list[Deal]], bool]) -> list[Deal]:
        return self._native.shrink(value, fails)

    def line_meaning(self, value: list[Deal], line: int) -> str:
        return f"the result of deal {line}" if self._is_deal(value, line) else ""

    def replay(self, value: list[Deal], line: int | None) -> tuple[str, Replay]:
        deal = line if line and self._is_deal(value, line) else len(value)
        caption = f"Deal {deal} of {len(value)}" if len(value) > 1 else ""
        return caption, Game(*value[deal - 1], self._problem.rules).replay()

    def _is_deal(self, deals: list[Deal], line: int) -> bool:
        """Whether the answer has a line for each deal, and this is one of them."""
        return line <= len(deals) == len(self._problem.solve(self.write(deals)).splitlines())

    def material(self, suffix: str) -> str | None:
        from cardsim._definition.materials import bundled

        problem, name = self._problem, self._problem.layout
        is_same = type(problem) is Problem and problem._game() == built_in(name)._game()
        return bundled("cardsim.war", name + suffix, name) if is_same else None
