"""A contest problem about War."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from cardsim import _core, _problem
from cardsim._arguments import counted, expect, whole
from cardsim._core import Scanner
from cardsim._errors import FormatError, InputError, RuleError
from cardsim._problem import Candidate, Subtask
from cardsim._source import Source, opened
from cardsim._stored import Named
from cardsim.war._game import Game
from cardsim.war._rules import PIQUET, UVA1145, Deck, Rules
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
# The deals in one batch of candidates for a case.
_DEALS_A_BATCH = 50


class Dealing(Named):
    """How the hands relate to the deck."""

    HALVES = 1
    """The whole deck, half to each player."""
    ANY_SPLIT = 2
    """The lowest two or more ranks of the deck, split in any way."""
    ANY_CARDS = 3
    """Any of the deck's ranks, any number of times."""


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
            if not self._overrides("read", "answer"):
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
            return (
                list(self._all(Scanner(data)))
                if self._overrides("read")
                else self._native.parse(data)
            )

    def replay(self, text: Source, *, deal: int = 1) -> Replay:
        """Return the game of one deal of an input, counted from 1."""
        deals = self.parse(text)
        if whole("deal", deal, 1) > len(deals):
            raise ValueError(
                f"there is no deal {deal}: the input has {counted(len(deals), 'deal')}"
            )
        return Game(*deals[deal - 1], self.rules).replay()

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

    @cached_property
    def _native(self) -> _core.WarProblem:
        return _core.WarProblem(self, self.layout)

    def _misfit(self) -> str | None:
        """What the built-in layout cannot express about this problem, and the way out."""
        native, deck = self._native, self.deck
        if not self._overrides("read"):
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
                if possible and not self._overrides("answer"):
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

    def _check(self, data: bytes) -> None:
        if not self._overrides("read", "answer"):
            return self._native.validate(data)
        scanner = Scanner(data, exact=True)
        for number, deal in enumerate(self._all(scanner, exact=True), 1):
            self._native.check_read(scanner, deal, number)
        return None

    def _situations(self) -> list[str]:
        return self._native.situations()

    def _reached(self, data: bytes) -> list[int]:
        return self._native.reached(self.parse(data))

    def _candidates(
        self, subtask: Subtask, seed: int, slot: int, slots: int, batch: int
    ) -> list[Candidate]:
        made: list[Candidate] = []
        source, dealt = self._within(subtask)._native, 0
        while dealt < max(1, _DEALS_A_BATCH * 20 // max(20, slots)):
            deals = source.candidate(seed, slot, slots, batch * _DEALS_A_BATCH + len(made))
            made.append(Candidate(self._native.reached(deals), partial(self.write, deals)))
            dealt += len(deals)
        return made

    def _draw(self, seed: int, index: int) -> str:
        return self.write(self._native.draw(seed, index))

    def _shrink(self, text: str, fails: Callable[[str], bool]) -> str:
        return self.write(
            self._native.shrink(self.parse(text), lambda deals: fails(self.write(deals)))
        )

    def _size(self, text: str) -> str:
        deals = self.parse(text)
        cards = "" if len(deals) > 1 else f" of {counted(sum(map(len, deals[0])), 'card')}"
        return counted(len(deals), "deal") + cards
