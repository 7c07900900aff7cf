"""A setter's steps, which are plain text, as a replay."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from cardsim._definition.base import ProblemBase
from cardsim._views.markup import escape, fill
from cardsim._views.playthrough import Playthrough, Step


class TextPlaythrough(Playthrough):
    unit = "step"
    header: Sequence[str] = ("step", "what happens")
    width = 1

    def __init__(self, problem: ProblemBase, text: str, steps: Sequence[str], answer: str) -> None:
        self.title, self.length, self.source = problem.title, len(steps), (problem, text)
        self.ending = f"the answer is {' / '.join(answer.splitlines()):.200}"
        self._steps = ["the start", *steps]

    def steps(self, numbers: Iterable[int]) -> Iterator[Step]:
        for number in numbers:
            text = self._steps[number]
            board = partial(fill, "block.html", text=escape(f"Step {number}: {text}"))
            yield Step([str(number), "; ".join(text.splitlines())], board)
