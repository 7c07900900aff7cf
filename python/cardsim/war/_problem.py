"""A contest problem about War."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any

from cardsim import _core
from cardsim._arguments import counted, expect, expect_fields, whole
from cardsim._contest import problem
from cardsim._contest.subtask import Statement, bundled, statements
from cardsim._core import Deals, Scanner
from cardsim._source import Source, opened
from cardsim.war._builtin import BUILT_IN, WHEN_SLOW, limit_in_words
from cardsim.war._game import Game
from cardsim.war._rules import PIQUET, UVA1145, Dealing, Deck, PickUp, Rules, RunOut, refuse_random
from cardsim.war._values import Deal, Ending, Hand, Outcome, Verdict

if TYPE_CHECKING:
    from cardsim._views.replay import Replay

_MAX_DEALS = 10**7


@dataclass(frozen=True, kw_only=True)
class Problem(problem.Problem):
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
    _state_shape_ = "A's hand and B's, each with its top card first"

    def __post_init__(self) -> None:
        refuse_random(self.rules, "a problem")
        expect_fields(self, deck=Deck, dealing=Dealing, endless=bool)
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
            if not (read := self._own_("read")) and not self._own_("answer"):
                return self._native.solve(data, cutoff, budget)
            outcomes = self._native.outcomes(data, read, cutoff, budget)
            given_up = Outcome(Verdict.ENDLESS, Ending.CYCLE, cutoff or 0, 0, 0)
            return self.answer([each or given_up for each in outcomes])

    def parse(self, text: Source) -> list[Deal]:
        """Return the deals of an input, forgiving its form."""
        with opened(text) as data:
            return list(self._parse_(data))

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
        own_read, own_answer = (bool(self._own_(name)) for name in ("read", "answer"))
        return _core.WarProblem(self, self.layout, own_read, own_answer)

    @cached_property
    def _test_data_(self) -> _core.WarTestData:
        return _core.WarTestData(self)

    @cached_property
    def _listed_(self) -> dict[str, None]:
        return dict.fromkeys(self._test_data_.situations())

    def _own_(self, method: str) -> Callable[..., Any] | None:
        """A method of the layout, if a setter's subclass has its own version of it."""
        return getattr(self, method) if self._overrides_(method, Problem) else None

    def _is_deal_(self, deals: Deals, line: int) -> bool:
        """Whether the answer has a line for each deal, and this is one of them."""
        return line <= len(deals) == len(self._answer_(deals).splitlines())

    @property
    def _versions_(self) -> Sequence[int]:
        is_new = self.rules.pick_up is PickUp.AS_PLAYED or self.rules.run_out is RunOut.SHORTENS
        return (2,) if is_new else (1, 2)

    def _generator_(self, version: int) -> problem.InputGenerator:
        return _core.WarGenerator(self._test_data_, version)

    def _parse_(self, data: bytes) -> Deals:
        return self._native.parse(data, self._own_("read"))

    def _check_(self, data: bytes) -> None:
        self._native.validate(data, self._own_("read"))

    def _write_(self, value: Deals) -> str:
        return self.write(list(value)) if self._own_("write") else self._native.write(value)

    def _size_(self, value: Deals) -> str:
        cards = "" if len(value) > 1 else f" of {counted(sum(map(len, value[0])), 'card')}"
        return counted(len(value), "deal") + cards

    def _situations_(self) -> list[str]:
        return list(self._listed_)

    def _reached_(self, value: Deals) -> list[str]:
        return [name for name in self._test_data_.reached(value) if name in self._listed_]

    def _shrink_(self, value: Deals, fails: Callable[[Deals], bool], poll: object) -> None:
        self._test_data_.shrink(value, fails)

    def _replay_(self, value: Deals, line: int | None) -> tuple[str, Replay]:
        deal = line if line and self._is_deal_(value, line) else len(value)
        caption = f"Deal {deal} of {len(value)}" if len(value) > 1 else ""
        return caption, Game(*value[deal - 1], self.rules).replay()

    def _line_meaning_(self, value: Deals, line: int) -> str:
        return f"the result of deal {line}" if self._is_deal_(value, line) else ""

    def _when_slow_(self) -> str:
        return WHEN_SLOW.get(self.name, "")

    def _games_(self, value: Deals) -> list[Deals]:
        return [Deals([deal]) for deal in value]

    def _steps_(self, game: Deals) -> tuple[tuple[list[int], ...], Iterator[object]]:
        return tuple(map(list, game[0])), _states(Game(*game[0], self.rules))

    def _state_(self, yielded: Any) -> Deal:
        a, b = yielded
        return _core.hand(a), _core.hand(b)

    def _is_reordered_(self, game: Deals, ours: Deal, theirs: Deal) -> bool:
        laid = max(len(before) - len(after) for before, after in zip(game[0], ours, strict=True))
        return all(
            one[: len(before) - laid] == other[: len(before) - laid]
            and sorted(one) == sorted(other)
            for before, one, other in zip(game[0], ours, theirs, strict=True)
        )

    def _resumed_(self, state: Deal) -> Deals | None:
        return Deals([state]) if all(state) else None

    def _controls_(self, game: Deals) -> list[Deals]:
        (a, b), low = game[0], self.deck.lowest
        high = low + self.deck.ranks - 1
        return [Deals([((high, *a[cut:]), (low, *b[cut:]))]) for cut in (1, 2)]

    def _thinned_(self, game: Deals) -> Iterator[Deals]:
        a, b = game[0]
        most = max(len(a), len(b))
        for run in (2**power for power in reversed(range(most.bit_length()))):
            for at in range(0, most, max(1, run // 8)):
                less_a, less_b = (hand[:at] + hand[at + run :] for hand in (a, b))
                gone = a[at : at + run] + b[at : at + run]
                moved = (less_a + gone, less_b), (less_a, less_b + gone)
                for deal in ((less_a, less_b), (less_a, b), (a, less_b), *moved):
                    if all(deal) and deal != (a, b):
                        yield Deals([deal])

    def _state_text_(self, state: Deal) -> str:
        return f"A: {list(state[0])}\nB: {list(state[1])}"

    def _statements_(self) -> dict[str, Statement]:
        game = self._game_() if type(self) is Problem else None
        name = next((name for name in BUILT_IN if built_in(name)._game_() == game), None)
        return statements("cardsim.war", self.layout, name) if name else {}

    _limit_ = staticmethod(limit_in_words)

    def _program_(self) -> tuple[str, str]:
        return bundled("cardsim.war", "program.py"), self.layout.title().replace("-", "")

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


def _states(game: Game) -> Iterator[object]:
    for played in game:
        # No rule says where the cards of a round that nobody can finish are left.
        yield game.hands if played.winner else problem.UNDEFINED
    if not (game.outcome and game.outcome.cycle):
        yield None
