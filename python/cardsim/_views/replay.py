"""A game step by step, as text or as HTML."""

from __future__ import annotations

import operator
import os
from typing import Any, SupportsIndex

from cardsim import _migrations
from cardsim._arguments import IN_SHELL, counted
from cardsim._source import Source
from cardsim._stored import PICKLE_FORMAT, check_version
from cardsim._views.html import escape, fill
from cardsim._views.player import player_html
from cardsim._views.playthrough import Playthrough, Step
from cardsim._views.table import Table

# How much is shown at once: 2500 rounds of a 52-card game, and fewer steps of a wider one.
_MOST_STEPS = 2500
_LEAST_STEPS = 100
_MOST_NUMBERS = _MOST_STEPS * 52


class Replay:
    """A game step by step, from `Game.replay` or `Problem.replay`.

    A step is a round of War or a command of Hearthstone. `str` gives a table for a terminal, and
    a notebook shows a player. Both cut a long game, with a note. Slice it as you would a list of
    its steps: ``replay[-50:]`` is the last 50, and ``replay[::1000]`` is every thousandth.
    """

    __module__ = "cardsim"

    def __init__(
        self, playthrough: Playthrough, numbers: range | None = None, name: str = ""
    ) -> None:
        self._playthrough = playthrough
        self._name = name
        self._numbers = range(1, playthrough.length + 1) if numbers is None else numbers

    def to_html(self) -> str:
        """Return the player as one whole page, which loads nothing else."""
        title = escape(": ".join(filter(None, [self._name, self._playthrough.title])))
        heading = f"<h3>{escape(self._name)}</h3>\n" if self._name else ""
        return fill("page.html", title=title, heading=heading, body=self._repr_html_())

    def __getstate__(self) -> dict[str, Any]:
        return {
            "format": PICKLE_FORMAT,
            "source": self._playthrough.source,
            "numbers": self._numbers,
            "name": self._name,
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        if "format" not in state:
            state = _migrations.replay_state(state)
        check_version(state["format"], PICKLE_FORMAT)
        owner, *arguments = state["source"]
        self._playthrough = owner.replay(*arguments)._playthrough
        self._numbers = state["numbers"]
        self._name = state.get("name", "")

    def __len__(self) -> int:
        return len(self._numbers)

    def __getitem__(self, index: SupportsIndex | slice) -> Replay:
        if not isinstance(index, slice):
            place = operator.index(index)
            if not -len(self) <= place < len(self):
                raise IndexError(f"index {place} is outside a replay of {self._size()}")
            index = slice(place, place + 1 or None)
        return Replay(self._playthrough, self._numbers[index], self._name)

    def __repr__(self) -> str:
        return f"<Replay of {self._size()}>"

    def __str__(self) -> str:
        game = self._playthrough
        table = Table(game.title, game.header, [step.row for step in self._steps()])
        return "\n".join([str(table), *self._notes()])

    def _repr_html_(self) -> str:
        return player_html(self._playthrough, self._steps(), self._notes(), at_end=False)

    def _ending_html(self) -> str:
        """The player, opened on the last step. Of a long game it leaves out the beginning."""
        last = self[-self._most() :]
        return player_html(self._playthrough, last._steps(), last._notes(), at_end=True)

    def _read_from(self, source: Source, part: str = "") -> Replay:
        """The replay, with a page title that names the input's file and this part of the input."""
        file = os.path.basename(source) if isinstance(source, os.PathLike) else ""
        name = ", ".join(filter(None, [file, part, self._name]))
        return Replay(self._playthrough, self._numbers, name)

    def _size(self) -> str:
        return counted(len(self), self._playthrough.unit)

    def _most(self) -> int:
        return max(_LEAST_STEPS, min(_MOST_STEPS, _MOST_NUMBERS // self._playthrough.width))

    def _steps(self) -> list[Step]:
        """The steps that are shown, after the starting position if the first of all is next."""
        shown = self._numbers[: self._most()]
        if shown.step < 0:
            return list(self._playthrough.steps(reversed(shown)))[::-1]
        return list(self._playthrough.steps([0, *shown] if shown.start == 1 else shown))

    def _notes(self) -> list[str]:
        playthrough = self._playthrough
        most = self._most()
        notes = []
        rest = self._numbers[most : 2 * most]
        if rest:
            way_on = f"slice it: replay[{most}:{most + len(rest)}]"
            if IN_SHELL.get():
                way_on = f"add --steps {rest[0]}:{rest[-1]}"
            notes.append(
                f"Cut after {most:,} of {len(self):,} {playthrough.unit}s. For the next, {way_on}."
            )
        elif len(self) < playthrough.length:
            notes.append(
                f"That is {len(self):,} of {counted(playthrough.length, playthrough.unit)}."
            )
        return [*notes, f"Outcome: {playthrough.ending}."]
