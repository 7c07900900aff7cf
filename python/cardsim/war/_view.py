"""War as a playthrough, and as a board."""

from __future__ import annotations

from collections.abc import Container, Iterable, Iterator, Sequence
from functools import partial
from typing import Any, TypeAlias

from cardsim._arguments import MAX_U64, counted
from cardsim._errors import UndecidedError
from cardsim._views.html import asset, fill, view
from cardsim._views.playthrough import Playthrough, Step, abridged
from cardsim.war._rules import PickUp
from cardsim.war._values import (
    Cards,
    Deal,
    Outcome,
    Player,
    Round,
    are_playing_cards,
    flip_places,
    spelled,
    with_pile,
)

# How much is told of a game that is too long for the engine to decide.
_UNDECIDED_ROUNDS = 10_000
Game: TypeAlias = Any  # Its module imports this one.
_STYLE = asset("style.css", "cardsim.war")


def game_html(start: Game, rounds: int, outcome: Outcome | None) -> str:
    """The hands after some rounds, and the cards of the last."""
    [step] = _Narrator(start, outcome).steps([rounds])
    return view(step.board(), _STYLE)


class _Narrator:
    """Describes the rounds of one deal."""

    def __init__(self, start: Game, outcome: Outcome | None) -> None:
        self._start = start
        self._rules = start.rules
        self._outcome = outcome
        ranks = tuple({*start.hands[0], *start.hands[1]})
        self._names = dict(zip(ranks, spelled(ranks)[0].split(), strict=True))
        self._separator = "" if are_playing_cards(ranks) else " "

    def steps(self, numbers: Iterable[int]) -> Iterator[Step]:
        game = self._start.copy()
        for number in numbers:
            if number - 1 > game.rounds:
                game.run(number - 1 - game.rounds, budget=MAX_U64)
            played = game.step() if number else Round(0, ((), ()), 0, None, ())
            yield self._step(played, game._piles())

    def _step(self, played: Round, piles: list[Deal]) -> Step:
        sizes = sum(map(len, piles[0])), sum(map(len, piles[1]))
        landmark = self._landmark(played.number)
        result = "; ".join(filter(None, [_result(played), landmark]))
        flips = flip_places(played, self._rules.face_down)
        laid = (" ".join(abridged(names)) for names in map(self._laid, played.laid, flips))
        held = (with_pile(*map(self._held, own)) for own in piles)
        row = [str(played.number), *laid, result, f"{sizes[0]}:{sizes[1]}", *held]
        board = partial(self._board, played, piles, result)
        marks = [mark for mark, has in [("tie", played.ties), ("cycle mark", landmark)] if has]
        return Step(row, board, marks, sizes, landmark)

    def _landmark(self, number: int) -> str:
        cycle = self._outcome and self._outcome.cycle
        if not cycle:
            return ""
        marks = {cycle.start: "cycle begins", cycle.start + cycle.period: "cycle closes"}
        return marks.get(number, "")

    def _name(self, card: int) -> str:
        return self._names[card]

    def _held(self, cards: Cards) -> str:
        return self._separator.join(abridged(cards, self._name))

    def _laid(self, cards: Cards, flips: Container[int]) -> list[str]:
        """The names of the cards that a player laid, with the face-down ones in brackets."""
        names = enumerate(map(self._name, cards))
        return [name if index in flips else f"({name})" for index, name in names]

    def _board(self, played: Round, piles: list[Deal], result: str) -> str:
        caption = (
            f"Round {played.number}: {result}." if played.number else f"{result.capitalize()}."
        )
        if self._outcome and self._outcome.rounds == played.number:
            caption += f" <b>Outcome: {self._outcome}.</b>"
        parts = {}
        flips = flip_places(played, self._rules.face_down)
        for player, (hand, pile), laid, up in zip(Player, piles, played.laid, flips, strict=True):
            won = played.winner is player
            taken = len(played.taken) if won else 0
            held = self._hand_html(hand, 0 if pile else taken)
            if pile:
                held += f" <small>won pile</small> {self._hand_html(pile, taken)}"
            parts[f"size_{player.name}"] = counted(len(hand + pile), "card")
            parts[f"hand_{player.name}"] = held
            parts[f"laid_{player.name}"] = self._laid_html(laid, up, played, won)
        return fill("board.html", "cardsim.war", caption=caption, **parts)

    def _hand_html(self, hand: Cards, taken: int) -> str:
        def card(index: int) -> str:
            kind = ' class="new"' if index >= len(hand) - taken else ""
            return f"<kbd{kind}>{self._name(hand[index])}</kbd>"

        return " ".join(abridged(range(len(hand)), card))

    def _laid_html(self, laid: Cards, flips: Container[int], played: Round, won: bool) -> str:
        names = self._laid(laid, flips)

        def card(index: int) -> str:
            name = names[index]
            if index not in flips:
                return f'<kbd class="down" title="face down">{name}</kbd>'
            if not played.winner or index < len(laid) - 1:
                return f'<kbd class="hit">{name}</kbd> <small>tie</small>'
            if won:
                return f'<kbd class="won">{name}</kbd> <small>wins</small>'
            return f"<kbd>{name}</kbd>"

        return " ".join(abridged(range(len(laid)), card))


class WholeGame(_Narrator, Playthrough):
    """The whole of a game that has not begun."""

    unit = "round"
    header: Sequence[str] = ("round", "A lays", "B lays", "result", "cards", "A holds", "B holds")
    style = _STYLE

    def __init__(self, start: Game) -> None:
        try:
            outcome = start.copy().run()
        except UndecidedError:
            outcome = start.copy().run(_UNDECIDED_ROUNDS, budget=MAX_U64)
        super().__init__(start, outcome)
        self.source: tuple[object, ...] = (start,)
        hidden = "; face-down cards are in brackets" if start.rules.face_down else ""
        if start.rules.pick_up is PickUp.WON_PILE:
            hidden += "; a won pile comes after |"
        seeding = "".join(f", {name} {value}" for name, value in start._seeding().items())
        self.title = f"War under {start.rules!r}{seeding}; hands are top card first{hidden}"
        self.length = outcome.rounds if outcome else _UNDECIDED_ROUNDS
        self.width = sum(map(len, start.hands))
        self.share_names = "A's share", f"B's share of {counted(self.width, 'card')}"
        self.ending = str(outcome or "undecided; the game goes on far beyond this replay")


def _result(played: Round) -> str:
    if not played.number:
        return "the deal"
    ties = {0: "", 1: "tie, "}.get(played.ties, f"{played.ties} ties, ")
    return ties + (
        f"{played.winner} takes {len(played.taken)}" if played.winner else "out of cards"
    )
