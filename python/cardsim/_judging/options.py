"""How solutions are run and judged: declared here once, for Python and the command line."""

from __future__ import annotations

import shlex
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from cardsim._arguments import duration, unknown, whole
from cardsim._definition.subtask import Subtask
from cardsim._judging.compare import COMPARISONS


def _option(default: Any, help: str, **flag: Any) -> Any:
    """A field that the command line offers too; `flag` is for argparse."""
    return field(default=default, metadata={"help": help, **flag})


@dataclass(frozen=True, kw_only=True)
class Options:
    """`Problem.judge` documents these. A limit of None is the problem's own."""

    compare: str = _option(
        "lines",
        "word by word, line by line without trailing space (the default), or byte for byte",
        choices=list(COMPARISONS),
    )
    time_limit: float | None = _option(
        None, "CPU seconds a case (default: the problem's)", type=float, metavar="S"
    )
    memory_limit: int | None = _option(
        None, "mebibytes (default: the problem's)", type=int, metavar="MIB"
    )
    flags: Sequence[str] = _option(
        (),
        "for the compiler, joined with =, as in --flags='-std=c++20 -g'",
        type=shlex.split,
        action="extend",
        metavar="WORDS",
    )
    files: Sequence[str] | None = _option(
        None, "the solution reads and writes these files", nargs=2, metavar=("IN", "OUT")
    )
    subtask: str | None = _option(None, "use only this subtask's inputs", metavar="NAME")
    generator: int | None = _option(
        None, "the version that makes the inputs (default: the problem's)", type=int, metavar="N"
    )
    threads: int | None = _option(
        None, "runs at a time (default: one for each core)", type=int, metavar="N"
    )
    progress: bool | None = None

    def __post_init__(self) -> None:
        if self.compare not in COMPARISONS:
            known = ", ".join(COMPARISONS)
            raise ValueError(f"compare must be one of {known}, not {self.compare!r}")
        if self.time_limit is not None:
            duration("time_limit", self.time_limit)
        if self.memory_limit is not None:
            whole("memory_limit", self.memory_limit, 1, 2**20)

    def subtask_among(self, subtasks: Sequence[Subtask]) -> Subtask:
        """The subtask that was asked for, or else the last, which has no limits."""
        by_name = {each.name: each for each in subtasks}
        if self.subtask is not None and self.subtask not in by_name:
            raise ValueError(unknown("subtask", self.subtask, by_name))
        return by_name[self.subtask or subtasks[-1].name]
