"""One game of War."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from itertools import chain, islice
from typing import TYPE_CHECKING, Any

from cardsim import _core
from cardsim._arguments import MAX_U64, counted, expect, whole
from cardsim._errors import RuleError
from cardsim._stored import Stateful, class_name, loading, saved_rules
from cardsim.war._rules import UVA1145, PickUp, Rules, RunOut
from cardsim.war._values import (
    Deal,
    Hand,
    Outcome,
    Round,
    are_playing_cards,
    letters,
    spelled,
    with_pile,
)

if TYPE_CHECKING:
    from cardsim._views.replay import Replay

_FORMAT = 1  # Of saved dicts.


def play(
    a: Hand,
    b: Hand,
    rules: Rules = UVA1145,
    *,
    budget: int = _core.DEFAULT_BUDGET,
    seed: int = 0,
    index: int = 0,
) -> Outcome:
    """Return the exact outcome of a deal.

    `seed` and `index` matter only to `PickUp.RANDOM` and `WON_PILE`, which then shuffle as in game
    `index` of a bulk call with that seed.

    Raises:
        UndecidedError: If the game is neither over nor proven endless once each player has laid
            `budget` cards.
    """
    expect("rules", rules, Rules)
    shuffles = whole("seed", seed), whole("index", index)
    return _core.play((a, b), rules, shuffles, whole("budget", budget, 1))


def final_hands(
    a: Hand,
    b: Hand,
    rules: Rules = UVA1145,
    *,
    budget: int = _core.DEFAULT_BUDGET,
    seed: int = 0,
    index: int = 0,
) -> Deal:
    """Return the hands with which a game ends. The keywords are as in `play`.

    Cards that are on the table when a player runs out in a tie are in neither hand.

    Raises:
        RuleError: If the game is endless.
    """
    game = Game(a, b, rules, seed=seed, index=index)
    outcome = game.run(budget=budget)
    if outcome and outcome.cycle:
        raise RuleError(f"there are no final hands, as the game is {outcome}")
    return game.hands


def hands_after(
    a: Hand,
    b: Hand,
    rounds: int,
    rules: Rules = UVA1145,
    *,
    budget: int = _core.DEFAULT_BUDGET,
    seed: int = 0,
    index: int = 0,
) -> Deal:
    """Return the hands after any number of rounds. The keywords are as in `play`.

    An endless game goes round its cycle, and one that ends sooner keeps its final hands.
    """
    is_vast = isinstance(rounds, int) and rounds > MAX_U64
    rounds = rounds if is_vast else whole("rounds", rounds)
    game = Game(a, b, rules, seed=seed, index=index)
    outcome = game.run(min(rounds, MAX_U64), budget=budget)
    if outcome and outcome.cycle:
        cycle = outcome.cycle
        same = cycle.start + (rounds - cycle.start) % cycle.period
        return Game(*game.deal, rules, rounds=same, budget=budget).hands
    return game.hands


class Game(_core.WarGame, Stateful):
    """A game to step through. Iterating over it plays the rounds that are left.

    A hand is a word such as ``"JJ7T"``, or ints from 0 to 255 where the higher wins; top card
    first. `rounds` of the deal are played at once. `budget`, `seed` and `index` are as in `play`.
    Games are equal when their rules, deals, rounds and any shuffles are.
    """

    __slots__ = ()

    def __init__(
        self,
        a: Hand,
        b: Hand,
        rules: Rules = UVA1145,
        *,
        rounds: int = 0,
        budget: int = _core.DEFAULT_BUDGET,
        seed: int = 0,
        index: int = 0,
    ) -> None:
        expect("rules", rules, Rules)
        rounds = whole("rounds", rounds)
        budget = whole("budget", budget, 1)
        self._start((a, b), rules, (whole("seed", seed), whole("index", index)))
        if rounds:
            self._run(rounds, budget)
            if self.rounds < rounds:
                raise RuleError(f"rounds is {rounds}, but this game has only {self.rounds}")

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

    @property
    def history(self) -> tuple[Round, ...]:
        """The rounds so far. They are played again from the deal, so a game stores none."""
        return tuple(islice(self._restarted(), self.rounds))

    def replay(self) -> Replay:
        """Return the whole game from its deal, to print or to show in a notebook."""
        from cardsim._views.replay import Replay
        from cardsim.war._view import WholeGame

        return Replay(WholeGame(self._restarted()))

    def to_dict(self) -> dict[str, Any]:
        """Return the game in plain types, for JSON."""
        rules = self.rules
        rounds, hands = self._progress()
        return {
            "format": _FORMAT,
            "game": "war",
            "rules": {
                "face_down": rules.face_down,
                "pick_up": rules.pick_up.name,
                "run_out": rules.run_out.name,
                "upset": list(rules.upset) if rules.upset else None,
            },
            "deal": [list(hand) for hand in self.deal],
            "rounds": rounds,
            "hands": [list(hand) for hand in hands],
            **self._seeding(),
        }

    @classmethod
    def from_dict(cls, saved: Mapping[str, Any], *, budget: int = _core.DEFAULT_BUDGET) -> Game:
        """Return the game that `to_dict` saved, by playing it again, or raise `InputError`."""
        budget = whole("budget", budget, 1)
        with loading(saved, "war", _FORMAT):
            named = saved_rules(Rules, saved)
            named.update(pick_up=PickUp[named["pick_up"]], run_out=RunOut[named["run_out"]])
            rules = Rules(**named)
            a, b = saved["deal"]
            seeding = {n: saved[n] for n in ("seed", "index") if rules.pick_up._shuffles}
            game = cls(a, b, rules, rounds=saved["rounds"], budget=budget, **seeding)
            if game.hands != tuple(map(_core.hand, saved["hands"])):
                raise ValueError("its hands do not follow from its deal and rounds")
            return game

    def _seeding(self) -> dict[str, int]:
        """The seed and the index as keywords, if the rules have a use for them."""
        return dict(zip(("seed", "index"), self._shuffles or (), strict=False))

    def _piles(self) -> list[Deal]:
        """Each player's hand without the won pile, and that pile."""
        both = zip(self.hands, self.won_piles, strict=True)
        return [(hand[: len(hand) - len(pile)], pile) for hand, pile in both]

    def _restarted(self) -> Game:
        a, b = self.deal
        return Game(a, b, self.rules, **self._seeding())

    def _arguments(self) -> dict[str, Any]:
        a, b = self.deal
        played = {"rounds": self.rounds, "budget": MAX_U64}
        return {"a": a, "b": b, "rules": self.rules, **played, **self._seeding()}

    def __iter__(self) -> Iterator[Round]:
        while not self.is_over:
            yield self.step()

    def __repr__(self) -> str:
        hands = map(letters if are_playing_cards(*self.deal) else list, self.deal)
        arguments = [*map(repr, hands), f"rules={self.rules!r}"]
        arguments += [f"rounds={self.rounds}"] if self.rounds else []
        arguments += [f"{name}={value}" for name, value in self._seeding().items() if value]
        return f"{class_name(self)}({', '.join(arguments)})"

    def __str__(self) -> str:
        hand_a, won_a, hand_b, won_b, *_ = spelled(*chain(*self._piles()), *self.deal)
        a, b = with_pile(hand_a, won_a), with_pile(hand_b, won_b)
        state = self.outcome or f"in play after {counted(self.rounds, 'round')}"
        return f"A: {a or '-'}\nB: {b or '-'}\n{state}"

    def _repr_html_(self) -> str:
        from cardsim.war._view import game_html

        return game_html(self._restarted(), self.rounds, self.outcome)
