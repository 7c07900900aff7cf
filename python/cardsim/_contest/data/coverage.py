"""Which of a problem's named situations some inputs reach."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from pathlib import Path

from cardsim._arguments import counted
from cardsim._contest.data.listing import is_collection, listed
from cardsim._contest.data.manifest import read_manifest
from cardsim._contest.data.packages import read_package
from cardsim._contest.model.cases import Cases
from cardsim._contest.model.problem import Model
from cardsim._errors import InputError
from cardsim._source import Source, opened
from cardsim._stored import Value
from cardsim._views.html import Tabular
from cardsim._views.table import Table, as_remarks, printable


@dataclass(frozen=True, repr=False)
class Coverage(Value, Tabular):
    """The result of `Problem.coverage`.

    Attributes:
        problem: The problem's name.
        inputs: The name of each input.
        situations: For each situation, the names of the inputs that reach it.
        notes: What was left out of a folder, or is missing from it.
        gaps: For a `CustomProblem`, each limit and each branch that no input reaches, in words.
    """

    problem: str
    inputs: tuple[str, ...]
    situations: Mapping[str, tuple[str, ...]]
    notes: tuple[str, ...] = ()
    gaps: tuple[str, ...] = ()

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
        caption = f"{self.problem}: {counted(len(self.inputs), 'input')}"
        if self.situations:
            verb = "reaches" if len(self.inputs) == 1 else "reach"
            caption += f" {verb} {len(self.reached)} of {len(self.situations)} situations"
        elif not self.gaps:
            caption += ", leaving out no limit or branch that could be watched"
        return [Table(caption, ["missed"] if self.missed else [], [[name] for name in self.missed])]

    def _remarks(self) -> list[str]:
        return [*filter(None, ["\n".join(map(printable, self.gaps))]), *as_remarks(self.notes)]


def measure(problem: Model, inputs: Cases | Source | Iterable[Source]) -> Coverage:
    """Read each input forgivingly, and note what it reaches."""
    reaching: dict[str, list[str]] = {situation: [] for situation in problem._situations_()}
    names = []
    texts = []
    notes: list[str] = []
    for name, source in _named(problem, inputs, notes):
        names.append(name)
        with source as text, opened(text) as data:
            texts.append(data)
            for situation in problem._situations_(data):
                reaching.setdefault(situation, []).append(name)
    situations = {situation: tuple(found) for situation, found in reaching.items()}
    gaps = tuple(problem._gaps_(texts))
    return Coverage(problem.name, tuple(names), situations, tuple(notes), gaps)


def _named(
    problem: Model, inputs: Cases | Source | Iterable[Source], notes: list[str]
) -> Iterator[tuple[str, AbstractContextManager[Source]]]:
    """Yield each input's name and a way to open it. `notes` gains the notes on folders."""
    if isinstance(inputs, Cases):
        yield from ((case.name, nullcontext(case.input)) for case in inputs)
        return
    sources = [inputs] if isinstance(inputs, str | bytes | os.PathLike) else inputs
    for number, source in enumerate(sources, 1):
        if not isinstance(source, os.PathLike):
            yield str(number), nullcontext(source)
        elif not is_collection(source):
            yield str(Path(source)), nullcontext(source)
        else:
            with listed(source, problem) as listing:
                faults = []
                try:
                    read_manifest(listing)
                    listing, _ = read_package(listing)
                except InputError as error:  # The inputs that are there can still be measured.
                    faults.append(str(error))
                notes += listing.account() + faults
                for pair in listing.pairs:
                    yield listing.place(pair.input), listing.opened(pair.input)
