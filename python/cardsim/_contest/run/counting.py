"""Count what a program does. Unlike its time, that is the same on every run."""

from __future__ import annotations

import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from cardsim._contest.run.compilers import C_COMPILERS, CPP_COMPILERS, compiler, reachable
from cardsim._contest.run.helpers import built
from cardsim._contest.run.languages import CPP, PYTHON, Build, C, CompileError, language_of
from cardsim._contest.run.program import Program, scratch_folder
from cardsim._contest.run.runner import Limits, Status
from cardsim._errors import ProblemError
from cardsim._source import StrPath

_ASSETS = Path(__file__).parent / "assets" / "counting"
_COMPILERS = {C: C_COMPILERS, CPP: CPP_COMPILERS}
_INSTRUMENT = "-fsanitize-coverage=trace-pc,trace-cmp"
# Clang would link a library that we do not need and that is often missing. GCC lacks the flag.
_LINKING = ((), ("-fno-sanitize-link-runtime",))


class Count(NamedTuple):
    """What a program did with one input.

    Attributes:
        blocks: How many stretches of code without a branch it passed.
        places: Four numbers for each block and comparison, as `Search.ran` takes them.
    """

    output: str
    blocks: int
    places: list[int]


@dataclass(frozen=True)
class Meter:
    """A program in C, C++ or Python that reports its work."""

    program: Program
    limits: Limits

    def count(self, text: str, most: int) -> Count | None:
        """Run it, and stop it after `most` blocks. None if it fails."""
        paths = filter(None, [str(_ASSETS), os.environ.get("PYTHONPATH")])
        variables = {
            "CARDSIM_MOST_BLOCKS": str(most),
            "PYTHONPATH": os.pathsep.join(paths),
            "PYTHONHASHSEED": "0",
        }
        run = self.program.run(text, self.limits, variables)
        mark, _, numbers = run.last_error.partition(" ")
        if run.status is not Status.AC or mark != "cardsim-counted":
            return None
        blocks, *places = map(int, numbers.split())
        return Count(run.text, blocks, places)


def is_compiled(path: StrPath) -> bool:
    """Whether a source is in C or C++."""
    return language_of(Path(path)) in _COMPILERS


def meter_of(path: StrPath, limits: Limits) -> Meter | None:
    """Build a program so that it counts. None if its language or its compiler cannot."""
    language = language_of(Path(path))
    with suppress(CompileError, OSError, ProblemError), scratch_folder() as scratch:
        if language is PYTHON:
            return Meter(built(path, "meter"), limits)
        if language in _COMPILERS:
            # It is compiled apart, or it would count itself.
            source = reachable(_ASSETS / "counter.c")
            counter = str(reachable(scratch) / "counter.o")
            tool = compiler(source.name, *_COMPILERS[language])
            Build(source, scratch, (), 0).compile(*tool, "-O2", "-c", "-xc", source, "-o", counter)
            for linking in _LINKING:
                with suppress(ProblemError):
                    return Meter(built(path, "meter", _INSTRUMENT, counter, *linking), limits)
    return None
