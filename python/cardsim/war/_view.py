"""War as a playthrough, and as a board."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import Any, TypeAlias

from cardsim._arguments import MAX_U64, counted
from cardsim._errors import UndecidedError
from cardsim._views.html import asset, fill, view
from cardsim._views.playthrough import Playthrough, Step, abridged
from cardsim.war._values import (
    Cards,
    Deal,
    Outcome,
    Player,
    Round,
    are_playing_cards,
    spelled,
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
            yield self._step(played, game.hands)

    def _step(self, played: Round, hands: Deal) -> Step:
        sizes = len(hands[0]), len(hands[1])
        landmark = self._landmark(played.number)
        result = "; ".join(filter(None, [_result(played), landmark]))
        laid = (" ".join(abridged(self._laid(cards, played))) for cards in played.laid)
        held = (self._separator.join(abridged(cards, self._name)) for cards in hands)
        row = [str(played.number), *laid, result, f"{sizes[0]}:{sizes[1]}", *held]
        board = partial(self._board, played, hands, result)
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

    def _flips(self, played: Round) -> set[int]:
        """The places of the face-up cards among those laid. A shortened war's come early."""
        last = min(map(len, played.laid)) - 1
        gap = self._rules.face_down + 1
        return {min(flip * gap, last) for flip in range(played.ties + bool(played.winner))}

    def _laid(self, cards: Cards, played: Round) -> list[str]:
        """The names of the cards that a player laid, with the face-down ones in brackets."""
        flips = self._flips(played)
        names = enumerate(map(self._name, cards))
        return [name if index in flips else f"({name})" for index, name in names]

    def _board(self, played: Round, hands: Deal, result: str) -> str:
        caption = (
            f"Round {played.number}: {result}." if played.number else f"{result.capitalize()}."
        )
        if self._outcome and self._outcome.rounds == played.number:
            caption += f" <b>Outcome: {self._outcome}.</b>"
        parts = {}
        for player, hand, laid in zip(Player, hands, played.laid, strict=True):
            won = played.winner is player
            parts[f"size_{player.name}"] = counted(len(hand), "card")
            parts[f"hand_{player.name}"] = self._hand_html(hand, len(played.taken) if won else 0)
            parts[f"laid_{player.name}"] = self._laid_html(laid, played, won)
        return fill("board.html", "cardsim.war", caption=caption, **parts)

    def _hand_html(self, hand: Cards, taken: int) -> str:
        def card(index: int) -> str:
            kind = ' class="new"' if index >= len(hand) - taken else ""
            return f"<kbd{kind}>{self._name(hand[index])}</kbd>"

        return " ".join(abridged(range(len(hand)), card))

    def _laid_html(self, laid: Cards, played: Round, won: bool) -> str:
        flips = self._flips(played)
        names = self._laid(laid, played)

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
