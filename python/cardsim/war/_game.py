"""One game of War."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

from cardsim import _core
from cardsim._arguments import MAX_U64, counted, expect, whole
from cardsim._errors import RuleError
from cardsim._stored import FORMAT, class_name, loading, reduced
from cardsim.war._rules import UVA1145, PickUp, Rules, RunOut
from cardsim.war._values import (
    Hand,
    Outcome,
    Round,
    are_playing_cards,
    letters,
    outcome_of,
    spelled,
)

if TYPE_CHECKING:
    from cardsim._views.replay import Replay


def play(
    a: Hand, b: Hand, rules: Rules = UVA1145, *, budget: int = _core.DEFAULT_BUDGET
) -> Outcome:
    """Return the exact outcome of a deal.

    Raises:
        UndecidedError: If the game is neither over nor proven endless once each player has laid
            `budget` cards.
    """
    expect("rules", rules, Rules)
    return outcome_of(_core.play((a, b), rules, whole("budget", budget, 1)))


class Game(_core.WarGame):
    """A game to step through. Iterating over it plays the rounds that are left.

    A hand is a word such as ``"JJ7T"``, or ints from 0 to 255 where the higher wins; top card
    first. `rounds` of the deal are played at once, within a `budget` as in `play`. Games are equal
    when their rules, deals and rounds are.
    """

    __slots__ = ("_rules",)

    def __init__(
        self,
        a: Hand,
        b: Hand,
        rules: Rules = UVA1145,
        *,
        rounds: int = 0,
        budget: int = _core.DEFAULT_BUDGET,
    ) -> None:
        expect("rules", rules, Rules)
        rounds, budget = whole("rounds", rounds), whole("budget", budget, 1)
        self._rules = rules
        self._start((a, b), rules)
        if rounds:
            self._run(rounds, budget)
            if self.rounds < rounds:
                raise RuleError(f"rounds is {rounds}, but this game has only {self.rounds}")

    @property
    def rules(self) -> Rules:
        """The rules."""
        return self._rules

    @property
    def outcome(self) -> Outcome | None:
        """None while in play. An endless game has it from its first repeated position."""
        row = self._outcome()
        return outcome_of(row) if row else None

    def run(
        self, max_rounds: int | None = None, *, budget: int = _core.DEFAULT_BUDGET
    ) -> Outcome | None:
        """Play to the outcome and return it, or stop after `max_rounds` more rounds with None.

        Raises:
            UndecidedError: As `play` does. The game is then as it was.
        """
        most = MAX_U64 if max_rounds is None else whole("max_rounds", max_rounds)
        self._run(most, whole("budget", budget, 1))
        return self.outcome

    def copy(self) -> Game:
        """Return a game that goes on independently."""
        twin = type(self).__new__(type(self))
        twin._rules = self._rules
        twin._assign(self)
        return twin

    def replay(self) -> Replay:
        """Return the whole game from its deal, to print or to show in a notebook."""
        from cardsim.war._view import replay

        return replay(Game(*self.deal, self._rules), self._rules)

    def to_dict(self) -> dict[str, Any]:
        """Return the game in plain types, for JSON."""
        rules = self._rules
        return {
            "format": FORMAT,
            "game": "war",
            "rules": {
                "face_down": rules.face_down,
                "pick_up": rules.pick_up.name,
                "run_out": rules.run_out.name,
                "upset": list(rules.upset) if rules.upset else None,
            },
            "deal": [list(hand) for hand in self.deal],
            "rounds": self.rounds,
            "hands": [list(hand) for hand in self.hands],
        }

    @classmethod
    def from_dict(cls, saved: Mapping[str, Any], *, budget: int = _core.DEFAULT_BUDGET) -> Game:
        """Return the game that `to_dict` saved, by playing it again, or raise `InputError`."""
        budget = whole("budget", budget, 1)
        with loading(saved, "war"):
            rules = saved["rules"]
            enums = {"pick_up": PickUp[rules["pick_up"]], "run_out": RunOut[rules["run_out"]]}
            a, b = saved["deal"]
            game = cls(a, b, Rules(**{**rules, **enums}), rounds=saved["rounds"], budget=budget)
            if game.hands != tuple(map(_core.hand, saved["hands"])):
                raise ValueError("its hands do not follow from its deal and rounds")
            return game

    def __iter__(self) -> Iterator[Round]:
        while self._outcome() is None:
            yield self.step()

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Game):
            return NotImplemented
        return (self._rules, self.deal, self.rounds) == (other._rules, other.deal, other.rounds)

    __copy__ = copy

    def __reduce__(self) -> tuple[Any, ...]:
        a, b = self.deal
        return reduced(self, a=a, b=b, rules=self._rules, rounds=self.rounds, budget=MAX_U64)

    def __repr__(self) -> str:
        hands = map(letters if are_playing_cards(*self.deal) else list, self.deal)
        arguments = [*map(repr, hands), f"rules={self._rules!r}"]
        arguments += [f"rounds={self.rounds}"] if self.rounds else []
        return f"{class_name(self)}({', '.join(arguments)})"

    def __str__(self) -> str:
        a, b, *_ = spelled(*self.hands, *self.deal)
        state = self.outcome or f"in play after {counted(self.rounds, 'round')}"
        return f"A: {a or '-'}\nB: {b or '-'}\n{state}"

    def _repr_html_(self) -> str:
        from cardsim.war._view import game_html

        return game_html(Game(*self.deal, self._rules), self._rules, self.rounds, self.outcome)
