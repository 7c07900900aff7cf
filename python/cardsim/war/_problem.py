"""A contest problem about War."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any

from cardsim import _core, _problem
from cardsim._arguments import counted, expect, whole
from cardsim._core import Deals, Scanner
from cardsim._definition.protocol import Definition, Option
from cardsim._source import Source, opened
from cardsim.war._builtin import BUILT_IN, WHEN_SLOW
from cardsim.war._game import Game
from cardsim.war._generators import Generator1, Generator2
from cardsim.war._rules import PIQUET, UVA1145, Dealing, Deck, PickUp, Rules, RunOut, refuse_random
from cardsim.war._values import Deal, Ending, Hand, Outcome, Verdict

if TYPE_CHECKING:
    from cardsim._definition.materials import Materials
    from cardsim._definition.stepping import Stepping
    from cardsim._views.replay import Replay

_MAX_DEALS = 10**7


def _others(problem: Problem, data: bytes) -> str:
    deals = len(problem._definition.parse(data))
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
        refuse_random(self.rules, "a problem")
        for name, kind in [("deck", Deck), ("dealing", Dealing), ("endless", bool)]:
            expect(name, getattr(self, name), kind)
        whole("the deck's ranks", self.deck.ranks, 2)
        least = (self.deck.size + 1) // 2 if self.dealing is Dealing.HALVES else 1
        whole("max_hand", self.max_hand, least, _core.MAX_HAND)
        whole("max_deals", self.max_deals, 1, _MAX_DEALS)
        whole("max_rounds", 1 if self.max_rounds is None else self.max_rounds, 1)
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
        with opened(text) as data:
            if not (read := _own(self, "read")) and not _own(self, "answer"):
                return self._native.solve(data, cutoff, budget)
            outcomes = self._native.outcomes(data, read, cutoff, budget)
            given_up = Outcome(Verdict.ENDLESS, Ending.CYCLE, cutoff or 0, 0, 0)
            return self.answer([each or given_up for each in outcomes])

    def parse(self, text: Source) -> list[Deal]:
        """Return the deals of an input, forgiving its form."""
        with opened(text) as data:
            return list(self._definition.parse(data))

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

    def _define(self) -> _Definition:
        return _Definition(self)

    @cached_property
    def _native(self) -> _core.WarProblem:
        own_read, own_answer = (bool(_own(self, name)) for name in ("read", "answer"))
        return _core.WarProblem(self, self.layout, own_read, own_answer)

    def _allows(self, name: str, value: Any) -> bool:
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


def _own(problem: Problem, method: str) -> Callable[..., Any] | None:
    """A method of the layout, if a setter's subclass has its own version of it."""
    is_own = getattr(type(problem), method) is not getattr(Problem, method)
    return getattr(problem, method) if is_own else None


class _Definition(Definition[Deals]):
    def __init__(self, problem: Problem) -> None:
        self._problem, self._native = problem, problem._native
        self._test_data = _core.WarTestData(problem)
        rules = problem.rules
        is_new = rules.pick_up is PickUp.AS_PLAYED or rules.run_out is RunOut.SHORTENS
        self.generators = (2,) if is_new else (1, 2)
        self.when_slow = WHEN_SLOW.get(problem.name, "")

    def parse(self, data: bytes) -> Deals:
        return self._native.parse(data, _own(self._problem, "read"))

    def check(self, data: bytes) -> None:
        self._native.validate(data, _own(self._problem, "read"))

    def write(self, value: Deals) -> str:
        write = _own(self._problem, "write")
        return write(list(value)) if write else self._native.write(value)

    def size(self, value: Deals) -> str:
        cards = "" if len(value) > 1 else f" of {counted(sum(map(len, value[0])), 'card')}"
        return counted(len(value), "deal") + cards

    def situations(self) -> list[str]:
        return list(self._situations)

    def reached(self, value: Deals) -> list[str]:
        return [name for name in self._test_data.reached(value) if name in self._situations]

    @cached_property
    def _situations(self) -> dict[str, None]:
        return dict.fromkeys(self._test_data.situations())

    def generator(self, version: int) -> Generator1:
        return (Generator1, Generator2)[version - 1](self._test_data)

    def shrink(self, value: Deals, fails: Callable[[Deals], bool]) -> Deals:
        return self._test_data.shrink(value, fails)

    def line_meaning(self, value: Deals, line: int) -> str:
        return f"the result of deal {line}" if self._is_deal(value, line) else ""

    def stepping(self) -> Stepping[Deals]:
        from cardsim.war._stepping import Rounds

        return Rounds(self._problem.rules)

    def replay(self, value: Deals, line: int | None) -> tuple[str, Replay]:
        deal = line if line and self._is_deal(value, line) else len(value)
        caption = f"Deal {deal} of {len(value)}" if len(value) > 1 else ""
        return caption, Game(*value[deal - 1], self._problem.rules).replay()

    def _is_deal(self, deals: Deals, line: int) -> bool:
        """Whether the answer has a line for each deal, and this is one of them."""
        return line <= len(deals) == len(self._problem.solve(self.write(deals)).splitlines())

    def materials(self) -> Materials:
        from cardsim.war._materials import materials

        problem = self._problem
        same = (name for name in BUILT_IN if built_in(name)._game() == problem._game())
        return materials(problem.layout, next(same, None) if type(problem) is Problem else None)
