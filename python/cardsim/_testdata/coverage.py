"""Which of a problem's named situations some inputs reach."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from cardsim._definition.base import ProblemBase
from cardsim._definition.cases import SuiteBase
from cardsim._source import Source, opened
from cardsim._stored import Value
from cardsim._table import Table
from cardsim._testdata.folder import input_files
from cardsim._views.tables import Tabular


@dataclass(frozen=True, repr=False)
class Coverage(Value, Tabular):
    """The result of `Problem.coverage`.

    Attributes:
        problem: The problem's name.
        inputs: The name of each input.
        situations: For each situation, the names of the inputs that reach it.
    """

    problem: str
    inputs: tuple[str, ...]
    situations: Mapping[str, tuple[str, ...]]

    @property
    def reached(self) -> tuple[str, ...]:
        """The situations that some input reaches."""
        return tuple(name for name, inputs in self.situations.items() if inputs)

    @property
    def missed(self) -> tuple[str, ...]:
        """The situations that no input reaches."""
        return tuple(name for name, inputs in self.situations.items() if not inputs)

    def __repr__(self) -> str:
        return f"<Coverage of {self.problem}: {len(self.reached)} of {len(self.situations)}>"

    def _tables(self) -> list[Table]:
        inputs = f"{len(self.inputs)} inputs reach" if len(self.inputs) != 1 else "1 input reaches"
        caption = (
            f"{self.problem}: {inputs} {len(self.reached)} of {len(self.situations)} situations"
        )
        return [Table(caption, ["missed"] if self.missed else [], [[name] for name in self.missed])]


def measure(problem: ProblemBase, inputs: SuiteBase | Source | Iterable[Source]) -> Coverage:
    """Read each input forgivingly, and note what it reaches."""
    definition = problem._definition
    reaching: dict[str, list[str]] = {situation: [] for situation in definition.situations()}
    names = []
    for name, source in _named(inputs):
        names.append(name)
        with opened(source) as data:
            for situation in definition.reached(definition.parse(data)):
                reaching[situation].append(name)
    return Coverage(problem.name, tuple(names), {k: tuple(v) for k, v in reaching.items()})


def _named(inputs: SuiteBase | Source | Iterable[Source]) -> Iterator[tuple[str, Source]]:
    if isinstance(inputs, SuiteBase):
        yield from ((case.name, case.input) for case in inputs)
        return
    sources = [inputs] if isinstance(inputs, str | bytes | os.PathLike) else inputs
    for number, source in enumerate(sources, 1):
        if not isinstance(source, os.PathLike):
            yield str(number), source
        else:
            paths = input_files(source) if os.path.isdir(source) else [Path(source)]
            yield from ((str(path), path) for path in paths)
