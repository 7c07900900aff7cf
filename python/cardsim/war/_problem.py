"""A contest problem about War."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any

from cardsim import _core
from cardsim._arguments import counted, expect, expect_fields, whole
from cardsim._contest.built_in.problem import BuiltIn
from cardsim._contest.model.problem import Materials
from cardsim._core import Deals, Scanner
from cardsim._source import Source, opened
from cardsim.war._builtin import BUILT_IN, WHEN_SLOW, limit_in_words
from cardsim.war._game import Game
from cardsim.war._rules import PIQUET, UVA1145, Dealing, Deck, Rules, refuse_random
from cardsim.war._values import Deal, Ending, Hand, Outcome, Verdict

if TYPE_CHECKING:
    from cardsim._contest.built_in.states import States
    from cardsim._views.replay import Replay

_MAX_DEALS = 10**7


@dataclass(frozen=True, kw_only=True)
class Problem(BuiltIn):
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

    _fixed_ = ("rules", "layout", "dealing")

    def __post_init__(self) -> None:
        refuse_random(self.rules, "a problem")
        expect_fields(self, deck=Deck, dealing=Dealing, endless=bool)
        whole("the deck's ranks", self.deck.ranks, 2)
        least = (self.deck.size + 1) // 2 if self.dealing is Dealing.HALVES else 1
        whole("max_hand", self.max_hand, least, _core.MAX_HAND)
        whole("max_deals", self.max_deals, 1, _MAX_DEALS)
        if self.max_rounds is not None:
            whole("max_rounds", self.max_rounds, 1)
        _ = self._native  # It refuses a layout that does not fit.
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
        read = self._own_("read")
        with opened(text) as data:
            if not read and not self._has_("answer"):
                return self._native.solve(data, cutoff, budget)
            outcomes = self._native.outcomes(data, read, cutoff, budget)
            given_up = Outcome(Verdict.ENDLESS, Ending.CYCLE, cutoff or 0, 0, 0)
            return self.answer([each or given_up for each in outcomes])

    def parse(self, text: Source) -> list[Deal]:
        """Return the deals of an input, forgiving its form."""
        return list(self._value_(text))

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
        return self._native.write(Deals(list(deals)))

    def answer(self, outcomes: Sequence[Outcome]) -> str:
        """Return the output for an input whose deals have these outcomes."""
        outcomes = list(outcomes)
        for each in outcomes:
            expect("an outcome", each, Outcome)
        return "".join(self._native.answer(each.verdict, each.rounds) for each in outcomes)

    @cached_property
    def _native(self) -> _core.WarProblem:
        return _core.WarProblem(self, self.layout, self._has_("read"), self._has_("answer"))

    @cached_property
    def _test_data_(self) -> _core.WarTestData:
        return _core.WarTestData(self)

    @cached_property
    def _listed_(self) -> dict[str, None]:
        return dict.fromkeys(self._test_data_.situations())

    def _is_deal_(self, text: str, line: int) -> bool:
        """Whether the answer has a line for each deal, and this is one of them."""
        return line <= len(self._value_(text)) == len(self.solve(text).splitlines())

    def _candidates_(self) -> _core.WarGenerator:
        return _core.WarGenerator(self._test_data_)

    def _value_(self, text: Source) -> Deals:
        with opened(text) as data:
            return self._native.parse(data, self._own_("read"))

    def _check_(self, data: bytes) -> None:
        self._native.validate(data, self._own_("read"))

    def _write_(self, value: Deals) -> str:
        return self.write(list(value)) if self._has_("write") else self._native.write(value)

    def _size_(self, text: str) -> str:
        first, *others = self._value_(text)
        if others:
            return f"{len(others) + 1} deals"
        return f"1 deal of {counted(sum(map(len, first)), 'card')}"

    def _reached_(self, value: Deals | None) -> list[str]:
        if value is None:
            return list(self._listed_)
        return [name for name in self._test_data_.reached(value) if name in self._listed_]

    def _simplify_(self, value: Deals, fails: Callable[[Deals], bool]) -> None:
        self._test_data_.shrink(value, fails)

    def _replay_(self, text: str, line: int | None) -> tuple[str, Replay]:
        deals = len(self._value_(text))
        deal = line if line and self._is_deal_(text, line) else deals
        return f"Deal {deal} of {deals}" if deals > 1 else "", self.replay(text, deal=deal)

    def _line_meaning_(self, text: str, line: int) -> str:
        return f"the result of deal {line}" if self._is_deal_(text, line) else ""

    def _states_(self) -> States:
        from cardsim.war._states import WarStates

        return WarStates(self.rules, self.deck)

    def _materials_(self) -> Materials:
        return Materials(
            game="war",
            layout=self.layout,
            program=self.layout.title().replace("-", ""),
            original=self._original_(map(built_in, BUILT_IN)),
            limit=limit_in_words,
            when_slow=WHEN_SLOW.get(self.name, ""),
        )

    def _allows_(self, name: str, value: Any) -> bool:
        own = getattr(self, name)
        if name == "deck":
            fewer_ranks = self.dealing is not Dealing.HALVES and value.ranks <= own.ranks
            return bool(
                value == own or (fewer_ranks and value == Deck(value.ranks, own.suits, own.lowest))
            )
        return own is None or (value is not None and value <= own)


@cache
def built_in(name: str) -> Problem:
    """The built-in problem of this name."""
    return Problem(name=name, **BUILT_IN[name])
